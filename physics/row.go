package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// A joint's rows. The first three hold its axes; on the free axis that takes equal limits.
const (
	lowerRow = iota + len(axes{})
	upperRow
	motorRow
	springRow
	twistRow // steadies the bodies' turning under a heavy load
	swayRow  // steadies a tether's swinging under a heavy load
	rowsPerJoint
)

// row is one equation of a joint: an impulse between lo and hi that makes
//
//	change of the axis + soft·impulse = target
type row struct {
	axis
	a, b         *body
	target, soft float64
	lo, hi       float64 // both zero if the row is not in use
	impulse      float64
	free         bool    // the equation holds, and the impulse is not at a bound
	yields       bool    // it is a contact's
	onTravel     float64 // the first pass's impulse, as one on the velocities
}

func (r *row) used() bool { return r.lo < r.hi }

// set readies the row for a pass. One that may be at a bound starts as it last ended.
func (r *row) set(x *axis, target, soft, lo, hi float64) {
	r.axis, r.target, r.soft, r.lo, r.hi, r.impulse = *x, target, soft, lo, hi, 0
	r.free = lo < hi && (r.free || lo < 0 && hi > 0)
}

func (r *row) hold(x *axis, target float64) { r.set(x, target, 0, math.Inf(-1), math.Inf(1)) }

func (r *row) drop() { r.lo, r.hi, r.impulse, r.free = 0, 0, 0, false }

func (r *row) apply(a, b *motion, impulse float64) {
	a.linear = a.linear.Sub(r.dir.Scale(impulse * r.a.invMass))
	a.angular += fmath.Mul(impulse*r.turnA, r.a.invInertia)
	b.linear = b.linear.Add(r.dir.Scale(impulse * r.b.invMass))
	b.angular += fmath.Mul(impulse*r.turnB, r.b.invInertia)
}

// coupling returns how much a unit impulse in one row changes the other's axis.
func (r *row) coupling(s *row) (sum float64) {
	along := r.dir.Dot(s.dir)
	switch r.a {
	case s.a:
		sum = r.a.give(along, r.turnA*s.turnA)
	case s.b:
		sum = r.a.give(-along, r.turnA*s.turnB)
	}
	switch r.b {
	case s.a:
		sum += r.b.give(-along, r.turnB*s.turnA)
	case s.b:
		sum += r.b.give(along, r.turnB*s.turnB)
	}
	return sum
}

func (b *body) give(linear, angular float64) float64 {
	return fmath.Mul(b.invMass, linear) + fmath.Mul(b.invInertia, angular)
}
