package raster

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
)

// minGappedRadius, in pixels, is the least hole for which a ring's edges count as straight in the pixels at its ends.
const minGappedRadius = 32

// A wedge is what lies between two lines through a round's middle, less than half a turn apart. It is given by their inward normals.
type wedge [2]fmath.Vec

func newWedge(from, sweep float64) wedge {
	return wedge{fmath.Dir(from).Perp(), fmath.Dir(from + sweep).Perp().Scale(-1)}
}

// holds says whether some of a box is in the wedge, and whether all of it is. It may err toward some.
func (w *wedge) holds(middle, half fmath.Vec) (some, all bool) {
	some, all = true, true
	for _, normal := range w {
		depth, reach := normal.Dot(middle), fmath.V(math.Abs(normal.X), math.Abs(normal.Y)).Dot(half)
		some, all = some && depth > -reach, all && depth >= reach
	}
	return some, all
}

// within says how much of a box of the picture is in a wedge.
func (r *round) within(w *wedge, box image.Rectangle) (some, all bool) {
	half := vecOf(box.Size()).Scale(0.5)
	return w.holds(vecOf(box.Min.Sub(r.pixel)).Add(r.offset).Add(half).Sub(fmath.V(0.5, 0.5)), half)
}

// lessGap returns what the gap leaves of a pixel's coverage.
func (r *round) lessGap(pixel image.Point, coverage uint8) uint8 {
	at := vecOf(pixel.Sub(r.pixel)).Add(r.offset)
	switch some, all := r.gap.holds(at, fmath.V(0.5, 0.5)); {
	case !some:
		return coverage
	case all:
		return 0
	}
	out, far := at.Unit(), at.Len()
	var spare [2][8]fmath.Vec
	part := append(spare[0][:0], fmath.V(-0.5, -0.5), fmath.V(0.5, -0.5), fmath.V(0.5, 0.5), fmath.V(-0.5, 0.5))
	part = keepSide(spare[1][:0], part, out, far-r.inner)
	part = keepSide(spare[0][:0], part, out.Scale(-1), r.outer-far)
	part = keepSide(spare[1][:0], part, r.gap[0], r.gap[0].Dot(at))
	part = keepSide(spare[0][:0], part, r.gap[1], r.gap[1].Dot(at))
	twice := 0.0
	for i, v := range part {
		twice += v.Cross(part[(i+1)%len(part)])
	}
	return uint8(max(int(coverage)-fmath.Round(fmath.Mul(twice, 127.5)), 0))
}

// keepSide appends the part of a convex polygon where normal·p + depth is not negative.
func keepSide(dst, polygon []fmath.Vec, normal fmath.Vec, depth float64) []fmath.Vec {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		p, q := normal.Dot(a)+depth, normal.Dot(b)+depth
		if p >= 0 {
			dst = append(dst, a)
		}
		if (p >= 0) != (q >= 0) {
			dst = append(dst, a.Lerp(b, p/(p-q)))
		}
	}
	return dst
}

// spoilTurn damages only what a ring's ends have passed over, if that is all that has changed, and reports whether it was.
func (f *Frame) spoilTurn(s *Style, now, old *op) bool {
	a, b := now.path, old.path
	if now.kind != opFill || old.kind != opFill || !a.isRound || !b.isRound || a.shift != b.shift ||
		now.box != old.box || now.color != old.color || !f.sameStencil(now.stencil, old.stencil) {
		return false
	}
	is, was := (*roundPoints)(f.points[a.first:]), (*roundPoints)(f.painted.points[b.first:])
	if is[roundMiddle] != was[roundMiddle] || is[roundRadii] != was[roundRadii] || is[roundGap].Y == 0 || was[roundGap].Y == 0 {
		return false
	}
	first := math.Remainder(is[roundGap].X-was[roundGap].X, fmath.Tau)
	second := first + is[roundGap].Y - was[roundGap].Y
	if max(math.Abs(first), math.Abs(second)) > 2 {
		return false
	}
	r := roundOf(f.points, a)
	swept := func(from, by float64) wedge {
		margin := 2 / r.inner
		return newWedge(from+min(by, 0)-margin, math.Abs(by)+margin+margin)
	}
	ends := [2]wedge{swept(was[roundGap].X, first), swept(was[roundGap].X+was[roundGap].Y, second)}
	r.eachCell(now.box, func(cell image.Point, _, _ bool) {
		for i := range ends {
			if some, _ := r.within(&ends[i], cellBox(cell)); some {
				f.dirty.add(s.influence(cellBox(cell)))
			}
		}
	})
	return true
}
