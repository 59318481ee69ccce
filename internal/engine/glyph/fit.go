package glyph

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// Fitting moves the straight and the outermost edges of a glyph onto pixel
// boundaries, one axis at a time, and stretches the rest to follow. The two
// edges of a stroke move together, so that equal strokes get equal widths.

// Lengths as shares of the height of capitals.
const (
	sameEdge     = 0.02 // edges this close are one; it covers a round letter's overshoot
	shortestEdge = 0.06
	widestStroke = 0.3
)

const (
	steepestEdge = 0.06 // the slope up to which a side counts as straight along an axis
	thinning     = 0.1  // pixels; strokes round down a little sooner, which keeps counters open
)

type axis bool

const (
	across axis = false
	down   axis = true
)

// split returns the coordinate that the axis measures, and the other one.
func (a axis) split(v *fmath.Vec) (at *float64, along float64) {
	if a == down {
		return &v.Y, -v.X
	}
	return &v.X, v.Y
}

// anchor moves one coordinate.
type anchor struct{ from, to float64 }

// edge is a side of a stroke, square to the axis.
type edge struct {
	at, lo, hi float64 // its place on the axis and its extent along the other
	length     float64
	opens      bool // the ink lies after it
	to         float64
	fixed      bool
}

func (e *edge) overlap(f *edge) float64 { return min(e.hi, f.hi) - max(e.lo, f.lo) }

type stroke struct{ open, close *edge }

func (s stroke) width() float64 { return s.close.at - s.open.at }

func whole(x float64) float64 { return math.Floor(x + 0.5) }

// fit fits the outline on one axis. Edges near one of the lines go with it.
func (o outline) fit(a axis, size float64, lines []anchor) {
	edges := o.edges(a, size)
	var anchors []anchor
	band := fmath.Mul(size, sameEdge)
	for _, line := range lines { // flatten whatever overshoots
		anchors = append(anchors, anchor{line.from - band, line.to}, anchor{line.from + band, line.to})
	}
	for _, e := range edges {
		for i, line := range lines {
			isBaseline := i == len(lines)-1
			if math.Abs(e.at-line.from) <= band && e.opens != isBaseline {
				e.to, e.fixed = line.to, true
			}
		}
	}
	for _, s := range strokes(edges, size) {
		s.fit(edges)
	}
	for _, e := range edges {
		if !e.fixed {
			e.to = whole(e.at)
			e.fixed = e.conflicts(edges) == 0
		}
		if e.fixed {
			anchors = append(anchors, anchor{e.at, e.to})
		}
	}
	anchors = inOrder(anchors, 2*len(lines))
	for _, c := range o {
		for i := range c {
			at, _ := a.split(&c[i].Vec)
			*at = follow(anchors, *at)
		}
	}
}

func (o outline) edges(a axis, size float64) []*edge {
	var edges []*edge
	for _, c := range o {
		for i := range c {
			p, q := c.at(i), c.at(i+1)
			at0, from := a.split(&p.Vec)
			at1, to := a.split(&q.Vec)
			length := math.Abs(to - from)
			if p.control && q.control || math.Abs(*at1-*at0) >= fmath.Mul(length, steepestEdge) {
				continue
			}
			e := edge{at: *at0, lo: min(from, to), hi: max(from, to), length: length, opens: to < from}
			if p.control {
				e.at = *at1
			}
			edges = merge(edges, e, fmath.Mul(size, sameEdge))
		}
	}
	edges = slices.DeleteFunc(edges, func(e *edge) bool { return e.length < fmath.Mul(size, shortestEdge) })
	slices.SortStableFunc(edges, func(e, f *edge) int { return cmp.Compare(f.length, e.length) })
	return edges
}

func merge(edges []*edge, e edge, within float64) []*edge {
	for _, f := range edges {
		if f.opens == e.opens && math.Abs(f.at-e.at) <= within {
			if e.length > f.length {
				f.at = e.at
			}
			f.lo, f.hi, f.length = min(f.lo, e.lo), max(f.hi, e.hi), f.length+e.length
			return edges
		}
	}
	return append(edges, &e)
}

// strokes pairs each edge with the one that best faces it across ink. Strokes
// that are already held come first, then the longest.
func strokes(edges []*edge, size float64) []stroke {
	var held, free []stroke
	for _, e := range edges {
		var best stroke
		bestScore := 0.0
		for _, f := range edges {
			s := stroke{e, f}
			if !e.opens {
				s = stroke{f, e}
			}
			if f.opens == e.opens || s.width() <= 0 || s.width() > fmath.Mul(size, widestStroke) {
				continue
			}
			if score := e.overlap(f) / s.width(); score > bestScore {
				best, bestScore = s, score
			}
		}
		switch {
		case bestScore == 0:
		case best.open.fixed || best.close.fixed:
			held = append(held, best)
		default:
			free = append(free, best)
		}
	}
	return append(held, free...)
}

// fit gives a stroke a whole width and place: the nearest that crowds no edge already fixed.
func (s stroke) fit(edges []*edge) {
	if s.open.fixed && s.close.fixed {
		return
	}
	const (
		widthCost    = 1.5 // against 1 for each pixel that the stroke moves
		conflictCost = 10
	)
	open, end := *s.open, *s.close
	ideal, middle := max(whole(s.width()-thinning), 1), fmath.Lerp(open.at, end.at, 0.5)
	best := math.Inf(1)
	for width := ideal; width >= max(ideal-1, 1); width-- {
		centred := middle - fmath.Mul(width, 0.5)
		for _, nudge := range [...]float64{0, -1, 1} {
			switch {
			case open.fixed:
				end.to = open.to + width
			case end.fixed:
				open.to = end.to - width
			default:
				open.to = whole(centred) + nudge
				end.to = open.to + width
			}
			cost := math.Abs(open.to-centred) + fmath.Mul(ideal-width, widthCost) + float64(conflictCost*(open.conflicts(edges)+end.conflicts(edges)))
			if cost < best {
				best, s.open.to, s.close.to = cost, open.to, end.to
			}
		}
	}
	s.open.fixed, s.close.fixed = true, true
}

// conflicts counts the fixed edges that e would pass, or would meet and so close a gap or a stroke.
func (e *edge) conflicts(edges []*edge) (n int) {
	for _, f := range edges {
		if !f.fixed || f.at == e.at {
			continue
		}
		if f.to == e.to {
			if f.opens != e.opens && e.overlap(f) > 0 {
				n++
			}
		} else if (f.to < e.to) != (f.at < e.at) {
			n++
		}
	}
	return n
}

// inOrder sorts the anchors, and drops any after the first few that would fold the glyph over.
func inOrder(anchors []anchor, keep int) []anchor {
	sorted := slices.Clone(anchors[:keep])
	for _, a := range anchors[keep:] {
		i, found := slices.BinarySearchFunc(sorted, a, func(a, b anchor) int { return cmp.Compare(a.from, b.from) })
		if !found && (i == 0 || sorted[i-1].to <= a.to) && (i == len(sorted) || a.to <= sorted[i].to) {
			sorted = slices.Insert(sorted, i, a)
		}
	}
	return sorted
}

// follow moves x as the anchors on either side of it move.
func follow(anchors []anchor, x float64) float64 {
	for i, a := range anchors {
		switch {
		case x <= a.from && i == 0, x > a.from && i == len(anchors)-1:
			return x + (a.to - a.from)
		case x <= a.from:
			last := anchors[i-1]
			return fmath.Lerp(last.to, a.to, (x-last.from)/(a.from-last.from))
		}
	}
	return x
}
