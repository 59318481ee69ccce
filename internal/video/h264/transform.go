package h264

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

func forward(a, b, c, d int16) (_, _, _, _ int16) {
	a, b, c, d = a+d, b+c, b-c, a-d
	return a + b, 2*d + c, a - b, d - 2*c
}

// inverse is one dimension of 8.5.12.2.
func inverse(a, b, c, d int16) (_, _, _, _ int16) {
	a, b, c, d = a+c, b+d>>1, a-c, b>>1-d
	return a + b, c + d, c - d, a - b
}

// forwardBlock transforms a block that is kept by 4*column + row.
func forwardBlock(b *[16]int16) {
	for i := 0; i < 13; i += 4 {
		b[i], b[i+1], b[i+2], b[i+3] = forward(b[i], b[i+1], b[i+2], b[i+3])
	}
	for i := range 4 {
		b[i], b[i+4], b[i+8], b[i+12] = forward(b[i], b[i+4], b[i+8], b[i+12])
	}
}

// inverseBlock leaves the differences in 64ths.
func inverseBlock(b *[16]int16) {
	for i := range 4 {
		b[i], b[i+4], b[i+8], b[i+12] = inverse(b[i], b[i+4], b[i+8], b[i+12])
	}
	for i := 0; i < 13; i += 4 {
		b[i], b[i+1], b[i+2], b[i+3] = inverse(b[i], b[i+1], b[i+2], b[i+3])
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

func butterflies(a, b, c, d int16) (_, _, _, _ int16) {
	a, b, c, d = a+b, a-b, c+d, c-d
	return a + c, b + d, a - c, b - d
}

// addDifference adds a difference in 64ths to a sample.
func addDifference(sample uint8, d int16) uint8 { return clampByte(int32(sample) + (int32(d)+32)>>6) }

// level quantizes the coefficient kept at i, and returns the costs of that and of zero.
func (s *steps) level(i int, c int16) (level int16, kept, dropped uint32) {
	size := uint32(abs(int32(c))) << 2 * uint32(s.factor[i&15]) >> 16
	n := (size + uint32(s.round[i&15])) >> 4
	if n == 0 {
		return 0, size * size, size * size
	}
	miss, capped := size-n<<4, min(size, 255)
	return int16(n) ^ c>>15 - c>>15, miss*miss + uint32(s.price[i&15]) + 4*uint32(s.sizePrices[min(n, 15)]), capped * capped
}

// quantizeBlock turns coefficients into levels, or into zeros if that costs less.
func (s *steps) quantizeBlock(b *[16]int16) (mask uint16, cost, dropped uint32) {
	cost = uint32(s.blockPrice[0])
	for i, c := range b {
		if c != 0 {
			level, kept, zero := s.level(i, c)
			b[i], cost, dropped = level, cost+kept, dropped+zero
		}
	}
	if dropped = min(dropped, 0xffff); dropped <= cost {
		*b = [16]int16{}
		return 0, dropped, dropped
	}
	return s.mask(b), cost, dropped
}

func (s *steps) mask(b *[16]int16) (mask uint16) {
	for n, i := range (*[16]uint8)(s.scan[:]) {
		mask |= uint16(bit(i < 16)&bit(b[i&15] != 0)) << n
	}
	return mask
}

// columns returns where a block of a strip has its first column in a row of a plane, and how far apart they are.
func (q *quantizer) columns(block int) (first, apart int) {
	first = int(q.spread[block&3*8])
	return first, int(q.spread[block&3*8+2]) - first
}

// quantize codes the rows of src, which are 16 bytes each, against a prediction.
func (*portable) quantize(q *quantizer, r *residual, src []byte, prediction plane) {
	var dc [16]int16
	r.blocks, r.dcMask, r.cost, r.bareCost = 0, 0, 0, 0
	for n := range 4 * q.strips {
		var b [16]int16
		var differs int16
		first, apart := q.columns(n)
		for y := range 4 {
			want, have := (*[16]byte)(src[(n&12+y)*16:]), (*[16]byte)(prediction.at(0, n&12+y))
			at := func(x int) int16 { return int16(want[(first+x*apart)&15]) - int16(have[(first+x*apart)&15]) }
			b[y], b[y+4], b[y+8], b[y+12] = at(0), at(1), at(2), at(3)
			differs |= b[y] | b[y+4] | b[y+8] | b[y+12]
		}
		if r.masks[n&15] = 0; differs != 0 {
			forwardBlock(&b)
			dc[(n&3*4+n>>2)&15] = b[0]
			mask, cost, dropped := q.ac.quantizeBlock(&b)
			r.masks[n&15], r.blocks = mask, r.blocks|bit(mask != 0)<<n
			r.cost, r.bareCost = r.cost+int32(cost), r.bareCost+int32(dropped)
		}
		r.setBlock(uint8(n), &b)
	}
	if q.dcKind == dcInBlocks {
		return
	}
	for i := 0; q.dcKind == dcOfLuma && i < len(dc); i++ {
		dc[i] = (dc[i] + 2) >> 2 // or the sums would not fit
	}
	hadamard(&dc, q.dcKind)
	mask, cost, _ := q.dc.quantizeBlock(&dc)
	*r.dc(), r.dcMask, r.cost, r.bareCost = dc, mask, r.cost+int32(cost), r.bareCost+int32(cost)
}

func (r *residual) setBlock(n uint8, b *[16]int16) {
	to := r.block(n)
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
		var b [16]int16
		if r.blocks>>n&1 != 0 {
			for i, levels := 0, r.block(uint8(n)); i < len(b); i++ {
				b[i] = levels[i&12*4+i&3] * q.ac.scale[i]
			}
		}
		if b[0] += dc[(n&3*4+n>>2)&15] * q.dc.scale[0]; b[0] == 0 && r.blocks>>n&1 == 0 {
			continue
		}
		inverseBlock(&b)
		first, apart := q.columns(n)
		for y := range 4 {
			row := (*[16]byte)(dst.at(0, n&12+y))
			for x := range 4 {
				sample := &row[(first+x*apart)&15]
				*sample = addDifference(*sample, b[4*x+y])
			}
		}
	}
}
