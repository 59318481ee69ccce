package raster

import (
	"testing"

	"github.com/retake-engine/retake/internal/dev/vec"
)

// The files named _vec_test.go describe the vector kernels, beside their plain twins. This one has what they share.

func TestTheAssemblyIsCurrent(t *testing.T) {
	vec.Check(t, "raster", vec.Kernels{
		"fillSpans": fillSpansKernel, "copyBlock": copyBlockKernel, "blendBlock": blendBlockKernel, "toneBlock": toneBlockKernel,
		"markSolid": markSolidKernel, "growMask": growMaskKernel, "paintMask": paintMaskKernel,
		"nearest": nearestKernel, "enlarge": enlargeKernel, "bilinear": bilinearKernel,
		"noteSegments": noteSegmentsKernel, "addUp": addUpKernel, "flipCircle": flipCircleKernel, "measure": measureKernel, "prefetchTile": prefetchTileKernel,
		"leastTile": leastTileKernel, "seal": sealKernel, "raiseTile": raiseTileKernel, "raiseByAlpha": raiseByAlphaKernel, "hollow": hollowKernel,
		"growColumns": growColumnsKernel, "growRows": growRowsKernel, "meanAcross": meanAcrossKernel, "meanDown": meanDownKernel,
		"paintTile": paintTileKernel, "scaleBlock": scaleBlockKernel, "shadeRow": shadeRowKernel,
		"addLight": addLightKernel, "meanOfThree": meanOfThreeKernel, "addBetween": addBetweenKernel, "markChanges": markChangesKernel,
	})
}

func laneNumbers(k *vec.Kernel) vec.Vec { return k.Table(vec.S32, func(lane int) int { return lane }) }

func alphas(pixels vec.Vec) vec.Shares {
	return pixels.PixelShares(func(pixel int) int { return pixel%4*4 + 3 })
}

// ink is some pixels, ready to be laid over others.
type ink struct {
	pixels vec.Vec
	clear  vec.Shares
}

func newInk(pixels vec.Vec) ink { return ink{pixels, alphas(pixels.As(vec.U8).Xor(255))} }

func (i ink) over(dst vec.Vec) vec.Vec { return dst.Shares().Times(i.clear).AddClamped(i.pixels) }

// layOn does not branch on clear or opaque pixels: in small sprites the guesses would cost more than the sums.
func (i ink) layOn(dst vec.Mem) {
	dst = dst.Shared()
	dst.Store(i.over(dst.Load()))
}

// blocks is the arguments that most kernels start with. The strides are in elements.
type blocks struct {
	k                                   *vec.Kernel
	dst, src                            vec.Mem
	dstStride, srcStride, width, height vec.Int
}

func blockArguments[Dst, Src any](k *vec.Kernel) (b blocks) {
	b.k, b.dst, b.dstStride = k, vec.Pointer[Dst](k, "dst"), k.Int("dstStride")
	b.src, b.srcStride, b.width, b.height = vec.Pointer[Src](k, "src"), k.Int("srcStride"), k.Int("width"), k.Int("height")
	return b
}

func (b blocks) eachRow(do func()) {
	b.k.Repeat(b.height, func() {
		do()
		b.dst.Set(b.dst.At(b.dstStride))
		b.src.Set(b.src.At(b.srcStride))
	})
}

// lastVector returns the pixel at which a row's last vector starts, and a mask of those in it that are within the row.
func lastVector(k *vec.Kernel, width vec.Int) (vec.Int, vec.Vec) {
	start := width.Sub(1).And(-vector)
	return start, width.Sub(start).Each(vec.S32).Greater(laneNumbers(k))
}

// eachVector visits those of a row that start before a pixel.
func eachVector(k *vec.Kernel, end vec.Int, visit func(x vec.Int)) {
	x := k.Var(0)
	k.While(func() vec.Cond { return x.Is("<", end) }, func() {
		visit(x)
		x.Set(x.Add(vector))
	})
}
