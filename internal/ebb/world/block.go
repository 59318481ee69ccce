package world

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// blockReach is a block's Radius over half of its side. Weapons meet that circle, and balls the square.
const blockReach = 1.12

// AddBlock stands a square of some side in the arena, for one side to break, or for all if that is Nobody.
// It is a ball, so that every weapon, move and status works on it.
func (f *Fight) AddBlock(def Entrant, at fmath.Vec, side float64, forSide int) *Ball {
	def.Team, def.Size = Nobody, 1
	b := f.newBall(len(f.Balls), &def)
	b.Fixed, b.For, b.At, b.Radius, b.until = true, forSide, at, side/2*blockReach, math.Inf(1)
	b.embody("block", fmath.Vec{}, 0)
	f.Balls = append(f.Balls, b)
	return b
}

// Square returns what a block covers.
func (b *Ball) Square() fmath.Rect {
	return fmath.Rect{Min: b.At, Max: b.At}.Grow(b.Radius / blockReach)
}

// Opposes reports whether another ball is an enemy of b.
func (b *Ball) Opposes(other *Ball) bool {
	if other.Fixed {
		return !b.Fixed && (other.For == Nobody || other.For == b.Team)
	}
	return other.Team != b.Team && !b.Fixed && !b.Fight.Rules.Peace
}

// Bare reports whether it holds nothing and has no moves, as a marble in a race.
func (g *Gear) Bare() bool {
	return g.Part.Name == "nothing" && g.Moves == nil && g.Art == nil && g.Second == nil
}
