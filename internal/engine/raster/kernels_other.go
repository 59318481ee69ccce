//go:build !amd64 || purego

package raster

import "image"

func fillSpans(dst block, clip image.Rectangle, spans []span)     { fillSpansGo(dst, clip, spans) }
func copyBlock(dst, src block, size image.Point)                  { copyBlockGo(dst, src, size) }
func blendBlock(dst, src block, size image.Point)                 { blendBlockGo(dst, src, size) }
func toneBlock(dst, src block, size image.Point, t Tone)          { toneBlockGo(dst, src, size, t) }
func warpBlock(dst block, size image.Point, src *Bitmap, w *warp) { warpBlockGo(dst, size, src, w) }
func markSolid(words []uint64, bit uint, src block, size image.Point) {
	markSolidGo(words, bit, src, size)
}

func growMask(outline, cast []uint64, m *mask, first int, b *brush) {
	growMaskGo(outline, cast, m, first, b)
}

func paintMask(dst block, words []uint64, keep uint64, c Pixel) {
	paintMaskGo(dst, words, keep, c)
}
