package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// maxSweepSteps bounds a sweep. Only a spinning shape that skims another needs so many.
const maxSweepSteps = 48

// sweeper follows two shapes along their bodies' travel. Time runs from 0 at the
// start of the step to 1 at its end.
type sweeper struct {
	a, b  *hull // the two shapes, at the last time looked at
	posed [2]posedHull
}

// posedHull is room for a shape at some other time than its body is at.
type posedHull struct {
	hull
	room []fmath.Vec
}

// pose returns the shape as it is the given time later.
func (p *posedHull) pose(s *shape, later float64) *hull {
	b := s.body
	if later == 0 || b.kind == Static {
		return &s.hull
	}
	if n := len(s.local.points); n != len(p.points) {
		p.room = resized(p.room, 2*max(n, inlinePoints))
		p.hull = sizedHull(n, 0, p.room)
	}
	p.radius = s.local.radius
	dir := b.dir
	if s.arm != 0 {
		dir = b.dirAfter(later)
	}
	p.transform(&s.local, b.centerAfter(later).Sub(b.localCenter.Turn(dir)), dir)
	return &p.hull
}

func (b *body) centerAfter(later float64) fmath.Vec {
	return b.center.Add(b.travel.linear.Scale(later))
}

func (b *body) dirAfter(later float64) fmath.Vec {
	if b.travel.angular == 0 {
		return b.dir
	}
	return fmath.Dir(b.angle + fmath.Mul(b.travel.angular, later))
}

// gapAfter measures a pair the given time later than its bodies are at.
func (s *sweeper) gapAfter(p pair, later float64) gap {
	s.a, s.b = s.posed[0].pose(p.a, later), s.posed[1].pose(p.b, later)
	return distance(s.a, s.b)
}

// firstTouch finds when a pair first comes within reach of each other, by
// conservative advancement: each round goes as far as the gap could not close
// at the fastest. The bodies are at the time now, and g is their gap at time 0.
// If the rounds run out, it reports a hit with the gap still open.
func (s *sweeper) firstTouch(p pair, now float64, g gap, reach float64) (t float64, at gap, hit bool) {
	a, b := &p.a.body.travel, &p.b.body.travel
	drift := a.linear.Sub(b.linear)
	swing := fmath.Mul(math.Abs(a.angular), p.a.arm) + fmath.Mul(math.Abs(b.angular), p.b.arm)
	for round := 0; g.width > reach && round < maxSweepSteps; round++ {
		fastest := drift.Dot(g.normal) + swing
		if g.width > fmath.Mul(fastest, 1-t) {
			return 0, g, false
		}
		t += (g.width - skin) / fastest
		g = s.gapAfter(p, t-now)
	}
	return t, g, true
}
