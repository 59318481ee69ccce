package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// proxy stands for a shape in the broad phase.
type proxy struct {
	box           fmath.Rect // holds the shape all through the step
	bit, partners uint64     // of its tag
	shape         *shape
}

// pair is two shapes that may touch in this step. The first is not static, and
// has the lower id if neither is.
type pair struct{ a, b *shape }

// broadPhase finds the pairs worth a closer look. It lists them in order of
// their ids, so nothing later depends on how they were found.
type broadPhase struct {
	moving, static grid
	solid, sensor  []pair
	found          []*shape // by the last search
}

// findPairs fills solid and sensor, for the bodies' present travel.
func (bp *broadPhase) findPairs(w *World) {
	if w.staticsChanged {
		w.staticsChanged = false
		bp.static.proxies = bp.static.proxies[:0]
		for _, b := range w.bodies {
			if b.kind == Static {
				bp.static.add(w, b)
			}
		}
		bp.static.index()
	}
	bp.moving.proxies = bp.moving.proxies[:0]
	for _, b := range w.moving {
		bp.moving.add(w, b)
	}
	bp.moving.index()

	bp.solid, bp.sensor = bp.solid[:0], bp.sensor[:0]
	for i := range bp.moving.proxies {
		p := &bp.moving.proxies[i]
		bp.found = bp.found[:0]
		bp.search(&bp.static, p, 0)
		statics := len(bp.found)
		bp.search(&bp.moving, p, i+1)
		if len(bp.found) > 0 {
			bp.addPairs(w, p.shape, statics)
		}
	}
}

// search adds to found the shapes of g that p may touch. It may leave out those before the given index.
func (bp *broadPhase) search(g *grid, p *proxy, from int) {
	if g.indexed {
		bp.searchCells(g, p, from)
	} else {
		bp.scan(g.proxies[from:], p)
	}
}

func (bp *broadPhase) scan(others []proxy, p *proxy) {
	for i := range others {
		if q := &others[i]; p.partners&q.bit != 0 && meet(&p.box, &q.box) {
			bp.found = append(bp.found, q.shape)
		}
	}
}

// addPairs pairs a with the shapes in found, which begins with so many static ones.
func (bp *broadPhase) addPairs(w *World, a *shape, statics int) {
	others := bp.found[:statics]
	for _, b := range bp.found[statics:] {
		if b.id > a.id {
			others = append(others, b)
		}
	}
	sortShapes(others)
	for _, b := range others {
		switch w.ruleFor(a, b) {
		case collide:
			bp.solid = append(bp.solid, pair{a, b})
		case sense:
			bp.sensor = append(bp.sensor, pair{a, b})
		}
	}
}

func sortShapes(shapes []*shape) {
	if len(shapes) > 1 {
		slices.SortFunc(shapes, func(a, b *shape) int { return cmp.Compare(a.id, b.id) })
	}
}

// ruleFor says what two shapes do when they meet.
func (w *World) ruleFor(a, b *shape) rule {
	p, q := a.body, b.body
	if p == q || p.group == q.group && p.group != 0 {
		return ignore
	}
	r := *w.rule(a.tag, b.tag)
	if r == collide && p.kind != Dynamic && q.kind != Dynamic {
		return ignore
	}
	return r
}

// strayed reports whether contacts sent some shape outside the box for which its pairs were found.
func (bp *broadPhase) strayed() bool {
	for i := range bp.moving.proxies {
		if p := &bp.moving.proxies[i]; p.shape.body.pushed {
			if r := p.shape.swept(0); !p.box.Contains(r.Min) || !p.box.Contains(r.Max) {
				return true
			}
		}
	}
	return false
}

// swept returns a box that holds the shape, with a margin, all along its body's travel.
func (s *shape) swept(margin float64) fmath.Rect {
	travel := &s.body.travel
	return stretch(s.bounds, travel.linear).Grow(fmath.Mul(math.Abs(travel.angular), s.arm) + margin)
}
