package session

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"unique"
	"unsafe"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/slashpath"
	"github.com/retake-engine/retake/internal/engine/glyph"
)

// loadFonts reads the fonts that the user gave. The system's are read as characters
// need them, and like the others through the session's files, so that the take lists them.
func (s *Session) loadFonts() error {
	files, note := s.files, s.note
	system := &glyph.System{First: s.takeFonts, Installed: glyph.Installed, Read: func(name string) ([]byte, error) {
		files.markSystemFont(name)
		e := files.load(name)
		return e.data, e.err
	}}
	fonts := glyph.NewFonts(system, func(err error) { note(err.Error()) })
	for _, name := range slices.Backward(s.givenFonts()) {
		e := files.load(name)
		err := e.err
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = errors.New("there is no such file")
		case e.isDir:
			err = errors.New("this is a folder, not a font")
		case err == nil:
			var more *glyph.Fonts
			if more, err = fonts.With(e.data); err == nil {
				fonts = more
			}
		}
		if err != nil {
			if err := s.spare(fmt.Errorf("--font %s: %w", name, err)); err != nil {
				return err
			}
		}
	}
	s.font = (*gfx.Font)(fonts)
	return nil
}

func (s *Session) givenFonts() []string {
	return pathsIn(retake.Option{Kind: Paths}, s.builtIn("font"))
}

// spare turns the error for a cosmetic file into a note, if only the outcome is wanted.
func (s *Session) spare(err error) error {
	if err == nil || !s.config.OutcomeOnly {
		return err
	}
	s.note(err.Error() + "; the outcome does not need it")
	return nil
}

func (f *Files) markSystemFont(name string) { f.systemFonts.Store(slashpath.Clean(name), true) }

func (f *Files) isSystemFont(name string) bool {
	_, marked := f.systemFonts.Load(name)
	return marked
}

// shareFont lets the sessions of a batch hold one copy of a font, which can be 20 MB.
func (e *entry) shareFont() {
	if glyph.IsFontFile(e.name) {
		e.shared = unique.Make(string(e.data))
		e.data = unsafe.Slice(unsafe.StringData(e.shared.Value()), len(e.data)) // an entry's data is never written
	}
}
