package aseprite

import (
	"image/color"
	"math"

	"github.com/retake-engine/retake/fmath"
)

// The blend modes, as a file numbers them. They follow the W3C's Compositing and Blending, with three more.
const (
	normal = iota
	multiply
	screen
	overlay
	darken
	lighten
	dodge
	burn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colorMode
	luminosity
	addition
	subtract
	divide
	blendModes
)

// times multiplies two numbers for which 255 stands for 1.
func times(a, b int) int { return (a*b + 127) / 255 }

// rgb is a colour whose channels run from 0 to 1.
type rgb [3]float64

func rgbOf(c color.NRGBA) rgb { return rgb{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255} }

// blend paints source over back.
func blend(mode int, back, source color.NRGBA, opacity int) color.NRGBA {
	alpha := times(int(source.A), opacity)
	if mode != normal && mode < blendModes {
		mixed, plain := mix(mode, rgbOf(back), rgbOf(source)), rgbOf(source)
		channel := func(i int) uint8 {
			return uint8(fmath.Round(fmath.Mul(fmath.Lerp(plain[i], fmath.Clamp(mixed[i], 0, 1), float64(back.A)/255), 255)))
		}
		source.R, source.G, source.B = channel(0), channel(1), channel(2)
	}
	total := alpha + int(back.A) - times(alpha, int(back.A))
	if total == 0 {
		return color.NRGBA{}
	}
	over := func(b, s uint8) uint8 { return uint8(int(b) + (int(s)-int(b))*alpha/total) }
	return color.NRGBA{R: over(back.R, source.R), G: over(back.G, source.G), B: over(back.B, source.B), A: uint8(total)}
}

func mix(mode int, b, s rgb) rgb {
	switch mode {
	case hue:
		return s.withSaturation(b.saturation()).withLight(b.light())
	case saturation:
		return b.withSaturation(s.saturation()).withLight(b.light())
	case colorMode:
		return s.withLight(b.light())
	case luminosity:
		return b.withLight(s.light())
	}
	return rgb{mixChannel(mode, b[0], s[0]), mixChannel(mode, b[1], s[1]), mixChannel(mode, b[2], s[2])}
}

// mixChannel may return more than 1 or less than 0.
func mixChannel(mode int, b, s float64) float64 {
	// share is a/b, with 0/0 as 0.
	share := func(a, b float64) float64 { return min(a/max(b, 1e-9), 1) }
	product := fmath.Mul(b, s)
	switch mode {
	case multiply:
		return product
	case screen:
		return b + s - product
	case overlay:
		return mixChannel(hardLight, s, b)
	case darken:
		return min(b, s)
	case lighten:
		return max(b, s)
	case dodge:
		return share(b, 1-s)
	case burn:
		return 1 - share(1-b, s)
	case hardLight:
		if s <= 0.5 {
			return product + product
		}
		return mixChannel(screen, b, s+s-1)
	case softLight:
		return soften(b, s)
	case difference:
		return math.Abs(b - s)
	case exclusion:
		return b + s - product - product
	case addition:
		return b + s
	case subtract:
		return b - s
	}
	return share(b, s)
}

func soften(b, s float64) float64 {
	if s <= 0.5 {
		return fmath.Lerp(b, fmath.Mul(b, b), 1-s-s)
	}
	lifted := math.Sqrt(b)
	if b <= 0.25 {
		lifted = fmath.Mul(fmath.Mul(fmath.Mul(16, b)-12, b)+4, b)
	}
	return fmath.Lerp(b, lifted, s+s-1)
}

func (c rgb) least() float64      { return min(c[0], c[1], c[2]) }
func (c rgb) saturation() float64 { return max(c[0], c[1], c[2]) - c.least() }
func (c rgb) light() float64 {
	return fmath.Mul(0.3, c[0]) + fmath.Mul(0.59, c[1]) + fmath.Mul(0.11, c[2])
}

func (c rgb) withSaturation(s float64) (out rgb) {
	for i := 0; i < len(c) && c.saturation() > 0; i++ {
		out[i] = (c[i] - c.least()) * s / c.saturation()
	}
	return out
}

// withLight shifts a colour to that light, and draws it toward grey as far as it must to fit.
func (c rgb) withLight(light float64) (out rgb) {
	own, keep := c.light(), 1.0
	if below := own - c.least(); below > light {
		keep = light / below
	}
	if above := max(c[0], c[1], c[2]) - own; above > 1-light {
		keep = min(keep, (1-light)/above)
	}
	for i := range c {
		out[i] = light + fmath.Mul(c[i]-own, keep)
	}
	return out
}
