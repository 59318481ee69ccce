package raster

import (
	"image"
	"slices"
)

const (
	// bandPixels is how much of a large bitmap is finished at a time, to stay in the CPU's first cache.
	bandPixels = 4096
	// maxKeptPixels bounds the finished pixels kept from a layer's mask to its
	// painting. Any beyond it are made twice.
	maxKeptPixels = 1 << 20
)

// scratch is the memory that Render works in.
type scratch struct {
	solid, cast mask     // of one layer, and of one shadow; blank between uses
	words       []uint64 // behind every strip
	kept, band  []Pixel
}

// block is rows of pixels, from some corner on. A kernel may touch up to a vector
// beyond the end of each row. The size travels separately, since the compiler
// keeps a struct in registers only up to four words.
type block struct {
	pix    []Pixel
	stride int
}

func (b block) row(y, width int) []Pixel { return b.pix[y*b.stride:][:width] }

func (b block) from(corner image.Point) block {
	return block{b.pix[corner.Y*b.stride+corner.X:], b.stride}
}

func wholeVectors(pixels int) int { return (pixels + vector - 1) &^ (vector - 1) }

func (f *Frame) picture() block { return block{f.pix[guard:], f.size.X} }

// Render paints the frame. The picture is valid until the next call.
func (f *Frame) Render() *image.RGBA {
	if f.image.Rect.Empty() {
		return &f.image
	}
	passes := f.plan()
	f.traceMasks(passes)
	if !f.hidesBackground(passes) {
		fillSpans(f.picture(), f.size, []span{spanOf(f.image.Rect, f.Background|opaque)})
	}
	for _, p := range passes {
		l := &f.layers[p.layer]
		if p.shadow {
			f.paintStrips(l.shadow, l.Shadow.Offset, l.Shadow.Color)
			continue
		}
		f.paintStrips(l.outline, image.Point{}, l.OutlineColor)
		for i := range l.ops {
			f.paint(&l.ops[i])
		}
	}
	return &f.image
}

// hidesBackground reports whether the lowest thing drawn is a sky or a backdrop that covers the picture.
func (f *Frame) hidesBackground(passes []pass) bool {
	for _, p := range passes {
		ops := f.layers[p.layer].ops
		if p.shadow || len(ops) == 0 {
			continue
		}
		o := &ops[0]
		if !f.image.Rect.In(o.box) {
			return false
		}
		if o.kind != opSpans {
			return o.isOpaque()
		}
		y := int32(o.box.Min.Y)
		for _, s := range f.spans[o.first:o.end] {
			if s.y0 != y || s.x0 > 0 || int(s.x1) < f.size.X || s.color < opaque {
				return false
			}
			y = s.y1
		}
		return true
	}
	return false
}

// isOpaque reports whether a bitmap's operation replaces every pixel of its box.
func (o *op) isOpaque() bool {
	keepsOffBorder := o.kind == opBlit || o.warp.u.lo > 0
	return o.src.opaque && o.tone.Mul >= opaque && keepsOffBorder
}

func (f *Frame) paint(o *op) {
	if o.kind == opSpans {
		fillSpans(f.picture(), f.size, f.spans[o.first:o.end])
		return
	}
	for rest := o.box.Intersect(f.image.Rect); !rest.Empty(); {
		src, size := f.finished(o, rest.Min, rest.Size())
		if dst := f.picture().from(rest.Min); o.isOpaque() {
			copyBlock(dst, src, size)
		} else {
			blendBlock(dst, src, size)
		}
		rest.Min.Y += size.Y
	}
}

func (o *op) isPlain() bool { return o.kind == opBlit && o.tone == Plain() }

func (o *op) source() block { return block{o.src.pix[o.first:], o.src.stride()} }

// finished returns the pixels that o draws in a box of the picture, or in its first rows, and their size.
func (f *Frame) finished(o *op, corner, size image.Point) (block, image.Point) {
	corner = corner.Sub(o.box.Min)
	if o.isPlain() {
		return o.source().from(corner), size
	}
	if o.kept >= 0 {
		return block{f.kept[o.kept:], wholeVectors(o.box.Dx())}.from(corner), size
	}
	stride := wholeVectors(size.X)
	if stride*size.Y > bandPixels {
		size.Y = max(bandPixels/stride, 1)
	}
	f.band = slices.Grow(f.band[:0], stride*size.Y+vector)
	dst := block{f.band[:cap(f.band)], stride}
	o.finish(dst, corner, size)
	return dst, size
}

// keep finishes o's pixels once for both the mask and the picture, if there is room.
func (f *Frame) keep(o *op) {
	stride := wholeVectors(o.box.Dx())
	first, n := len(f.kept), stride*o.box.Dy()+vector
	if o.isPlain() || first+n > maxKeptPixels {
		return
	}
	f.kept = slices.Grow(f.kept, n)[:first+n]
	o.kept = first
	o.finish(block{f.kept[first:], stride}, image.Point{}, o.box.Size())
}

// finish fills dst with what o draws in a part of its box.
func (o *op) finish(dst block, corner, size image.Point) {
	src := dst
	if o.kind == opWarp {
		w := o.warp
		w.advance(corner)
		warpBlock(dst, size, o.src, &w)
	} else {
		src = o.source().from(corner)
	}
	if o.tone != Plain() {
		toneBlock(dst, src, size, o.tone)
	}
}
