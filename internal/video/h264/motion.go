package h264

import (
	"encoding/binary"
	"math/bits"
)

const (
	nearRange   = 8  // game pixels each way, in the search for the closest match
	searchRange = 16 // and in the search for an exact one
	searchRows  = searchRange / mbSide

	// An exact search that fails doubles the number of macroblocks that go without one,
	// up to this. It is there for camera moves, and most frames have none.
	maxSearchPause = 31

	unreachable = 1 << 16 // in place of the changed pixels of a vector that leaves the picture

	quarterSamples = 4 * Scale
)

// A vector points from a macroblock to its prediction, in game pixels.
type vector struct{ x, y int8 }

// A match is a vector and what is left to code of the luma after it.
type match struct {
	v          vector
	changed    uint32    // a bit for each pixel that it gets wrong
	nonzero    uint32    // and for each whose level is not zero
	luma       [16]int16 // one lone DC level for each game pixel
	lumaBits   int       // estimated
	vectorBits int
}

// cost ranks matches. Chroma is taken to cost half as much as luma.
func (m *match) cost() int { return m.lumaBits*3/2 + m.vectorBits }

// A motionFinder remembers which exact searches have paid since the key frame.
type motionFinder struct {
	found       vector // by the latest
	pause, wait int    // in macroblocks
}

func (f *motionFinder) beginFrame() { *f = motionFinder{} }

// predictVectors returns the vector that the current macroblock's is coded against
// (8.4.1.3), and the one that it takes if it is skipped (8.4.1.1).
func (e *Encoder) predictVectors() (predicted, skip vector) {
	x := e.mb.x
	a, b, c := &e.row[x], &e.above[x+1], &e.above[x+2]
	if c.kind == absent {
		c = &e.above[x]
	}
	if a.v == skip && b.v == skip && c.v == skip {
		return skip, skip
	}
	switch {
	case b.kind != inter && c.kind != inter:
		predicted = a.v
	case a.kind != inter && c.kind != inter:
		predicted = b.v
	case a.kind != inter && b.kind != inter:
		predicted = c.v
	default:
		predicted = vector{median(a.v.x, b.v.x, c.v.x), median(a.v.y, b.v.y, c.v.y)}
	}
	if a.holdsSkipStill() || b.holdsSkipStill() {
		return predicted, vector{}
	}
	return predicted, predicted
}

// median widens its arguments, as bytes would be compared with branches.
func median(a, b, c int8) int8 {
	return int8(max(min(int(a), int(b)), min(max(int(a), int(b)), int(c))))
}

// reaches reports whether v keeps macroblock x, y inside the picture.
func (e *Encoder) reaches(x, y int, v vector) bool {
	return uint(x*mbSide+int(v.x)) <= uint((e.cols-1)*mbSide) && uint(y*mbSide+int(v.y)) <= uint((e.rows-1)*mbSide)
}

// skipRun skips the macroblocks from x onward that plainly can be, and returns
// how many: those that are unchanged, or that move as their neighbours did.
func (e *Encoder) skipRun(strip plane, x, y int) int {
	limit := e.size.X/mbSide - x
	left, above := &e.row[x], e.above[x+1:]
	if left.holdsSkipStill() || above[0].holdsSkipStill() {
		n := e.equalBlocks(strip.from(x*rgbaRow, 0), e.sourceAt(x, y, vector{}), limit)
		if n == limit && x+n < e.cols && e.edgeIsUnchanged(strip, y) {
			n++
		}
		e.keepStill(x, y, n)
		return n
	}
	v := left.v
	if left.kind != inter || !e.reaches(x, y, v) {
		return 0
	}
	n := 0
	for limit = min(limit, e.cols-x-ceilDiv(int(v.x), mbSide)); n < limit && above[n].v == v; {
		n++
	}
	n = e.equalBlocks(strip.from(x*rgbaRow, 0), e.sourceAt(x, y, v), n)
	if n > 0 {
		e.carry(x, y, n, v)
		e.cur.touch(x, y, n)
		states := e.row[x+1:][:n]
		for j := range states {
			states[j] = mbState{v: v}
		}
		e.skipped += n
	}
	return n
}

// edgeIsUnchanged checks the partial macroblock that ends a row.
func (e *Encoder) edgeIsUnchanged(strip plane, y int) bool {
	e.gather(&e.mb.pixels, strip, e.cols-1)
	return e.changedPixels(&e.mb.pixels, e.sourceAt(e.cols-1, y, vector{})) == 0
}

// keepStill skips n unchanged macroblocks. e.cur is two frames old, so it needs
// only those that the last frame touched.
func (e *Encoder) keepStill(x, y, n int) {
	e.skipped += n
	for ; len(e.stale) > 0; e.stale = e.stale[1:] {
		s := e.stale[0]
		if from, to := max(s.from, x), min(s.to, x+n); from < to {
			e.carry(from, y, to-from, vector{})
		}
		if s.to > x+n {
			return
		}
	}
}

// findMotion sets the current macroblock's inter match. It looks first for pixels
// that are exactly those of the last frame as it was drawn, which need no residual.
func (e *Encoder) findMotion(predicted, skip vector) {
	mb, f := &e.mb, &e.finder
	best := &mb.inter.match
	changed := func(v vector) uint32 {
		if !e.reaches(mb.x, mb.y, v) {
			return unreachable
		}
		return e.changedPixels(&mb.pixels, e.sourceAt(mb.x, mb.y, v))
	}
	best.v, best.changed = vector{}, changed(vector{})
	byPredicted := uint32(unreachable)
	if predicted != (vector{}) && (best.changed != 0 || predicted == skip) {
		if byPredicted = changed(predicted); byPredicted == 0 {
			best.v, best.changed = predicted, 0
		}
	}
	if best.changed != 0 && f.found != (vector{}) && changed(f.found) == 0 {
		best.v, best.changed = f.found, 0
	}
	if best.changed == 0 {
		return
	}

	e.convert(&mb.samples, &mb.pixels)
	e.measure(best, predicted)
	e.consider(predicted, byPredicted, predicted)
	if best.lumaBits <= nearSearchBits {
		return
	}
	if v := e.closestLuma(&mb.samples, e.ref.margined.from(mb.x*lumaRow, mb.y*mbSide)); v != predicted && v != (vector{}) {
		e.consider(v, changed(v), predicted)
	}
	if best.lumaBits <= exactSearchBits {
		return
	}
	if f.wait--; f.wait >= 0 {
		return
	}
	if v, ok := e.search(); ok {
		f.pause, f.found, best.v, best.changed = 0, v, v, 0
	} else {
		f.wait, f.pause = f.pause, min(2*f.pause+1, maxSearchPause)
	}
}

// consider makes v the current macroblock's match, if it is better.
func (e *Encoder) consider(v vector, changed uint32, predicted vector) {
	best := &e.mb.inter.match
	switch changed {
	case unreachable:
	case 0:
		*best = match{v: v}
	default:
		m := match{v: v, changed: changed}
		if e.measure(&m, predicted); m.cost() < best.cost() {
			*best = m
		}
	}
}

// measure completes a match from its vector and its changed pixels.
func (e *Encoder) measure(m *match, predicted vector) {
	m.nonzero, m.lumaBits = e.subtractLuma(&m.luma, &e.mb.samples, e.ref.lumaAt(e.mb.x, e.mb.y, m.v), m.changed)
	m.vectorBits = vectorBits(m.v, predicted)
}

func vectorBits(v, predicted vector) int {
	return signedBits(quarterSamples*int(v.x-predicted.x)) + signedBits(quarterSamples*int(v.y-predicted.y))
}

// search returns the shortest vector that predicts the current macroblock exactly.
func (e *Encoder) search() (best vector, found bool) {
	mb := &e.mb
	// The first pixel and a far one, unlike it if possible, rule out most places.
	pixel := func(i int) uint32 { return binary.LittleEndian.Uint32(mb.pixels[i/mbSide][i%mbSide*4:]) }
	far := 15
	for i := 1; i < 16; i++ {
		if pixel(i) != pixel(0) {
			far = i
		}
	}
	var places searchWindow
	window := e.margined.from(mb.x*rgbaRow, mb.y*mbSide)
	e.findPair(&places, window, window.from(far%mbSide*4, far/mbSide), pixel(0), pixel(far))

	shortest := 1 << 30
	for i := 0; i < len(places) && i/2 < shortest; i++ {
		y := (i + 1) / 2 * (1 - i%2*2) // 0, -1, 1, -2, ...
		for row := places[searchRange+y]; row != 0; row &= row - 1 {
			x := bits.TrailingZeros32(row) - searchRange
			v, length := vector{int8(x), int8(y)}, max(x, -x)+max(y, -y)
			if length < shortest && e.reaches(mb.x, mb.y, v) && e.changedPixels(&mb.pixels, e.sourceAt(mb.x, mb.y, v)) == 0 {
				best, shortest, found = v, length, true
			}
		}
	}
	return best, found
}
