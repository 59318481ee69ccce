package mix

import "math"

// These are the portable twins of the vector kernels. They sum in
// the same order, and round each product, so the two agree to the bit.

// addRampGo adds src to dst at a gain that changes by slope with each sample. It leaves out those before from.
func addRampGo(dst, src []float32, from int, gain, slope float32) {
	for i := from; i < len(dst); i++ {
		dst[i] += float32(src[i] * (gain + float32(slope*float32(i))))
	}
}

// resampleGo fills dst with src as filtered at the positions that p walks through.
// The taps for position 0 start at src[0].
func resampleGo(dst, src []float32, f *filter, p glide) {
	for i := range dst {
		phase := int(uint64(uint32(p.at)) * uint64(f.phases) >> 32)
		taps := f.table[phase*f.taps:][:f.taps]
		window := src[p.at>>32:][:f.taps]
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for k := 0; k < len(taps); k += lanes {
			h, x := (*[lanes]float32)(taps[k:]), (*[lanes]float32)(window[k:])
			s0 += float32(h[0] * x[0])
			s1 += float32(h[1] * x[1])
			s2 += float32(h[2] * x[2])
			s3 += float32(h[3] * x[3])
			s4 += float32(h[4] * x[4])
			s5 += float32(h[5] * x[5])
			s6 += float32(h[6] * x[6])
			s7 += float32(h[7] * x[7])
		}
		dst[i] = ((s0 + s1) + (s2 + s3)) + ((s4 + s5) + (s6 + s7))
		p = p.after(1)
	}
}

// truePeakGo returns the largest magnitude of a block, oversampled four times.
func truePeakGo(src *peakWindow, taps *peakTaps) float32 {
	var peak float32
	for i := peakReach; i < peakReach+blockFrames; i++ {
		var half, even, odd float32
		for k := range taps {
			before, after := src[i-k], src[i+1+k]
			half += float32(taps[k].half * (before + after))
			even += float32(taps[k].even * (before + after))
			odd += float32(taps[k].odd * (before - after))
		}
		// The points at one and three quarters are even+odd and even-odd.
		for _, x := range [...]float32{abs(src[i]), abs(half), abs(even) + abs(odd)} {
			if x > peak {
				peak = x
			}
		}
	}
	return peak
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
