package h264

import "math/bits"

// GroupSeconds is the length of a group of frames, over which the level's bit rate is held.
const GroupSeconds = 2

// A governor keeps each group within its level's bit rate, and each frame within its level's size,
// by coarsening frames that would pass them. Most video never comes near either.
//
// A group starts with a quarter of its bytes as credit, earns the rest frame by frame, and can
// save no more than it started with. So no burst is more than the decoder's buffer holds.
type governor struct {
	advance, income, largest int // in bytes
	credit                   int
	extra                    int // QP to add
}

func newGovernor(s Stream) governor {
	l := s.ceiling()
	budget := l.bitRate() / 8 * GroupSeconds
	return governor{
		advance: int(budget / 4), income: int(budget * 3 / 4 / int64(GroupSeconds*s.FPS)),
		largest: int(min(l.frameBytes(s, true), l.frameBytes(s, false))),
	}
}

func (g *governor) beginGroup() { g.credit, g.extra = g.advance, 0 }

// limit returns the most bytes that the next frame may take.
func (g *governor) limit() int { return min(g.credit+g.income, g.largest) }

// stepsToShrink returns by how much to raise the QP for a frame to go from one size to a smaller.
func stepsToShrink(from, to int) int { return min(1+6*(bits.Len(uint(from*from/to/to))-1)/2, 12) }

// spend takes a frame's bytes, and steers toward frames that the income pays for.
func (g *governor) spend(size int) {
	g.credit = min(g.credit+g.income-size, g.advance)
	switch low := g.credit < g.advance/2; {
	case low && size > g.income:
		g.extra = min(g.extra+stepsToShrink(size, g.income), blankQP)
	case g.extra > 0 && size < g.income/2:
		g.extra = max(g.extra-3, 0)
	case g.extra > 0 && size < g.income && !low:
		g.extra--
	}
}
