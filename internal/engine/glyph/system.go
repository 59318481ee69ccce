package glyph

import (
	"cmp"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// System finds fonts that are installed. It looks at the disk only when a character
// needs it. Its choice for a character does not depend on what was asked before.
type System struct {
	// First lists files to prefer to all others, so that a run chooses what it once chose.
	First []string
	// Installed lists the other files. [Installed] is the usual one.
	Installed func() []string
	// Read returns the whole of a file that has been chosen.
	Read func(path string) ([]byte, error)

	// Guarded by shared.
	ranked map[rankingKey][]*candidate
	faces  map[*candidate]*face // nil for one that cannot be read
}

// search says what kind of font is wanted.
type search struct {
	light, color bool
	forms        forms
}

type rankingKey struct {
	search
	first bool
}

// candidate is a font on the disk, of which only the description has been read.
type candidate struct {
	path  string
	index int // in a collection
	color bool
	font.Description
	characters font.Cmap // read when first needed
}

// described holds the candidates of each file. It is a fact of the machine, so all sessions share it. Guarded by shared.
var described = map[string][]*candidate{}

// covering yields the fonts that have a cluster's characters, the best first.
func (s *System) covering(cluster []rune, want search) iter.Seq[*face] {
	return func(yield func(*face) bool) {
		for _, first := range [...]bool{true, false} {
			for _, c := range s.ranking(rankingKey{want, first}) {
				if !c.has(cluster) {
					continue
				}
				if f := s.open(c); f != nil && !yield(f) {
					return
				}
			}
		}
	}
}

func (s *System) ranking(key rankingKey) []*candidate {
	if s.ranked == nil {
		s.ranked, s.faces = map[rankingKey][]*candidate{}, map[*candidate]*face{}
	}
	ranked, ok := s.ranked[key]
	if ok {
		return ranked
	}
	paths := s.First
	if !key.first {
		paths = s.Installed()
	}
	for _, path := range paths {
		for _, c := range describe(path) {
			if c.color == key.color {
				ranked = append(ranked, c)
			}
		}
	}
	slices.SortFunc(ranked, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.unlike(key.search), b.unlike(key.search)), strings.Compare(a.path, b.path), cmp.Compare(a.index, b.index))
	})
	s.ranked[key] = ranked
	return ranked
}

// unlike says how badly a font would stand beside Roboto.
func (c *candidate) unlike(want search) int {
	family := strings.ToLower(c.Family)
	has := func(word string) bool { return strings.Contains(family, word) }
	weight, score := bold, 0
	if want.light {
		weight = regular
	}
	for _, fault := range [...]bool{ // the worst first
		c.Aspect.Style != font.StyleNormal,
		has("mono") || c.Aspect.Stretch != font.StretchNormal,
		has("serif") && !has("sans"),
		slices.ContainsFunc(slices.Collect(maps.Keys(families)), func(other forms) bool { return other != want.forms && other.suits(family) }),
		!has("noto sans"),
	} {
		if score *= 2; fault {
			score++
		}
	}
	return 1000*score + max(weight-int(c.Aspect.Weight), int(c.Aspect.Weight)-weight)
}

func (s *System) open(c *candidate) *face {
	f, ok := s.faces[c]
	if !ok {
		if file, err := s.Read(c.path); err == nil {
			f, _ = openFace(file, c.index) // a broken font that nobody asked for is passed over
		}
		s.faces[c] = f
	}
	return f
}

// peek reads parts of a font file. It does nothing with one that is broken.
func peek(path string, visit func(loaders []*opentype.Loader)) {
	defer func() { _ = recover() }()
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	if file, err := os.Open(path); err == nil {
		defer file.Close() //nolint:errcheck // only read
		if loaders, err := opentype.NewLoaders(file); err == nil {
			visit(loaders)
		}
	}
}

func describe(path string) []*candidate {
	all, ok := described[path]
	if ok {
		return all
	}
	peek(path, func(loaders []*opentype.Loader) {
		for i, loader := range loaders {
			c := &candidate{path: path, index: i, color: hasPictures(loader)}
			c.Description, _ = font.Describe(loader, nil)
			c.Aspect.SetDefaults()
			// macOS has a font of last resort, with a box for every character.
			if (c.color || hasOutlines(loader)) && !strings.Contains(c.Family, "LastResort") {
				all = append(all, c)
			}
		}
	})
	described[path] = all
	return all
}

func (c *candidate) has(cluster []rune) bool {
	if c.characters == nil {
		c.characters = noCharacters{}
		peek(c.path, func(loaders []*opentype.Loader) {
			raw, _ := loaders[c.index].RawTable(opentype.MustNewTag("cmap"))
			table, _, _ := tables.ParseCmap(raw) // an empty table is refused next
			if characters, _, err := font.ProcessCmap(table, tables.FPNone); err == nil {
				c.characters = characters
			}
		})
	}
	return !slices.ContainsFunc(cluster, func(r rune) bool {
		id, _ := c.characters.Lookup(r)
		return id == 0 && !invisible(r)
	})
}

type noCharacters struct{ font.Cmap }

func (noCharacters) Lookup(rune) (font.GID, bool) { return 0, false }
