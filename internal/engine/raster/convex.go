package raster

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// scanned is a convex shape and the spans that it made. A layer's nth such shape
// is often the same as in the frame before, as in a panel, and is then not scanned again.
type scanned struct {
	pen     Pen
	points  [4]fmath.Vec
	corners int
	radius  float64
	color   Pixel

	frame       uint64
	left, right int // as in spanWriter
	first, end  int // in that frame's spans
}

// Convex fills everything within radius of a point, a segment, or a convex
// polygon of up to four corners that run clockwise.
func (f *Frame) Convex(p *Pen, points []fmath.Vec, radius float64, c Pixel) {
	if f.smooth {
		t := f.startPath(p)
		t.convex(points, radius)
		t.fill(c)
		return
	}
	l := &f.layers[p.Layer]
	if l.shapesUsed == len(l.shapes) {
		l.shapes = append(l.shapes, scanned{})
	}
	s, out := &l.shapes[l.shapesUsed], f.startSpans(p, c)
	l.shapesUsed++
	if s.frame == f.number-1 && p.Stencil == 0 && s.is(p, points, radius, c) {
		f.spans = append(f.spans, f.lastSpans[s.first:s.end]...)
		out.left, out.right = s.left, s.right
	} else {
		s.pen, s.corners, s.radius, s.color = *p, copy(s.points[:], points), radius, c
		if scan := &f.scanner; scan.convex(p, points, radius) {
			for i, row := range scan.rows {
				out.add(scan.top+i, firstPixel(row.lo), firstPixel(row.hi))
			}
		}
	}
	s.frame, s.left, s.right, s.first, s.end = f.number, out.left, out.right, out.first, len(f.spans)
	out.finish()
}

func (s *scanned) is(p *Pen, points []fmath.Vec, radius float64, c Pixel) bool {
	return s.radius == radius && s.color == c && slices.Equal(s.points[:s.corners], points) && s.pen == *p
}
