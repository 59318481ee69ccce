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
}

// tracer turns a shape into a path at the end of the frame's points.
type tracer struct {
	*Frame
	pen   *Pen
	first int
}

func (f *Frame) startPath(p *Pen) tracer { return tracer{f, p, len(f.points)} }

func (t *tracer) to(v fmath.Vec) { t.points = append(t.points, t.pen.Matrix.Apply(v)) }

// closeLoop ends the loop that began at a point, and returns to the start of
// the path. The way there and the way back cancel out.
func (t *tracer) closeLoop(first int) {
	if first < len(t.points) {
		t.points = append(t.points, t.points[first], t.points[t.first])
	}
}

// arc follows a circle from one angle, for sweep radians clockwise.
func (t *tracer) arc(mid fmath.Vec, radius, from, sweep float64) {
	m := &t.pen.Matrix
	pixels := fmath.Clamp(radius*max(m.X.Len(), m.Y.Len()), flatness*16, maxCurveRadius)
	chords := math.Ceil(math.Abs(sweep) * pixels / chordLength(pixels))
	dir := fmath.Dir(from)
	start, end := mid.Add(dir.Scale(radius)), mid.Add(fmath.Dir(from+sweep).Scale(radius))
	if chords > maxChords {
		if math.Abs(sweep) > math.Pi/2 || t.mayShow(start, end, fmath.Mul(pixels*sweep, sweep/4)) {
			half := fmath.Mul(sweep, 0.5)
			t.arc(mid, radius, from, half)
			t.arc(mid, radius, from+half, half)
			return
		}
		chords = 0
	}
	t.to(start)
	if chords > 0 {
		// Corners a little outside the circle give the chords its area.
		step := sweep / chords
		turn, outer := fmath.Dir(step), fmath.Mul(radius, 1+step*step/12)
		origin, x, y := m.Apply(mid), m.X.Scale(outer), m.Y.Scale(outer)
		first, n := len(t.points), int(chords)+1
		t.points = slices.Grow(t.points, n)[:first+n]
		for i, corners := 0, t.points[first:]; i < len(corners); i++ {
			corners[i] = x.Scale(dir.X).Add(y.Scale(dir.Y)).Add(origin)
			dir = dir.Turn(turn)
		}
	}
	t.to(end)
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
	for i, v := range t.points[t.first:] {
		if !(math.Abs(v.X) < farthest && math.Abs(v.Y) < farthest) {
			if !finite(v) {
				xs.hi = xs.lo
				break
			}
			v = fmath.V(fmath.Clamp(v.X, -farthest, farthest), fmath.Clamp(v.Y, -farthest, farthest))
			t.points[t.first+i] = v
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
	return path{t.first, len(t.points), t.pen.Shift}, box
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
