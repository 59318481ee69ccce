//go:build release

package command

// A release build is for players: it has no encoders, and so no LGPL code.
func allVerbs([]Verb) []Verb { return []Verb{playVerb()} }
