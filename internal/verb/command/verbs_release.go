//go:build release

package command

// A release build is for players: it has no encoders.
func builtInVerbs() []Verb { return []Verb{playVerb()} }

func ownVerbs([]Verb) []Verb { return nil }

func ownProcess() {}
