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

	w.predict(dt, gravity)
	w.broad.findPairs(w)
	w.solver.run(w, dt, gravity)
	w.move()
	w.report()
	w.lastStep = dt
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
		b.flight, b.stop, b.pushed, b.contacts = b.velocity, 1, false, 0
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
