//go:build !release

package command

func allVerbs(own []Verb) []Verb {
	return append([]Verb{playVerb(), renderVerb(), simVerb(), findVerb(), verifyVerb(), shotsVerb(), inspectVerb()}, own...)
}
