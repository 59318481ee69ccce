package arena

import (
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
)

func peg(x, y, radius, kick float64) Post {
	return Post{Stretch{fmath.V(x, y), fmath.V(x, y)}, radius, kick}
}

func stretch(x0, y0, x1, y1 float64) Stretch { return Stretch{fmath.V(x0, y0), fmath.V(x1, y1)} }

// all lists the arenas. Their areas are alike, so that one set of weapons suits them all.
var all = []*Def{
	{Name: "box", About: "a square", Half: fmath.V(100, 100)},
	{Name: "ring", About: "round", Shape: Round, Half: fmath.V(110, 110)},
	{Name: "hexagon", About: "turns", Shape: SixSided, Half: fmath.V(118, 118), Spin: 0.5},
	{Name: "pinball", About: "has pegs, and bumpers that kick", Half: fmath.V(104, 104), Posts: []Post{
		peg(0, 38, 11, 430), peg(-104, 104, 26, 430), peg(104, 104, 26, 430), peg(-50, -34, 4, 0), peg(50, -34, 4, 0),
	}},
	{Name: "shrinking", About: "has walls that close in", Half: fmath.V(112, 112), Closing: 0.4},
	{Name: "spikes", About: "has stretches of wall that hurt", Half: fmath.V(100, 100), Spikes: []Stretch{
		stretch(-24, 100, 24, 100), stretch(-100, -30, -100, 18), stretch(100, 18, 100, -30), stretch(24, -100, -24, -100),
	}},
	{Name: "space", About: "has no gravity", Half: fmath.V(100, 100), Weightless: true},
	{Name: "tower", About: "is tall, with ledges", Half: fmath.V(94, 124), Posts: []Post{
		{Stretch: stretch(-94, 26, -58, 36), Radius: 3}, {Stretch: stretch(94, 26, 58, 36), Radius: 3},
		{Stretch: stretch(-94, -56, -70, -49), Radius: 3}, {Stretch: stretch(94, -56, 70, -49), Radius: 3},
	}},
}

// All returns the arenas, in order.
func All() []*Def { return all }

// Box returns the usual arena.
func Box() *Def { return all[0] }

// Names returns the arenas' names, in order.
func Names() (names []string) {
	for _, d := range all {
		names = append(names, d.Name)
	}
	return names
}

// Find returns the arena with a name, in any letter case.
func Find(name string) (*Def, error) {
	for _, d := range all {
		if asset.Fold(d.Name) == asset.Fold(name) {
			return d, nil
		}
	}
	return nil, asset.Unknown("arena", name, Names())
}
