package h264

import (
	"testing"

	"github.com/retake-engine/retake/internal/dev/vec"
)

// The files named _vec_test.go describe the vector kernels, beside their plain twins.

func TestTheAssemblyIsCurrent(t *testing.T) {
	vec.Check(t, "h264", vec.Kernels{
		"convertRows": convertRowsKernel, "repeatPixels": repeatPixelsKernel, "distance": distanceKernel, "copyRows": copyRowsKernel,
		"takeBlocks": takeBlocksKernel, "prefetch": prefetchKernel, "probeLuma": probeLumaKernel, "probePixels": probePixelsKernel,
		"halfAcross": halfAcrossKernel, "halfDown": halfDownKernel, "halfBoth": halfBothKernel, "average": averageKernel, "blendChroma": blendChromaKernel,
		"quantize": quantizeKernel, "reconstruct": reconstructKernel, "predictLuma": predictLumaKernel, "predictChroma": predictChromaKernel,
		"codeIntra4": codeIntra4Kernel, "blockBins": blockBinsKernel, "encodeBins": encodeBinsKernel,
		"convert": convertKernel, "equalBlocks": equalBlocksKernel, "changedPixels": changedPixelsKernel, "findPair": findPairKernel, "closestLuma": closestLumaKernel,
		"quantizeLone": quantizeLoneKernel, "addLone": addLoneKernel, "quantizeFlat": quantizeFlatKernel, "decodeFlat": decodeFlatKernel,
	})
}

// rows is a plane, as a kernel goes down it.
type rows struct {
	vec.Mem
	stride vec.Int
}

func planeArguments(k *vec.Kernel, name string) rows {
	return rows{vec.Pointer[byte](k, name), k.Int(name + "Stride")}
}

func (r rows) down(n int) { r.Set(r.Scaled(r.stride, n)) }

// nextTwo loads two rows of 16 bytes, and goes past them.
func (r rows) nextTwo() vec.Vec {
	both := r.LoadHalves(r.Bytes(r.stride))
	r.down(2)
	return both
}

// putTwo is the reverse.
func (r rows) putTwo(both vec.Vec) {
	r.StoreLow(both, 16)
	r.Bytes(r.stride).StoreHigh(both)
	r.down(2)
}

// four returns the next rows.
func (r rows) four() [4]vec.Mem {
	third := r.Scaled(r.stride, 2).Now()
	return [4]vec.Mem{r.Mem, r.Bytes(r.stride), third, third.Bytes(r.stride)}
}

// colors is eight pixels, or sums of them, in lanes of 16 bits.
type colors struct{ redBlue, greenAlpha vec.Vec }

func splitColors(pixels vec.Vec) colors {
	return colors{pixels.As(vec.U16).And(255), pixels.As(vec.U16).Shr(8)}
}

// weigh returns one of Y, Cb and Cr in lanes of 32 bits, for colours that are each the sum of 2^n pixels.
func (c colors) weigh(k *vec.Kernel, red, green, blue, bias, n int) vec.Vec {
	return c.redBlue.Dot(k.Const(vec.S16, red, blue)).Add(bias << n).Add(c.greenAlpha.Dot(k.Const(vec.S16, green, 0))).Shr(colorShift + n)
}

func (c colors) luma(k *vec.Kernel) vec.Vec { return c.weigh(k, yRed, yGreen, yBlue, lumaBias, 0) }

// chroma has Cb in the first byte of each lane, and Cr in the second.
func (c colors) chroma(k *vec.Kernel, n int) vec.Vec {
	return c.weigh(k, cbRed, cbGreen, cbBlue, chromaBias, n).Or(c.weigh(k, crRed, crGreen, crBlue, chromaBias, n).Shl(8))
}

func convertRowsKernel(k *vec.Kernel) {
	luma, oldLuma, stride := vec.Pointer[byte](k, "luma"), vec.Pointer[byte](k, "oldLuma"), k.Int("stride")
	chroma, oldChroma, upper, lower := vec.Pointer[byte](k, "chroma"), vec.Pointer[byte](k, "oldChroma"), vec.Pointer[byte](k, "upper"), vec.Pointer[byte](k, "lower")
	marks, n := vec.Pointer[byte](k, "marks"), k.Int("n")
	ahead, three := lower.Address().Sub(upper.Address()), stride.AddTimes(stride, 2) // to the rows that will most likely come next
	k.Repeat(n, func() {
		var lumas [2][2]vec.Vec
		var sums [2]colors
		for i := range sums {
			a, b := splitColors(upper.At(32*i).Load()), splitColors(lower.At(32*i).Load())
			lumas[0][i], lumas[1][i], sums[i] = a.luma(k), b.luma(k), colors{a.redBlue.Add(b.redBlue), a.greenAlpha.Add(b.greenAlpha)}
		}
		y := vec.NarrowFour(vec.U8, lumas[0][0], lumas[0][1], lumas[1][0], lumas[1][1])
		luma.StoreLow(y, 16)
		luma.Bytes(stride).StoreHigh(y)
		changes := y.Xor(oldLuma.LoadHalves(oldLuma.Bytes(stride)))
		for _, later := range []vec.Mem{upper.Scaled(ahead, 2), lower.Scaled(ahead, 2), oldLuma.Scaled(stride, 2), oldLuma.Bytes(three), oldChroma.Bytes(stride)} {
			later.Prefetch()
		}
		// No sum of 16 bits carries into the next.
		c := colors{sums[0].redBlue.PairsWith(sums[1].redBlue), sums[0].greenAlpha.PairsWith(sums[1].greenAlpha)}.chroma(k, 2)
		c = c.Pack(vec.U16, c).As(vec.U32)
		c = c.ZipLow(c.High())
		chroma.StoreLow(c, 16)
		changes = changes.Or(changes.High()).Or(c.Xor(oldChroma.LoadLow(16)))
		marks.Put(changes.Join(changes).Any().Choose(1, marks.Get()))
		marks.Advance(1)
		for _, p := range []vec.Mem{luma, oldLuma, chroma, oldChroma} {
			p.Advance(mbSize)
		}
		upper.Advance(4 * mbSize)
		lower.Advance(4 * mbSize)
	})
}

func repeatPixelsKernel(k *vec.Kernel) {
	dst, src, n, times := vec.Pointer[byte](k, "dst").As(vec.U32), vec.Pointer[byte](k, "src").As(vec.U32), k.Int("n"), k.Int("times")
	k.If(times.Is("==", 2), func() {
		k.While(func() vec.Cond { return n.Is(">", 4) }, func() {
			apart := src.LoadLow(16).Widen()
			dst.Store(apart.Or(apart.Shl(32)))
			src.Advance(16)
			dst.Advance(32)
			n.Set(n.Sub(4))
		})
	})
	k.Repeat(n, func() {
		pixel, x := src.Each(), k.Var(0)
		k.Loop(func() vec.Cond {
			dst.At(x).Store(pixel)
			x.Set(x.Add(8))
			return x.Is("<", times)
		})
		dst.Set(dst.At(times))
		src.Advance(4)
	})
}

func distanceKernel(k *vec.Kernel) {
	src, size, ref := vec.Pointer[byte](k, "src"), k.Int("size"), planeArguments(k, "ref")
	eightRows := func(sum vec.Sums, first int) vec.Sums {
		for y := first; y < first+chromaRows; y += 2 {
			sum = sum.Plus(ref.nextTwo(), src.At(y*mbSize).Load())
		}
		return sum
	}
	sum := vec.Sums{Vec: eightRows(vec.Sums{}, 0).Var()}
	k.If(size.Is(">", chromaRows*mbSize), func() { sum.Set(eightRows(sum, chromaRows).Vec) })
	k.Return("distance", sum.Total())
}

func copyRowsKernel(k *vec.Kernel) {
	dst, src, width, count := planeArguments(k, "dst"), planeArguments(k, "src"), k.Int("width"), k.Int("rows")
	k.Repeat(count.Shr(2), func() {
		to, from, left := rows{dst.Var(), dst.stride}, rows{src.Var(), src.stride}, k.Var(width)
		for _, size := range []int{32, 16, 4} {
			k.While(func() vec.Cond { return left.Is(">=", size) }, func() {
				places := to.four()
				for y, row := range from.four() {
					if size == 32 {
						places[y].Store(row.Load())
					} else {
						places[y].StoreLow(row.LoadLow(size), size)
					}
				}
				to.Advance(size)
				from.Advance(size)
				left.Set(left.Sub(size))
			})
		}
		dst.down(4)
		src.down(4)
	})
}

func takeBlocksKernel(k *vec.Kernel) {
	luma, chroma := vec.Pointer[lumaBlock](k, "luma"), vec.Pointer[chromaBlock](k, "chroma")
	fromChroma, fromLuma := vec.Pointer[byte](k, "fromChroma"), planeArguments(k, "fromLuma")
	for y := 0; y < mbSize; y += 2 {
		luma.At(y * mbSize).Store(fromLuma.nextTwo())
	}
	for y := 0; y < chromaRows; y += 2 {
		chroma.At(y * mbSize).Store(rows{fromChroma, fromLuma.stride}.nextTwo())
	}
}

func prefetchKernel(k *vec.Kernel) {
	a, b, offset, count := vec.Pointer[plane](k, "a"), vec.Pointer[plane](k, "b"), k.Int("offset"), k.Int("rows")
	stride := a.Field("stride").Get()
	both := [2]rows{{a.Field("pix").Follow().At(offset).Var(), stride}, {b.Field("pix").Follow().At(offset).Var(), stride}}
	k.Repeat(count.Shr(1), func() {
		for _, p := range both {
			p.Prefetch()
			p.Bytes(stride).Prefetch()
			p.down(2)
		}
	})
}
