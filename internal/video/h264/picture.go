package h264

import (
	"image"
	"slices"
)

// The bytes in one row of a macroblock, in each kind of plane, and its chroma rows.
const (
	rgbaRow    = 4 * mbSide
	lumaRow    = mbSide
	chromaRow  = 2 * chromaSide
	chromaSide = 8
)

// A plane is rows of bytes.
type plane struct {
	pix    []byte
	stride int
}

func newPlane(stride, rows int) plane { return plane{make([]byte, stride*rows), stride} }

// at returns the bytes from byte x of row y onward.
func (p plane) at(x, y int) []byte { return p.pix[y*p.stride+x:] }

// row returns the first bytes of row y.
func (p plane) row(y, width int) []byte {
	at := y * p.stride
	return p.pix[at : at+width : at+width]
}

// from returns the plane whose corner is byte x of row y.
func (p plane) from(x, y int) plane { return plane{p.at(x, y), p.stride} }

// A picture is a decoded frame. Luma is flat across each game pixel, so it is kept
// at game size. Chroma is twice that size, with Cb and Cr interleaved.
type picture struct {
	luma, chroma plane
	margined     plane // luma again, from nearRange pixels above and left of the corner

	// touched lists, by row, the macroblocks that were anything but a still skip. Only
	// there can the picture differ from the one before.
	touched [][]span
}

// A span is the macroblocks of a row from one up to another.
type span struct{ from, to int }

func newPicture(cols, rows int) picture {
	// closestLuma may read 32 bytes from the start of each row of its window.
	margined := newPlane(cols*lumaRow+4*nearRange, rows*mbSide+2*nearRange)
	p := picture{luma: margined.from(nearRange, nearRange), chroma: newPlane(cols*chromaRow, rows*chromaSide), margined: margined}
	most := ceilDiv(cols, 2)
	for row := range slices.Chunk(make([]span, most*rows), most) {
		p.touched = append(p.touched, row[:0])
	}
	return p
}

// touch notes n macroblocks from x, y onward, which lie right of all others noted in their row.
func (p *picture) touch(x, y, n int) {
	if row := p.touched[y]; len(row) > 0 && row[len(row)-1].to == x {
		row[len(row)-1].to += n
	} else {
		p.touched[y] = append(row, span{x, x + n})
	}
}

// lumaAt returns the luma of macroblock x, y, displaced by v.
func (p *picture) lumaAt(x, y int, v vector) plane {
	return p.luma.from(x*lumaRow+int(v.x), y*mbSide+int(v.y))
}

// chromaAt returns the chroma of macroblock x, y, displaced by v.
func (p *picture) chromaAt(x, y int, v vector) plane {
	return p.chroma.from(x*chromaRow+4*int(v.x), y*chromaSide+2*int(v.y))
}

// sourceAt returns the last frame's pixels of macroblock x, y, displaced by v.
func (e *Encoder) sourceAt(x, y int, v vector) plane {
	return e.source.from(x*rgbaRow+4*int(v.x), y*mbSide+int(v.y))
}

// carry predicts n macroblocks from x, y onward with v, and no residual.
func (e *Encoder) carry(x, y, n int, v vector) {
	e.copyRows(e.cur.lumaAt(x, y, vector{}), e.ref.lumaAt(x, y, v), n*lumaRow, mbSide)
	e.copyRows(e.cur.chromaAt(x, y, vector{}), e.ref.chromaAt(x, y, v), n*chromaRow, chromaSide)
}

// strip returns the four rows of frame that make macroblock row y. Below the
// frame, its last row repeats.
func (e *Encoder) strip(frame *image.RGBA, y int) plane {
	whole := plane{frame.Pix, frame.Stride}
	if (y+1)*mbSide <= e.size.Y {
		return whole.from(0, y*mbSide)
	}
	for row := range mbSide {
		copy(e.lastStrip.at(0, row), whole.at(0, min(y*mbSide+row, e.size.Y-1))[:4*e.size.X])
	}
	return e.lastStrip
}

// gather copies the pixels of a strip's macroblock x. Right of the frame, its
// last column repeats.
func (e *Encoder) gather(dst *pixelBlock, strip plane, x int) {
	pix, stride, width := strip.pix[x*rgbaRow:], strip.stride, e.size.X-x*mbSide
	if width >= mbSide {
		dst[0], dst[1] = [rgbaRow]byte(pix), [rgbaRow]byte(pix[stride:])
		dst[2], dst[3] = [rgbaRow]byte(pix[2*stride:]), [rgbaRow]byte(pix[3*stride:])
		return
	}
	second, third := 4*min(1, width-1), 4*(width-1)
	for y := range dst {
		to, from := &dst[y], pix[y*stride:]
		*(*[4]byte)(to[:]), *(*[4]byte)(to[4:]) = [4]byte(from), [4]byte(from[second:])
		*(*[4]byte)(to[8:]), *(*[4]byte)(to[12:]) = [4]byte(from[third:]), [4]byte(from[third:])
	}
}

// remember brings row y of e.source up to date with the strip just coded.
func (e *Encoder) remember(strip plane, y int) {
	whole := e.size.X / mbSide
	for _, s := range e.cur.touched[y] {
		if n := min(s.to, whole) - s.from; n > 0 {
			e.copyRows(e.sourceAt(s.from, y, vector{}), strip.from(s.from*rgbaRow, 0), n*rgbaRow, mbSide)
		}
		if s.to > whole {
			var edge pixelBlock
			e.gather(&edge, strip, whole)
			for row := range edge {
				copy(e.source.at(whole*rgbaRow, y*mbSide+row), edge[row][:])
			}
		}
	}
}
