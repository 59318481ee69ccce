package fmath

import "math"

// Vec is a point or a direction. On screen, X points right and Y down.
type Vec struct{ X, Y float64 }

// V is shorthand for Vec{x, y}.
func V(x, y float64) Vec { return Vec{float64(x), float64(y)} }

// Dir returns the unit vector at an angle in radians, clockwise on screen from +X.
func Dir(angle float64) Vec {
	sin, cos := sincos(angle)
	return Vec{cos, sin}
}

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the signed area of the parallelogram on v and w.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v scaled to length 1, or the zero vector if it has no length.
func (v Vec) Unit() Vec {
	n := v.Len()
	if n == 0 {
		return Vec{}
	}
	return Vec{v.X / n, v.Y / n}
}

// Perp returns v turned a quarter turn, from +X toward +Y.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Turn returns v rotated by the angle of the unit vector dir; see [Dir].
func (v Vec) Turn(dir Vec) Vec {
	return Vec{float64(v.X*dir.X) - float64(v.Y*dir.Y), float64(v.X*dir.Y) + float64(v.Y*dir.X)}
}

// Angle returns the direction of v, from -π to π.
func (v Vec) Angle() float64 { return Atan2(v.Y, v.X) }

// Lerp returns v at t = 0 and w at t = 1.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Add(w.Sub(v).Scale(t)) }

// Rect is an upright rectangle. It holds Min and excludes Max.
type Rect struct{ Min, Max Vec }

// R returns the rectangle with its top left corner at (x, y), w wide and h high.
func R(x, y, w, h float64) Rect { return Rect{V(x, y), V(x, y).Add(V(w, h))} }

// Size returns the width and height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the middle.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Add returns r moved by v.
func (r Rect) Add(v Vec) Rect { return Rect{r.Min.Add(v), r.Max.Add(v)} }

// Grow returns r with each side moved outward by d.
func (r Rect) Grow(d float64) Rect { return Rect{r.Min.Sub(V(d, d)), r.Max.Add(V(d, d))} }

// Contains reports whether p is inside r.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Overlaps reports whether r and s share some area.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}
