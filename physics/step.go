package physics

import "github.com/retake-engine/retake/fmath"

// Step advances the world by dt seconds, at most 1, and replaces its Contacts.
// The length may change from step to step. If it is not positive, nothing moves
// and Contacts is empty.
func (w *World) Step(dt float64) {
	w.events = w.events[:0]
	if !(dt > 0) || !finite(dt) {
		return
	}
	dt = min(dt, maxStep)
	gravity := limitVec(w.Gravity)

	if len(w.sleep.naps) > 0 {
		w.sleep.beginStep(w, gravity)
	}
	if len(w.walkers) > 0 {
		w.startWalkers(dt, gravity)
	}
	if w.damped {
		w.damp(dt / 2) // half before and half after, which is right to second order
	}
	w.plan(dt, gravity)
	w.solver.run(w, dt, gravity)
	w.move()
	w.report()
	if w.damped {
		w.damp(dt / 2)
	}
	if w.forced {
		w.clearForces()
	}
	for _, c := range w.walkers {
		c.land(dt)
	}
	if w.Sleep {
		w.sleep.endStep(w, dt, gravity)
	}
	w.lastStep = dt
}

// plan sets each body's travel as if it touched nothing, and finds the pairs that may meet
// on the way. If that wakes some bodies, it starts again with them.
func (w *World) plan(dt float64, gravity fmath.Vec) {
	for {
		if len(w.sleep.naps) > 0 {
			for _, b := range w.moving {
				b.start = b.velocity
			}
		}
		w.predict(dt, gravity)
		if w.forced {
			w.applyForces(dt)
		}
		if len(w.joints.all)+len(w.joints.mechanisms) > 0 {
			w.joints.predict(dt)
		}
		w.broad.findPairs(w)
		if !w.sleep.waking {
			return
		}
		for _, b := range w.moving {
			b.velocity = b.start
		}
		w.sleep.rejoin(w)
	}
}

// predict sets each body's travel and velocity to what they would be if it touched nothing.
func (w *World) predict(dt float64, gravity fmath.Vec) {
	boost := gravity.Scale(dt)
	for _, b := range w.moving {
		if b.disabled {
			continue
		}
		mean := b.velocity.linear
		if b.falls {
			// The mean velocity over the step gives the exact parabola, whatever dt is.
			mean = mean.Add(boost.Scale(0.5))
			b.velocity.linear = b.velocity.linear.Add(boost)
		}
		b.travel = motion{mean.Scale(dt), fmath.Mul(b.velocity.angular, dt)}
		b.flight, b.stop, b.pushed, b.exempt = b.velocity, 1, false, false
		b.contacts, b.mechanism = 0, 0
	}
}

// move carries out each body's travel.
func (w *World) move() {
	for _, b := range w.moving {
		if b.disabled {
			continue
		}
		shift := b.travel.linear
		if b.travel.angular != 0 {
			b.angle += b.travel.angular
			dir := fmath.Dir(b.angle)
			// The body turns about its centre of mass, which swings its origin round.
			shift = shift.Add(b.localCenter.Turn(b.dir.Sub(dir)))
			b.dir = dir
		}
		b.position = b.position.Add(shift)
		b.place()
	}
}
