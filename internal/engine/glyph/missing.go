package glyph

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Check returns an error if no font has some character of text. It names the first, and says how to get a font.
func (f *Fonts) Check(text string) error {
	missing := f.Missing(text)
	if len(missing) == 0 {
		return nil
	}
	return noFontHas(missing[0])
}

func noFontHas(r rune) error {
	return fmt.Errorf("no font has %q (%U), which is %s", string(r), r, advice(r))
}

func advice(r rune) string {
	const give = "give a font that has it with --font FILE"
	script, family, debian := scriptName(r), "", "fonts-noto-core"
	switch {
	case r == utf8.RuneError:
		return "what is left of text that is not UTF-8; save it as UTF-8"
	case isPictograph(r):
		return "probably an emoji newer than Unicode 15.0; " + give + ", such as NotoColorEmoji.ttf from github.com/googlefonts/noto-emoji"
	case unicode.Is(unicode.Co, r):
		return "a private character of some icon font; " + give
	case script == "":
		return "in no script that this program knows; " + give
	case script == "Common" || script == "Inherited":
		script, family = "a symbol", "Symbols 2"
	case script == "Hangul":
		script, family, debian = "Hangul (Korean)", "KR", "fonts-noto-cjk"
	case script == "Han" || script == "Bopomofo":
		script, family, debian = script+" (Chinese)", "SC", "fonts-noto-cjk"
	case script == "Latin" || script == "Greek" || script == "Cyrillic":
	default:
		family = script
	}
	return fmt.Sprintf("%s; %s, such as %s from fonts.google.com/noto, or install one (on Debian and Ubuntu, %s)",
		script, give, strings.TrimSpace("Noto Sans "+family), debian)
}

func scriptName(r rune) string {
	for _, name := range slices.Sorted(maps.Keys(unicode.Scripts)) {
		if unicode.Is(unicode.Scripts[name], r) {
			return strings.ReplaceAll(name, "_", " ")
		}
	}
	return ""
}

// Report tells the owner of the fonts if a line that is being drawn has a box in it.
func (f *Fonts) Report(l *Line) {
	if f != nil && f.missing != nil && l.missing != 0 {
		f.missing(noFontHas(l.missing))
	}
}
