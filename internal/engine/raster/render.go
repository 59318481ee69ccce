package raster

import (
	"image"
	"slices"
	"sort"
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
	below := passes[:f.belowEffects(passes)]
	if above := len(passes) - len(below); above != f.screen.above {
		f.screen.above, f.painted.valid = above, false
	}
	f.findDamage(passes)
	f.selectLive()
	f.paintPasses(passes, below)
	return &f.image
}

// paintPasses paints some of a frame's passes where it is damaged.
func (f *Frame) paintPasses(all, some []pass) {
	if f.smooth {
		f.renderSmooth(all, some)
		return
	}
	f.traceMasks(all)
	for _, box := range f.damage.boxes {
		f.repaint(some, box)
	}
}

// selectLive lists the operations that can affect the damage.
func (f *Frame) selectLive() {
	f.kept = f.kept[:0]
	all := f.damage.isTotal()
	for i := range f.layers {
		l := &f.layers[i]
		l.live = l.live[:0]
		for j := range l.ops {
			if o := &l.ops[j]; all || f.isDamaged(l.influence(o.box)) {
				o.kept = -1
				l.live = append(l.live, o)
			}
		}
	}
}

func (f *Frame) repaint(passes []pass, clip image.Rectangle) {
	first, firstOp := f.floor(passes, clip)
	if first < 0 && !f.screen.overlaid {
		f.fill(clip, f.Background|opaque)
	}
	for i := max(first, 0); i < len(passes); i++ {
		l := &f.layers[passes[i].layer]
		clip, live := clip.Intersect(l.Bounds), l.live
		switch {
		case passes[i].shadow:
			f.paintEffect(l, l.shadow, l.Shadow.Offset, clip, l.Shadow.Color)
			continue
		case i == first:
			live = live[firstOp:]
		default:
			f.paintEffect(l, l.outline, image.Point{}, clip, l.OutlineColor)
		}
		for _, o := range live {
			if o.box.Overlaps(clip) {
				f.paint(o, clip)
			}
		}
	}
}

func (f *Frame) fill(box image.Rectangle, c Pixel) {
	fillSpans(f.picture(), box, []span{spanOf(box, c)})
}

// floor finds the topmost operation, such as a sky or a backdrop, that hides all
// of clip. It returns its pass, or -1, and its place among the layer's live ones.
func (f *Frame) floor(passes []pass, clip image.Rectangle) (pass, op int) {
	for i, p := range slices.Backward(passes) {
		l := &f.layers[p.layer]
		if p.shadow || !clip.In(l.Bounds) {
			continue
		}
		for j, o := range slices.Backward(l.live) {
			if clip.In(o.box) && f.hides(o, clip) {
				return i, j
			}
		}
	}
	return -1, 0
}

// hides reports whether o replaces every pixel of clip, which is within its box.
func (f *Frame) hides(o *op, clip image.Rectangle) bool {
	if o.kind != opSpans {
		return f.isOpaque(o)
	}
	y := clip.Min.Y
	for _, s := range f.spansIn(o, clip) {
		if int(s.y0) > y || int(s.x0) > clip.Min.X || int(s.x1) < clip.Max.X || s.color < opaque {
			return false
		}
		y = int(s.y1)
	}
	return y >= clip.Max.Y
}

// spansIn returns those of o's spans that are in the rows of clip.
func (f *Frame) spansIn(o *op, clip image.Rectangle) []span {
	spans := f.spans[o.first:o.end]
	if clip.Min.Y > o.box.Min.Y {
		spans = spans[sort.Search(len(spans), func(i int) bool { return int(spans[i].y1) > clip.Min.Y }):]
	}
	if clip.Max.Y < o.box.Max.Y {
		spans = spans[:sort.Search(len(spans), func(i int) bool { return int(spans[i].y0) >= clip.Max.Y })]
	}
	return spans
}

// isOpaque reports whether an operation that is not spans replaces every pixel that it wholly covers.
func (f *Frame) isOpaque(o *op) bool {
	switch o.kind {
	case opFill:
		return o.color >= opaque
	case opShade:
		s := &f.shades[o.first]
		return s.from&s.to >= opaque && s.edge > 1
	}
	return o.src.opaque && o.tone.Mul >= opaque && o.keepsOffBorder()
}

func (o *op) keepsOffBorder() bool { return o.kind == opBlit || o.warp.u.lo > 0 }

func (f *Frame) paint(o *op, clip image.Rectangle) {
	if o.kind == opSpans {
		if spans := f.spansIn(o, clip); len(spans) > 0 {
			fillSpans(f.picture(), clip, spans)
		}
		return
	}
	for rest := o.box.Intersect(clip); !rest.Empty(); {
		src, size := f.finished(o, rest.Min, rest.Size())
		if dst := f.picture().from(rest.Min); f.isOpaque(o) {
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
	f.finish(o, dst, corner, size)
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
	f.finish(o, block{f.kept[first:], stride}, image.Point{}, o.box.Size())
}

// finish fills dst with what o draws in a part of its box.
func (f *Frame) finish(o *op, dst block, corner, size image.Point) {
	src := dst
	switch o.kind {
	case opShade:
		shadeBlock(dst, corner.Add(o.corner), size, &f.shades[o.first])
	case opWarp:
		w := o.warp
		w.advance(corner)
		warpBlock(dst, size, o.src, &w)
	default:
		src = o.source().from(corner)
	}
	if o.tone != Plain() {
		toneBlock(dst, src, size, o.tone)
	}
}
