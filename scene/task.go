package scene

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// Task is a running timer, tween or spring. It ends with its node.
type Task struct {
	step   func(dt float64) (done bool)
	then   func()
	target *float64
	done   bool
}

// slack absorbs the rounding in a sum of time steps, so that 120 steps of 1/120 s make a second.
const slack = 1e-9

// Stop ends the task where it is, without calling its Then.
func (t *Task) Stop() {
	if t != nil {
		t.done = true
	}
}

// Then sets a function to call when the task finishes by itself.
func (t *Task) Then(f func()) { t.then = f }

// Tasks returns how many timers, tweens and springs are running on this node.
func (n *Node) Tasks() int {
	count := 0
	for _, t := range n.tasks {
		if !t.done {
			count++
		}
	}
	return count
}

func (n *Node) start(target *float64, step func(dt float64) bool) *Task {
	for _, t := range n.tasks {
		if target != nil && t.target == target {
			t.Stop()
		}
	}
	t := &Task{step: step, target: target}
	n.tasks = append(n.tasks, t)
	return t
}

func (n *Node) stepTasks(dt float64) {
	for _, t := range n.tasks {
		if !t.done && !n.removed && t.step(dt) {
			t.done = true
			if t.then != nil {
				t.then()
			}
		}
	}
	n.tasks = slices.DeleteFunc(n.tasks, func(t *Task) bool { return t.done })
}

// After calls f once, when the seconds have passed.
func (n *Node) After(seconds float64, f func()) *Task {
	return n.start(nil, func(dt float64) bool {
		seconds -= dt
		if seconds > slack {
			return false
		}
		f()
		return true
	})
}

// Every calls f each time the seconds have passed, without drift, and at most once a tick.
func (n *Node) Every(seconds float64, f func()) *Task {
	left := seconds
	return n.start(nil, func(dt float64) bool {
		if left -= dt; left <= slack && dt > 0 {
			left = max(left+seconds, 0)
			f()
		}
		return false
	})
}

// Tween moves *value to a target over the seconds. It replaces any tween or
// spring that the node has on the same value.
func (n *Node) Tween(value *float64, to, seconds float64, ease fmath.Ease) *Task {
	from, elapsed := *value, 0.0
	return n.start(value, func(dt float64) bool {
		if elapsed += dt; elapsed >= seconds-slack {
			*value = to
			return true
		}
		t := elapsed / seconds
		if ease != nil {
			t = ease(t)
		}
		*value = fmath.Lerp(from, to, t)
		return false
	})
}

// Spring lets *value swing from where it is to rest at a target: hertz swings a
// second, with a damping from near 0 (rings on) to 1 (no overshoot). It replaces
// any tween or spring that the node has on the same value.
func (n *Node) Spring(value *float64, to, hertz, damping float64) *Task {
	const restShare = 1e-3
	damping = fmath.Clamp(damping, 0.01, 0.999)
	decay := fmath.Tau * hertz * damping
	swing := fmath.Tau * hertz * math.Sqrt(1-fmath.Mul(damping, damping))
	offset, elapsed := *value-to, 0.0
	return n.start(value, func(dt float64) bool {
		// The closed form is stable at any stiffness and time step.
		elapsed += dt
		envelope := fmath.Exp(-decay * elapsed)
		wave := fmath.Dir(swing * elapsed).Dot(fmath.V(1, decay/swing))
		if !(envelope*(1+decay/swing) > restShare) {
			*value = to
			return true
		}
		*value = to + fmath.Mul(offset*envelope, wave)
		return false
	})
}
