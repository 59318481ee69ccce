package raster

import (
	"image"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

const (
	// flatness is how far, in pixels, a large curve may stray from the chords that stand for it.
	flatness = 0.005
	// maxChords is the most in one piece of an arc. A longer one is halved, so that what does not show is skipped.
	maxChords = 128
	// maxCurveRadius, in pixels, is where the precision of a coordinate runs out.
	maxCurveRadius = 1e12
)

// path is a closed polygon, filled by the non-zero winding rule.
type path struct {
	first, end int         // in Frame.points, which are in a pen's plane
	shift      image.Point // from there to the picture
	isRound    bool        // see ring
}

// tracer turns a shape into a path at the end of the frame's points.
type tracer struct {
	*Frame
	pen     *Pen
	first   int
	isRound bool
}

func (f *Frame) startPath(p *Pen) tracer { return tracer{Frame: f, pen: p, first: len(f.points)} }

func (t *tracer) to(v fmath.Vec) { t.points = append(t.points, t.pen.Matrix.Apply(v)) }

// closeLoop ends the loop that began at a point, and returns to the start of
// the path. The way there and the way back cancel out.
func (t *tracer) closeLoop(first int) {
	if first < len(t.points) {
		t.points = append(t.points, t.points[first], t.points[t.first])
	}
}

// arc follows a circle from one angle, for sweep radians clockwise. Its corners lie at whole steps from the
// picture's own axis, so a ring that turns changes only the pixels at its ends.
func (t *tracer) arc(mid fmath.Vec, radius, from, sweep float64) {
	m := &t.pen.Matrix
	pixels := fmath.Clamp(radius*max(m.X.Len(), m.Y.Len()), flatness*16, maxCurveRadius)
	step, base := math.Copysign(fmath.Tau/math.Ceil(fmath.Tau*pixels/chordLength(pixels)), sweep), 0.0
	if m.X.Y != 0 {
		base = -fmath.Mul(m.X.Angle(), math.Copysign(1, m.X.Cross(m.Y)))
	}
	before := math.Floor((from - base) / step)
	corners := math.Ceil((from+sweep-base)/step) - before - 1
	origin, start, end := m.Apply(mid), fmath.Dir(from), fmath.Dir(from+sweep)
	on := func(dir fmath.Vec) fmath.Vec { return mid.Add(dir.Scale(radius)) }
	if corners > maxChords && !holds(t.pen.Clip, origin, pixels) {
		if math.Abs(sweep) > math.Pi/2 || t.mayShow(on(start), on(end), fmath.Mul(pixels*sweep, sweep/4)) {
			half := base + fmath.Mul(before+math.Ceil(fmath.Mul(corners, 0.5)), step)
			t.arc(mid, radius, from, half-from)
			t.arc(mid, radius, half, from+sweep-half)
			return
		}
		corners = -1
	}
	t.to(on(start))
	if corners >= 0 {
		// Corners a little outside the circle give the chords its area.
		outer := fmath.Mul(radius, 1+step*step/12)
		x, y, dir, turn := m.X.Scale(outer), m.Y.Scale(outer), fmath.Dir(base+fmath.Mul(before+1, step)), fmath.Dir(step)
		corner := func(dir fmath.Vec) fmath.Vec { return x.Scale(dir.X).Add(y.Scale(dir.Y)).Add(origin) }
		first, n := len(t.points), int(corners)+2
		t.points = slices.Grow(t.points, n)[:first+n]
		added := t.points[first:]
		for i := 1; i < n-1; i++ {
			added[i], dir = corner(dir), dir.Turn(turn)
		}
		added[0], added[n-1] = corner(start), corner(end)
	}
	t.to(on(end))
}

// holds reports whether a circle lies wholly in a box.
func holds(box image.Rectangle, mid fmath.Vec, radius float64) bool {
	return rectOf(box).Grow(-radius).Contains(mid)
}

// chordLength returns how long the chords of a circle may be, if no pixel is to
// be wrong by much more than 1/255. Short chords may stray further than long ones,
// as each pixel holds parts both outside the circle and inside: the error is at
// most length³ / (62 radius). The power of 5/16 is a little under a cube root.
func chordLength(radius float64) float64 {
	length := math.Sqrt(8 * flatness * radius)
	if radius < 2 {
		return length
	}
	fourth := math.Sqrt(math.Sqrt(radius))
	return max(length, 0.6*fourth*math.Sqrt(math.Sqrt(fourth)))
}

// mayShow reports whether anything within a margin, in pixels, of the line from a to b may be seen.
func (t *tracer) mayShow(a, b fmath.Vec, margin float64) bool {
	a, b = t.pen.Matrix.Apply(a), t.pen.Matrix.Apply(b)
	a.X, b.X = ordered(a.X, b.X)
	a.Y, b.Y = ordered(a.Y, b.Y)
	return fmath.Rect{Min: a, Max: b}.Grow(margin).Overlaps(rectOf(t.pen.Clip))
}

func vecOf(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }

func rectOf(r image.Rectangle) fmath.Rect { return fmath.Rect{Min: vecOf(r.Min), Max: vecOf(r.Max)} }

// finish returns the path and the pixels of the pen's plane that it may touch.
// If there are none it takes the points back.
func (t *tracer) finish() (path, image.Rectangle) {
	xs := interval{math.Inf(1), math.Inf(-1)}
	ys := xs
	points := t.points[t.first:]
	if t.isRound {
		reach := fmath.V(points[roundRadii].X, points[roundRadii].X)
		points = []fmath.Vec{points[roundMiddle].Sub(reach), points[roundMiddle].Add(reach)}
	}
	for i, v := range points {
		if !(math.Abs(v.X) < farthest && math.Abs(v.Y) < farthest) {
			if !finite(v) {
				xs.hi = xs.lo
				break
			}
			v = fmath.V(fmath.Clamp(v.X, -farthest, farthest), fmath.Clamp(v.Y, -farthest, farthest))
			points[i] = v
		}
		xs.extend(v.X, v.X)
		ys.extend(v.Y, v.Y)
	}
	var box image.Rectangle
	if xs.lo < xs.hi && ys.lo < ys.hi {
		box = image.Rect(fmath.Floor(xs.lo), fmath.Floor(ys.lo), -fmath.Floor(-xs.hi), -fmath.Floor(-ys.hi)).Intersect(t.pen.Clip)
	}
	if box.Empty() {
		t.points = t.points[:t.first]
	}
	return path{t.first, len(t.points), t.pen.Shift, t.isRound}, box
}

// fill draws the path, in either look.
func (t *tracer) fill(c Pixel) {
	shape, box := t.finish()
	switch {
	case box.Empty():
	case t.smooth:
		o := t.add(t.pen, opFill, box)
		o.path, o.color = shape, t.pen.Tone.Apply(c)
	default:
		flat := *t.pen
		flat.Matrix.SetTranslation(fmath.Vec{})
		t.Polygon(&flat, t.points[shape.first:], c)
		t.points = t.points[:shape.first]
	}
}
