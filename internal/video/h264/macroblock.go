package h264

// What a macroblock says before its residual (7.3.5), as bins (9.3.2 and 9.3.3.1).

type mbKind uint8

const (
	inter mbKind = iota // skipped or not
	intra4
	intra16
	absent // outside the picture
)

// A reference is a frame to predict from, numbered as in the slice's list.
type reference uint8

const (
	lastFrame reference = iota
	keyFrame            // a long-term reference, which still has the background that sprites have since crossed
	noFrame
)

// A vector points from a macroblock to its prediction, in quarters of a luma sample.
// It is one word, so that it is copied and compared as one.
type vector uint32

func newVector(x, y int) vector { return vector(uint16(x)) | vector(y)<<16 }

func (v vector) x() int { return int(int16(v)) }
func (v vector) y() int { return int(int32(v) >> 16) }

func (v vector) plus(w vector) vector  { return (v+w)&0xffff | (v&^0xffff + w&^0xffff) }
func (v vector) minus(w vector) vector { return (v-w)&0xffff | (v&^0xffff - w&^0xffff) }

// Masks for the fractions of a sample in a vector.
const (
	eachAxis              = 1<<16 | 1
	lumaFraction   vector = 3 * eachAxis
	chromaFraction vector = 7 * eachAxis
)

// A motion says where an inter macroblock's prediction is.
type motion struct {
	v   vector
	ref reference
}

// An mbState is what later macroblocks need to know of one. The zero value is a
// skipped one that did not move.
type mbState struct {
	v          vector // zero unless inter
	ref        reference
	kind       mbKind
	pattern    uint8 // coded_block_pattern
	chromaMode uint8
	coded      uint32   // a bit for each block with levels: see codedChroma
	difference [2]uint8 // the size of the vector's difference from its prediction, up to farDifference
}

const farDifference = 33

var absentState = mbState{kind: absent, ref: noFrame, pattern: 15}

// holdsSkipStill reports whether a skipped macroblock to the right of s, or below
// it, has the zero vector whatever its other neighbours do.
func (s *mbState) holdsSkipStill() bool {
	return s.ref == lastFrame && s.v == 0 || s.kind == absent
}

// skipIsStill reports whether the next macroblock's neighbours hold it still if it is skipped.
func (s *slice) skipIsStill() bool {
	return s.row[s.x].holdsSkipStill() || s.above[s.x+1].holdsSkipStill()
}

// A forecast is the vectors that the next macroblock's neighbours suggest.
type forecast struct {
	predicted [noFrame]vector // what its own is coded against, by reference (8.4.1.3)
	skip      vector          // what it takes if it is skipped (8.4.1.1)
}

func (s *slice) forecast(f *forecast) {
	a, b, c := &s.row[s.x], &s.above[s.x+1], &s.above[s.x+2]
	if c.kind == absent {
		c = &s.above[s.x]
	}
	*f = forecast{}
	if a.v|b.v|c.v == 0 {
		return
	}
	// By a bit for each neighbour that has the same reference. If just one has, its vector is taken.
	middle := newVector(median(a.v.x(), b.v.x(), c.v.x()), median(a.v.y(), b.v.y(), c.v.y()))
	if b.kind == absent {
		middle = a.v
	}
	choices := [8]vector{middle, a.v, b.v, middle, c.v, middle, middle, middle}
	same := uint32(1)<<(4*a.ref&15) | 2<<(4*b.ref&15) | 4<<(4*c.ref&15)
	f.predicted = [noFrame]vector{choices[same&7], choices[same>>4&7]}
	if !a.holdsSkipStill() && !b.holdsSkipStill() {
		f.skip = f.predicted[lastFrame]
	}
}

func median(a, b, c int) int { return max(min(a, b), min(max(a, b), c)) }

// bits estimates what it takes to say m.
func (f *forecast) bits(m motion) int {
	return differenceBits(m.v, f.predicted[m.ref&1]) + 2*int(m.ref)
}

// writeMoved writes a macroblock that has no residual.
func (s *slice) writeMoved(m motion, f *forecast) {
	if m == (motion{v: f.skip}) {
		s.skip(1, m.v)
		return
	}
	s.openInter(m, f, 0)
	s.close()
}

// openInter writes a P_L0_16x16 macroblock up to its residual.
func (s *slice) openInter(m motion, f *forecast, pattern uint8) {
	own, left, above := s.open()
	own.v, own.ref = m.v, m.ref
	*(*[4]bin)(s.queue[s.queued:]) = [4]bin{interTypeContext << 1, (interTypeContext + 1) << 1, (interTypeContext + 2) << 1}
	s.queued += 3
	if s.references > 1 {
		s.put(referenceContext+int(left.ref&keyFrame+2*(above.ref&keyFrame)), uint32(m.ref))
		s.queue[s.queued] = newBin(referenceContext+4, 0)
		s.queued += uint16(m.ref)
	}
	p := f.predicted[m.ref&1]
	own.difference[0] = s.writeDifference(0, int32(m.v.x()-p.x()), left.difference[0]+above.difference[0])
	own.difference[1] = s.writeDifference(1, int32(m.v.y()-p.y()), left.difference[1]+above.difference[1])
	s.writePattern(own, left, above, pattern)
}

// writeDifference writes one axis of mvd_l0, given the sum of the neighbours' sizes, and returns its own.
func (s *slice) writeDifference(axis int, d int32, around uint8) uint8 {
	size, at := abs(d), s.queued
	*(*[12]bin)(s.queue[at:]) = s.differences[axis&1]
	s.queue[at] += bin(bit(around > 2)+bit(around >= farDifference)) << 1
	at += uint16(min(size, differenceOnes-1))
	if int(size) < len(s.differenceTails) {
		s.queue[at] ^= s.differenceTails[size] | bypass(uint32(d)>>31, 0)
		s.queued = at + 1
	} else {
		s.queued = at + 1
		s.writeEscape(uint32(size-differenceOnes), differenceOrder, d < 0)
	}
	return uint8(min(size, farDifference))
}

// writePattern writes coded_block_pattern, and mb_qp_delta if there will be a residual.
func (s *slice) writePattern(own, left, above *mbState, pattern uint8) {
	own.pattern = pattern
	p, a, b := bin(pattern), bin(left.pattern), bin(above.pattern)
	const luma, chroma = (lumaPatternContext + 3) << 1, chromaPatternContext << 1
	q := (*[7]bin)(s.queue[s.queued:])
	q[0], q[1] = luma-a&2-b&4+p&1, luma-p&1<<1-b>>1&4+p>>1&1
	q[2], q[3] = luma-a>>2&2-p&1<<2+p>>2&1, luma-p>>1&2-p&2<<1+p>>3&1
	some := (p>>4 | p>>5) & 1
	q[4] = chroma + (a>>3|a>>4)&2 + (b>>2|b>>3)&4 + some
	q[5] = chroma + 8 + a>>4&2 + b>>3&4 + p>>5
	q[5+some&1] = qpDeltaContext << 1
	s.queued += uint16(5 + uint32(some) + bit(pattern != 0))
}

// The Intra_16x16 modes, numbered as for luma.
const (
	fromAbove = iota
	fromLeft
	fromMean
	fromSlope
	intraModes
)

// openIntra starts an intra macroblock with the first bins of its type.
func (s *slice) openIntra(kind mbKind) (own, left, above *mbState) {
	own, left, above = s.open()
	own.kind, own.ref = kind, noFrame
	if s.key {
		s.put(keyTypeContext+int(bit(left.kind == intra16)+bit(above.kind == intra16)), bit(kind == intra16))
	} else {
		s.put(interTypeContext, 1)
		s.put(intraTypeContext, bit(kind == intra16))
	}
	return own, left, above
}

// openIntra16 writes an Intra_16x16 macroblock up to its residual.
func (s *slice) openIntra16(mode, chromaMode int, pattern uint8) {
	own, left, above := s.openIntra(intra16)
	own.pattern = pattern
	// In a key frame, each of the last five bins has a context of its own.
	context, apart := intraTypeContext+1, 0
	if s.key {
		context, apart = keyTypeContext+3, 1
	}
	s.put(endContext, 0) // not I_PCM
	s.put(context, uint32(pattern&1))
	s.put(context+1, bit(pattern >= onlyChromaDC))
	s.queue[s.queued] = newBin(context+1+apart, bit(pattern >= allChroma))
	s.queued += uint16(bit(pattern >= onlyChromaDC))
	s.put(context+2+apart, uint32(mode>>1))
	s.put(context+2+2*apart, uint32(mode&1))
	s.writeChromaMode(own, left, above, chromaMode)
	s.put(qpDeltaContext, 0)
}

func (s *slice) writeChromaMode(own, left, above *mbState, mode int) {
	const later = (chromaModeContext + 3) << 1
	n := [intraModes]uint8{fromMean: 0, fromLeft: 1, fromAbove: 2, fromSlope: 3}[mode&3]
	own.chromaMode = n
	q := (*[3]bin)(s.queue[s.queued:])
	q[0] = newBin(chromaModeContext+int(bit(left.chromaMode != 0)+bit(above.chromaMode != 0)), bit(n > 0))
	q[1], q[2] = later|bin(bit(n > 1)), later|bin(bit(n > 2))
	s.queued += min(uint16(n)+1, 3)
}

// blockOrder is the order of the 4x4 luma blocks in a macroblock, as 4*row + column.
var blockOrder = [16]uint8{0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15}

// A modeGrid has the Intra_4x4 modes of a macroblock and of the blocks left of and above it.
type modeGrid [64]uint8

// cell returns where a modeGrid keeps block 4*row + column.
func cell(block uint8) uint8 { return (9 + block + block&12) & 63 }

// predicted returns the mode that is cheapest to say for a block (8.3.1.1).
func (g *modeGrid) predicted(block uint8) uint8 {
	return uint8(min(uint(g[(cell(block)-1)&63]), uint(g[(cell(block)-8)&63])))
}

// surround gives g the modes around the next macroblock, which is not on the top or left edge.
func (s *slice) surround(g *modeGrid) {
	_, left, above := s.states()
	for i := range 4 {
		g[8+8*i], g[1+i] = fromMean, fromMean
		if left.kind == intra4 {
			g[8+8*i] = s.modes[s.x-1][4*i+3]
		}
		if above.kind == intra4 {
			g[1+i] = s.modes[s.x][12+i]
		}
	}
}

// openIntra4 writes an Intra_4x4 macroblock up to its residual.
func (s *slice) openIntra4(g *modeGrid, chromaMode int, pattern uint8) {
	own, left, above := s.openIntra(intra4)
	modes, at := &s.modes[s.x], s.queued
	for _, block := range &blockOrder {
		mode, predicted := g[cell(block)], g.predicted(block)
		modes[block&15] = mode
		const other = otherModeContext << 1
		rest, same := bin(uint32(mode)-bit(mode > predicted)), bit(mode == predicted)
		q := (*[4]bin)(s.queue[at:])
		q[0], q[1], q[2], q[3] = newBin(sameModeContext, same), other|rest&1, other|rest>>1&1, other|rest>>2&1
		at += uint16(4 - 3*same)
	}
	s.queued = at
	s.writeChromaMode(own, left, above, chromaMode)
	s.writePattern(own, left, above, pattern)
}
