package raster

import (
	"image"
	"math/bits"
)

// The inner loops, in portable Go. Each has a vector twin that gives the same result.

// fillSpansGo lays spans over dst, within clip.
func fillSpansGo(dst block, clip image.Rectangle, spans []span) {
	for _, s := range spans {
		x0, x1 := max(int(s.x0), clip.Min.X), min(int(s.x1), clip.Max.X)
		var above []Pixel
		last, blended := Pixel(0), s.color // most pixels are like the one before
		for y := max(int(s.y0), clip.Min.Y); y < min(int(s.y1), clip.Max.Y) && x0 < x1; y++ {
			row := dst.row(y, x1)[x0:]
			switch {
			case s.color < opaque:
				for x, p := range row {
					if p != last {
						last, blended = p, s.color.over(p)
					}
					row[x] = blended
				}
			case above != nil:
				copy(row, above)
			default:
				for x := range row {
					row[x] = s.color
				}
				above = row
			}
		}
	}
}

func copyBlockGo(dst, src block, size image.Point) {
	for y := range size.Y {
		copy(dst.row(y, size.X), src.row(y, size.X))
	}
}

// blendBlockGo lays src over dst.
func blendBlockGo(dst, src block, size image.Point) {
	for y := range size.Y {
		row := dst.row(y, size.X)
		for x, p := range src.row(y, size.X) {
			if p >= opaque {
				row[x] = p
			} else if p != 0 {
				row[x] = p.over(row[x])
			}
		}
	}
}

// toneBlockGo writes src, recoloured, to dst, which may be the same pixels.
// It may spoil dst up to the end of each row's last vector.
func toneBlockGo(dst, src block, size image.Point, t Tone) {
	var last, toned Pixel // most pixels are like the one before
	for y := range size.Y {
		row := dst.row(y, size.X)
		for x, p := range src.row(y, size.X) {
			if p != last {
				last, toned = p, t.Apply(p)
			}
			row[x] = toned
		}
	}
}

// warpBlockGo samples src into dst. It may spoil dst up to the end of each row's last vector.
func warpBlockGo(dst block, size image.Point, src *Bitmap, w *warp) {
	pix, stride, shift := src.pix, src.stride(), w.shift%32
	for y := range size.Y {
		u, v := w.u.start+int32(y)*w.u.perY, w.v.start+int32(y)*w.v.perY
		row := dst.row(y, size.X)
		for x := range row {
			if w.smooth {
				row[x] = w.sample(pix, stride, u, v)
			} else {
				row[x] = pix[int(w.v.clamp(v)>>shift)*stride+int(w.u.clamp(u)>>shift)]
			}
			u, v = u+w.u.perX, v+w.v.perX
		}
	}
}

// markSolidGo sets a bit for each solid pixel of src: one word a row, from that bit up.
func markSolidGo(words []uint64, bit uint, src block, size image.Point) {
	for y := range size.Y {
		var word uint64
		for x, p := range src.row(y, size.X) {
			word |= uint64(p/solidBit) << (uint(x) % wordBits)
		}
		words[y] |= word << bit
	}
}

// growMaskGo grows a run of m's words, from first on, by the brush. It adds the
// result to cast, and then writes it, less what the mask surrounds, to outline.
func growMaskGo(outline, cast []uint64, m *mask, first int, b *brush) {
	left, middle, right := m.words[first-m.height-MaxOutline:], m.words[first-MaxOutline:], m.words[first+m.height-MaxOutline:]
	for i := range outline {
		y := i + MaxOutline
		l, c, r := left[y], middle[y], right[y]
		inside := c & middle[y-1] & middle[y+1] & (c<<1 | l>>(wordBits-1)) & (c>>1 | r<<(wordBits-1))
		// From the brush's sides inward its columns only get taller.
		var grown uint64
		for dx, dy := uint(b.width), 0; ; dx-- {
			for dy < int(b.reach[dx]) {
				dy++
				l, c, r = l|left[y-dy]|left[y+dy], c|middle[y-dy]|middle[y+dy], r|right[y-dy]|right[y+dy]
			}
			if dx == 0 {
				break
			}
			near, far := dx%wordBits, -dx%wordBits
			grown |= c<<near | l>>far | c>>near | r<<far
		}
		cast[i] |= grown | c
		outline[i] = (grown | c) &^ inside
	}
}

// paintMaskGo lays c over a row of dst for each word, where both it and keep have a bit.
func paintMaskGo(dst block, words []uint64, keep uint64, c Pixel) {
	last, blended := Pixel(0), c // most pixels are like the one before
	for y, word := range words {
		for word &= keep; word != 0; word &= word - 1 {
			p := &dst.pix[y*dst.stride+bits.TrailingZeros64(word)]
			if c < opaque && *p != last {
				last, blended = *p, c.over(*p)
			}
			*p = blended
		}
	}
}
