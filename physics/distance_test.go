package physics

import (
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

// randomGeometry returns a figure of about the given size, near at. Its
// coordinates are often whole, so that corners and edges meet exactly.
func randomGeometry(rand *fmath.Rand, at fmath.Vec, size float64) Geometry {
	whole := rand.Int(2) == 0
	p := func() fmath.Vec {
		p := at.Add(v(rand.Range(-size, size), rand.Range(-size, size)))
		if whole {
			return v(math.Floor(p.X), math.Floor(p.Y))
		}
		return p
	}
	switch radius := rand.Range(0.1, 0.6) * size; rand.Int(4) {
	case 0:
		return Circle(p(), radius)
	case 1:
		return Capsule(p(), p(), radius)
	case 2:
		return Box(fmath.Rect{Min: p(), Max: p()})
	}
	return Polygon(p(), p(), p(), p(), p(), p(), p())
}

// gapAlong returns the room between a and b along a unit vector. The distance,
// or the depth of overlap, is by definition its maximum over all directions.
func gapAlong(a, b *hull, dir fmath.Vec) float64 {
	end, start := math.Inf(-1), math.Inf(1)
	for _, p := range a.points {
		end = max(end, p.Dot(dir))
	}
	for _, p := range b.points {
		start = min(start, p.Dot(dir))
	}
	return start - end - a.radius - b.radius
}

func TestDistanceAgainstEveryDirection(t *testing.T) {
	rand := fmath.NewRand(1, 0)
	for range 20000 {
		ga, gb := randomGeometry(rand, origin, 4), randomGeometry(rand, v(rand.Range(0, 10), 0), 4)
		a, b := ga.hull(nil), gb.hull(nil)
		// The best direction is an edge's normal, or runs from corner to corner.
		dirs := slices.Concat(a.normals, b.normals, []fmath.Vec{{Y: 1}})
		for _, p := range a.points {
			for _, q := range b.points {
				if p != q {
					dirs = append(dirs, q.Sub(p).Unit())
				}
			}
		}
		want := math.Inf(-1)
		for _, dir := range dirs {
			want = max(want, gapAlong(&a, &b, dir), gapAlong(&a, &b, dir.Scale(-1)))
		}
		g := distance(&a, &b)
		near(t, "width", g.width, want, 1e-8)
		near(t, "width along the normal", gapAlong(&a, &b, g.normal), want, 1e-8)
		if g.width > 0 {
			near(t, "distance to the point", a.coreToPoint(g.point).width, a.radius, 1e-8)
		}
		if t.Failed() {
			t.Fatalf("between %v and %v", a, b)
		}
	}
}

func TestPolygonIsTheConvexHull(t *testing.T) {
	for _, c := range []struct{ points, want []fmath.Vec }{
		{nil, []fmath.Vec{origin}},
		{[]fmath.Vec{v(1, 2), v(1, 2), v(1, 2)}, []fmath.Vec{v(1, 2)}},
		{[]fmath.Vec{v(1, 1), v(3, 3), v(2, 2)}, []fmath.Vec{v(1, 1), v(3, 3)}},
		{[]fmath.Vec{v(0, 4), v(4, 4), v(1, 1), v(2, 0), v(4, 0), v(4, 0), v(0, 0)}, []fmath.Vec{v(0, 0), v(4, 0), v(4, 4), v(0, 4)}},
	} {
		if got, _ := NewWorld().Add(BodyDef{}).AddShape(ShapeDef{Geometry: Polygon(c.points...)}).Outline(); !slices.Equal(got, c.want) {
			t.Errorf("Polygon(%v) = %v, want %v", c.points, got, c.want)
		}
	}
}
