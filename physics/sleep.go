package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
)

// A body is at rest once it has stayed so near one place and angle for so long.
const (
	restReach = 0.5 // px
	restTurn  = 0.1 // radians
	restTime  = 0.5 // seconds
)

// rest is where a body has stayed, and for how long.
type rest struct {
	position       fmath.Vec
	angle, seconds float64
	done           bool // it stayed for restTime before this too
}

// nap is bodies that fell asleep together, and wake together. They are out of
// the world's moving list, and their solid touches are out of its ledger.
type nap struct {
	bounds  fmath.Rect
	touches []touch
	over    bool // they rejoin the world as the next step begins
}

// sleep is a world's sleeping bodies.
type sleep struct {
	naps    []*nap
	grid    grid
	gravity fmath.Vec // under which they came to rest
	waking  bool      // some nap is over
}

// Asleep reports whether the body is left out of steps until something disturbs it. See [World.Sleep].
func (b Body) Asleep() bool { return b.Valid() && b.body.nap != nil && !b.body.nap.over }

// wakeItself wakes b, and those that it sleeps with.
func (b *body) wakeItself() {
	b.rest = rest{}
	if b.nap != nil {
		b.nap.over, b.world.sleep.waking = true, true
	}
}

// wake goes with a change to b's place or shapes. It also wakes whatever b may hold up.
func (b *body) wake() {
	if b.world.Sleep || len(b.world.sleep.naps) > 0 {
		b.wakeAround()
	}
}

func (b *body) wakeAround() {
	b.wakeItself()
	for _, j := range b.joints {
		j.wake()
	}
	if b.kind == Dynamic {
		return // it touches no sleeper but those of its own nap
	}
	sl, bp := &b.world.sleep, &b.world.broad
	for _, n := range sl.naps {
		for s := b.first; s != nil && !n.over; s = s.next {
			if bp.found = s.appendWithin(bp.found[:0], &n.bounds); len(bp.found) > 0 {
				n.over, sl.waking = true, true
			}
		}
	}
}

func (sl *sleep) wakeAll() {
	for _, n := range sl.naps {
		n.over, sl.waking = true, true
	}
}

// stirs reports whether b is a kinematic body in motion.
func (b *body) stirs() bool { return b.kind == Kinematic && !b.disabled && b.velocity != (motion{}) }

// beginStep brings back the bodies that were woken since the last step, or that must wake now.
func (sl *sleep) beginStep(w *World, gravity fmath.Vec) {
	if !w.Sleep || gravity != sl.gravity {
		sl.wakeAll()
	}
	for _, j := range w.joints.all {
		if j.a.stirs() || j.b.stirs() {
			j.wake()
		}
	}
	sl.rejoin(w)
}

// rejoin returns the bodies and touches of the naps that are over to the world.
func (sl *sleep) rejoin(w *World) {
	if !sl.waking {
		return
	}
	for _, n := range sl.naps {
		if n.over {
			w.solids.touches = append(w.solids.touches, n.touches...)
		}
	}
	sortTouches(w.solids.touches)
	sl.naps, sl.waking = slices.DeleteFunc(sl.naps, func(n *nap) bool { return n.over }), false
	sl.relist(w)
}

// relist parts the bodies that sleep from those that move.
func (sl *sleep) relist(w *World) {
	w.moving, sl.grid.proxies = w.moving[:0], sl.grid.proxies[:0]
	for _, b := range w.bodies {
		if b.nap != nil && b.nap.over {
			b.nap, b.rest = nil, rest{}
		}
		if b.nap != nil {
			sl.grid.add(w, b, false)
		} else if b.kind != Static {
			w.moving = append(w.moving, b)
		}
	}
	sl.grid.takeBoxes()
	sl.grid.index()
	w.broad.movingStale, w.joints.stale = true, true
}

// meetSleepers adds the pairs in which a moving shape may sense a sleeping one, and ends the naps that one runs into.
func (sl *sleep) meetSleepers(w *World) {
	bp := &w.broad
	sensors := len(bp.sensor)
	for i := range bp.moving.proxies {
		p := bp.moving.proxies[i]
		p.box, bp.found = p.shape.box, bp.found[:0]
		bp.search(&sl.grid, &p, 0, 0)
		for _, sleeper := range bp.found {
			both := pair{p.shape, sleeper}
			if sleeper.id < p.id {
				both = pair{sleeper, p.shape}
			}
			switch b, rule := p.shape.body, w.ruleFor(p.shape, sleeper); {
			case rule == sense:
				bp.sensor = bp.appendPieces(bp.sensor, both)
			case rule == collide && (b.kind == Dynamic || b.stirs()):
				if bp.spare = bp.appendPieces(bp.spare[:0], both); slices.ContainsFunc(bp.spare, w.sweeper.comesNear) {
					sleeper.body.wakeItself()
				}
			}
		}
	}
	if len(bp.sensor) > sensors {
		sortPairs(bp.sensor)
	}
}

// comesNear reports whether the solver would have a constraint for the pair.
func (s *sweeper) comesNear(p pair) bool {
	start := s.gapAfter(p, 0)
	_, _, hit := s.firstTouch(p, 0, start, touchGap)
	return hit || start.width <= nearGap
}

// endStep puts to sleep each group of touching or joined bodies that are all at rest.
func (sl *sleep) endStep(w *World, dt float64, gravity fmath.Vec) {
	tired := false
	for _, b := range w.moving {
		b.leader, b.restless = b, !b.rests(dt)
		tired = tired || !b.restless
	}
	if !tired {
		return
	}
	for i := range w.solver.constraints {
		c := &w.solver.constraints[i]
		restTogether(c.a.body, c.b.body)
	}
	for i := range w.joints.mechanisms {
		for _, j := range w.joints.mechanisms[i].joints {
			restTogether(j.a, j.b)
			// A slow motor moves too little to be told from rest.
			if j.speed != 0 && j.strength > 0 && version.Of(w) >= 3 {
				j.a.keepAwake()
				j.b.keepAwake()
			}
		}
	}
	before := len(sl.naps)
	for _, b := range w.moving {
		if root := b.root(); !root.restless {
			if root.nap == nil {
				root.nap = &nap{bounds: fmath.Rect{Min: b.position, Max: b.position}}
				sl.naps = append(sl.naps, root.nap)
			}
			b.fallAsleep(root.nap)
		}
	}
	if len(sl.naps) > before {
		sl.gravity = gravity
		w.solids.touches = slices.DeleteFunc(w.solids.touches, storeInNap)
		sl.relist(w)
	}
}

// rests counts a step toward b's rest, and reports whether that has lasted long enough.
func (b *body) rests(dt float64) bool {
	if b.kind != Dynamic || b.disabled {
		return false
	}
	if moved := b.position.Sub(b.rest.position); moved.Dot(moved) > restReach*restReach || math.Abs(b.angle-b.rest.angle) > restTurn {
		b.rest = rest{position: b.position, angle: b.angle}
		return false
	}
	if b.rest.seconds += dt; b.rest.seconds >= restTime {
		// Measuring afresh keeps a slow creep from adding up, in some body of a pile or other, for ever.
		b.rest = rest{position: b.position, angle: b.angle, done: true}
	}
	return b.rest.done
}

// restTogether makes each of two bodies wait for the other before it sleeps.
func restTogether(a, b *body) {
	if a.kind != Dynamic {
		a, b = b, a
	}
	root := a.root()
	if b.kind == Dynamic {
		other := b.root()
		root.restless, other.leader = root.restless || other.restless, root
	} else if b.stirs() {
		root.restless = true
	}
}

func (b *body) keepAwake() {
	if b.kind == Dynamic {
		b.root().restless = true
	}
}

func (b *body) fallAsleep(n *nap) {
	b.nap, b.surplus = n, 0
	b.velocity, b.travel, b.flight = motion{}, motion{}, motion{}
	for s := b.first; s != nil; s = s.next {
		for _, p := range s.placedPieces() {
			p.sweepBox(&p.box, &b.travel, nearGap/2)
			reach := p.bounds.Grow(nearGap)
			include(&n.bounds, &reach)
		}
	}
}

// storeInNap hands a solid touch to the nap of one of its bodies, and reports whether there was one.
func storeInNap(t touch) bool {
	a, b := t.begin.A.shape.body, t.begin.B.shape.body
	n := cmp.Or(a.nap, b.nap)
	if n == nil || a.disabled || b.disabled {
		return false
	}
	n.touches = append(n.touches, t)
	return true
}
