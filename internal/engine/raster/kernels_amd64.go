//go:build amd64 && !purego

package raster

import (
	"image"
	"math/bits"

	"golang.org/x/sys/cpu"
)

// Each function here picks a kernel, and first checks the farthest element that
// the assembly will touch. No block, and no list, is ever empty.

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 }

// checked returns the first pixel if b holds that size, with its rows rounded up to whole vectors.
func (b block) checked(size image.Point) *Pixel {
	_ = b.pix[(size.Y-1)*b.stride+wholeVectors(size.X)-1]
	return &b.pix[0]
}

func fillSpans(dst block, clip image.Rectangle, spans []span) {
	if !hasAVX2() {
		fillSpansGo(dst, clip, spans)
		return
	}
	_ = dst.pix[(clip.Max.Y-1)*dst.stride+clip.Max.X+vector-1]
	fillSpansAVX2(&dst.pix[0], dst.stride, clip.Min.X, clip.Min.Y, clip.Max.X, clip.Max.Y, &spans[0], len(spans))
}

func copyBlock(dst, src block, size image.Point) {
	if !hasAVX2() {
		copyBlockGo(dst, src, size)
		return
	}
	copyAVX2(dst.checked(size), dst.stride, src.checked(size), src.stride, size.X, size.Y)
}

func blendBlock(dst, src block, size image.Point) {
	if !hasAVX2() {
		blendBlockGo(dst, src, size)
		return
	}
	blendAVX2(dst.checked(size), dst.stride, src.checked(size), src.stride, size.X, size.Y)
}

func toneBlock(dst, src block, size image.Point, t Tone) {
	if !hasAVX2() {
		toneBlockGo(dst, src, size, t)
		return
	}
	toneAVX2(dst.checked(size), dst.stride, src.checked(size), src.stride, size.X, size.Y, t.Mul, t.Add)
}

func warpBlock(dst block, size image.Point, src *Bitmap, w *warp) {
	if !hasAVX2() {
		warpBlockGo(dst, size, src, w)
		return
	}
	_ = src.pix[int(w.v.hi>>w.shift+1)*src.stride()+int(w.u.hi>>w.shift)+vector]
	switch to := dst.checked(size); {
	case w.smooth:
		bilinearAVX2(to, dst.stride, &src.pix[0], src.stride(), size.X, size.Y, w)
	case w.enlargesUpright():
		enlargeAVX2(to, dst.stride, &src.pix[0], src.stride(), size.X, size.Y, w)
	default:
		nearestAVX2(to, dst.stride, &src.pix[0], src.stride(), size.X, size.Y, w)
	}
}

func markSolid(words []uint64, bit uint, src block, size image.Point) {
	if !hasAVX2() {
		markSolidGo(words, bit, src, size)
		return
	}
	_ = words[size.Y-1]
	markSolidAVX2(&words[0], bit, src.checked(size), src.stride, size.X, size.Y)
}

func growMask(outline, cast []uint64, m *mask, first int, b *brush) {
	if !hasAVX2() {
		growMaskGo(outline, cast, m, first, b)
		return
	}
	last := len(outline) - 1
	_, _, _ = cast[last], m.words[first-m.height-MaxOutline], m.words[first+last+m.height+MaxOutline]
	growMaskAVX2(&outline[0], &cast[0], &m.words[first], m.height, len(outline), b)
}

func paintMask(dst block, words []uint64, keep uint64, c Pixel) {
	if !hasAVX2() {
		paintMaskGo(dst, words, keep, c)
		return
	}
	_ = words[:wholeVectors(len(words))]
	paintMaskAVX2(dst.checked(image.Pt(bits.Len64(keep), len(words))), dst.stride, &words[0], len(words), keep, c)
}

//go:noescape
func fillSpansAVX2(dst *Pixel, stride, left, top, right, bottom int, spans *span, n int)

//go:noescape
func copyAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int)

//go:noescape
func blendAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int)

//go:noescape
func toneAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, mul, add Pixel)

//go:noescape
func nearestAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, w *warp)

//go:noescape
func enlargeAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, w *warp)

//go:noescape
func bilinearAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, w *warp)

//go:noescape
func markSolidAVX2(words *uint64, bit uint, src *Pixel, srcStride, width, height int)

//go:noescape
func growMaskAVX2(outline, cast, solid *uint64, height, rows int, b *brush)

//go:noescape
func paintMaskAVX2(dst *Pixel, stride int, words *uint64, rows int, keep uint64, c Pixel)
