package asset

import (
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/base/pasted"
)

// A respelling replaces a piece of a TOML file with what the decoder takes.
type respelling struct {
	old  piece
	text string
}

// respell applies changes, which are in the file's order.
func respell(text string, changes []respelling) []byte {
	var out []byte
	done := 0
	for _, c := range changes {
		out = append(append(out, text[done:c.old.at]...), c.text...)
		done = c.old.at + len(c.old.raw)
	}
	return append(out, text[done:]...)
}

// asWhole spells a value such as 100.0 or "100" as a TOML integer, or says what it should have been.
func asWhole(value piece) (text, want string) {
	text = Fold(value.text())
	if n, ok := pasted.Whole(text); ok {
		return strconv.FormatInt(n, 10), ""
	}
	if pasted.Ambiguous(text) {
		return "", text[:len(text)-len(".000")] + " or " + strings.Replace(text, ".", "", 1)
	}
	return "", "a whole number"
}

// asDecimal is asWhole for any number.
func asDecimal(value piece) (text, want string) {
	if x, ok := pasted.Number(value.text()); ok {
		return strconv.FormatFloat(x, 'e', -1, 64), ""
	}
	return "", "a number such as 2 or 0.5"
}

// asBool is asWhole for true and false.
func asBool(value piece) (text, want string) {
	if text = Fold(value.text()); text == "true" || text == "false" {
		return text, ""
	}
	return "", "true or false"
}
