package h264

import "image"

// A generalCoder codes frames of any size and scale, as full-size pictures.
type generalCoder struct {
	*kernels
	slice  *slice
	effort *generalEffort
	set    *quantizerSet
	source source

	cur  *picture          // what a decoder makes of this frame
	refs [noFrame]*picture // and what it has of earlier ones

	// touched marks the macroblocks that were anything but a still skip, in this frame and in the
	// last. Only there can a picture differ from the one before.
	touched, touchedBefore mbMap

	scroll vector
	drift  vector // all the scrolling since the key frame
	// trails has the latest vector at each place, as a guess for later frames.
	trails []vector

	x, y   int // of the current macroblock's corner, in luma samples
	luma   lumaBlock
	chroma chromaBlock
	forecast
	finder
	inter interPlan
	intra intraPlan
}

func newGeneralCoder(s *slice, stream Stream, e *generalEffort) *generalCoder {
	cols, rows := s.cols, s.rows
	return &generalCoder{
		kernels: s.kernels, slice: s, effort: e, source: newSource(s.kernels, stream, cols, rows),
		cur: newPicture(cols, rows), refs: [noFrame]*picture{newPicture(cols, rows), newPicture(cols, rows)},
		touched: newMBMap(cols, rows), touchedBefore: newMBMap(cols, rows), trails: make([]vector, (cols+1)*(rows+1)),
	}
}

func (g *generalCoder) begin(frame *image.RGBA, hints *Hints, key bool) {
	g.source.begin(frame, hints)
	g.cur, g.refs[lastFrame] = g.refs[lastFrame], g.cur
	g.touched, g.touchedBefore = g.touchedBefore, g.touched
	g.scroll = scrollVector(hints, g.source.stream.Scale)
	g.drift = g.drift.plus(g.scroll)
	if key {
		g.drift = 0
		clear(g.trails)
	}
}

func (g *generalCoder) code(set *quantizerSet) {
	s := g.slice
	g.set, g.fractions, g.keySearch = set, hopeful, hopeful
	clear(g.touched.pix)
	for y := range s.rows {
		g.source.load(y)
		s.beginRow(y)
		changed, touched := g.source.changed.line(y), g.touched.line(y)
		for s.x < s.cols {
			if !s.key && changed[s.x] == 0 && s.skipIsStill() {
				g.keepStill(runOf(changed[s.x:], 0))
				continue
			}
			touched[s.x] = 1
			g.x, g.y = s.x*mbSize, y*mbSize
			if startsCacheLine(touched, s.x) {
				g.prefetchBelow()
			}
			g.takeBlocks(&g.luma, &g.chroma, g.source.now.lumaAt(g.x, g.y), g.source.now.chromaAt(g.x/2, g.y/2))
			if s.key {
				g.planIntra(unbeaten, unbeaten)
				g.writeIntra()
			} else {
				g.codePredicted(changed[s.x] != 0)
			}
		}
		before := g.touchedBefore.line(y)
		if y == 0 || y == s.rows-1 || touched[0]|touched[s.cols-1]|before[0]|before[s.cols-1] != 0 {
			g.cur.extend(y)
		}
	}
}

// prefetchBelow asks for what the next row will most likely need.
func (g *generalCoder) prefetchBelow() {
	last, stride := g.refs[lastFrame], g.cur.luma.stride
	g.prefetch(&g.cur.luma, &last.luma, (margin+g.y+mbSize)*stride+margin+g.x, mbSize)
	g.prefetch(&g.cur.chroma, &last.chroma, (margin/2+g.y/2+chromaRows)*stride+margin+g.x, chromaRows)
}

func (g *generalCoder) undo() { g.cur.copyFrom(g.refs[lastFrame]) }

func (g *generalCoder) accept(coarse bool) {
	if coarse {
		g.source.disown()
	}
	if g.slice.key {
		g.refs[keyFrame].copyFrom(g.cur)
		g.source.keepAsKey()
	}
	g.source.frame = nil
}

// keepStill skips n unchanged macroblocks. g.cur is two frames old, so it needs
// only those that the last frame touched.
func (g *generalCoder) keepStill(n int) {
	s, last := g.slice, g.refs[lastFrame]
	for run := range marked(g.touchedBefore.line(s.y), span{s.x, s.x + n}) {
		x, y, width := run.from*mbSize, s.y*mbSize, (run.to-run.from)*mbSize
		g.copyRows(g.cur.lumaAt(x, y), last.lumaAt(x, y), width, mbSize)
		g.copyRows(g.cur.chromaAt(x/2, y/2), last.chromaAt(x/2, y/2), width, chromaRows)
	}
	s.skip(n, 0)
}

// An interPlan codes a macroblock as a difference from an earlier frame.
type interPlan struct {
	motion
	prediction plane // of luma
	luma       residual
	chroma     chromaPlan
}

// What a macroblock takes beyond its vector, its modes and its levels.
const (
	unbeaten = 1 << 24 // as a cost or a distance; small enough to multiply in 32 bits

	// What was drawn the same is no further than this from how it was decoded, in bits' worth.
	copyDistance = 160

	writtenBits    = 6 // for not being skipped
	skipBits       = 3 // the head start of a skip's vector, which may turn out to cost nothing
	lumaBlocksBits = 4 // for having luma levels
)

// codePredicted codes the current macroblock of a P slice in the cheapest way.
func (g *generalCoder) codePredicted(changed bool) {
	g.slice.forecast(&g.forecast)
	if m, ok := g.findCopy(changed); ok {
		g.writeCopy(m)
		return
	}
	if g.luma.isPlain() {
		// An old picture would show its specks here, and intra is as cheap.
		g.planIntra(unbeaten, unbeaten)
		g.writeIntra()
		return
	}
	g.forget()
	skip := motion{v: g.skip}
	if g.try(skip); g.isFar(g.best.distance, g.effort.searchDistance) {
		g.best.rank -= skipBits * g.set.sadPerBit
		if g.searchWhole(); g.best.motion != skip && !g.isFar(g.best.distance, copyDistance) && g.isCopy(g.source.last, g.best.v) {
			g.writeCopy(g.best.motion)
			return
		}
		g.searchFurther()
	}
	if cost := g.planInter(); cost > g.effort.intraBits*bitCost && g.planIntra(cost, g.best.distance) {
		g.writeIntra()
	} else {
		g.writeInter()
	}
}

func (p *interPlan) isBare() bool { return p.luma.blocks == 0 && p.chroma.empty() }

// planInter plans the current macroblock with the best motion, and returns the cost.
func (g *generalCoder) planInter() int {
	p, m, prediction := &g.inter, g.best.motion, g.best.prediction
	p.motion, p.prediction, p.chroma.prediction = m, prediction, g.predictMovedChroma(m)
	g.quantize(&g.set.inter, &p.luma, g.luma[:], prediction)
	cost := p.luma.trim(lumaBlocksBits) + g.planChroma(&p.chroma, &g.set.interChroma, &g.chroma)
	if m != (motion{v: g.skip}) || !p.isBare() {
		cost += (writtenBits + g.bits(m)) * bitCost
	}
	return cost
}

func (g *generalCoder) predictMovedChroma(m motion) plane {
	window := g.refs[m.ref&1].chromaAt(g.x/2+(m.v.x()>>3), g.y/2+(m.v.y()>>3))
	if m.v&chromaFraction == 0 {
		return window
	}
	buffer := &g.inter.chroma.buffers[0]
	g.blendChroma(buffer, window, m.v.x()&7, m.v.y()&7)
	return buffer.plane()
}

// writeCopy codes a macroblock whose luma was drawn exactly where m points.
func (g *generalCoder) writeCopy(m motion) {
	p := &g.inter
	p.motion, p.prediction, p.chroma.prediction = m, g.whole(g.refs[m.ref&1], m.v), g.predictMovedChroma(m)
	p.luma.blocks, p.chroma.blocks, p.chroma.dcMask = 0, 0, 0
	// After an odd number of samples, chroma is a blend, and may need correcting.
	if m.v&chromaFraction != 0 && g.distance(g.chroma[:], p.chroma.prediction) > g.set.sadPerBit/2 {
		g.planChroma(&p.chroma, &g.set.interChroma, &g.chroma)
	}
	g.writeInter()
}

func (g *generalCoder) writeInter() {
	s, p := g.slice, &g.inter
	if p.ref == lastFrame {
		*g.trail(0, 0) = p.v
	}
	if luma := g.cur.lumaAt(g.x, g.y); p.luma.blocks == 0 {
		g.copyRows(luma, p.prediction, mbSize, mbSize)
	} else {
		g.reconstruct(&g.set.inter, &p.luma, luma, p.prediction)
	}
	g.decodeChroma(g.cur.chromaAt(g.x/2, g.y/2), &p.chroma)
	if p.isBare() {
		s.writeMoved(p.motion, &g.forecast)
		return
	}
	s.openInter(p.motion, &g.forecast, quarters(p.luma.blocks)|p.chroma.chromaPattern())
	s.writeLuma(&s.luma, &p.luma)
	s.writeChroma(&p.chroma.residual)
}

func (g *generalCoder) reconstruction(m *image.YCbCr) {
	for y := range m.Rect.Dy() {
		copy(m.Y[y*m.YStride:][:m.YStride], g.cur.lumaAt(0, y).pix)
	}
	splitChroma(m, g.cur.chromaAt(0, 0))
}
