package tilemap

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/tiled"
)

const (
	curveSides = 24   // of an ellipse
	maxCorners = 1024 // of a solid polygon
)

// figure is a convex polygon, or a segment.
type figure struct {
	points []fmath.Vec
	bounds fmath.Rect
	// isBox reports that it fills its bounds.
	isBox bool
}

func newFigure(points ...fmath.Vec) figure {
	f := figure{points: points, bounds: fmath.Rect{Min: points[0], Max: points[0]}, isBox: true}
	for i, p := range points {
		f.bounds = union(f.bounds, fmath.Rect{Min: p, Max: p})
		next := points[(i+1)%len(points)]
		f.isBox = f.isBox && (p.X == next.X || p.Y == next.Y)
	}
	return f
}

func boxFigure(r fmath.Rect) figure {
	return newFigure(r.Min, fmath.V(r.Max.X, r.Min.Y), r.Max, fmath.V(r.Min.X, r.Max.Y))
}

func union(a, b fmath.Rect) fmath.Rect {
	return fmath.Rect{Min: fmath.V(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y)), Max: fmath.V(max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y))}
}

func (f figure) mapped(to func(fmath.Vec) fmath.Vec) figure {
	points := make([]fmath.Vec, len(f.points))
	for i, p := range f.points {
		points[i] = to(p)
	}
	return newFigure(points...)
}

// tidy drops the rounding that turning or scaling leaves, so that a side that was meant to be upright is.
func tidy(p fmath.Vec) fmath.Vec {
	const steps = 1 << 24
	return fmath.V(math.Round(p.X*steps), math.Round(p.Y*steps)).Scale(1.0 / steps)
}

// placer returns the map from an object's own coordinates to those in which its Position is at.
func placer(d *tiled.Object, at fmath.Vec) func(fmath.Vec) fmath.Vec {
	if d.Degrees == 0 {
		return at.Add
	}
	turn := fmath.Dir(mapdraw.Radians(d.Degrees))
	return func(p fmath.Vec) fmath.Vec { return at.Add(tidy(p.Turn(turn))) }
}

// outline returns the corners of an object that covers box, from its Position, when that is at some point.
func outline(d *tiled.Object, box fmath.Rect, at fmath.Vec) []fmath.Vec {
	points := d.Points
	switch half := box.Size().Scale(0.5); {
	case len(points) > 0:
	case d.Shape == tiled.Point || box.Min == box.Max:
		points = []fmath.Vec{{}}
	case d.Shape == tiled.Ellipse:
		points = rounded(box, half)
	case d.Shape == tiled.Capsule:
		points = rounded(box, fmath.V(min(half.X, half.Y), min(half.X, half.Y)))
	default:
		points = boxFigure(box).points
	}
	return newFigure(points...).mapped(placer(d, at)).points
}

// rounded returns the outline of a box whose corners are quarters of an ellipse.
func rounded(box fmath.Rect, radius fmath.Vec) (points []fmath.Vec) {
	centres := boxFigure(fmath.Rect{Min: box.Min.Add(radius), Max: box.Max.Sub(radius)}).points
	for quarter, centre := range centres {
		for i := range curveSides/4 + 1 {
			angle := fmath.Mul(float64((quarter+2)*curveSides/4+i), fmath.Tau/curveSides)
			points = append(points, tidy(centre.Add(mapdraw.Times(fmath.Dir(angle), radius))))
		}
	}
	return withoutRepeats(points)
}

func withoutRepeats(ring []fmath.Vec) []fmath.Vec {
	ring = slices.Compact(slices.Clone(ring))
	if last := len(ring) - 1; last > 0 && ring[0] == ring[last] {
		return ring[:last]
	}
	return ring
}

// figuresOf cuts an object's outline into convex figures. A point has none.
func figuresOf(d *tiled.Object, points []fmath.Vec) (figures []figure, err error) {
	if len(points) > maxCorners {
		return nil, fmt.Errorf("it is solid, and over the limit of %d points; cut it in two", maxCorners)
	}
	if d.Shape == tiled.Polyline {
		for i := range points[1:] {
			figures = append(figures, newFigure(points[i], points[i+1]))
		}
		return figures, nil
	}
	if points = withoutRepeats(points); len(points) < 2 {
		return nil, nil
	}
	if d.Shape != tiled.Polygon {
		return []figure{newFigure(points...)}, nil
	}
	return cutEars(points)
}

// cutEars cuts triangles off a polygon until what is left is convex.
func cutEars(ring []fmath.Vec) (figures []figure, err error) {
	if crossesItself(ring) {
		return nil, errors.New("it is solid, and its sides cross; untangle them")
	}
	area := 0.0
	for i, p := range ring {
		area += p.Cross(ring[(i+1)%len(ring)])
	}
	if area < 0 {
		slices.Reverse(ring)
	}
	for {
		ear, convex := -1, true
		for i, b := range ring {
			a, c := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
			inside := func(p fmath.Vec) bool {
				return p != a && p != b && p != c && min(side(a, b, p), side(b, c, p), side(c, a, p)) >= 0
			}
			if turn := side(a, b, c); turn < 0 {
				convex = false
			} else if ear < 0 && (turn == 0 || !slices.ContainsFunc(ring, inside)) {
				ear = i
			}
		}
		if convex {
			return append(figures, newFigure(ring...)), nil
		}
		if ear < 0 {
			return nil, errors.New("it is solid, and its sides touch; move them apart")
		}
		if a, b, c := ring[(ear+len(ring)-1)%len(ring)], ring[ear], ring[(ear+1)%len(ring)]; side(a, b, c) > 0 {
			figures = append(figures, newFigure(a, b, c))
		}
		ring = slices.Delete(ring, ear, ear+1)
	}
}

// side is positive if going from a by b to p turns clockwise on screen, and zero if it is straight.
func side(a, b, p fmath.Vec) float64 { return b.Sub(a).Cross(p.Sub(a)) }

func crossesItself(ring []fmath.Vec) bool {
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		for j, c := range ring[:i] {
			if d := ring[j+1]; side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0 {
				return true
			}
		}
	}
	return false
}

// axis is 0 for X and 1 for Y.
type axis int

const (
	alongX axis = iota
	alongY
)

// split returns a vector's parts along the axis and across it.
func (a axis) split(v fmath.Vec) (along, across float64) {
	if a == alongX {
		return v.X, v.Y
	}
	return v.Y, v.X
}

func (a axis) vector(length float64) fmath.Vec { return fmath.V(a.split(fmath.V(length, 0))) }

// span returns where the figure starts and ends along an axis, within a lane that runs that way.
// Merely touching the lane does not count.
func (f *figure) span(a axis, laneMin, laneMax float64) (start, end float64, ok bool) {
	start, low := a.split(f.bounds.Min)
	end, high := a.split(f.bounds.Max)
	if ok = high > laneMin+slack && low < laneMax-slack; !ok || f.isBox {
		return start, end, ok
	}
	start, end = end, start
	for i, p := range f.points {
		u0, v0 := a.split(p)
		u1, v1 := a.split(f.points[(i+1)%len(f.points)])
		if v0 >= laneMin && v0 <= laneMax {
			start, end = min(start, u0), max(end, u0)
		}
		for _, edge := range [...]float64{laneMin, laneMax} {
			if v0 < edge != (v1 < edge) {
				u := fmath.Lerp(u0, u1, (edge-v0)/(v1-v0))
				start, end = min(start, u), max(end, u)
			}
		}
	}
	return start, end, true
}
