package h264

import (
	"encoding/binary"
)

// The portable kernels that convert, compare and copy samples.

// portable has the kernels in plain Go. The type kernels has the same methods, at their fastest for the CPU.
type portable struct {
	lastClosest [2]int // speeds up closestLuma, and never changes its answer
}

// BT.709 in limited range: the weights of red, green and blue, in units of 2^-15.
const (
	colorShift = 15

	yRed, yGreen, yBlue    = 5983, 20127, 2032
	cbRed, cbGreen, cbBlue = -3298, -11094, 14392
	crRed, crGreen, crBlue = 14392, -13072, -1320

	midGrey    = 128
	lumaBias   = 16<<colorShift + 1<<(colorShift-1)
	chromaBias = midGrey<<colorShift + 1<<(colorShift-1)
)

// eachHalf is for working on two pixels at a time, in the halves of a word.
const eachHalf = 1<<32 | 1

func channels(twoPixels uint64) (r, g, b int64) {
	w := int64(twoPixels)
	return w & (0xff * eachHalf), w >> 8 & (0xff * eachHalf), w >> 16 & (0xff * eachHalf)
}

func lumaOf(r, g, b int64) int64 {
	return (yRed*r + yGreen*g + yBlue*b + lumaBias*eachHalf) >> colorShift
}

// convertRows converts two rows of RGBA, a whole number of macroblocks long, to two of luma and one of chroma,
// from an even place in dst. It sets the mark of each macroblock in which they differ from old's.
func (*portable) convertRows(dst, old *picture, left, top int, upper, lower, marks []byte) {
	width := len(marks) * mbSize
	luma, chroma := dst.lumaAt(left, top), dst.chromaAt(left/2, top/2).row(0, width)
	first, second := luma.row(0, width), luma.row(1, width)
	oldLuma := old.lumaAt(left, top)
	olds := [3][]byte{oldLuma.pix, oldLuma.at(0, 1), old.chromaAt(left/2, top/2).pix}
	// Each square of four pixels is often like the one before. The first is like none.
	a, b, square := ^load64(upper), uint64(0), [3]uint64{}
	for x := 0; x+8 <= width; x += 8 {
		var words [3]uint64
		for i, p, q := 0, (*[32]byte)(upper[4*x:]), (*[32]byte)(lower[4*x:]); i < 25; i += 8 {
			if c, d := load64(p[i:]), load64(q[i:]); c != a || d != b {
				a, b = c, d
				square[0], square[1], square[2] = convertSquare(c, d)
			}
			words[0], words[1], words[2] = words[0]>>16|square[0]<<48, words[1]>>16|square[1]<<48, words[2]>>16|square[2]<<48
		}
		binary.LittleEndian.PutUint64(first[x:], words[0])
		binary.LittleEndian.PutUint64(second[x:], words[1])
		binary.LittleEndian.PutUint64(chroma[x:], words[2])
		marks[x/mbSize] |= uint8(bit((words[0]^load64(olds[0][x:]))|(words[1]^load64(olds[1][x:]))|(words[2]^load64(olds[2][x:])) != 0))
	}
}

// convertSquare returns two bytes each of upper luma, lower luma and chroma, for two pairs of pixels.
func convertSquare(upper, lower uint64) (_, _, _ uint64) {
	r, g, b := channels(upper)
	r2, g2, b2 := channels(lower)
	y, y2 := lumaOf(r, g, b), lumaOf(r2, g2, b2)
	r, g, b = (r+r2)*eachHalf>>32, (g+g2)*eachHalf>>32, (b+b2)*eachHalf>>32
	cb, cr := (cbRed*r+cbGreen*g+cbBlue*b+4*chromaBias)>>(colorShift+2), (crRed*r+crGreen*g+crBlue*b+4*chromaBias)>>(colorShift+2)
	return uint64(y&0xff | y>>24&0xff00), uint64(y2&0xff | y2>>24&0xff00), uint64(cb | cr<<8)
}

// spareBytes is how far repeatPixels may write past its end.
const spareBytes = 32

// repeatPixels writes each RGBA pixel of src so many times.
func (*portable) repeatPixels(dst, src []byte, times int) {
	for ; len(src) >= 4; src, dst = src[4:], dst[4*times:] {
		two := load32(src) * eachHalf
		for at := 0; at < 4*times; at += 8 {
			binary.LittleEndian.PutUint64(dst[at:], two)
		}
	}
}

// distance returns the sum of absolute differences between the rows of src, which are 16 bytes each, and ref.
func (*portable) distance(src []byte, ref plane) int {
	var sum uint64
	for at := 0; len(src) >= mbSize; src, at = src[mbSize:], at+ref.stride {
		row := (*[mbSize]byte)(ref.pix[at:])
		a, b, c, d := load64(src), load64(row[:]), load64(src[8:]), load64(row[8:])
		if a != b || c != d {
			sum += differences(a, b) + differences(a>>8, b>>8) + differences(c, d) + differences(c>>8, d>>8)
		}
	}
	return sumLanes(sum)
}

// copyRows copies a rectangle whose width in bytes and height are multiples of 4.
func (*portable) copyRows(dst, src plane, width, rows int) {
	switch width { // a copy of a constant size needs no call
	case lumaRow:
		for y := range rows {
			*(*[lumaRow]byte)(dst.row(y, lumaRow)) = [lumaRow]byte(src.row(y, lumaRow))
		}
	case mbSize:
		for y := range rows {
			row := [mbSize]byte(src.row(y, mbSize))
			*(*[mbSize]byte)(dst.row(y, mbSize)) = row
		}
	default:
		for y := range rows {
			copy(dst.row(y, width), src.row(y, width))
		}
	}
}

// takeBlocks copies a macroblock from planes of the same stride.
func (k *portable) takeBlocks(luma *lumaBlock, chroma *chromaBlock, fromLuma, fromChroma plane) {
	k.copyRows(luma.plane(), fromLuma, mbSize, mbSize)
	k.copyRows(chroma.plane(), fromChroma, mbSize, chromaRows)
}
