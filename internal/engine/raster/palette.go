package raster

import (
	"image"
	"sync"
)

const (
	// edgeReach is how many pixels wide an anti-aliased edge can be.
	edgeReach = 2
	// blendSlack is how far from a blend of two colours, in levels, a pixel may be and still count as one.
	blendSlack = 4
)

// Palette maps opaque colours to others.
type Palette map[Pixel]Pixel

var paletteScratches = sync.Pool{New: func() any { return new([]Pixel) }}

// Apply replaces the palette's colours in a picture that is not empty. With edges, a
// pixel that is a blend of the colours on either side becomes the same blend of their replacements.
func (m Palette) Apply(picture *image.RGBA, edges bool) {
	size, old := picture.Rect.Size(), paletteScratches.Get().(*[]Pixel)
	defer paletteScratches.Put(old)
	*old = (*old)[:0]
	var from, to Pixel
	for y := range size.Y {
		row := rowOf(picture, y)
		if edges {
			*old = append(*old, row...)
		}
		for x, p := range row {
			if p != from {
				from, to = p, m.swap(p)
			}
			row[x] = to
		}
	}
	for y := edgeReach; edges && y < size.Y-edgeReach; y++ {
		row, above, here, below := rowOf(picture, y), (*old)[(y-1)*size.X:], (*old)[y*size.X:], (*old)[(y+1)*size.X:]
		for x := edgeReach; x < len(row)-edgeReach; x++ {
			if p := here[x]; p == row[x] && (p != here[x-1] && p != here[x+1] || p != above[x] && p != below[x]) {
				row[x] = m.swapEdge(*old, y*size.X+x, size.X)
			}
		}
	}
}

func (m Palette) swap(p Pixel) Pixel {
	if to, listed := m[p]; listed {
		return to
	}
	return p
}

// swapEdge returns what becomes of pix[i]. Of the pairs of pixels on either side of it, the most unlike are the least blended themselves.
func (m Palette) swapEdge(pix []Pixel, i, stride int) Pixel {
	if _, listed := m[pix[i]]; listed {
		return pix[i]
	}
	swapped, widest := pix[i], 0
	for _, step := range [...]int{edgeReach * (stride + 1), edgeReach * (stride - 1), edgeReach, edgeReach * stride, 1, stride} {
		a, b := pix[i-step], pix[i+step]
		if k, contrast := blendOf(pix[i], a, b); contrast > widest {
			swapped, widest = pix[i], contrast
			if newA, newB := m.swap(a), m.swap(b); newA != a || newB != b {
				swapped = newA.times(255-k).plus(newB.times(k)) | opaque
			}
		}
	}
	return swapped
}

// blendOf returns how many 255ths of the way from a to b p lies, and how unlike those two are. That is 0 if p is no blend of them.
func blendOf(p, a, b Pixel) (k uint8, contrast int) {
	var offset, span [3]int
	along, length := 0, 0
	for c := range span {
		level := func(p Pixel) int { return int(p >> (8 * c) & 255) }
		offset[c], span[c] = level(p)-level(a), level(b)-level(a)
		along, length = along+offset[c]*span[c], length+span[c]*span[c]
	}
	if along <= 0 || along >= length {
		return 0, 0
	}
	for c := range span {
		if miss := offset[c] - span[c]*along/length; max(miss, -miss) > blendSlack {
			return 0, 0
		}
	}
	return uint8((along*255 + length/2) / length), length
}
