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

// block is a box of pixels within a larger picture. A kernel may touch up to a
// vector beyond the end of each row.
type block struct {
	pix    []Pixel
	stride int
	size   image.Point
}

func (b block) row(y int) []Pixel { return b.pix[y*b.stride:][:b.size.X] }

// part returns the box r, counted from b's corner.
func (b block) part(r image.Rectangle) block {
	return block{b.pix[r.Min.Y*b.stride+r.Min.X:], b.stride, r.Size()}
}

func wholeVectors(pixels int) int { return (pixels + vector - 1) &^ (vector - 1) }

func (f *Frame) picture() block { return block{f.pix[guard:], f.size.X, f.size} }

// Render paints the frame. The picture is valid until the next call.
func (f *Frame) Render() *image.RGBA {
	if f.image.Rect.Empty() {
		return &f.image
	}
	passes := f.plan()
	f.traceMasks(passes)
	if !f.hidesBackground(passes) {
		fillSpans(f.picture(), []span{spanOf(f.image.Rect, f.Background|opaque)})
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
		fillSpans(f.picture(), f.spans[o.first:o.end])
		return
	}
	for rest := o.box.Intersect(f.image.Rect); !rest.Empty(); {
		src := f.finished(o, rest)
		if dst := f.picture().part(rest); o.isOpaque() {
			copyBlock(dst.pix, dst.stride, src)
		} else {
			blendBlock(dst.pix, dst.stride, src)
		}
		rest.Min.Y += src.size.Y
	}
}

func (o *op) isPlain() bool { return o.kind == opBlit && o.tone == Plain() }

func (o *op) source() block { return block{o.src.pix[o.first:], o.src.stride(), o.box.Size()} }

// finished returns the pixels that o draws in r, or in its first rows.
func (f *Frame) finished(o *op, r image.Rectangle) block {
	r = r.Sub(o.box.Min)
	if o.isPlain() {
		return o.source().part(r)
	}
	if o.kept >= 0 {
		return block{pix: f.kept[o.kept:], stride: wholeVectors(o.box.Dx())}.part(r)
	}
	stride := wholeVectors(r.Dx())
	if stride*r.Dy() > bandPixels {
		r.Max.Y = r.Min.Y + max(bandPixels/stride, 1)
	}
	f.band = slices.Grow(f.band[:0], stride*r.Dy()+vector)
	dst := block{f.band[:cap(f.band)], stride, r.Size()}
	o.finish(dst, r.Min)
	return dst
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
	o.finish(block{f.kept[first:], stride, o.box.Size()}, image.Point{})
}

// finish fills dst with what o draws from that point of its box on.
func (o *op) finish(dst block, from image.Point) {
	src := dst
	if o.kind == opWarp {
		w := o.warp.from(from.X, from.Y)
		warpBlock(dst, o.src, &w)
	} else {
		src = o.source().part(image.Rectangle{Min: from, Max: from.Add(dst.size)})
	}
	if o.tone != Plain() {
		toneBlock(dst.pix, dst.stride, src, o.tone)
	}
}
