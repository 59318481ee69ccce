package words

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/bidi"
)

func hasRightToLeft(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		p, _ := bidi.LookupRune(r)
		return p.Class() == bidi.R || p.Class() == bidi.AL
	})
}

// isolated keeps a name from changing the order of what stands beside it.
func isolated(name string) string { return "\u2068" + name + "\u2069" }

// Join is strings.Join for names, each of which stays whole whichever way it is written.
func Join(between string, names ...string) string {
	if len(names) > 1 && (hasRightToLeft(between) || slices.ContainsFunc(names, hasRightToLeft)) {
		names = slices.Clone(names)
		for i := range names {
			names[i] = isolated(names[i])
		}
	}
	return strings.Join(names, between)
}

// Against puts "vs" between two names.
func (w Words) Against(a, b string) string { return Join(" "+w.Say(Versus)+" ", a, b) }

// Name is Say for a phrase with a name in it.
func (w Words) Name(phrase, name string) string {
	if phrase = w.Say(phrase); hasRightToLeft(phrase + name) {
		name = isolated(name)
	}
	return strings.ReplaceAll(phrase, "{name}", name)
}

// Sentence joins the parts of a line. In a language that is written from the right, it has the line start there.
func (w Words) Sentence(between string, parts ...string) string {
	if hasRightToLeft(w.Say(Final)) {
		return "\u200f" + Join(between, parts...)
	}
	return Join(between, parts...)
}
