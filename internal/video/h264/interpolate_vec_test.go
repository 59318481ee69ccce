package h264

import "github.com/retake-engine/retake/internal/dev/vec"

// fillBlock stores rows of 16-bit lanes as bytes, two at a time.
func fillBlock(k *vec.Kernel, dst vec.Mem, count int, next func() vec.Vec) {
	k.Repeat(count/2, func() {
		dst.Store(next().Narrow(vec.U8, next()))
		dst.Advance(2 * mbSize)
	})
}

// filterAcross returns the next row, times 32.
func filterAcross(k *vec.Kernel, window rows) vec.Vec {
	const apart = 5 // the high half is loaded from this byte, and starts at the eighth place
	row := window.LoadHalves(window.At(apart))
	window.down(1)
	taps := func(first int) vec.Vec {
		return row.Shuffle(k.Table(vec.U8, func(i int) int { return i%16/2 + i/16*(8-apart) + [2]int{first, 5 - first}[i%2] }))
	}
	return taps(0).Pairs().Sub(taps(1).DotBytes(5)).Add(taps(2).DotBytes(20)).As(vec.S16)
}

func halfAcrossKernel(k *vec.Kernel) {
	dst, window := vec.Pointer[lumaBlock](k, "dst"), planeArguments(k, "window")
	fillBlock(k, dst, mbSize, func() vec.Vec { return filterAcross(k, window).ShrRounded(5) })
}

// slideDown fills a block from the sums of the outer, the middle and the inner taps of each six rows.
func slideDown(dst vec.Mem, next func() vec.Vec, filter func(outer, middle, inner vec.Vec) vec.Vec) {
	taps := []vec.Vec{next(), next(), next(), next(), next()}
	row := func() vec.Vec {
		t := append(taps, next())
		taps = t[1:]
		return filter(t[0].Add(t[5]), t[1].Add(t[4]), t[2].Add(t[3]))
	}
	for y := 0; y < mbSize; y += 2 {
		dst.At(y * mbSize).Store(row().Narrow(vec.U8, row()))
	}
}

func (r rows) nextWide() vec.Vec {
	row := r.LoadLow(16).Widen().As(vec.S16)
	r.down(1)
	return row
}

func halfDownKernel(k *vec.Kernel) {
	dst, window := vec.Pointer[lumaBlock](k, "dst"), planeArguments(k, "window")
	slideDown(dst, window.nextWide, func(outer, middle, inner vec.Vec) vec.Vec {
		return inner.Shl(2).Sub(middle).Mul(5).Add(outer).ShrRounded(5)
	})
}

func halfBothKernel(k *vec.Kernel) {
	dst, window := vec.Pointer[lumaBlock](k, "dst"), planeArguments(k, "window")
	// (p - 5q + 20r) >> 4 would not fit, but is (((p - q) >> 2) + r - q) >> 2 + r.
	// Only the inner sum of that can overflow, and then the sample is clamped either way.
	slideDown(dst, func() vec.Vec { return filterAcross(k, window) }, func(p, q, r vec.Vec) vec.Vec {
		return p.Sub(q).Shr(2).Sub(q).AddClamped(r).Shr(2).Add(r).ShrRounded(6)
	})
}

func averageKernel(k *vec.Kernel) {
	dst, src, a, b := vec.Pointer[lumaBlock](k, "dst"), vec.Pointer[lumaBlock](k, "src"), planeArguments(k, "a"), planeArguments(k, "b")
	var sum vec.Sums
	for at := 0; at < len(lumaBlock{}); at += 32 {
		mean := a.nextTwo().Mean(b.nextTwo())
		dst.At(at).Store(mean)
		sum = sum.Plus(mean, src.At(at).Load())
	}
	k.Return("distance", sum.Total())
}

func blendChromaKernel(k *vec.Kernel) {
	dst, window := vec.Pointer[chromaBlock](k, "dst"), planeArguments(k, "window")
	right, down := k.Int("right").Each(vec.S16), k.Int("down").Each(vec.S16)
	between := func(a, b, eighths vec.Vec) vec.Vec { return b.Sub(a).Mul(eighths).Add(a.Shl(3)) }
	across := func() vec.Vec {
		next := window.At(2).LoadLow(16).Widen().As(vec.S16)
		return between(window.nextWide(), next, right)
	}
	upper := across().Var()
	fillBlock(k, dst, chromaRows, func() vec.Vec {
		lower := across()
		row := between(upper, lower, down).ShrRounded(6)
		upper.Set(lower)
		return row
	})
}
