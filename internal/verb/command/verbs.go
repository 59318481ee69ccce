//go:build !release

package command

func builtInVerbs() []Verb {
	return []Verb{playVerb(), renderVerb(), simVerb(), searchVerb(), verifyVerb(), shotsVerb(), inspectVerb()}
}

func ownVerbs(own []Verb) []Verb { return own }
