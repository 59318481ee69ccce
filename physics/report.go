package physics

import (
	"cmp"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// senseGap is how close, in pixels, a bullet must pass for its path to count as touching.
const senseGap = 1e-3

// touch is a contact that has begun and not ended.
type touch struct {
	begin Contact
	goes  bool // on into the next step

	// What each point pushed with in the solver's two passes.
	count                int // zero if that is no guide to the next step
	onTravel, onVelocity [2]impulse
}

// ledger holds the touches of one kind from step to step, in order of their pairs.
type ledger struct {
	touches []touch
	next    []touch // being gathered
	cursor  int
}

func (l *ledger) rewind() { l.cursor = 0 }

// find returns a pair's touch, or nil. Calls since rewind must come in order of their pairs.
func (l *ledger) find(p pair) *touch {
	for ; l.cursor < len(l.touches); l.cursor++ {
		t := &l.touches[l.cursor]
		a, b := t.begin.A.id, t.begin.B.id
		if a == p.a.id && b == p.b.id {
			return t
		}
		if a > p.a.id || a == p.a.id && b > p.b.id {
			break
		}
	}
	return nil
}

// keep carries a touch into the next step, and returns it there.
func (l *ledger) keep(t *touch) *touch {
	l.next = append(l.next, *t)
	t.goes = true
	return &l.next[len(l.next)-1]
}

// settle ends the touches that were not kept, but for those that wait out a pause.
func (l *ledger) settle(w *World) {
	kept := len(l.next)
	for i := range l.touches {
		switch t := &l.touches[i]; {
		case t.goes:
		case t.waits():
			l.keep(t)
		default:
			w.events = append(w.events, t.begin.ended(endedBefore))
		}
	}
	if len(l.next) > kept {
		sortTouches(l.next)
	}
	l.touches, l.next = l.next, l.touches[:0]
}

func sortTouches(touches []touch) {
	slices.SortFunc(touches, func(a, b touch) int {
		return cmp.Or(cmp.Compare(a.begin.A.id, b.begin.A.id), cmp.Compare(a.begin.B.id, b.begin.B.id))
	})
}

// Times of events that have none within the step.
const (
	endedBefore = -1 // a contact from an earlier step ends before any begins
	passed      = 1  // added to when a bullet entered something that it also left
	atRest      = 3  // a bullet meets what stops it after all that it passes
)

func (p pair) begun(time float64, sensor bool, point, normal fmath.Vec, speed float64) Contact {
	return Contact{
		Begin: true, Sensor: sensor, A: p.a.handle(), B: p.b.handle(), Point: point, Normal: normal, Speed: speed,
		tagA: p.a.tag, tagB: p.b.tag, time: time,
	}
}

func (c Contact) ended(time float64) Contact {
	c.Begin, c.Speed, c.time = false, 0, time
	return c
}

// report works out the step's events, once the bodies have moved.
func (w *World) report() {
	if len(w.broad.sensor)+len(w.sensors.touches) > 0 {
		w.sensors.rewind()
		for _, p := range w.broad.sensor {
			w.reportSensor(p)
		}
		w.sensors.settle(w)
	}
	if len(w.solver.constraints)+len(w.solids.touches) > 0 {
		for i := range w.solver.constraints {
			if c := &w.solver.constraints[i]; c.touching {
				w.reportSolid(c)
			}
		}
		w.solids.settle(w)
	}
	if len(w.events) > 1 {
		w.sortEvents()
	}
	if w.chains.wholes != nil {
		w.events = w.chains.merge(w.events)
	}
}

// eventKey stands for an event while they are sorted, since a Contact is slow to move.
type eventKey struct {
	time  float64
	index int
}

// sortEvents puts the events in order of time, and keeps the order of equals.
func (w *World) sortEvents() {
	keys, sorted := w.eventKeys[:0], w.spareEvents[:0]
	for i := range w.events {
		if c := &w.events[i]; c.time == endedBefore {
			sorted = append(sorted, *c)
		} else {
			keys = append(keys, eventKey{c.time, i})
		}
	}
	slices.SortStableFunc(keys, func(a, b eventKey) int { return cmp.Compare(a.time, b.time) })
	for _, key := range keys {
		sorted = append(sorted, w.events[key.index])
	}
	w.events, w.spareEvents, w.eventKeys = sorted, w.events, keys
}

func (w *World) reportSolid(c *constraint) {
	if c.before == nil {
		time, point := c.time, c.points[0].at
		if c.stopsBullet {
			time = atRest
		}
		if c.points[1].active {
			if point = c.points[1].at; c.points[0].active {
				point = point.Lerp(c.points[0].at, 0.5)
			}
		}
		begin := c.begun(time, false, point, c.normal, c.speed())
		w.events = append(w.events, begin)
		// An impact's impulses say nothing about the force that follows.
		w.solids.keep(&touch{begin: begin})
		return
	}
	t := w.solids.keep(c.before)
	t.count, t.onTravel, t.onVelocity = c.count, c.onTravel, [2]impulse{c.points[0].impulse, c.points[1].impulse}
	if c.bounced {
		t.count = 0
	}
}

func (w *World) reportSensor(p pair) {
	a, b := p.a.body, p.b.body
	p.a.catchUp()
	p.b.catchUp()
	time, g := 1.0, distance(&p.a.hull, &p.b.hull)
	inside := g.width <= 0
	if before := w.sensors.find(p); before != nil {
		if g.width <= senseGap {
			w.sensors.keep(before)
		}
		return
	}
	if a.bullet || b.bullet {
		t, first, hit := w.sweeper.firstTouch(p, 1, w.sweeper.gapAfter(p, -1), senseGap)
		if hit && first.width <= senseGap {
			time, inside, g = t, g.width <= senseGap, first
		} else if !inside {
			return
		}
	} else if !inside {
		return
	}
	point := g.middle()
	closing := a.flight.at(point.Sub(a.centerAfter(time - 1))).Sub(b.flight.at(point.Sub(b.centerAfter(time - 1))))
	begin := p.begun(time, true, point, g.normal, max(closing.Dot(g.normal), 0))
	w.events = append(w.events, begin)
	if inside {
		w.sensors.keep(&touch{begin: begin})
	} else {
		w.events = append(w.events, begin.ended(passed+time))
	}
}
