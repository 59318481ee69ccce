package physics

import (
	"math"
	"testing"
)

func TestForces(t *testing.T) {
	w := newSolidWorld(400)
	b := w.put(BodyDef{}, square(10), 0, 0)
	near(t, "mass", b.Mass(), 100, 1e-9)
	for range 120 {
		b.Force(v(0, -400*100), b.Position())
		b.Force(v(500, 0), b.Position().Add(v(0, -2)))
		b.Torque(1500)
		w.Step(0) // keeps them for the next
		w.Step(tick)
	}
	nearVec(t, "position", b.Position(), v(2.5, 0), 1e-9)
	near(t, "angle", b.Angle(), 2500/(100*100/6.0)/2, 1e-9)
	w.run(120)
	nearVec(t, "velocity a second after the last force", b.Velocity(), v(5, 400), 1e-9)

	w = newSolidWorld(0)
	floor := w.floor(0)
	b = w.put(BodyDef{Position: v(0, -5)}, Circle(origin, 5), 1, 0)
	for range 120 {
		b.Force(v(0, 1e5), b.Position())
		w.Step(tick)
		nearVec(t, "velocity when pressed on a floor", b.Velocity(), origin, 1e-3)
	}
	near(t, "a static body's mass", floor.Mass(), 0, 0)
}

func TestDamping(t *testing.T) {
	w := newSolidWorld(400)
	b := w.put(BodyDef{Velocity: v(100, 0), Spin: 10, Damping: 2, SpinDamping: 1}, square(10), 0, 0)
	w.run(120)
	left := math.Exp(-2)
	nearVec(t, "velocity", b.Velocity(), v(100*left, 200*(1-left)), 0.01)
	nearVec(t, "position", b.Position(), v(50*(1-left), 200-100*(1-left)), 0.01)
	near(t, "spin", b.Spin(), 10/math.E, 1e-9)
}
