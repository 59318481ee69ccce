//go:build !release

package command

import (
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/render"
)

func builtInVerbs() []Verb {
	return []Verb{playVerb(), renderVerb(), simVerb(), searchVerb(), verifyVerb(), shotsVerb(), inspectVerb()}
}

func ownVerbs(own []Verb) []Verb { return own }

func ownProcess() { render.OwnProcess() }

func (c *Call) sourceFolder() string { return session.SourceFolder(c.app.Source) }
