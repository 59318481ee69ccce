package main

import (
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

const horizon = 320

var (
	screenSize = image.Pt(800, 600)
	boatSize   = image.Pt(56, 64)
	lampAt     = fmath.V(150, 102)
)

// hour is the colours of the coast at one time of day.
type hour struct {
	sky                                   [4]uint32 // from the top down
	cloud, far, near, shallow, deep, rock uint32
	cliff, grass, wall, stripe, glass     uint32
}

func dusk(c *gfx.Canvas) {
	h := hour{
		sky:   [4]uint32{0x3B3A7A, 0x9A5C9A, 0xF08C84, 0xFFD29A},
		cloud: 0xFFC4B0, far: 0xD98A96, near: 0xA86A92, shallow: 0xE89A94, deep: 0x2E3070, rock: 0x2A2248,
		cliff: 0x46325E, grass: 0x6B4A78, wall: 0xFFE4CC, stripe: 0xD8525A, glass: 0x8A6A9A,
	}
	sun := fmath.V(420, 292)
	h.paintSky(c)
	stars(c, 24, 90)
	glow(c, hex(0xFFE9B8), sun, 190, 0.13)
	c.Circle(sun, 44, hex(0xFFF4D2))
	h.paintClouds(c, 0.5)
	h.paintSea(c, sun.X, hex(0xFFE9B8))
	for _, gull := range []fmath.Vec{{X: 300, Y: 150}, {X: 338, Y: 128}, {X: 362, Y: 166}} {
		c.Push()
		c.Translate(gull)
		mirrored(c, func() { stroke(c, hex(h.cliff), 1, 0, 0, 5, -7, 12, -4) })
		c.Pop()
	}
	h.paintLand(c)
}

func night(c *gfx.Canvas) {
	h := hour{
		sky:   [4]uint32{0x090C2A, 0x141E4E, 0x24407A, 0x4674A0},
		cloud: 0x5A78B0, far: 0x2C4A7E, near: 0x1E3466, shallow: 0x2E5688, deep: 0x0A1030, rock: 0x080B22,
		cliff: 0x121838, grass: 0x1E3054, wall: 0xA8B8DC, stripe: 0x70406A, glass: 0xFFF2B8,
	}
	moon, warm := fmath.V(420, 64), hex(0xFFE29A)
	h.paintSky(c)
	stars(c, 190, 280)
	glow(c, hex(0xBFD8FF), moon, 90, 0.05)
	c.Circle(moon, 24, hex(0xEEF4FF))
	for _, crater := range [][3]float64{{412, 57, 5}, {428, 70, 6.5}, {413, 75, 3}} {
		c.Circle(fmath.V(crater[0], crater[1]), crater[2], hex(0xD4E0F6))
	}
	h.paintClouds(c, 0.25)
	h.paintSea(c, moon.X, hex(0xB8D4FF))
	for _, half := range []float64{96, 62, 30} {
		polygon(c, gfx.Fade(warm, 0.12), lampAt.X, lampAt.Y-4, 800, 196-half, 800, 196+half, lampAt.X, lampAt.Y+4)
	}
	glow(c, warm, lampAt, 84, 0.14)
	h.paintLand(c)
	c.Circle(lampAt, 7, hex(0xFFFFFF))
}

func (h hour) paintSky(c *gfx.Canvas) {
	const band = 107
	for i := range 3 {
		c.Gradient(fmath.R(0, float64(i*band), 800, band), hex(h.sky[i]), hex(h.sky[i+1]))
	}
}

func stars(c *gfx.Canvas, count int, lowest float64) {
	rng := fmath.NewRand(7, 0)
	for i := range count {
		at := fmath.V(rng.Range(0, 800), rng.Range(0, lowest))
		col := gfx.Fade(hex(0xFFF8E8), 1-at.Y/(lowest+20))
		c.Circle(at, rng.Range(0.5, 1.3), col)
		if i%23 == 0 {
			x, y := at.X, at.Y
			polygon(c, col, x, y-6, x+1, y-1, x+6, y, x+1, y+1, x, y+6, x-1, y+1, x-6, y, x-1, y-1)
		}
	}
}

func (h hour) paintClouds(c *gfx.Canvas, opacity float64) {
	for _, cloud := range [][3]float64{{20, 196, 90}, {250, 236, 130}, {470, 196, 150}, {600, 96, 120}, {660, 258, 120}} {
		x, y, end := cloud[0], cloud[1], cloud[0]+cloud[2]
		blob(c, gfx.Fade(hex(h.cloud), opacity), x-24, y, x-24, y, x+6, y-8, x+22, y-22, x+48, y-22, x+58, y-12, end-14, y-14, end, y-5, end+34, y, end+34, y)
	}
}

func (h hour) paintSea(c *gfx.Canvas, lightX float64, light gfx.Color) {
	blob(c, hex(h.far), 480, 324, 480, 324, 560, 296, 610, 268, 670, 292, 740, 262, 860, 300, 860, 324)
	blob(c, hex(h.near), 600, 324, 600, 324, 680, 300, 730, 306, 800, 282, 880, 324)
	blob(c, hex(h.far), 200, 324, 200, 324, 270, 298, 310, 308, 360, 324, 360, 324)
	c.Gradient(fmath.R(0, horizon, 800, 600-horizon), hex(h.shallow), hex(h.deep))
	rng := fmath.NewRand(3, 0)
	ripple := func(x, y, half, opacity float64) {
		c.Capsule(fmath.V(x-half, y), fmath.V(x+half, y), fmath.Lerp(0.7, 2, fmath.Ramp(horizon, 600, y)), gfx.Fade(light, opacity))
	}
	for y := horizon + 3.0; y < 600; y += fmath.Lerp(4, 16, fmath.Ramp(horizon, 600, y)) {
		near := fmath.Ramp(horizon, 600, y)
		spread := fmath.Lerp(10, 60, near)
		ripple(lightX+rng.Range(-spread, spread), y, rng.Range(14, 46), fmath.Lerp(0.85, 0.1, near))
		for range 3 {
			ripple(rng.Range(0, 800), y, rng.Range(6, 30), 0.13)
		}
	}
}

func (h hour) paintLand(c *gfx.Canvas) {
	ink, wall, shade := hex(h.rock), hex(h.wall), gfx.Fade(hex(h.rock), 0.28)
	polygon(c, hex(h.cliff), 0, 300, 236, 304, 258, 334, 252, 362, 282, 392, 290, 432, 330, 480, 344, 540, 400, 600, 0, 600)
	polygon(c, ink, 0, 330, 90, 322, 150, 350, 176, 400, 168, 440, 226, 500, 240, 600, 0, 600)
	polygon(c, hex(h.grass), 236, 312, 258, 334, 252, 362, 282, 392, 250, 378, 232, 350)
	polygon(c, ink, 296, 412, 306, 392, 320, 388, 336, 412)

	polygon(c, wall, 44, 300, 44, 258, 122, 258, 122, 300)
	c.Rect(fmath.R(58, 224, 10, 22), ink)
	polygon(c, hex(h.stripe), 36, 260, 54, 234, 122, 234, 122, 260)
	polygon(c, shade, 36, 260, 54, 234, 122, 234, 122, 300, 44, 300, 44, 260)
	c.RoundRect(fmath.R(60, 268, 13, 15), 2, hex(0xFFD27A))
	c.RoundRect(fmath.R(86, 268, 13, 15), 2, hex(0xFFD27A))

	c.Push()
	c.Translate(fmath.V(lampAt.X, 0))
	half := func(y float64) float64 { return fmath.Lerp(19, 33, fmath.Ramp(124, 304, y)) }
	for i, col := range []gfx.Color{wall, hex(h.stripe), wall, hex(h.stripe), wall} {
		top, bottom := float64(124+36*i), float64(160+36*i)
		polygon(c, col, -half(top), top, half(top), top, half(bottom), bottom, -half(bottom), bottom)
	}
	polygon(c, shade, -19, 124, -5, 124, -10, 304, -33, 304)
	c.RoundRect(fmath.R(-1, 276, 15, 36), 7, ink)
	c.RoundRect(fmath.R(1, 206, 8, 15), 4, ink)
	c.RoundRect(fmath.R(0, 136, 7, 13), 3.5, ink)
	c.Rect(fmath.R(-15, 88, 30, 32), hex(h.glass))
	mirrored(c, func() {
		polygon(c, ink, 0, 119, 29, 119, 29, 123, 20, 129, 0, 129)
		polygon(c, hex(h.stripe), 0, 68, 22, 89, 0, 89)
		c.Line(fmath.V(0, 110), fmath.V(28, 110), 1.4, ink)
		c.Line(fmath.V(27.5, 110), fmath.V(27.5, 120), 1.4, ink)
		c.Line(fmath.V(15, 89), fmath.V(15, 120), 2, ink)
	})
	c.Circle(fmath.V(0, 66), 3.5, ink)
	c.Pop()
	blob(c, hex(h.grass), -60, 284, 60, 292, 170, 296, 232, 298, 254, 318, 190, 316, 140, 330, 70, 320, -60, 344)
}

// boat has hard edges and few colours, so a colour key cuts it out and it fits in 4 bits.
func boat(c *gfx.Canvas) {
	c.Clear(hex(0xFF00FF))
	blob(c, hex(0xFFEFC8), 27, 2, 27, 2, 44, 22, 52, 44, 52, 44, 27, 44, 27, 44)
	polygon(c, hex(0xF0B890), 23, 10, 23, 44, 4, 44)
	c.Rect(fmath.R(24, 0, 2, 48), hex(0x121838))
	polygon(c, hex(0xC85060), 0, 46, 54, 48, 48, 56, 9, 56)
	c.Rect(fmath.R(5, 56, 48, 1), hex(0x9CC0F0))
	c.Rect(fmath.R(16, 59, 30, 1), hex(0x7A98C0))
	c.Rect(fmath.R(24, 62, 14, 1), hex(0x7A98C0))
}
