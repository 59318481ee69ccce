package raster

import (
	"image"
	"math/bits"

	"github.com/retake-engine/retake/internal/base/simd"
)

//go:generate go test -tags purego -run TheAssemblyIsCurrent -write

// Each function here picks a kernel, and first checks the farthest element that
// a vector one will touch. No block, and no list, is ever empty.

// checked returns the first pixel if b holds that size, with its rows rounded up to whole vectors.
func (b block) checked(size image.Point) *Pixel {
	_ = b.pix[(size.Y-1)*b.stride+wholeVectors(size.X)-1]
	return &b.pix[0]
}

func fillSpans(dst block, clip image.Rectangle, spans []span) {
	if !simd.Available() {
		fillSpansGo(dst, clip, spans)
		return
	}
	_ = dst.pix[(clip.Max.Y-1)*dst.stride+clip.Max.X+vector-1]
	fillSpansVector(&dst.pix[0], dst.stride, clip.Min.X, clip.Min.Y, clip.Max.X, clip.Max.Y, &spans[0], len(spans))
}

func copyBlock(dst, src block, size image.Point) {
	if !simd.Available() {
		copyBlockGo(dst, src, size)
		return
	}
	copyBlockVector(dst.checked(size), dst.stride, src.checked(size), src.stride, size.X, size.Y)
}

func blendBlock(dst, src block, size image.Point) {
	if !simd.Available() {
		blendBlockGo(dst, src, size)
		return
	}
	blendBlockVector(dst.checked(size), dst.stride, src.checked(size), src.stride, size.X, size.Y)
}

func toneBlock(dst, src block, size image.Point, t Tone) {
	if !simd.Available() {
		toneBlockGo(dst, src, size, t)
		return
	}
	toneBlockVector(dst.checked(size), dst.stride, src.checked(size), src.stride, size.X, size.Y, int(t.Mul), int(t.Add))
}

func warpBlock(dst block, size image.Point, src *Bitmap, w *warp) {
	if !simd.Available() {
		warpBlockGo(dst, size, src, w)
		return
	}
	_ = src.pix[int(w.v.hi>>w.shift+1)*src.stride()+int(w.u.hi>>w.shift)+vector]
	switch to := dst.checked(size); {
	case w.smooth:
		bilinearVector(to, dst.stride, &src.pix[0], src.stride(), size.X, size.Y, w)
	case w.enlargesUpright():
		enlargeVector(to, dst.stride, &src.pix[0], src.stride(), size.X, size.Y, w)
	default:
		nearestVector(to, dst.stride, &src.pix[0], src.stride(), size.X, size.Y, w)
	}
}

func markSolid(words []uint64, bit uint, src block, size image.Point) {
	if !simd.Available() {
		markSolidGo(words, bit, src, size)
		return
	}
	_ = words[size.Y-1]
	markSolidVector(&words[0], 1, src.checked(size), src.stride, size.X, size.Y, int(bit))
}

func growMask(outline, cast []uint64, m *mask, first int, b *brush) {
	if !simd.Available() {
		growMaskGo(outline, cast, m, first, b)
		return
	}
	last := len(outline) - 1
	_, _, _ = cast[last], m.words[first-m.height-MaxOutline], m.words[first+last+m.height+MaxOutline]
	growMaskVector(&outline[0], &cast[0], &m.words[first], m.height, len(outline)/4, b)
}

func paintMask(dst block, words []uint64, keep uint64, c Pixel) {
	if !simd.Available() {
		paintMaskGo(dst, words, keep, c)
		return
	}
	_ = words[:wholeVectors(len(words))]
	paintMaskVector(dst.checked(image.Pt(bits.Len64(keep), len(words))), dst.stride, &words[0], len(words), int(keep), int(c))
}
