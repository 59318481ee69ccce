// Story is a short visual-novel scene. The program only carries the files in
// scene/, so this plays the same thing:
//
//	retake play examples/story/scene/lamp.asm
package main

import (
	"embed"

	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/kit/story"
)

//go:generate go run ./generate scene

//go:embed scene rules1
var files embed.FS

var game = withFirstScripts(story.Spec(story.Profile{Files: files, Scene: "scene/lamp.asm"}))

func main() { cli.Main(game) }
