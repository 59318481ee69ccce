package raster

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
)

// farthest bounds whole-pixel coordinates, so that the sum of two fits an int32.
const farthest = 1 << 29

// Matrix is an affine map: it takes (x, y) to X×x + Y×y + Origin.
type Matrix struct{ X, Y, Origin fmath.Vec }

// SetTranslation makes m move points by v and do nothing else.
func (m *Matrix) SetTranslation(v fmath.Vec) {
	m.X, m.Y, m.Origin = fmath.Vec{X: 1}, fmath.Vec{Y: 1}, v
}

// Apply maps a point.
func (m *Matrix) Apply(p fmath.Vec) fmath.Vec { return m.linear(p).Add(m.Origin) }

func (m *Matrix) linear(p fmath.Vec) fmath.Vec { return m.X.Scale(p.X).Add(m.Y.Scale(p.Y)) }

// Translate makes m move its input first.
func (m *Matrix) Translate(v fmath.Vec) { m.Origin = m.Apply(v) }

// Rotate makes m turn its input first.
func (m *Matrix) Rotate(angle float64) {
	if angle != 0 {
		dir := fmath.Dir(angle)
		m.X, m.Y = m.linear(dir), m.linear(dir.Perp())
	}
}

// Scale makes m scale its input first.
func (m *Matrix) Scale(v fmath.Vec) { m.X, m.Y = m.X.Scale(v.X), m.Y.Scale(v.Y) }

// setProduct makes m apply inner and then outer. It may be neither of them.
func (m *Matrix) setProduct(outer, inner *Matrix) {
	m.X = outer.linear(inner.X)
	m.Y = outer.linear(inner.Y)
	m.Origin = outer.linear(inner.Origin).Add(outer.Origin)
}

// Then makes m apply outer to its output.
func (m *Matrix) Then(outer *Matrix) {
	inner := *m
	m.setProduct(outer, &inner)
}

// near forgives the rounding in a whole turn, or in a scale and its inverse.
func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

// Upright reports whether m keeps rows as rows and columns as columns.
func (m *Matrix) Upright() bool { return near(m.X.Y, 0) && near(m.Y.X, 0) }

// inverse returns the map that undoes m. It is not finite if m flattens the plane.
func (m *Matrix) inverse() Matrix {
	k := 1 / m.X.Cross(m.Y)
	n := Matrix{X: fmath.V(m.Y.Y, -m.X.Y).Scale(k), Y: fmath.V(-m.Y.X, m.X.X).Scale(k)}
	n.Origin = n.linear(m.Origin).Scale(-1)
	return n
}

func corners(r fmath.Rect) [4]fmath.Vec {
	return [4]fmath.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
}

// Cover returns the pixels whose centres lie in the upright box round the mapped r.
func (m *Matrix) Cover(r fmath.Rect) image.Rectangle {
	var lo, hi fmath.Vec
	if m.Upright() {
		// Leaving out the cross terms lets r be infinite.
		lo = fmath.V(r.Min.X*m.X.X, r.Min.Y*m.Y.Y).Add(m.Origin)
		hi = fmath.V(r.Max.X*m.X.X, r.Max.Y*m.Y.Y).Add(m.Origin)
		lo.X, hi.X = ordered(lo.X, hi.X)
		lo.Y, hi.Y = ordered(lo.Y, hi.Y)
	} else {
		x0, x1 := m.X.Scale(r.Min.X), m.X.Scale(r.Max.X)
		y0, y1 := m.Y.Scale(r.Min.Y), m.Y.Scale(r.Max.Y)
		x0.X, x1.X = ordered(x0.X, x1.X)
		x0.Y, x1.Y = ordered(x0.Y, x1.Y)
		y0.X, y1.X = ordered(y0.X, y1.X)
		y0.Y, y1.Y = ordered(y0.Y, y1.Y)
		lo, hi = x0.Add(y0).Add(m.Origin), x1.Add(y1).Add(m.Origin)
	}
	if lo.X < hi.X && lo.Y < hi.Y { // false for NaN
		// At some zooms an edge between two tiles runs through the pixels' centres, and rounding could give those to neither.
		hair := fmath.V(1.0/(1<<20), 1.0/(1<<20))
		lo, hi = lo.Sub(hair), hi.Sub(hair)
		return image.Rectangle{Min: image.Pt(firstPixel(lo.X), firstPixel(lo.Y)), Max: image.Pt(firstPixel(hi.X), firstPixel(hi.Y))}
	}
	return image.Rectangle{}
}

func ordered[T float32 | float64](a, b T) (lo, hi T) {
	if b < a {
		return b, a
	}
	return a, b
}

// firstPixel returns the first pixel whose centre is at or after x.
func firstPixel(x float64) int {
	return int(math.Ceil(fmath.Clamp(x-0.5, -farthest, farthest)))
}

// Whole rounds v to whole pixels, within the range that a frame can draw.
func Whole(v fmath.Vec) image.Point {
	whole := func(x float64) int { return min(max(fmath.Round(x), -farthest), farthest) }
	return image.Pt(whole(v.X), whole(v.Y))
}

// centre returns the middle of a pixel's row or column.
func centre(i int) float64 { return float64(i) + 0.5 }

func finite(v fmath.Vec) bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}
