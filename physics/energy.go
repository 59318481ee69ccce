package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

const (
	// An error below this share of an island's kinetic energy waits for a later bounce.
	energyTolerance = 1e-7
	// Moving walls crush an island if its impulses, taken one by one, hold this many times the energy of their sum.
	crushRatio = 8
)

// island is the energy account of dynamic bodies that push each other in a step.
//
// The solver's bounces keep energy only if it converges, if gravity does no work
// while it bends a travel, and if no impact is too slow to bounce. So all of an
// island's impulses are then scaled by one factor, which keeps its momentum too.
// With a factor of x it gains
//
//	kick·x² − closing·x + surplus
//
// over what moving walls and driven spins rightly give it.
type island struct {
	kick    float64 // the kinetic energy of the changes of velocity alone
	closing float64 // each impulse times the speed that it opposed
	surplus float64 // the gain without any impulse, and what is left from earlier steps

	mass    float64
	kinetic float64 // before the impulses
	effort  float64 // what kick would be if no impulse cancelled another
	points  int     // how many bore a load

	bounced bool
	lossy   bool // some contact has friction, or a restitution below 1
	boosted bool // some contact has a restitution above 1
	exempt  bool // some body has a joint or a force
	driven  bool // some contact is with a surface that no impulse can slow

	factor float64
	left   float64 // the surplus that the factor leaves, per unit of mass
}

// account is a body's part in an island.
type account struct {
	leader  *body   // leads, in one hop or more, to the body that stands for the island
	island  int     // its index in the solver's list
	surplus float64 // energy that the body has and should not; negative if it is owed some
}

// root returns the body that stands for b's island.
func (b *body) root() *body {
	for b.leader != b {
		b.leader = b.leader.leader
		b = b.leader
	}
	return b
}

// keepEnergy follows the solver's passes. Islands that are elastic leave with the
// energy that they came with, and others gain none from a bounce at several points.
func (s *solver) keepEnergy(dt float64, gravity fmath.Vec, calm float64) {
	s.findIslands()
	boost := gravity.Scale(dt)
	for _, b := range s.pushed {
		s.islands[b.island].addBody(b, gravity, boost)
	}
	for _, c := range s.queue {
		b := c.a.body
		if b.kind != Dynamic {
			b = c.b.body
		}
		s.islands[b.island].addContact(c)
	}
	for i := range s.islands {
		s.islands[i].balance(calm)
	}
	for _, b := range s.pushed {
		is := &s.islands[b.island]
		b.surplus = is.left / b.invMass
		if is.factor != 1 {
			from := b.unpushed(boost)
			b.velocity.linear = from.linear.Lerp(b.velocity.linear, is.factor)
			b.velocity.angular = from.angular + fmath.Mul(b.velocity.angular-from.angular, is.factor)
			b.velocity.limit()
		}
	}
}

// findIslands gives each pushed body the index of an empty island.
func (s *solver) findIslands() {
	for _, b := range s.pushed {
		b.leader = b
	}
	for _, c := range s.queue {
		if a, b := c.a.body, c.b.body; a.kind == Dynamic && b.kind == Dynamic && c.loaded() {
			b.root().leader = a.root()
		}
	}
	s.islands = s.islands[:0]
	for _, b := range s.pushed {
		if b.leader == b {
			b.island, s.islands = len(s.islands), append(s.islands, island{})
		}
	}
	for _, b := range s.pushed {
		b.island = b.root().island
	}
}

// loaded reports whether the constraint pushed in either of the solver's passes.
func (c *constraint) loaded() bool {
	return c.points[0].impulse.normal+c.points[1].impulse.normal+c.onTravel[0].normal+c.onTravel[1].normal > 0
}

// unpushed returns the velocity with which b entered the solver's second pass.
func (b *body) unpushed(boost fmath.Vec) motion {
	m := b.flight
	if b.falls && b.stop < 1 {
		m.linear = m.linear.Sub(boost.Scale(1 - b.stop))
	}
	return m
}

func (is *island) addBody(b *body, gravity, boost fmath.Vec) {
	mass, from := 1/b.invMass, b.unpushed(boost)
	change, square := b.velocity.linear.Sub(from.linear), from.linear.Dot(from.linear)
	kick := fmath.Mul(mass/2, change.Dot(change))
	if b.invInertia > 0 {
		spin := b.velocity.angular - from.angular
		kick += fmath.Mul(spin, spin) / (b.invInertia + b.invInertia)
	}
	is.exempt = is.exempt || b.exempt
	is.mass += mass
	is.kinetic += fmath.Mul(mass/2, square)
	is.kick += kick
	is.closing += kick + kick // addContact sees the speeds after the impulses, which are less by this
	is.surplus += b.surplus
	if b.falls {
		start := b.flight.linear.Sub(boost)
		is.surplus += fmath.Mul(mass, fmath.Mul(square-start.Dot(start), 0.5)-gravity.Dot(b.travel.linear))
	}
}

func (is *island) addContact(c *constraint) {
	if !c.loaded() {
		return
	}
	restitution := max(c.a.restitution, c.b.restitution)
	is.lossy = is.lossy || restitution < 1 || c.friction > 0
	is.boosted = is.boosted || restitution > 1
	is.driven = is.driven || c.a.drives() || c.b.drives()
	is.bounced = is.bounced || c.bounced
	for i := range c.count {
		if p := &c.points[i]; p.impulse != (impulse{}) {
			j, speed := p.impulse, p.relative(&c.a.body.velocity, &c.b.body.velocity)
			is.closing += fmath.Mul(j.normal, speed.Dot(c.normal)) + fmath.Mul(j.tangent, speed.Dot(c.normal.Perp()))
			is.effort += fmath.Mul(j.normal*j.normal, p.give/2)
			is.points++
		}
	}
}

// drives reports whether the shape moves in a way that no impulse can slow.
func (s *shape) drives() bool {
	b := s.body
	return b.invMass == 0 && b.velocity.linear != (fmath.Vec{}) || b.invInertia == 0 && b.velocity.angular != 0 && s.arm > 0
}

// balance sets factor and left.
func (is *island) balance(calm float64) {
	is.factor = 1
	gain, tolerance := is.gain(1), fmath.Mul(energyTolerance, is.kinetic+is.kick)
	// The work of walls that crush a body has no bound, so it must not be paid out.
	crushed := is.driven && is.effort > fmath.Mul(crushRatio, is.kick)
	switch {
	case is.boosted || is.exempt:
	case is.lossy || crushed:
		if is.bounced && is.points > 1 && is.kick > 0 && gain > tolerance {
			is.factor = min(is.bestFactor(), 1)
		}
	default:
		// Resting bodies are left still until they are owed the slowest bounce.
		due := is.bounced || -gain > fmath.Mul(is.mass/2, fmath.Mul(calm, calm))
		if due && math.Abs(gain) > tolerance && is.kick > fmath.Mul(is.mass, settled) {
			is.factor = is.bestFactor()
		}
		is.left = is.gain(is.factor) / is.mass
	}
}

func (is *island) gain(factor float64) float64 {
	return fmath.Mul(fmath.Mul(is.kick, factor)-is.closing, factor) + is.surplus
}

// bestFactor returns the factor that parts the bodies with no gain, or else with the least.
func (is *island) bestFactor() float64 {
	least := is.closing / (is.kick + is.kick)
	return max(least+math.Sqrt(max(fmath.Mul(least, least)-is.surplus/is.kick, 0)), 0)
}
