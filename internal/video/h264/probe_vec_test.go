package h264

import "github.com/retake-engine/retake/internal/dev/vec"

// probing declares a probe's other arguments, and tries its moves. A vector's y has so many bits of fraction.
func probing(k *vec.Kernel, fraction int, distance func(ref rows) vec.Int) {
	p, ref, moves, n := vec.Pointer[probe](k, "p"), planeArguments(k, "ref"), vec.Pointer[vector](k, "moves"), k.Int("n")
	axes := func(at vec.Mem) vec.Vec { return at.As(vec.S16).LoadLow(4) }
	from, low, high, predicted := k.Low(vec.S16, k.Int("from")), axes(p.Field("low")), axes(p.Field("high")), axes(p.Field("predicted"))
	origin, best, price := ref.At(p.Field("origin").Get()).Now(), k.Var(p.Field("best").Get()), p.Field("price").Get()
	k.Repeat(n, func() {
		lanes := axes(moves).Add(from).Max(low).Min(high)
		v, sizes := lanes.As(vec.U32).Lane(0), lanes.Sub(predicted).Abs().As(vec.U32).Lane(0)
		at := origin.At(v.Shl(48).Sar(48 + 2)).At(v.Shl(32).Sar(48 + fraction).Mul(ref.stride))
		halfBits := k.Int64(64).Sub(sizes.Shr(16).LeadingZeros()).Sub(sizes.And(0xffff).LeadingZeros())
		halfRank := halfBits.Mul(price).AddTimes(distance(rows{at.Var(), ref.stride}), 8)
		best.Set(best.Min(halfRank.Shl(33).Or(v)))
		moves.Advance(4)
	})
	p.Field("best").Put(best)
}

func probeLumaKernel(k *vec.Kernel) {
	src := vec.Pointer[lumaBlock](k, "src")
	var pairs [mbSize / 2]vec.Vec
	for i := range pairs {
		pairs[i] = src.At(32 * i).Load()
	}
	probing(k, 2, func(ref rows) vec.Int {
		var sum vec.Sums
		for _, pair := range pairs {
			sum = sum.Plus(ref.nextTwo(), pair)
		}
		return sum.Total()
	})
}

// loadPixels goes row by row, as they were stored, so that the loads need not wait.
func loadPixels(src vec.Mem) [2]vec.Vec {
	return [2]vec.Vec{src.LoadHalves(src.At(rgbaRow)), src.At(2 * rgbaRow).LoadHalves(src.At(3 * rgbaRow))}
}

func probePixelsKernel(k *vec.Kernel) {
	src := loadPixels(vec.Pointer[pixelBlock](k, "src"))
	probing(k, pixelShift, func(ref rows) vec.Int {
		upper, lower := ref.nextTwo().Distance(src[0]), ref.nextTwo().Distance(src[1])
		whole, small := upper.Distances(0).Plus(lower, 0).Total(), upper.Min(smallDifference).Add(lower.Min(smallDifference)).Distances(0).Total()
		return whole.Is("==", 0).Choose(whole, small.Add(whole.Shr(2)).Add(inexactDistance))
	})
}
