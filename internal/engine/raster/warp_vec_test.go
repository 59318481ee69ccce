package raster

import "github.com/retake-engine/retake/internal/dev/vec"

// warping is what the kernels that sample a bitmap share. They fill dst one column of vectors at a time.
type warping struct {
	blocks
	u, v    axisLanes
	shift   vec.Int
	toWhole func(vec.Vec) vec.Vec
}

// axisLanes is an axis for a vector of pixels. Top is at the current column's top.
type axisLanes struct {
	vec.Mem
	top, down, lo, hi vec.Vec
}

func (a axisLanes) clamp(t vec.Vec) vec.Vec { return t.Max(a.lo).Min(a.hi) }

func newWarping(k *vec.Kernel) warping {
	b, w := blockArguments[Pixel, Pixel](k), vec.Pointer[warp](k, "w")
	spread := func(a vec.Mem) axisLanes {
		top := a.Field("perX").Each().Mul(laneNumbers(k)).Add(a.Field("start").Each())
		return axisLanes{a, top.Var(), a.Field("perY").Each(), a.Field("lo").Each(), a.Field("hi").Each()}
	}
	return warping{b, spread(w.Field("u")), spread(w.Field("v")), w.Field("shift").Get(), w.Field("shift").Each().RightShifts()}
}

// eachColumn is given, for each, a function that returns the pixels of its next row.
func (w warping) eachColumn(start func() func() vec.Vec) {
	w.k.Loop(func() vec.Cond {
		dst, next := w.dst.Var(), start()
		w.k.Repeat(w.height, func() {
			dst.Store(next())
			dst.Set(dst.At(w.dstStride))
		})
		for _, a := range [...]axisLanes{w.u, w.v} {
			a.top.Set(a.top.Add(a.Field("perX").Each().Shl(3)))
		}
		w.dst.Advance(4 * vector)
		w.width.Set(w.width.Sub(vector))
		return w.width.Is(">", 0)
	})
}

// eachPlace is eachColumn for a function of the clamped coordinates, and of their pixels' places in the bitmap.
func (w warping) eachPlace(sample func(u, v, places vec.Vec) vec.Vec) {
	stride := w.srcStride.Each(vec.U32)
	w.eachColumn(func() func() vec.Vec {
		nextU, nextV := w.u.top.Var(), w.v.top.Var()
		return func() vec.Vec {
			u, v := w.u.clamp(nextU), w.v.clamp(nextV)
			nextU.Set(nextU.Add(w.u.down))
			nextV.Set(nextV.Add(w.v.down))
			return sample(u, v, w.toWhole(v).Mul(stride).Add(w.toWhole(u)))
		}
	})
}

func nearestKernel(k *vec.Kernel) {
	w := newWarping(k)
	w.eachPlace(func(_, _, places vec.Vec) vec.Vec { return w.src.Gather(places) })
}

// It needs no gather: a vector's pixels lie within eight of one row, in the same places on every row.
func enlargeKernel(k *vec.Kernel) {
	w := newWarping(k)
	down, lo, hi := w.v.Field("perY").Get(), w.v.Field("lo").Get(), w.v.Field("hi").Get()
	w.eachColumn(func() func() vec.Vec {
		x := w.toWhole(w.u.clamp(w.u.top))
		leftmost := x.Min(x.High().Spread(3)).Spread(0) // which is at one end
		pick, column, v := x.Sub(leftmost).Picker(), w.src.At(leftmost.Lane(0)).Now(), k.Var(w.v.Field("start").Get())
		return func() vec.Vec {
			y := v.Max(lo).Min(hi).Shr(w.shift)
			v.Set(v.Add(down))
			return pick(column.At(y.Mul(w.srcStride)).Load())
		}
	})
}

func bilinearKernel(k *vec.Kernel) {
	w := newWarping(k)
	toTop, scratch, below := k.Int64(32).Sub(w.shift).Each(vec.U32), k.Scratch(vec.U32, 32), w.src.At(w.srcStride).Now()
	w.eachPlace(func(u, v, places vec.Vec) vec.Vec {
		fraction := func(t vec.Vec) vec.Vec { return t.As(vec.U32).ShlBy(toTop).Shr(32 - weightBits) }
		right := fraction(u)
		across, down := right.Shl(8).Sub(right).Add(weightOne), fraction(v).Shl(15-weightBits) // two bytes that add up to one; 15 bits
		scratch.Store(places)
		// Pixels 0, 1, 4 and 5, and then 2, 3, 6 and 7: the order that packing undoes.
		four := func(first int) vec.Vec {
			var at [4]vec.Int
			for i := range at {
				at[i] = scratch.At(first + i%2 + i/2*4).Get()
			}
			eachChannel := k.Table(vec.U8, func(i int) int { return 4*(first+i/8%2) + i%2 })
			weights := across.Shuffle(eachChannel)
			blend := func(row vec.Mem) vec.Vec {
				pairs := vec.GatherPairs(row.At(at[0]), row.At(at[1]), row.At(at[2]), row.At(at[3]))
				return pairs.Shuffle(k.Table(vec.U8, func(i int) int { return i&8 + i%8/2 + i%2*4 })).DotBytes(weights).As(vec.S16)
			}
			upper := blend(w.src)
			return blend(below).Sub(upper).MulFraction(down.Shuffle(eachChannel)).Add(upper).ShrRounded(weightBits)
		}
		return four(0).Pack(vec.U8, four(2))
	})
}
