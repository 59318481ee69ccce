package h264

import (
	"encoding/binary"
	"sync"
)

// portable has the kernels in plain Go: here those that compare, copy and convert
// pixels. The type kernels has the same methods, at their fastest for the CPU.
type portable struct {
	quantizer
	tables *codeTables
}

func newPortable() portable { return portable{newQuantizer(), sharedCodeTables()} }

// A pixelBlock is the RGBA pixels of one macroblock.
type pixelBlock [mbSide][rgbaRow]byte

// A sampleBlock is one macroblock in YCbCr, a sample to a game pixel.
type sampleBlock struct {
	luma   [16]int16
	chroma [16][2]int16
}

// BT.709 in limited range: the weights of red, green and blue, in units of 2^-15.
const (
	colorShift = 15

	yRed, yGreen, yBlue    = 5983, 20127, 2032
	cbRed, cbGreen, cbBlue = -3298, -11094, 14392
	crRed, crGreen, crBlue = 14392, -13072, -1320

	lumaBias   = 16<<colorShift + 1<<(colorShift-1)
	chromaBias = midGrey<<colorShift + 1<<(colorShift-1)
)

func (*portable) convert(dst *sampleBlock, src *pixelBlock) {
	for i := range dst.luma {
		pixel := src[i/mbSide][i%mbSide*4:]
		r, g, b := int32(pixel[0]), int32(pixel[1]), int32(pixel[2])
		dst.luma[i] = int16((yRed*r + yGreen*g + yBlue*b + lumaBias) >> colorShift)
		dst.chroma[i][0] = int16((cbRed*r + cbGreen*g + cbBlue*b + chromaBias) >> colorShift)
		dst.chroma[i][1] = int16((crRed*r + crGreen*g + crBlue*b + chromaBias) >> colorShift)
	}
}

// equalBlocks counts the macroblocks, up to n, before the first in which two
// strips of pixels differ.
func (*portable) equalBlocks(a, b plane, n int) int {
	const stretch = 16 * rgbaRow // long enough for the runtime's vector comparison to pay
	for row := range mbSide {
		p, q := a.at(0, row)[:n*rgbaRow], b.at(0, row)[:n*rgbaRow]
		at := 0
		for at+stretch <= len(p) && [stretch]byte(p[at:]) == [stretch]byte(q[at:]) {
			at += stretch
		}
		for at < len(p) && [rgbaRow]byte(p[at:]) == [rgbaRow]byte(q[at:]) {
			at += rgbaRow
		}
		n = at / rgbaRow
	}
	return n
}

// changedPixels returns a bit for each pixel of block that differs from old's.
func (*portable) changedPixels(block *pixelBlock, old plane) (changed uint32) {
	for y := range block {
		row := (*[rgbaRow]byte)(old.at(0, y))
		for x := range mbSide {
			changed |= bit([4]byte(block[y][4*x:]) != [4]byte(row[4*x:])) << (y*mbSide + x)
		}
	}
	return changed
}

// A searchWindow has a bit for each vector: a row for each y, and x from the low end.
type searchWindow [2*searchRange + 1]uint32

// findPair marks the places at which p has the pixel a and q, of the same stride, has b.
func (*portable) findPair(places *searchWindow, p, q plane, a, b uint32) {
	const width = 2 * searchRange
	for y := range places {
		first, second := (*[4 * width]byte)(p.at(0, y)), (*[4 * width]byte)(q.at(0, y))
		places[y] = 0
		for x := range width {
			if binary.LittleEndian.Uint32(first[4*x:]) == a && binary.LittleEndian.Uint32(second[4*x:]) == b {
				places[y] |= 1 << x
			}
		}
	}
}

// nearBias is what closestLuma adds to the sum of differences at column x and row y of
// its window, to prefer short vectors. Its low four bits are y, which breaks ties.
func nearBias(x, y int) int {
	return int(abs(int32(x-nearRange))+abs(int32(y-nearRange)))<<4 | y
}

// closestLuma returns the vector, from -nearRange to one less than nearRange each way, at which
// a window of luma differs least from src.
func (*portable) closestLuma(src *sampleBlock, window plane) vector {
	const side = 2 * nearRange
	table := distances()
	from := func(i int) *[256]uint8 { return (*[256]uint8)(table[255-uint8(src.luma[i]):]) }
	best := 1 << 30 // a rank, above its column
	for y := range side {
		var sums [side]int
		for row := range mbSide {
			have := (*[side + mbSide - 1]byte)(window.at(0, y+row))
			a, b, c, d := from(4*row), from(4*row+1), from(4*row+2), from(4*row+3)
			for x := range sums {
				sums[x] += int(a[have[x]]) + int(b[have[x+1]]) + int(c[have[x+2]]) + int(d[have[x+3]])
			}
		}
		for x, sum := range &sums {
			best = min(best, min(sum<<4+nearBias(x, y), 0xffff)<<4|x)
		}
	}
	return vector{int8(best%16 - nearRange), int8(best>>4%16 - nearRange)}
}

// distances holds, from index 255-v on, how far each byte is from v.
var distances = sync.OnceValue(func() *[511]uint8 {
	var table [511]uint8
	for i := range table {
		table[i] = uint8(abs(int32(i - 255)))
	}
	return &table
})

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// copyRows copies a rectangle whose width in bytes and height are multiples of 4.
func (*portable) copyRows(dst, src plane, width, rows int) {
	for y := range rows {
		copy(dst.at(0, y)[:width], src.at(0, y))
	}
}

func abs(v int32) int32 { return v ^ v>>31 - v>>31 }
