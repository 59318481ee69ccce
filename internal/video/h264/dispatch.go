package h264

import (
	"slices"

	"github.com/retake-engine/retake/internal/base/simd"
)

//go:generate go test -tags purego -run TheAssemblyIsCurrent -write

// kernels runs the vector twin of each portable kernel, if the CPU can. The methods check bounds for those.
type kernels struct{ portable }

// corner returns the first byte of a rectangle of p, after checking the last.
func (p plane) corner(width, rows int) *byte {
	_ = p.pix[(rows-1)*p.stride+width-1]
	return &p.pix[0]
}

func (k *kernels) encodeBins(c *arithmeticCoder, bins []bin) {
	if !simd.Available() {
		k.portable.encodeBins(c, bins)
		return
	}
	if len(bins) > 0 {
		c.words = slices.Grow(c.words, len(bins)) // no bin fills a word
		encodeBinsVector(c, &bins[0], len(bins))
	}
}

func (k *kernels) quantize(q *quantizer, r *residual, src []byte, prediction plane) {
	if !simd.Available() {
		k.portable.quantize(q, r, src, prediction)
		return
	}
	_ = src[4*q.strips*mbSize-1]
	quantizeVector(q, r, &src[0], prediction.corner(mbSize, 4*q.strips), prediction.stride)
}

func (k *kernels) reconstruct(q *quantizer, r *residual, dst, prediction plane) {
	if !simd.Available() {
		k.portable.reconstruct(q, r, dst, prediction)
		return
	}
	reconstructVector(q, r, dst.corner(mbSize, 4*q.strips), dst.stride, prediction.corner(mbSize, 4*q.strips), prediction.stride)
}

func (k *kernels) codeIntra4(s *steps, prices *modePrices, levels *[64]int16, src []byte, around plane, hasTopRight bool) (slot int, mask uint16, cost int) {
	if !simd.Available() {
		return k.portable.codeIntra4(s, prices, levels, src, around, hasTopRight)
	}
	_ = src[3*mbSize+3]
	slot, wide, cost := codeIntra4Vector(s, prices, levels, &src[0], around.corner(9, 5), around.stride, 3+4*int(bit(hasTopRight)))
	return slot, uint16(wide), cost
}

func (k *kernels) convertRows(dst, old *picture, left, top int, upper, lower, marks []byte) {
	if !simd.Available() {
		k.portable.convertRows(dst, old, left, top, upper, lower, marks)
		return
	}
	width := len(marks) * mbSize
	_, _ = upper[4*width-1], lower[4*width-1]
	convertRowsVector(dst.lumaAt(left, top).corner(width, 2), old.lumaAt(left, top).corner(width, 2), dst.luma.stride,
		dst.chromaAt(left/2, top/2).corner(width, 1), old.chromaAt(left/2, top/2).corner(width, 1), &upper[0], &lower[0], &marks[0], len(marks))
}

func (k *kernels) repeatPixels(dst, src []byte, times int) {
	if !simd.Available() {
		k.portable.repeatPixels(dst, src, times)
		return
	}
	_, _ = src[3], dst[len(src)*times+spareBytes-1]
	repeatPixelsVector(&dst[0], &src[0], len(src)/4, times)
}

func (k *kernels) distance(src []byte, ref plane) int {
	if !simd.Available() {
		return k.portable.distance(src, ref)
	}
	return distanceVector(&src[0], len(src), ref.corner(mbSize, len(src)/mbSize), ref.stride)
}

func (k *kernels) copyRows(dst, src plane, width, rows int) {
	if !simd.Available() {
		k.portable.copyRows(dst, src, width, rows)
		return
	}
	copyRowsVector(dst.corner(width, rows), dst.stride, src.corner(width, rows), src.stride, width, rows)
}

func (k *kernels) predictLuma(dst *[intraModes]lumaBlock, src *lumaBlock, e *edge) distances {
	if !simd.Available() || !e.allows(fromSlope) {
		return k.portable.predictLuma(dst, src, e)
	}
	return distances(predictLumaVector(dst, src, e.corner(mbSize+2, mbSize+1), e.stride))
}

func (k *kernels) predictChroma(dst *[intraModes]chromaBlock, src *chromaBlock, e *edge) distances {
	if !simd.Available() || !e.allows(fromSlope) {
		return k.portable.predictChroma(dst, src, e)
	}
	return distances(predictChromaVector(dst, src, e.corner(mbSize+2, chromaRows+1), e.stride))
}

func (k *kernels) halfAcross(dst *lumaBlock, window plane) {
	if !simd.Available() {
		k.portable.halfAcross(dst, window)
		return
	}
	halfAcrossVector(dst, window.corner(mbSize+5, mbSize), window.stride)
}

func (k *kernels) halfDown(dst *lumaBlock, window plane) {
	if !simd.Available() {
		k.portable.halfDown(dst, window)
		return
	}
	halfDownVector(dst, window.corner(mbSize, mbSize+5), window.stride)
}

func (k *kernels) halfBoth(dst *lumaBlock, window plane) {
	if !simd.Available() {
		k.portable.halfBoth(dst, window)
		return
	}
	halfBothVector(dst, window.corner(mbSize+5, mbSize+5), window.stride)
}

func (k *kernels) average(dst, src *lumaBlock, a, b plane) int {
	if !simd.Available() {
		return k.portable.average(dst, src, a, b)
	}
	return averageVector(dst, src, a.corner(mbSize, mbSize), a.stride, b.corner(mbSize, mbSize), b.stride)
}

func (k *kernels) blendChroma(dst *chromaBlock, window plane, right, down int) {
	if !simd.Available() {
		k.portable.blendChroma(dst, window, right, down)
		return
	}
	blendChromaVector(dst, window.corner(mbSize+2, chromaRows+1), window.stride, right, down)
}

func (k *kernels) convert(dst *sampleBlock, src *pixelBlock) {
	if !simd.Available() {
		k.portable.convert(dst, src)
		return
	}
	convertVector(dst, src)
}

func (k *kernels) equalBlocks(a, b plane, n int) int {
	if !simd.Available() {
		return k.portable.equalBlocks(a, b, n)
	}
	if n == 0 {
		return 0
	}
	return equalBlocksVector(a.corner(n*rgbaRow, mbSide), a.stride, b.corner(n*rgbaRow, mbSide), b.stride, n)
}

func (k *kernels) changedPixels(block *pixelBlock, old plane) uint32 {
	if !simd.Available() {
		return k.portable.changedPixels(block, old)
	}
	return uint32(^changedPixelsVector(block, old.corner(rgbaRow, mbSide), old.stride) & 0xffff)
}

func (k *kernels) findPair(places *searchWindow, p, q plane, a, b uint32) {
	if !simd.Available() {
		k.portable.findPair(places, p, q, a, b)
		return
	}
	const width = 4 * 2 * searchRange
	findPairVector(places, p.corner(width, len(places)), q.corner(width, len(places)), p.stride, int(a), int(b))
}

func (k *kernels) closestLuma(src *sampleBlock, window plane) (dx, dy int) {
	if !simd.Available() {
		return k.portable.closestLuma(src, window)
	}
	x, y := closestLumaVector(src, window.corner(32, 2*nearRange+mbSide-1), window.stride)
	return x - nearRange, y - nearRange
}

func (k *kernels) quantizeLone(s *steps, levels *[16]int16, src *sampleBlock, ref plane) (blocks uint32, cost int) {
	if !simd.Available() {
		return k.portable.quantizeLone(s, levels, src, ref)
	}
	dropped, cost := quantizeLoneVector(s, levels, src, ref.corner(lumaRow, mbSide), ref.stride)
	return uint32(^dropped & 0xffff), cost
}

func (k *kernels) addLone(s *steps, levels *[16]int16, dst, ref plane) {
	if !simd.Available() {
		k.portable.addLone(s, levels, dst, ref)
		return
	}
	addLoneVector(s, levels, dst.corner(lumaRow, mbSide), dst.stride, ref.corner(lumaRow, mbSide), ref.stride)
}

func (k *kernels) quantizeFlat(s *steps, f *flatIntra, src *sampleBlock, above, left, mean uint32) {
	if !simd.Available() {
		k.portable.quantizeFlat(s, f, src, above, left, mean)
		return
	}
	quantizeFlatVector(s, f, src, int(above), int(left), int(mean))
}

func (k *kernels) decodeFlat(s *steps, levels *[16]int16, prediction *flatLuma, dst plane) uint16 {
	if !simd.Available() {
		return k.portable.decodeFlat(s, levels, prediction, dst)
	}
	return uint16(decodeFlatVector(s, levels, prediction, dst.corner(lumaRow, mbSide), dst.stride))
}

func (k *kernels) probeLuma(p *probe, src *lumaBlock, ref plane, from vector, moves []vector) {
	if !simd.Available() {
		k.portable.probeLuma(p, src, ref, from, moves)
		return
	}
	_, _ = ref.pix[p.lumaOffset(p.low, ref.stride)], ref.pix[p.lumaOffset(p.high, ref.stride)+(mbSize-1)*ref.stride+mbSize-1]
	probeLumaVector(src, p, &ref.pix[0], ref.stride, &moves[0], len(moves), int(from))
}

func (k *kernels) probePixels(p *probe, src *pixelBlock, ref plane, from vector, moves []vector) {
	if !simd.Available() {
		k.portable.probePixels(p, src, ref, from, moves)
		return
	}
	_, _ = ref.pix[p.pixelOffset(p.low, ref.stride)], ref.pix[p.pixelOffset(p.high, ref.stride)+(mbSide-1)*ref.stride+rgbaRow-1]
	probePixelsVector(src, p, &ref.pix[0], ref.stride, &moves[0], len(moves), int(from))
}

func (k *kernels) blockBins(kind *blockKind, dst *[maxBins]bin, r *residual, masks *[16]uint16, b *blockSet) int {
	if !simd.Available() {
		return k.portable.blockBins(kind, dst, r, masks, b)
	}
	return blockBinsVector(kind, &dst[0], r, masks, b)
}

func (k *kernels) takeBlocks(luma *lumaBlock, chroma *chromaBlock, fromLuma, fromChroma plane) {
	if !simd.Available() {
		k.portable.takeBlocks(luma, chroma, fromLuma, fromChroma)
		return
	}
	takeBlocksVector(luma, chroma, fromChroma.corner(mbSize, chromaRows), fromLuma.corner(mbSize, mbSize), fromLuma.stride)
}

// prefetch says that an even number of rows will soon be needed, from the same place in two planes of the same stride.
func (*kernels) prefetch(a, b *plane, offset, rows int) {
	if simd.Available() {
		prefetchVector(a, b, offset, rows)
	}
}
