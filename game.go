// Package retake is a 2D game engine in which any run can be had again.
//
// A game is a [Spec] and a type with Update and Draw. Hand the Spec to cli.Main,
// and the program can play in a window, render video, simulate in bulk, check
// screenshots and rewind in an inspector, all through one loop.
//
// That rests on one rule: the options, the seed and the input decide everything.
// Take randomness and time from the [Run], keep no state in package variables,
// never range over a map, and do arithmetic as package fmath describes. The
// verify verb and `retake vet` find the places that break it.
//
// This package imports scene, gfx, audio, physics and what is below them.
package retake

import (
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// TickRate is the number of updates in a second. A tick is exactly 400 audio samples.
const TickRate = 120

// Game is one instance of a game. Its methods are never called concurrently,
// but many instances may run at once.
//
// If it is a pointer to a struct, its exported fields of plain data are declared
// state: they enter the state hash and appear in the inspector. Plain data is numbers,
// bools and strings, and arrays, slices and structs of those, unexported parts included.
// A field with anything else in it, such as a pointer or a map, is left out whole.
type Game interface {
	// Update advances the game by one tick. It is called after the physics step
	// and before the nodes' updates, also during hit-stop and after [Run.End].
	Update(r *Run)
	// Draw paints the current state and changes nothing. It may be called twice
	// for one tick, or never.
	Draw(c *gfx.Canvas, v View)
}

// Reporter is a Game that can say how a run went.
type Reporter interface {
	// Report is called when the game ends, or when a run is stopped before that.
	// It must change nothing.
	Report() Report
}

// Report says how a run went.
type Report struct {
	// Score is how much the run is worth watching. The find verb ranks by it.
	Score float64
	// Result is stored in the take, through encoding/json.
	Result any
	// Verdict is a few words such as "sword wins". The sim verb counts them.
	Verdict string
	// Why explains the score in one line.
	Why string
}

// Describer is a Game that can write the words to upload with its video, for render's --description.
type Describer interface {
	// Describe is called when the game ends, or when a run is stopped before that. It must change nothing.
	Describe() Description
}

// Glider is a Game that keeps moving things outside its declared state. A slowed [Inner] run is drawn
// between two ticks: its bodies, cameras and declared numbers are set part of the way back for one Draw.
type Glider interface {
	// Glide names the other numbers that should be, such as a shot's place. It must change nothing.
	Glide(numbers func(...*float64))
}

// View is how a frame is to be drawn. Update never sees it.
type View struct {
	// Size is the size of the picture.
	Size image.Point
	// Zoom and Camera are what a shot or the inspector adds to the game's own
	// camera. The canvas already applies them to every layer that is not a Screen layer.
	Zoom   float64
	Camera fmath.Vec
	// Mode is empty, or one of [Spec.Modes].
	Mode string
	// Tick is the number of ticks done, and Span how many of them are new in this
	// frame: 2 at 60 frames a second.
	Tick int
	Span int
}
