package raster

import (
	"image"
	"math"
	"math/bits"

	"github.com/retake-engine/retake/fmath"
)

const (
	weightBits = 6 // of a bilinear weight: the most that fits a signed byte
	weightOne  = 1 << weightBits
	// fixedBits holds a coordinate, leaving an int32 room for its sign and its rounding errors.
	fixedBits = 29
)

// axis is one coordinate of a bitmap, counted from its border, in fixed point,
// as a function of the pixel being drawn.
type axis struct {
	start, perX, perY int32
	lo, hi            int32 // it is clamped to these
}

// warp maps the pixels of a box to points of a bitmap.
type warp struct {
	u, v   axis
	shift  uint32 // fraction bits: as many as fit, so that large zooms stay exact
	smooth bool
}

// advance moves the corner of the box.
func (w *warp) advance(by image.Point) {
	w.u.start += int32(by.X)*w.u.perX + int32(by.Y)*w.u.perY
	w.v.start += int32(by.X)*w.v.perX + int32(by.Y)*w.v.perY
}

// showsSquares reports whether the bitmap's pixels are enlarged as pixel art.
func (w *warp) showsSquares() bool {
	u, v, one := int64(w.u.perX), int64(w.v.perX), int64(1)<<w.shift
	return !w.smooth && u*u+v*v < one*one/2
}

// enlargesUpright reports whether each row of the picture takes from one row of the bitmap, skipping none of it.
func (w *warp) enlargesUpright() bool {
	return w.u.perY == 0 && w.v.perX == 0 && max(w.u.perX, -w.u.perX) <= 1<<w.shift
}

func (a *axis) clamp(t int32) int32 { return min(max(t, a.lo), a.hi) }

func (w *warp) sample(pix []Pixel, stride int, u, v int32) Pixel {
	u, v = w.u.clamp(u), w.v.clamp(v)
	i := int(v>>w.shift)*stride + int(u>>w.shift)
	if !w.smooth {
		return pix[i]
	}
	fu := uint64(u >> (w.shift - weightBits) % weightOne)
	fv := uint64(v >> (w.shift - weightBits) % weightOne)
	top := pix[i].spread()*(weightOne-fu) + pix[i+1].spread()*fu
	bottom := pix[i+stride].spread()*(weightOne-fu) + pix[i+stride+1].spread()*fu
	// Two channels at a time, since the products outgrow 16 bits.
	mix := func(top, bottom uint64) uint64 {
		const lanes, half = 0x0000ffff0000ffff, (weightOne/2 + weightOne*weightOne/2) * (1<<32 + 1)
		return ((top&lanes)*(weightOne-fv) + (bottom&lanes)*fv + half) >> (2 * weightBits) & 0xff000000ff
	}
	return gather(mix(top, bottom) | mix(top>>16, bottom>>16)<<16)
}

// Bitmap draws b, which m places in the pen's coordinates.
func (f *Frame) Bitmap(p *Pen, b *Bitmap, m *Matrix, smooth bool) {
	if f.smooth && b.fine != nil {
		if !p.Shows(b.size, m) {
			return
		}
		local := *m
		b, m, smooth = f.finer(p, b, &local), &local, true
	}
	if o, corner := f.place(p, b.size, m, smooth, b.opaque); o != nil {
		o.src, o.first = b, b.index(corner.X, corner.Y)
		f.cutLast(p)
	}
}

// Shows reports whether a bitmap of that size, placed by local, might be seen.
func (p *Pen) Shows(size image.Point, local *Matrix) bool {
	var m Matrix
	m.setProduct(&p.Matrix, local)
	return m.Cover(fmath.R(0, 0, float64(size.X), float64(size.Y)).Grow(1)).Overlaps(p.Clip)
}

// Image is like Bitmap for pixels that change. It copies the ones that show.
func (f *Frame) Image(p *Pen, img *image.RGBA, m *Matrix) {
	o, corner := f.place(p, img.Rect.Size(), m, false, false)
	if o == nil {
		return
	}
	part := image.Rectangle{Min: corner, Max: corner.Add(o.box.Size())}
	if w := &o.warp; o.kind == opWarp {
		part.Min.X, part.Max.X = w.u.crop(o.box.Size(), w.shift, img.Rect.Dx())
		part.Min.Y, part.Max.Y = w.v.crop(o.box.Size(), w.shift, img.Rect.Dy())
	}
	if f.copiesUsed == len(f.copies) {
		f.copies = append(f.copies, &Bitmap{reused: true})
	}
	b := f.copies[f.copiesUsed]
	f.copiesUsed++
	b.resize(part.Size())
	part = part.Add(img.Rect.Min)
	for y := range part.Dy() {
		copy(bytesOf(b.Row(y)), img.Pix[img.PixOffset(part.Min.X, part.Min.Y+y):])
	}
	o.src, o.first = b, b.index(0, 0)
	f.cutLast(p)
}

// crop returns which of n cells a box of that size samples, and rebases a on them.
func (a *axis) crop(box image.Point, shift uint32, n int) (first, end int) {
	dx, dy := int64(box.X-1)*int64(a.perX), int64(box.Y-1)*int64(a.perY)
	cell := func(t int64) int { return min(max(int(min(max(t, int64(a.lo)), int64(a.hi))>>shift)-1, 0), n-1) }
	first = cell(int64(a.start) + min(dx, 0) + min(dy, 0))
	end = cell(int64(a.start)+max(dx, 0)+max(dy, 0)) + 1
	base := int32(first) << shift
	a.start -= base
	a.lo, a.hi = max(a.lo-base, 0), min(a.hi-base, int32(end-first+1)<<shift)
	return first, end
}

// place adds the operation for a bitmap of that size, unless none of it shows.
// For a blit it also returns the first of the bitmap's pixels that does.
func (f *Frame) place(p *Pen, size image.Point, local *Matrix, smooth, isOpaque bool) (*op, image.Point) {
	var m Matrix
	m.setProduct(&p.Matrix, local)
	if size.X <= 0 || size.Y <= 0 || !finite(m.Origin) {
		return nil, image.Point{}
	}
	if m.Upright() && near(math.Abs(m.X.X), 1) && near(math.Abs(m.Y.Y), 1) {
		at := image.Pt(firstPixel(m.Origin.X), firstPixel(m.Origin.Y))
		if m.X.X > 0 && m.Y.Y > 0 {
			box := image.Rectangle{Min: at, Max: at.Add(size)}.Intersect(p.Clip)
			if box.Empty() {
				return nil, image.Point{}
			}
			return f.add(p, opBlit, box), box.Min.Sub(at)
		}
		m.Origin, smooth = fmath.V(float64(at.X), float64(at.Y)), false
	}
	area := fmath.R(0, 0, float64(size.X), float64(size.Y))
	// A bitmap that may be a tile does not fade out at its sides, which would leave seams.
	square := smooth && (m.Upright() && isOpaque || f.smooth && (m.Upright() || isOpaque))
	if smooth && !square {
		area = area.Grow(0.5)
	}
	whole, stencil := m.Cover(area), p.Stencil
	if square && !m.Upright() && whole.Overlaps(p.Clip) {
		turned := *p
		turned.Matrix = m
		stencil, _ = f.AddStencil(&turned, area, 0)
		whole = whole.Inset(-1)
	}
	box := whole.Intersect(p.Clip)
	if box.Empty() {
		return nil, image.Point{}
	}
	w, ok := newWarp(&m, size, whole, smooth)
	if !ok {
		return nil, image.Point{}
	}
	if square {
		one := int32(1) << w.shift
		w.u.lo, w.u.hi, w.v.lo, w.v.hi = one, w.u.hi-one, one, w.v.hi-one
	}
	o := f.add(p, opWarp, box)
	if o.warp = w; square {
		o.stencil = stencil
	}
	o.warp.advance(box.Min.Sub(whole.Min))
	return o, image.Point{}
}

// newWarp returns the warp for box, which is unclipped so that clipping cannot
// change the rounding. It fails for a bitmap that m flattens to nearly nothing.
func newWarp(m *Matrix, size image.Point, box image.Rectangle, smooth bool) (warp, bool) {
	back := m.inverse()
	border := fmath.V(1, 1)
	if smooth {
		border = fmath.V(0.5, 0.5) // weights are measured from the pixels' centres
	}
	start := back.linear(fmath.V(centre(box.Min.X), centre(box.Min.Y)).Sub(m.Origin)).Add(border)
	across, down := back.X.Scale(float64(box.Dx())), back.Y.Scale(float64(box.Dy()))
	extentU := math.Abs(start.X) + math.Abs(across.X) + math.Abs(down.X)
	extentV := math.Abs(start.Y) + math.Abs(across.Y) + math.Abs(down.Y)
	const limit = 1 << (fixedBits - weightBits)
	if ok := extentU < limit && extentV < limit && size.X+2 < limit && size.Y+2 < limit; !ok {
		return warp{}, false
	}
	shift := uint32(fixedBits - bits.Len(uint(max(int(extentU), int(extentV), size.X+2, size.Y+2))))
	one := int32(1) << shift
	fix := func(x float64) int32 { return int32(math.Floor(fmath.Mul(x, float64(one)) + 0.5)) }
	w := warp{
		u:     axis{fix(start.X), fix(back.X.X), fix(back.Y.X), 0, int32(size.X+1) << shift},
		v:     axis{fix(start.Y), fix(back.X.Y), fix(back.Y.Y), 0, int32(size.Y+1) << shift},
		shift: shift, smooth: smooth,
	}
	if !smooth && m.Upright() {
		// The box is the bitmap. Keeping off the border leaves no seam between tiles.
		w.u.lo, w.u.hi = one, w.u.hi-1
		w.v.lo, w.v.hi = one, w.v.hi-1
	}
	return w, true
}
