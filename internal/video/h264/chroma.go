package h264

import (
	"encoding/binary"
	"math/bits"
)

// The portable kernels that make and decode chroma residuals.

// A chromaResidual is the four blocks of Cb and of Cr in a macroblock. In place of its
// own DC level, block b holds level b of its plane's DC block.
type chromaResidual struct {
	levels         [128]int16 // see chromaIndex
	nonzero, large [2]uint64  // by plane: each block's mask, from the low end
}

// chromaIndex returns where a block of plane p keeps its level at 4*row + column.
func chromaIndex(p, block int, position uint8) int {
	return block/2*64 + int(position%4)*16 + block%2*8 + int(position/4)*2 + p
}

// A quantizer holds the numbers for each position in a chroma block. A coefficient's
// level is (size + bias) * factor >> 16, and it decodes as level * scale.
type quantizer struct {
	bias, factor, scale [16]int32

	// These are by bit of a block's mask.
	position [16]uint8
	deadZone [16]uint64 // in each lane, the largest size whose level is zero
	index    [64]uint8  // chromaIndex, for Cb's four blocks
}

func newQuantizer() (q quantizer) {
	// By QP%6, then by how many of the row and the column are odd (8.5.9).
	scales := [6][3]int32{{10, 13, 16}, {11, 14, 18}, {13, 16, 20}, {14, 18, 23}, {16, 20, 25}, {18, 23, 29}}
	gains := [3]int32{16, 20, 25} // of the transform and its inverse together, times 64
	for i := range q.scale {
		odd := i&1 + i>>2&1
		q.scale[i] = scales[chromaQP%6][odd] << (chromaQP / 6)
		step, rounding := q.scale[i]*gains[odd], int32(acRounding) // in 64ths
		if i == 0 {
			q.scale[i], step, rounding = q.scale[i]/2, 2*step, dcRounding
		}
		q.factor[i], q.bias[i] = (64<<16+step/2)/step, (step*rounding+512)/(16*64)
	}
	for i := range q.index {
		position := zigzag[15-i%16]
		q.position[i%16], q.index[i] = position, uint8(chromaIndex(0, i/16, position))
		q.deadZone[i%16] = uint64(0xffff/q.factor[position]-q.bias[position]) * eachLane
	}
	return q
}

// A blockSet is the four blocks of a chroma plane, a lane each, by 4*row + column.
type blockSet [16]uint64

// blockRows returns row y of all four blocks, a column to a word. Each lane is a Cb and a Cr.
func blockRows(p plane, y int) (_, _, _, _ uint64) {
	upper, lower := p.row(y, chromaRow), p.row(y+4, chromaRow)
	return transpose(load64(upper), load64(upper[8:]), load64(lower), load64(lower[8:]))
}

func forward(a, b, c, d uint64) (_, _, _, _ uint64) {
	a, b, c, d = a+d, b+c, b-c, a-d
	return a + b, 2*d + c, a - b, d - 2*c
}

// inverse is one dimension of 8.5.12.2.
func inverse(a, b, c, d uint64) (_, _, _, _ uint64) {
	// The halving is shiftLanes, written out so that this function can be inlined.
	const low15, offset = 0x7fff * eachLane, laneTops / 2
	a, b, c, d = a+c, b+(d+laneTops)>>1&low15-offset, a-c, (b+laneTops)>>1&low15-offset-d
	return a + b, c + d, c - d, a - b
}

// transformDC is the 2x2 transform of a plane's DC coefficients, and its own inverse.
func transformDC(w uint64) uint64 {
	const signsB, signsC, signsD = 1 - 1<<16 + 1<<32 - 1<<48, 1 + 1<<16 - 1<<32 - 1<<48, 1 - 1<<16 - 1<<32 + 1<<48
	w = (w + laneTops) ^ laneTops
	return uint64(int64(int16(w))*eachLane + int64(int16(w>>16))*signsB + int64(int16(w>>32))*signsC + int64(int16(w>>48))*signsD)
}

// quantizeChroma codes src against a prediction, and estimates its bits.
func (k *portable) quantizeChroma(r *chromaResidual, src *sampleBlock, prediction plane) int {
	*r = chromaResidual{}
	var cb, cr blockSet
	var left, right uint64 // the source, which is the same for two rows and two columns
	for y := range 4 {
		if y%2 == 0 {
			left, right = src.chromaLanes(y*2), src.chromaLanes(y*2+1)
		}
		a, b, c, d := blockRows(prediction, y)
		to := (*[4]uint64)(cb[4*y:])
		to[0], to[1], to[2], to[3] = forward(left&laneBytes-a&laneBytes, left&laneBytes-b&laneBytes, right&laneBytes-c&laneBytes, right&laneBytes-d&laneBytes)
		to = (*[4]uint64)(cr[4*y:])
		to[0], to[1], to[2], to[3] = forward(left>>8&laneBytes-a>>8&laneBytes, left>>8&laneBytes-b>>8&laneBytes, right>>8&laneBytes-c>>8&laneBytes, right>>8&laneBytes-d>>8&laneBytes)
	}
	return k.quantizePlane(r, 0, &cb) + k.quantizePlane(r, 1, &cr)
}

// chromaLanes returns game pixel i of the first block and its like in the others, as blockRows does.
func (s *sampleBlock) chromaLanes(i int) uint64 {
	c := (*[11][2]int16)(s.chroma[i:])
	pair := func(j int) uint64 { return uint64(uint16(c[j][0] | c[j][1]<<8)) }
	return pair(0) | pair(2)<<16 | pair(8)<<32 | pair(10)<<48
}

// quantizePlane finishes plane p, whose rows are transformed. Most levels are zero,
// so it first finds those that are not.
func (k *portable) quantizePlane(r *chromaResidual, p int, b *blockSet) (cost int) {
	for x := range 4 {
		b[x], b[x+4], b[x+8], b[x+12] = forward(b[x], b[x+4], b[x+8], b[x+12])
	}
	b[0] = transformDC(b[0])
	var zero, large uint64
	for i := range 16 {
		w, limit := b[k.position[i]%16], laneTops+k.deadZone[i]
		zero = zero>>1 | (limit+w)&(limit-w)&laneTops
	}
	for rest := ^zero; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest) & 63
		at := k.position[i&15] % 16
		c := int32(uint16((b[at]+laneTops)>>(i&48))) - 0x8000
		size := (abs(c) + k.bias[at]) * k.factor[at] >> 16
		r.levels[(int(k.index[i])+p)&127] = int16(size ^ c>>31 - c>>31)
		large |= uint64(bit(size > 1)) << i
		cost += int(k.tables.levelCosts[uint32(size)%levelRange])
	}
	r.nonzero[p], r.large[p] = ^zero, large
	return cost
}

// reconstructChroma decodes r (8.5.11).
func (k *portable) reconstructChroma(dst, prediction plane, r *chromaResidual) {
	var cb, cr blockSet
	k.decodePlane(&cb, r, 0)
	k.decodePlane(&cr, r, 1)
	for y := range 4 {
		add := func(old uint64, i int) uint64 {
			u, v := old&laneBytes+shiftLanes(cb[i&15], 6), old>>8&laneBytes+shiftLanes(cr[i&15], 6)
			return clampLanes(u) | clampLanes(v)<<8
		}
		a, b, c, d := blockRows(prediction, y)
		a, b, c, d = transpose(add(a, 4*y), add(b, 4*y+1), add(c, 4*y+2), add(d, 4*y+3))
		upper, lower := dst.row(y, chromaRow), dst.row(y+4, chromaRow)
		binary.LittleEndian.PutUint64(upper, a)
		binary.LittleEndian.PutUint64(upper[8:], b)
		binary.LittleEndian.PutUint64(lower, c)
		binary.LittleEndian.PutUint64(lower[8:], d)
	}
}

// decodePlane sets b, which is zero, to the residual of plane p in 64ths, ready to round down.
func (k *portable) decodePlane(b *blockSet, r *chromaResidual, p int) {
	if r.nonzero[p] == 0 {
		return
	}
	for rest := r.nonzero[p]; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest) & 63
		at := k.position[i&15] % 16
		b[at] += uint64(int32(r.levels[(int(k.index[i])+p)&127])*k.scale[at]) << (i & 48)
	}
	b[0] = transformDC(b[0]) + 32*eachLane
	for i := 0; i < 13; i += 4 {
		b[i], b[i+1], b[i+2], b[i+3] = inverse(b[i], b[i+1], b[i+2], b[i+3])
	}
	for x := range 4 {
		b[x], b[x+4], b[x+8], b[x+12] = inverse(b[x], b[x+4], b[x+8], b[x+12])
	}
}
