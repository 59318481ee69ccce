// Package pause lets package scene pause a physics body with its node. A game
// pauses the node, so the call is kept out of the public packages.
//
// It imports nothing.
package pause

// Handle is a physics.Body, which this package cannot name because physics imports it.
type Handle interface{ Valid() bool }

// Body pauses or resumes a body. A paused body is frozen like a disabled one, but
// its contacts last, and resuming does not undo the game's own SetEnabled(false).
// Package physics sets it, once, as it loads.
var Body func(body Handle, paused bool)
