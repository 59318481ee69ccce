// Package kit is what any kit may ask of the engine beyond its public API. Each
// kit's parts are in a folder below it, and its own API is in the public kit/NAME.
//
// It imports package retake.
package kit

import "github.com/retake-engine/retake"

// Rehearser is a kit's game whose default shots depend on how a run goes.
type Rehearser interface {
	// Rehearse steps the game's own run, which nobody sees, and lists its shots.
	Rehearse(r Rehearsal) []retake.Shot
}

// Rehearsal is a run that its game steps by itself.
type Rehearsal interface {
	// Step runs one tick, unless the run is over: ended, failed, interrupted or at its take's last tick.
	Step() bool
	// Failed reports whether the run stopped with an error.
	Failed() bool
	// InputLeft reports whether the take has input that is still to come.
	InputLeft() bool
}
