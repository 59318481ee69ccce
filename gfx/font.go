package gfx

import (
	"bytes"

	"golang.org/x/text/language"

	"github.com/retake-engine/retake/internal/engine/glyph"
)

// Font is a list of fonts, in which each character is taken from the first that has it.
// A nil *Font is the built-in ones: Latin, Greek, Cyrillic, Japanese, Arabic and emoji.
// That of retake.Setup has the user's --font files before those, and the system's after.
//
// A Font never changes, so runs may share it.
type Font glyph.Fonts

func (f *Font) fonts() *glyph.Fonts { return (*glyph.Fonts)(f) }

// With returns a Font that tries the contents of a TTF or OTF file first, and then f.
func (f *Font) With(file []byte) (*Font, error) {
	fonts, err := f.fonts().With(bytes.Clone(file))
	return (*Font)(fonts), err
}

// In returns a Font that gives Han characters the forms of one language, such as "ja", "zh", "zh-TW" or "ko".
// For any other it chooses one set of forms that suits sample, which should be all the text that is to be drawn.
func (f *Font) In(languageCode, sample string) *Font {
	return (*Font)(f.fonts().In(language.Make(languageCode), sample))
}

// Check returns an error if some character of s would be drawn as a box. The error is
// for the user: it names the character and its script, and says how to get a font.
func (f *Font) Check(s string) error { return f.fonts().Check(s) }

// Undrawable returns the characters of s that no built-in font has, each once.
// [Font.Check] also knows the user's fonts and the system's.
func Undrawable(s string) []rune { return (*Font)(nil).fonts().Missing(s) }

// SetFont sets the font of text whose options name none, until the next Begin.
// The engine sets that of retake.Setup before a game's Draw.
func (c *Canvas) SetFont(f *Font) { c.font = f }

// Font returns what SetFont set, for measuring text as the canvas would draw it.
func (c *Canvas) Font() *Font { return c.font }
