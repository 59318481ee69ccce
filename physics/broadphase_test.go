package physics

import (
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

// everyPair is the broad phase's slow twin.
func everyPair(w *World) (all pairs) {
	var shapes []*shape
	for _, b := range w.bodies {
		for s := range b.pieces {
			if s.place(); !b.disabled && !s.disabled {
				shapes = append(shapes, s)
			}
		}
	}
	boxes := make([]fmath.Rect, len(shapes))
	for i, s := range shapes {
		s.sweepBox(&boxes[i], &s.body.travel, nearGap/2)
	}
	for i, a := range shapes {
		for j, b := range shapes {
			if a.body.kind == Static || b.body.kind != Static && j <= i || !meet(&boxes[i], &boxes[j]) {
				continue
			}
			switch w.ruleFor(a, b) {
			case collide:
				all.solid = append(all.solid, pair{a, b})
			case sense:
				all.sensor = append(all.sensor, pair{a, b})
			}
		}
	}
	return all
}

func TestBroadPhaseAgainstEveryPair(t *testing.T) {
	found := 0
	for seed := range uint64(60) {
		rand, w := fmath.NewRand(seed, 0), newGallery()
		w.Collide(w.shot, w.shot)
		w.Sense(w.wall, w.target)
		field := []fmath.Vec{v(100, 100), v(400, 400), v(5000, 20), v(20, 5000)}[seed%4]
		corner := []fmath.Vec{origin, v(-300, -300), v(9e8, -9e8)}[seed%3]
		somewhere := func() fmath.Vec { return corner.Add(v(rand.Range(0, field.X), rand.Range(0, field.Y))) }
		var bodies []Body
		add := func() {
			b := w.Add(BodyDef{
				Kind: Kind(rand.Int(3)), Position: somewhere(), Velocity: v(rand.Range(-900, 900), rand.Range(-900, 900)),
				Spin: rand.Range(-20, 20), Group: rand.Int(9),
			})
			for range rand.Int(3) {
				size := 8.0
				if rand.Int(20) == 0 {
					size = rand.Range(0.01, 600)
				}
				g := randomGeometry(rand, origin, size)
				if rand.Int(30) == 0 {
					g = Arc(v(size, 0), 3*size, 0, rand.Range(0, 3), 2)
				}
				b.AddShape(ShapeDef{Geometry: g, Tag: Tag(rand.Int(4))}).SetEnabled(rand.Int(9) > 0)
			}
			bodies = append(bodies, b)
		}
		for range []int{10, 40, 65, 150, 400}[seed%5] {
			add()
		}
		for round := range 10 {
			switch b := bodies[rand.Int(len(bodies))]; round % 5 {
			case 1:
				b.Remove()
			case 2:
				b.SetPosition(somewhere())
			case 3:
				b.SetEnabled(false)
			case 4:
				add()
			}
			w.predict(tick, origin)
			w.broad.findPairs(w.World)
			want := everyPair(w.World)
			if !slices.Equal(w.broad.solid, want.solid) || !slices.Equal(w.broad.sensor, want.sensor) {
				t.Fatalf("seed %d, round %d: %d solid and %d sensing pairs, want %d and %d",
					seed, round, len(w.broad.solid), len(w.broad.sensor), len(want.solid), len(want.sensor))
			}
			found += len(want.solid) + len(want.sensor)
			w.move()
		}
	}
	if found < 10000 {
		t.Errorf("the scenes hold only %d pairs", found)
	}
}
