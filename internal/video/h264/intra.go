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

func (e *edge) above() plane { return plane{e.pix[2:], 0} }

// left returns the two bytes left of row y, which may be -1.
func (e *edge) left(y int) uint64 { return uint64(binary.LittleEndian.Uint16(e.pix[(y+1)*e.stride:])) }

func fillRow(row []byte, left, right uint64) {
	binary.LittleEndian.PutUint64(row[:mbSize], left)
	binary.LittleEndian.PutUint64(row[8:mbSize], right)
}

// predictLuma returns an Intra_16x16 prediction, for which it may use buffer.
func (k *kernels) predictLuma(buffer *lumaBlock, e *edge, mode int) plane {
	const eachByte = 0x0101010101010101
	switch mode {
	case fromAbove:
		return e.above()
	case fromLeft:
		for y := range mbSize {
			w := e.left(y) >> 8 * eachByte
			fillRow(buffer[y*mbSize:], w, w)
		}
	case fromMean:
		mean, sum, sides := uint64(midGrey), 0, 0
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
		if sides > 0 {
			mean = uint64(sum+4<<sides) >> (3 + sides)
		}
		fillRow(buffer[:], mean*eachByte, mean*eachByte)
		return plane{buffer[:], 0}
	default:
		top := (*[mbSize + 1]byte)(e.pix[1:])
		var h, v int
		for i := range 8 {
			h += (i + 1) * (int(top[9+i]) - int(top[7-i]))
			v += (i + 1) * (int(e.left(8+i)>>8) - int(e.left(6-i)>>8))
		}
		b, c := int16((5*h+32)>>6), int16((5*v+32)>>6)
		corner := 16*(int16(top[mbSize])+int16(e.left(mbSize-1)>>8)) + 16 - 7*(b+c)
		k.fillSlope(buffer[:], &slope{[2]int16{corner, corner + b}, [2]int16{2 * b, 2 * b}, [2]int16{c, c}})
	}
	return buffer.plane()
}

// predictChroma does the same for chroma.
func (k *kernels) predictChroma(buffer *chromaBlock, e *edge, mode int) plane {
	switch mode {
	case fromAbove:
		return e.above()
	case fromLeft:
		for y := range chromaRows {
			w := e.left(y) * eachLane
			fillRow(buffer[y*mbSize:], w, w)
		}
	case fromMean:
		means := e.chromaMeans()
		for y := range chromaRows / 2 {
			fillRow(buffer[y*mbSize:], means[0]*eachLane, means[1]*eachLane)
			fillRow(buffer[(y+chromaRows/2)*mbSize:], means[2]*eachLane, means[3]*eachLane)
		}
	default:
		var s slope
		for p := range 2 {
			top := func(x int) int { return int(e.pix[2*x+2+p]) }
			left := func(y int) int { return int(e.pix[(y+1)*e.stride+p]) }
			var h, v int
			for i := range 4 {
				h += (i + 1) * (top(4+i) - top(2-i))
				v += (i + 1) * (left(4+i) - left(2-i))
			}
			b, c := int16((34*h+32)>>6), int16((34*v+32)>>6)
			s.corner[p], s.across[p], s.down[p] = int16(16*(top(7)+left(7)))+16-3*(b+c), b, c
		}
		k.fillSlope(buffer[:], &s)
	}
	return buffer.plane()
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

// chooseChromaMode gives the plan the closest prediction among the first so many modes.
func (k *kernels) chooseChromaMode(p *chromaPlan, src *chromaBlock, e *edge, modes, sadPerBit int) {
	lowest := 1 << 30
	for _, mode := range []int{fromMean, fromLeft, fromAbove, fromSlope}[:modes] {
		if !e.allows(mode) {
			continue
		}
		prediction := k.predictChroma(&p.buffers[mode], e, mode)
		if d := k.distance(src[:], prediction) + int(bit(mode != fromMean))*sadPerBit/16; d < lowest {
			if p.mode, p.prediction, lowest = mode, prediction, d; d <= sadPerBit/16 {
				return
			}
		}
	}
}

// decodeChroma writes what a decoder makes of the plan.
func (k *kernels) decodeChroma(dst plane, p *chromaPlan) {
	if p.empty() {
		k.copyRows(dst, p.prediction, mbSize, chromaRows)
	} else {
		k.reconstruct(p.quantizer, &p.residual, dst, p.prediction)
	}
}
