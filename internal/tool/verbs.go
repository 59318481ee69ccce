//go:build !release

package tool

import (
	"slices"

	"github.com/retake-engine/retake/internal/verb/command"
)

func verbs() []command.Verb {
	return slices.Concat(newVerbs(), []command.Verb{vetVerb(), diffVerb()}, gobVerbs(), storyVerbs())
}
