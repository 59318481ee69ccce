package physics

import "github.com/retake-engine/retake/fmath"

// Step advances the world by dt seconds.
func (w *World) Step(dt float64) {
	if !(dt > 0) || !finite(dt) {
		return
	}
	dt = min(dt, maxStep)
	for _, b := range w.moving {
		if b.disabled {
			continue
		}
		if b.falls {
			b.velocity.linear = b.velocity.linear.Add(limitVec(w.Gravity).Scale(dt))
		}
		b.position = b.position.Add(b.velocity.linear.Scale(dt))
		b.angle += fmath.Mul(b.velocity.angular, dt)
		b.dir = fmath.Dir(b.angle)
		b.place()
	}
}
