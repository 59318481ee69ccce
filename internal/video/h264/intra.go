package h264

import "encoding/binary"

// The Intra_16x16 modes that keep each game pixel flat, numbered as for luma.
// Chroma numbers the same three in reverse.
const (
	fromAbove = iota
	fromLeft
	fromMean
	intraModes
)

const (
	intraTypesInP = 5 // what a P slice adds to an intra mb_type
	midGrey       = 128
)

// An intraPlan codes a macroblock as Intra_16x16 with DC levels alone. Those get
// a Hadamard transform of their own, which here spans the 4x4 game pixels. On
// busy art that is several times smaller than 16 lone levels.
type intraPlan struct {
	mode       int
	luma       [intraModes]lumaResidual
	chroma     chromaResidual
	prediction plane // of chroma
	buffer     [chromaSide * chromaRow]byte
}

// planIntraLuma chooses an intra mode for the current macroblock, and estimates its
// bits but for chroma.
func (e *Encoder) planIntraLuma() int {
	const eachByte, eachHalf = 0x01010101, 1<<32 | 1
	mb := &e.mb
	plan, luma := &mb.intra, e.cur.luma
	at := mb.y*mbSide*luma.stride + mb.x*lumaRow
	costs := [intraModes]int{1 << 30, 1 << 30}
	sum, sides := uint32(0), 0
	if mb.y > 0 {
		row := binary.LittleEndian.Uint32(luma.pix[at-luma.stride:])
		pairs := row&0x00ff00ff + row>>8&0x00ff00ff
		sum, sides = pairs&0xffff+pairs>>16, 1
		costs[fromAbove] = e.transformLuma(&plan.luma[fromAbove], &mb.samples, uint64(row)*eachHalf, uint64(row)*eachHalf)
	}
	if mb.x > 0 {
		column := luma.pix[at-1:]
		a, b, c, d := uint64(column[0]), uint64(column[luma.stride]), uint64(column[2*luma.stride]), uint64(column[3*luma.stride])
		sum, sides = sum+uint32(a+b+c+d), sides+1
		costs[fromLeft] = e.transformLuma(&plan.luma[fromLeft], &mb.samples, (a|b<<32)*eachByte, (c|d<<32)*eachByte)
	}
	mean := uint64(midGrey)
	if sides > 0 {
		mean = uint64(sum+1<<sides) >> (sides + 1)
	}
	mean *= eachByte * eachHalf
	costs[fromMean] = e.transformLuma(&plan.luma[fromMean], &mb.samples, mean, mean)

	// The low bits carry the mode, so that choosing needs no branch.
	rank := func(mode int) int { return costs[mode]<<2 | mode }
	best := min(rank(fromAbove), rank(fromLeft), rank(fromMean))
	plan.mode = best & 3
	return intraHeaderBits + best>>2
}

// planIntraChroma completes the plan, and estimates the bits that it adds.
func (e *Encoder) planIntraChroma() int {
	e.predictChroma()
	return e.quantizeChroma(&e.mb.intra.chroma, &e.mb.samples, e.mb.intra.prediction)
}

// predictChroma predicts in the direction that suited luma (8.3.4).
func (e *Encoder) predictChroma() {
	mb := &e.mb
	plan, chroma := &mb.intra, e.cur.chroma
	at := mb.y*chromaSide*chroma.stride + mb.x*chromaRow
	if plan.mode == fromAbove {
		plan.prediction = plane{chroma.pix[at-chroma.stride:], 0}
		return
	}
	plan.prediction = plane{plan.buffer[:], chromaRow}
	fill := func(y int, left, right uint64) {
		binary.LittleEndian.PutUint64(plan.buffer[y*chromaRow:], left*eachLane)
		binary.LittleEndian.PutUint64(plan.buffer[y*chromaRow+8:], right*eachLane)
	}
	leftOf := func(y int) uint64 { return uint64(binary.LittleEndian.Uint16(chroma.pix[at+y*chroma.stride-2:])) }
	if plan.mode == fromLeft {
		for y := range chromaSide {
			pair := leftOf(y)
			fill(y, pair, pair)
		}
		return
	}

	// Each sum is of four samples, with Cb in its low half and Cr in its high one.
	spread := func(pair uint64) uint64 { return pair&0xff | pair>>8<<32 }
	var left, above [2]uint64
	if mb.x > 0 {
		for y := range chromaSide {
			left[y/4] += spread(leftOf(y))
		}
	}
	if mb.y > 0 {
		for half := range above {
			row := binary.LittleEndian.Uint64(chroma.pix[at-chroma.stride+8*half:])
			above[half] = (row&laneBytes)*eachLane>>48 | (row>>8&laneBytes)*eachLane>>48<<32
		}
	}
	mean := func(a, b uint64) uint64 {
		sum := (a + b + (4 | 4<<32)) >> 3
		return sum&0xff | sum>>24&0xff00
	}
	var means [4]uint64
	switch {
	case mb.x > 0 && mb.y > 0:
		means = [4]uint64{mean(left[0], above[0]), mean(above[1], above[1]), mean(left[1], left[1]), mean(left[1], above[1])}
	case mb.x > 0:
		upper, lower := mean(left[0], left[0]), mean(left[1], left[1])
		means = [4]uint64{upper, upper, lower, lower}
	case mb.y > 0:
		first, second := mean(above[0], above[0]), mean(above[1], above[1])
		means = [4]uint64{first, second, first, second}
	default:
		const grey = midGrey | midGrey<<8
		means = [4]uint64{grey, grey, grey, grey}
	}
	for y := range chromaSide / 2 {
		fill(y, means[0], means[1])
		fill(y+chromaSide/2, means[2], means[3])
	}
}

// writeIntra writes the planned macroblock (7.3.5), and decodes it.
func (e *Encoder) writeIntra(firstType int) {
	mb := &e.mb
	plan := &mb.intra
	luma := &plan.luma[plan.mode]
	mbType := firstType + 1 + plan.mode + 4*plan.chroma.pattern()
	e.put(unsignedCode(mbType).then(unsignedCode(fromMean - plan.mode)).then(signedCode(0))) // chroma mode, mb_qp_delta
	e.decodeLuma(luma)
	e.writeLumaLevels(&e.bitWriter, luma)
	e.copyRows(e.cur.lumaAt(mb.x, mb.y, vector{}), plane{luma.decoded[:], lumaRow}, lumaRow, mbSide)
	e.row[mb.x+1] = mbState{kind: intra}
	e.writeChroma(&plan.chroma, plan.prediction)
}
