package h264

import (
	"encoding/binary"
	"image"
)

// flatScale is the enlargement at which a game pixel is exactly one 4x4 luma block.
const flatScale = 4

// A flatCoder codes frames at flatScale without ever building the large picture: each game pixel's
// luma is one flat block. For a multiple of that scale, it first enlarges them by the rest.
type flatCoder struct {
	*kernels
	slice  *slice
	effort *flatEffort
	set    *quantizerSet
	stream Stream

	frame, enlarged *image.RGBA
	size            image.Point // of frame
	source          plane       // the last frame as it was given, padded to whole macroblocks
	aroundSource    plane       // the same bytes, from searchRange pixels above and left of the corner
	keySource       plane       // the key frame likewise
	lastStrip       plane       // the bottom of this frame, padded likewise

	cur  *flatPicture          // what a decoder makes of this frame
	refs [noFrame]*flatPicture // and what it has of earlier ones

	// touched marks the macroblocks that were anything but a still skip, in this frame and in the
	// last. Only there can a picture differ from the one before.
	touched, touchedBefore mbMap
	stale                  mbMap // where the frame may differ from source
	scroll                 vector
	found                  vector // by the latest exact search, or else the scroll
	exactSearch            wager

	// The rest is about the current macroblock.
	pixels  pixelBlock
	samples sampleBlock
	forecast
	probe       probe
	best        match
	interChroma chromaPlan
	intra       flatIntra
	intraMode   int
	intraDC     residual
	intraChroma chromaPlan
}

func newFlatCoder(s *slice, stream Stream, effort *flatEffort) *flatCoder {
	cols, rows := s.cols, s.rows
	around := newPlane(cols*rgbaRow+2*4*searchRange, rows*mbSide+2*searchRange)
	e := &flatCoder{
		kernels: s.kernels, slice: s, effort: effort, stream: stream, size: stream.Size().Div(flatScale),
		source: around.from(4*searchRange, searchRange), aroundSource: around,
		keySource: newPlane(around.stride, rows*mbSide), lastStrip: newPlane(cols*rgbaRow, mbSide),
		cur: newFlatPicture(cols, rows), refs: [noFrame]*flatPicture{newFlatPicture(cols, rows), newFlatPicture(cols, rows)},
		touched: newMBMap(cols, rows), touchedBefore: newMBMap(cols, rows), stale: newMBMap(cols, rows),
	}
	if stream.Scale > flatScale {
		e.enlarged = image.NewRGBA(image.Rect(0, 0, e.size.X+spareBytes/4, e.size.Y))
	}
	return e
}

func (e *flatCoder) begin(frame *image.RGBA, hints *Hints, _ bool) {
	e.frame, e.scroll = frame, scrollVector(hints, e.stream.Scale)
	if times := e.stream.Scale / flatScale; times > 1 {
		e.frame = e.enlarged
		for y := range e.size.Y {
			e.repeatPixels(e.frame.Pix[y*e.frame.Stride:], frame.Pix[y/times*frame.Stride:][:4*e.stream.Width], times)
		}
	}
	e.cur, e.refs[lastFrame] = e.refs[lastFrame], e.cur
	e.touched, e.touchedBefore = e.touchedBefore, e.touched
	e.stale.mark(hints, e.stream)
}

func (e *flatCoder) code(set *quantizerSet) {
	s := e.slice
	e.set, e.found, e.exactSearch = set, e.scroll, hopeful
	clear(e.touched.pix)
	for y := range s.rows {
		s.beginRow(y)
		strip, stale, touched := e.strip(y), e.stale.line(y), e.touched.line(y)
		for s.x < s.cols {
			if !s.key {
				if e.skipRun(strip, stale); s.x == s.cols {
					break
				}
			}
			touched[s.x] = 1
			if startsCacheLine(touched, s.x) {
				e.prefetch(&e.cur.chroma, &e.refs[lastFrame].chroma, (y+1)*chromaRows*e.cur.chroma.stride+s.x*mbSize, chromaRows)
				e.prefetch(&e.source, &e.keySource, (y+1)*mbSide*e.source.stride+s.x*rgbaRow, mbSide)
			}
			e.gather(&e.pixels, strip, s.x)
			if s.key {
				e.convert(&e.samples, &e.pixels)
				e.planIntraLuma()
				e.planIntraChroma()
				e.writeIntra()
			} else {
				e.codePredicted()
			}
		}
	}
}

func (e *flatCoder) undo() { e.cur.copyFrom(e.refs[lastFrame]) }

func (e *flatCoder) accept(coarse bool) {
	clear(e.stale.pix)
	if coarse {
		clear(e.source.pix) // which is like no frame, as those are opaque
		markAll(e.stale.pix)
	}
	for y := 0; !coarse && y < e.slice.rows; y++ {
		e.remember(e.strip(y), y)
	}
	if e.slice.key {
		e.refs[keyFrame].copyFrom(e.cur)
		copy(e.keySource.pix, e.source.pix)
	}
	e.frame = nil
}

// A match is a motion and what is left to code of the luma after it.
type match struct {
	motion
	levels [16]int16 // one lone DC level for each game pixel
	blocks uint32    // a bit for each that is not zero
	cost   int
}

// codePredicted codes the current macroblock of a P slice in the cheapest way.
func (e *flatCoder) codePredicted() {
	s, best := e.slice, &e.best
	s.forecast(&e.forecast)
	m, distance := e.findMotion()
	best.motion = m
	exact := distance == 0
	switch {
	case m.ref == lastFrame && (!exact || m.v != 0 && m.v != e.found && m.v != e.skip) && e.pixels.isPlain():
		// A copy would show its specks here, and intra is as cheap.
		e.convert(&e.samples, &e.pixels)
		e.planIntraLuma()
		e.planIntraChroma()
		e.writeIntra()
	case !exact && e.chooseIntra():
		e.writeIntra()
	case exact || best.blocks == 0 && e.interChroma.empty():
		e.carry(s.x, s.y, 1, best.motion)
		s.writeMoved(best.motion, &e.forecast)
	default:
		e.addLone(&e.set.lone, &best.levels, e.cur.lumaAt(s.x, s.y, 0), e.refs[best.ref&1].lumaAt(s.x, s.y, best.v))
		e.decodeChroma(e.cur.chromaAt(s.x, s.y, 0), &e.interChroma)
		s.openInter(best.motion, &e.forecast, quarters(best.blocks)|e.interChroma.chromaPattern())
		s.writeLoneLevels(&best.levels, best.blocks)
		s.writeChroma(&e.interChroma.residual)
	}
}

// chooseIntra reports whether intra costs less than the current macroblock's
// match, and completes the plan of the winner.
func (e *flatCoder) chooseIntra() bool {
	best := &e.best
	best.blocks, best.cost = e.quantizeLone(&e.set.lone, &best.levels, &e.samples, e.refs[lastFrame].lumaAt(e.slice.x, e.slice.y, best.v))
	interChroma := func() int {
		e.interChroma.prediction = e.refs[best.ref&1].chromaAt(e.slice.x, e.slice.y, best.v)
		return e.planChroma(&e.interChroma, &e.set.interChroma, &e.samples.chroma)
	}
	if best.cost <= e.effort.intraBits*bitCost {
		interChroma()
		return false
	}
	// Whichever leads on luma adds its chroma first. If it still leads, the other need not.
	excess := e.planIntraLuma() - best.cost - e.bits(best.motion)*bitCost
	if excess < 0 {
		excess += e.planIntraChroma()
		return excess < 0 || excess < interChroma()
	}
	excess -= interChroma()
	return excess < 0 && excess+e.planIntraChroma() < 0
}

// planIntraLuma chooses an intra mode for the current macroblock, and returns its cost but for chroma.
func (e *flatCoder) planIntraLuma() int {
	x, y := e.slice.x, e.slice.y
	around := e.cur.aroundLuma.from(nearRange+x*lumaRow-1, nearRange+y*mbSide-1)
	pix, stride := around.pix, around.stride
	// Outside the picture these are zero.
	above := binary.LittleEndian.Uint32(pix[1:])
	left := uint32(pix[stride]) | uint32(pix[2*stride])<<8 | uint32(pix[3*stride])<<16 | uint32(pix[4*stride])<<24
	mean := uint32(midGrey)
	if sides := bit(x > 0) + bit(y > 0); sides > 0 {
		both := uint64(above)<<32 | uint64(left)
		mean = (uint32(sumLanes(both&laneBytes+both>>8&laneBytes)) + 1<<sides) >> (sides + 1)
	}
	e.quantizeFlat(&e.set.flatDC, &e.intra, &e.samples, above, left, mean)

	// The low bits carry the mode, so that choosing needs no branch.
	rank := func(mode int, allowed bool) int {
		return int(e.intra.costs[mode])<<2 | mode | int(bit(!allowed))*unbeaten
	}
	best := min(rank(fromAbove, y > 0), rank(fromLeft, x > 0), rank(fromMean, true))
	e.intraMode = best & 3
	return intra16Bits*bitCost + best>>2
}

// planIntraChroma completes the plan, and returns the cost that it adds.
func (e *flatCoder) planIntraChroma() int {
	x, y := e.slice.x, e.slice.y
	return e.kernels.planIntraChroma(&e.intraChroma, e.set, &e.samples.chroma, &edge{e.cur.aroundChroma.from(x*mbSize, y*chromaRows), y > 0, x > 0})
}

func (e *flatCoder) writeIntra() {
	s, mode, dc := e.slice, e.intraMode, &e.intraDC
	*dc.dc() = e.intra.levels[mode]
	dc.dcMask = e.decodeFlat(&e.set.flatDC, &e.intra.levels[mode], &e.intra.predictions[mode], e.cur.lumaAt(s.x, s.y, 0))
	e.decodeChroma(e.cur.chromaAt(s.x, s.y, 0), &e.intraChroma)
	s.openIntra16(mode, e.intraChroma.mode, e.intraChroma.chromaPattern())
	s.writeLumaDC(&s.flatLumaDC, dc)
	s.writeChroma(&e.intraChroma.residual)
}

func (e *flatCoder) reconstruction(m *image.YCbCr) {
	for y := range m.Rect.Dy() {
		row := e.cur.luma.at(0, y/flatScale)
		for x := range m.YStride {
			m.Y[y*m.YStride+x] = row[x/flatScale]
		}
	}
	splitChroma(m, e.cur.chroma)
}
