package arena

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// Touch is where something meets a wall or a post.
type Touch struct {
	Point fmath.Vec
	// Normal points away from the wall, into the room.
	Normal fmath.Vec
	// Depth is how far the thing must move along Normal to be clear.
	Depth float64
	// Post is the index of what was touched, or Wall.
	Post int
	// Carry is the velocity of what was touched.
	Carry fmath.Vec
}

// Wall is the Post of a touch with the outer wall.
const Wall = -1

// giant is the radius above which a ball rolls over posts, because it could be wedged between them.
const giant = 22

// Touch finds a wall or a post that a circle overlaps. The outer wall comes first.
func (a *Arena) Touch(at fmath.Vec, radius float64) (Touch, bool) {
	if t, ok := a.TouchWall(at, radius); ok || radius > giant {
		return t, ok
	}
	for i := range a.Posts {
		if t, ok := a.Posts[i].Touch(Center(), at, radius); ok {
			t.Post = i
			return t, true
		}
	}
	return Touch{}, false
}

// Touch finds where a circle overlaps a post whose points count from an origin.
func (p *Post) Touch(origin, at fmath.Vec, radius float64) (Touch, bool) {
	from := at.Sub(origin)
	nearest := p.Nearest(from)
	away, reach := from.Sub(nearest), radius+p.Radius
	if away.Dot(away) >= fmath.Mul(reach, reach) {
		return Touch{}, false
	}
	normal, depth := away.Unit(), reach-away.Len()
	if normal == (fmath.Vec{}) {
		normal = fmath.V(0, -1)
	}
	return Touch{Point: at.Sub(normal.Scale(radius - depth)), Normal: normal, Depth: depth, Carry: p.velocityAt(nearest)}, true
}

// TouchWall is Touch for something that passes over posts.
func (a *Arena) TouchWall(at fmath.Vec, radius float64) (Touch, bool) {
	from, normal, depth := at.Sub(Center()), fmath.Vec{}, 0.0
	if room := a.Half.X - radius; a.Shape == Round && from.Dot(from) > fmath.Mul(room, room) {
		normal, depth = from.Unit().Scale(-1), from.Len()-room
	}
	for i := range a.slabs {
		s := &a.slabs[i]
		along := from.Dot(s.normal)
		if over := math.Abs(along) + radius - s.half; over > depth {
			normal, depth = s.normal.Scale(-math.Copysign(1, along)), over
		}
	}
	if depth <= 0 {
		return Touch{}, false
	}
	return Touch{at.Sub(normal.Scale(radius - depth)), normal, depth, Wall, fmath.Vec{}}, true
}

// Keep returns the nearest place at which a circle is inside the outer wall.
func (a *Arena) Keep(at fmath.Vec, radius float64) fmath.Vec {
	for range 4 {
		t, ok := a.TouchWall(at, radius)
		if !ok {
			break
		}
		at = at.Add(t.Normal.Scale(t.Depth))
	}
	return at
}

// Spiked reports whether a touch is on a stretch that hurts.
func (a *Arena) Spiked(t Touch) bool {
	if t.Post != Wall && a.Posts[t.Post].Hurts {
		return true
	}
	at := t.Point.Sub(Center())
	for _, s := range a.Spikes {
		if s.Nearest(at).Sub(at).Len() < 1 {
			return true
		}
	}
	return false
}

// Cast returns where a ray from inside meets the outer wall. Depth is how far away that is.
func (a *Arena) Cast(from, heading fmath.Vec) Touch {
	start, t := from.Sub(Center()), Touch{Depth: math.Inf(1), Post: Wall}
	if a.Shape == Round {
		along := start.Dot(heading)
		t.Depth = math.Sqrt(max(fmath.Mul(along, along)+fmath.Mul(a.Half.X, a.Half.X)-start.Dot(start), 0)) - along
		t.Normal = start.Add(heading.Scale(t.Depth)).Unit().Scale(-1)
	}
	for _, s := range a.slabs {
		closing := heading.Dot(s.normal)
		side := math.Copysign(1, closing)
		if far := (s.half - fmath.Mul(side, start.Dot(s.normal))) / math.Abs(closing); far < t.Depth {
			t.Depth, t.Normal = far, s.normal.Scale(-side)
		}
	}
	t.Depth = fmath.Clamp(t.Depth, 0, 4*a.Half.Y)
	t.Point = from.Add(heading.Scale(t.Depth))
	return t
}

// Reflect returns a velocity after a bounce. One that already leaves the wall is kept.
func (t Touch) Reflect(v fmath.Vec) fmath.Vec {
	return v.Sub(t.Normal.Scale(2 * min(v.Sub(t.Carry).Dot(t.Normal), 0)))
}
