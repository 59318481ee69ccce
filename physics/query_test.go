package physics

import (
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func TestRayCast(t *testing.T) {
	w := newGallery()
	box := w.put(BodyDef{Kind: Static, Position: v(100, 0), Angle: math.Pi / 4}, square(20), w.wall)
	disc := w.put(BodyDef{Position: v(50, 3)}, Circle(origin, 5), w.target)
	rod := w.put(BodyDef{}, Capsule(v(-10, 40), v(10, 40), 2), w.target)
	w.put(BodyDef{}, Circle(v(20, 0), 5), w.target).SetEnabled(false)
	w.put(BodyDef{}, Circle(v(30, 0), 5), w.target).Body().SetEnabled(false)
	const slant = math.Sqrt2 / 2
	for name, c := range map[string]struct {
		from, to fmath.Vec
		tags     []Tag
		want     Hit
	}{
		"nearest":         {origin, v(200, 0), nil, Hit{disc, v(46, 0), v(-0.8, -0.6), 0.23}},
		"by tag":          {v(0, 1), v(200, 1), []Tag{w.shot, w.wall}, Hit{box, v(101-20*slant, 1), v(-slant, slant), (101 - 20*slant) / 200}},
		"capsule's side":  {origin, v(0, 76), nil, Hit{rod, v(0, 38), v(0, -1), 0.5}},
		"capsule's end":   {v(24, 40), v(0, 40), nil, Hit{rod, v(12, 40), v(1, 0), 0.5}},
		"too short":       {origin, v(45.9, 0), nil, Hit{}},
		"near miss":       {v(0, -2.001), v(60, -2.001), nil, Hit{}},
		"from inside":     {v(47, 3), v(70, 3), nil, Hit{}},
		"no length":       {v(50, 3), v(50, 3), nil, Hit{}},
		"not a direction": {origin, v(math.NaN(), 0), nil, Hit{}},
	} {
		got, ok := w.RayCast(c.from, c.to, c.tags...)
		if got.Shape != c.want.Shape || ok != c.want.Shape.Valid() {
			t.Errorf("%s: hit %+v", name, got)
		}
		nearVec(t, name+" point", got.Point, c.want.Point, 1e-8)
		nearVec(t, name+" normal", got.Normal, c.want.Normal, 1e-8)
		near(t, name+" fraction", got.Fraction, c.want.Fraction, 1e-8)
	}
}

func TestOverlap(t *testing.T) {
	w := newGallery()
	disc := w.put(BodyDef{}, Circle(origin, 10), w.target)
	box := w.put(BodyDef{Kind: Static}, Box(fmath.R(20, -5, 10, 10)), w.wall)
	for name, c := range map[string]struct{ got, want []Shape }{
		"both":                   {w.Overlap(Capsule(v(5, 0), v(25, 0), 1)), []Shape{disc, box}},
		"by tag":                 {w.Overlap(square(100), w.wall), []Shape{box}},
		"a point":                {w.Overlap(Circle(v(21, 4), 0)), []Shape{box}},
		"only within the bounds": {w.Overlap(Polygon(v(8, 8), v(15, 8), v(8, 15))), nil},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: found %v, want %v", name, c.got, c.want)
		}
	}
}
