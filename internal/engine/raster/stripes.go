package raster

import (
	"image"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// A segment's x counts in units of 2^-unitBits pixels.
const (
	unitBits   = 16
	stripeBits = unitBits + cellBitsX
)

// segment is the part of a path's edge in one stripe. Edges that meet have the
// same x there, so what a closed path adds to a column it also takes away.
type segment struct {
	x0, x1 int32   // from the stripe's left
	y0, y1 float32 // from its top
}

// cellRows returns the first and last of a stripe's cells in which s changes the coverage.
func (s *segment) cellRows() (first, last int) {
	a, b := int(s.y0), int(s.y1)
	return min(a, b) >> cellBitsY, (max(a, b) + 1) >> cellBitsY
}

// stripe is a column of cells.
type stripe struct {
	wanted   bool
	segments []segment
}

// stripes is a path that has been cut to a box, and then into stripes. Working on
// one at a time takes so little memory that it stays in the CPU's cache.
type stripes struct {
	cells image.Rectangle
	all   []stripe
	box   fmath.Rect // from the corner of the cells
}

// cut fills the stripes of a box of the picture, but for those that are not wanted.
func (s *stripes) cut(points []fmath.Vec, shift image.Point, box image.Rectangle, wanted func(image.Rectangle) bool) {
	s.cells = cellsOf(image.Rectangle{Min: box.Min, Max: box.Max.Add(image.Pt(0, 2))}) // the last changes are below the box
	corner := cellBox(s.cells.Min).Min
	s.all = slices.Grow(s.all[:0], s.cells.Dx())[:s.cells.Dx()]
	for i := range s.all {
		x := corner.X + i*cellWidth
		s.all[i].wanted, s.all[i].segments = wanted(image.Rect(x, box.Min.Y, x+cellWidth, box.Max.Y)), s.all[i].segments[:0]
	}
	s.box = rectOf(box.Sub(corner))
	by := vecOf(shift.Sub(corner))
	last := points[len(points)-1].Add(by)
	lastX := s.place(last)
	for _, v := range points {
		v = v.Add(by)
		x := s.place(v)
		if x < 0 || x>>stripeBits != lastX>>stripeBits {
			s.clip(last, v)
		} else if in := &s.all[x>>stripeBits]; in.wanted { // as most chords of a curve are
			const within = 1<<stripeBits - 1
			in.add(lastX&within, x&within, last.Y, v.Y)
		}
		last, lastX = v, x
	}
}

func units(x float64) int { return int(fmath.Mul(x, 1<<unitBits)) }

// place returns a point's x in units, or -1 if it is outside the box.
func (s *stripes) place(v fmath.Vec) int {
	if v.X >= s.box.Min.X && v.X < s.box.Max.X && v.Y >= s.box.Min.Y && v.Y <= s.box.Max.Y {
		return units(v.X)
	}
	return -1
}

func (s *stripe) add(x0, x1 int, y0, y1 float64) {
	// Field by field: the CPU stalls on copying a struct that it has only just written.
	s.segments = append(s.segments, segment{})
	g := &s.segments[len(s.segments)-1]
	g.x0, g.x1, g.y0, g.y1 = int32(x0), int32(x1), float32(y0), float32(y1)
}

// clip adds an edge. What lies above or below the box is laid along its top or bottom.
func (s *stripes) clip(p, q fmath.Vec) {
	top, bottom := s.box.Min.Y, s.box.Max.Y
	levels := [2]float64{top, bottom}
	if q.Y < p.Y {
		levels = [2]float64{bottom, top}
	}
	from := fmath.V(p.X, fmath.Clamp(p.Y, top, bottom))
	for _, y := range levels {
		if (p.Y < y) != (q.Y < y) {
			crossing := fmath.V(p.X+fmath.Mul((y-p.Y)/(q.Y-p.Y), q.X-p.X), y)
			s.split(from, crossing)
			from = crossing
		}
	}
	s.split(from, fmath.V(q.X, fmath.Clamp(q.Y, top, bottom)))
}

// split shares an edge out among the stripes, and drops what lies beside the box.
func (s *stripes) split(p, q fmath.Vec) {
	backward := q.X < p.X
	if backward {
		p, q = q, p
	}
	if q.X < s.box.Min.X || p.X >= s.box.Max.X {
		return
	}
	x, end := units(max(p.X, s.box.Min.X)), units(min(q.X, s.box.Max.X))
	yAt := func(x int) float64 {
		lo, hi := ordered(p.Y, q.Y)
		return fmath.Clamp(p.Y+fmath.Mul((fmath.Mul(float64(x), 1.0/(1<<unitBits))-p.X)/(q.X-p.X), q.Y-p.Y), lo, hi)
	}
	y := p.Y
	if p.X < s.box.Min.X {
		y = yAt(x)
	}
	for i := x >> stripeBits; ; i++ {
		left := i << stripeBits
		nextX, nextY := min(left+1<<stripeBits, end), q.Y
		if nextX < end || q.X > s.box.Max.X {
			nextY = yAt(nextX)
		}
		switch in := &s.all[i]; {
		case !in.wanted:
		case backward:
			in.add(nextX-left, x-left, nextY, y)
		default:
			in.add(x-left, nextX-left, y, nextY)
		}
		if x, y = nextX, nextY; x == end {
			return
		}
	}
}

func everywhere(image.Rectangle) bool { return true }
