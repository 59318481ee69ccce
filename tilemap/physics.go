package tilemap

import (
	"cmp"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/physics"
)

// AddBody adds all that is solid to a world, as one static body whose shapes are like
// def but for their Geometry. Tiles that abut are joined, and one-way floors
// are OneWay shapes. After changing the map, remove the body and add another.
func (m *Map) AddBody(w *physics.World, def physics.ShapeDef) physics.Body {
	body := w.Add(physics.BodyDef{Kind: physics.Static})
	add := func(g physics.Geometry, oneWay bool) {
		shape := def
		shape.Geometry, shape.OneWay = g, def.OneWay || oneWay
		body.AddShape(shape)
	}
	var walls, floors []fmath.Rect
	const far = 1 << 28
	m.obstacles(fmath.Rect{}.Grow(far), func(o obstacle) {
		switch oneWay := o.stop == stopsFalls; {
		case oneWay && version.Of(w) < 3:
		case !o.isBox || len(o.points) <= 2:
			add(physics.Polygon(o.mapped(o.at.Add).points...), oneWay)
		case oneWay:
			floors = append(floors, o.bounds.Add(o.at))
		default:
			walls = append(walls, o.bounds.Add(o.at))
		}
	})
	for _, box := range join(join(walls, alongX), alongY) {
		add(physics.Box(box), false)
	}
	for _, box := range join(floors, alongX) {
		add(physics.Box(box), true)
	}
	return body
}

// join makes one of each run of boxes that lie in the same lane along an axis, and touch.
func join(boxes []fmath.Rect, a axis) (joined []fmath.Rect) {
	key := func(r fmath.Rect) (lane [2]float64, start, end float64) {
		start, lane[0] = a.split(r.Min)
		end, lane[1] = a.split(r.Max)
		return lane, start, end
	}
	slices.SortFunc(boxes, func(p, q fmath.Rect) int {
		laneP, startP, endP := key(p)
		laneQ, startQ, endQ := key(q)
		return cmp.Or(slices.Compare(laneP[:], laneQ[:]), cmp.Compare(startP, startQ), cmp.Compare(endP, endQ))
	})
	for _, box := range boxes {
		if last := len(joined) - 1; last >= 0 {
			lane, start, _ := key(box)
			if lastLane, _, end := key(joined[last]); lane == lastLane && start <= end {
				joined[last] = union(joined[last], box)
				continue
			}
		}
		joined = append(joined, box)
	}
	return joined
}
