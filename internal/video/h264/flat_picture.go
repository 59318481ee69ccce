package h264

// A flat macroblock's side in game pixels, and the bytes in one of its rows.
const (
	mbSide  = mbSize / flatScale
	rgbaRow = 4 * mbSide
	lumaRow = mbSide
)

// A flatPicture is a decoded frame. Luma is flat across each game pixel, so it is kept at game size.
type flatPicture struct {
	luma, chroma plane
	aroundLuma   plane // from nearRange pixels above and left of the corner
	aroundChroma plane // from one sample above and left of the corner
}

func newFlatPicture(cols, rows int) *flatPicture {
	// closestLuma may read 32 bytes from the start of each row of its window.
	luma, chroma := newPlane(cols*lumaRow+4*nearRange, rows*mbSide+2*nearRange), newPlane((cols+1)*mbSize, rows*chromaRows+1)
	return &flatPicture{luma.from(nearRange, nearRange), chroma.from(mbSize, 1), luma, chroma.from(mbSize-2, 0)}
}

func (p *flatPicture) copyFrom(src *flatPicture) {
	copy(p.luma.pix, src.luma.pix)
	copy(p.chroma.pix, src.chroma.pix)
}

// pixelShift turns a vector into game pixels.
const pixelShift = 4

func pixelVector(x, y int) vector { return newVector(x<<pixelShift, y<<pixelShift) }

// lumaAt returns the luma of macroblock x, y, displaced by v.
func (p *flatPicture) lumaAt(x, y int, v vector) plane {
	return p.luma.from(x*lumaRow+(v.x()>>pixelShift), y*mbSide+(v.y()>>pixelShift))
}

// chromaAt returns the chroma of macroblock x, y, displaced by v.
func (p *flatPicture) chromaAt(x, y int, v vector) plane {
	return p.chroma.from(x*mbSize+(v.x()>>2), y*chromaRows+(v.y()>>3))
}

// pixelsAt returns the RGBA pixels of macroblock x, y, displaced by v.
func pixelsAt(p plane, x, y int, v vector) plane {
	return p.from(x*rgbaRow+(v.x()>>2), y*mbSide+(v.y()>>pixelShift))
}

// carry predicts n macroblocks from x, y onward with m, and no residual.
func (e *flatCoder) carry(x, y, n int, m motion) {
	ref := e.refs[m.ref&1]
	e.copyRows(e.cur.lumaAt(x, y, 0), ref.lumaAt(x, y, m.v), n*lumaRow, mbSide)
	e.copyRows(e.cur.chromaAt(x, y, 0), ref.chromaAt(x, y, m.v), n*mbSize, chromaRows)
}

// strip returns the four rows of the frame that make macroblock row y. Below the
// frame, its last row repeats.
func (e *flatCoder) strip(y int) plane {
	whole := plane{e.frame.Pix, e.frame.Stride}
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
func (e *flatCoder) gather(dst *pixelBlock, strip plane, x int) {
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
func (e *flatCoder) remember(strip plane, y int) {
	whole := e.size.X / mbSide
	for s := range marked(e.touched.line(y), span{0, e.slice.cols}) {
		if n := min(s.to, whole) - s.from; n > 0 {
			e.copyRows(e.source.from(s.from*rgbaRow, y*mbSide), strip.from(s.from*rgbaRow, 0), n*rgbaRow, mbSide)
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
