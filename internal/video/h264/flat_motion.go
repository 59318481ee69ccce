package h264

import (
	"encoding/binary"
	"math/bits"
)

const (
	nearRange   = 8  // game pixels each way, in the search for the closest match
	searchRange = 16 // and in the search for an exact one

	pixelBitPrice = 80 // what a bit is worth, in sixteenths of a distance between pixels
)

// reaches reports whether v keeps the next macroblock inside the picture.
func (e *flatCoder) reaches(v vector) bool {
	s := e.slice
	return uint(s.x*mbSide+(v.x()>>pixelShift)) <= uint((s.cols-1)*mbSide) && uint(s.y*mbSide+(v.y()>>pixelShift)) <= uint((s.rows-1)*mbSide)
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
				if e.gather(&e.pixels, strip, x); e.changedPixels(&e.pixels, pixelsAt(e.source, x, s.y, 0)) == 0 {
					x++
				}
				break
			}
			end := x + runOf(stale[x:whole], 1)
			if x += e.equalBlocks(strip.from(x*rgbaRow, 0), pixelsAt(e.source, x, s.y, 0), end-x); x < end {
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
	for limit := min(whole, s.cols-ceilDiv(v.x()>>pixelShift, mbSide)) - s.x; n < limit && above[n].v == v && above[n].ref == lastFrame; {
		n++
	}
	if n = e.equalBlocks(strip.from(s.x*rgbaRow, 0), pixelsAt(e.source, s.x, s.y, v), n); n > 0 {
		e.carry(s.x, s.y, n, motion{v: v})
		markAll(e.touched.line(s.y)[s.x:][:n])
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
	s.skip(n, 0)
}

// isCopy reports whether the last frame was drawn with the current macroblock's pixels where v points.
func (e *flatCoder) isCopy(v vector) bool {
	return e.reaches(v) && e.changedPixels(&e.pixels, pixelsAt(e.source, e.slice.x, e.slice.y, v)) == 0
}

// findMotion returns the current macroblock's motion, and its distance. That is zero if its pixels
// are exactly as they were drawn there, so that they need no residual; otherwise they are converted.
func (e *flatCoder) findMotion() (motion, int) {
	s, p := e.slice, &e.probe
	const far = maxVector >> pixelShift
	x, y := s.x*mbSide, s.y*mbSide
	p.start(e.predicted[lastFrame], pixelBitPrice, y*e.source.stride+4*x)
	p.low, p.high = pixelVector(-min(x, far), -min(y, far)), pixelVector(min((s.cols-1)*mbSide-x, far), min((s.rows-1)*mbSide-y, far))
	p.guess(p.predicted)
	p.guess(0)
	p.guess(e.found)
	p.guess(s.row[s.x].v)
	p.guess(s.above[s.x+1].v)
	p.guess(s.above[s.x+2].v)
	e.probePixels(p, &e.pixels, e.source, 0, p.guesses[:p.guessed])
	distance := p.distance()
	// The key frame's copy is the finer one, so only what stands still or scrolls is taken before it.
	settled := distance == 0 && (p.vector() == 0 || p.vector() == e.scroll)
	if !settled && s.references > 1 && e.changedPixels(&e.pixels, pixelsAt(e.keySource, s.x, s.y, 0)) == 0 {
		return motion{ref: keyFrame}, 0
	}
	if distance == 0 {
		return motion{v: p.vector()}, 0
	}
	e.convert(&e.samples, &e.pixels)
	if distance > e.effort.lumaSearchDistance {
		p.guesses[0] = pixelVector(e.closestLuma(&e.samples, e.refs[lastFrame].aroundLuma.from(x, y)))
		e.probePixels(p, &e.pixels, e.source, 0, p.guesses[:1])
	}
	for n := 0; n < e.effort.steps; n++ {
		from := p.vector()
		if e.probePixels(p, &e.pixels, e.source, from, neighbours[:]); p.vector() == from {
			break
		}
	}
	if distance = p.distance(); distance > e.effort.exactSearchDistance && e.exactSearch.due() {
		v, ok := e.search()
		if e.exactSearch.settle(ok); ok {
			e.found = v
			return motion{v: v}, 0
		}
	}
	return motion{v: p.vector()}, distance
}

// neighbours has the moves of one game pixel.
var neighbours = [...]vector{pixelVector(-1, 0), pixelVector(1, 0), pixelVector(0, -1), pixelVector(0, 1)}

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
