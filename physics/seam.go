package physics

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// dropSeams removes each contact with a static shape that another static
// contact shields. A box on one floor tile is kept above that tile's plane, so
// it cannot reach the side of the next tile, although in free flight it would.
func (s *solver) dropSeams() {
	first := 0 // the constraints of one moving shape lie together, from here
	for i := 0; i < len(s.constraints); i++ {
		c := &s.constraints[i]
		if c.a != s.constraints[first].a {
			first = i
		}
		for j := first; j < len(s.constraints) && s.constraints[j].a == c.a; j++ {
			if j != i && s.constraints[j].shields(c) {
				s.constraints = slices.Delete(s.constraints, i, i+1)
				i--
				break
			}
		}
	}
}

// shields reports whether other's static shape lies behind the plane of c's, and pushes some other way.
func (c *constraint) shields(other *constraint) bool {
	const sameWay = 1 - 1e-9 // the cosine
	return c.b.body.kind == Static && other.b.body.kind == Static && c.normal.Dot(other.normal) < sameWay &&
		other.b.hull.start(c.normal) >= c.b.hull.start(c.normal)-slop
}

// start returns where h begins, along a unit vector.
func (h *hull) start(dir fmath.Vec) float64 {
	least := math.MaxFloat64
	for _, p := range h.points {
		least = min(least, p.Dot(dir))
	}
	return least - h.radius
}
