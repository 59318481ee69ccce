package raster

import (
	"image/color"

	"github.com/retake-engine/retake/fmath"
)

// gradientSteps is the most whose products fit a channel's 16 bits.
const gradientSteps = 1 << 8

// ramp is a gradient as a function of the pixel.
type ramp struct {
	perX, perY, origin float64 // give the distance down the rectangle's own Y axis
	top, stepsPerUnit  float64
	from, to           uint64 // spread pixels
	tone               Tone
}

func (r *ramp) at(x, y int) Pixel {
	down := fmath.Mul(r.perX, centre(x)) + fmath.Mul(r.perY, centre(y)) + r.origin - r.top
	t := uint64(int(fmath.Clamp(fmath.Mul(down, r.stepsPerUnit)+0.5, 0, gradientSteps)))
	return r.tone.Apply(gather((r.from*(gradientSteps-t) + r.to*t + gradientSteps/2*laneOnes) / gradientSteps & evenBytes))
}

// Gradient fills a rectangle with a blend from its top edge to its bottom edge.
func (f *Frame) Gradient(p *Pen, r fmath.Rect, top, bottom color.NRGBA) {
	if !hasArea(r) {
		return
	}
	if f.smooth && (p.Stencil != 0 || !p.Matrix.Upright()) {
		f.smoothGradient(p, r, Premultiply(top), Premultiply(bottom))
		return
	}
	back := p.Matrix.inverse()
	shade := ramp{
		back.X.Y, back.Y.Y, back.Origin.Y, r.Min.Y, gradientSteps / (r.Max.Y - r.Min.Y),
		Premultiply(top).spread(), Premultiply(bottom).spread(), p.Tone,
	}
	out := f.startSpans(p, 0)
	if p.Matrix.Upright() {
		box := p.Matrix.Cover(r).Intersect(p.Clip)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			out.color = shade.at(0, y)
			out.add(y, box.Min.X, box.Max.X)
		}
	} else if s, quad := &f.scanner, corners(r); s.convex(p, quad[:], 0) {
		for i, row := range s.rows {
			y, end := s.top+i, min(firstPixel(row.hi), p.Clip.Max.X)
			for x := max(firstPixel(row.lo), p.Clip.Min.X); x < end; {
				first := x
				for out.color = shade.at(x, y); x < end && shade.at(x, y) == out.color; {
					x++
				}
				out.add(y, first, x)
			}
		}
	}
	out.finish()
}
