package h264

import "sync"

// Every choice goes to the lowest cost, which adds up bits and error. Error is squared, and
// measured in sixteenths of the quantizer's step, so the prices here hold at any QP.
const bitCost = 32

const (
	finestQP   = 12 // below it, DC levels are scaled with rounding
	coarsestQP = 51
	blankQP    = coarsestQP + 1 // not of the standard: the coarsest, and no levels at all
)

// steps holds the numbers for quantizing one kind of block, by 4*column + row.
type steps struct {
	// A coefficient's size, in sixteenths of a step, is 4 * itself * factor >> 16.
	// Its level is (size + round) >> 4, and decodes as level * scale.
	factor, round [16]uint16
	scale         [16]int16

	price      [16]uint16 // the cost of a level that is not zero
	sizePrices [32]uint8  // a quarter of what each size adds to that, twice over
	blockPrice [16]uint16 // the cost of having any levels, the same throughout
	scan       [32]uint8  // where each bit of a mask comes from, twice over; 0x80 for nowhere
	bits       [16]uint16 // the reverse: each level's bit in a mask
}

// What becomes of the DC coefficients of a macroblock's blocks.
const (
	dcInBlocks = iota
	dcOfLuma   // they form a 4x4 block of their own
	dcOfChroma // they form a 2x2 block for each plane
)

// A quantizer turns the difference from a prediction into a residual, and back.
type quantizer struct {
	ac, dc steps
	strips int // of four 4x4 blocks side by side
	dcKind int

	// spread and gather are byte shuffles, from a row of a plane to the words of a strip, and back.
	spread, gather [32]uint8
}

// A quantizerSet is all that is needed at one QP.
type quantizerSet struct {
	inter, intra4, intra16   quantizer
	interChroma, intraChroma quantizer
	lone, flatDC             steps // for the luma of flat macroblocks

	sadPerBit  int // in sixteenths: what a bit is worth, as a sum of absolute differences
	modePrices [intra4Modes]modePrices
}

// quantizerSets makes each set when it is first needed, by whether it is for flat macroblocks, and by QP.
var quantizerSets = func() (sets [2][blankQP + 1]func() *quantizerSet) {
	for i := range sets {
		for qp := range sets[i] {
			sets[i][qp] = sync.OnceValue(func() *quantizerSet { return newQuantizerSet(qp, i == 1) })
		}
	}
	return sets
}()

// chromaOffset is chroma_qp_index_offset. Flat macroblocks have most of their error in chroma.
func chromaOffset(flat bool) int {
	return -int(bit(flat))
}

// A tariff is what levels are taken to cost, in eighths of a bit.
type tariff struct {
	round        int // in sixteenths of a step
	block, level int
	position     int // for each place along the scan
}

func newQuantizerSet(qp int, flat bool) *quantizerSet {
	blank := qp == blankQP
	qp = min(qp, coarsestQP)
	chromaQP := min(qp+chromaOffset(flat), coarsestQP)
	if chromaQP >= 30 {
		chromaQP = highChromaQP[chromaQP-30]
	}
	var (
		interAC = tariff{round: 5, block: 16, level: 32, position: 2}
		intraAC = tariff{round: 7, block: 12, level: 32, position: 2}
		dc      = tariff{round: 7, block: 0, level: 24, position: 1}
		lone    = tariff{round: 7, level: 40}
	)
	t := sharedBinTables()
	set := &quantizerSet{
		inter:       newQuantizer(qp, dcInBlocks, interAC, dc),
		intra4:      newQuantizer(qp, dcInBlocks, intraAC, dc),
		intra16:     newQuantizer(qp, dcOfLuma, intraAC, dc),
		interChroma: newQuantizer(chromaQP, dcOfChroma, interAC, dc),
		intraChroma: newQuantizer(chromaQP, dcOfChroma, intraAC, dc),
		lone:        newDCSteps(scaleAt(qp, 0), scaleAt(qp, 0), lone, nil),
		flatDC:      newDCSteps(scaleAt(qp, 0), scaleAt(qp, 0)/4, dc, t.flatLumaDC.index[:]),
		sadPerBit:   scaleAt(qp, 0) * 5 / 16,
	}
	for predicted := range set.modePrices {
		set.modePrices[predicted] = newModePrices(predicted, 4*set.sadPerBit/16)
	}
	if blank {
		for _, q := range []*quantizer{&set.inter, &set.intra4, &set.intra16, &set.interChroma, &set.intraChroma} {
			q.ac.factor, q.dc.factor = [16]uint16{}, [16]uint16{}
		}
		set.lone.factor, set.flatDC.factor = [16]uint16{}, [16]uint16{}
	}
	return set
}

func scaleAt(qp, odd int) int { return levelScales[qp%6][odd] << (qp / 6) }

func newQuantizer(qp, dcKind int, ac, dc tariff) quantizer {
	q := quantizer{ac: newSteps(ac), strips: 4, dcKind: dcKind}
	gains := [3]int{16, 20, 25} // of the transform and its inverse together, times 64
	for n, position := range zigzag {
		i, odd := position%4*4+position/4, int(position&1+position>>2&1)
		q.ac.set(i, n, scaleAt(qp, odd)*gains[odd], scaleAt(qp, odd), ac)
	}
	for i := range uint8(16) {
		q.spread[2*i], q.spread[2*i+1], q.gather[i] = i, 0x80, i
		if dcKind == dcOfChroma {
			q.spread[2*i], q.gather[i] = i%8*2+i/8, i%2*8+i/2
		}
		q.gather[16+i] = q.gather[i]
	}
	switch scale := scaleAt(qp, 0); dcKind {
	case dcOfLuma:
		q.ac.factor[0], q.dc = 0, newDCSteps(scale, scale/4, dc, sharedBinTables().lumaDC.index[:])
	case dcOfChroma:
		q.ac.factor[0], q.dc, q.strips = 0, newDCSteps(2*scale, scale/2, dc, []uint8{0, 4, 1, 5, 8, 12, 9, 13}), 2
	}
	return q
}

// newDCSteps returns steps that are alike throughout, of so many quarters. Without a scan,
// the levels are in blocks of their own.
func newDCSteps(quarters, scale int, t tariff, scan []uint8) steps {
	s := newSteps(t)
	for i := range uint8(16) {
		s.set(i, int(i), 16*quarters, scale, t)
		s.scan[i], s.scan[16+i] = 0x80, 0x80
	}
	for n, i := range scan {
		s.set(i, n, 16*quarters, scale, t)
	}
	return s
}

func newSteps(t tariff) (s steps) {
	sizes := [16]uint8{0, 0, 14, 22, 28, 33, 37, 41, 44, 47, 50, 52, 54, 56, 58, 66}
	for i := range 16 {
		s.round[i], s.blockPrice[i] = uint16(t.round), uint16(t.block*bitCost/8)
		s.sizePrices[i], s.sizePrices[16+i] = sizes[i], sizes[i]
	}
	return s
}

// set describes the level kept at i, which is the nth in the scan. Its step is in 64ths.
func (s *steps) set(i uint8, n, step, scale int, t tariff) {
	s.bits[i] = 1 << n
	s.factor[i], s.scale[i] = uint16((4*64<<16+step/2)/step), int16(scale)
	s.price[i], s.scan[n], s.scan[16+n] = uint16((t.level+n*t.position)*bitCost/8), i, i
}
