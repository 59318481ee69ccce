package physics

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
)

// Tuning of solid contacts.
const (
	touchGap = 0.05 // px; shapes this close touch
	nearGap  = 0.25 // px; shapes this close are constrained, and go on touching if they were
	skin     = 1e-6 // px; kept between shapes, so that rounding cannot put a point across a line
	slop     = 0.02 // px; a smaller overlap is left alone, which keeps piles still

	oneWayDepth = 1 // px; what is deeper in a one-way floor is passing through it

	pushOutShare = 0.2 // of an overlap, in one step
	pushOutSpeed = 240 // px/s, at most

	// An impact does not bounce if gravity gives more speed in this many steps.
	restingSteps = 2
	// The last step's impulses are scaled to this step's length, but by no more than this.
	maxWarmScale = 100
	// The share of the first pass's starting guess that is its own last result; the
	// rest is from the second's. With none a heap creeps, and with all a stack sways.
	travelMemory = 0.75

	solverRounds = 10
	settled      = 1e-9 // px or px/s; a round that corrects no more than this is the last
)

// solver resolves solid contacts in two passes over the same constraints. The
// first bends each body's travel so that it ends the step outside the others.
// The second sets the velocities with which it leaves. Since the first does not
// feed the second, pushing bodies apart adds no energy.
type solver struct {
	constraints []constraint // in order of their pairs
	queue       []*constraint
	open        []*constraint // those of the queue that a further round may change
	pushed      []*body       // the dynamic bodies that have a constraint
	movers      []mover       // none in engine 1
	islands     []island
}

func (s *solver) run(w *World, dt float64, gravity fmath.Vec) {
	s.constraints = s.constraints[:0]
	w.solids.rewind()
	for _, p := range w.broad.solid {
		s.detect(w, p, dt, gravity)
	}
	joints := &w.joints
	if len(s.constraints)+len(joints.mechanisms) == 0 {
		return
	}
	s.dropSeams()
	s.stopBullets(w, gravity.Scale(dt))
	s.fillQueue()

	warm := dt / max(w.lastStep, dt/maxWarmScale)
	for _, c := range s.queue {
		// A steady force moves a body half as far as the velocity that it adds would.
		c.begin(&c.a.body.travel, &c.b.body.travel, warm*warm*travelMemory, warm*dt*((1-travelMemory)/2))
	}
	s.iterate(joints)
	if len(joints.mechanisms) > 0 {
		joints.finishTravel(s, dt)
	}
	if w.chains.wholes != nil {
		s.followCurves(w, gravity.Scale(dt))
	}

	calm := fmath.Mul(gravity.Len(), fmath.Mul(dt, restingSteps))
	for _, c := range s.queue {
		if w.forced {
			c.aimVelocities(dt, calm+fmath.Mul(c.a.body.thrust.Sub(c.b.body.thrust).Len(), dt*restingSteps))
		} else {
			c.aimVelocities(dt, calm)
		}
		c.begin(&c.a.body.velocity, &c.b.body.velocity, 0, warm)
	}
	s.iterate(joints)

	corrected := version.Of(w) >= 2
	if corrected {
		s.listMovers(w)
	}
	s.pushed = s.pushed[:0]
	for _, b := range w.moving {
		if b.pushed && !b.disabled {
			b.velocity.limit()
			b.travel.limit()
			w.keepOutOfWalls(b, s.movers)
			s.pushed = append(s.pushed, b)
		}
	}
	if corrected {
		s.keepEnergy(dt, gravity, calm)
	}
	if w.senses && w.broad.strayed() {
		w.broad.findPairs(w)
	}
}

// detect adds a constraint for a pair that is near, or that would meet in free flight.
func (s *solver) detect(w *World, p pair, dt float64, gravity fmath.Vec) {
	start := w.sweeper.gapAfter(p, 0)
	t, g, hit := w.sweeper.firstTouch(p, 0, start, touchGap)
	if !hit {
		if start.width > nearGap {
			return
		}
		g = w.sweeper.gapAfter(p, 0)
	}
	if p.a.oneWay && p.a.letsPass(g.normal, start.width) || p.b.oneWay && p.b.letsPass(g.normal.Scale(-1), start.width) {
		return
	}
	if p.a.link != nil || p.b.link != nil {
		var ok bool
		if g, ok = w.sweeper.smooth(p, g); !ok {
			return
		}
	}
	s.constraints = append(s.constraints, constraint{})
	c := &s.constraints[len(s.constraints)-1]
	c.pair, c.time, c.before = p, t, w.solids.find(p)
	c.prepare(findManifold(w.sweeper.a, w.sweeper.b, g), dt, gravity)
	c.impact = hit && g.width <= touchGap && max(c.points[0].speed, c.points[1].speed) > tiny && (t > 0 || c.before == nil)
}

// letsPass reports whether a one-way floor ignores a shape that meets it in the given direction from it, after starting so far away.
func (s *shape) letsPass(outward fmath.Vec, width float64) bool {
	const leastUpward = 0.5 // the cosine of 60°
	return width < -oneWayDepth || outward.Dot(s.body.dir.Perp()) > -leastUpward
}

// stopBullets ends each bullet's step at its first impact, and drops what it would have met later.
func (s *solver) stopBullets(w *World, boost fmath.Vec) {
	stopped := false
	for i := range s.constraints {
		c := &s.constraints[i]
		for _, b := range [2]*body{c.a.body, c.b.body} {
			if b.kind != Dynamic {
				continue
			}
			b.pushed = true
			b.contacts++
			if b.bullet && c.impact {
				b.stop, stopped = min(b.stop, c.time), true
			}
		}
	}
	if !stopped {
		return
	}
	for _, b := range w.moving {
		if b.stop < 1 && !b.disabled {
			b.travel = motion{b.travel.linear.Scale(b.stop), fmath.Mul(b.travel.angular, b.stop)}
			if b.falls {
				b.velocity.linear = b.velocity.linear.Sub(boost.Scale(1 - b.stop))
			}
		}
	}
	kept := s.constraints[:0]
	for _, c := range s.constraints {
		if stop := min(c.a.body.stop, c.b.body.stop); c.time <= stop+tiny {
			c.stopsBullet = c.impact && stop < 1
			kept = append(kept, c)
		}
	}
	s.constraints = kept
}

// fillQueue puts contacts with static bodies last, which gives them the last word in each round.
func (s *solver) fillQueue() {
	s.queue = s.queue[:0]
	for _, static := range [2]bool{false, true} {
		for i := range s.constraints {
			if c := &s.constraints[i]; (c.b.body.kind == Static) == static {
				s.queue = append(s.queue, c)
			}
		}
	}
}

func (s *solver) iterate(joints *linkage) {
	if len(s.queue) == 1 && len(joints.mechanisms) == 0 && s.queue[0].count == 1 && s.queue[0].friction == 0 {
		s.queue[0].solve() // nothing can disturb it
		return
	}
	if len(joints.mechanisms) > 0 {
		joints.addContacts(s.queue)
	}
	s.open = append(s.open[:0], s.queue...)
	for range solverRounds {
		change, kept := joints.solve(), 0
		for i, c := range s.open {
			more := c.solve()
			change += more
			// A constraint that changed nothing, and that no other disturbs, would change nothing again.
			if more != 0 || c.a.body.contacts|c.b.body.contacts > 1 {
				if kept != i {
					s.open[kept] = c
				}
				kept++
			}
		}
		if s.open = s.open[:kept]; change <= settled {
			return
		}
	}
	joints.solve() // or the last contact could leave a light body far out of its joint
}
