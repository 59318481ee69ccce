package physics

import "github.com/retake-engine/retake/fmath"

// meeting is where a character's box, moved in a straight line, first touches something solid.
type meeting struct {
	with          *shape    // nil if the way is free
	share         float64   // of the way
	shift         fmath.Vec // of the box, from where it is now
	normal, point fmath.Vec // on the other shape, and out of it
}

func (m meeting) found() bool { return m.with != nil }

// cast moves the box along a path, from so far off where it is. It ignores what counts rejects, unless that is nil.
func (c *walker) cast(from, path fmath.Vec, counts func(meeting) bool) meeting {
	first := meeting{share: 1, shift: from.Add(path)}
	if path == (fmath.Vec{}) {
		return first
	}
	var room [2 * inlinePoints]fmath.Vec
	box, reach := sizedHull(len(c.box.local.points), c.box.local.radius, room[:]), c.box.bounds.Add(from).Grow(touchGap)
	reach.Min.X, reach.Max.X = stretchSpan(reach.Min.X, reach.Max.X, path.X)
	reach.Min.Y, reach.Max.Y = stretchSpan(reach.Min.Y, reach.Max.Y, path.Y)
	for _, other := range c.body.world.solidsWithin(c.box, reach) {
		share, start := 0.0, 0.0
		for round := range maxCastSteps {
			shift := from.Add(path.Scale(share))
			box.transform(&c.box.local, c.body.position.Add(shift), c.body.dir)
			g := distance(&other.hull, &box)
			if round == 0 {
				start = g.width
			}
			closing := -path.Dot(g.normal)
			if closing <= tiny {
				break
			}
			if g.width > 2*skin {
				if share += (g.width - skin) / closing; share > first.share {
					break
				}
				continue
			}
			m := meeting{other, share, shift, g.normal, g.point}
			if (!first.found() || share < first.share) && (!other.oneWay || !other.letsPass(g.normal, start)) && (counts == nil || counts(m)) {
				first = m
			}
			break
		}
	}
	return first
}

// solidsWithin returns the pieces that are solid to s and near box, in order. The slice lasts until the next search.
func (w *World) solidsWithin(s *shape, box fmath.Rect) []*shape {
	bp := &w.broad
	if bp.movingStale || bp.staticStale {
		bp.relist(w)
	}
	p := proxy{box: box, partners: w.tags[s.tag].partners}
	bp.found = bp.found[:0]
	bp.search(&bp.static, &p, 0, 0)
	bp.search(&w.sleep.grid, &p, 0, 0)
	for i := range bp.moving.proxies {
		if q := &bp.moving.proxies[i]; q.bit&p.partners != 0 {
			bp.found = q.shape.appendWithin(bp.found, &box)
		}
	}
	kept := bp.found[:0]
	for _, other := range bp.found {
		if other.id != 0 && !other.disabled && w.ruleFor(s, other) == collide {
			kept = append(kept, other)
		}
	}
	sortShapes(kept)
	return kept
}
