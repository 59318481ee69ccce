//go:build !amd64 || purego

package mix

func addRamp(dst, src []float32, gain, slope float32)  { addRampGo(dst, src, gain, slope) }
func resample(dst, src []float32, f *filter, p glide)  { resampleGo(dst, src, f, p) }
func truePeak(src *peakWindow, taps *peakTaps) float32 { return truePeakGo(src, taps) }

func weigh(w *weighting, left, right *[blockFrames]float32) float64 { return weighGo(w, left, right) }
