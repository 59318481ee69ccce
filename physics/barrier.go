package physics

import "github.com/retake-engine/retake/fmath"

const (
	maxSink    = 0.25 // px; how far a shape's inner circle may enter a static shape
	maxDetours = 6    // after so many a body stays where it is
)

// keepOutOfStatics is the guarantee behind the solver, which may be handed
// constraints that cannot all be met, and which knows nothing of a wall that a
// body is only knocked toward. It bends b's travel until the inner circle of
// each of its shapes stays out of every static shape that is solid to it.
func (w *World) keepOutOfStatics(b *body) {
	for range maxDetours {
		detour, blocked := w.firstDetour(b)
		if !blocked {
			return
		}
		b.travel.linear = b.travel.linear.Add(detour)
	}
	b.travel = motion{}
}

// firstDetour returns the change of travel that makes a blocked shape slide along what blocks it.
func (w *World) firstDetour(b *body) (detour fmath.Vec, blocked bool) {
	bp := &w.broad
	for s := b.first; s != nil; s = s.next {
		if s.disabled {
			continue
		}
		offset := s.centroid.Sub(b.localCenter)
		from, path := b.center.Add(offset.Turn(b.dir)), b.travel.linear
		if offset != (fmath.Vec{}) {
			path = path.Add(offset.Turn(b.dirAfter(1).Sub(b.dir)))
		}
		radius := s.inradius - min(maxSink, fmath.Mul(s.inradius, 0.5))
		bp.found = bp.found[:0]
		bp.search(&bp.static, &proxy{
			box:      pathBox(from, path).Grow(radius),
			partners: w.tags[s.tag].partners,
		}, 0, 0)
		sortShapes(bp.found)
		first := 2.0
		for _, wall := range bp.found {
			if w.ruleFor(s, wall) != collide {
				continue
			}
			if t, g, hit := wall.hull.cast(from, path, radius); hit && t < first {
				first, detour, blocked = t, g.normal.Scale(fmath.Mul(path.Dot(g.normal), t-1)), true
			}
		}
		if blocked {
			break
		}
	}
	return detour, blocked
}
