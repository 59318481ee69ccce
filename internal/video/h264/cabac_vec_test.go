package h264

import "github.com/retake-engine/retake/internal/dev/vec"

// It has no vectors. It is here for the instructions that count bits and that choose, which Go does not use by default.
func encodeBinsKernel(k *vec.Kernel) {
	c, bins, n := vec.Pointer[arithmeticCoder](k, "c"), vec.Pointer[bin](k, "bins"), k.Int("n")
	next, end, count := c.Field("next").Follow(), bins.At(n).Address(), k.Var(n)
	// pending is less 32, so it is below zero until a word is full.
	width, low, pending := k.Var(c.Field("width").Get()), k.Var(c.Field("low").Get()), k.Var(c.Field("pending").Get().Sub(32))
	k.Loop(func() vec.Cond {
		b := bins.As(vec.U16).Get()
		context := c.Field("contexts").Scaled(b.And(511<<1), 4).Shared()
		s, number, surprise := context.Get(), context.As(vec.U16).Get(), context.As(vec.U8).At(2).Get().Xor(b)
		context.Put(next.At(b.And(1)).At(number).Get())

		unlikely := s.Shr(width.Shr(26).And(24)).And(0xff << widthShift)
		likely := width.Sub(unlikely)
		low.Set(surprise.Is("&", 1).Choose(low.Add(likely.Shr(widthShift)), low))
		narrow := surprise.Is("&", 1).Choose(unlikely, likely)
		shift, plain := narrow.LeadingZeros(), b.Shr(12)
		width.Set(narrow.Shl(shift))
		count.Set(count.Add(plain))
		shift = shift.Add(plain)
		low.Set(low.Shl(shift).Add(bins.As(vec.U16).At(1).Get().Mul(width.Shr(widthShift))))
		pending.Set(pending.Add(shift))
		k.If(pending.Is(">=", 0), func() {
			words, kept := c.Field("words"), pending.Add(9)
			length := words.As(vec.U64).At(1)
			words.Follow().At(length.Get()).Put(low.Shr(kept))
			length.Put(length.Get().Add(1))
			low.Set(low.LowBits(kept))
			pending.Set(pending.Sub(32))
		})
		bins.Advance(4)
		return bins.Pointer().Is("!=", end)
	})
	c.Field("width").Put(width)
	c.Field("low").Put(low)
	c.Field("pending").Put(pending.Add(32))
	c.Field("bins").Put(c.Field("bins").Get().Add(count))
}

func copy16Bins(to, from vec.Mem) {
	from = from.Shared()
	first, second := from.Load(), from.Bytes(32).Load()
	to.Store(first)
	to.Bytes(32).Store(second)
}

// listFlags writes the coded_block_flags of the quarters that are written, one after another.
func listFlags(k *vec.Kernel, dst, kind, set vec.Mem) {
	written, dst := set.Field("written").Get(), dst.Var()
	for half := range 2 {
		flags, ofBlock := kind.Field("coded").Each(), k.Table(vec.U32, func(i int) int { return int(blockOrder[8*half+i]) }).RightShifts()
		for i, name := range []string{"coded", "left", "above"} {
			flags = flags.Add(ofBlock(set.Field(name).Each()).And(1).Shl(i))
		}
		for i, four := range [...]vec.Vec{flags, flags.High()} {
			dst.StoreLow(four, 16)
			dst.Set(dst.Scaled(written.Shr(8*half+4*i).And(1), 16))
		}
	}
}

func blockBinsKernel(k *vec.Kernel) {
	kind, start, r := vec.Pointer[blockKind](k, "kind"), vec.Pointer[bin](k, "dst"), vec.Pointer[residual](k, "r")
	masks, set := vec.Pointer[[16]uint16](k, "masks"), vec.Pointer[blockSet](k, "set")
	flags, dst := k.Scratch(vec.U32, 4*(17+16)), start.Var()
	listFlags(k, flags, kind, set)
	// left has the coded blocks in the order of writing, and then one bit more.
	coded := set.Field("coded").Get()
	moved := coded.Shr(2).Xor(coded).And(0x0c0c)
	left, done, next := k.Var(coded.Xor(moved.AddTimes(moved, 4)).Or(1<<16)), k.Var(0), k.Var(0)
	flagsUpToNext := func() {
		next.Set(left.TrailingZeros())
		upTo := set.Field("written").Get().LowBits(next).Ones()
		copy16Bins(dst, flags.At(done))
		dst.Set(dst.At(upTo.Sub(done)))
		done.Set(upTo.Add(1))
		left.Set(left.WithoutLowest())
	}
	flagsUpToNext()
	k.While(func() vec.Cond { return left.Is("!=", 0) }, func() {
		dst.Advance(4)
		b := kind.Field("order").At(next).Get()
		listLevels(k, dst, kind, r.Field("levels").At(kind.Field("starts").At(b).Get()).Now(), k.Var(masks.At(b).Get().Shr(kind.Field("maskShift").Get())))
		flagsUpToNext()
	})
	k.Return("n", dst.Pointer().Sub(start.Pointer()).Shr(2))
}

// listLevels is levelBins. It moves dst on, and uses up the mask.
func listLevels(k *vec.Kernel, dst, kind, levels vec.Mem, mask vec.Int) {
	ones := k.Int64(0)
	for i := range 4 {
		if i > 0 {
			ones = mask.And(1<<(4*i) - 1).Ones()
		}
		dst.At(ones).At(4 * i).Store(kind.Field("maps").At(16*8*i).Scaled(mask.Shr(4*i).And(15), 32).Load())
	}
	last := func() vec.Int { return mask.LeadingZeros().Xor(31) }
	place := k.Var(last())
	end := dst.At(mask.Ones().Add(place)).Now()
	end.Put(kind.Field("lasts").At(place).Get())
	dst.Pointer().Set(place.Is("==", kind.Field("lastPosition").Get()).Choose(end.At(-1).Address(), end.At(1).Address()))
	history := k.Var(0) // times 64
	k.Loop(func() vec.Cond {
		level := levels.At(kind.Field("index").At(place).Get()).Get()
		mask.Set(mask.LowBits(place))
		place.Set(last())
		size, sign, run := level.Max(k.Int64(0).Sub(level)), level.And(int(bypass(1, 0))), kind.Field("ones").Bytes(history).Now()
		copy16Bins(dst, run)
		n := size.Min(levelOnes)
		dst.Set(dst.At(n))
		final := run.At(n).At(-1).Get()
		history.Set(size.Is("==", 1).Choose(run.At(15).As(vec.U16).Get(), run.At(15).As(vec.U16).At(1).Get()))
		k.If(size.Is("<", tailedLevels), func() { dst.At(-1).Put(final.Xor(kind.Field("tails").At(size).Get().Xor(sign))) }, func() {
			// The code's ones and its zero go in one idle bin, and the rest in another.
			v := size.Sub(levelOnes)
			top := v.LeadingZeros().Xor(31)
			empty := top.Add(1).Shl(12).Add(int(newBin(idleContext, 0)))
			dst.Put(k.Int64(1 << 17).Shl(top).Sub(1 << 17).Add(empty))
			dst.At(1).Put(v.LowBits(top).Shl(17).Or(sign).Add(empty))
			dst.Advance(8)
		})
		return mask.Is("!=", 0)
	})
}
