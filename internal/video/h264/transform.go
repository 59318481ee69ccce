package h264

import (
	"encoding/binary"
	"math/bits"
)

// The portable kernels that make and decode residuals. Their data is laid out as the vector
// kernels find it convenient, and they count in 16 bits as those do.

// A residual is the levels of a macroblock's luma or chroma. Its blocks lie in strips of four:
// a row of luma blocks, or a row of Cb blocks and then the same of Cr.
type residual struct {
	// levels has 16 DC levels, and then the strips, by 64*strip + 16*column + 4*block + row.
	// It has room for any block to be taken as 64 levels.
	levels [16 + 4*64 + 16]int16
	masks  [16]uint16 // for each block, a bit for each place in the scan that has a level
	blocks uint32     // a bit for each block that has any; the others' levels do not count
	dcMask uint16     // for chroma, four bits for each plane

	cost     int32
	bareCost int32 // if only the DC block were kept
}

const firstStrip = 16

func blockStart(b uint8) int { return firstStrip + int(b&12)*16 + int(b&3)*4 }

func (r *residual) block(b uint8) *[64]int16 { return (*[64]int16)(r.levels[blockStart(b):]) }

func (r *residual) dc() *[16]int16 { return (*[16]int16)(r.levels[:]) }

func (r *residual) empty() bool { return r.blocks|uint32(r.dcMask) == 0 }

// trim drops the blocks unless they are worth the bits that it takes to have any, and returns the cost.
func (r *residual) trim(bits int) int {
	if with := int(r.cost) + bits*bitCost; with < int(r.bareCost) {
		return with
	}
	r.blocks = 0
	return int(r.bareCost)
}

func forward(a, b, c, d uint64) (_, _, _, _ uint64) {
	a, b, c, d = a+d, b+c, b-c, a-d
	return a + b, 2*d + c, a - b, d - 2*c
}

// inverse is one dimension of 8.5.12.2.
func inverse(a, b, c, d int16) (_, _, _, _ int16) {
	a, b, c, d = a+c, b+d>>1, a-c, b>>1-d
	return a + b, c + d, c - d, a - b
}

// Coefficients are a block in four words, as 4*word + lane. Each has laneTops added.
type coefficients [4]uint64

// transform takes a block's differences by row, and leaves its coefficients by column.
func (w *coefficients) transform(a, b, c, d uint64) {
	a, b, c, d = forward(a, b, c, d)
	a, b, c, d = transpose(a+laneTops, b+laneTops, c+laneTops, d+laneTops)
	a, b, c, d = forward(a-laneTops, b-laneTops, c-laneTops, d-laneTops)
	w[0], w[1], w[2], w[3] = a+laneTops, b+laneTops, c+laneTops, d+laneTops
}

func (w *coefficients) load(b *[16]int16) {
	for i := range w {
		w[i] = pack((*[4]int16)(b[4*i:])) ^ laneTops
	}
}

// hadamard transforms a luma DC block, or two chroma ones. It is its own inverse, but for a factor.
func hadamard(b *[16]int16, dcKind int) {
	if dcKind == dcOfChroma {
		b[0], b[1], b[4], b[5] = butterflies(b[0], b[1], b[4], b[5])
		b[8], b[9], b[12], b[13] = butterflies(b[8], b[9], b[12], b[13])
		return
	}
	for i := 0; i < 13; i += 4 {
		b[i], b[i+1], b[i+2], b[i+3] = butterflies(b[i], b[i+1], b[i+2], b[i+3])
	}
	for i := range 4 {
		b[i], b[i+4], b[i+8], b[i+12] = butterflies(b[i], b[i+4], b[i+8], b[i+12])
	}
}

func butterflies[T int16 | uint64](a, b, c, d T) (_, _, _, _ T) {
	a, b, c, d = a+b, a-b, c+d, c-d
	return a + c, b + d, a - c, b - d
}

// addDifference adds a difference in 64ths to a sample.
func addDifference(sample uint8, d int16) uint8 { return clampByte(int32(sample) + (int32(d)+32)>>6) }

// level quantizes the coefficient kept at i, and returns the costs of that and of zero.
func (s *steps) level(i int, c int16) (level int16, kept, dropped uint32) {
	size := uint32(abs(int32(c))) << 2 * uint32(s.factor[i&15]) >> 16
	n := (size + uint32(s.round[i&15])) >> 4
	miss, capped := size-n<<4, min(size, 255)
	return int16(n) ^ c>>15 - c>>15, miss*miss + uint32(s.price[i&15])&-bit(n > 0) + 4*uint32(s.sizePrices[min(n, 15)]), capped * capped
}

// levels quantizes a block into b, which is zero. It returns the mask, and the costs of the levels and of zeros.
// Most levels are zero, so it first finds those that are not, and measures the rest two at a time.
func (s *steps) levels(b *[16]int16, w *coefficients) (mask uint16, kept, dropped uint32) {
	const halves, tops = 0xffff * eachHalf, 0x8000 * eachHalf
	var found, zeros uint64
	least := (0x8000 - 16 + uint64(s.round[0])) * eachHalf
	for i, word := range w {
		negative := ^word >> 15 & eachLane
		sizes := (word ^ laneTops ^ negative*0xffff + negative) << 2
		even, odd := sizes&halves*uint64(s.factor[4*i+2])>>16&halves, sizes>>16&halves*uint64(s.factor[4*i+1])>>16&halves
		evenLevels, oddLevels := (even+least)&tops>>15, (odd+least)&tops>>15
		even, odd = even&^(evenLevels*0xffff), odd&^(oddLevels*0xffff)
		zeros += even*bits.RotateLeft64(even, 32) + odd*bits.RotateLeft64(odd, 32) // the squares add up in the high half
		found |= (evenLevels | oddLevels<<16) << i
	}
	kept, dropped = uint32(zeros>>32), uint32(zeros>>32)
	for ; found != 0; found &= found - 1 {
		at := bits.TrailingZeros64(found)
		i := at&3*4 + at>>4&3
		level, with, without := s.level(i, int16(w[at&3]>>(at&48)^0x8000))
		b[i], mask, kept, dropped = level, mask|s.bits[i], kept+with, dropped+without
	}
	return mask, kept, dropped
}

// quantizeBlock is levels, but leaves zeros if those cost less.
func (s *steps) quantizeBlock(b *[16]int16, w *coefficients) (mask uint16, cost, dropped uint32) {
	mask, cost, dropped = s.levels(b, w)
	if cost, dropped = cost+uint32(s.blockPrice[0]), min(dropped, 0xffff); dropped <= cost {
		*b = [16]int16{}
		return 0, dropped, dropped
	}
	return mask, cost, dropped
}

// blockRow returns a row of a strip's block, given the bytes of the strip's row.
func (q *quantizer) blockRow(row []byte, block int) uint64 {
	if q.dcKind == dcOfChroma {
		return load64(row[block&1*8:]) >> (block & 2 * 4) & laneBytes
	}
	return widen(load32(row[block&3*4:]))
}

// blockRows is blockRow for all four.
func (q *quantizer) blockRows(row *[mbSize]byte) (_, _, _, _ uint64) {
	a, b := load64(row[:]), load64(row[8:])
	if q.dcKind == dcOfChroma {
		return a & laneBytes, b & laneBytes, a >> 8 & laneBytes, b >> 8 & laneBytes
	}
	return widen(a), widen(a >> 32), widen(b), widen(b >> 32)
}

// setBlockRow is the reverse of blockRow.
func (q *quantizer) setBlockRow(row []byte, block int, w uint64) {
	if shift := block & 2 * 4; q.dcKind == dcOfChroma {
		row = row[block&1*8:]
		binary.LittleEndian.PutUint64(row, load64(row)&(laneBytes<<(8-shift))|w<<shift)
	} else {
		binary.LittleEndian.PutUint32(row[block&3*4:], narrow(w))
	}
}

// quantize codes the rows of src, which are 16 bytes each, against a prediction.
func (*portable) quantize(q *quantizer, r *residual, src []byte, prediction plane) {
	var dc [16]int16
	var w coefficients
	var strip [4][4]uint64 // the rows of each block
	r.blocks, r.dcMask, r.cost, r.bareCost = 0, 0, 0, 0
	for n := range 4 * q.strips {
		var b [16]int16
		if n&3 == 0 {
			for y := range 4 {
				a, b, c, d := q.blockRows((*[mbSize]byte)(src[(n+y)*mbSize:]))
				e, f, g, h := q.blockRows((*[mbSize]byte)(prediction.pix[(n+y)*prediction.stride:]))
				strip[0][y], strip[1][y], strip[2][y], strip[3][y] = a-e, b-f, c-g, d-h
			}
		}
		rows := &strip[n&3]
		if r.masks[n&15] = 0; rows[0]|rows[1]|rows[2]|rows[3] != 0 {
			if w.transform(rows[0], rows[1], rows[2], rows[3]); q.dcKind != dcInBlocks {
				dc[(n&3*4+n>>2)&15], w[0] = int16(w[0]^0x8000), w[0]&^0xffff|0x8000
			}
			mask, cost, dropped := q.ac.quantizeBlock(&b, &w)
			r.masks[n&15], r.blocks = mask, r.blocks|bit(mask != 0)<<n
			r.cost, r.bareCost = r.cost+int32(cost), r.bareCost+int32(dropped)
		}
		setBlock(r.block(uint8(n)), &b)
	}
	if q.dcKind == dcInBlocks {
		return
	}
	for i := 0; q.dcKind == dcOfLuma && i < len(dc); i++ {
		dc[i] = (dc[i] + 2) >> 2 // or the sums would not fit
	}
	hadamard(&dc, q.dcKind)
	w.load(&dc)
	*r.dc() = [16]int16{}
	mask, cost, _ := q.dc.quantizeBlock(r.dc(), &w)
	r.dcMask, r.cost, r.bareCost = mask, r.cost+int32(cost), r.bareCost+int32(cost)
}

func setBlock(to *[64]int16, b *[16]int16) {
	*(*[4]int16)(to[:]), *(*[4]int16)(to[16:]) = [4]int16(b[:]), [4]int16(b[4:])
	*(*[4]int16)(to[32:]), *(*[4]int16)(to[48:]) = [4]int16(b[8:]), [4]int16(b[12:])
}

// reconstruct decodes a residual (8.5.10 to 8.5.12).
func (k *portable) reconstruct(q *quantizer, r *residual, dst, prediction plane) {
	var dc [16]int16
	if q.dcKind != dcInBlocks {
		dc = *r.dc()
		hadamard(&dc, q.dcKind)
	}
	k.copyRows(dst, prediction, 16, 4*q.strips)
	for n := range 4 * q.strips {
		var rows [4]uint64
		first := dc[(n&3*4+n>>2)&15] * q.dc.scale[0]
		switch {
		case r.blocks>>n&1 != 0:
			rows = q.ac.decodeBlock(r.block(uint8(n)), first)
		case first != 0:
			w := uint64((int64(first)+32)>>6) * eachLane
			rows = [4]uint64{w, w, w, w}
		default:
			continue
		}
		for y, w := range &rows {
			row := dst.at(0, n&12+y)
			q.setBlockRow(row, n, clampLanes(q.blockRow(row, n)+w))
		}
	}
}

// decodeBlock returns the rows of differences for a block's levels, and a DC coefficient that was kept apart.
func (s *steps) decodeBlock(levels *[64]int16, dc int16) (rows [4]uint64) {
	var b [16]int16
	for y := range 4 {
		b[y], b[y+4], b[y+8], b[y+12] = inverse(levels[y]*s.scale[y]+dc, levels[16+y]*s.scale[4+y], levels[32+y]*s.scale[8+y], levels[48+y]*s.scale[12+y])
		dc = 0
	}
	lane := func(d int16) uint64 { return uint64((int64(d) + 32) >> 6) }
	for x := 3; x >= 0; x-- {
		p, q, r, t := inverse(b[4*x], b[4*x+1], b[4*x+2], b[4*x+3])
		rows[0], rows[1], rows[2], rows[3] = rows[0]<<16+lane(p), rows[1]<<16+lane(q), rows[2]<<16+lane(r), rows[3]<<16+lane(t)
	}
	return rows
}
