package raster

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
)

// falloff is how a shade goes from its first colour to its second.
type falloff uint32

const (
	falloffLinear falloff = iota // as v goes from 0 to 1
	falloffRadial                // as (u, v) goes from the middle of the unit circle to its edge
	falloffGlow                  // likewise, but easing out, so that no edge can be seen
)

// shade is a blend of two colours as a function of the pixel.
type shade struct {
	u, v     slope
	edge     float32 // there is nothing where u² + v² exceeds it
	from, to Pixel
	falloff  falloff
}

// slope is a coordinate as a function of the pixel.
type slope struct{ start, perX, perY float32 }

// inRow returns the coordinate at the start of a row.
func (s *slope) inRow(y int) float32 { return float32(float32(y)*s.perY) + s.start }

// at returns the pixel x along a row that starts at (u, v).
func (s *shade) at(x int, u, v float32) Pixel {
	u, v = float32(float32(x)*s.u.perX)+u, float32(float32(x)*s.v.perX)+v
	squared := float32(u*u) + float32(v*v)
	if squared > s.edge {
		return 0
	}
	var t float32
	switch s.falloff {
	case falloffLinear:
		t = min(max(v, 0), 1)
	case falloffRadial:
		t = float32(math.Sqrt(float64(min(squared, 1))))
	case falloffGlow:
		rest := 1 - min(squared, 1)
		t = 1 - float32(float32(rest*rest)*rest)
	}
	k := uint64(int32(float32(t*gradientSteps) + 0.5))
	return gather((s.from.spread()*(gradientSteps-k) + s.to.spread()*k + gradientSteps/2*laneOnes) / gradientSteps & evenBytes)
}

// Radial fills a circle with a blend from its middle to its edge.
func (f *Frame) Radial(p *Pen, at fmath.Vec, radius float64, middle, edge Pixel) {
	f.disc(p, at, radius, shade{from: middle, to: edge, falloff: falloffRadial})
}

// Glow fills a circle with a colour that dies away toward its edge.
func (f *Frame) Glow(p *Pen, at fmath.Vec, radius float64, c Pixel) {
	f.disc(p, at, radius, shade{from: c, falloff: falloffGlow})
}

func (f *Frame) disc(p *Pen, at fmath.Vec, radius float64, s shade) {
	if !(radius > 0) {
		return
	}
	bounds, pen := fmath.Rect{Min: at, Max: at}.Grow(radius), *p
	box := p.Matrix.Cover(bounds).Add(p.Shift)
	if s.edge = 1; f.smooth && s.to != 0 {
		s.edge = math.MaxFloat32
		pen.Stencil, box = f.AddStencil(p, bounds, radius)
	}
	f.addShade(&pen, box, &Matrix{fmath.V(radius, 0), fmath.V(0, radius), at}, s)
}

// smoothGradient is Gradient for a smooth frame, when it is turned or under a stencil.
func (f *Frame) smoothGradient(p *Pen, r fmath.Rect, top, bottom Pixel) {
	pen, box := *p, p.Matrix.Cover(r).Add(p.Shift)
	if !p.Matrix.Upright() {
		pen.Stencil, box = f.AddStencil(p, r, 0)
	}
	size := r.Size()
	f.addShade(&pen, box, &Matrix{fmath.V(size.X, 0), fmath.V(0, size.Y), r.Min}, shade{edge: math.MaxFloat32, from: top, to: bottom})
}

// addShade shades a box of the picture. The matrix places (u, v) in the pen's coordinates.
func (f *Frame) addShade(p *Pen, box image.Rectangle, local *Matrix, s shade) {
	var m Matrix
	m.setProduct(&p.Matrix, local)
	back := m.inverse()
	box = box.Sub(p.Shift).Intersect(p.Clip)
	start := back.Apply(fmath.V(centre(box.Min.X), centre(box.Min.Y)))
	const limit = 1e9 // keeps u² + v² finite
	if ok := !box.Empty() && start.Len() < limit && back.X.Len() < limit && back.Y.Len() < limit; !ok {
		return
	}
	s.u = slope{float32(start.X), float32(back.X.X), float32(back.Y.X)}
	s.v = slope{float32(start.Y), float32(back.X.Y), float32(back.Y.Y)}
	s.from, s.to = p.Tone.Apply(s.from), p.Tone.Apply(s.to)
	o := f.add(p, opShade, box)
	o.tone, o.first, o.corner = Plain(), len(f.shades), image.Point{}
	f.shades = append(f.shades, s)
	f.cutLast(p)
}

// shadeBlock fills dst from a corner of the shade on. It may spoil dst up to the end of each row's last vector.
func shadeBlock(dst block, corner, size image.Point, s *shade) {
	for y := range size.Y {
		shadeRow(dst.row(y, size.X), corner.X, s.u.inRow(corner.Y+y), s.v.inRow(corner.Y+y), s)
	}
}
