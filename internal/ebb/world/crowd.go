package world

import (
	"cmp"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// The grid that finds the balls near a place. It covers every arena.
const (
	gridSide = 16
	cellSide = 16 // px
	// fewForGrid is the number of balls below which trying each is quicker.
	fewForGrid = 7
)

// crowd knows where the living balls are in this tick.
type crowd struct {
	living  int // without helpers
	gridded bool
	largest float64 // radius
	// first holds each cell's first ball and next each ball's successor, counted from 1.
	first [gridSide * gridSide]uint8
	next  []uint8
}

func cell(offset float64) int {
	return min(max(int(offset+cellSide*gridSide/2)/cellSide, 0), gridSide-1)
}

func (c *crowd) list(fighters []*Ball) {
	c.living, c.largest = 0, 0
	if c.gridded = len(fighters) >= fewForGrid; c.gridded {
		clear(c.first[:])
		c.next = append(c.next[:0], make([]uint8, len(fighters))...)
	}
	for i, b := range fighters {
		if b.Out {
			continue
		}
		if b.Leader == nil && !b.Fixed {
			c.living++
		}
		if c.gridded {
			at := b.At.Sub(arena.Center())
			first := &c.first[cell(at.Y)*gridSide+cell(at.X)]
			c.next[i], *first, c.largest = *first, uint8(i+1), max(c.largest, b.Radius)
		}
	}
}

// Living returns how many entrants are in the fight. Rules 1 does not count them.
func (f *Fight) Living() int { return f.crowd.living }

// Scale returns the Scale of a ball of size 1, which grows as a crowd thins.
func (f *Fight) Scale() float64 { return cmp.Or(f.scale, f.Balls[0].Scale) }

// Enemies appends the enemies of b that come within radius of a stretch. Give it a slice of a small array.
func (b *Ball) Enemies(found []*Ball, s arena.Stretch, radius float64) []*Ball {
	f := b.Fight
	if !f.crowd.gridded {
		for _, other := range f.Balls {
			if other.Team != b.Team && other.within(s, radius) && b.Threatens(other) && !other.Ghostly() {
				found = append(found, other)
			}
		}
		return found
	}
	c, from, to := &f.crowd, s.A.Sub(arena.Center()), s.B.Sub(arena.Center())
	reach := radius + c.largest
	left, right := cell(min(from.X, to.X)-reach), cell(max(from.X, to.X)+reach)
	for y, bottom := cell(min(from.Y, to.Y)-reach), cell(max(from.Y, to.Y)+reach); y <= bottom; y++ {
		for _, i := range c.first[y*gridSide+left : y*gridSide+right+1] {
			for ; i != 0; i = c.next[i-1] {
				if other := f.Balls[i-1]; other.Team != b.Team && other.within(s, radius) && b.Threatens(other) && !other.Ghostly() {
					found = append(found, other)
				}
			}
		}
	}
	return found
}

// Spot returns the stretch that is one point.
func Spot(at fmath.Vec) arena.Stretch { return arena.Stretch{A: at, B: at} }

func (b *Ball) within(s arena.Stretch, radius float64) bool {
	reach := radius + b.Radius
	if math.Abs(b.At.X-s.A.X) > reach+math.Abs(s.B.X-s.A.X) {
		return false
	}
	away := b.At.Sub(s.Nearest(b.At))
	return away.Dot(away) < reach*reach
}

// Rim returns the point of the ball's edge that is nearest to p.
func (b *Ball) Rim(p fmath.Vec) fmath.Vec { return b.At.Add(p.Sub(b.At).Unit().Scale(b.Radius)) }

// retarget picks the nearest enemy that is no helper. In a crowd there is one close by, so it looks there first.
func (b *Ball) retarget() {
	var near [16]*Ball
	candidates := b.Fight.Balls
	if b.Fight.crowd.gridded {
		if found := b.Enemies(near[:0], Spot(b.At), 2.5*b.Radius); len(found) > 0 {
			if b.Target = b.nearest(found); b.Target != nil {
				return
			}
		}
	}
	b.Target = b.nearest(candidates)
}

func (b *Ball) nearest(among []*Ball) (enemy *Ball) {
	least := math.Inf(1)
	for _, other := range among {
		if to := other.At.Sub(b.At); other.Leader == nil && b.Threatens(other) && to.Dot(to) < least {
			enemy, least = other, to.Dot(to)
		}
	}
	return enemy
}
