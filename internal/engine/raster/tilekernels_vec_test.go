package raster

import "github.com/retake-engine/retake/internal/dev/vec"

func prefetchTileKernel(k *vec.Kernel) {
	const cacheLine = 64
	t := vec.Pointer[tile](k, "t")
	for at := 0; at < cellPixels; at += cacheLine {
		t.At(at).Prefetch()
	}
}

func measureKernel(k *vec.Kernel) {
	t := vec.Pointer[tile](k, "t")
	some, all := t.Load(), t.Load()
	// A pack keeps what is not zero so, and in four steps leaves two bytes of each row.
	var fold func(y, rows int) vec.Vec
	fold = func(y, rows int) vec.Vec {
		if rows > 1 {
			return fold(y, rows/2).Pack(vec.S8, fold(y+rows/2, rows/2))
		}
		row := t.At(y * cellWidth).Load()
		some, all = some.Or(row), all.And(row)
		return row
	}
	rows := fold(0, cellHeight)
	k.Return("blankColumns", some.Equal(0).Bits())
	k.Return("blankRows", rows.Or(rows.High()).Equal(0).Bits())
	k.Return("fullColumns", all.Equal(255).Bits())
}

func leastTileKernel(k *vec.Kernel) {
	dst, a, b := vec.Pointer[tile](k, "dst"), vec.Pointer[tile](k, "a"), vec.Pointer[tile](k, "b")
	for at := 0; at < cellPixels; at += cellWidth {
		dst.At(at).Store(a.At(at).Load().Min(b.At(at).Load()))
	}
}

func sealKernel(k *vec.Kernel) {
	t, rooms := vec.Pointer[tile](k, "t"), vec.Pointer[tile](k, "room")
	k.Repeat(cellHeight, func() {
		c, room := t.Load(), rooms.Load()
		fits, noSeam := c.Distance(room).SubClamped(seamSlack).Equal(0), c.Min(room).Equal(0).Or(room.Equal(255))
		rooms.Store(room.SubClamped(c))
		t.Store(c.Or(fits.AndNot(noSeam)))
		t.Advance(cellWidth)
		rooms.Advance(cellWidth)
	})
}

func raiseTileKernel(k *vec.Kernel) {
	dst, stride, t := vec.Pointer[uint8](k, "dst"), k.Int("stride"), vec.Pointer[tile](k, "t")
	for at := 0; at < cellPixels; at += cellWidth {
		dst.Store(t.At(at).Load().Max(dst.Load()))
		dst.Advance(stride)
	}
}

func raiseByAlphaKernel(k *vec.Kernel) {
	b := blockArguments[uint8, Pixel](k)
	floor, gain := k.Int("floor").Each(vec.U32), k.Int("gain").Each(vec.U32)
	last, inside := lastVector(k, b.width)
	raise := func(x vec.Int, pixels vec.Vec) {
		solid, at := pixels.Shr(24).As(vec.U16).SubClamped(floor).Dot(gain).Shr(4), b.dst.At(x).Shared()
		solid = solid.Pack(vec.S16, solid.High())
		at.StoreLow(solid.Pack(vec.U8, solid).Max(at.LoadLow(8)), 8)
	}
	b.eachRow(func() {
		eachVector(k, last, func(x vec.Int) { raise(x, b.src.At(x).Load()) })
		raise(last, b.src.At(last).Load().And(inside))
	})
}

func hollowKernel(k *vec.Kernel) {
	t, solid, stride := vec.Pointer[tile](k, "t"), vec.Pointer[uint8](k, "solid"), k.Int("stride")
	solid.Advance(1)
	above := solid.Load()
	solid.Advance(stride)
	here := solid.Load()
	for at := 0; at < cellPixels; at += cellWidth {
		all := above.And(here).And(solid.At(-1).Load()).And(solid.At(1).Load())
		solid.Advance(stride)
		above, here = here, solid.Load()
		t.At(at).Store(t.At(at).Load().AndNot(all.And(here).Equal(255)))
	}
}

// rowsAtOnce is how many the kernels that grow keep in registers.
const rowsAtOnce = 8

// eachOfEight visits so many rows, a stride apart.
func eachOfEight(first vec.Mem, stride vec.Int, visit func(y int, row vec.Mem)) {
	for y := 0; y < rowsAtOnce; y, first = y+2, first.Scaled(stride, 2).Now() {
		visit(y, first)
		visit(y+1, first.Bytes(stride))
	}
}

func growColumnsKernel(k *vec.Kernel) {
	dst, dstStride, src, srcStride, radius := vec.Pointer[uint8](k, "dst"), k.Int("dstStride"), vec.Pointer[uint8](k, "src"), k.Int("srcStride"), k.Int("radius")
	src.Advance(radius.Mul(srcStride))
	k.Repeat(cellHeight/rowsAtOnce, func() {
		x := k.Var(0)
		k.Loop(func() vec.Cond {
			to, up, down, left := dst.At(x).Var(), src.At(x).Var(), src.At(x).Var(), k.Var(radius)
			var most [rowsAtOnce]vec.Vec
			store := func() { eachOfEight(to, dstStride, func(y int, row vec.Mem) { row.Store(most[y]) }) }
			eachOfEight(up, srcStride, func(y int, row vec.Mem) { most[y] = row.Load().Var() })
			store()
			k.While(func() vec.Cond { return left.Is(">", 0) }, func() {
				up.Advance(k.Int64(0).Sub(srcStride))
				down.Advance(srcStride)
				to.Set(to.Scaled(dstStride, cellHeight))
				for _, from := range [...]vec.Mem{up, down} {
					eachOfEight(from, srcStride, func(y int, row vec.Mem) { most[y].Set(most[y].Max(row.Load())) })
				}
				store()
				left.Set(left.Sub(1))
			})
			x.Set(x.Add(cellWidth))
			return x.Is("<", dstStride)
		})
		dst.Set(dst.Scaled(dstStride, rowsAtOnce))
		src.Set(src.Scaled(srcStride, rowsAtOnce))
	})
}

func growRowsKernel(k *vec.Kernel) {
	t, rows, stride, taps, n := vec.Pointer[tile](k, "t"), vec.Pointer[uint8](k, "rows"), k.Int("stride"), vec.Pointer[tap](k, "taps"), k.Int("n")
	k.Repeat(cellHeight/rowsAtOnce, func() {
		var most [rowsAtOnce]vec.Vec
		for y := range most {
			most[y] = k.Const(vec.U8, 0).Var()
		}
		tap := taps.Var()
		k.Repeat(n, func() {
			left, right, less := rows.At(tap.Field("left").Get()).Var(), rows.At(tap.Field("right").Get()).Var(), tap.Field("less").Each()
			for y := range most {
				most[y].Set(most[y].Max(left.Load().Max(right.Load()).SubClamped(less)))
				left.Advance(stride)
				right.Advance(stride)
			}
			tap.Set(tap.At(1))
		})
		for y, row := range most {
			t.At(y * cellWidth).Store(row)
		}
		t.Advance(rowsAtOnce * cellWidth)
		rows.Set(rows.Scaled(stride, rowsAtOnce))
	})
}

// storeMeans takes the sums of the even pixels, and of the odd ones.
func storeMeans(dst vec.Mem, even, odd, factor vec.Vec) {
	dst.Store(even.MulHigh(factor).Or(odd.MulHigh(factor).Shl(8)))
	dst.Advance(cellWidth)
}

// The number of taps is odd, and at least 3.
func meanAcrossKernel(k *vec.Kernel) {
	dst, src, stride, rows, taps := vec.Pointer[uint8](k, "dst"), vec.Pointer[uint8](k, "src"), k.Int("stride"), k.Int("rows"), k.Int("taps")
	factor := k.Int("factor").Each(vec.U16)
	k.Repeat(rows, func() {
		// It sums one pixel more than the taps, in pairs. An even pixel drops the last, and an odd one the first.
		first, x := src.Load(), k.Var(2)
		sum, last := first.Pairs().Var(), first.Var()
		k.Loop(func() vec.Cond {
			last.Set(src.At(x).Load())
			sum.Set(sum.Add(last.Pairs()))
			x.Set(x.Add(2))
			return x.Is("<", taps)
		})
		storeMeans(dst, sum.Sub(last.As(vec.U16).Shr(8)), sum.Sub(first.As(vec.U16).And(255)), factor)
		src.Advance(stride)
	})
}

func meanDownKernel(k *vec.Kernel) {
	t, top, taps := vec.Pointer[tile](k, "t"), vec.Pointer[uint8](k, "rows"), k.Int("taps")
	factor, bottom, even, odd := k.Int("factor").Each(vec.U16), top.Var(), k.Const(vec.U16, 0).Var(), k.Const(vec.U16, 0).Var()
	take := func(from vec.Mem, by func(vec.Vec, vec.Lanes) vec.Vec) {
		row := from.As(vec.U16).Load()
		even.Set(by(even, row.And(255)))
		odd.Set(by(odd, row.Shr(8)))
		from.Advance(cellWidth)
	}
	k.Repeat(taps.Sub(1), func() { take(bottom, vec.Vec.Add) })
	k.Repeat(cellHeight, func() {
		take(bottom, vec.Vec.Add)
		storeMeans(t, even, odd, factor)
		take(top, vec.Vec.Sub)
	})
}
