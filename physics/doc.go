// Package physics moves rigid bodies in two dimensions, with the same result on
// every CPU. Units are pixels, seconds and radians, and Y points down.
//
// A [World] holds bodies and the joints between them, and a [Body] holds shapes.
// Each [Shape] has a
// [Tag]. Two shapes ignore each other unless their tags were paired by
// [World.Collide] or [World.Sense]. After each [World.Step], [World.Contacts]
// lists the pairs that began or ceased to touch.
//
// No input makes a body NaN. A setter ignores NaN and infinities, a definition
// reads them as zero, and any number beyond a billion is clamped.
//
// A World and its handles belong to one goroutine at a time. Worlds share nothing.
//
// It imports only fmath, the standard library, and the engine's version and pause.
package physics
