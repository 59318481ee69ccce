package h264

// GroupSeconds is the length of a group of frames, over which the bit rate is held.
const GroupSeconds = 2

// uploadBitRate leaves room under the 25 Mbit/s that Instagram takes for the sound, and for a last group that is cut short.
const uploadBitRate = 23e6

// A governor keeps each group within a bit rate, and each frame within its level's size,
// by coarsening frames that would pass them.
//
// A group starts with a quarter of its bytes as credit, and earns the rest frame by frame. It can
// save no more than a quarter of what its level allows, so no burst is more than the decoder's buffer holds.
type governor struct {
	advance, income, savings, largest int // in bytes
	frames                            int // in a group

	credit, left int
	// What frames would have taken at the QP that was asked for: the last, and a running mean.
	last, usual int64
	extra       int // QP to add
}

func newGovernor(s Stream, q Quality) governor {
	l := s.ceiling()
	rate := l.bitRate()
	if s.Fits() && q != Best {
		rate = uploadBitRate
	}
	budget, frames := rate/8*GroupSeconds, GroupSeconds*s.FPS
	return governor{
		advance: int(budget / 4), income: int(budget * 3 / 4 / int64(frames)), savings: int(l.bitRate() / 8 * GroupSeconds / 4),
		largest: int(min(l.frameBytes(s, true), l.frameBytes(s, false))), frames: frames,
	}
}

func (g *governor) beginGroup() {
	g.credit, g.left, g.last, g.usual, g.extra = g.advance, g.frames, 0, 0, 0
}

// limit returns the most bytes that the next frame may take.
func (g *governor) limit() int { return min(g.credit+g.income, g.largest) }

// stepsToShrink returns by how much to raise the QP for a frame to go from one size to another. A step saves about a ninth.
func stepsToShrink(from, to int64) (steps int) {
	for ; from > max(to, 8); from -= from / 9 {
		steps++
	}
	return steps
}

// spend takes a frame's bytes, and steers toward one QP for the rest of the group.
// One large frame is what the credit is for, so it takes two in a row to steer coarser.
func (g *governor) spend(size int) {
	const burst = 10 // frames, for which the latest sizes are taken to last
	g.credit, g.left = min(max(g.credit+g.income-size, 0), g.savings), g.left-1
	now := int64(size)
	for range g.extra {
		now += now / 8
	}
	steady := min(now, g.last)
	// The mean starts as that of the frames so far, and then follows the latest.
	g.usual += (steady - g.usual) / int64(min(max(g.frames-g.left-1, 4), 16))
	need := func(each int64, frames int) int { return stepsToShrink(each, int64(g.income+g.credit/frames)) }
	wanted := max(need(steady, burst), need(min(g.usual, 2*max(now, g.last)), max(g.left, burst)))
	g.extra = min(max(wanted, g.extra-1-(g.extra-wanted)/8), g.extra+4, blankQP)
	g.last = now
}
