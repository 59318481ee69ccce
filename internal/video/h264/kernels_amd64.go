//go:build amd64 && !purego

package h264

import (
	"sync"

	"golang.org/x/sys/cpu"
)

// kernels runs the AVX2 twin of each portable kernel, if the CPU has AVX2 and the bit
// instructions that came with it. The methods check bounds for the assembly.
type kernels struct {
	portable
	avx2 *vectorConstants // nil without AVX2
}

func newKernels() kernels {
	k := kernels{portable: newPortable()}
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 {
		k.avx2 = sharedVectorConstants()
	}
	return k
}

// vectorConstants holds the portable kernels' numbers, spread across registers.
type vectorConstants struct {
	lowBytes                  [16]int16
	weights                   [6][16]int16 // for Y, Cb and Cr: of red and blue, then of green
	lumaBias, chromaBias      [8]int32
	pixelBits                 [16]int16
	signs                     [4][16]int16 // -1 in the second of each pair of words, doublewords, quadwords and lanes
	unpack                    [8]int32     // restores the order of four registers that were packed into one
	nearBias                  [2 * nearRange][2 * nearRange]uint16
	swapWords                 [32]uint8
	widen                     [2][8]int32  // doubles the upper or the lower four of eight pixels
	bias, factor, scale       [4][16]int16 // by column of the chroma blocks
	chromaOrder               [4][32]uint8 // for Cb then Cr: mask order from columns 0 and 1, then from 2 and 3
	levelBits, loneBits       [2][32]uint8 // by the low four bits of a size, then by the high four
	ones, fifteens            [32]uint8
	one, quarter, sixtyFourth [16]int16 // 1, and VPMULHRSW factors that divide by 4 and by 64
	lumaOrder                 [32]uint8
}

var sharedVectorConstants = sync.OnceValue(func() *vectorConstants {
	c, q := &vectorConstants{unpack: [8]int32{0, 4, 1, 5, 2, 6, 3, 7}}, newQuantizer()
	for i := range 16 {
		c.lowBytes[i], c.pixelBits[i], c.one[i], c.quarter[i], c.sixtyFourth[i] = 0xff, 1<<i, 1, 1<<15/4, 1<<15/64
		for j, pair := range [6][2]int16{{yRed, yBlue}, {yGreen}, {cbRed, cbBlue}, {cbGreen}, {crRed, crBlue}, {crGreen}} {
			c.weights[j][i] = pair[i%2]
		}
		for x := range c.nearBias[i] {
			c.nearBias[i][x] = uint16(nearBias(x, i))
		}
		for j := range 4 {
			c.signs[j][i] = int16(1 - 2*(i>>j&1))
			position := i/2%4*4 + j
			c.bias[j][i], c.factor[j][i], c.scale[j][i] = int16(q.bias[position]), int16(q.factor[position]), int16(q.scale[position])
		}
		c.lumaBias[i/2], c.chromaBias[i/2], c.widen[i/8][i%8] = lumaBias, chromaBias, int32(i/2)
	}
	for i := range 32 {
		const zero = 0x80 // to VPSHUFB
		position, n := zigzag[15-i%16], int32(i%16)
		c.swapWords[i], c.ones[i], c.fifteens[i], c.lumaOrder[i] = uint8(n^2), 1, 15, uint8(lumaIndex(position))
		for p := range uint8(2) {
			c.chromaOrder[2*p][i], c.chromaOrder[2*p+1][i] = zero, zero
			c.chromaOrder[2*p+position%4/2][i] = position%2*8 + position/4*2 + p
			c.levelBits[p][i], c.loneBits[p][i] = uint8(estimate(&levelBits, n<<(4*p))), uint8(estimate(&loneBits, n<<(4*p)))
		}
	}
	return c
})

// corner returns the first byte of a rectangle of p, after checking the last.
func (p plane) corner(width, rows int) *byte {
	_ = p.pix[(rows-1)*p.stride+width-1]
	return &p.pix[0]
}

func (k *kernels) convert(dst *sampleBlock, src *pixelBlock) {
	if k.avx2 == nil {
		k.portable.convert(dst, src)
		return
	}
	convertAVX2(k.avx2, dst, src)
}

func (k *kernels) equalBlocks(a, b plane, n int) int {
	if n == 0 {
		return 0
	}
	if k.avx2 == nil {
		return k.portable.equalBlocks(a, b, n)
	}
	return equalBlocksAVX2(a.corner(n*rgbaRow, mbSide), a.stride, b.corner(n*rgbaRow, mbSide), b.stride, n)
}

func (k *kernels) changedPixels(block *pixelBlock, old plane) uint32 {
	if k.avx2 == nil {
		return k.portable.changedPixels(block, old)
	}
	return changedPixelsAVX2(block, old.corner(rgbaRow, mbSide), old.stride)
}

func (k *kernels) findPair(places *searchWindow, p, q plane, a, b uint32) {
	if k.avx2 == nil {
		k.portable.findPair(places, p, q, a, b)
		return
	}
	const width = 4 * 2 * searchRange
	findPairAVX2(k.avx2, places, p.corner(width, len(places)), q.corner(width, len(places)), p.stride, a, b)
}

func (k *kernels) closestLuma(src *sampleBlock, window plane) vector {
	if k.avx2 == nil {
		return k.portable.closestLuma(src, window)
	}
	x, y := closestLumaAVX2(k.avx2, src, window.corner(32, 2*nearRange+mbSide-1), window.stride)
	return vector{int8(x - nearRange), int8(y - nearRange)}
}

func (k *kernels) copyRows(dst, src plane, width, rows int) {
	if k.avx2 == nil {
		k.portable.copyRows(dst, src, width, rows)
		return
	}
	copyRowsAVX2(dst.corner(width, rows), dst.stride, src.corner(width, rows), src.stride, width, rows)
}

func (k *kernels) subtractLuma(levels *[16]int16, src *sampleBlock, ref plane, changed uint32) (nonzero uint32, cost int) {
	if k.avx2 == nil {
		return k.portable.subtractLuma(levels, src, ref, changed)
	}
	return subtractLumaAVX2(k.avx2, levels, src, ref.corner(lumaRow, mbSide), ref.stride, changed)
}

func (k *kernels) addLuma(dst, ref plane, levels *[16]int16) {
	if k.avx2 == nil {
		k.portable.addLuma(dst, ref, levels)
		return
	}
	addLumaAVX2(dst.corner(lumaRow, mbSide), dst.stride, ref.corner(lumaRow, mbSide), ref.stride, levels)
}

func (k *kernels) transformLuma(r *lumaResidual, src *sampleBlock, upper, lower uint64) int {
	if k.avx2 == nil {
		return k.portable.transformLuma(r, src, upper, lower)
	}
	return transformLumaAVX2(k.avx2, r, src, upper, lower)
}

func (k *kernels) decodeLuma(r *lumaResidual) {
	if k.avx2 == nil {
		k.portable.decodeLuma(r)
		return
	}
	decodeLumaAVX2(k.avx2, r)
}

func (k *kernels) quantizeChroma(r *chromaResidual, src *sampleBlock, prediction plane) int {
	if k.avx2 == nil {
		return k.portable.quantizeChroma(r, src, prediction)
	}
	return quantizeChromaAVX2(k.avx2, r, src, prediction.corner(chromaRow, chromaSide), prediction.stride)
}

func (k *kernels) reconstructChroma(dst, prediction plane, r *chromaResidual) {
	if k.avx2 == nil {
		k.portable.reconstructChroma(dst, prediction, r)
		return
	}
	reconstructChromaAVX2(k.avx2, dst.corner(chromaRow, chromaSide), dst.stride, prediction.corner(chromaRow, chromaSide), prediction.stride, r)
}

func (k *kernels) writeLumaLevels(w *bitWriter, r *lumaResidual) {
	if k.avx2 == nil {
		k.portable.writeLumaLevels(w, r)
		return
	}
	_ = w.buf[w.size/8+maxMacroblockBytes/2]
	writeLumaLevelsBMI2(k.tables, w, r)
}

func (k *kernels) writeChromaLevels(w *bitWriter, r *chromaResidual, ac bool, own, left, above *acCounts) {
	if k.avx2 == nil {
		k.portable.writeChromaLevels(w, r, ac, own, left, above)
		return
	}
	_ = w.buf[w.size/8+maxMacroblockBytes/2]
	writeChromaLevelsBMI2(k.tables, w, r, ac, own, left, above)
}

//go:noescape
func writeLumaLevelsBMI2(t *codeTables, w *bitWriter, r *lumaResidual)

//go:noescape
func writeChromaLevelsBMI2(t *codeTables, w *bitWriter, r *chromaResidual, ac bool, own, left, above *acCounts)

//go:noescape
func convertAVX2(c *vectorConstants, dst *sampleBlock, src *pixelBlock)

//go:noescape
func equalBlocksAVX2(a *byte, aStride int, b *byte, bStride, n int) int

//go:noescape
func changedPixelsAVX2(block *pixelBlock, old *byte, stride int) uint32

//go:noescape
func findPairAVX2(c *vectorConstants, places *searchWindow, p, q *byte, stride int, a, b uint32)

//go:noescape
func closestLumaAVX2(c *vectorConstants, src *sampleBlock, window *byte, stride int) (x, y int)

//go:noescape
func copyRowsAVX2(dst *byte, dstStride int, src *byte, srcStride, width, rows int)

//go:noescape
func subtractLumaAVX2(c *vectorConstants, levels *[16]int16, src *sampleBlock, ref *byte, stride int, changed uint32) (nonzero uint32, cost int)

//go:noescape
func addLumaAVX2(dst *byte, dstStride int, ref *byte, refStride int, levels *[16]int16)

//go:noescape
func transformLumaAVX2(c *vectorConstants, r *lumaResidual, src *sampleBlock, upper, lower uint64) int

//go:noescape
func decodeLumaAVX2(c *vectorConstants, r *lumaResidual)

//go:noescape
func quantizeChromaAVX2(c *vectorConstants, r *chromaResidual, src *sampleBlock, prediction *byte, stride int) int

//go:noescape
func reconstructChromaAVX2(c *vectorConstants, dst *byte, dstStride int, prediction *byte, stride int, r *chromaResidual)
