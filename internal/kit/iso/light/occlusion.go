package light

import "github.com/retake-engine/retake/internal/kit/iso/solid"

// occlude marks, for each face, the solid ones among the four neighbours of the voxel in front of it.
func (l *Lighter) occlude(w *World) {
	for i := range w.Fine {
		body := &w.Fine[i]
		near := body.Bounds.Grow(1 << w.Splits)
		for j := range l.batches {
			b := &l.batches[j]
			if !near.Overlaps(&b.box) {
				continue
			}
			for k := range b.samples {
				if s := &b.samples[k]; near.Contains(s.out) {
					s.crowded |= neighbours(body, s)
				}
			}
		}
	}
}

func neighbours(body *solid.Body, s *sample) uint8 {
	a, b := s.side.Tangents()
	if g := body.Grid; g != nil && int(s.span) == 1<<body.Splits {
		p := s.out.Sub(body.Origin).Coarse(body.Splits)
		return bit(g.Has(p.Add(a))) | bit(g.Has(p.Sub(a)))<<1 | bit(g.Has(p.Add(b)))<<2 | bit(g.Has(p.Sub(b)))<<3
	}
	p, a, b := s.out, a.Mul(int(s.span)), b.Mul(int(s.span))
	return bit(body.Has(p.Add(a))) | bit(body.Has(p.Sub(a)))<<1 | bit(body.Has(p.Add(b)))<<2 | bit(body.Has(p.Sub(b)))<<3
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}
