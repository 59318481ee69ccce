// Dungeon is a torch-bearer's walk through the fog: three gems, a gate and a
// crystal. It uses every lighting stage of kit/iso.
package main

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/kit/iso"
)

var game = retake.Spec{
	Name:  "dungeon",
	About: "A torch-bearer walks through the fog of war.",
	New:   newDungeon,
	Modes: iso.Modes(),
	Shots: []retake.Shot{
		{Label: "crypt", Tick: 300},
		{Label: "hall", Tick: 1200},
		{Label: "bridge", Tick: 2000},
		{Label: "crystal", Tick: 3500},
		{Label: "map", Tick: 3500, Zoom: 0.5, Camera: fmath.V(60, 0)},
	},
}

func main() { cli.Main(game) }
