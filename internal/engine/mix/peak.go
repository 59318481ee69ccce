package mix

import "sync"

const (
	// Peaks, loudness and the limiter's gain are worked out in blocks of 1.67 ms.
	blockFrames = 80
	tickBlocks  = TickFrames / blockFrames

	// peakReach is how many samples on each side decide a point between two samples.
	peakReach = 6
	peakBeta  = 3.5
)

// peakWindow is a block with peakReach samples on each side.
type peakWindow [peakReach + blockFrames + peakReach]float32

// peakTaps weigh pairs of samples, nearest first. The half-way point takes half
// times each sum; the quarter points take even times it, and odd times the difference.
type peakTaps [peakReach]struct{ half, even, odd float32 }

var oversampler = sync.OnceValue(func() *peakTaps {
	tap := func(x float64) float64 { return float64(sinc(x) * kaiser(x/peakReach, peakBeta)) }
	var taps peakTaps
	for k := range taps {
		near, far := tap(float64(k)+0.25), tap(float64(k)+0.75)
		taps[k].half = float32(tap(float64(k) + 0.5))
		taps[k].even, taps[k].odd = float32((near+far)/2), float32((near-far)/2)
	}
	return &taps
})
