package asset

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A respelling replaces a piece of a TOML file with what the decoder takes.
type respelling struct {
	at   unstable.Range
	text string
}

// respell applies changes, which are in the file's order.
func respell(text string, changes []respelling) []byte {
	var out []byte
	done := uint32(0)
	for _, c := range changes {
		out = append(append(out, text[done:c.at.Offset]...), c.text...)
		done = c.at.Offset + c.at.Length
	}
	return append(out, text[done:]...)
}

// asNumber reads a decimal number, in quotes or not.
func asNumber(value *unstable.Node) (x float64, ok bool) {
	if value.Kind != unstable.String && value.Kind != unstable.Float {
		return 0, false
	}
	text := Fold(string(value.Data))
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && !strings.ContainsAny(text, "xn") // no hex, inf or nan
}

// asWhole spells a value such as 100.0 or "100" as a TOML integer, or says what it should have been.
func asWhole(value *unstable.Node) (text, want string) {
	const mostExact = 1 << 53
	text = Fold(string(value.Data))
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(n, 10), ""
	}
	if strings.HasSuffix(text, ".000") && regexp.MustCompile(`^[-+]?[1-9]\d{0,2}\.000$`).MatchString(text) { // a thousand, in much of the world
		return "", text[:len(text)-len(".000")] + " or " + strings.Replace(text, ".", "", 1)
	}
	if x, ok := asNumber(value); ok && x == math.Trunc(x) && math.Abs(x) < mostExact {
		return strconv.FormatInt(int64(x), 10), ""
	}
	return "", "a whole number"
}

// asDecimal is asWhole for any number.
func asDecimal(value *unstable.Node) (text, want string) {
	if x, ok := asNumber(value); ok {
		return strconv.FormatFloat(x, 'e', -1, 64), ""
	}
	return "", "a number such as 2 or 0.5"
}

// asBool is asWhole for true and false.
func asBool(value *unstable.Node) (text, want string) {
	if text = Fold(string(value.Data)); text == "true" || text == "false" {
		return text, ""
	}
	return "", "true or false"
}
