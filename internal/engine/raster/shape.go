package raster

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
)

func hasArea(r fmath.Rect) bool { return r.Min.X < r.Max.X && r.Min.Y < r.Max.Y }

// isHairline reports whether an upright rectangle is so thin that it could miss every pixel's centre.
func isHairline(m *Matrix, r fmath.Rect) bool {
	size := r.Size()
	return finite(size) && min(math.Abs(size.X*m.X.X), math.Abs(size.Y*m.Y.Y)) < 0.999
}

// Rect fills a rectangle. In both looks an upright one takes whole pixels, so that tiles show no seams.
func (f *Frame) Rect(p *Pen, r fmath.Rect, c Pixel) {
	if !hasArea(r) {
		return
	}
	if !p.Matrix.Upright() || f.smooth && isHairline(&p.Matrix, r) {
		quad := corners(r)
		f.Convex(p, quad[:], 0, c)
		return
	}
	switch box := p.Matrix.Cover(r).Intersect(p.Clip); {
	case box.Empty():
	case p.Stencil != 0:
		t, quad := f.startPath(p), corners(rectOf(box))
		f.points = append(f.points, quad[:]...)
		t.fill(c)
	default:
		o := f.add(p, opSpans, box)
		o.first, o.end = len(f.spans), len(f.spans)+1
		f.spans = append(f.spans, spanOf(o.box, p.Tone.Apply(c)))
	}
}

// RoundRect fills a rectangle with rounded corners.
func (f *Frame) RoundRect(p *Pen, r fmath.Rect, radius float64, c Pixel) {
	size := r.Size().Scale(0.5)
	if radius = min(radius, size.X, size.Y); radius > 0 {
		quad := corners(r.Grow(-radius))
		f.Convex(p, quad[:], radius, c)
	} else {
		f.Rect(p, r, c)
	}
}

// Ring fills what lies between two circles.
func (f *Frame) Ring(p *Pen, at fmath.Vec, inner, outer float64, c Pixel) {
	if f.smooth {
		f.Sector(p, at, inner, outer, 0, 2*math.Pi, c)
		return
	}
	s := &f.scanner
	if !s.convex(p, []fmath.Vec{at}, outer) {
		return
	}
	hole, mid := newEllipse(&p.Matrix, max(inner, 0)), p.Matrix.Apply(at)
	out := f.startSpans(p, c)
	for i, row := range s.rows {
		y, x := s.top+i, firstPixel(row.lo)
		if gap, ok := hole.row(mid, y); ok {
			out.add(y, x, firstPixel(gap.lo))
			x = firstPixel(gap.hi)
		}
		out.add(y, x, firstPixel(row.hi))
	}
	out.finish()
}

// Polygon fills any polygon, by the non-zero winding rule.
func (f *Frame) Polygon(p *Pen, points []fmath.Vec, c Pixel) {
	if f.smooth {
		t := f.startPath(p)
		t.polygon(points)
		t.fill(c)
		return
	}
	s := &f.scanner
	if len(points) < 3 || !s.start(p, points, 0, 0) {
		return
	}
	out := f.startSpans(p, c)
	s.wind(&out)
	out.finish()
}

func spanOf(r image.Rectangle, c Pixel) span {
	return span{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y), c}
}

// spanWriter clips a shape's spans, given from top to bottom, and makes one operation of them.
type spanWriter struct {
	frame       *Frame
	pen         *Pen
	color       Pixel
	first       int
	left, right int
}

func (f *Frame) startSpans(p *Pen, c Pixel) spanWriter {
	return spanWriter{f, p, p.Tone.Apply(c), len(f.spans), p.Clip.Max.X, p.Clip.Min.X}
}

func (w *spanWriter) add(y, x0, x1 int) {
	p := w.pen
	if p.Stencil != 0 {
		open := w.frame.through(p.Stencil, y+p.Shift.Y, columns{x0 + p.Shift.X, x1 + p.Shift.X})
		x0, x1 = open.x0-p.Shift.X, open.x1-p.Shift.X
	}
	if x0, x1 = max(x0, p.Clip.Min.X), min(x1, p.Clip.Max.X); x0 >= x1 {
		return
	}
	w.left, w.right = min(w.left, x0), max(w.right, x1)
	left, right, top := int32(x0+p.Shift.X), int32(x1+p.Shift.X), int32(y+p.Shift.Y)
	if n := len(w.frame.spans); n > w.first {
		if last := &w.frame.spans[n-1]; last.x0 == left && last.x1 == right && last.y1 == top && last.color == w.color {
			last.y1++
			return
		}
	}
	// Field by field: the CPU stalls on copying a struct that it has only just written.
	w.frame.spans = append(w.frame.spans, span{})
	s := &w.frame.spans[len(w.frame.spans)-1]
	s.x0, s.y0, s.x1, s.y1, s.color = left, top, right, top+1, w.color
}

func (w *spanWriter) finish() {
	spans := w.frame.spans[w.first:]
	if len(spans) == 0 {
		return
	}
	top, bottom := int(spans[0].y0)-w.pen.Shift.Y, int(spans[len(spans)-1].y1)-w.pen.Shift.Y
	o := w.frame.add(w.pen, opSpans, image.Rect(w.left, top, w.right, bottom))
	o.first, o.end = w.first, w.first+len(spans)
}
