//go:build !release

package tool

import (
	"slices"

	"github.com/retake-engine/retake/internal/tool/editor"
	"github.com/retake-engine/retake/internal/verb/command"
)

func verbs() []command.Verb {
	return slices.Concat(newVerbs(), []command.Verb{vetVerb(), diffVerb()}, []command.Verb{editor.Verb()}, gobVerbs(), storyVerbs())
}
