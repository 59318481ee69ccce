// Package arena holds the places that balls bounce in: their walls, what stands
// between them, and how they move. An arena is part of the rules.
//
// It imports only asset and fmath.
package arena

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// Def is one of the arenas. Its points count from the middle.
type Def struct {
	Name  string
	About string
	Shape Shape
	// Half is half the width and height of a box, or in both parts the radius of any other shape.
	Half fmath.Vec
	// Spin is how fast the walls turn, in radians a second.
	Spin float64
	// Closing is the share of its width and height that it loses over a fight.
	Closing    float64
	Weightless bool
	Posts      []Post
	Spikes     []Stretch
}

// Shape is the outline of the outer wall.
type Shape int

// The shapes.
const (
	Square Shape = iota
	Round
	SixSided
)

// Post is something solid inside the walls: all within Radius of the line from A to B.
type Post struct {
	Stretch
	Radius float64
	// Kick is the least speed at which a ball leaves it, in px/s.
	Kick float64
	// Spin turns it about its middle, in turns a second.
	Spin float64
	// Hurts gives it spikes.
	Hurts bool
}

// Stretch is a straight piece of a wall or a post.
type Stretch struct{ A, B fmath.Vec }

// Nearest returns the point of the stretch that is nearest to p.
func (s Stretch) Nearest(p fmath.Vec) fmath.Vec {
	along := s.B.Sub(s.A)
	part, whole := p.Sub(s.A).Dot(along), along.Dot(along)
	switch {
	case part <= 0:
		return s.A
	case part >= whole:
		return s.B
	}
	return s.A.Add(along.Scale(part / whole))
}

// Center returns the middle of every arena, in the world.
func Center() fmath.Vec { return fmath.V(240, 135) }

// Bounds returns the part of the world that the inside of the arena can ever cover.
func (d *Def) Bounds() fmath.Rect {
	return fmath.Rect{Min: Center().Sub(d.Half), Max: Center().Add(d.Half)}
}

// Arena is a Def at one moment of a fight.
type Arena struct {
	*Def
	// Turn is the direction to which the walls have turned, and Size the share of their first size that is left.
	Turn fmath.Vec
	Size float64
	// Posts are the Def's, where they have turned to.
	Posts []Post
	// slabs are the pairs of opposite walls. A round arena has none.
	slabs []slab
}

// slab is the room between two parallel walls, each at half from the middle.
type slab struct {
	normal fmath.Vec
	half   float64
}

// New returns an arena as a fight finds it.
func New(d *Def) *Arena {
	a := &Arena{Def: d, Posts: slices.Clone(d.Posts)}
	a.place(0, 0)
	return a
}

// Advance moves the walls to where they are after some seconds, with closed from 0 to 1.
func (a *Arena) Advance(seconds, closed float64) {
	if a.Spin != 0 || a.Closing != 0 {
		a.place(seconds, closed)
	}
	for i := range a.Posts {
		if a.Posts[i].Spin != 0 {
			a.Posts[i] = a.Def.Posts[i].Turned(seconds)
		}
	}
}

func (a *Arena) place(seconds, closed float64) {
	a.Turn, a.Size = fmath.Dir(fmath.Mul(a.Spin, seconds)), 1-fmath.Mul(a.Closing, closed)
	half := a.Half.Scale(a.Size)
	switch a.slabs = a.slabs[:0]; a.Shape {
	case Square:
		a.slabs = append(a.slabs, slab{fmath.V(1, 0), half.X}, slab{fmath.V(0, 1), half.Y})
	case SixSided:
		sixth, normal := fmath.V(0.5, math.Sqrt(0.75)), a.Turn.Perp()
		for range 3 {
			a.slabs, normal = append(a.slabs, slab{normal, fmath.Mul(half.X, sixth.Y)}), normal.Turn(sixth)
		}
	}
}

// Floor returns how far down the world the inside reaches now.
func (a *Arena) Floor() float64 { return Center().Y + fmath.Mul(a.Half.Y, a.Size) }

// Fix returns a point of the world as one that moves with the walls. Place turns it back.
func (a *Arena) Fix(p fmath.Vec) fmath.Vec {
	return p.Sub(Center()).Turn(fmath.V(a.Turn.X, -a.Turn.Y)).Scale(1 / a.Size)
}

// Place returns where a point that moves with the walls is now.
func (a *Arena) Place(fixed fmath.Vec) fmath.Vec {
	return Center().Add(fixed.Turn(a.Turn).Scale(a.Size))
}
