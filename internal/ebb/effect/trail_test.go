package effect

import (
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

func TestATrailFollowsItsOwnerAndThenGoes(t *testing.T) {
	const tick, life = 1.0 / 120, 0.2
	s := New(fmath.NewRand(1, 0), &gfx.Camera{})
	var a, b fmath.Vec
	for range 120 {
		s.Trail(&a, 5, gfx.Color{}, life)
		s.Trail(&b, 5, gfx.Color{}, life)
		a.X++
		b.Y++
		s.Step(tick, tick)
	}
	if len(s.trails) != 2 {
		t.Fatalf("two things have %d trails", len(s.trails))
	}
	// At 120 px/s, it is 24 px long, with a point for each frame.
	places := s.trails[0].places
	if first, last := places[0], places[len(places)-1]; last != a || first.X < 96 || first.X > 98 || len(places) > 14 {
		t.Errorf("behind %v the trail is %v", a, places)
	}
	for range 25 {
		s.Step(tick, tick)
	}
	if len(s.trails) != 0 {
		t.Errorf("%d trails outlive their time", len(s.trails))
	}
}
