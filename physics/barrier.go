package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

const (
	maxSink    = 0.25 // px; how far a shape's inner circle may enter a wall
	maxDetours = 6    // after so many a body stays where it is
)

// squeezes are the shares of its inner circle that a body keeps clear of kinematic
// shapes, tried in turn while they leave it no room.
var squeezes = [...]float64{1, 1, 1.0 / 2, 1.0 / 8}

// mover is a kinematic body in one step.
type mover struct {
	*body
	turn   fmath.Vec  // the direction of its travel's angle
	bounds fmath.Rect // round its shapes, at the start of the step
}

// block is the first wall that a path would sink into.
type block struct {
	time   float64   // as a share of the path
	detour fmath.Vec // the change of travel that makes the shape slide along the wall
	by     *mover    // nil if the wall is static
}

// listMovers finds the kinematic bodies for keepOutOfWalls.
func (s *solver) listMovers(w *World) {
	s.movers = s.movers[:0]
	for _, b := range w.moving {
		if b.kind != Kinematic || b.disabled || b.first == nil {
			continue
		}
		m := mover{b, b.dirAfter(1).Turn(mirrored(b.dir)), b.first.bounds}
		for s := b.first.next; s != nil; s = s.next {
			include(&m.bounds, &s.bounds)
		}
		s.movers = append(s.movers, m)
	}
}

// mirrored returns the direction that undoes a turn by dir.
func mirrored(dir fmath.Vec) fmath.Vec { return fmath.V(dir.X, -dir.Y) }

// keepOutOfWalls is the guarantee behind the solver, which may be handed
// constraints that cannot all be met, and which knows nothing of a wall that a
// body is only knocked toward. It bends b's travel until the inner circle of
// each of its shapes stays out of every static shape that is solid to it, and
// out of the movers' shapes too unless they crush it.
func (w *World) keepOutOfWalls(b *body, movers []mover) {
	if len(movers) > 0 {
		wanted := b.travel
		for _, share := range squeezes {
			by, free := w.steer(b, movers, share)
			if free {
				return
			}
			// Staying where it is, for a body among moving walls, is going with them.
			if b.travel = (motion{}); by != nil {
				arm := b.center.Sub(by.center)
				b.travel = motion{by.travel.linear.Add(arm.Turn(by.turn).Sub(arm)), by.travel.angular}
			}
		}
		b.travel = wanted
	}
	if len(w.broad.static.proxies) == 0 {
		return
	}
	if _, free := w.steer(b, nil, 0); !free {
		b.travel = motion{}
	}
}

// steer takes detours until b's travel is free. It returns the last mover that was in the way.
func (w *World) steer(b *body, movers []mover, share float64) (by *mover, free bool) {
	var last fmath.Vec
	for range maxDetours {
		first, blocked := w.firstBlock(b, movers, share)
		// A detour ends on its wall, which rounding may count as one more hit. Engine 1 does, so statics alone still do.
		if !blocked || (by != nil || first.by != nil) && first.time > 1-tiny && first.detour.Len() <= skin {
			return by, true
		}
		if first.by != nil {
			by = first.by
		}
		detour := first.detour
		if by != nil {
			detour = alongWall(detour, last)
		}
		b.travel.linear, last = b.travel.linear.Add(detour), first.detour
	}
	return by, false
}

// alongWall turns a detour that would undo part of the last one, so that it clears its own wall by
// sliding along the last. A closing corner drives a body out, and single detours would never get there.
func alongWall(detour, last fmath.Vec) fmath.Vec {
	const minSine = 0.01 // of the corner's angle; walls more nearly opposite have no way out
	along := last.Unit().Perp()
	part := detour.Dot(along)
	if detour.Dot(last) >= 0 || math.Abs(part) <= fmath.Mul(minSine, detour.Len()) {
		return detour
	}
	return along.Scale(detour.Dot(detour) / part)
}

// firstBlock returns what stops the first of b's shapes that is stopped.
func (w *World) firstBlock(b *body, movers []mover, share float64) (first block, blocked bool) {
	bp := &w.broad
	first.time = 2
	for s := range b.pieces {
		if first.time <= 1 {
			break
		}
		if s.disabled || s.oneWay {
			continue
		}
		offset := s.centroid.Sub(b.localCenter)
		from, path := b.center.Add(offset.Turn(b.dir)), b.travel.linear
		if offset != (fmath.Vec{}) {
			path = path.Add(offset.Turn(b.dirAfter(1).Sub(b.dir)))
		}
		radius := s.innerRadius(maxSink)
		bp.found = bp.found[:0]
		bp.search(&bp.static, &proxy{
			box:      pathBox(from, path).Grow(radius),
			partners: w.tags[s.tag].partners,
		}, 0, 0)
		sortShapes(bp.found)
		for _, wall := range bp.found {
			if !wall.oneWay && w.ruleFor(s, wall) == collide {
				first.try(wall, nil, from, path, radius)
			}
		}
		for i := range movers {
			first.tryMover(&movers[i], s, from, path, share)
		}
	}
	return first, first.time <= 1
}

// innerRadius returns that of the circle which stays out of a wall if the shape sinks in so far.
func (s *shape) innerRadius(sink float64) float64 {
	return s.inradius - min(sink, fmath.Mul(s.inradius, 0.5))
}

// tryMover follows s as m sees it. There m's walls stand still, so a closed arena
// holds the shape as a static one would, however fast it moves or turns.
func (first *block) tryMover(m *mover, s *shape, from, path fmath.Vec, share float64) {
	arm, drift := from.Sub(m.center), path.Sub(m.travel.linear)
	seen := arm.Add(drift).Turn(mirrored(m.turn)).Sub(arm)
	box := pathBox(from, seen).Grow(s.inradius)
	if !meet(&box, &m.bounds) {
		return
	}
	// The true path is curved, and may clear a wall that the straight one cuts by this much.
	angle := math.Abs(m.travel.angular)
	bow := fmath.Mul(angle/4, fmath.Mul(angle/2, arm.Len())+drift.Len())
	radius := fmath.Mul(s.innerRadius(maxSink+bow), share)
	found := &m.world.broad.found
	for whole := m.first; whole != nil; whole = whole.next {
		if !meet(&box, &whole.bounds) || whole.disabled || whole.oneWay || m.world.ruleFor(s, whole) != collide {
			continue
		}
		*found = whole.appendWithin((*found)[:0], &box)
		for _, wall := range *found {
			if wall.arm == 0 {
				// Turning changes nothing about a centred circle.
				first.try(wall, m, from, drift, fmath.Mul(s.innerRadius(maxSink), share))
			} else if first.try(wall, m, from, seen, radius) {
				first.detour = first.detour.Turn(m.turn)
			}
		}
	}
}

// try replaces the block if the path meets the wall sooner, and reports whether it did.
func (first *block) try(wall *shape, by *mover, from, path fmath.Vec, radius float64) bool {
	t, g, hit := wall.hull.cast(from, path, radius)
	if !hit || t >= first.time {
		return false
	}
	*first = block{t, g.normal.Scale(fmath.Mul(path.Dot(g.normal), t-1)), by}
	return true
}
