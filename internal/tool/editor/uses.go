package editor

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
)

// statements returns a script's. One with a mistake keeps those that it last had.
func (f *folder) statements(name string) []gobscript.Statement {
	file := f.files[name]
	if file != nil && file.parsedAt != file.version {
		text, _ := asset.Text(f.view(nil), name) // linking says what is wrong
		if statements, err := gobscript.Parse(name, text); err == nil {
			file.statements = statements
		}
		file.parsedAt = file.version
	}
	if file == nil {
		return nil
	}
	return file.statements
}

func is[T gobscript.Statement](s gobscript.Statement) bool {
	_, ok := s.(T)
	return ok
}

func (f *folder) isLevel(name string) bool {
	return slices.ContainsFunc(f.statements(name), func(s gobscript.Statement) bool { return is[*gobscript.Gob](s) || is[*gobscript.Map](s) })
}

// named returns the file that a statement of a script reads, if any.
func (f *folder) named(script string, statement gobscript.Statement) string {
	spelt := ""
	switch s := statement.(type) {
	case *gobscript.Input:
		spelt = s.Path
	case *gobscript.Sprites:
		spelt = s.Path
	case *gobscript.Tiles:
		spelt = s.Path
	case *gobscript.Map:
		spelt = s.Path
	case *gobscript.Next:
		spelt = s.Path
	}
	if spelt == "" {
		return ""
	}
	return f.name(platformer.Locate(f.view(nil), script, spelt))
}

// reads returns the files that a script's statements of one type name.
func reads[T gobscript.Statement](f *folder, script string) (names []string) {
	for _, s := range f.statements(script) {
		if is[T](s) && f.named(script, s) != "" {
			names = append(names, f.named(script, s))
		}
	}
	return names
}

// readers returns the scripts that have a statement of one type which names a file.
func readers[T gobscript.Statement](f *folder, name string) []string {
	return slices.DeleteFunc(f.names(scriptKind), func(script string) bool { return !slices.Contains(reads[T](f, script), name) })
}

// levels returns what can be shown: the levels, with those that none leads to first, and then the maps that none shows.
func (f *folder) levels() (all []string) {
	var later []string
	for _, name := range f.names(scriptKind) {
		if f.isLevel(name) && len(readers[*gobscript.Next](f, name)) == 0 {
			all = append(all, name)
		} else if f.isLevel(name) {
			later = append(later, name)
		}
	}
	return slices.Concat(all, later, slices.DeleteFunc(f.names(mapKind), func(name string) bool { return len(readers[*gobscript.Map](f, name)) > 0 }))
}

// levelFor returns what to play for a file to be seen at work.
func (f *folder) levelFor(name string) string {
	all := slices.Concat(readers[*gobscript.Input](f, name), readers[*gobscript.Map](f, name))
	if k := kindOf(name); k == scriptKind || k == mapKind {
		all = append(all, name)
	}
	return slices.Concat(all, readers[*gobscript.Tiles](f, name), f.levels(), f.names(scriptKind), []string{""})[0]
}

// relative returns the path by which a script names a file.
func relative(script, name string) string {
	rel, _ := filepath.Rel(filepath.FromSlash(path.Dir(script)), filepath.FromSlash(name)) // both are in the folder
	return filepath.ToSlash(rel)
}

// tilesFor guesses the tiles of a map that no script shows: the first .spr file with enough of them.
func (f *folder) tilesFor(name string) string {
	needed := 0
	if m, err := spr.Read(f.view(nil), name); err == nil && m.Map != nil {
		for _, cell := range slices.Concat(m.Map.Planes...) {
			needed = max(needed, cell.Tile())
		}
	}
	namesake := f.name(strings.TrimSuffix(name, path.Ext(name)) + ".spr")
	for _, sheet := range slices.Insert(f.names(sheetKind), 0, namesake) {
		if s, err := spr.Read(f.view(nil), sheet); err == nil && len(s.Tiles[spr.Blocks]) > needed {
			return sheet
		}
	}
	return ""
}

// showMap returns the statements that show a native map, for a script beside it.
func (f *folder) showMap(name string) string {
	m, err := spr.Read(f.view(nil), name)
	return scenery(name, f.tilesFor(name), err == nil && m.Map != nil && len(m.Map.Planes) > 1)
}

func scenery(name, tiles string, twoPlanes bool) string {
	text := fmt.Sprintf("bg0.map \"%s\" 0 0\n", path.Base(name))
	if tiles != "" {
		text = fmt.Sprintf("bg0.load \"%s\"\n%s", relative(name, tiles), text)
	}
	if twoPlanes {
		text += "bg1.map = bg0.map:1 0 0\n"
	}
	return text
}

// standIns returns idle controllers for those that a game's own Go code adds, which a comment in any script names.
func (f *folder) standIns() map[string]platformer.Factory {
	all := map[string]platformer.Factory{}
	for _, script := range f.names(scriptKind) {
		text, _ := asset.Text(f.view(nil), script)
		for _, m := range controllersComment.FindAllStringSubmatch(text, -1) {
			maps.Copy(all, platformer.Idle(m[1]))
		}
	}
	return all
}

var controllersComment = regexp.MustCompile(`(?i)#\s*controllers:(.*)`)
