package h264

import "github.com/retake-engine/retake/internal/dev/vec"

func convertKernel(k *vec.Kernel) {
	dst, src := vec.Pointer[sampleBlock](k, "dst"), vec.Pointer[pixelBlock](k, "src")
	var lumas [2]vec.Vec
	for i, pixels := range loadPixels(src) {
		c := splitColors(pixels)
		pairs := c.chroma(k, 0)
		pairs, lumas[i] = pairs.Or(pairs.Shl(16)), c.luma(k)
		for j, row := range [...]vec.Vec{pairs, pairs.High()} {
			dst.Field("chroma").At(64*i + 32*j).Store(row.Join(row))
		}
	}
	dst.Field("luma").Store(lumas[0].Narrow(vec.S16, lumas[1]))
}

func equalBlocksKernel(k *vec.Kernel) {
	a, b, n := planeArguments(k, "a"), planeArguments(k, "b"), k.Int("n")
	changes := func(load func(vec.Mem) vec.Vec) (all vec.Vec) {
		others := b.four()
		for y, row := range a.four() {
			if d := load(row).Xor(load(others[y])); y == 0 {
				all = d
			} else {
				all = all.Or(d)
			}
		}
		return all
	}
	// It goes by pairs until one differs, or at most one block is left. Then one more may be equal.
	left, count := k.Var(n), k.Var(0)
	k.While(func() vec.Cond { return left.Is(">", 1) }, func() {
		k.If(changes(vec.Mem.Load).Any(), func() { left.Set(1) }, func() {
			a.Advance(2 * rgbaRow)
			b.Advance(2 * rgbaRow)
			left.Set(left.Sub(2))
			count.Set(count.Add(2))
		})
	})
	k.If(left.Is(">", 0), func() { count.Set(changes(vec.Mem.Twice).Any().Choose(count, count.Add(1))) })
	k.Return("count", count)
}

func changedPixelsKernel(k *vec.Kernel) {
	block, old := vec.Pointer[pixelBlock](k, "block"), planeArguments(k, "old")
	var same [mbSide]vec.Vec
	for y, row := range old.four() {
		same[y] = row.As(vec.U32).LoadLow(16).Equal(block.At(y * rgbaRow).LoadLow(16))
	}
	k.Return("same", same[0].Pack(vec.S16, same[1]).Pack(vec.S8, same[2].Pack(vec.S16, same[3])).Bits())
}

func findPairKernel(k *vec.Kernel) {
	places, p, q, stride := vec.Pointer[searchWindow](k, "places"), vec.Pointer[byte](k, "p"), vec.Pointer[byte](k, "q"), k.Int("stride")
	a, b := k.Int("a").Each(vec.U32), k.Int("b").Each(vec.U32)
	k.Repeat(len(searchWindow{}), func() {
		both := func(i int) vec.Vec { return a.Equal(p.At(32 * i).Load()).And(b.Equal(q.At(32 * i).Load())) }
		places.Put(vec.NarrowFour(vec.S8, both(0), both(1), both(2), both(3)).Bits())
		places.Advance(4)
		p.Advance(stride)
		q.Advance(stride)
	})
}

func closestLumaKernel(k *vec.Kernel) {
	src, window := vec.Pointer[sampleBlock](k, "src").Field("luma").Load(), planeArguments(k, "window")
	distances, y := src.Pack(vec.U8, src.High()).Slider(), k.Var(0)
	// Each column keeps its lowest rank.
	across, ranks := k.Table(vec.U16, func(x int) int { return nearBias(x, nearRange) - nearRange }), k.Const(vec.U16, 0xffff).Var()
	k.Loop(func() vec.Cond {
		down := y.Sub(nearRange).Max(k.Int64(nearRange).Sub(y)).Shl(4).Or(y)
		ranks.Set(ranks.Min(distances(window.four()).Shl(4).AddClamped(across.Add(down.Each(vec.U16)))))
		window.down(1)
		y.Set(y.Add(1))
		return y.Is("<", nearSide)
	})
	best := ranks.Min(ranks.High()).Least()
	k.Return("x", ranks.Equal(best.Each(vec.U16)).As(vec.U8).Bits().TrailingZeros().Shr(1))
	k.Return("y", best.And(15))
}

func quantizeLoneKernel(k *vec.Kernel) {
	s, levels := loadSteps(k, vec.Pointer[steps](k, "s")), vec.Pointer[[16]int16](k, "levels")
	src, ref := vec.Pointer[sampleBlock](k, "src"), planeArguments(k, "ref")
	l := s.whole(src.Field("luma").Load().Sub(load4x4(ref.four()).Widen()).Shl(4))
	least := l.kept.Add(l.sizes.Shl(2)).Min(l.dropped)
	drop := least.Equal(l.dropped)
	levels.Store(l.levels.AndNot(drop))
	k.Return("dropped", drop.Pack(vec.S8, drop.High()).Bits())
	k.Return("cost", sumAll(least).Lane(0))
}

func addLoneKernel(k *vec.Kernel) {
	s, levels, dst, ref := vec.Pointer[steps](k, "s"), vec.Pointer[[16]int16](k, "levels"), planeArguments(k, "dst"), planeArguments(k, "ref")
	store4x4(dst.four(), load4x4(ref.four()).Widen(), levels.Load().Mul(s.Field("scale").Load()))
}

func quantizeFlatKernel(k *vec.Kernel) {
	s, f, src := loadSteps(k, vec.Pointer[steps](k, "s")), vec.Pointer[flatIntra](k, "f"), vec.Pointer[sampleBlock](k, "src").Field("luma").Load()
	above, left, mean := k.Int("above"), k.Int("left"), k.Int("mean")
	for mode, prediction := range [fromSlope]vec.Vec{
		fromAbove: above.Each(vec.U32), fromLeft: k.Low(vec.U8, left).Shuffle(k.Table(vec.U8, func(i int) int { return i / mbSide % mbSide })), fromMean: mean.Each(vec.U8),
	} {
		f.Field("predictions").At(16*mode).StoreLow(prediction, 16)
		l := s.whole(butterfliesAt(k, src.Sub(prediction.As(vec.U8).Widen()).Shl(2), 1, 4, 2, 8))
		f.Field("levels").At(16 * mode).Store(l.levels)
		f.Field("costs").At(mode).StoreLane(sumAll(l.kept), 0)
	}
}

func decodeFlatKernel(k *vec.Kernel) {
	s, levels := loadSteps(k, vec.Pointer[steps](k, "s")), vec.Pointer[[16]int16](k, "levels").Load()
	prediction, dst := vec.Pointer[flatLuma](k, "prediction"), planeArguments(k, "dst")
	store4x4(dst.four(), prediction.LoadLow(16).Widen(), butterfliesAt(k, levels, 1, 4, 2, 8).Mul(s.Field("scale").Load()))
	k.Return("mask", s.mask(levels))
}
