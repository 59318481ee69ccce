package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// proxy stands for a shape in a grid.
type proxy struct {
	box           fmath.Rect
	bit, partners uint64 // of its tag
	id            uint64 // of its shape
	shape         *shape
}

// pair is two shapes that may touch in this step. The first is not static, and
// has the lower id if neither is.
type pair struct{ a, b *shape }

// pairs is a set of pairs by rule, each list in order of ids.
type pairs struct{ solid, sensor []pair }

// broadPhase finds the pairs worth a closer look. Their order is fixed by
// their ids, so nothing later depends on how they were found.
type broadPhase struct {
	pairs
	moving, static grid

	// What to list again: shapes came, went or were switched, or a static one moved.
	movingStale, staticStale bool

	// A small world lists every pair that the rules allow, and only tests their boxes in each step.
	small   bool
	allowed pairs

	// A crowd of middling size has strips in place of the moving grid's cells.
	stripped bool
	strips   strips

	found []*shape // by the last search

	// Some moving proxy is a whole chain. The rest is room for splitting those.
	chained bool
	near    [2][]*shape
	spare   []pair
}

// findPairs lists the pairs whose boxes meet, for the bodies' present travel.
func (bp *broadPhase) findPairs(w *World) {
	if bp.movingStale || bp.staticStale {
		bp.relist(w)
	}
	for i := range bp.moving.proxies {
		s := bp.moving.proxies[i].shape
		s.sweepBox(&s.box, &s.body.travel, nearGap/2)
		if s.chain != nil {
			s.chain.travel, bp.chained = s.body.travel, true
		}
	}
	if bp.small {
		keepMeeting(&bp.solid, bp.allowed.solid)
		keepMeeting(&bp.sensor, bp.allowed.sensor)
	} else {
		bp.gatherCrowd(w)
	}
	if bp.chained {
		bp.splitChains(&bp.solid)
		bp.splitChains(&bp.sensor)
	}
	if len(w.sleep.naps) > 0 {
		w.sleep.meetSleepers(w)
	}
}

func (bp *broadPhase) gatherCrowd(w *World) {
	bp.moving.takeBoxes()
	if bp.stripped = len(bp.moving.proxies) >= minIndexed && bp.strips.fill(bp.moving.proxies); !bp.stripped {
		bp.moving.index()
	}
	bp.gather(w, &bp.pairs)
}

// keepMeeting sets dst to the pairs whose boxes meet. With room made first, its loop has no call, and stays in registers.
func keepMeeting(dst *[]pair, all []pair) {
	kept, n := resized(*dst, len(all)), 0
	for _, p := range all {
		if meet(&p.a.box, &p.b.box) {
			kept[n] = p
			n++
		}
	}
	*dst = kept[:n]
}

func (bp *broadPhase) relist(w *World) {
	if bp.staticStale {
		bp.static.list(w, w.bodies, true)
		for _, p := range bp.static.proxies {
			p.shape.sweepBox(&p.shape.box, &motion{}, nearGap/2)
		}
		bp.static.takeBoxes()
		bp.static.index()
	}
	bp.moving.list(w, w.moving, false)
	bp.movingStale, bp.staticStale, bp.stripped, bp.chained = false, false, false, false
	if bp.small = !bp.static.indexed && len(bp.moving.proxies) < minIndexed; bp.small {
		bp.gather(w, &bp.allowed)
	}
}

// gather lists the pairs whose proxies meet.
func (bp *broadPhase) gather(w *World, dst *pairs) {
	dst.solid, dst.sensor = dst.solid[:0], dst.sensor[:0]
	for i := range bp.moving.proxies {
		p := &bp.moving.proxies[i]
		bp.found = bp.found[:0]
		if len(bp.static.proxies) > 0 {
			bp.search(&bp.static, p, 0, 0)
		}
		if bp.stripped {
			bp.found = bp.strips.appendAfter(bp.found, bp.moving.proxies, i)
		} else {
			bp.search(&bp.moving, p, i+1, p.id)
		}
		sortShapes(bp.found)
		for _, other := range bp.found {
			switch w.ruleFor(p.shape, other) {
			case collide:
				dst.solid = append(dst.solid, pair{p.shape, other})
			case sense:
				dst.sensor = append(dst.sensor, pair{p.shape, other})
			}
		}
	}
}

// scan adds to found the shapes that p may touch, among others with an id above after.
func (bp *broadPhase) scan(others []proxy, p *proxy, after uint64) {
	for i := range others {
		// This is meet with one branch, seldom taken: in a crowd the CPU cannot guess each of the four.
		q := &others[i]
		met := oneIf(p.box.Min.X <= q.box.Max.X) & oneIf(q.box.Min.X <= p.box.Max.X) &
			oneIf(p.box.Min.Y <= q.box.Max.Y) & oneIf(q.box.Min.Y <= p.box.Max.Y) & oneIf(q.id > after)
		if met != 0 && p.partners&q.bit != 0 {
			bp.found = append(bp.found, q.shape)
		}
	}
}

func oneIf(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

func sortShapes(shapes []*shape) {
	for i := 1; i < len(shapes); i++ {
		if shapes[i-1].id > shapes[i].id {
			slices.SortFunc(shapes, func(a, b *shape) int { return cmp.Compare(a.id, b.id) })
			return
		}
	}
}

// ruleFor says what two shapes do when they meet.
func (w *World) ruleFor(a, b *shape) rule {
	p, q := a.body, b.body
	if p == q || p.group == q.group && p.group != 0 {
		return ignore
	}
	r := *w.rule(a.tag, b.tag)
	if r == collide && (p.kind != Dynamic && q.kind != Dynamic || len(p.joints) > 0 && fastened(p, q)) {
		return ignore
	}
	return r
}

// strayed reports whether contacts sent some shape outside the box for which its pairs were found.
func (bp *broadPhase) strayed() bool {
	for i := range bp.moving.proxies {
		if s := bp.moving.proxies[i].shape; s.body.pushed {
			for _, p := range s.placedPieces() {
				if p != s {
					p.sweepBox(&p.box, &s.chain.travel, nearGap/2)
				}
				var r fmath.Rect
				if p.sweepBox(&r, &s.body.travel, 0); !p.box.Contains(r.Min) || !p.box.Contains(r.Max) {
					return true
				}
			}
		}
	}
	return false
}

// sweepBox sets box to hold the shape, with a margin, all along a travel of its body.
func (s *shape) sweepBox(box *fmath.Rect, travel *motion, margin float64) {
	margin += fmath.Mul(math.Abs(travel.angular), s.arm)
	box.Min.X, box.Max.X = stretchSpan(s.bounds.Min.X-margin, s.bounds.Max.X+margin, travel.linear.X)
	box.Min.Y, box.Max.Y = stretchSpan(s.bounds.Min.Y-margin, s.bounds.Max.Y+margin, travel.linear.Y)
}

func stretchSpan(lo, hi, by float64) (newLo, newHi float64) {
	if by < 0 {
		return lo + by, hi
	}
	return lo, hi + by
}

// pathBox returns the box round the segment from p along path.
func pathBox(p, path fmath.Vec) (box fmath.Rect) {
	box.Min.X, box.Max.X = stretchSpan(p.X, p.X, path.X)
	box.Min.Y, box.Max.Y = stretchSpan(p.Y, p.Y, path.Y)
	return box
}

// meet reports whether two boxes share a point, edges included.
func meet(a, b *fmath.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// include grows all to hold box.
func include(all, box *fmath.Rect) {
	// Plain comparisons are quicker than min and max, which look for NaN.
	if box.Min.X < all.Min.X {
		all.Min.X = box.Min.X
	}
	if box.Min.Y < all.Min.Y {
		all.Min.Y = box.Min.Y
	}
	if box.Max.X > all.Max.X {
		all.Max.X = box.Max.X
	}
	if box.Max.Y > all.Max.Y {
		all.Max.Y = box.Max.Y
	}
}
