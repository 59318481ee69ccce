package gfx

import (
	"cmp"
	"fmt"
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// Limits of a bloom.
const (
	maxBloomStrength = 16
	maxBloomRadius   = 4096 // in the picture's pixels
)

// Effect changes a finished picture in place. Density is how many of its pixels
// span one of the game's. The picture may be part of a larger one, so mind its Rect
// and Stride. Like Draw, an Effect must keep nothing from frame to frame.
type Effect func(picture *image.RGBA, density int)

// Effect applies e to this frame once all else, nodes included, has been painted, up to any layer with AboveEffects.
// Effects run in the order of these calls. In an inner run's picture, e applies
// to the box that this takes up, with whatever the outer run draws over it.
func (c *Canvas) Effect(e Effect) {
	if e != nil {
		c.frame.AddEffect(raster.Effect{Apply: e, Bounds: c.view.bounds, Density: max(1, fmath.Round(c.view.scale))})
	}
}

// BloomOptions shape a [Bloom]. The zero value is a soft glow round the brightest things.
type BloomOptions struct {
	Threshold float64 // from 0 to 1: a pixel glows if a channel is above it; zero means 0.7
	Strength  float64 // up to 16; zero means 1
	Radius    float64 // roughly how far the light reaches, in the game's pixels; zero means 12
}

// Bloom returns an effect that makes bright things glow.
func Bloom(o BloomOptions) Effect {
	return func(picture *image.RGBA, density int) {
		if picture.Rect.Empty() {
			return
		}
		raster.Bloom{
			Threshold: fmath.Round(fmath.Clamp(cmp.Or(o.Threshold, 0.7)*255, 0, 254)),
			Strength:  fmath.Round(fmath.Clamp(cmp.Or(o.Strength, 1), 0, maxBloomStrength) * 256),
			Radius:    fmath.Round(fmath.Clamp(cmp.Or(o.Radius, 12)*float64(density), 1, maxBloomRadius)),
		}.Apply(picture)
	}
}

// ScanLines returns an effect that darkens every second row of the game's pixels, by 0 to 1.
func ScanLines(darkness float64) Effect {
	keep := uint8(255 - fmath.Round(fmath.Clamp(darkness, 0, 1)*255))
	return func(picture *image.RGBA, density int) { raster.ScanLines(picture, max(density, 1), keep) }
}

// PaletteSwap returns an effect that replaces each colour of from with the one at
// the same place in to, and leaves other colours alone. Alpha is ignored. At a density
// above 1, anti-aliased edges change with the colours that they blend. It panics if the lengths differ.
func PaletteSwap(from, to []Color) Effect {
	if len(from) != len(to) {
		panic(fmt.Sprintf("gfx.PaletteSwap: from has %d colours and to has %d", len(from), len(to)))
	}
	palette := raster.Palette{}
	for i, c := range from {
		palette[raster.Pack(c.R, c.G, c.B, 255)] = raster.Pack(to[i].R, to[i].G, to[i].B, 255)
	}
	return func(picture *image.RGBA, density int) {
		if !picture.Rect.Empty() {
			palette.Apply(picture, density > 1)
		}
	}
}
