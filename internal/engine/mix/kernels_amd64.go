//go:build amd64 && !purego

package mix

import "golang.org/x/sys/cpu"

func addRamp(dst, src []float32, gain, slope float32) {
	if !cpu.X86.HasAVX2 || len(dst) == 0 {
		addRampGo(dst, src, gain, slope)
		return
	}
	_ = src[len(dst)-1]
	addRampAVX2(&dst[0], &src[0], len(dst), gain, slope)
}

func resample(dst, src []float32, f *filter, p glide) {
	if n := len(dst) &^ 3; cpu.X86.HasAVX2 && n > 0 {
		_ = src[int(p.after(n-1).at>>32)+f.taps-1]
		resampleAVX2(&dst[0], n, &src[0], &f.table[0], 4*f.taps, f.phases, p.at, p.step, p.accel)
		dst, p = dst[n:], p.after(n)
	}
	resampleGo(dst, src, f, p)
}

func truePeak(src *peakWindow, taps *peakTaps) float32 {
	if !cpu.X86.HasAVX2 {
		return truePeakGo(src, taps)
	}
	return truePeakAVX2(&src[peakReach], blockFrames, taps)
}

//go:noescape
func addRampAVX2(dst, src *float32, n int, gain, slope float32)

// resampleAVX2 needs n to be a positive multiple of 4.
//
//go:noescape
func resampleAVX2(dst *float32, n int, src, table *float32, rowBytes, phases int, at, step, accel int64)

// truePeakAVX2 needs n to be a positive multiple of 8, and reads peakReach samples past both ends.
//
//go:noescape
func truePeakAVX2(src *float32, n int, taps *peakTaps) float32

func weigh(w *weighting, left, right *[blockFrames]float32) float64 {
	if !cpu.X86.HasAVX2 {
		return weighGo(w, left, right)
	}
	coefficients := [...]float64{shelfA2, shelfA1, shelfB2, shelfB1, shelfB0, highA2, highA1}
	return weighAVX2(w, &left[0], &right[0], blockFrames, &coefficients)
}

//go:noescape
func weighAVX2(w *weighting, left, right *float32, n int, coefficients *[7]float64) float64
