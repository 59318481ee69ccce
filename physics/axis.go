package physics

import "github.com/retake-engine/retake/fmath"

// axis is one coordinate of a joint, and how the motions of its two bodies change it.
type axis struct {
	value        float64
	dir          fmath.Vec // by b's travel less a's
	turnA, turnB float64   // by each body's turn
}

// axes are a joint's three coordinates. It holds the first so many at zero.
type axes [3]axis

// freeAxis is the one that limits, motors and springs act on.
const freeAxis = 2

// jointKind is what sets one kind of joint apart.
type jointKind struct {
	locked int // how many axes it holds at zero
	axes   func(j *joint, p *jointPose) axes
}

var (
	hinge  = &jointKind{2, pinAxes}
	weld   = &jointKind{3, pinAxes}
	slider = &jointKind{2, sliderAxes}
	tether = &jointKind{0, tetherAxes} // a rod, rope or spring
)

// jointPose is how a joint's bodies stand to each other.
type jointPose struct {
	armA, armB fmath.Vec // from the centres of mass to the anchors
	apart      fmath.Vec // from a's anchor to b's
	dirA       fmath.Vec
	angle      float64 // turned since they were joined
}

// measure returns the joint's axes after a share of its bodies' travel.
func (j *joint) measure(later float64) axes {
	a, b := j.a, j.b
	p := &j.a.world.joints.pose
	dirB := b.dir
	if p.dirA = a.dir; later != 0 {
		p.dirA, dirB = a.dirAfter(later), b.dirAfter(later)
	}
	p.armA, p.armB = j.localA.Sub(a.localCenter).Turn(p.dirA), j.localB.Sub(b.localCenter).Turn(dirB)
	p.apart = b.centerAfter(later).Sub(a.centerAfter(later)).Add(p.armB.Sub(p.armA))
	p.angle = b.angle - a.angle - j.angle + fmath.Mul(b.travel.angular-a.travel.angular, later)
	return j.kind.axes(j, p)
}

// along measures between the anchors in a direction that is fixed in the world.
func (p *jointPose) along(dir fmath.Vec) axis {
	return axis{p.apart.Dot(dir), dir, -p.armA.Cross(dir), p.armB.Cross(dir)}
}

func turning(angle float64) axis { return axis{value: angle, turnA: -1, turnB: 1} }

func pinAxes(_ *joint, p *jointPose) axes {
	return axes{p.along(fmath.V(1, 0)), p.along(fmath.V(0, 1)), turning(p.angle)}
}

func sliderAxes(j *joint, p *jointPose) axes {
	dir := j.localAxis.Turn(p.dirA)
	p.armA = p.armA.Add(p.apart) // the line turns with a, so a is held where b's anchor now is
	return axes{p.along(dir.Perp()), turning(p.angle), p.along(dir)}
}

// tetherAxes leaves the first axis, which is across the tether, to its sway row.
func tetherAxes(_ *joint, p *jointPose) axes {
	dir := pointToPoint(fmath.Vec{}, p.apart, fmath.V(0, 1)).normal
	return axes{p.along(dir.Perp()), {}, p.along(dir)}
}

// change returns how much two motions change the coordinate, to first order.
func (x *axis) change(a, b *motion) float64 {
	return b.linear.Sub(a.linear).Dot(x.dir) + fmath.Mul(a.angular, x.turnA) + fmath.Mul(b.angular, x.turnB)
}

// pixels returns how many pixels an error of one unit counts for.
func (x *axis) pixels() float64 {
	const perRadian = 20
	if x.dir == (fmath.Vec{}) {
		return perRadian
	}
	return 1
}
