package asset

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/retake-engine/retake/internal/base/pasted"
)

// Fold returns the form in which to compare a typed name with those of a list: in lower
// case, with full-width letters as ASCII, accents composed, and one plain space between words.
func Fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) { // games look names up in every tick
		return strings.ToLower(name)
	}
	words := strings.Fields(strings.Map(pasted.Rune, name))
	return strings.ToLower(norm.NFC.String(strings.Join(words, " ")))
}

// Unknown returns the error for a name that is not among the choices. It
// suggests the nearest one, and lists them all if they are few:
//
//	unknown weapon "swrod"; did you mean "sword"? (choose from: dagger, sword, bow)
func Unknown(kind, name string, choices []string) error {
	const mostListed, mostQuoted = 20, 60
	if runes := []rune(name); len(runes) > mostQuoted {
		name = string(runes[:mostQuoted]) + "…"
	}
	message := fmt.Sprintf("unknown %s %q", kind, name)
	if near := nearest(name, choices); near != "" {
		message += fmt.Sprintf("; did you mean %q?", near)
	}
	if n := len(choices); n > 0 && n <= mostListed {
		message += " (choose from: " + strings.Join(choices, ", ") + ")"
	}
	return errors.New(message)
}

// nearest returns the choice that name is most likely a slip for, or "".
func nearest(name string, choices []string) string {
	name = Fold(name)
	best, limit := "", 2+len(strings.TrimLeft(name, "-"))/3
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		d := editDistance([]rune(name), []rune(lower))
		if len(name) >= 3 && strings.HasPrefix(lower, name) {
			d = min(d, 1)
		}
		if d < limit {
			best, limit = choice, d
		}
	}
	return best
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			if a[i-1] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
