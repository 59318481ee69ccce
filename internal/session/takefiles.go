package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/glyph"
	"github.com/retake-engine/retake/internal/engine/take"
)

// checkFiles makes sure that the take's files are as they were, except those that a flag replaces.
func (s *Session) checkFiles(takeName string, files []take.File, options []retake.Option, given map[string]string) error {
	for _, f := range files {
		name := asset.Resolve(s.takeOrigin(), f.Path)
		switch {
		case s.replaced(name, options, given):
		case f.Text != nil:
			s.files.embed(name, *f.Text)
		case f.SystemFont || slices.Contains(s.givenFonts(), name):
			s.keepFont(takeName, name, f)
		default:
			s.files.listed = append(s.files.listed, name)
			err := s.checkFile(takeName, name, f.SHA256)
			if err != nil && (!s.config.OutcomeOnly || !s.recorded) {
				return err
			} else if err != nil {
				s.doubt = cmp.Or(s.doubt, err)
			}
		}
	}
	return nil
}

func (s *Session) checkFile(takeName, name, sum string) error {
	switch e := s.files.load(name); {
	case errors.Is(e.err, fs.ErrNotExist):
		return fmt.Errorf("%s needs the file %s, which is missing", takeName, name)
	case e.err != nil:
		return fmt.Errorf("%s: %w", takeName, e.err)
	case sum != "" && !strings.EqualFold(digest(e.data), sum):
		return fmt.Errorf("%s has changed since %s was made; restore it, or remove its \"sha256\" from the take", name, takeName)
	}
	return nil
}

// settleDoubt lets the take's hash say whether a file that is missing or changed is only cosmetic.
func (s *Session) settleDoubt() error {
	plain := s
	if s.script.Expect == nil { // a flag has changed the run
		var err error
		if plain, err = Open(s.blank, Config{Take: s.config.Take, OutcomeOnly: true, Silent: true}); err != nil {
			return err
		}
	}
	if plain.Confirm(context.Background()) != nil {
		return s.doubt
	}
	cause, _, _ := strings.Cut(s.doubt.Error(), ";")
	s.note(cause + "; the outcome is the same")
	return nil
}

// keepFont has the run prefer a font that its take used. A font is cosmetic, so one that cannot be had is only a note.
func (s *Session) keepFont(takeName, name string, f take.File) {
	found, same := name, s.checkFile(takeName, name, f.SHA256) == nil
	if !same && s.config.OutcomeOnly && s.config.Silent { // nothing is drawn
		found = ""
	} else if !same {
		if found, same = findFont(name, f.SHA256); found == "" {
			s.note(fmt.Sprintf("%s was drawn with the font %s, which is not here; another stands in", takeName, path.Base(name)))
		} else if !same {
			s.note(fmt.Sprintf("%s was drawn with another version of the font %s", takeName, path.Base(name)))
		}
	}
	if !f.SystemFont {
		fonts := s.givenFonts()
		fonts[slices.Index(fonts, name)] = found
		s.options[OptionKey(s.blank, "font")] = strings.Trim(strings.Join(fonts, "\n"), "\n")
	} else if found != "" {
		s.takeFonts = append(s.takeFonts, found)
		s.files.markSystemFont(found)
		s.files.load(found)
	}
}

// findFont returns the installed font that has some content, or else one with the same name.
func findFont(name, sum string) (found string, same bool) {
	var named, others []string
	for _, candidate := range append([]string{name}, glyph.Installed()...) {
		if strings.EqualFold(path.Base(candidate), path.Base(name)) {
			named = append(named, candidate)
		} else {
			others = append(others, candidate)
		}
	}
	for i, candidate := range append(named, others...) {
		e := entry{name: candidate}
		if e.read(onDisk(candidate)) != nil {
			continue
		}
		if strings.EqualFold(digest(e.data), sum) || sum == "" && i < len(named) {
			return candidate, true
		}
		if i < len(named) {
			found = cmp.Or(found, candidate)
		}
	}
	return found, false
}

// replaced reports whether a flag makes one of the take's files needless: it
// replaces that file or its folder, or it starts the game from another file altogether.
func (s *Session) replaced(name string, options []retake.Option, given map[string]string) bool {
	for _, o := range options {
		old := s.options[o.Name]
		value, overridden := given[o.Name]
		for _, other := range options {
			_, ok := given[other.Name]
			overridden = overridden || ok && (other.Name == o.Excludes || other.Excludes == o.Name)
		}
		if !overridden || !isPath(o, old) || value == old && o.Kind != retake.Document {
			continue
		}
		if !o.Cosmetic || slices.Contains(pathsIn(o, old), name) || strings.HasPrefix(name, old+"/") {
			return true
		}
	}
	return false
}
