package physics

import "github.com/retake-engine/retake/fmath"

// Contact says that two shapes began or ceased to touch. Every beginning has one
// end, in the same step or a later one. When a shape is removed or disabled its
// contacts end in the next step; a removed shape's handle is then stale, but
// still equals the one in the beginning.
type Contact struct {
	// Begin is true if the shapes began to touch, and false if they ceased to.
	Begin bool
	// Sensor is true if their tags were paired by Sense.
	Sensor bool
	// A and B are the two shapes; use Between to tell which is which.
	A, B Shape
	// Point is where they met, and Normal is the unit vector from A toward B
	// there. An end repeats the values of its beginning.
	Point, Normal fmath.Vec
	// Speed is how fast they were closing along Normal. It is never negative, and zero in an end.
	Speed float64

	tagA, tagB Tag
	time       float64 // sorts the step's events
}

// Between reports whether the contact is between a shape tagged a and one tagged
// b, and returns it turned round so that A is the one tagged a. If it is not, it
// comes back unchanged, so an else-if may ask again. It still matches after a
// shape is removed, so a loop that removes bodies should check Valid.
func (c Contact) Between(a, b Tag) (Contact, bool) {
	switch {
	case c.tagA == a && c.tagB == b:
		return c, true
	case c.tagA == b && c.tagB == a:
		c.A, c.B, c.tagA, c.tagB = c.B, c.A, a, b
		c.Normal = fmath.Vec{}.Sub(c.Normal)
		return c, true
	}
	return c, false
}

// Contacts returns what began and ceased to touch in the last step, in the order
// in which it happened. The slice is the world's own: read it before the next
// step. Adding and removing bodies meanwhile leaves it as it is.
func (w *World) Contacts() []Contact { return w.events }
