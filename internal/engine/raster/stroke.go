package raster

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// knot is a point of a line, and half of the line's width there.
type knot struct {
	at     fmath.Vec
	radius float64
}

// setKnots lists the points, without repeats.
func (f *Frame) setKnots(points []fmath.Vec, radius float64) {
	f.knots = f.knots[:0]
	for i, v := range points {
		if i == 0 || v != points[i-1] {
			f.knots = append(f.knots, knot{v, radius})
		}
	}
}

// dropClosingKnot removes the last knot if it repeats the first, and reports whether it did.
func (f *Frame) dropClosingKnot() bool {
	last := len(f.knots) - 1
	if last < 1 || f.knots[0] != f.knots[last] {
		return false
	}
	f.knots = f.knots[:last]
	return true
}

// side returns the outward normal of the left side of the line from a to b, and the line's length.
func side(a, b knot) (normal fmath.Vec, length float64) {
	along := b.at.Sub(a.at)
	length = along.Len()
	along = along.Scale(1 / length)
	lean := fmath.Clamp((b.radius-a.radius)/length, -1, 1)
	return along.Perp().Scale(-math.Sqrt(1 - fmath.Mul(lean, lean))).Sub(along.Scale(lean)), length
}

// follow traces the left side of a loop of knots. For a convex loop that runs
// clockwise, that is its outside.
func (t *tracer) follow(knots []knot) {
	first, n := len(t.points), len(knots)
	if n == 1 {
		t.arc(knots[0].at, knots[0].radius, 0, 2*math.Pi)
	}
	for i := 0; i < n && n > 1; i++ {
		t.join(knots[(i+n-1)%n], knots[i], knots[(i+1)%n])
	}
	t.closeLoop(first)
}

// join turns the corner at k.
func (t *tracer) join(before, k, after knot) {
	in, inLength := side(before, k)
	out, outLength := side(k, after)
	sin, cos := in.Cross(out), in.Dot(out)
	turnsBack := before.at == after.at
	switch {
	case k.radius == 0:
		t.to(k.at)
	case sin > 0 || turnsBack || sin == 0 && cos < 0:
		sweep := fmath.Atan2(sin, cos)
		if sweep <= 0 && (turnsBack || cos < 0) {
			sweep += 2 * math.Pi
		}
		t.arc(k.at, k.radius, in.Angle(), sweep)
	case -2*k.radius*sin < min(inLength, outLength)*(1+cos):
		t.to(k.at.Add(in.Add(out).Scale(k.radius / (1 + cos)))) // where the two sides meet
	default:
		// They meet too far away. Going by the knot keeps both sides whole.
		t.to(k.at.Add(in.Scale(k.radius)))
		t.to(k.at)
		t.to(k.at.Add(out.Scale(k.radius)))
	}
}

// convex traces everything within radius of a convex polygon that runs clockwise.
func (t *tracer) convex(points []fmath.Vec, radius float64) {
	if radius > 0 {
		t.setKnots(points, radius)
		t.dropClosingKnot()
		if len(t.knots) != 1 || !t.ring(points[0], 0, radius, 0, fmath.Tau) {
			t.follow(t.knots)
		}
	} else if radius == 0 {
		t.polygon(points)
	}
}

func (t *tracer) polygon(points []fmath.Vec) {
	for _, v := range points {
		t.to(v)
	}
}

// Stroke fills everything within radius of a line through the points, as one
// shape. With taper, the radius grows from nothing along the line.
func (f *Frame) Stroke(p *Pen, points []fmath.Vec, radius float64, taper bool, c Pixel) {
	if ok := radius > 0 && len(points) > 0; !ok {
		return
	}
	f.setKnots(points, radius)
	if taper {
		taperKnots(f.knots)
	}
	t := f.startPath(p)
	if f.dropClosingKnot() && len(f.knots) > 2 {
		t.follow(f.knots)
		slices.Reverse(f.knots)
	} else {
		for i := len(f.knots) - 2; i > 0; i-- { // there and back
			f.knots = append(f.knots, f.knots[i])
		}
	}
	t.follow(f.knots)
	t.fill(c)
}

func taperKnots(knots []knot) {
	var whole, gone float64
	for i := 1; i < len(knots); i++ {
		whole += knots[i].at.Sub(knots[i-1].at).Len()
	}
	for i := 1; i < len(knots); i++ {
		gone += knots[i].at.Sub(knots[i-1].at).Len()
		knots[i].radius = fmath.Mul(knots[i].radius, gone/whole)
	}
	if len(knots) > 1 {
		knots[0].radius = 0
	}
}

// Sector fills the part of a ring from one angle, for sweep radians clockwise.
func (f *Frame) Sector(p *Pen, at fmath.Vec, inner, outer, from, sweep float64, c Pixel) {
	if ok := outer > 0 && math.Abs(sweep) > 0; !ok {
		return
	}
	sweep = fmath.Clamp(sweep, -2*math.Pi, 2*math.Pi)
	t := f.startPath(p)
	if t.ring(at, inner, outer, from, sweep) {
		t.fill(c)
		return
	}
	t.arc(at, outer, from, sweep)
	if math.Abs(sweep) == 2*math.Pi {
		t.closeLoop(t.first)
	}
	hole := len(f.points)
	if t.arc(at, max(inner, 0), from+sweep, -sweep); math.Abs(sweep) == 2*math.Pi {
		t.closeLoop(hole)
	}
	t.fill(c)
}
