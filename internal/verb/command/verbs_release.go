//go:build release

package command

// A release build is for players: it has no encoders.
func builtInVerbs() []Verb { return []Verb{playVerb()} }

func ownVerbs([]Verb) []Verb { return nil }

func ownProcess() {}

// sourceFolder gives none, so that a release has only the files that were built into it.
func (c *Call) sourceFolder() string { return "" }
