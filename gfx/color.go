package gfx

import (
	"image/color"
	"math"

	"github.com/retake-engine/retake/fmath"
)

// Color is a colour with straight (not premultiplied) alpha. The zero Color is transparent.
type Color = color.NRGBA

// RGB returns an opaque colour.
func RGB(r, g, b uint8) Color { return Color{R: r, G: g, B: b, A: 255} }

// HSV returns an opaque colour. The hue is in degrees, and wraps round: 0 is red,
// 120 green and 240 blue. Saturation and value run from 0 to 1.
func HSV(hue, saturation, value float64) Color {
	saturation, value = fmath.Clamp(saturation, 0, 1), fmath.Clamp(value, 0, 1)
	channel := func(peak float64) uint8 {
		away := math.Abs(math.Remainder(hue-peak, 360))
		return mixByte(0, 255, value*(1-fmath.Mul(saturation, fmath.Clamp(away/60-1, 0, 1))))
	}
	return RGB(channel(0), channel(120), channel(240))
}

// Fade returns c with its opacity multiplied by alpha, from 0 (gone) to 1 (unchanged).
func Fade(c Color, alpha float64) Color {
	return Mix(Color{R: c.R, G: c.G, B: c.B}, c, alpha)
}

// Mix returns a at t = 0 and b at t = 1, and stops there.
func Mix(a, b Color, t float64) Color {
	c := Color{R: mixByte(a.R, b.R, t), G: mixByte(a.G, b.G, t), B: mixByte(a.B, b.B, t), A: mixByte(a.A, b.A, t)}
	if c == (Color{}) && a != b {
		c.B = 1 // as invisible, but an option such as Tint does not take it for "none given"
	}
	return c
}

func mixByte(a, b uint8, t float64) uint8 {
	return uint8(fmath.Lerp(float64(a), float64(b), fmath.Clamp(t, 0, 1)) + 0.5)
}

func white() Color { return RGB(255, 255, 255) }
