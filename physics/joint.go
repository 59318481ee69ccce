package physics

import (
	"iter"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// Joint is a handle to a tie between two bodies. Handles can be copied and compared.
// One that is zero, or whose joint or either body was removed, does nothing and returns zeros.
//
// Where a joint is made, the zero Body stands for the world itself. Points and
// directions are in the world, and the bodies are joined as they then stand.
type Joint struct{ joint *joint }

type joint struct {
	a, b           *body
	kind           *jointKind // nil once removed
	localA, localB fmath.Vec  // the anchors, each in its body's frame
	localAxis      fmath.Vec  // a slider's direction, in a's frame
	angle          float64    // of b less that of a, when they were joined

	lower, upper    float64 // limits of the free coordinate; infinite if there is none
	speed, strength float64 // of the motor
	rest            float64 // where the spring pulls to
	frequency       float64 // of the spring, in hertz
	damping         float64 // the spring's ratio

	rows    [rowsPerJoint]row
	tension float64 // the force between the anchors, when last solved
	start   float64 // the free coordinate as the step begins
	recoil  float64 // the impulse that the spring has yet to give in this step
	sway    float64 // the mean speed of b's anchor across a tether
	listed  bool    // in a mechanism
}

// Hinge pins two bodies together at a point, about which they can turn. They no longer collide with each other.
func (w *World) Hinge(a, b Body, at fmath.Vec) Joint { return w.join(hinge, a, b, at, at) }

// Weld makes two bodies move as one. They no longer collide with each other.
func (w *World) Weld(a, b Body) Joint { return w.join(weld, a, b, b.Position(), b.Position()) }

// Slider lets b move only along a line that is fixed to a, without turning. They
// no longer collide with each other. An axis of no length means +X.
func (w *World) Slider(a, b Body, axis fmath.Vec) Joint {
	j := w.join(slider, a, b, b.Position(), b.Position())
	if j.Valid() {
		j.joint.localAxis = pointToPoint(fmath.Vec{}, limitVec(axis), fmath.V(1, 0)).normal.Turn(mirrored(j.joint.a.dir))
	}
	return j
}

// Rod keeps a point of a and a point of b as far apart as they are now.
func (w *World) Rod(a, b Body, onA, onB fmath.Vec) Joint {
	j := w.join(tether, a, b, onA, onB)
	j.SetLimits(j.Position(), j.Position())
	return j
}

// Rope keeps a point of a and a point of b no further apart than length.
func (w *World) Rope(a, b Body, onA, onB fmath.Vec, length float64) Joint {
	j := w.join(tether, a, b, onA, onB)
	j.SetLimits(0, max(limit(length), 0))
	return j
}

// Spring draws a point of a and a point of b back to the distance that they now
// have. See [Joint.SetSpring] for frequency and damping.
func (w *World) Spring(a, b Body, onA, onB fmath.Vec, frequency, damping float64) Joint {
	j := w.join(tether, a, b, onA, onB)
	j.SetSpring(j.Position(), limit(frequency), limit(damping))
	return j
}

// join returns the zero Joint unless a and b are two different things in this world.
func (w *World) join(kind *jointKind, a, b Body, onA, onB fmath.Vec) Joint {
	p, q := w.jointEnd(a), w.jointEnd(b)
	if p == nil || q == nil || p == q {
		return Joint{}
	}
	j := &joint{
		a: p, b: q, kind: kind, localA: p.toLocal(limitVec(onA)), localB: q.toLocal(limitVec(onB)),
		angle: q.angle - p.angle, lower: math.Inf(-1), upper: math.Inf(1),
	}
	w.joints.all, p.joints, q.joints = append(w.joints.all, j), append(p.joints, j), append(q.joints, j)
	j.changed()
	return Joint{j}
}

func (w *World) jointEnd(b Body) *body {
	switch {
	case b == Body{}:
		if w.joints.ground == nil {
			w.joints.ground = &body{world: w, kind: Static, dir: fmath.V(1, 0)}
		}
		return w.joints.ground
	case b.Valid() && b.body.world == w:
		return b.body
	}
	return nil
}

func (b *body) toLocal(p fmath.Vec) fmath.Vec { return p.Sub(b.position).Turn(mirrored(b.dir)) }

// changed follows the making or removal of a joint.
func (j *joint) changed() {
	j.wake()
	j.a.world.joints.stale, j.a.world.broad.movingStale = true, true
}

func (j *joint) wake() {
	j.a.wakeItself()
	j.b.wakeItself()
}

// other returns the body at the end that b is not at.
func (j *joint) other(b *body) *body {
	if j.a == b {
		return j.b
	}
	return j.a
}

// fastened reports whether a joint keeps two bodies from colliding.
func fastened(a, b *body) bool {
	if len(a.joints) > len(b.joints) {
		a, b = b, a
	}
	return slices.ContainsFunc(a.joints, func(j *joint) bool { return j.other(a) == b && j.kind != tether })
}

// Joints yields every joint in order of creation. The loop may remove joints and
// add them; it does not reach the added ones.
func (w *World) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		for _, j := range slices.Clone(w.joints.all) {
			if j.kind != nil && !yield(Joint{j}) {
				return
			}
		}
	}
}

// Valid reports whether the joint is still in its world.
func (j Joint) Valid() bool { return j.joint != nil && j.joint.kind != nil }

// Remove parts the two bodies.
func (j Joint) Remove() {
	if !j.Valid() {
		return
	}
	p := j.joint
	p.changed()
	for _, list := range [...]*[]*joint{&p.a.joints, &p.b.joints, &p.a.world.joints.all} {
		*list = slices.DeleteFunc(*list, func(other *joint) bool { return other == p })
	}
	p.kind = nil
}

// Anchors returns where the joint holds each of its bodies, in the world.
func (j Joint) Anchors() (onA, onB fmath.Vec) {
	if !j.Valid() {
		return onA, onB
	}
	p := j.joint
	return p.a.position.Add(p.localA.Turn(p.a.dir)), p.b.position.Add(p.localB.Turn(p.b.dir))
}

// Position returns what limits, motors and springs act on: how far a hinge's b has
// turned or a slider's b has slid since they were joined, or the length of a rod,
// rope or spring. A weld has none.
func (j Joint) Position() float64 {
	if !j.Valid() {
		return 0
	}
	return j.joint.measure(0)[freeAxis].value
}

// SetLimits keeps Position between two values, in either order. An infinity means no limit on that side.
func (j Joint) SetLimits(lower, upper float64) {
	if !j.Valid() || math.IsNaN(lower) || math.IsNaN(upper) {
		return
	}
	p := j.joint
	p.lower, p.upper = min(lower, upper, maxValue), max(lower, upper, -maxValue)
	if p.kind == tether && p.lower <= 0 {
		p.lower, p.upper = math.Inf(-1), max(p.upper, 0) // no length is below zero
	}
	p.wake()
}

// SetMotor drives Position at a speed, with at most the given force, or torque for
// a hinge; that may be infinite. A speed of zero brakes, and a strength of zero is no motor.
func (j Joint) SetMotor(speed, strength float64) {
	if j.Valid() && finite(speed) && !math.IsNaN(strength) {
		j.joint.speed, j.joint.strength = limit(speed), fmath.Clamp(strength, 0, maxForce)
		j.joint.wake()
	}
}

// SetSpring pulls Position toward rest. The two bodies on their own would swing
// about it frequency times a second; zero is no spring. With a damping of 0 they
// swing for ever, and with 1 they just fail to overshoot.
func (j Joint) SetSpring(rest, frequency, damping float64) {
	if j.Valid() && finite(rest) && finite(frequency) && finite(damping) {
		j.joint.rest, j.joint.frequency, j.joint.damping = limit(rest), max(limit(frequency), 0), max(limit(damping), 0)
		j.joint.wake()
	}
}
