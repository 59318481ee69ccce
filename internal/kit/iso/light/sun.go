package light

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

const (
	sunReach = 64 // voxels, along the axis that the sun is furthest along
	// shapeSplits is how much finer the march from a subdivided shape may be. In
	// whole voxels, the edges of its shadows would be toothed.
	shapeSplits = 2
	fixedBits   = 16
)

// march is the way to the sun, from anywhere.
type march struct {
	offsets []lattice.Point // after each step, from 0 steps on
	step    [3]int          // in fixed point
	inverse [3]int64        // steps for each voxel, in fixed point
}

// newMarch returns steps of a stride along the sun's longest axis. It is false if there is no sun.
func newMarch(sun [3]float64, stride int, offsets []lattice.Point) (m march, ok bool) {
	longest := max(math.Abs(sun[0]), math.Abs(sun[1]), math.Abs(sun[2]))
	if !(longest > 0 && longest <= math.MaxFloat64) {
		return m, false
	}
	for axis, part := range sun {
		m.step[axis] = fmath.Round(fmath.Mul(part/longest, float64(stride<<fixedBits)))
		if size := max(m.step[axis], -m.step[axis]); size != 0 {
			m.inverse[axis] = 1 << (2 * fixedBits) / int64(size)
		}
	}
	step := lattice.Point{X: m.step[0], Y: m.step[1], Z: m.step[2]}
	for n := range offsets {
		offsets[n] = step.Mul(n).Add(lattice.Diagonal(1 << (fixedBits - 1))).Coarse(fixedBits)
	}
	m.offsets = offsets
	return m, true
}

// within returns a range of steps that holds all those whose offset lies from lo up to hi.
func (m *march) within(lo, hi lattice.Point) (first, end int) {
	first, end = m.clip(2, lo.Z, hi.Z, 1, len(m.offsets))
	if first < end {
		first, end = m.clip(0, lo.X, hi.X, first, end)
	}
	if first < end {
		first, end = m.clip(1, lo.Y, hi.Y, first, end)
	}
	return first, end
}

func (m *march) clip(axis, lo, hi, first, end int) (int, int) {
	switch step := m.step[axis]; {
	case step < 0:
		lo, hi = 1-hi, 1-lo
	case step == 0 && (lo > 0 || hi <= 0):
		return 0, 0
	case step == 0:
		return first, end
	}
	inverse := m.inverse[axis]
	return int(max(int64(first), int64(lo-1)*inverse>>fixedBits)), int(min(int64(end), int64(hi)*(inverse+1)>>fixedBits+1))
}

func (m *march) hits(body *solid.Body, from lattice.Point) bool {
	first, end := m.within(body.Bounds.Min.Sub(from), body.Bounds.Max.Sub(from))
	if first >= end {
		return false
	}
	from = from.Sub(body.Origin)
	if g := body.Grid; g != nil {
		return g.HasAny(from, m.offsets[first:end], body.Splits)
	}
	for _, offset := range m.offsets[first:end] {
		if body.Form.Has(from.Add(offset)) {
			return true
		}
	}
	return false
}

// castShadows marks the faces from which something solid lies toward the sun.
func (l *Lighter) castShadows(w *World) {
	var wholeOffsets [sunReach + 1]lattice.Point
	var fineOffsets [sunReach<<shapeSplits + 1]lattice.Point
	finer := min(w.Splits, shapeSplits)
	whole, ok := newMarch(w.Sun, 1<<w.Splits, wholeOffsets[:])
	if !ok {
		return
	}
	fine, _ := newMarch(w.Sun, 1<<(w.Splits-finer), fineOffsets[:sunReach<<finer+1])
	for i := range w.Fine {
		body := &w.Fine[i]
		// The steps of the two marches round differently, by a voxel at most.
		bounds := body.Bounds.Grow(1)
		for j := range l.batches {
			b := &l.batches[j]
			if first, end := fine.within(bounds.Min.Sub(b.box.Max), bounds.Max.Sub(b.box.Min)); first >= end {
				continue
			}
			for k := range b.samples {
				s, m := &b.samples[k], &whole
				if s.span == 1 {
					m = &fine
				}
				s.shadowed = s.shadowed || m.hits(body, s.out)
			}
		}
	}
}
