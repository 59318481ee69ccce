package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// A fighter may have MaxHelpers at once, and the arena holds AllHelpers.
const (
	MaxHelpers = 16
	AllHelpers = 96
)

// Summoning is a helper to be made.
type Summoning struct {
	Entrant
	At, Velocity fmath.Vec
	// Life is in seconds. Zero means for as long as its leader stands.
	Life float64
	// Still makes it a turret.
	Still bool
}

// Chief returns the entrant that a ball is, or fights for.
func (b *Ball) Chief() *Ball { return cmp.Or(b.Leader, b) }

// Summon adds a ball that fights for b, and reports whether there was room. Call it through Later.
func (b *Ball) Summon(s Summoning) bool {
	f, chief := b.Fight, b.Chief()
	index, own := len(f.Balls), 0
	for _, other := range slices.Backward(f.Balls[len(f.Match.Entrants):]) {
		if other.Out {
			index = other.Index
		} else if other.Leader == chief {
			own++
		}
	}
	if own >= MaxHelpers || index-len(f.Match.Entrants) >= AllHelpers {
		return false
	}
	s.Team = b.Team
	h := f.newBall(index, &s.Entrant)
	h.Leader, h.Made, h.until, h.Radius = chief, f.Cause, math.Inf(1), f.radius(s.Size)
	if h.At, h.basePower = f.Arena.Keep(s.At, h.Radius), b.Power; s.Life > 0 {
		h.until = f.Seconds + s.Life
	}
	if h.embody("helper", s.Velocity, s.Velocity.Angle()); s.Still {
		h.rooted = true
	}
	if index == len(f.Balls) {
		f.Balls = append(f.Balls, nil)
	}
	f.Balls[index] = h
	h.retarget()
	return true
}

// dismiss takes a helper away, and leaves its place in Balls to another.
func (b *Ball) dismiss() {
	f := b.Fight
	b.HP, b.Out = 0, true
	f.FX.Wave(b.At, 2*b.Radius, b.Def.Color, 0.25)
	f.FX.Crumbs(b.At, b.Def.Color, 3*b.Scale, 6)
	f.Play(sound.Pop, b.At)
	b.Node.Remove()
}

// Become gives a ball another face, name, size or weapon. It keeps its HP, growth, statuses and own moves. Call it through Later.
func (b *Ball) Become(def Entrant, rearm bool) {
	if b.Out {
		return
	}
	if b.Def = &def; rearm {
		b.disarm()
		b.arm()
	}
	b.Resize(def.Size)
}

// Resize changes a ball's size. It stops where two such balls would no longer fit in the arena.
func (b *Ball) Resize(size float64) {
	const smallest, largest = 0.3, 3
	if b.Fixed {
		return
	}
	if b.Size = fmath.Clamp(size, smallest, max(largest, b.Fight.Match.Entrants[b.Chief().Index].Size)); !b.Out {
		b.resize(b.Fight.radius(b.Size))
		b.MoveTo(b.At)
	}
}

// radius returns that of a ball of some size, as the crowd leaves it.
func (f *Fight) radius(size float64) float64 { return mul(FullRadius*f.scale, size) }
