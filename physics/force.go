package physics

import "github.com/retake-engine/retake/fmath"

// Mass returns the mass of a dynamic body, and 0 for any other.
func (b Body) Mass() float64 {
	if !b.Valid() || b.body.kind != Dynamic {
		return 0
	}
	return 1 / b.body.invMass
}

// Force pushes a dynamic body at the world point at, all through the next step
// that has a length. Forces add up, so call it only while time runs.
func (b Body) Force(force, at fmath.Vec) {
	if b.Enabled() && finiteVec(force) && finiteVec(at) {
		force = fmath.V(limitForce(force.X), limitForce(force.Y))
		b.body.addForce(motion{force, limitVec(at).Sub(b.body.center).Cross(force)})
	}
}

// Torque turns a dynamic body clockwise, as [Body.Force] pushes it.
func (b Body) Torque(torque float64) {
	if b.Enabled() && finite(torque) {
		b.body.addForce(motion{angular: limitForce(torque)})
	}
}

func (b *body) addForce(f motion) {
	if b.kind != Dynamic || f == (motion{}) {
		return
	}
	b.wakeItself()
	b.force = motion{b.force.linear.Add(f.linear), b.force.angular + f.angular}
	b.world.forced = true
}

// applyForces adds to each body's free flight what its forces do.
func (w *World) applyForces(dt float64) {
	for _, b := range w.moving {
		if b.disabled || b.force == (motion{}) {
			continue
		}
		b.thrust = limitVec(b.force.linear.Scale(b.invMass))
		linear, angular := b.thrust.Scale(dt), fmath.Mul(limit(fmath.Mul(b.force.angular, b.invInertia)), dt)
		b.velocity = motion{b.velocity.linear.Add(linear), b.velocity.angular + angular}
		b.travel = motion{b.travel.linear.Add(linear.Scale(dt / 2)), b.travel.angular + fmath.Mul(angular, dt/2)}
		b.velocity.limit()
		b.flight, b.exempt = b.velocity, true
	}
}

func (w *World) clearForces() {
	for _, b := range w.moving {
		b.force, b.thrust = motion{}, fmath.Vec{}
	}
	w.forced = false
}

// damp slows each body as its damping would in so many seconds.
func (w *World) damp(seconds float64) {
	var linear, angular decay
	for _, b := range w.moving {
		if b.disabled {
			continue
		}
		if b.damping > 0 {
			b.velocity.linear = b.velocity.linear.Scale(linear.after(b.damping, seconds))
		}
		if b.spinDamping > 0 {
			b.velocity.angular = fmath.Mul(b.velocity.angular, angular.after(b.spinDamping, seconds))
		}
	}
}

// decay keeps the last share that it worked out, since bodies mostly have the same damping.
type decay struct{ rate, share float64 }

func (d *decay) after(rate, seconds float64) float64 {
	if rate != d.rate {
		*d = decay{rate, fmath.Exp(fmath.Mul(-rate, seconds))}
	}
	return d.share
}
