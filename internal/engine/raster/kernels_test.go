package raster

import (
	"image"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

// Package gfx holds whole frames to RenderSlowly. This holds each kernel that
// the CPU picks to its portable twin, also on pixels that no drawing produces.
func TestKernelsMatchTheirTwins(t *testing.T) {
	const stride, height = 83, 21
	for seed := range uint64(400) {
		rng := fmath.NewRand(seed, 0)
		pixel := func() Pixel { return Pixel(rng.Uint64()) | Pixel(rng.Int(2))*opaque }
		pixels := func(dst []Pixel) []Pixel {
			for i := range dst {
				dst[i] = pixel()
			}
			return dst
		}
		size := image.Pt(1+rng.Int(wordBits), 1+rng.Int(height))
		src, before := block{pixels(make([]Pixel, stride*height)), stride - 2}, pixels(make([]Pixel, stride*height))
		compare := func(name string, spoils bool, chosen, twin func(dst block)) {
			got, want := block{slices.Clone(before), stride}, block{slices.Clone(before), stride}
			chosen(got)
			twin(want)
			for y := 0; spoils && y < size.Y; y++ {
				copy(got.row(y, wholeVectors(size.X))[size.X:], want.row(y, stride)[size.X:])
			}
			if !slices.Equal(got.pix, want.pix) {
				t.Fatalf("seed %d: %s differs at size %v", seed, name, size)
			}
		}

		spans, clip := make([]span, 5), image.Rectangle{Min: image.Pt(rng.Int(size.X), rng.Int(size.Y)), Max: size}
		for i := range spans {
			spans[i] = spanOf(image.Rect(rng.Int(90)-9, rng.Int(30)-5, rng.Int(90)-9, rng.Int(30)-5), pixel())
		}
		compare("fillSpans", false, func(d block) { fillSpans(d, clip, spans) }, func(d block) { fillSpansGo(d, clip, spans) })
		compare("copyBlock", false, func(d block) { copyBlock(d, src, size) }, func(d block) { copyBlockGo(d, src, size) })
		compare("blendBlock", false, func(d block) { blendBlock(d, src, size) }, func(d block) { blendBlockGo(d, src, size) })
		tone := Tone{pixel(), pixel() * Pixel(rng.Int(2))}
		compare("toneBlock", true, func(d block) { toneBlock(d, src, size, tone) }, func(d block) { toneBlockGo(d, src, size, tone) })

		bitmap, m := NewBitmap(image.Pt(20, 12)), Matrix{}
		pixels(bitmap.pix)
		m.SetTranslation(fmath.V(rng.Range(0, 30), rng.Range(0, 9)))
		m.Rotate(rng.Range(-2, 2) * float64(rng.Int(2)))
		m.Scale(fmath.V(rng.Range(0.3, 4)*rng.Sign(), rng.Range(0.3, 4)))
		w, _ := newWarp(&m, bitmap.size, image.Rectangle{Max: size}, seed%2 == 0)
		compare("warpBlock", true, func(d block) { warpBlock(d, size, bitmap, &w) }, func(d block) { warpBlockGo(d, size, bitmap, &w) })

		solid := newMask(size)
		for i := range solid.words {
			solid.words[i] = uint64(rng.Int(4)/3) << rng.Int(wordBits) * lowBits(1+rng.Int(20))
		}
		words, keep, c := solid.words[:size.Y], lowBits(size.X)&^lowBits(1+rng.Int(3))|1, pixel()
		compare("paintMask", false, func(d block) { paintMask(d, words, keep, c) }, func(d block) { paintMaskGo(d, words, keep, c) })

		const rows = 3 * vector
		got, want := slices.Clone(solid.words[:3*rows]), slices.Clone(solid.words[:3*rows])
		bit, b := uint(rng.Int(wordBits-size.X+1)), newBrush(rng.Int(MaxOutline+1))
		markSolid(got, bit, src, size)
		markSolidGo(want, bit, src, size)
		growMask(got[rows:2*rows], got[2*rows:], &solid, solid.height+maskMarginY, &b)
		growMaskGo(want[rows:2*rows], want[2*rows:], &solid, solid.height+maskMarginY, &b)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: markSolid or growMask differs", seed)
		}
	}
}
