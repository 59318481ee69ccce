//go:build !amd64 || purego

package raster

func fillSpans(dst block, spans []span)                    { fillSpansGo(dst, spans) }
func copyBlock(dst []Pixel, stride int, src block)         { copyBlockGo(dst, stride, src) }
func blendBlock(dst []Pixel, stride int, src block)        { blendBlockGo(dst, stride, src) }
func toneBlock(dst []Pixel, stride int, src block, t Tone) { toneBlockGo(dst, stride, src, t) }
func warpBlock(dst block, src *Bitmap, w *warp)            { warpBlockGo(dst, src, w) }
func markSolid(words []uint64, bit uint, src block)        { markSolidGo(words, bit, src) }

func growMask(outline, cast []uint64, m *mask, first int, b *brush) {
	growMaskGo(outline, cast, m, first, b)
}

func paintMask(dst []Pixel, stride int, words []uint64, keep uint64, c Pixel) {
	paintMaskGo(dst, stride, words, keep, c)
}
