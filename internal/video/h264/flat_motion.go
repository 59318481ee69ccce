package h264

import (
	"encoding/binary"
	"math/bits"
)

const (
	nearRange   = 8  // game pixels each way, in the search for the closest match
	searchRange = 16 // and in the search for an exact one

	// An exact search that fails doubles the number of macroblocks that go without one,
	// up to this. It is there for large moves, and most frames have none.
	maxSearchPause = 31
)

// A match is a motion and what is left to code of the luma after it.
type match struct {
	motion
	levels [16]int16 // one lone DC level for each game pixel
	blocks uint32    // a bit for each that is not zero
	cost   int       // of those
	rank   int       // with a guess for the chroma, and the vector
}

// A copyFinder remembers which exact searches have paid in this frame.
type copyFinder struct {
	found       vector // by the latest, or else the scroll
	pause, wait int    // in macroblocks
}

// reaches reports whether v keeps the next macroblock inside the picture.
func (e *flatCoder) reaches(v vector) bool {
	s := e.slice
	return uint(s.x*mbSide+int(v.x>>pixelShift)) <= uint((s.cols-1)*mbSide) && uint(s.y*mbSide+int(v.y>>pixelShift)) <= uint((s.rows-1)*mbSide)
}

// skipRun skips as many of the next macroblocks as plainly can be: those that are unchanged, or
// that move as their neighbours did. Only those that are marked stale can have changed.
func (e *flatCoder) skipRun(strip plane, stale []byte) {
	s := e.slice
	whole := e.size.X / mbSide
	if s.skipIsStill() {
		x := s.x
		for x < s.cols {
			if stale[x] == 0 {
				x += runOf(stale[x:], 0)
				continue
			}
			if x == whole {
				if e.gather(&e.pixels, strip, x); e.changedPixels(&e.pixels, pixelsAt(e.source, x, s.y, vector{})) == 0 {
					x++
				}
				break
			}
			end := x + runOf(stale[x:whole], 1)
			if x += e.equalBlocks(strip.from(x*rgbaRow, 0), pixelsAt(e.source, x, s.y, vector{}), end-x); x < end {
				break
			}
		}
		if x > s.x {
			e.keepStill(x - s.x)
		}
		return
	}
	left, above := &s.row[s.x], s.above[s.x+1:]
	v := left.v
	if left.ref != lastFrame || !e.reaches(v) {
		return
	}
	n := 0
	for limit := min(whole, s.cols-ceilDiv(int(v.x>>pixelShift), mbSide)) - s.x; n < limit && above[n].v == v && above[n].ref == lastFrame; {
		n++
	}
	if n = e.equalBlocks(strip.from(s.x*rgbaRow, 0), pixelsAt(e.source, s.x, s.y, v), n); n > 0 {
		e.carry(s.x, s.y, n, motion{v: v})
		repeatByte(e.touched.line(s.y)[s.x:][:n], 1)
		s.skip(n, v)
	}
}

// keepStill skips n unchanged macroblocks. e.cur is two frames old, so it needs
// only those that the last frame touched.
func (e *flatCoder) keepStill(n int) {
	s := e.slice
	for run := range marked(e.touchedBefore.line(s.y), span{s.x, s.x + n}) {
		e.carry(run.from, s.y, run.to-run.from, motion{})
	}
	s.skip(n, vector{})
}

// isCopy reports whether the last frame was drawn with the current macroblock's pixels where v points.
func (e *flatCoder) isCopy(v vector) bool {
	return e.reaches(v) && e.changedPixels(&e.pixels, pixelsAt(e.source, e.slice.x, e.slice.y, v)) == 0
}

// findMotion sets the current macroblock's match, and reports whether its pixels are exactly
// as they were drawn there, so that they need no residual.
func (e *flatCoder) findMotion() (exact bool) {
	s, f, best := e.slice, &e.finder, &e.best
	predicted := e.predicted[lastFrame]
	is := func(v vector) bool {
		best.motion = motion{v: v}
		return e.isCopy(v)
	}
	// A skip's vector is either zero or the predicted one. Try it, and then the other.
	if is(e.skip) || predicted != (vector{}) && is(vector{predicted.x - e.skip.x, predicted.y - e.skip.y}) ||
		f.found != predicted && f.found != (vector{}) && is(f.found) {
		return true
	}
	if s.references > 1 && e.changedPixels(&e.pixels, pixelsAt(e.keySource, s.x, s.y, vector{})) == 0 {
		best.motion = motion{ref: keyFrame}
		return true
	}

	e.convert(&e.samples, &e.pixels)
	best.rank = unbeaten
	e.consider(motion{})
	if predicted != (vector{}) {
		e.consider(motion{v: predicted})
	}
	if best.cost <= e.effort.nearSearchBits*bitCost {
		return false
	}
	if s.references > 1 && e.effort.keySearch {
		e.consider(motion{ref: keyFrame})
	}
	if v := pixelVector(e.closestLuma(&e.samples, e.refs[lastFrame].aroundLuma.from(s.x*lumaRow, s.y*mbSide))); v != predicted && v != (vector{}) {
		if e.isCopy(v) {
			best.motion = motion{v: v}
			return true
		}
		e.consider(motion{v: v})
	}
	if best.cost <= e.effort.exactSearchBits*bitCost {
		return false
	}
	if f.wait--; f.wait >= 0 {
		return false
	}
	v, ok := e.search()
	if ok {
		f.pause, f.found, best.motion = 0, v, motion{v: v}
	} else {
		f.wait, f.pause = f.pause, min(2*f.pause+1, maxSearchPause)
	}
	return ok
}

// consider makes m the current macroblock's match, if it is better. Chroma is taken to cost half as much as luma.
func (e *flatCoder) consider(m motion) {
	if !e.reaches(m.v) {
		return
	}
	var levels [16]int16
	blocks, cost := e.quantizeLone(&e.set.lone, &levels, &e.samples, e.refs[m.ref&1].lumaAt(e.slice.x, e.slice.y, m.v))
	if rank := cost*3/2 + e.bits(m)*bitCost; rank < e.best.rank {
		e.best = match{m, levels, blocks, cost, rank}
	}
}

// search returns the shortest vector that predicts the current macroblock exactly.
func (e *flatCoder) search() (best vector, found bool) {
	// The first pixel and a far one, unlike it if possible, rule out most places.
	pixel := func(i int) uint32 { return binary.LittleEndian.Uint32(e.pixels[i/mbSide][i%mbSide*4:]) }
	far := 15
	for i := 1; i < 16; i++ {
		if pixel(i) != pixel(0) {
			far = i
		}
	}
	var places searchWindow
	window := e.aroundSource.from(e.slice.x*rgbaRow, e.slice.y*mbSide)
	e.findPair(&places, window, window.from(far%mbSide*4, far/mbSide), pixel(0), pixel(far))

	shortest := 1 << 30
	for i := 0; i < len(places) && i/2 < shortest; i++ {
		y := (i + 1) / 2 * (1 - i%2*2) // 0, -1, 1, -2, ...
		for row := places[searchRange+y]; row != 0; row &= row - 1 {
			x := bits.TrailingZeros32(row) - searchRange
			v, length := pixelVector(x, y), max(x, -x)+max(y, -y)
			if length < shortest && e.isCopy(v) {
				best, shortest, found = v, length, true
			}
		}
	}
	return best, found
}
