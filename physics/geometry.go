package physics

import (
	"cmp"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// Geometry is a figure: all points within a radius of a core, which is a point, a
// segment, a convex polygon or a chain of segments. The zero value is a single point at the origin.
type Geometry struct {
	few    [inlinePoints]fmath.Vec
	extra  int         // how many of few are used, beyond the first
	many   []fmath.Vec // in place of few, for a larger polygon or a chain
	radius float64
	chain  bool
}

const (
	inlinePoints = 4    // a core with no more points than this allocates nothing
	minEdge      = 1e-6 // px; corners closer than this are one
)

// points returns the corners of the core, clockwise on screen.
func (g *Geometry) points() []fmath.Vec {
	if g.many != nil {
		return g.many
	}
	return g.few[:g.extra+1]
}

// Circle returns a disc.
func Circle(center fmath.Vec, radius float64) Geometry {
	return Geometry{few: [inlinePoints]fmath.Vec{limitVec(center)}, radius: max(limit(radius), 0)}
}

// Capsule returns all points within radius of the segment from a to b.
func Capsule(a, b fmath.Vec, radius float64) Geometry {
	g := Circle(a, radius)
	if b = limitVec(b); b.Sub(g.few[0]).Len() >= minEdge {
		g.few[1], g.extra = b, 1
	}
	return g
}

// Box returns a rectangle.
func Box(r fmath.Rect) Geometry {
	a, b := limitVec(r.Min), limitVec(r.Max)
	lo, hi := fmath.V(min(a.X, b.X), min(a.Y, b.Y)), fmath.V(max(a.X, b.X), max(a.Y, b.Y))
	if hi.X-lo.X < minEdge || hi.Y-lo.Y < minEdge {
		return Capsule(lo, hi, 0)
	}
	return Geometry{few: [inlinePoints]fmath.Vec{lo, fmath.V(hi.X, lo.Y), hi, fmath.V(lo.X, hi.Y)}, extra: 3}
}

// Polygon returns the smallest convex polygon that holds the points, which may
// come in any order. Build a concave figure from several shapes on one body, or with [Chain].
func Polygon(points ...fmath.Vec) Geometry {
	sorted := make([]fmath.Vec, len(points))
	for i, p := range points {
		sorted[i] = limitVec(p)
	}
	slices.SortFunc(sorted, func(p, q fmath.Vec) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) })
	if len(sorted) < 2 {
		return Circle(append(sorted, fmath.Vec{})[0], 0)
	}
	// Andrew's monotone chain: one side from left to right, then the other back.
	corners := convexChain(sorted)
	slices.Reverse(sorted)
	corners = append(corners, convexChain(sorted)...)
	if len(corners) < 3 {
		return Capsule(corners[0], corners[1], 0)
	}
	return Geometry{many: corners}
}

// convexChain returns the sorted points that make clockwise turns, without the last.
func convexChain(sorted []fmath.Vec) []fmath.Vec {
	var chain []fmath.Vec
	for _, p := range sorted {
		for n := len(chain); n >= 2; n-- {
			chord := p.Sub(chain[n-2])
			if chain[n-1].Sub(chain[n-2]).Cross(chord) > fmath.Mul(minEdge, chord.Len()) {
				break
			}
			chain = chain[:n-1]
		}
		chain = append(chain, p)
	}
	return chain[:len(chain)-1]
}

// hull is a geometry in the form that collision needs.
type hull struct {
	points  []fmath.Vec
	normals []fmath.Vec // normals[i] points out of the edge that starts at points[i]; none for a circle
	radius  float64
}

// hull lays g out in room if it fits.
func (g *Geometry) hull(room []fmath.Vec) hull {
	h := sizedHull(len(g.points()), g.radius, room)
	copy(h.points, g.points())
	for i := range h.normals {
		h.normals[i] = h.points[i].Sub(h.after(i)).Unit().Perp()
	}
	return h
}

// sizedHull returns a hull of n corners that are yet to be filled in, in room if it fits.
func sizedHull(n int, radius float64, room []fmath.Vec) hull {
	if len(room) < 2*n {
		room = make([]fmath.Vec, 2*n)
	}
	if n == 1 {
		return hull{points: room[:1], radius: radius}
	}
	return hull{room[:n], room[n : 2*n], radius}
}

// after returns the corner at which edge i ends.
func (h *hull) after(i int) fmath.Vec {
	if i+1 == len(h.points) {
		return h.points[0]
	}
	return h.points[i+1]
}

// transform sets h to local, turned by dir and then moved to origin.
func (h *hull) transform(local *hull, origin, dir fmath.Vec) {
	for i, p := range local.points {
		h.points[i] = p.Turn(dir).Add(origin)
	}
	for i, n := range local.normals {
		h.normals[i] = n.Turn(dir)
	}
}

func (h *hull) bounds() fmath.Rect {
	lo, hi := h.points[0], h.points[0]
	for _, p := range h.points[1:] {
		// Plain comparisons are quicker than min and max, which look for NaN.
		if p.X < lo.X {
			lo.X = p.X
		} else if p.X > hi.X {
			hi.X = p.X
		}
		if p.Y < lo.Y {
			lo.Y = p.Y
		} else if p.Y > hi.Y {
			hi.Y = p.Y
		}
	}
	return fmath.Rect{Min: lo, Max: hi}.Grow(h.radius)
}
