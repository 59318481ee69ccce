package story

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestWrap(t *testing.T) {
	sixLetters := func(line string) bool { return utf8.RuneCountInString(line) <= 6 }
	for text, want := range map[string]string{
		"":                 "",
		"one two  three":   "one|two|three",
		"a b c d e":        "a b c|d e",
		"a\n\n  b":         "a||  b",
		"well-worn":        "well-|worn",
		"abcdefghijklm no": "abcdef|ghijkl|m no",
		"あいうえおかきく":         "あいうえおか|きく",
		"あいうえおか。き":         "あいうえお|か。き",
		"あいうえおきゃー":         "あいうえお|きゃー",
		"あいうえお「か」":         "あいうえお|「か」",
		"あいうえ、お……":         "あいうえ、|お……",
		"あいうえGo!です":        "あいうえ|Go!です",
	} {
		if got := strings.Join(wrap(text, sixLetters), "|"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
