package h264

import "math/bits"

// maxMacroblockBytes is room for any macroblock: well above the 3,200 bits that
// the standard allows one.
const maxMacroblockBytes = 2048

// How hard to try depends on the estimated bits of the best inter luma so far.
const (
	nearSearchBits  = 20  // above this, search for a closer match
	exactSearchBits = 60  // above this, search further for an exact one
	surelyInterBits = 60  // above this, try intra
	surelyIntraBits = 250 // from this on, take intra

	intraHeaderBits = 30 // what intra is charged beyond its levels
)

type mbKind uint8

const (
	inter mbKind = iota
	intra
	absent // outside the picture
)

// An mbState is what later macroblocks need to know of one. The zero value is a
// skipped one that did not move.
type mbState struct {
	counts acCounts
	v      vector // zero unless inter
	kind   mbKind
}

func absentState() mbState {
	none := [4]uint8{absentCount, absentCount, absentCount, absentCount}
	return mbState{kind: absent, counts: acCounts{none, none}}
}

// holdsSkipStill reports whether a skipped macroblock to the right of s, or below
// it, has the zero vector whatever its other neighbours do.
func (s *mbState) holdsSkipStill() bool { return s.kind != intra && s.v == vector{} }

// A macroblock is the one being coded, with the ways of coding it that were tried.
type macroblock struct {
	x, y    int
	pixels  pixelBlock
	samples sampleBlock
	inter   interPlan
	intra   intraPlan
}

// An interPlan codes a macroblock as a difference from the last frame. Its luma
// is exact wherever the frame changed.
type interPlan struct {
	match
	chroma chromaResidual
}

// load makes macroblock x, y the current one.
func (e *Encoder) load(strip plane, x, y int) {
	e.mb.x, e.mb.y = x, y
	e.gather(&e.mb.pixels, strip, x)
	e.cur.touch(x, y, 1)
}

// codePredicted codes the current macroblock of a P slice in the cheapest way.
func (e *Encoder) codePredicted() {
	mb := &e.mb
	predicted, skip := e.predictVectors()
	e.findMotion(predicted, skip)
	plan := &mb.inter
	if plan.changed == 0 {
		e.writeMoved(plan.v, predicted, skip)
		return
	}
	switch {
	case e.chooseIntra():
		e.endSkipRun()
		e.writeIntra(intraTypesInP)
	case plan.nonzero == 0 && plan.chroma.pattern() == noChroma:
		e.writeMoved(plan.v, predicted, skip)
	default:
		e.writeInter(predicted)
	}
}

// chooseIntra reports whether intra takes fewer bits than the current macroblock's
// match, and completes the plan of the winner.
func (e *Encoder) chooseIntra() bool {
	mb := &e.mb
	plan := &mb.inter
	interChroma := func() int { return e.quantizeChroma(&plan.chroma, &mb.samples, e.ref.chromaAt(mb.x, mb.y, plan.v)) }
	if plan.lumaBits <= surelyInterBits {
		interChroma()
		return false
	}
	// Whichever leads on luma adds its chroma first. If it still leads, the other need not.
	excess := e.planIntraLuma() - plan.lumaBits - plan.vectorBits
	if sure := plan.lumaBits >= surelyIntraBits; sure || excess < 0 {
		excess += e.planIntraChroma()
		return sure || excess < 0 || excess < interChroma()
	}
	excess -= interChroma()
	return excess < 0 && excess+e.planIntraChroma() < 0
}

func (e *Encoder) endSkipRun() {
	e.unsigned(e.skipped)
	e.skipped = 0
}

// writeMoved codes the current macroblock as a plain copy from where v points.
func (e *Encoder) writeMoved(v, predicted, skip vector) {
	e.carry(e.mb.x, e.mb.y, 1, v)
	e.row[e.mb.x+1] = mbState{v: v}
	if v == skip {
		e.skipped++
		return
	}
	e.interHeader(v, predicted, 0)
}

// interHeader writes a P_L0_16x16 macroblock up to its residual (7.3.5).
func (e *Encoder) interHeader(v, predicted vector, pattern uint32) {
	e.endSkipRun()
	dx, dy := quarterSamples*int(v.x-predicted.x), quarterSamples*int(v.y-predicted.y)
	header := unsignedCode(0).then(signedCode(dx)).then(signedCode(dy)).then(e.tables.interPatterns[pattern])
	if pattern != 0 {
		header = header.then(signedCode(0)) // mb_qp_delta
	}
	e.put(header)
}

func (e *Encoder) writeInter(predicted vector) {
	mb := &e.mb
	plan := &mb.inter
	// Gather the pixels' bits into one for each quarter of the macroblock.
	z := plan.nonzero | plan.nonzero>>1
	z |= z >> 4
	quarters := z&1 | z>>1&2 | z>>6&4 | z>>7&8
	e.interHeader(plan.v, predicted, quarters|uint32(plan.chroma.pattern())<<4)
	for lone := &e.tables.loneDC; quarters != 0; quarters &= quarters - 1 {
		q := bits.TrailingZeros32(quarters)
		first := q&1*2 + q&2*4
		for _, i := range [...]int{first, first + 4} {
			left, right := lone[uint(plan.luma[i&15])%loneDCLevels], lone[uint(plan.luma[(i+1)&15])%loneDCLevels]
			e.put(left)
			e.put(right)
		}
	}
	e.row[mb.x+1] = mbState{v: plan.v}
	e.addLuma(e.cur.lumaAt(mb.x, mb.y, vector{}), e.ref.lumaAt(mb.x, mb.y, plan.v), &plan.luma)
	e.writeChroma(&plan.chroma, e.ref.chromaAt(mb.x, mb.y, plan.v))
}

// The chroma part of coded_block_pattern.
const (
	noChroma = iota
	onlyChromaDC
	allChroma
)

// dcBits has the bit of each block's DC level, in four masks side by side.
const dcBits = 0x8000_8000_8000_8000

func (r *chromaResidual) pattern() int {
	switch nonzero := r.nonzero[0] | r.nonzero[1]; {
	case nonzero&^dcBits != 0:
		return allChroma
	case nonzero != 0:
		return onlyChromaDC
	}
	return noChroma
}

// writeChroma writes the current macroblock's chroma residual, and decodes it.
func (e *Encoder) writeChroma(r *chromaResidual, prediction plane) {
	mb := &e.mb
	dst, pattern := e.cur.chromaAt(mb.x, mb.y, vector{}), r.pattern()
	if pattern == noChroma {
		e.copyRows(dst, prediction, chromaRow, chromaSide)
		return
	}
	e.reconstructChroma(dst, prediction, r)
	e.writeChromaLevels(&e.bitWriter, r, pattern == allChroma, &e.row[mb.x+1].counts, &e.row[mb.x].counts, &e.above[mb.x+1].counts)
}
