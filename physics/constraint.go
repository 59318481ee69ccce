package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// constraint keeps one pair of solid shapes apart for one step.
type constraint struct {
	pair
	before *touch  // the last step's contact, if they touched
	time   float64 // when they would meet in free flight, as a share of the step

	impact      bool // they run into each other in this step
	stopsBullet bool
	touching    bool // when the step ends
	bounced     bool

	normal   fmath.Vec
	friction float64
	count    int
	points   [2]contactPoint
	coupling float64 // how an impulse at one point changes the closing at the other

	motionA, motionB *motion    // what the present pass changes
	onTravel         [2]impulse // the first pass's result
}

// impulse is what a contact point pushes with, along the normal and across it.
type impulse struct{ normal, tangent float64 }

type contactPoint struct {
	at         fmath.Vec
	armA, armB fmath.Vec // from the centres of mass
	gap        float64   // at the start of the step
	speed      float64   // of the impact; negative if the shapes were parting

	// How much a unit impulse changes the relative motion, along the normal and across it.
	give, tangentGive float64

	active  bool
	allowed float64 // the most that the present pass lets the shapes close by
	impulse impulse
}

// prepare sets the constraint up from the manifold at its time, aimed at the bodies' travel.
func (c *constraint) prepare(m manifold, dt float64, gravity fmath.Vec) {
	a, b := c.a.body, c.b.body
	c.normal, c.count = m.gaps[0].normal, m.count
	c.friction = math.Sqrt(c.a.friction * c.b.friction)
	pull := 0.0 // gravity's part in the closing
	if a.falls {
		pull += gravity.Dot(c.normal)
	}
	if b.falls {
		pull -= gravity.Dot(c.normal)
	}
	if a.exempt || b.exempt {
		pull += a.thrust.Sub(b.thrust).Dot(c.normal)
	}
	for i := range c.count {
		p := &c.points[i]
		p.at, p.active = m.gaps[i].middle(), true
		p.armA, p.armB = p.at.Sub(a.centerAfter(c.time)), p.at.Sub(b.centerAfter(c.time))
		p.give, p.tangentGive = c.give(p, p, c.normal), c.give(p, p, c.normal.Perp())

		// Run the gap back to the start of the step, as if both moved straight.
		travel := p.relative(&a.travel, &b.travel).Dot(c.normal)
		p.gap = m.gaps[i].width - skin + fmath.Mul(travel, c.time)
		if p.allowed = p.gap; p.gap < 0 && c.time == 0 {
			p.allowed = -fmath.Clamp(fmath.Mul(-p.gap-slop, pushOutShare), 0, fmath.Mul(pushOutSpeed, dt))
		}
		u := p.relative(&a.velocity, &b.velocity).Dot(c.normal) - fmath.Mul(pull, dt)
		if p.speed = min(u, 0); travel > 0 {
			// v² = u² + 2as, so that a bounce keeps its energy wherever in the step it falls.
			p.speed = math.Sqrt(max(fmath.Mul(u, u)+fmath.Mul(pull+pull, fmath.Clamp(p.gap, 0, travel)), 0))
		}
	}
	if c.count == 2 {
		c.coupling = c.give(&c.points[0], &c.points[1], c.normal)
	}
}

// give returns how much a unit impulse along dir at p changes the relative motion along dir at q.
func (c *constraint) give(p, q *contactPoint, dir fmath.Vec) float64 {
	a, b := c.a.body, c.b.body
	return a.invMass + b.invMass +
		fmath.Mul(p.armA.Cross(dir)*q.armA.Cross(dir), a.invInertia) +
		fmath.Mul(p.armB.Cross(dir)*q.armB.Cross(dir), b.invInertia)
}

// relative returns the first body's motion at p, less the second's.
func (p *contactPoint) relative(a, b *motion) fmath.Vec { return a.at(p.armA).Sub(b.at(p.armB)) }

// speed returns that of the fastest impact among the points that closed.
func (c *constraint) speed() (fastest float64) {
	for i := range c.count {
		if p := &c.points[i]; p.active {
			fastest = max(fastest, p.speed)
		}
	}
	return fastest
}

// aimVelocities follows the pass over travel. It keeps the points that closed,
// and has them bounce if they met faster than calm.
func (c *constraint) aimVelocities(dt, calm float64) {
	restitution := max(c.a.restitution, c.b.restitution)
	for i := range c.count {
		p := &c.points[i]
		c.onTravel[i] = p.impulse
		left := c.left(p)
		p.active = p.impulse.normal > 0 || left <= touchGap || c.stopsBullet && c.metFirst(i)
		c.touching = c.touching || p.active || c.before != nil && left <= nearGap
		p.allowed = 0
		if p.impulse.normal == 0 && !c.stopsBullet {
			// A point that bore no load may close what gap it has left.
			p.allowed = fmath.Clamp(left/dt, 0, calm)
		}
		if p.active && math.Abs(p.speed) > calm && restitution > 0 {
			// Shapes that were parting may close as fast, and bounce in the next step.
			// Holding them apart while a third bounces off one would add energy.
			p.allowed, c.bounced = -fmath.Mul(restitution, p.speed), true
		}
	}
}

// left returns the gap at p once the bodies have travelled.
func (c *constraint) left(p *contactPoint) float64 {
	return p.gap - p.relative(&c.a.body.travel, &c.b.body.travel).Dot(c.normal)
}

// metFirst reports whether point i is among those that touch at the constraint's time.
func (c *constraint) metFirst(i int) bool {
	return c.count == 1 || c.points[i].gap <= c.points[1-i].gap+touchGap
}

// begin starts a pass from a weighted sum of the last step's impulses. A resting pile then needs few rounds.
func (c *constraint) begin(a, b *motion, ofTravel, ofVelocity float64) {
	c.motionA, c.motionB = a, b
	for i := range c.count {
		p := &c.points[i]
		p.impulse = impulse{}
		if p.active && c.before != nil && c.before.count == c.count {
			j, k := c.before.onTravel[i], c.before.onVelocity[i]
			p.impulse.normal = fmath.Mul(j.normal, ofTravel) + fmath.Mul(k.normal, ofVelocity)
			p.impulse.tangent = fmath.Mul(j.tangent, ofTravel) + fmath.Mul(k.tangent, ofVelocity)
			c.apply(p, c.normal.Scale(p.impulse.normal).Add(c.normal.Perp().Scale(p.impulse.tangent)))
		}
	}
}

// apply pushes the second body with j at p, and the first against it.
func (c *constraint) apply(p *contactPoint, j fmath.Vec) {
	c.a.body.push(c.motionA, fmath.Vec{X: -j.X, Y: -j.Y}, p.armA)
	c.b.body.push(c.motionB, j, p.armB)
}

// solve corrects the two motions once, and returns by how much.
func (c *constraint) solve() (change float64) {
	if c.count == 1 && c.friction == 0 {
		return c.solveSlick()
	}
	if c.friction > 0 {
		for i := range c.count {
			change += c.solveFriction(&c.points[i])
		}
	}
	p, q := &c.points[0], &c.points[1]
	if p.active && q.active {
		if x, y, ok := c.solveBoth(p, q); ok {
			return change + c.setNormalImpulse(p, x) + c.setNormalImpulse(q, y)
		}
	}
	for i := range c.count {
		if p := &c.points[i]; p.active {
			change += c.setNormalImpulse(p, max(p.impulse.normal+c.excess(p)/p.give, 0))
		}
	}
	return change
}

// solveSlick is solve for one point without friction, written out: crowds of balls spend their time here.
func (c *constraint) solveSlick() (change float64) {
	p := &c.points[0]
	if !p.active {
		return 0
	}
	j := p.impulse.normal + (c.motionA.at(p.armA).Sub(c.motionB.at(p.armB)).Dot(c.normal)-p.allowed)/p.give
	if j <= 0 {
		j = 0
	}
	more := j - p.impulse.normal
	p.impulse.normal = j
	push := c.normal.Scale(more)
	c.a.body.push(c.motionA, fmath.Vec{X: -push.X, Y: -push.Y}, p.armA)
	c.b.body.push(c.motionB, push, p.armB)
	return fmath.Mul(math.Abs(more), p.give)
}

// excess returns how much more the shapes close at p than they may.
func (c *constraint) excess(p *contactPoint) float64 {
	return p.relative(c.motionA, c.motionB).Dot(c.normal) - p.allowed
}

func (c *constraint) setNormalImpulse(p *contactPoint, j float64) (change float64) {
	more := j - p.impulse.normal
	p.impulse.normal = j
	c.apply(p, c.normal.Scale(more))
	return fmath.Mul(math.Abs(more), p.give)
}

func (c *constraint) solveFriction(p *contactPoint) (change float64) {
	tangent, grip := c.normal.Perp(), fmath.Mul(c.friction, p.impulse.normal)
	j := fmath.Clamp(p.impulse.tangent+p.relative(c.motionA, c.motionB).Dot(tangent)/p.tangentGive, -grip, grip)
	more := j - p.impulse.tangent
	p.impulse.tangent = j
	c.apply(p, tangent.Scale(more))
	return fmath.Mul(math.Abs(more), p.tangentGive)
}

// solveBoth finds the two points' impulses together, since one at a time they
// would rock a stack. It fails if the points act almost as one.
func (c *constraint) solveBoth(p, q *contactPoint) (x, y float64, ok bool) {
	const minIndependence = 1e-4
	k, diagonal := c.coupling, fmath.Mul(p.give, q.give)
	det := diagonal - fmath.Mul(k, k)
	if det <= fmath.Mul(minIndependence, diagonal) {
		return 0, 0, false
	}
	// The excesses as they would be with no impulse at either point.
	ep := c.excess(p) + fmath.Mul(p.give, p.impulse.normal) + fmath.Mul(k, q.impulse.normal)
	eq := c.excess(q) + fmath.Mul(q.give, q.impulse.normal) + fmath.Mul(k, p.impulse.normal)
	x, y = (fmath.Mul(q.give, ep)-fmath.Mul(k, eq))/det, (fmath.Mul(p.give, eq)-fmath.Mul(k, ep))/det
	if x >= 0 && y >= 0 {
		return x, y, true
	}
	if x = ep / p.give; x >= 0 && eq <= fmath.Mul(k, x) {
		return x, 0, true
	}
	if y = eq / q.give; y >= 0 && ep <= fmath.Mul(k, y) {
		return 0, y, true
	}
	return 0, 0, ep <= 0 && eq <= 0
}
