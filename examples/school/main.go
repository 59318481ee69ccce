// School is a platformer level in GobScript: an apple runs across a desk, stomps
// on erasers, keeps out of the ink and rings the bell, and then crosses the yard. The arrow keys run, and
// Space jumps. All of the game is in the folder level; this file only embeds it.
package main

import (
	"embed"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/kit/gob"
)

//go:generate go run ./paint

//go:embed level
var files embed.FS

var game = school()

func school() retake.Spec {
	spec := gob.Spec(gob.Options{Name: "school", Files: files, Level: "level/school.cmd"})
	spec.About = "An apple crosses a school desk. The arrow keys run, and Space jumps."
	const win = "win.json"
	spec.Shots = []retake.Shot{
		{Label: "start", Take: win, Tick: 240},
		{Label: "stomp", Take: win, Tick: 446},
		{Label: "ink", Take: win, Tick: 716},
		{Label: "bell", Take: win, Tick: 1440},
		{Label: "yard", Take: win, Tick: 1700},
		{Label: "boxes", Take: win, Tick: 428, Mode: "debug", Zoom: 3, Camera: fmath.V(-16, 26)},
	}
	return spec
}

func main() { cli.Main(game) }
