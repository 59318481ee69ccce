package mix

import (
	"math"

	"github.com/retake-engine/retake/internal/base/simd"
)

//go:generate go test -tags purego -run TheAssemblyIsCurrent -write

// Each function here picks a kernel, and first checks the farthest sample that a vector one will touch.

func addRamp(dst, src []float32, gain, slope float32) {
	done := 0
	if simd.Available() && len(dst) >= lanes {
		done = len(dst) &^ (lanes - 1)
		_ = src[done-1]
		addRampVector(&dst[0], &src[0], done/lanes, int(math.Float32bits(gain)), int(math.Float32bits(slope)))
	}
	addRampGo(dst, src, done, gain, slope)
}

func resample(dst, src []float32, f *filter, p glide) {
	if n := len(dst) &^ 3; simd.Available() && n > 0 {
		_ = src[int(p.after(n-1).at>>32)+f.taps-1]
		resampleVector(&dst[0], n/4, &src[0], &f.table[0], 4*f.taps, f.phases, int(p.at), int(p.step), int(p.accel))
		dst, p = dst[n:], p.after(n)
	}
	resampleGo(dst, src, f, p)
}

func truePeak(src *peakWindow, taps *peakTaps) float32 {
	if !simd.Available() {
		return truePeakGo(src, taps)
	}
	return math.Float32frombits(uint32(truePeakVector(src, taps)))
}

func weigh(w *weighting, left, right *[blockFrames]float32) float64 {
	if !simd.Available() {
		return weighGo(w, left, right)
	}
	return math.Float64frombits(uint64(weighVector(w, &left[0], &right[0])))
}
