package h264

import (
	"encoding/binary"
	"math/bits"
)

// The portable kernels that make and decode luma residuals. Their data, and chroma's, is
// laid out as the vector kernels find it convenient.

const (
	// lumaQP is fixed by the method: at 16, a lone DC level is exactly the change in
	// its game pixel, and a level of the luma DC block is a quarter of one.
	lumaQP = 16

	// chromaQP trades size against the colour of sharp edges. Below 30 it needs no mapping.
	chromaQP = 17

	// Chroma levels round up from this many sixteenths below the next. AC rounds
	// toward zero more, which saves bits; DC keeps flat colours true.
	acRounding, dcRounding = 5, 7
)

// levelBits estimates the cost of a level in a transformed block, by the bit length of
// its size; loneBits does so for a lone one.
var (
	levelBits = [8]uint8{0, 4, 5, 6, 7, 8, 9, 10}
	loneBits  = [8]uint8{0, 5, 10, 16, 26, 35, 35, 35}
)

func estimate(table *[8]uint8, level int32) int {
	return int(table[bits.Len32(uint32(min(abs(level), 127)))%8])
}

// subtractLuma sets levels to src less ref at the changed pixels, and zero elsewhere.
// It returns a bit for each that is not zero, and an estimate of their bits.
func (k *portable) subtractLuma(levels *[16]int16, src *sampleBlock, ref plane, changed uint32) (nonzero uint32, cost int) {
	var old [16]byte
	*(*[4]byte)(old[:]), *(*[4]byte)(old[4:]) = [4]byte(ref.row(0, lumaRow)), [4]byte(ref.row(1, lumaRow))
	*(*[4]byte)(old[8:]), *(*[4]byte)(old[12:]) = [4]byte(ref.row(2, lumaRow)), [4]byte(ref.row(3, lumaRow))
	*levels = [16]int16{}
	for costs := &k.tables.loneCosts; changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(changed) & 15
		level := src.luma[i] - int16(old[i])
		levels[i] = level
		nonzero |= bit(level != 0) << i
		cost += int(costs[uint16(level)%levelRange])
	}
	return nonzero, cost
}

// addLuma decodes the levels of subtractLuma.
func (*portable) addLuma(dst, ref plane, levels *[16]int16) {
	for y := range mbSide {
		to, from, add := dst.row(y, lumaRow), ref.row(y, lumaRow), (*[4]int16)(levels[y*mbSide:])
		to[0], to[1], to[2], to[3] = from[0]+uint8(add[0]), from[1]+uint8(add[1]), from[2]+uint8(add[2]), from[3]+uint8(add[3])
	}
}

// A lumaResidual is the DC block of an Intra_16x16 macroblock.
type lumaResidual struct {
	levels       [16]int16 // see lumaIndex
	upper, lower uint64    // the prediction's bytes

	// Only the mode that is chosen needs these, so decodeLuma sets them.
	decoded        [16]uint8
	nonzero, large uint32 // the masks of blockKind
}

// lumaIndex returns where hadamard leaves the level that the standard has at 4*row + column.
func lumaIndex(position uint8) int {
	order := [4]int{0, 2, 3, 1}
	return 4*order[position/4] + order[position%4]
}

// hadamard transforms a 4x4 block, a row to a word. Doing so twice multiplies it by 16.
func hadamard(a, b, c, d uint64) (_, _, _, _ uint64) {
	// Whatever is added to a is added to all four.
	a, b, c, d = transpose(butterflies(a+laneTops, b, c, d))
	a, b, c, d = transpose(butterflies(a, b-laneTops, c-laneTops, d-laneTops))
	return a - laneTops, b - laneTops, c - laneTops, d - laneTops
}

func butterflies(a, b, c, d uint64) (_, _, _, _ uint64) {
	a, b, c, d = a+b, a-b, c+d, c-d
	return a + c, b + d, a - c, b - d
}

// transformLuma codes src against a prediction, given as its upper and lower
// eight bytes, and estimates its bits.
func (k *portable) transformLuma(r *lumaResidual, src *sampleBlock, upper, lower uint64) int {
	r.upper, r.lower = upper, lower
	row := func(y int) uint64 { return pack((*[4]int16)(src.luma[y*mbSide:])) }
	a, b, c, d := hadamard(row(0)-widen(upper), row(1)-widen(upper>>32), row(2)-widen(lower), row(3)-widen(lower>>32))
	costs := &k.tables.levelCosts
	quantize := func(to *[4]int16, w uint64) uint8 {
		negative := ^(w + laneTops) >> 15 & eachLane
		w = (shiftLanes(w+eachLane+negative, 2) + laneTops) ^ laneTops // to the nearest, and halves toward zero
		to[0], to[1], to[2], to[3] = int16(w), int16(w>>16), int16(w>>32), int16(w>>48)
		return costs[w%levelRange] + costs[w>>16%levelRange] + costs[w>>32%levelRange] + costs[w>>48%levelRange]
	}
	return int(quantize((*[4]int16)(r.levels[:]), a) + quantize((*[4]int16)(r.levels[4:]), b) +
		quantize((*[4]int16)(r.levels[8:]), c) + quantize((*[4]int16)(r.levels[12:]), d))
}

// decodeLuma completes what transformLuma made, and decodes it (8.5.10).
func (k *portable) decodeLuma(r *lumaResidual) {
	var masks uint32
	for i := range 16 {
		level := r.levels[k.tables.lumaDC.index[15-i]%16]
		masks = masks<<1 | bit(level != 0) | bit(uint16(level+1) > 2)<<16
	}
	r.nonzero, r.large = masks&0xffff, masks>>16
	row := func(y int) uint64 { return pack((*[4]int16)(r.levels[y*mbSide:])) ^ laneTops - laneTops }
	a, b, c, d := hadamard(row(0), row(1), row(2), row(3))
	prediction := [mbSide]uint64{r.upper, r.upper >> 32, r.lower, r.lower >> 32}
	for y, w := range [...]uint64{a, b, c, d} {
		binary.LittleEndian.PutUint32(r.decoded[y*lumaRow:], narrow(clampLanes(widen(prediction[y])+shiftLanes(w+2*eachLane, 2))))
	}
}
