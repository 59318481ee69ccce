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
	f.findDamage(passes)
	f.selectLive()
	f.traceMasks(passes)
	for _, box := range f.damage.boxes {
		f.repaint(passes, box)
	}
	return &f.image
}

// selectLive lists the operations that can affect the damage.
func (f *Frame) selectLive() {
	f.kept = f.kept[:0]
	all := f.damage.isTotal()
	for i := range f.layers {
		l := &f.layers[i]
		l.live = l.live[:0]
		for j := range l.ops {
			if o := &l.ops[j]; all || f.damage.touches(l.influence(o.box)) {
				o.kept = -1
				l.live = append(l.live, o)
			}
		}
	}
}

func (f *Frame) repaint(passes []pass, clip image.Rectangle) {
	if !f.hidesBackground(passes, clip) {
		fillSpans(f.picture(), clip, []span{spanOf(clip, f.Background|opaque)})
	}
	for _, p := range passes {
		l := &f.layers[p.layer]
		if p.shadow {
			f.paintStrips(l.shadow, l.Shadow.Offset, clip, l.Shadow.Color)
			continue
		}
		f.paintStrips(l.outline, image.Point{}, clip, l.OutlineColor)
		for _, o := range l.live {
			if o.box.Overlaps(clip) {
				f.paint(o, clip)
			}
		}
	}
}

// hidesBackground reports whether the lowest thing drawn is a sky or a backdrop that covers clip.
func (f *Frame) hidesBackground(passes []pass, clip image.Rectangle) bool {
	for _, p := range passes {
		ops := f.layers[p.layer].ops
		if p.shadow || len(ops) == 0 {
			continue
		}
		o := &ops[0]
		if !clip.In(o.box) {
			return false
		}
		if o.kind != opSpans {
			return o.isOpaque()
		}
		y := int32(o.box.Min.Y)
		for _, s := range f.spans[o.first:o.end] {
			if s.y0 != y || int(s.x0) > clip.Min.X || int(s.x1) < clip.Max.X || s.color < opaque {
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

func (f *Frame) paint(o *op, clip image.Rectangle) {
	if o.kind == opSpans {
		fillSpans(f.picture(), clip, f.spans[o.first:o.end])
		return
	}
	for rest := o.box.Intersect(clip); !rest.Empty(); {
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
