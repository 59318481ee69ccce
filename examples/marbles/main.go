// Marbles is a race of 32 flags, made to be posted as an upright video. It shows
// joints, chains, a following camera, notes on bounces and a replay:
//
//	go run ./examples/marbles find
//	go run ./examples/marbles render --seed 1
package main

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/cli"
)

// The picture is three times this size: 1080 × 1920.
const width, height = 360, 640

var game = retake.Spec{
	Name: "marbles", About: "a marble race of 32 flags",
	Width: width, Height: height, Smooth: true, Loudness: -14,
	New: newShow,
	Shots: []retake.Shot{
		{Label: "start", Tick: 50},
		{Label: "race", Tick: 1580},
		{Label: "chains", Tick: 2900},
		{Label: "replay", Tick: 3800},
		{Label: "result", Tick: 4120},
	},
}

func main() { cli.Main(game) }
