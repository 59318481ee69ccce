package mix

import "github.com/retake-engine/retake/fmath"

const (
	attackBlocks = tickBlocks - 1 // how far ahead peaks are known; the last block is the oversampler's
	holdBlocks   = 6              // 10 ms, so that the gain does not ride each wave of a bass note
	releaseRate  = 0.04           // of the way back in each block: a time constant of 40 ms
	releaseAim   = 1.02           // a little past 1, so that the gain gets there
)

// limiter works out a gain that keeps true peaks under a ceiling. The gain is
// linear within each block, and exactly 1 wherever no peak is near.
type limiter struct {
	threshold float64 // the ceiling, as a level of the input
	gain      float64
	hold      int
	peaks     [attackBlocks + 1]float32 // of this block and the ones after it
}

func newLimiter(threshold float64) limiter { return limiter{threshold: threshold, gain: 1} }

// next takes the peak of the block attackBlocks ahead, and returns the gain at both ends of this one.
func (l *limiter) next(peak float32) (from, to float64) {
	for i := range attackBlocks {
		l.peaks[i] = l.peaks[i+1]
	}
	l.peaks[attackBlocks] = peak

	from, to = l.gain, l.gain
	if l.hold > 0 {
		l.hold--
	} else {
		to = min(1, from+fmath.Mul(releaseAim-from, releaseRate))
	}
	for ahead, peak := range l.peaks {
		if float64(peak) <= l.threshold {
			continue
		}
		// Head straight for the gain that the block will need, to arrive as it starts.
		allowed := l.threshold / float64(peak)
		if ahead > 1 {
			allowed = from + (allowed-from)/float64(ahead)
		}
		if allowed < to {
			to, l.hold = allowed, holdBlocks
		}
	}
	l.gain = to
	return from, to
}
