package physics

import (
	"cmp"
	"iter"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// Hit is where a ray entered a shape.
type Hit struct {
	Shape Shape
	// Normal is the unit vector out of the shape at Point.
	Point, Normal fmath.Vec
	// Fraction is how far along the ray Point lies, from 0 to 1.
	Fraction float64
}

// RayCast returns the first shape that the segment from one point to another
// enters, among those with one of the tags, or among all if no tag is given. It
// passes out of any shape that it starts inside.
func (w *World) RayCast(from, to fmath.Vec, tags ...Tag) (Hit, bool) {
	if !finiteVec(from) || !finiteVec(to) {
		return Hit{}, false
	}
	from = limitVec(from)
	path := limitVec(to).Sub(from)
	var first Hit
	for s := range w.shapesNear(pathBox(from, path), tags) {
		t, g, hit := s.hull.cast(from, path, 0)
		startsInside := t == 0 && g.width < -tiny
		if hit && !startsInside && (!first.Shape.Valid() || t < first.Fraction) {
			first = Hit{s.whole().handle(), from.Add(path.Scale(t)), g.normal, t}
		}
	}
	return first, first.Shape.Valid()
}

// Overlap returns the shapes that touch g, which is given in the world, among
// those with one of the tags, or among all if no tag is given. They come in the
// order of [World.Bodies].
func (w *World) Overlap(g Geometry, tags ...Tag) []Shape {
	var room [2 * inlinePoints]fmath.Vec
	var found []Shape
	for piece := range g.pieces() {
		h := piece.hull(room[:])
		for s := range w.shapesNear(h.bounds(), tags) {
			if distance(&h, &s.hull).width <= 0 {
				found = append(found, s.whole().handle())
			}
		}
	}
	slices.SortFunc(found, func(a, b Shape) int { return cmp.Compare(a.id, b.id) })
	return slices.Compact(found)
}

// shapesNear yields the pieces of the enabled shapes that pass a query's tags and whose bounds meet box.
func (w *World) shapesNear(box fmath.Rect, tags []Tag) iter.Seq[*shape] {
	return func(yield func(*shape) bool) {
		for _, b := range w.bodies {
			for s := b.first; s != nil && !b.disabled; s = s.next {
				if s.disabled || !meet(&box, &s.bounds) || len(tags) > 0 && !slices.Contains(tags, s.tag) {
					continue
				}
				var room [8]*shape
				for _, p := range s.appendWithin(room[:0], &box) {
					if !yield(p) {
						return
					}
				}
			}
		}
	}
}
