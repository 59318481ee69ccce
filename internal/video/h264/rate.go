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
	lastSize                 int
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

func (g *governor) beginGroup() { g.credit, g.lastSize, g.extra = g.advance, 0, 0 }

// limit returns the most bytes that the next frame may take.
func (g *governor) limit() int { return min(g.credit+g.income, g.largest) }

// stepsToShrink returns by how much to raise the QP for a frame to go from one size to a smaller.
func stepsToShrink(from, to int) int {
	return min(1+3*(bits.Len64(uint64(from)*uint64(from)/uint64(to)/uint64(to))-1), 12)
}

// spend takes a frame's bytes, and steers toward frames that the income pays for.
// One large frame is what the credit is for, so it takes two in a row to steer coarser.
func (g *governor) spend(size int) {
	const foresight = 30 // frames
	g.credit = min(max(g.credit+g.income-size, 0), g.advance)
	steady := min(size, g.lastSize)
	switch {
	case g.credit < foresight*(steady-g.income):
		g.extra = min(g.extra+min(stepsToShrink(steady, g.income+g.credit/foresight), 4), blankQP)
	case g.credit > foresight/3*(max(size, g.lastSize)*9/8-g.income)+g.advance/8:
		g.extra = max(g.extra-1-int(bit(g.credit > g.advance/2 && size < g.income/4))*3, 0)
	}
	g.lastSize = size
}
