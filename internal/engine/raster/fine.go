package raster

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
)

const (
	// A shrunk bitmap keeps its source at up to maxDetail times its own size, or
	// at sharedSide if that is more, so that a small copy cannot pin a huge photo.
	maxDetail  = 8
	sharedSide = 512
	// maxLevelPixels bounds the memory of a frame's resized sources.
	maxLevelPixels = 8 << 20
)

// Shrink is Resample, but the result remembers its source for a smooth frame to draw in its place.
func (b *Bitmap) Shrink(size image.Point) *Bitmap {
	out := b.Resample(size)
	if out.fine = b; b.fine != nil {
		out.fine = b.fine
	}
	have := out.fine.size
	keep := image.Pt(min(have.X, max(maxDetail*size.X, sharedSide)), min(have.Y, max(maxDetail*size.Y, sharedSide)))
	if keep != have {
		out.fine = out.fine.Resample(keep)
	}
	return out
}

// cropFine returns the part of b's finer source that r, within b, stands for.
func (b *Bitmap) cropFine(r image.Rectangle) *Bitmap {
	if b.fine == nil || r.Empty() {
		return nil
	}
	scale := func(p image.Point) image.Point {
		return image.Pt((p.X*b.fine.size.X+b.size.X/2)/b.size.X, (p.Y*b.fine.size.Y+b.size.Y/2)/b.size.Y)
	}
	if r = (image.Rectangle{Min: scale(r.Min), Max: scale(r.Max)}); r.Empty() {
		return nil
	}
	return b.fine.Crop(r)
}

// levels caches finer sources at the sizes at which they are drawn.
type levels struct {
	bitmaps map[level]*Bitmap
	pixels  int
}

type level struct {
	source *Bitmap
	size   image.Point
}

func (l *levels) get(source *Bitmap, size image.Point) *Bitmap {
	if size == source.size {
		return source
	}
	b := l.bitmaps[level{source, size}]
	if b == nil {
		if l.bitmaps == nil || l.pixels > maxLevelPixels {
			l.bitmaps, l.pixels = map[level]*Bitmap{}, 0
		}
		b = source.Resample(size)
		l.bitmaps[level{source, size}] = b
		l.pixels += size.X*size.Y + source.size.X*source.size.Y // the key keeps the source alive
	}
	return b
}

// levelSide returns how many pixels to give a side that is drawn at some length.
// A whole length is met exactly. Others go up to one of four steps an octave, so
// that a sprite that grows is not resized in every frame.
func levelSide(length float64, most int) int {
	if whole := math.Round(length); whole >= 1 && math.Abs(length-whole) < 1e-6 {
		return int(min(whole, float64(most)))
	}
	side := 1
	for side < most && float64(side) < length {
		side += max(1, side/5)
	}
	return min(side, most)
}

// finer returns what a smooth frame draws in place of b, and changes local to suit it.
func (f *Frame) finer(p *Pen, b *Bitmap, local *Matrix) *Bitmap {
	var m Matrix
	m.setProduct(&p.Matrix, local)
	w, h := float64(b.size.X), float64(b.size.Y)
	size := image.Pt(levelSide(fmath.Mul(m.X.Len(), w), b.fine.size.X), levelSide(fmath.Mul(m.Y.Len(), h), b.fine.size.Y))
	local.Scale(fmath.V(w/float64(size.X), h/float64(size.Y)))
	return f.levels.get(b.fine, size)
}
