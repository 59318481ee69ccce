package solid

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
)

// reach returns the voxels that steps through the six neighbours lead to.
func reach(from lattice.Point, open func(lattice.Point) bool) map[lattice.Point]bool {
	found := map[lattice.Point]bool{from: true}
	for queue := []lattice.Point{from}; len(queue) > 0; queue = queue[1:] {
		for side := range lattice.Top + 1 {
			for _, p := range []lattice.Point{queue[0].Add(side.Normal()), queue[0].Sub(side.Normal())} {
				if !found[p] && open(p) {
					found[p], queue = true, append(queue, p)
				}
			}
		}
	}
	return found
}

func TestShapesSpanTheirSizeAndHaveNoHoles(t *testing.T) {
	for kind := Box; kind <= CurvedPanel; kind++ {
		t.Run(kinds[kind].name, rapid.MakeCheck(func(t *rapid.T) {
			n := rapid.IntRange(3, 10)
			s := Shape{Kind: kind, Size: lattice.Point{X: n.Draw(t, "x"), Y: n.Draw(t, "y"), Z: n.Draw(t, "z")}}
			if kind == Torus {
				s.Size.X += 2 * s.Size.Z
				s.Size = s.Size.Add(lattice.Diagonal(3)).Coarse(1)
			}
			full := s.Form(0)
			s.Hollow = true
			shell, room := s.Form(0), full.box.Grow(1)
			outside := reach(room.Min, func(p lattice.Point) bool { return room.Contains(p) && !shell.Has(p) })
			var spanned lattice.Box
			for p := range room.All() {
				if full.Has(p) == outside[p] {
					t.Fatalf("%v is a cavity in the solid, or reached through a hole in its shell", p)
				}
				if full.Has(p) {
					spanned = spanned.Union(lattice.BoxAt(p))
				}
			}
			if spanned != full.box {
				t.Fatalf("it spans %v, not %v", spanned, full.box)
			}
		}))
	}
}

func TestVoxelCounts(t *testing.T) {
	for _, c := range []struct {
		shape Shape
		want  int
	}{
		{Shape{Kind: Box, Size: lattice.Point{X: 4, Y: 5, Z: 6}}, 120},
		{Shape{Kind: Box, Size: lattice.Diagonal(5), Hollow: true}, 125 - 27},
		{Shape{Kind: Sphere, Size: lattice.Point{X: 3}}, 27 - 8},
		{Shape{Kind: Cylinder, Size: lattice.Point{X: 5, Z: 2}}, 2 * (25 - 4)},
		{Shape{Kind: Wedge, Size: lattice.Diagonal(4)}, 4 * (1 + 2 + 3 + 4)},
		{Shape{Kind: Box, Size: lattice.Point{X: -1, Y: 5, Z: 6}}, 0},
		{Shape{Kind: 99, Size: lattice.Diagonal(3)}, 0},
	} {
		form, got := c.shape.Form(0), 0
		for p := range form.box.Grow(1).All() {
			if form.Has(p) {
				got++
			}
		}
		if got != c.want {
			t.Errorf("%+v has %d voxels, want %d", c.shape, got, c.want)
		}
	}
	for kind := Box; kind <= CurvedPanel; kind++ {
		if form := (Shape{Kind: kind, Size: lattice.Diagonal(1)}).Form(0); !form.Has(lattice.Point{}) {
			t.Errorf("a %s of size 1 is empty", kinds[kind].name)
		}
	}
}
