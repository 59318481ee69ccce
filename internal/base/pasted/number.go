package pasted

import (
	"math"
	"strconv"
	"strings"
)

// Number reads a decimal number, which may be in full-width digits.
func Number(text string) (x float64, ok bool) {
	text = strings.TrimSpace(strings.Map(Rune, text))
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && !strings.ContainsAny(text, "xXnN") // no hex, inf or nan
}

// Whole reads a whole number such as 100 or 100.0, but none that is [Ambiguous].
func Whole(text string) (n int64, ok bool) {
	const mostExact = 1 << 53
	text = strings.TrimSpace(strings.Map(Rune, text))
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	if x, ok := Number(text); ok && x == math.Trunc(x) && math.Abs(x) < mostExact && !Ambiguous(text) {
		return int64(x), true
	}
	return 0, false
}

// Ambiguous reports whether text is like 2.000, which in much of the world is two thousand.
func Ambiguous(text string) bool {
	digits, ok := strings.CutSuffix(strings.TrimLeft(text, "+-"), ".000")
	n, err := strconv.Atoi(digits)
	return ok && err == nil && n > 0 && n < 1000
}
