package raster

import "github.com/retake-engine/retake/internal/dev/vec"

func fillSpansKernel(k *vec.Kernel) {
	picture, stride := vec.Pointer[Pixel](k, "dst"), k.Int("stride")
	left, top, right, bottom := k.Int("left"), k.Int("top"), k.Int("right"), k.Int("bottom")
	s, n := vec.Pointer[span](k, "spans"), k.Int("n")
	k.Repeat(n, func() {
		x, y := s.Field("x0").Get().Max(left), s.Field("y0").Get().Max(top)
		width, height := s.Field("x1").Get().Min(right).Sub(x), s.Field("y1").Get().Min(bottom).Sub(y)
		k.If(width.Min(height).Is(">", 0), func() {
			dst, color := picture.At(y.Mul(stride).Add(x)).Var(), s.Field("color").Each()
			last, inside := lastVector(k, width)
			fill := func(whole, end func(vec.Mem)) {
				k.Repeat(height, func() {
					eachVector(k, last, func(x vec.Int) { whole(dst.At(x)) })
					end(dst.At(last).Shared())
					dst.Set(dst.At(stride))
				})
			}
			k.If(s.Field("color").As(vec.U8).At(3).Get().Is("==", 255), func() {
				fill(func(at vec.Mem) { at.Store(color) }, func(at vec.Mem) { at.Store(inside.Choose(color, at.Load())) })
			}, func() {
				fill(newInk(color).layOn, newInk(color.And(inside)).layOn)
			})
		})
		s.Set(s.At(1))
	})
}

func copyBlockKernel(k *vec.Kernel) {
	b := blockArguments[Pixel, Pixel](k)
	last, inside := lastVector(k, b.width)
	b.eachRow(func() {
		eachVector(k, last, func(x vec.Int) { b.dst.At(x).Store(b.src.At(x).Load()) })
		end := b.dst.At(last).Shared()
		end.Store(inside.Choose(b.src.At(last).Load(), end.Load()))
	})
}

func blendBlockKernel(k *vec.Kernel) {
	b := blockArguments[Pixel, Pixel](k)
	last, inside := lastVector(k, b.width)
	b.eachRow(func() {
		eachVector(k, last, func(x vec.Int) { newInk(b.src.At(x).Load()).layOn(b.dst.At(x)) })
		newInk(b.src.At(last).Load().And(inside)).layOn(b.dst.At(last))
	})
}

func toneBlockKernel(k *vec.Kernel) {
	b := blockArguments[Pixel, Pixel](k)
	mul, add := k.Int("mul").Each(vec.U32).Shares(), k.Int("add")
	tone := func(finish func(from, toned vec.Vec) vec.Vec) {
		b.eachRow(func() {
			eachVector(k, b.width, func(x vec.Int) {
				pixels := b.src.At(x).Load()
				b.dst.At(x).Store(finish(pixels, pixels.Shares().Times(mul)))
			})
		})
	}
	k.If(add.Is("==", 0), func() { tone(func(_, toned vec.Vec) vec.Vec { return toned }) }, func() {
		more := add.Each(vec.U32).Shares()
		tone(func(from, toned vec.Vec) vec.Vec { return toned.AddClamped(more.Times(alphas(from))) })
	})
}

func markSolidKernel(k *vec.Kernel) {
	b, bit := blockArguments[uint64, Pixel](k), k.Int("bit")
	last, inside := b.width.Sub(1).And(-vector), k.Int64(-1).Shr(k.Int64(wordBits).Sub(b.width))
	b.eachRow(func() {
		// From the right, so that each vector shifts the earlier ones up. A pixel's solid bit is its sign.
		x, word := k.Var(last), k.Var(0)
		k.Loop(func() vec.Cond {
			word.Set(word.Shl(vector).Or(b.src.At(x).As(vec.S32).Load().Shr(31).Bits()))
			x.Set(x.Sub(vector))
			return x.Is(">=", 0)
		})
		b.dst.Put(word.And(inside).Shl(bit).Or(b.dst.Get()))
	})
}

// It takes four rows at a time, as its twin does one.
func growMaskKernel(k *vec.Kernel) {
	outline, cast, middle := vec.Pointer[uint64](k, "outline"), vec.Pointer[uint64](k, "cast"), vec.Pointer[uint64](k, "solid")
	height, fours, b := k.Int("height"), k.Int("fours"), vec.Pointer[brush](k, "b")
	strips := [3]vec.Mem{middle.At(k.Int64(0).Sub(height)).Var(), middle, middle.At(height).Var()}
	k.Repeat(fours, func() {
		l, c, r := strips[0].Load().Var(), middle.Load().Var(), strips[2].Load().Var()
		inside := c.And(middle.At(-1).Load()).And(middle.At(1).Load()).And(c.Shl(1).Or(l.Shr(wordBits - 1))).And(c.Shr(1).Or(r.Shl(wordBits - 1)))
		grown, dx, dy, up := k.Const(vec.U64, 0).Var(), k.Var(b.Field("width").Get()), k.Var(0), k.Var(0)
		taller := func() {
			reach := b.Field("reach").At(dx).Get()
			k.While(func() vec.Cond { return dy.Is("<", reach) }, func() {
				dy.Set(dy.Add(1))
				up.Set(up.Sub(1))
				for i, column := range [...]vec.Vec{l, c, r} {
					column.Set(column.Or(strips[i].At(dy).Load()).Or(strips[i].At(up).Load()))
				}
			})
		}
		taller()
		k.While(func() vec.Cond { return dx.Is(">", 0) }, func() {
			near := dx.Each(vec.U64)
			far := k.Const(vec.U64, wordBits).Sub(near)
			grown.Set(grown.Or(c.ShlBy(near).Or(far.RightShifts()(l))).Or(near.RightShifts()(c).Or(r.ShlBy(far))))
			dx.Set(dx.Sub(1))
			taller()
		})
		all := grown.Or(c)
		cast.Store(all.Or(cast.Load()))
		outline.Store(all.AndNot(inside))
		for _, p := range append(strips[:], outline, cast) {
			p.Advance(32)
		}
	})
}

// It lists the bytes that are not zero in eight rows at once, so that the CPU has only one loop's end to guess for all of them.
func paintMaskKernel(k *vec.Kernel) {
	dst, stride, words, rows := vec.Pointer[Pixel](k, "dst"), k.Int("stride"), vec.Pointer[uint64](k, "words"), k.Int("rows")
	keep, c := k.Int("keep").Each(vec.U64), k.Int("c")
	kept, color, gap := k.Scratch(vec.U8, 64), newInk(c.Each(vec.U32)), stride.Sub(wordBits)
	k.Loop(func() vec.Cond {
		var blank [2]vec.Int
		for i := range blank {
			four := words.At(4 * i).Load().And(keep).As(vec.U8)
			kept.At(32 * i).Store(four)
			blank[i] = four.Equal(0).Bits()
		}
		left := k.Var(blank[1].Shl(32).Or(blank[0]).Xor(-1).And(k.Int64(-1).Shr(k.Int64(vector).Sub(rows).Max(0).Shl(3))))
		paint := func(painted func(old vec.Vec) vec.Vec) {
			k.While(func() vec.Cond { return left.Is("!=", 0) }, func() {
				n := left.TrailingZeros()
				bits, at := k.Table(vec.U32, func(lane int) int { return 1 << lane }), dst.At(n.Shr(3).Mul(gap).AddTimes(n, vector)).Shared()
				old := at.Load()
				at.Store(kept.At(n).Each().As(vec.U32).And(bits).Equal(bits).Choose(painted(old), old))
				left.Set(left.WithoutLowest())
			})
		}
		k.If(c.Shr(24).Is("==", 255), func() { paint(func(vec.Vec) vec.Vec { return color.pixels }) }, func() { paint(color.over) })
		words.Advance(64)
		dst.Set(dst.Scaled(stride, 4*vector))
		rows.Set(rows.Sub(vector))
		return rows.Is(">", 0)
	})
}
