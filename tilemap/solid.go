package tilemap

import (
	"cmp"
	"image"
	"math"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
)

// slack is how far, in pixels, rounding may leave a box inside what stopped it.
const slack = 1.0 / (1 << 20)

// stop is what a tile or an object stops.
type stop uint8

const (
	unsaid stop = iota
	stopsNothing
	stopsFalls
	stopsAll
)

// typeOf returns the word that GobScript also goes by, so that one tile set serves both.
func typeOf(class string, p Properties) string {
	return strings.ReplaceAll(asset.Fold(cmp.Or(p.Text("type"), class)), " ", "")
}

func stopOf(class string, p Properties) stop {
	switch kind := typeOf(class, p); {
	case p.Bool("oneway") || kind == "oneway":
		return stopsFalls
	case p.Has("solid") && !p.Bool("solid"):
		return stopsNothing
	case p.Bool("solid") || kind == "solid" || slopeOf(class, p) != nil:
		return stopsAll
	}
	return unsaid
}

// slopeOf returns the solid half of the unit square, for a slope, and otherwise nil.
func slopeOf(class string, p Properties) []fmath.Vec {
	switch typeOf(class, p) {
	case "slope/":
		return []fmath.Vec{{X: 1}, {X: 1, Y: 1}, {Y: 1}}
	case `slope\`:
		return []fmath.Vec{{}, {X: 1, Y: 1}, {Y: 1}}
	}
	return nil
}

// stopFor returns what a tile or an object of the layer stops, given what it says itself and whether it has collision shapes.
func (l *Layer) stopFor(own stop, shaped bool) stop {
	switch {
	case l.stop == stopsNothing || l.laid.Parallax != fmath.V(1, 1):
		return stopsNothing
	case shaped:
		return cmp.Or(own, l.stop, stopsAll)
	}
	return cmp.Or(own, l.stop, stopsNothing)
}

// obstacle is a figure in the world.
type obstacle struct {
	*figure
	// at is where the figure's origin lies.
	at   fmath.Vec
	stop stop
}

// obstacles visits all that may touch r, and some that do not.
func (m *Map) obstacles(r fmath.Rect, visit func(obstacle)) {
	grid := m.art.grid
	for _, l := range m.Layers {
		if l.stopFor(stopsAll, true) == stopsNothing {
			continue
		}
		l.within(grid.Near(r.Add(mapdraw.Vec(l.laid.Offset).Scale(-1)), m.art.reach), func(cell image.Point, t *Tile) bool {
			if stop := l.stopFor(t.stop, t.shapes != nil); stop != stopsNothing {
				for i := range t.figures {
					visit(obstacle{&t.figures[i], mapdraw.Vec(grid.Corner(cell).Add(l.laid.Offset)), stop})
				}
			}
			return true
		})
		for _, o := range l.solids {
			for i := 0; i < len(o.figures) && !o.Hidden; i++ {
				if o.figures[i].bounds.Grow(1).Overlaps(r.Grow(1)) {
					visit(obstacle{figure: &o.figures[i], stop: o.stop})
				}
			}
		}
	}
}

// gaps returns how far a box can go forward and backward along an axis before it meets the obstacle,
// or false if they would miss. Both are negative if they overlap, and one is if it is behind.
func (o obstacle) gaps(box fmath.Rect, a axis) (forward, backward float64, ok bool) {
	back, laneMin := a.split(box.Min.Sub(o.at))
	front, laneMax := a.split(box.Max.Sub(o.at))
	start, end, ok := o.span(a, laneMin, laneMax)
	return start - front, back - end, ok
}

// Blocked reports whether a box overlaps anything solid. Touching does not count, and nor do one-way floors.
func (m *Map) Blocked(box fmath.Rect) (blocked bool) {
	box = withArea(box)
	m.obstacles(box, func(o obstacle) {
		forward, backward, ok := o.gaps(box, alongY)
		left, right, _ := o.gaps(box, alongX)
		blocked = blocked || ok && o.stop == stopsAll && max(forward, backward, left, right) < -slack
	})
	return blocked
}

// withArea thickens a point or a line, which would otherwise slip between two tiles.
func withArea(box fmath.Rect) fmath.Rect {
	box.Max = fmath.V(max(box.Max.X, box.Min.X+4*slack), max(box.Max.Y, box.Min.Y+4*slack))
	return box
}

// Hit says on which sides a box was stopped.
type Hit struct{ Left, Right, Top, Bottom bool }

// Move moves a box across and then up or down, each as far as what is solid allows, and returns
// where it ends. So it slides along walls, and no speed takes it through one. It climbs slopes of
// up to 45 degrees, and is free to leave whatever it starts inside. The map's edge is no wall.
func (m *Map) Move(box fmath.Rect, by fmath.Vec) (fmath.Rect, Hit) {
	var hit Hit
	moved := withArea(box)
	thickened := moved.Max.Sub(box.Max)
	if math.Abs(by.X) > 0 { // and so not NaN
		var stopped bool
		moved, stopped = m.walk(moved, by.X)
		hit.Left, hit.Right = stopped && by.X < 0, stopped && by.X > 0
	}
	if math.Abs(by.Y) > 0 {
		var met obstacle
		moved, met = m.sweep(moved, alongY, by.Y)
		hit.Top, hit.Bottom = met.figure != nil && by.Y < 0, met.figure != nil && by.Y > 0
	}
	moved.Max = moved.Max.Sub(thickened)
	return moved, hit
}

// walk moves a box across, and over any slope in its way.
func (m *Map) walk(box fmath.Rect, distance float64) (moved fmath.Rect, stopped bool) {
	goal := box.Min.X + distance
	box, met := m.sweep(box, alongX, distance)
	// A climb takes steps of a pixel, so that a fast box gets no higher than a slow one.
	for met.figure != nil && !met.isBox {
		step := fmath.Clamp(goal-box.Min.X, -1, 1)
		lifted, _ := m.sweep(box, alongY, -math.Abs(step))
		ahead, _ := m.sweep(lifted, alongX, step)
		gain := math.Abs(ahead.Min.X - box.Min.X)
		landed, _ := m.sweep(ahead, alongY, box.Min.Y-lifted.Min.Y)
		if gain <= slack || box.Min.Y-landed.Min.Y > gain+slack {
			break
		}
		if box = landed; math.Abs(goal-box.Min.X) <= slack {
			return box, false
		}
		box, met = m.sweep(box, alongX, goal-box.Min.X)
	}
	return box, met.figure != nil
}

// sweep moves a box along one axis, and returns what stopped it, which has no figure if nothing did.
func (m *Map) sweep(box fmath.Rect, a axis, distance float64) (moved fmath.Rect, met obstacle) {
	free := math.Abs(distance)
	m.obstacles(union(box, box.Add(a.vector(distance))), func(o obstacle) {
		gap, backward, ok := o.gaps(box, a)
		if distance < 0 {
			gap = backward
		}
		if ok && gap >= -slack && gap < free && (o.stop == stopsAll || a == alongY && distance > 0) {
			free, met = max(gap, 0), o
		}
	})
	return box.Add(a.vector(math.Copysign(free, distance))), met
}
