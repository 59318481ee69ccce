package h264

import "encoding/binary"

// The portable kernels that predict from between samples (8.4.2.2). The filter has six taps,
// so each window starts two samples before the block, along each axis that is filtered.

// sixTaps filters four places at once. It adds sixTapsOffset, so that each lane stays positive.
func sixTaps(a, b, c, d, e, f uint64) uint64 { return a + f + 5*(4*(c+d)-b-e) + sixTapsOffset*eachLane }

const sixTapsOffset = 80 * 32

// halfway filters eight places, whose taps lie a step apart.
func halfway(p []byte, step int) uint64 {
	a, b, c, d, e, f := load64(p), load64(p[step:]), load64(p[2*step:]), load64(p[3*step:]), load64(p[4*step:]), load64(p[5*step:])
	round := func(w uint64) uint64 {
		return clampLanes((w+16*eachLane)>>5&(0x7ff*eachLane) - sixTapsOffset/32*eachLane)
	}
	return round(sixTaps(a&laneBytes, b&laneBytes, c&laneBytes, d&laneBytes, e&laneBytes, f&laneBytes)) |
		round(sixTaps(a>>8&laneBytes, b>>8&laneBytes, c>>8&laneBytes, d>>8&laneBytes, e>>8&laneBytes, f>>8&laneBytes))<<8
}

func halfwayBlock(dst *lumaBlock, window plane, step int) {
	for i := 0; i < len(dst); i += 8 {
		binary.LittleEndian.PutUint64(dst[i:], halfway(window.at(i&8, i/mbSize), step))
	}
}

func (*portable) halfAcross(dst *lumaBlock, window plane) { halfwayBlock(dst, window, 1) }
func (*portable) halfDown(dst *lumaBlock, window plane)   { halfwayBlock(dst, window, window.stride) }

func (*portable) halfBoth(dst *lumaBlock, window plane) {
	var rows [mbSize + 5][mbSize]int32
	for y := range rows {
		p := (*[mbSize + 5]byte)(window.at(0, y))
		for x := range mbSize {
			rows[y][x] = int32(p[x]) + int32(p[x+5]) + 5*(4*(int32(p[x+2])+int32(p[x+3]))-int32(p[x+1])-int32(p[x+4]))
		}
	}
	for y := range mbSize {
		for x := range mbSize {
			sum := rows[y][x] + rows[y+5][x] + 5*(4*(rows[y+2][x]+rows[y+3][x])-rows[y+1][x]-rows[y+4][x])
			dst[y*mbSize+x] = clampByte((sum + 512) >> 10)
		}
	}
}

// average rounds up. It returns the distance of its result from src.
func (k *portable) average(dst, src *lumaBlock, a, b plane) int {
	for i := 0; i < len(dst); i += 8 {
		p, q := load64(a.at(i&8, i/mbSize)), load64(b.at(i&8, i/mbSize))
		binary.LittleEndian.PutUint64(dst[i:], (p|q)-(p^q)>>1&0x7f7f7f7f7f7f7f7f)
	}
	return k.distance(src[:], dst.plane())
}

// blendChroma predicts from so many eighths of a sample right of and below the window's corner.
func (*portable) blendChroma(dst *chromaBlock, window plane, right, down int) {
	x, y := uint64(right), uint64(down)
	for i := 0; i < len(dst); i += 8 {
		upper, lower := window.at(i&8, i/mbSize), window.at(i&8, i/mbSize+1)
		a, b, c, d := load64(upper), load64(upper[2:]), load64(lower), load64(lower[2:])
		blend := func(a, b, c, d uint64) uint64 {
			return ((8-y)*((8-x)*(a&laneBytes)+x*(b&laneBytes)) + y*((8-x)*(c&laneBytes)+x*(d&laneBytes)) + 32*eachLane) >> 6 & laneBytes
		}
		binary.LittleEndian.PutUint64(dst[i:], blend(a, b, c, d)|blend(a>>8, b>>8, c>>8, d>>8)<<8)
	}
}
