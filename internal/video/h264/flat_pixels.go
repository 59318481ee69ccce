package h264

import (
	"bytes"
	"encoding/binary"
)

// The portable kernels that compare and convert the pixels of flat macroblocks.

// A pixelBlock is the RGBA pixels of one macroblock.
type pixelBlock [mbSide][rgbaRow]byte

// A sampleBlock is one macroblock in YCbCr, with one luma sample to a game pixel.
type sampleBlock struct {
	luma   [16]int16
	chroma chromaBlock
}

func (*portable) convert(dst *sampleBlock, src *pixelBlock) {
	for i := 0; i < 15; i += 2 {
		r, g, b := channels(load64(src[i>>2][i&2*4:]))
		y := lumaOf(r, g, b)
		cb := (cbRed*r + cbGreen*g + cbBlue*b + chromaBias*eachHalf) >> colorShift & (0xff * eachHalf)
		cr := (crRed*r + crGreen*g + crBlue*b + chromaBias*eachHalf) >> colorShift & (0xff * eachHalf)
		dst.luma[i], dst.luma[i+1] = int16(y), int16(y>>32)
		pairs, at := uint64(cb|cr<<8)*(1<<16|1), i&12*8+i&2*4
		binary.LittleEndian.PutUint64(dst.chroma[at:], pairs)
		binary.LittleEndian.PutUint64(dst.chroma[at+mbSize:], pairs)
	}
}

// equalBlocks counts the macroblocks, up to n, before the first in which two
// strips of pixels differ.
func (*portable) equalBlocks(a, b plane, n int) int {
	// Most runs end at once. Past the first few blocks, the runtime's vector comparison pays.
	const few, stretch = 2 * rgbaRow, 16 * rgbaRow
	end := n * rgbaRow
	for at := 0; at < end; at += rgbaRow {
		if at == few {
			for ; at < end; at += stretch {
				if !equalRows(a.from(at, 0), b.from(at, 0), min(stretch, end-at)) {
					break
				}
			}
			if at >= end {
				break
			}
		}
		differences := func(y int) uint64 {
			i, j := y*a.stride+at, y*b.stride+at
			p, q := a.pix[i:i+rgbaRow:i+rgbaRow], b.pix[j:j+rgbaRow:j+rgbaRow]
			return (load64(p) ^ load64(q)) | (load64(p[8:]) ^ load64(q[8:]))
		}
		if differences(0)|differences(1)|differences(2)|differences(3) != 0 {
			return at / rgbaRow
		}
	}
	return n
}

func equalRows(a, b plane, width int) bool {
	for y := range mbSide {
		if !bytes.Equal(a.row(y, width), b.row(y, width)) {
			return false
		}
	}
	return true
}

// changedPixels returns a bit for each pixel of block that differs from old's.
func (*portable) changedPixels(block *pixelBlock, old plane) uint32 {
	row := func(y int) uint32 {
		p, q := &block[y], old.row(y, rgbaRow)
		left, right := load64(p[:])^load64(q), load64(p[8:])^load64(q[8:])
		return bit(uint32(left) != 0) + 2*bit(left>>32 != 0) + 4*(bit(uint32(right) != 0)+2*bit(right>>32 != 0))
	}
	return row(0) | row(1)<<4 | row(2)<<8 | row(3)<<12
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

// isPlain reports whether each row is of one colour.
func (b *pixelBlock) isPlain() bool {
	var differences uint64
	for y := range b {
		want := load32(b[y][:]) * eachHalf
		differences |= (load64(b[y][:]) ^ want) | (load64(b[y][8:]) ^ want)
	}
	return differences == 0
}
