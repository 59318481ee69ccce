// Package pause lets package scene tie a physics body to a node, and pause it with
// that. A game works on the node, so the calls are kept out of the public packages.
//
// It imports nothing.
package pause

// Handle is a physics.Body, which this package cannot name because physics imports it.
type Handle interface{ Valid() bool }

// Body pauses or resumes a body. A paused body is frozen like a disabled one, but
// its contacts last, and resuming does not undo the game's own SetEnabled(false).
// Package physics sets it, once, as it loads.
var Body func(body Handle, paused bool)

// Node is a *scene.Node.
type Node interface{ Alive() bool }

// NodeOf returns the place where a body keeps the node that it is attached to, or
// nil if the body was removed. Package physics sets it, once, as it loads.
var NodeOf func(body Handle) *Node
