//go:build amd64 && !purego

package h264

import (
	"slices"

	"golang.org/x/sys/cpu"
)

// kernels runs the AVX2 twin of each portable kernel, if the CPU has AVX2 and the bit
// instructions that came with it. The methods check bounds for the assembly.
type kernels struct {
	portable
	avx2 *vectorConstants // nil without AVX2
}

func newKernels() *kernels {
	k := &kernels{}
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 {
		k.avx2 = sharedVectorConstants()
	}
	return k
}

// corner returns the first byte of a rectangle of p, after checking the last.
func (p plane) corner(width, rows int) *byte {
	_ = p.pix[(rows-1)*p.stride+width-1]
	return &p.pix[0]
}

func (k *kernels) encodeBins(c *arithmeticCoder, bins []bin) {
	if k.avx2 == nil {
		k.portable.encodeBins(c, bins)
		return
	}
	if len(bins) > 0 {
		c.words = slices.Grow(c.words, len(bins)) // no bin fills a word
		encodeBinsBMI2(c, &bins[0], len(bins))
	}
}

//go:noescape
func encodeBinsBMI2(c *arithmeticCoder, bins *bin, n int)

func (k *kernels) quantize(q *quantizer, r *residual, src []byte, prediction plane) {
	if k.avx2 == nil {
		k.portable.quantize(q, r, src, prediction)
		return
	}
	_ = src[4*q.strips*mbSize-1]
	quantizeAVX2(k.avx2, q, r, &src[0], prediction.corner(mbSize, 4*q.strips), prediction.stride)
}

//go:noescape
func quantizeAVX2(c *vectorConstants, q *quantizer, r *residual, src, prediction *byte, stride int)

func (k *kernels) reconstruct(q *quantizer, r *residual, dst, prediction plane) {
	if k.avx2 == nil {
		k.portable.reconstruct(q, r, dst, prediction)
		return
	}
	reconstructAVX2(k.avx2, q, r, dst.corner(mbSize, 4*q.strips), dst.stride, prediction.corner(mbSize, 4*q.strips), prediction.stride)
}

//go:noescape
func reconstructAVX2(c *vectorConstants, q *quantizer, r *residual, dst *byte, dstStride int, prediction *byte, stride int)

func (k *kernels) codeIntra4(s *steps, prices *modePrices, levels *[64]int16, src []byte, around plane, hasTopRight bool) (slot int, mask uint16, cost int) {
	if k.avx2 == nil {
		return k.portable.codeIntra4(s, prices, levels, src, around, hasTopRight)
	}
	_ = src[3*mbSize+3]
	slot, wide, cost := codeIntra4AVX2(k.avx2, s, prices, levels, &src[0], around.corner(9, 5), around.stride, &k.avx2.edgeOrder[bit(hasTopRight)])
	return slot, uint16(wide), cost
}

//go:noescape
func codeIntra4AVX2(c *vectorConstants, s *steps, prices *modePrices, levels *[64]int16, src, around *byte, stride int, edge *[16]uint8) (slot, mask, cost int)

func (k *kernels) convertRows(dst, old *picture, left, top int, upper, lower, marks []byte) {
	if k.avx2 == nil {
		k.portable.convertRows(dst, old, left, top, upper, lower, marks)
		return
	}
	width := len(marks) * mbSize
	_, _ = upper[4*width-1], lower[4*width-1]
	convertRowsAVX2(k.avx2, dst.lumaAt(left, top).corner(width, 2), old.lumaAt(left, top).corner(width, 2), dst.luma.stride,
		dst.chromaAt(left/2, top/2).corner(width, 1), old.chromaAt(left/2, top/2).corner(width, 1), &upper[0], &lower[0], &marks[0], len(marks))
}

//go:noescape
func convertRowsAVX2(c *vectorConstants, luma, oldLuma *byte, stride int, chroma, oldChroma, upper, lower, marks *byte, n int)

func (k *kernels) repeatPixels(dst, src []byte, times int) {
	if k.avx2 == nil {
		k.portable.repeatPixels(dst, src, times)
		return
	}
	_, _ = src[3], dst[len(src)*times+spareBytes-1]
	repeatPixelsAVX2(&dst[0], &src[0], len(src)/4, times)
}

//go:noescape
func repeatPixelsAVX2(dst, src *byte, n, times int)

func (k *kernels) distance(src []byte, ref plane) int {
	if k.avx2 == nil {
		return k.portable.distance(src, ref)
	}
	return distanceAVX2(&src[0], len(src), ref.corner(mbSize, len(src)/mbSize), ref.stride)
}

//go:noescape
func distanceAVX2(src *byte, size int, ref *byte, stride int) int

func (k *kernels) copyRows(dst, src plane, width, rows int) {
	if k.avx2 == nil {
		k.portable.copyRows(dst, src, width, rows)
		return
	}
	copyRowsAVX2(dst.corner(width, rows), dst.stride, src.corner(width, rows), src.stride, width, rows)
}

//go:noescape
func copyRowsAVX2(dst *byte, dstStride int, src *byte, srcStride, width, rows int)

func (k *kernels) predictLuma(dst *[intraModes]lumaBlock, src *lumaBlock, e *edge) distances {
	if k.avx2 == nil || !e.allows(fromSlope) {
		return k.portable.predictLuma(dst, src, e)
	}
	return distances(predictLumaAVX2(k.avx2, dst, src, e.corner(mbSize+2, mbSize+1), e.stride))
}

//go:noescape
func predictLumaAVX2(c *vectorConstants, dst *[intraModes]lumaBlock, src *lumaBlock, around *byte, stride int) uint64

func (k *kernels) predictChroma(dst *[intraModes]chromaBlock, src *chromaBlock, e *edge) distances {
	if k.avx2 == nil || !e.allows(fromSlope) {
		return k.portable.predictChroma(dst, src, e)
	}
	return distances(predictChromaAVX2(k.avx2, dst, src, e.corner(mbSize+2, chromaRows+1), e.stride))
}

//go:noescape
func predictChromaAVX2(c *vectorConstants, dst *[intraModes]chromaBlock, src *chromaBlock, around *byte, stride int) uint64

func (k *kernels) halfAcross(dst *lumaBlock, window plane) {
	if k.avx2 == nil {
		k.portable.halfAcross(dst, window)
		return
	}
	halfAcrossAVX2(k.avx2, dst, window.corner(mbSize+5, mbSize), window.stride)
}

//go:noescape
func halfAcrossAVX2(c *vectorConstants, dst *lumaBlock, window *byte, stride int)

func (k *kernels) halfDown(dst *lumaBlock, window plane) {
	if k.avx2 == nil {
		k.portable.halfDown(dst, window)
		return
	}
	halfDownAVX2(k.avx2, dst, window.corner(mbSize, mbSize+5), window.stride)
}

//go:noescape
func halfDownAVX2(c *vectorConstants, dst *lumaBlock, window *byte, stride int)

func (k *kernels) halfBoth(dst *lumaBlock, window plane) {
	if k.avx2 == nil {
		k.portable.halfBoth(dst, window)
		return
	}
	halfBothAVX2(k.avx2, dst, window.corner(mbSize+5, mbSize+5), window.stride)
}

//go:noescape
func halfBothAVX2(c *vectorConstants, dst *lumaBlock, window *byte, stride int)

func (k *kernels) average(dst, src *lumaBlock, a, b plane) int {
	if k.avx2 == nil {
		return k.portable.average(dst, src, a, b)
	}
	return averageAVX2(dst, src, a.corner(mbSize, mbSize), a.stride, b.corner(mbSize, mbSize), b.stride)
}

//go:noescape
func averageAVX2(dst, src *lumaBlock, a *byte, aStride int, b *byte, bStride int) int

func (k *kernels) blendChroma(dst *chromaBlock, window plane, right, down int) {
	if k.avx2 == nil {
		k.portable.blendChroma(dst, window, right, down)
		return
	}
	blendChromaAVX2(k.avx2, dst, window.corner(mbSize+2, chromaRows+1), window.stride, right, down)
}

//go:noescape
func blendChromaAVX2(c *vectorConstants, dst *chromaBlock, window *byte, stride, right, down int)

func (k *kernels) convert(dst *sampleBlock, src *pixelBlock) {
	if k.avx2 == nil {
		k.portable.convert(dst, src)
		return
	}
	convertAVX2(k.avx2, dst, src)
}

//go:noescape
func convertAVX2(c *vectorConstants, dst *sampleBlock, src *pixelBlock)

func (k *kernels) equalBlocks(a, b plane, n int) int {
	if k.avx2 == nil {
		return k.portable.equalBlocks(a, b, n)
	}
	if n == 0 {
		return 0
	}
	return equalBlocksAVX2(a.corner(n*rgbaRow, mbSide), a.stride, b.corner(n*rgbaRow, mbSide), b.stride, n)
}

//go:noescape
func equalBlocksAVX2(a *byte, aStride int, b *byte, bStride, n int) int

func (k *kernels) changedPixels(block *pixelBlock, old plane) uint32 {
	if k.avx2 == nil {
		return k.portable.changedPixels(block, old)
	}
	return changedPixelsAVX2(block, old.corner(rgbaRow, mbSide), old.stride)
}

//go:noescape
func changedPixelsAVX2(block *pixelBlock, old *byte, stride int) uint32

func (k *kernels) findPair(places *searchWindow, p, q plane, a, b uint32) {
	if k.avx2 == nil {
		k.portable.findPair(places, p, q, a, b)
		return
	}
	const width = 4 * 2 * searchRange
	findPairAVX2(k.avx2, places, p.corner(width, len(places)), q.corner(width, len(places)), p.stride, a, b)
}

//go:noescape
func findPairAVX2(c *vectorConstants, places *searchWindow, p, q *byte, stride int, a, b uint32)

func (k *kernels) closestLuma(src *sampleBlock, window plane) (dx, dy int) {
	if k.avx2 == nil {
		return k.portable.closestLuma(src, window)
	}
	x, y := closestLumaAVX2(k.avx2, src, window.corner(32, 2*nearRange+mbSide-1), window.stride)
	return x - nearRange, y - nearRange
}

//go:noescape
func closestLumaAVX2(c *vectorConstants, src *sampleBlock, window *byte, stride int) (x, y int)

func (k *kernels) quantizeLone(s *steps, levels *[16]int16, src *sampleBlock, ref plane) (blocks uint32, cost int) {
	if k.avx2 == nil {
		return k.portable.quantizeLone(s, levels, src, ref)
	}
	return quantizeLoneAVX2(k.avx2, s, levels, src, ref.corner(lumaRow, mbSide), ref.stride)
}

//go:noescape
func quantizeLoneAVX2(c *vectorConstants, s *steps, levels *[16]int16, src *sampleBlock, ref *byte, stride int) (blocks uint32, cost int)

func (k *kernels) addLone(s *steps, levels *[16]int16, dst, ref plane) {
	if k.avx2 == nil {
		k.portable.addLone(s, levels, dst, ref)
		return
	}
	addLoneAVX2(k.avx2, s, levels, dst.corner(lumaRow, mbSide), dst.stride, ref.corner(lumaRow, mbSide), ref.stride)
}

//go:noescape
func addLoneAVX2(c *vectorConstants, s *steps, levels *[16]int16, dst *byte, dstStride int, ref *byte, stride int)

func (k *kernels) quantizeFlat(s *steps, f *flatIntra, src *sampleBlock, above, left, mean uint32) {
	if k.avx2 == nil {
		k.portable.quantizeFlat(s, f, src, above, left, mean)
		return
	}
	quantizeFlatAVX2(k.avx2, s, f, src, above, left, mean)
}

//go:noescape
func quantizeFlatAVX2(c *vectorConstants, s *steps, f *flatIntra, src *sampleBlock, above, left, mean uint32)

func (k *kernels) decodeFlat(s *steps, levels *[16]int16, prediction *flatLuma, dst plane) uint16 {
	if k.avx2 == nil {
		return k.portable.decodeFlat(s, levels, prediction, dst)
	}
	return decodeFlatAVX2(k.avx2, s, levels, prediction, dst.corner(lumaRow, mbSide), dst.stride)
}

//go:noescape
func decodeFlatAVX2(c *vectorConstants, s *steps, levels *[16]int16, prediction *flatLuma, dst *byte, stride int) uint16

func (k *kernels) probeLuma(p *probe, src *lumaBlock, ref plane, from vector, moves []vector) {
	if k.avx2 == nil {
		k.portable.probeLuma(p, src, ref, from, moves)
		return
	}
	_, _ = ref.pix[p.lumaOffset(p.low, ref.stride)], ref.pix[p.lumaOffset(p.high, ref.stride)+(mbSize-1)*ref.stride+mbSize-1]
	probeLumaAVX2(p, src, &ref.pix[0], ref.stride, &moves[0], len(moves), from)
}

//go:noescape
func probeLumaAVX2(p *probe, src *lumaBlock, ref *byte, stride int, moves *vector, n int, from vector)

func (k *kernels) probePixels(p *probe, src *pixelBlock, ref plane, from vector, moves []vector) {
	if k.avx2 == nil {
		k.portable.probePixels(p, src, ref, from, moves)
		return
	}
	_, _ = ref.pix[p.pixelOffset(p.low, ref.stride)], ref.pix[p.pixelOffset(p.high, ref.stride)+(mbSide-1)*ref.stride+rgbaRow-1]
	probePixelsAVX2(p, src, &ref.pix[0], ref.stride, &moves[0], len(moves), from)
}

//go:noescape
func probePixelsAVX2(p *probe, src *pixelBlock, ref *byte, stride int, moves *vector, n int, from vector)

func (k *kernels) blockBins(kind *blockKind, dst *[maxBins]bin, r *residual, masks *[16]uint16, b *blockSet) int {
	if k.avx2 == nil {
		return k.portable.blockBins(kind, dst, r, masks, b)
	}
	return blockBinsAVX2(k.avx2, kind, &dst[0], r, masks, b)
}

//go:noescape
func blockBinsAVX2(c *vectorConstants, k *blockKind, dst *bin, r *residual, masks *[16]uint16, b *blockSet) int

func (k *kernels) takeBlocks(luma *lumaBlock, chroma *chromaBlock, fromLuma, fromChroma plane) {
	if k.avx2 == nil {
		k.portable.takeBlocks(luma, chroma, fromLuma, fromChroma)
		return
	}
	takeBlocksAVX2(luma, chroma, fromLuma.corner(mbSize, mbSize), fromChroma.corner(mbSize, chromaRows), fromLuma.stride)
}

//go:noescape
func takeBlocksAVX2(luma *lumaBlock, chroma *chromaBlock, fromLuma, fromChroma *byte, stride int)

// prefetch says that an even number of rows will soon be needed, from the same place in two planes of the same stride.
func (*kernels) prefetch(a, b *plane, offset, rows int) { prefetchSSE(a, b, offset, rows) }

//go:noescape
func prefetchSSE(a, b *plane, offset, rows int)
