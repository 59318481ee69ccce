package h264

import "math/bits"

// The portable kernels that make and decode residuals. Their data is laid out as
// the vector kernels find it convenient.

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
func (*portable) subtractLuma(levels *[16]int16, src *sampleBlock, ref plane, changed uint32) (nonzero uint32, cost int) {
	*levels = [16]int16{}
	for ; changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(changed) % 16
		levels[i] = src.luma[i] - int16(ref.pix[i/mbSide*ref.stride+i%mbSide])
		nonzero |= bit(levels[i] != 0) << i
		cost += estimate(&loneBits, int32(levels[i]))
	}
	return nonzero, cost
}

// addLuma decodes the levels of subtractLuma.
func (*portable) addLuma(dst, ref plane, levels *[16]int16) {
	for y := range mbSide {
		to, from := dst.at(0, y)[:lumaRow], ref.at(0, y)[:lumaRow]
		for x := range to {
			to[x] = from[x] + uint8(levels[y*mbSide+x])
		}
	}
}

// A lumaResidual is the DC block of an Intra_16x16 macroblock.
type lumaResidual struct {
	levels         [16]int16 // see lumaIndex
	decoded        [16]uint8
	nonzero, large uint32 // the masks of blockKind
}

// lumaIndex returns where hadamard leaves the level that the standard has at 4*row + column.
func lumaIndex(position uint8) int {
	order := [4]int{0, 2, 3, 1}
	return 4*order[position/4] + order[position%4]
}

// hadamard transforms a 4x4 block. Doing so twice multiplies it by 16.
func hadamard(b *[16]int32) {
	butterflies := func(a, b, c, d int32) (_, _, _, _ int32) {
		return a + b + (c + d), a - b + (c - d), a + b - (c + d), a - b - (c - d)
	}
	for i := 0; i < 13; i += 4 {
		b[i], b[i+1], b[i+2], b[i+3] = butterflies(b[i], b[i+1], b[i+2], b[i+3])
	}
	for i := range 4 {
		b[i], b[i+4], b[i+8], b[i+12] = butterflies(b[i], b[i+4], b[i+8], b[i+12])
	}
}

// transformLuma codes src against a prediction, given as its upper and lower
// eight bytes, decodes it again (8.5.10), and estimates its bits.
func (*portable) transformLuma(r *lumaResidual, src *sampleBlock, upper, lower uint64) (cost int) {
	var prediction, b [16]int32
	for i := range 8 {
		prediction[i], prediction[i+8] = int32(uint8(upper>>(8*i))), int32(uint8(lower>>(8*i)))
	}
	for i := range b {
		b[i] = int32(src.luma[i]) - prediction[i]
	}
	hadamard(&b)
	for i, c := range b {
		b[i] = (c + 1 - c>>31) >> 2 // to the nearest, and halves toward zero
		r.levels[i] = int16(b[i])
		cost += estimate(&levelBits, b[i])
	}
	r.nonzero, r.large = 0, 0
	for _, position := range zigzag {
		level := b[lumaIndex(position)%16]
		r.nonzero, r.large = r.nonzero<<1|bit(level != 0), r.large<<1|bit(uint32(level+1) > 2)
	}
	hadamard(&b)
	for i, c := range b {
		r.decoded[i] = toByte(prediction[i] + (c+2)>>2)
	}
	return cost
}

func toByte(v int32) uint8 { return uint8(min(max(v, 0), 255)) }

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
type quantizer struct{ bias, factor, scale [16]int32 }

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
	return q
}

func forward(a, b, c, d int32) (_, _, _, _ int32) {
	return a + d + (b + c), 2*(a-d) + (b - c), a + d - (b + c), a - d - 2*(b-c)
}

// inverse is one dimension of 8.5.12.2.
func inverse(a, b, c, d int32) (_, _, _, _ int32) {
	return a + c + (b + d>>1), a - c + (b>>1 - d), a - c - (b>>1 - d), a + c - (b + d>>1)
}

// transformDC is the 2x2 transform of a plane's DC coefficients, and its own inverse.
func transformDC(blocks *[4][16]int32) {
	a, b, c, d := blocks[0][0], blocks[1][0], blocks[2][0], blocks[3][0]
	blocks[0][0], blocks[1][0], blocks[2][0], blocks[3][0] = a+b+c+d, a-b+c-d, a+b-c-d, a-b-c+d
}

// quantizeChroma codes src against a prediction, and estimates its bits.
func (k *portable) quantizeChroma(r *chromaResidual, src *sampleBlock, prediction plane) (cost int) {
	*r = chromaResidual{}
	for p := range 2 {
		var blocks [4][16]int32
		for n := range blocks {
			b, left, top := &blocks[n], n%2*4, n/2*4
			for y := range 4 {
				row, pixel := (*[7]byte)(prediction.at(2*left+p, top+y)), uint(top+y)/2*mbSide+uint(left)/2
				first, second := int32(src.chroma[pixel%16][p]), int32(src.chroma[(pixel+1)%16][p])
				b[4*y], b[4*y+1], b[4*y+2], b[4*y+3] = forward(first-int32(row[0]), first-int32(row[2]), second-int32(row[4]), second-int32(row[6]))
			}
			for x := range 4 {
				b[x], b[x+4], b[x+8], b[x+12] = forward(b[x], b[x+4], b[x+8], b[x+12])
			}
		}
		transformDC(&blocks)
		for n := range blocks {
			var nonzero, large uint32
			b, levels := &blocks[n], r.levels[chromaIndex(p, n, 0):]
			for order, i := range &zigzag {
				c := b[i%16]
				if size := (abs(c) + k.bias[i%16]) * k.factor[i%16] >> 16; size > 0 {
					levels[chromaIndex(0, 0, i)] = int16(size ^ c>>31 - c>>31)
					nonzero, large = nonzero|0x8000>>order, large|bit(size > 1)<<15>>order
					cost += estimate(&levelBits, size)
				}
			}
			r.nonzero[p] |= uint64(nonzero) << (16 * n)
			r.large[p] |= uint64(large) << (16 * n)
		}
	}
	return cost
}

// reconstructChroma decodes r (8.5.11).
func (k *portable) reconstructChroma(dst, prediction plane, r *chromaResidual) {
	for p := range 2 {
		var blocks [4][16]int32
		for n := range blocks {
			levels := r.levels[chromaIndex(p, n, 0):]
			for rest := uint16(r.nonzero[p] >> (16 * n)); rest != 0; rest &= rest - 1 {
				i := zigzag[(15-bits.TrailingZeros16(rest))&15] % 16
				blocks[n][i] = int32(levels[chromaIndex(0, 0, i)]) * k.scale[i]
			}
		}
		transformDC(&blocks)
		for n := range blocks {
			b, left, top := &blocks[n], n%2*4, n/2*4
			for i := 0; i < 13; i += 4 {
				b[i], b[i+1], b[i+2], b[i+3] = inverse(b[i], b[i+1], b[i+2], b[i+3])
			}
			for x := range 4 {
				b[x], b[x+4], b[x+8], b[x+12] = inverse(b[x], b[x+4], b[x+8], b[x+12])
			}
			for y := range 4 {
				to, from := dst.at(2*left+p, top+y)[:7], prediction.at(2*left+p, top+y)[:7]
				for x := range 4 {
					to[2*x] = toByte(int32(from[2*x]) + (b[4*y+x]+32)>>6)
				}
			}
		}
	}
}
