package mix

import (
	"testing"

	"github.com/retake-engine/retake/internal/dev/vec"
)

func TestTheAssemblyIsCurrent(t *testing.T) {
	vec.Check(t, "mix", vec.Kernels{"addRamp": addRampKernel, "resample": resampleKernel, "truePeak": truePeakKernel, "weigh": weighKernel})
}

// It takes whole vectors.
func addRampKernel(k *vec.Kernel) {
	dst, src, vectors := vec.Pointer[float32](k, "dst"), vec.Pointer[float32](k, "src"), k.Int("vectors")
	gain, slope := k.Int("gain").Each(vec.F32), k.Int("slope").Each(vec.F32)
	place := k.Table(vec.F32, func(lane int) int { return lane }).Var()
	k.Repeat(vectors, func() {
		dst.Store(place.Mul(slope).Add(gain).Mul(src.Load()).Add(dst.Load()))
		place.Set(place.Add(lanes))
		src.Advance(32)
		dst.Advance(32)
	})
}

// It makes four samples at a time, so that they share the sums across lanes.
func resampleKernel(k *vec.Kernel) {
	dst, fours, src, table := vec.Pointer[float32](k, "dst"), k.Int("fours"), vec.Pointer[float32](k, "src"), vec.Pointer[float32](k, "table")
	rowBytes, phases, at, step, accel := k.Int("rowBytes"), k.Int("phases"), k.Int("at"), k.Int("step"), k.Int("accel")
	k.Repeat(fours, func() {
		var samples, taps [4]vec.Mem
		var sums [4]vec.Vec
		for i := range sums {
			samples[i], sums[i] = src.At(at.Shr(32)).Now(), k.Const(vec.F32, 0).Var()
			taps[i] = table.Bytes(at.Shl(32).Shr(32).Mul(phases).Shr(32).Mul(rowBytes)).Now()
			at.Set(at.Add(step))
			step.Set(step.Add(accel))
		}
		done := k.Var(0)
		k.Loop(func() vec.Cond {
			for i, sum := range sums {
				sum.Set(sum.Add(taps[i].Bytes(done).Load().Mul(samples[i].Bytes(done).Load())))
			}
			done.Set(done.Add(32))
			return done.Is("<", rowBytes)
		})
		halves := sums[0].PairsWith(sums[1]).PairsWith(sums[2].PairsWith(sums[3]))
		dst.StoreLow(halves.Add(halves.High()), 16)
		dst.Advance(16)
	})
}

// It returns the bits of a float32.
func truePeakKernel(k *vec.Kernel) {
	window, taps := vec.Pointer[peakWindow](k, "src"), vec.Pointer[peakTaps](k, "taps")
	src, peak := window.At(peakReach), k.Const(vec.F32, 0).Var()
	k.Repeat(blockFrames/lanes, func() {
		half, even, odd := k.Const(vec.F32, 0), k.Const(vec.F32, 0), k.Const(vec.F32, 0)
		for i := range peakReach {
			before, after, tap := src.At(-i).Load(), src.At(i+1).Load(), taps.At(i)
			sum := before.Add(after)
			half, even = half.Add(tap.Field("half").Each().Mul(sum)), even.Add(tap.Field("even").Each().Mul(sum))
			odd = odd.Add(tap.Field("odd").Each().Mul(before.Sub(after)))
		}
		peak.Set(peak.Max(src.Load().Abs().Max(half.Abs()).Max(even.Abs().Add(odd.Abs()))))
		window.Advance(32)
	})
	peak = peak.Max(peak.High())
	peak = peak.Max(peak.Swap(8))
	k.Return("peak", peak.Max(peak.Swap(4)).Lane(0))
}

// Its two lanes are the two channels. It returns the bits of a float64.
func weighKernel(k *vec.Kernel) {
	w, left, right := vec.Pointer[weighting](k, "w"), vec.Pointer[float32](k, "left"), vec.Pointer[float32](k, "right")
	places := [...]vec.Mem{w.Field("shelf1"), w.Field("shelf2"), w.Field("high1"), w.Field("high2")}
	var state [len(places)]vec.Vec
	for i, place := range places {
		state[i] = place.LoadLow(16).Var()
	}
	s1, s2, h1, h2, sum := state[0], state[1], state[2], state[3], k.Const(vec.F64, 0).Var()
	k.Repeat(blockFrames, func() {
		s := right.Insert(left.LoadLow(4), 1).Widen().Sub(s2.Mul(shelfA2)).Sub(s1.Mul(shelfA1))
		h := s2.Mul(shelfB2).Add(s1.Mul(shelfB1)).Add(s.Mul(shelfB0)).Sub(h2.Mul(highA2)).Sub(h1.Mul(highA1))
		y := h.Sub(h1).Sub(h1.Sub(h2))
		sum.Set(sum.Add(y.Mul(y)))
		s2.Set(s1)
		s1.Set(s)
		h2.Set(h1)
		h1.Set(h)
		left.Advance(4)
		right.Advance(4)
	})
	for i, place := range places {
		place.StoreLow(state[i], 16)
	}
	k.Return("sum", sum.Add(sum.Swap(8)).Lane(0))
}
