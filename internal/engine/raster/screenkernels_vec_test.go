package raster

import "github.com/retake-engine/retake/internal/dev/vec"

func addLightKernel(k *vec.Kernel) {
	redBlue, green, row, n := vec.Pointer[Pixel](k, "redBlue"), vec.Pointer[Pixel](k, "green"), vec.Pointer[Pixel](k, "row"), k.Int("n")
	threshold, gain, lit := k.Int("threshold").Each(vec.U8).Or(k.Const(vec.U32, int(opaque))), k.Int("gain").Each(vec.U32), k.Var(0)
	eachVector(k, n, func(x vec.Int) {
		pixels := row.At(x).Load()
		over := pixels.As(vec.U8).SubClamped(threshold)
		k.If(over.Any(), func() {
			most := over.Max(over.As(vec.U32).Shr(8)).Max(over.As(vec.U32).Shr(16)).As(vec.U32).And(255)
			light := pixels.Shares().Times(most.As(vec.U16).Mul(gain).PixelShares(func(pixel int) int { return pixel%4*4 + 1 })).As(vec.U16)
			redBlue.At(x).Store(light.And(255).Add(redBlue.At(x).Load()))
			green.At(x).Store(light.Shr(8).Add(green.At(x).Load()))
			lit.Set(1)
		})
	})
	k.Return("lit", lit)
}

func meanOfThreeKernel(k *vec.Kernel) {
	dst, src, fours, step := vec.Pointer[uint64](k, "dst"), vec.Pointer[uint64](k, "src"), k.Int("fours"), k.Int("step")
	k.Repeat(fours, func() {
		part := func(at vec.Mem) vec.Vec { return at.As(vec.U16).Load().MulHigh(third) }
		dst.Store(part(src).Add(part(src.At(step))).Add(part(src.At(step).At(step))))
		dst.Advance(32)
		src.Advance(32)
	})
}

func addBetweenKernel(k *vec.Kernel) {
	row, a, b, n, weight := vec.Pointer[Pixel](k, "row"), vec.Pointer[Pixel](k, "a"), vec.Pointer[Pixel](k, "b"), k.Int("n"), k.Int("weight").Each(vec.U16)
	rest := k.Const(vec.U16, 256).Sub(weight)
	eachVector(k, n, func(x vec.Int) {
		from, to, at := a.At(x).As(vec.U16).Load(), b.At(x).As(vec.U16).Load(), row.At(x).Shared()
		blend := func(a, b vec.Vec) vec.Vec { return a.Mul(rest).Add(b.Mul(weight)).Add(128) }
		light := blend(from.And(255), to.And(255)).Shr(8).Or(blend(from.Shr(8), to.Shr(8)).AndNot(255))
		at.Store(light.As(vec.U8).AddClamped(at.Load()))
	})
}

func markChangesKernel(k *vec.Kernel) {
	marks, row, last, n := vec.Pointer[uint8](k, "marks"), vec.Pointer[Pixel](k, "row"), vec.Pointer[Pixel](k, "last"), k.Int("n")
	k.Repeat(n, func() {
		changes := func(x int) vec.Vec {
			pixels := row.At(x).Load().Or(int(opaque))
			row.At(x).Store(pixels)
			return pixels.Xor(last.At(x).Load())
		}
		marks.Put(changes(0).Or(changes(vector)).Any().Choose(1, marks.Get()))
		marks.Advance(1)
		row.Advance(4 * changeCell)
		last.Advance(4 * changeCell)
	})
}
