package raster

// The inner loops of effects, in portable Go. Each has a vector twin that gives the same result.

// blendSpread returns what lies so many 256ths of the way between two spread pixels.
func blendSpread(a, b, weight uint64) uint64 {
	return (a*(256-weight) + b*weight + 128*laneOnes) >> 8 & evenBytes
}

// lightGain takes what a level has over a threshold up to 255, in 256ths.
func lightGain(threshold uint8) int { return (255<<8 + 254 - int(threshold)) / (255 - int(threshold)) }

// addLightGo adds to each column the share of its pixel that glows, and reports whether any does.
func addLightGo(sums columnSums, row []Pixel, threshold uint8) (lit bool) {
	gain := lightGain(threshold)
	for x, p := range row {
		if over := int(max(p&255, p>>8&255, p>>16&255)) - int(threshold); over > 0 {
			light := p.times(uint8(over * gain >> 8))
			sums.redBlue[x] += light & 0xff00ff
			sums.green[x] += light >> 8 & 0xff00ff
			lit = true
		}
	}
	return lit
}

// third is one in 16 bits of fraction, rounded up.
const third = 21846

// meanOfThreeGo gives each lane of dst the mean of three of src, from its own place on and a step apart.
func meanOfThreeGo(dst, src []uint64, step int) {
	const halves = 0xffff<<32 | 0xffff
	part := func(w uint64) uint64 { return (w&halves*third)>>16&halves | (w>>16&halves*third)&^halves }
	for i := range dst {
		dst[i] = part(src[i]) + part(src[i+step]) + part(src[i+2*step])
	}
}

// addBetweenGo adds to each pixel what lies so many 256ths of the way from one line to another.
func addBetweenGo(row, a, b []Pixel, weight uint64) {
	for x, p := range row {
		row[x] = p.plus(gather(blendSpread(a[x].spread(), b[x].spread(), weight)))
	}
}

// markChangesGo makes a row opaque, and sets the mark of each stretch of changeCell pixels that differs from last's.
func markChangesGo(marks []uint8, row, last []Pixel) {
	for x := range row {
		if row[x] |= opaque; row[x] != last[x] {
			marks[x/changeCell] = 1
		}
	}
}
