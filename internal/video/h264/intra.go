package h264

import "encoding/binary"

// Predictions of a whole macroblock from its edges (8.3.3 and 8.3.4).

// An edge is the decoded samples around a macroblock, in one plane.
type edge struct {
	plane             // its corner is the two bytes above and left of the macroblock
	hasAbove, hasLeft bool
}

func (e *edge) allows(mode int) bool {
	return mode == fromMean || (e.hasAbove || mode == fromLeft) && (e.hasLeft || mode == fromAbove)
}

// left returns the two bytes left of row y, which may be -1.
func (e *edge) left(y int) uint64 { return uint64(binary.LittleEndian.Uint16(e.pix[(y+1)*e.stride:])) }

// distances has, in 16 bits for each mode, how far its prediction is from a macroblock.
type distances uint64

const forbidden = 0xffff // as a distance

// closest returns the best mode, and its distance. The mean has a head start.
func (d distances) closest(headStart int) (mode, distance int) {
	rank := func(mode int) int { return int(uint16(d>>(16*mode)))<<2 | mode }
	mode = min(rank(fromAbove), rank(fromLeft), rank(fromMean)-headStart<<2, rank(fromSlope)) & 3
	return mode, rank(mode) >> 2
}

// fillRows gives each row's halves a word each.
func fillRows(dst []byte, words func(y int) (left, right uint64)) {
	for y := range len(dst) / mbSize {
		left, right := words(y)
		binary.LittleEndian.PutUint64(dst[y*mbSize:], left)
		binary.LittleEndian.PutUint64(dst[y*mbSize+8:], right)
	}
}

// A slope is a tilted plane in 32nds: its corner, and what it gains for each pair of bytes
// to the right and for each row down. Each has a number for the even bytes, and one for the odd.
type slope struct{ corner, across, down [2]int }

func (s *slope) fill(dst []byte) {
	// Lanes are offset, to keep them positive.
	const offset = 1 << 14
	var rows [4]uint64
	for i := range mbSize {
		rows[i>>3*2+i&1] += uint64(s.corner[i&1]+i>>1*s.across[i&1]+offset) << (i & 6 * 8)
	}
	fillRows(dst, func(y int) (_, _ uint64) {
		lanes := func(i int) uint64 {
			return clampLanes((rows[i]+uint64(y*s.down[i&1])*eachLane)>>5&(0x7ff*eachLane) - offset/32*eachLane)
		}
		return lanes(0) | lanes(1)<<8, lanes(2) | lanes(3)<<8
	})
}

// predictAll makes each prediction that the edge allows, but for copying from above, and measures them.
func (k *portable) predictAll(src []byte, e *edge, predict func(mode int) []byte) (d distances) {
	for mode := range intraModes {
		distance := forbidden
		if e.allows(mode) {
			dst := predict(mode)
			if mode == fromAbove {
				k.copyRows(plane{dst, mbSize}, plane{e.pix[2:], 0}, mbSize, len(src)/mbSize)
			}
			distance = k.distance(src, plane{dst, mbSize})
		}
		d |= distances(distance) << (16 * mode)
	}
	return d
}

// predictLuma makes the Intra_16x16 predictions.
func (k *portable) predictLuma(dst *[intraModes]lumaBlock, src *lumaBlock, e *edge) distances {
	return k.predictAll(src[:], e, func(mode int) []byte {
		switch mode {
		case fromLeft:
			fillRows(dst[mode][:], func(y int) (_, _ uint64) { return e.left(y) >> 8 * eachByte, e.left(y) >> 8 * eachByte })
		case fromMean:
			mean := e.lumaMean() * eachByte
			fillRows(dst[mode][:], func(int) (_, _ uint64) { return mean, mean })
		case fromSlope:
			top := (*[mbSize + 1]byte)(e.pix[1:])
			var h, v int
			for i := range 8 {
				h += (i + 1) * (int(top[9+i]) - int(top[7-i]))
				v += (i + 1) * (int(e.left(8+i)>>8) - int(e.left(6-i)>>8))
			}
			b, c := (5*h+32)>>6, (5*v+32)>>6
			corner := 16*(int(top[mbSize])+int(e.left(mbSize-1)>>8)) + 16 - 7*(b+c)
			(&slope{[2]int{corner, corner + b}, [2]int{2 * b, 2 * b}, [2]int{c, c}}).fill(dst[mode][:])
		}
		return dst[mode][:]
	})
}

func (e *edge) lumaMean() uint64 {
	sum, sides := 0, 0
	if e.hasAbove {
		a, b := load64(e.pix[2:]), load64(e.pix[10:])
		sum, sides = sumLanes(a&laneBytes+a>>8&laneBytes+b&laneBytes+b>>8&laneBytes), 1
	}
	if e.hasLeft {
		for y := range mbSize {
			sum += int(e.left(y) >> 8)
		}
		sides++
	}
	if sides == 0 {
		return midGrey
	}
	return uint64(sum+4<<sides) >> (3 + sides)
}

// predictChroma does the same for chroma.
func (k *portable) predictChroma(dst *[intraModes]chromaBlock, src *chromaBlock, e *edge) distances {
	return k.predictAll(src[:], e, func(mode int) []byte {
		switch mode {
		case fromLeft:
			fillRows(dst[mode][:], func(y int) (_, _ uint64) { return e.left(y) * eachLane, e.left(y) * eachLane })
		case fromMean:
			means := e.chromaMeans()
			fillRows(dst[mode][:], func(y int) (_, _ uint64) { return means[y>>1&2] * eachLane, means[y>>1&2+1] * eachLane })
		case fromSlope:
			var s slope
			for p := range 2 {
				top := func(x int) int { return int(e.pix[2*x+2+p]) }
				left := func(y int) int { return int(e.pix[(y+1)*e.stride+p]) }
				var h, v int
				for i := range 4 {
					h += (i + 1) * (top(4+i) - top(2-i))
					v += (i + 1) * (left(4+i) - left(2-i))
				}
				b, c := (34*h+32)>>6, (34*v+32)>>6
				s.corner[p], s.across[p], s.down[p] = 16*(top(7)+left(7))+16-3*(b+c), b, c
			}
			s.fill(dst[mode][:])
		}
		return dst[mode][:]
	})
}

// chromaMeans returns the Cb and Cr that each quarter of the macroblock takes.
func (e *edge) chromaMeans() [4]uint64 {
	// Each sum is of four samples, with Cb in its low half and Cr in its high one.
	var left, above [2]uint64
	for y := range chromaRows {
		pair := e.left(y)
		left[y/4] += pair&0xff | pair>>8<<32
	}
	for half := range above {
		row := load64(e.pix[2+8*half:])
		above[half] = (row&laneBytes)*eachLane>>48 | (row>>8&laneBytes)*eachLane>>48<<32
	}
	mean := func(a, b uint64) uint64 {
		sum := (a + b + 4*eachHalf) >> 3
		return sum&0xff | sum>>24&0xff00
	}
	switch {
	case e.hasLeft && e.hasAbove:
		return [4]uint64{mean(left[0], above[0]), mean(above[1], above[1]), mean(left[1], left[1]), mean(left[1], above[1])}
	case e.hasLeft:
		upper, lower := mean(left[0], left[0]), mean(left[1], left[1])
		return [4]uint64{upper, upper, lower, lower}
	case e.hasAbove:
		first, second := mean(above[0], above[0]), mean(above[1], above[1])
		return [4]uint64{first, second, first, second}
	}
	const grey = midGrey | midGrey<<8
	return [4]uint64{grey, grey, grey, grey}
}

// A chromaPlan is a way to code a macroblock's chroma.
type chromaPlan struct {
	residual
	quantizer  *quantizer
	prediction plane
	mode       int // if it is intra
	buffers    [intraModes]chromaBlock
}

// What it takes to say that chroma has AC levels, beyond the levels themselves.
const chromaBlocksBits = 3

// planChroma quantizes src against the plan's prediction, and returns the cost.
func (k *kernels) planChroma(p *chromaPlan, q *quantizer, src *chromaBlock) int {
	p.quantizer = q
	k.quantize(q, &p.residual, src[:], p.prediction)
	return p.trim(chromaBlocksBits)
}

// planIntraChroma is planChroma with the closest prediction from an edge.
func (k *kernels) planIntraChroma(p *chromaPlan, set *quantizerSet, src *chromaBlock, e *edge) int {
	p.mode, _ = k.predictChroma(&p.buffers, src, e).closest(set.sadPerBit / 16)
	p.prediction = p.buffers[p.mode].plane()
	return k.planChroma(p, &set.intraChroma, src)
}

// decodeChroma writes what a decoder makes of the plan.
func (k *kernels) decodeChroma(dst plane, p *chromaPlan) {
	if p.empty() {
		k.copyRows(dst, p.prediction, mbSize, chromaRows)
	} else {
		k.reconstruct(p.quantizer, &p.residual, dst, p.prediction)
	}
}
