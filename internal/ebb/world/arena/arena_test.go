package arena

import (
	"math"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func TestRaysAndCirclesAgreeOnWhereTheWallsAre(t *testing.T) {
	rng := fmath.NewRand(1, 0)
	for _, def := range All() {
		a := New(def)
		for range 500 {
			a.Advance(rng.Range(0, 60), rng.Float())
			from := a.Keep(Center().Add(fmath.V(rng.Range(-200, 200), rng.Range(-200, 200))), 5)
			heading := fmath.Dir(rng.Range(0, fmath.Tau))
			hit := a.Cast(from, heading)
			wall, beyond := a.TouchWall(hit.Point.Add(heading.Scale(0.01)), 0)
			if _, before := a.TouchWall(hit.Point.Sub(heading.Scale(0.01)), 0); before || !beyond || wall.Normal.Dot(hit.Normal) < 0.49 || hit.Depth < 4.9 {
				t.Fatalf("%s: a ray from %v along %v ends at %+v", def.Name, from, heading, hit)
			}
			if !a.Bounds().Grow(1e-6).Contains(hit.Point) || a.Place(a.Fix(hit.Point)).Sub(hit.Point).Len() > 1e-9 || math.Abs(hit.Reflect(heading).Len()-1) > 1e-9 {
				t.Fatalf("%s: %+v", def.Name, hit)
			}
		}
	}
}
