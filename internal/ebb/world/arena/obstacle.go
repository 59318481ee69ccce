package arena

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
)

// Obstacle is an [[obstacle]] table. Its points are px from the arena's middle, to the right and down.
type Obstacle struct {
	Kind   string    `toml:"kind"`
	At     []float64 `toml:"at"`
	From   []float64 `toml:"from"`
	To     []float64 `toml:"to"`
	Radius *float64  `toml:"radius"`
	Kick   *float64  `toml:"kick"`
	Spin   *float64  `toml:"spin"`
}

// kinds has each one's usual numbers. One that is long has two ends.
var kinds = map[string]struct {
	Post
	long bool
}{
	"wall":    {Post{Radius: 3}, true},
	"spikes":  {Post{Radius: 3, Hurts: true}, true},
	"spinner": {Post{Radius: 3, Spin: 0.25}, true},
	"peg":     {Post{Radius: 4}, false},
	"bumper":  {Post{Radius: 11, Kick: 430}, false},
}

// Kinds returns those that an obstacle may have, in order.
func Kinds() []string { return slices.Sorted(maps.Keys(kinds)) }

// With returns a copy that has one more obstacle. An error comes with the key that it is about.
func (d Def) With(o Obstacle) (_ *Def, key string, err error) {
	name := asset.Fold(o.Kind)
	kind, known := kinds[name]
	if !known {
		return nil, "kind", asset.Unknown("kind", o.Kind, Kinds())
	}
	fail := func(about, format string, a ...any) {
		if err == nil {
			key, err = about, fmt.Errorf(format, a...)
		}
	}
	point := func(about string, given []float64, wanted bool) (p fmath.Vec) {
		switch {
		case !wanted && given != nil:
			fail(about, "a %s has %s, and no %s", name, map[bool]string{true: "from and to", false: "at"}[kind.long], about)
		case !wanted:
		case len(given) != 2:
			fail(about, "a %s needs %s = [right, down], in px from the middle, such as [-40, 20]", name, about)
		case !(math.Abs(given[0]) <= d.Half.X && math.Abs(given[1]) <= d.Half.Y): // NaN is nowhere
			fail(about, "%s is %v, and the arena %s reaches %v px to each side and %v up and down", about, given, d.Name, d.Half.X, d.Half.Y)
		default:
			p = fmath.V(given[0], given[1])
		}
		return p
	}
	number := func(about string, into, given *float64, least, most float64) {
		switch {
		case given == nil:
		case *into == 0:
			fail(about, "a %s has no %s", name, about)
		case !(*given >= least && *given <= most):
			fail(about, "%s is %v; give a number from %v to %v", about, *given, least, most)
		default:
			*into = *given
		}
	}
	p, at := kind.Post, point("at", o.At, !kind.long)
	if p.A, p.B = point("from", o.From, kind.long), point("to", o.To, kind.long); !kind.long {
		p.A, p.B = at, at
	} else if p.A == p.B {
		fail("to", "from and to are one point; for something round, write kind = \"peg\"")
	}
	number("radius", &p.Radius, o.Radius, 1, 40)
	number("kick", &p.Kick, o.Kick, 50, 900)
	number("spin", &p.Spin, o.Spin, -1, 1)
	if p.Hurts && d.alongWall(p.Stretch) {
		d.Spikes = append(slices.Clip(d.Spikes), p.Stretch)
	} else {
		d.Posts = append(slices.Clip(d.Posts), p)
	}
	return &d, key, err
}

// alongWall reports whether a stretch is part of an outer wall that stays put.
func (d *Def) alongWall(s Stretch) bool {
	return d.Shape == Square && d.Closing == 0 && (s.A.X == s.B.X && math.Abs(s.A.X) == d.Half.X || s.A.Y == s.B.Y && math.Abs(s.A.Y) == d.Half.Y)
}

// Turned returns a spinner as it is after some seconds.
func (p Post) Turned(seconds float64) Post {
	middle := p.A.Lerp(p.B, 0.5)
	half := p.B.Sub(middle).Turn(fmath.Dir(p.Spin * fmath.Tau * seconds))
	p.A, p.B = middle.Sub(half), middle.Add(half)
	return p
}

// velocityAt returns that of one of its points.
func (p *Post) velocityAt(point fmath.Vec) fmath.Vec {
	if p.Spin == 0 {
		return fmath.Vec{}
	}
	return point.Sub(p.A.Lerp(p.B, 0.5)).Perp().Scale(p.Spin * fmath.Tau)
}
