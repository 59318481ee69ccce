package stage

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// outline shows, with --debug, the walls and blades, which are no physics shapes.
func (v *view) outline() {
	debug, place := v.fight.Run.Debug(), v.fight.Arena
	capsule := func(s arena.Stretch, radius float64) {
		side := s.B.Sub(s.A).Unit().Perp().Scale(radius)
		debug.Circle(s.A, radius, retake.DebugStyle{})
		debug.Circle(s.B, radius, retake.DebugStyle{})
		debug.Line(s.A.Add(side), s.B.Add(side), retake.DebugStyle{})
		debug.Line(s.A.Sub(side), s.B.Sub(side), retake.DebugStyle{})
	}
	switch half := place.Half.Scale(place.Size); place.Shape {
	case arena.Round:
		debug.Circle(arena.Center(), half.X, retake.DebugStyle{})
	case arena.SixSided:
		corners := hexagon(place.Turn, half.X)
		for i, corner := range corners {
			debug.Line(arena.Center().Add(corner), arena.Center().Add(corners[(i+1)%6]), retake.DebugStyle{})
		}
	default:
		debug.Rect(fmath.Rect{Min: arena.Center().Sub(half), Max: arena.Center().Add(half)}, retake.DebugStyle{})
	}
	for _, p := range place.Posts {
		capsule(arena.Stretch{A: arena.Center().Add(p.A), B: arena.Center().Add(p.B)}, p.Radius)
	}
	for _, b := range v.fight.Balls {
		for _, a := range b.Arms {
			if s, radius := a.Edge(); radius > 0 && !b.Out {
				capsule(s, radius)
			}
		}
	}
}
