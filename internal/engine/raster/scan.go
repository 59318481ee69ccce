package raster

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// interval is where a row's centre line lies inside a shape.
type interval struct{ lo, hi float64 }

func (i *interval) extend(lo, hi float64) {
	if lo < i.lo {
		i.lo = lo
	}
	if hi > i.hi {
		i.hi = hi
	}
}

// ellipse is a circle seen through a matrix.
type ellipse struct {
	halfHeight2 float64 // squared
	lean, width float64 // of each row's middle and half-length
}

func newEllipse(m *Matrix, radius float64) ellipse {
	xs, ys := fmath.V(m.X.X, m.Y.X), fmath.V(m.X.Y, m.Y.Y)
	n := ys.Dot(ys)
	return ellipse{fmath.Mul(radius*radius, n), xs.Dot(ys) / n, math.Abs(xs.Cross(ys)) / n}
}

// hair keeps out the centres that lie exactly on a circle, on every side alike.
const hair = 1e-7

func (e *ellipse) row(mid fmath.Vec, y int) (interval, bool) {
	dy := centre(y) - mid.Y
	rest := e.halfHeight2 - fmath.Mul(dy, dy)
	if rest > hair {
		x, half := mid.X+fmath.Mul(dy, e.lean), fmath.Mul(math.Sqrt(rest), e.width)-hair
		return interval{x - half, x + half}, true
	}
	return interval{}, false
}

// edge is a side of a shape, which crosses the centres of rows top to end-1.
type edge struct {
	from     fmath.Vec
	slope    float64
	top, end int
	winding  int
	pixel    int // the first one to its right, in the row being scanned
}

func (e *edge) at(y int) float64 { return e.from.X + fmath.Mul(centre(y)-e.from.Y, e.slope) }

// scanner finds where rows of pixels cross a shape. It visits only the rows that show.
type scanner struct {
	points   []fmath.Vec // in the plane
	top, end int
	rows     []interval // of a convex shape, from top
	edges    []edge
	active   []*edge
}

// start maps the points and finds the rows that lie within a margin of them.
// It reports whether anything may show.
func (s *scanner) start(p *Pen, points []fmath.Vec, marginX, marginY float64) bool {
	s.points = s.points[:0]
	xs := interval{math.Inf(1), math.Inf(-1)}
	ys := xs
	for _, v := range points {
		if v = p.Matrix.Apply(v); !finite(v) {
			return false
		}
		s.points = append(s.points, v)
		xs.extend(v.X, v.X)
		ys.extend(v.Y, v.Y)
	}
	s.top, s.end = max(firstPixel(ys.lo-marginY), p.Clip.Min.Y), min(firstPixel(ys.hi+marginY), p.Clip.Max.Y)
	return s.top < s.end && firstPixel(xs.lo-marginX) < p.Clip.Max.X && firstPixel(xs.hi+marginX) > p.Clip.Min.X
}

func (s *scanner) edge(a, b fmath.Vec) edge {
	winding := 1
	if a.Y > b.Y {
		a, b, winding = b, a, -1
	}
	e := edge{from: a, slope: (b.X - a.X) / (b.Y - a.Y), winding: winding}
	e.top, e.end = max(firstPixel(a.Y), s.top), min(firstPixel(b.Y), s.end)
	return e
}

// convex sets rows to a convex polygon grown by radius: the hull of a circle
// at each corner and of the sides moved outward.
func (s *scanner) convex(p *Pen, points []fmath.Vec, radius float64) bool {
	m := &p.Matrix
	var margin fmath.Vec
	if radius != 0 {
		margin = fmath.V(fmath.V(m.X.X, m.Y.X).Len(), fmath.V(m.X.Y, m.Y.Y).Len()).Scale(radius)
	}
	if ok := radius >= 0 && s.start(p, points, margin.X, margin.Y); !ok {
		return false
	}
	s.rows = slices.Grow(s.rows[:0], s.end-s.top)[:s.end-s.top]
	for i := range s.rows {
		s.rows[i] = interval{math.Inf(1), math.Inf(-1)}
	}
	if radius > 0 {
		s.corners(newEllipse(m, radius), margin.Y)
	}
	for i, last := 0, len(points)-1; i < len(points) && len(points) > 1; i, last = i+1, i {
		a, b := s.points[last], s.points[i]
		if radius > 0 {
			// Outward, for points that run clockwise.
			out := m.linear(points[last].Sub(points[i]).Unit().Perp().Scale(radius))
			a, b = a.Add(out), b.Add(out)
		}
		if !finite(a) || !finite(b) {
			return false
		}
		if a.Y == b.Y && a.Y == centre(s.top) { // as in a rectangle, a centre on the top side is inside
			s.rows[0].extend(ordered(a.X, b.X))
		}
		e := s.edge(a, b)
		for y := e.top; y < e.end; y++ {
			x := e.at(y)
			s.rows[y-s.top].extend(x, x)
		}
	}
	return true
}

func (s *scanner) corners(e ellipse, halfHeight float64) {
	for _, mid := range s.points {
		end := min(firstPixel(mid.Y+halfHeight), s.end)
		for y := max(firstPixel(mid.Y-halfHeight), s.top); y < end; y++ {
			if row, ok := e.row(mid, y); ok {
				s.rows[y-s.top].extend(row.lo, row.hi)
			}
		}
	}
}

// wind writes the spans round which the points wind.
func (s *scanner) wind(out *spanWriter) {
	s.edges, s.active = s.edges[:0], s.active[:0]
	last := s.points[len(s.points)-1]
	for _, v := range s.points {
		if e := s.edge(last, v); e.top < e.end {
			s.edges = append(s.edges, e)
		}
		last = v
	}
	slices.SortFunc(s.edges, func(a, b edge) int { return cmp.Compare(a.top, b.top) })
	waiting := s.edges
	for y := s.top; y < s.end; y++ {
		for len(waiting) > 0 && waiting[0].top == y {
			s.active, waiting = append(s.active, &waiting[0]), waiting[1:]
		}
		s.advance(y)
		winding, first := 0, 0
		for _, e := range s.active {
			if winding == 0 {
				first = e.pixel
			}
			if winding += e.winding; winding == 0 {
				out.add(y, first, e.pixel)
			}
		}
	}
}

// advance drops the edges that have ended and sorts the rest along row y.
// They seldom change places, which suits an insertion sort.
func (s *scanner) advance(y int) {
	n := 0
	for _, e := range s.active {
		if y >= e.end {
			continue
		}
		e.pixel = firstPixel(e.at(y))
		i := n
		for ; i > 0 && s.active[i-1].pixel > e.pixel; i-- {
			s.active[i] = s.active[i-1]
		}
		s.active[i] = e
		n++
	}
	s.active = s.active[:n]
}
