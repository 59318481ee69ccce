package h264

import "math/bits"

// plain has the kernels a sample at a time, as the reference for both faster sets.
// It borrows those that are plain already.
type plain struct{ portable }

func (*plain) convert(dst *sampleBlock, src *pixelBlock) {
	for i := range dst.luma {
		pixel := src[i/mbSide][i%mbSide*4:]
		r, g, b := int32(pixel[0]), int32(pixel[1]), int32(pixel[2])
		dst.luma[i] = int16((yRed*r + yGreen*g + yBlue*b + lumaBias) >> colorShift)
		dst.chroma[i][0] = int16((cbRed*r + cbGreen*g + cbBlue*b + chromaBias) >> colorShift)
		dst.chroma[i][1] = int16((crRed*r + crGreen*g + crBlue*b + chromaBias) >> colorShift)
	}
}

func (*plain) equalBlocks(a, b plane, n int) int {
	for x := range n * rgbaRow {
		for y := range mbSide {
			if a.at(x, y)[0] != b.at(x, y)[0] {
				return x / rgbaRow
			}
		}
	}
	return n
}

func (*plain) changedPixels(block *pixelBlock, old plane) (changed uint32) {
	for y := range block {
		row := (*[rgbaRow]byte)(old.at(0, y))
		for x := range mbSide {
			changed |= bit([4]byte(block[y][4*x:]) != [4]byte(row[4*x:])) << (y*mbSide + x)
		}
	}
	return changed
}

func (*plain) closestLuma(src *sampleBlock, window plane) (best vector) {
	lowest := 1 << 30
	for y := range nearSide {
		for x := range nearSide {
			sum := 0
			for i, luma := range src.luma {
				sum += int(abs(int32(luma) - int32(window.at(x+i%mbSide, y+i/mbSide)[0])))
			}
			if rank := sum<<4 + nearBias(x, y); rank < lowest {
				best, lowest = vector{int8(x - nearRange), int8(y - nearRange)}, rank
			}
		}
	}
	return best
}

func (*plain) copyRows(dst, src plane, width, rows int) {
	for y := range rows {
		copy(dst.at(0, y)[:width], src.at(0, y))
	}
}

func (*plain) subtractLuma(levels *[16]int16, src *sampleBlock, ref plane, changed uint32) (nonzero uint32, cost int) {
	*levels = [16]int16{}
	for ; changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(changed) % 16
		levels[i] = src.luma[i] - int16(ref.pix[i/mbSide*ref.stride+i%mbSide])
		nonzero |= bit(levels[i] != 0) << i
		cost += estimate(&loneBits, int32(levels[i]))
	}
	return nonzero, cost
}

func (*plain) addLuma(dst, ref plane, levels *[16]int16) {
	for y := range mbSide {
		to, from := dst.at(0, y)[:lumaRow], ref.at(0, y)[:lumaRow]
		for x := range to {
			to[x] = from[x] + uint8(levels[y*mbSide+x])
		}
	}
}

// plainHadamard transforms a 4x4 block. Doing so twice multiplies it by 16.
func plainHadamard(b *[16]int32) {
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

func plainPrediction(r *lumaResidual, i int) int32 {
	return int32(uint8([2]uint64{r.upper, r.lower}[i/8] >> (i % 8 * 8)))
}

func (*plain) transformLuma(r *lumaResidual, src *sampleBlock, upper, lower uint64) (cost int) {
	r.upper, r.lower = upper, lower
	var b [16]int32
	for i := range b {
		b[i] = int32(src.luma[i]) - plainPrediction(r, i)
	}
	plainHadamard(&b)
	for i, c := range b {
		r.levels[i] = int16((c + 1 - c>>31) >> 2)
		cost += estimate(&levelBits, int32(r.levels[i]))
	}
	return cost
}

func (*plain) decodeLuma(r *lumaResidual) {
	var b [16]int32
	r.nonzero, r.large = 0, 0
	for _, position := range zigzag {
		i := lumaIndex(position)
		b[i] = int32(r.levels[i])
		r.nonzero, r.large = r.nonzero<<1|bit(b[i] != 0), r.large<<1|bit(abs(b[i]) > 1)
	}
	plainHadamard(&b)
	for i, c := range b {
		r.decoded[i] = toByte(plainPrediction(r, i) + (c+2)>>2)
	}
}

func toByte(v int32) uint8 { return uint8(min(max(v, 0), 255)) }

func plainForward(a, b, c, d int32) (_, _, _, _ int32) {
	return a + d + (b + c), 2*(a-d) + (b - c), a + d - (b + c), a - d - 2*(b-c)
}

// plainInverse is one dimension of 8.5.12.2.
func plainInverse(a, b, c, d int32) (_, _, _, _ int32) {
	return a + c + (b + d>>1), a - c + (b>>1 - d), a - c - (b>>1 - d), a + c - (b + d>>1)
}

// plainTransformDC is the 2x2 transform of a plane's DC coefficients, and its own inverse.
func plainTransformDC(blocks *[4][16]int32) {
	a, b, c, d := blocks[0][0], blocks[1][0], blocks[2][0], blocks[3][0]
	blocks[0][0], blocks[1][0], blocks[2][0], blocks[3][0] = a+b+c+d, a-b+c-d, a+b-c-d, a-b-c+d
}

func (k *plain) quantizeChroma(r *chromaResidual, src *sampleBlock, prediction plane) (cost int) {
	*r = chromaResidual{}
	for p := range 2 {
		var blocks [4][16]int32
		for n := range blocks {
			b, left, top := &blocks[n], n%2*4, n/2*4
			for y := range 4 {
				row, pixel := (*[7]byte)(prediction.at(2*left+p, top+y)), uint(top+y)/2*mbSide+uint(left)/2
				first, second := int32(src.chroma[pixel%16][p]), int32(src.chroma[(pixel+1)%16][p])
				b[4*y], b[4*y+1], b[4*y+2], b[4*y+3] = plainForward(first-int32(row[0]), first-int32(row[2]), second-int32(row[4]), second-int32(row[6]))
			}
			for x := range 4 {
				b[x], b[x+4], b[x+8], b[x+12] = plainForward(b[x], b[x+4], b[x+8], b[x+12])
			}
		}
		plainTransformDC(&blocks)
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

func (k *plain) reconstructChroma(dst, prediction plane, r *chromaResidual) {
	for p := range 2 {
		var blocks [4][16]int32
		for n := range blocks {
			levels := r.levels[chromaIndex(p, n, 0):]
			for rest := uint16(r.nonzero[p] >> (16 * n)); rest != 0; rest &= rest - 1 {
				i := zigzag[(15-bits.TrailingZeros16(rest))&15] % 16
				blocks[n][i] = int32(levels[chromaIndex(0, 0, i)]) * k.scale[i]
			}
		}
		plainTransformDC(&blocks)
		for n := range blocks {
			b, left, top := &blocks[n], n%2*4, n/2*4
			for i := 0; i < 13; i += 4 {
				b[i], b[i+1], b[i+2], b[i+3] = plainInverse(b[i], b[i+1], b[i+2], b[i+3])
			}
			for x := range 4 {
				b[x], b[x+4], b[x+8], b[x+12] = plainInverse(b[x], b[x+4], b[x+8], b[x+12])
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
