package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

const (
	// A spring swings through no more than this many radians in a step.
	maxSpringPhase = 2
	// A limit this near, in pixels or radians, is reached.
	limitGap = 1e-4
	// A load is steadied if it would bend a body this much in one step; see steady.
	steadyFrom = 1.0 / 8
	// A tether is steadied toward its mean sway, in which each step has this share. So a slow swing is not damped.
	swayMemory = 0.125
)

// held reports whether axis i is kept at one value, and returns it.
func (j *joint) held(i int) (value float64, ok bool) {
	if i < j.kind.locked {
		return 0, true
	}
	return j.lower, i == freeAxis && j.lower == j.upper
}

// ranges reports whether the free axis can move.
func (j *joint) ranges() bool {
	_, held := j.held(freeAxis)
	return !held
}

// setLimit lets the free axis change by at most room, toward the limit of one of the two rows.
// The row may take back an impulse that it has already given.
func (j *joint) setLimit(i int, x *axis, room, given float64) {
	switch r := &j.rows[i]; {
	case !j.ranges() || !finite(room):
		r.drop()
	case i == lowerRow:
		r.set(x, -room, 0, -given, math.Inf(1))
	default:
		r.set(x, room, 0, math.Inf(-1), -given)
	}
}

// aimTravel sets the rows for the first pass, in which the joint keeps the error that it has.
func (j *joint) aimTravel(dt float64) {
	now := j.measure(0)
	for i := range j.rows {
		j.rows[i].a, j.rows[i].b = j.a, j.b
	}
	for i := range now {
		if _, ok := j.held(i); ok {
			j.rows[i].hold(&now[i], 0)
		} else {
			j.rows[i].drop()
		}
	}
	x := &now[freeAxis]
	j.start = x.value
	j.setLimit(lowerRow, x, max(x.value-j.lower, 0), 0)
	j.setLimit(upperRow, x, max(j.upper-x.value, 0), 0)
	j.rows[motorRow].drop()
	j.rows[springRow].drop()
	if j.ranges() {
		most := fmath.Mul(j.strength, dt*dt/2)
		j.rows[motorRow].set(x, fmath.Clamp(fmath.Mul(j.speed, dt), min(j.lower-x.value, 0), max(j.upper-x.value, 0)), 0, -most, most)
		j.aimSpring(x, dt)
	}
	twist := turning(0)
	j.rows[twistRow].set(&twist, 0, 0, 0, 0)
	j.rows[swayRow].set(&now[0], fmath.Mul(j.sway, dt), 0, 0, 0)
	j.steady(dt)
}

// aimSpring takes the mean of the force at the step's two ends, which keeps a spring's energy.
func (j *joint) aimSpring(x *axis, dt float64) {
	phase := min(fmath.Mul(fmath.Tau*j.frequency, dt), maxSpringPhase)
	if phase < tiny {
		return
	}
	// The stiffness must not depend on the pose, or the spring would make energy.
	r, give := &j.rows[springRow], j.a.invMass+j.b.invMass
	if j.kind == hinge {
		give = j.a.turnGive(j.localA) + j.b.turnGive(j.localB)
	}
	drag := phase + fmath.Mul(4, j.damping)
	r.set(x, (phase+phase)*(j.rest-x.value)/drag, 4*give/(phase*drag), math.Inf(-1), math.Inf(1))
}

// turnGive returns the inverse of b's inertia about an anchor.
func (b *body) turnGive(anchor fmath.Vec) float64 {
	if b.invInertia == 0 {
		return 0
	}
	arm := anchor.Sub(b.localCenter)
	return 1 / (1/b.invInertia + arm.Dot(arm)/b.invMass)
}

// steady damps the motion that a load makes too quick for the step. A light link under a
// great pull springs back when it is bent, and would overshoot further in each step.
// It reports whether the damping has grown much.
func (j *joint) steady(dt float64) (grown bool) {
	load := fmath.Mul(j.tension, dt*dt)
	if j.kind.locked < len(axes{}) && j.kind != slider {
		grown = j.rows[twistRow].damp(j.a.twistNeeded(j.localA, load) + j.b.twistNeeded(j.localB, load))
	}
	if j.kind == tether {
		r := &j.rows[swayRow]
		grown = r.damp(load/max(j.start, slop)-steadyFrom/r.coupling(r)) || grown
	}
	return grown
}

// twistNeeded returns the inertia that b lacks to bear a load at an anchor.
func (b *body) twistNeeded(anchor fmath.Vec, load float64) float64 {
	if b.invInertia == 0 {
		return 0
	}
	return max(fmath.Mul(load, anchor.Sub(b.localCenter).Len())-steadyFrom/b.turnGive(anchor), 0)
}

// damp has the row resist as so much mass at rest would, if that is much more than it does.
func (r *row) damp(mass float64) (grown bool) {
	if !(mass > minMass) || r.used() && mass*r.soft < 1.5 {
		return false
	}
	r.soft, r.lo, r.hi, r.free = 1/mass, math.Inf(-1), math.Inf(1), true
	return true
}

// weighLoad sets tension from the first pass's impulses.
func (j *joint) weighLoad(dt float64) {
	var sum fmath.Vec
	for i := range j.rows[:twistRow] {
		sum = sum.Add(j.rows[i].dir.Scale(j.rows[i].impulse))
	}
	j.tension = min(2*sum.Len()/(dt*dt), maxForce)
}

// bend corrects the first pass's targets for the curve of the bodies' travel, which the rows take for straight.
func (j *joint) bend() {
	end := j.measure(1)
	for i := range j.rows[:twistRow] {
		if r := &j.rows[i]; r.used() {
			r.target -= end[min(i, freeAxis)].value - r.value - r.change(&j.a.travel, &j.b.travel)
		}
	}
}

// feed gives the velocities the impulses that bent the travel, which acted at the start of the step.
// With the second pass at its end, that makes the RATTLE method, under which a pendulum swings for ever.
func (j *joint) feed(dt float64) {
	for i := range j.rows {
		r := &j.rows[i]
		if r.onTravel = r.impulse / dt; r.impulse != 0 {
			r.apply(&j.a.velocity, &j.b.velocity, r.onTravel)
		}
	}
}

// endPass keeps what the first pass found, now that contacts have had their say.
func (j *joint) endPass(dt float64) {
	j.weighLoad(dt)
	spring, sway := &j.rows[springRow], &j.rows[swayRow]
	j.recoil = (spring.impulse+spring.impulse)/dt - spring.onTravel
	j.sway = fmath.Lerp(j.sway, limit(sway.change(&j.a.travel, &j.b.travel)/dt), swayMemory)
}

// aimMend sets the rows to close the error that the bodies' travel would leave, and returns its size.
func (j *joint) aimMend(dt float64) (worst float64) {
	end := j.measure(1)
	closing := func(x *axis, by float64) float64 {
		most := pushOutSpeed * dt / x.pixels()
		worst = max(worst, fmath.Mul(math.Abs(by), x.pixels()))
		return fmath.Clamp(by, -most, most)
	}
	for i := range end {
		if value, ok := j.held(i); ok {
			j.rows[i].hold(&end[i], closing(&end[i], value-end[i].value))
		}
	}
	x := &end[freeAxis]
	for i, room := range [2]float64{x.value - j.lower, j.upper - x.value} {
		if room < 0 && j.ranges() {
			room = closing(x, room)
		}
		j.setLimit(lowerRow+i, x, room, 0)
	}
	j.rows[motorRow].drop()
	j.rows[springRow].drop()
	j.aimDampers(&end, 0)
	for i := range j.rows {
		if r := &j.rows[i]; r.used() {
			r.target += r.change(&j.a.travel, &j.b.travel)
		}
	}
	return worst
}

// aimVelocities sets the rows for the second pass, as the joint stands at the end of the step.
func (j *joint) aimVelocities(dt float64) {
	end := j.measure(1)
	for i := range end {
		if _, ok := j.held(i); ok {
			j.rows[i].hold(&end[i], 0)
		}
	}
	x := &end[freeAxis]
	for i, room := range [2]float64{x.value - j.lower, j.upper - x.value} {
		if r := &j.rows[lowerRow+i]; r.onTravel != 0 || room <= limitGap {
			j.setLimit(lowerRow+i, x, 0, r.onTravel)
		} else {
			r.drop()
		}
	}
	if motor := &j.rows[motorRow]; j.strength > 0 && j.ranges() {
		most, speed := fmath.Mul(j.strength, dt), j.speed
		if speed > 0 && j.rows[upperRow].used() || speed < 0 && j.rows[lowerRow].used() {
			speed = 0 // pushing on a limit moves nothing, and a strong motor would swamp it
		}
		motor.set(x, speed, 0, -most-motor.onTravel, most-motor.onTravel)
	}
	spring := &j.rows[springRow]
	spring.drop()
	spring.axis = *x
	spring.apply(&j.a.velocity, &j.b.velocity, j.recoil)
	j.aimDampers(&end, j.sway)
}

// aimDampers readies the rows of steady for a later pass.
func (j *joint) aimDampers(end *axes, sway float64) {
	j.rows[twistRow].target, j.rows[twistRow].impulse = 0, 0
	j.rows[swayRow].axis, j.rows[swayRow].target, j.rows[swayRow].impulse = end[0], sway, 0
}
