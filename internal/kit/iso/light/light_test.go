package light

import (
	"image"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
	"github.com/retake-engine/retake/internal/kit/iso/trixel"
)

func drawPoint(t *rapid.T, lo, hi int) lattice.Point {
	n := rapid.IntRange(lo, hi)
	return lattice.Point{X: n.Draw(t, "x"), Y: n.Draw(t, "y"), Z: n.Draw(t, "z")}
}

func drawWorld(t *rapid.T, c *trixel.Canvas) *World {
	sun := drawPoint(t, -9, 9)
	w := &World{Splits: uint(rapid.IntRange(0, 3).Draw(t, "splits")), Occlusion: true, Sun: [3]float64{float64(sun.X), float64(sun.Y), float64(sun.Z)}}
	c.Reset(image.Rect(-14, -20, 14, 20))
	g := solid.NewGrid(lattice.Box{Min: lattice.Diagonal(-4), Max: lattice.Diagonal(4)})
	for range 40 {
		g.Set(drawPoint(t, -4, 3), solid.RGB(200, 200, 200))
	}
	g.Set(drawPoint(t, -4, 3), solid.RGB(255, 0, 0)|solid.Glowing)
	at := drawPoint(t, -3, 3)
	w.Fine, w.Whole = []solid.Body{solid.PlaceGrid(g, at, w.Splits, 0)}, []solid.Body{solid.PlaceGrid(g, at.Coarse(w.Splits), 0, 0)}
	c.DrawGrid(&w.Fine[0], trixel.NewSprite(g))
	for owner := 1; owner < 3; owner++ {
		shape, paint := solid.Shape{Kind: solid.Kind(rapid.IntRange(1, 9).Draw(t, "kind")), Size: drawPoint(t, 1, 7)}, solid.Paint{Voxel: solid.Filled}
		at = drawPoint(t, -8, 8)
		w.Fine = append(w.Fine, solid.PlaceShape(shape, paint, at, w.Splits, owner))
		w.Whole = append(w.Whole, solid.PlaceShape(shape, paint, at.Coarse(w.Splits), 0, owner))
		c.DrawShape(&w.Fine[owner], new(trixel.Tiles))
	}
	w.Lamps = []Lamp{{At: drawPoint(t, -8, 8), Reach: rapid.IntRange(1, 9).Draw(t, "reach"), Color: solid.RGB(0, 255, 0), Strength: 300, Owner: 1}}
	return w
}

func filled(bodies []solid.Body, p lattice.Point, except int) bool {
	for i := range bodies {
		if bodies[i].Owner != except && bodies[i].Bounds.Contains(p) && bodies[i].Has(p) {
			return true
		}
	}
	return false
}

// slowFlood returns the steps left at each voxel, with no bounds but the reach.
func slowFlood(w *World, from lattice.Point, reach, except int) map[lattice.Point]int {
	left := map[lattice.Point]int{from: reach}
	for queue := []lattice.Point{from}; len(queue) > 0 && left[queue[0]] > 1; queue = queue[1:] {
		for side := range lattice.Top + 1 {
			for _, p := range []lattice.Point{queue[0].Add(side.Normal()), queue[0].Sub(side.Normal())} {
				if left[p] == 0 {
					if left[p] = left[queue[0]] - 1; !filled(w.Whole, p, except) {
						queue = append(queue, p)
					}
				}
			}
		}
	}
	return left
}

func slowShadow(w *World, s *sample) bool {
	finer := uint(0)
	if s.span == 1 {
		finer = min(w.Splits, shapeSplits)
	}
	m, ok := newMarch(w.Sun, 1<<(w.Splits-finer), make([]lattice.Point, sunReach<<finer+1))
	return ok && slices.ContainsFunc(m.offsets[1:], func(offset lattice.Point) bool { return filled(w.Fine, s.out.Add(offset), solid.Nobody) })
}

// One Lighter serves every case, so a stale cache would show too.
func TestEachStageEqualsItsSlowTwin(t *testing.T) {
	var l Lighter
	var c trixel.Canvas
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t, &c)
		l.Light(&c, w, &Modes[0])
		lamp := w.Lamps[0]
		glow, lamplight := slowFlood(w, w.Whole[0].Glow().Min, GlowReach, solid.Nobody), slowFlood(w, lamp.At, lamp.Reach, lamp.Owner)
		for i := range l.samples {
			s, crowd := &l.samples[i], 0
			a, b := s.side.Tangents()
			for _, step := range []lattice.Point{a, a.Mul(-1), b, b.Mul(-1)} {
				crowd += int(bit(filled(w.Fine, s.out.Add(step.Mul(int(s.span))), solid.Nobody)))
			}
			if got := bits.OnesCount8(s.crowded); got != crowd {
				t.Fatalf("%+v has %d neighbours, want %d", s, got, crowd)
			}
			if s.shadowed != slowShadow(w, s) {
				t.Fatalf("%+v has the wrong shadow", s)
			}
			p := c.Faces[s.face].At.Add(s.side.Normal().Mul(max(int(s.span), 1<<w.Splits/2))).Coarse(w.Splits)
			if want := max(256*glow[p]/GlowReach, lamp.Strength*lamplight[p]/lamp.Reach); int(s.strength) != want {
				t.Fatalf("%+v has the wrong light, want %d", s, want)
			}
		}
	})
}
