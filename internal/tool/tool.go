// Package tool is the retake program: the kits' files under every verb, and the
// commands that work on files and source code. It may import any other package
// but a game.
package tool

import (
	"slices"

	"github.com/retake-engine/retake/internal/verb/command"
)

// App returns the program.
func App() command.App {
	return command.App{
		Name:  "retake",
		About: "Plays, films and checks voxel models, platformer levels and story scenes, and helps to write games.",
		Kits:  slices.Concat(isoKits(), gobKits(), storyKits()),
		Verbs: verbs(),
	}
}
