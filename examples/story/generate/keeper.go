package main

import (
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

var (
	keeperSize = image.Pt(320, 490)
	faceArea   = image.Rect(90, 120, 230, 205) // what changes when she smiles
)

// keeper is a fox in an oilskin coat, with a lantern.
func keeper(c *gfx.Canvas, smiling bool) {
	fur, furShade, cream, ink := hex(0xF28A3C), hex(0xD4662E), hex(0xFFF2DE), hex(0x38222E)
	coat, coatShade, scarf, scarfShade, brass := hex(0x2C5C7C), hex(0x214662), hex(0xE2504E), hex(0xB43846), hex(0xFFD078)
	c.Translate(fmath.V(160, 0))

	blob(c, furShade, 40, 440, 60, 340, 96, 290, 108, 236, 140, 196, 140, 196, 162, 270, 160, 370, 110, 440)
	blob(c, cream, 103, 262, 103, 262, 110, 234, 140, 196, 140, 196, 151, 236, 157, 276, 157, 276, 140, 258, 130, 276, 118, 254)

	blob(c, coat, -50, 214, 50, 214, 76, 280, 92, 490, 92, 490, -92, 490, -92, 490, -76, 280)
	stroke(c, coatShade, 1.5, 0, 250, 2, 370, 0, 490)
	stroke(c, coatShade, 17, 58, 262, 86, 310, 78, 372)
	c.Circle(fmath.V(77, 390), 14, ink)
	for y := 284.0; y < 480; y += 40 {
		c.Circle(fmath.V(-13, y), 4.5, brass)
	}
	stroke(c, coatShade, 17, -56, 262, -100, 300, -114, 238)
	lantern(c, fmath.V(-124, 272), ink, brass)
	c.Circle(fmath.V(-121, 220), 14, ink)

	blob(c, scarfShade, 16, 236, 50, 230, 60, 312, 60, 312, 26, 318, 26, 318)
	stroke(c, cream, 2, 27, 298, 42, 297, 56, 293)
	blob(c, scarf, -64, 196, 64, 196, 72, 240, 0, 266, -72, 240)
	stroke(c, scarfShade, 1.6, -52, 228, -4, 252, 46, 232)

	mirrored(c, func() {
		blob(c, fur, 14, 92, 44, 42, 82, 6, 82, 6, 96, 70, 82, 130)
		blob(c, ink, 55, 32, 55, 32, 82, 5, 82, 5, 90, 44, 90, 44, 72, 34)
		blob(c, cream, 40, 90, 56, 62, 76, 44, 76, 44, 82, 80, 74, 112)
	})
	blob(c, fur, -50, 68, 50, 68, 88, 110, 92, 146, 112, 168, 112, 168, 70, 208, 0, 224, -70, 208, -112, 168, -112, 168, -92, 146, -88, 110)
	blob(c, cream, 0, 168, 20, 168, 44, 154, 80, 156, 112, 168, 112, 168, 70, 209, 0, 225, -70, 209, -112, 168, -112, 168, -80, 156, -44, 154, -20, 168)
	blob(c, fur, -18, 76, -10, 56, -10, 56, 0, 66, 10, 52, 10, 52, 20, 76)
	face(c, smiling, ink, cream)
}

func face(c *gfx.Canvas, smiling bool, ink, cream gfx.Color) {
	mirrored(c, func() {
		ellipse(c, cream, 36, 112, 8, 4.5)
		ellipse(c, hex(0xFFBCA8), 60, 173, 13, 7)
	})
	if smiling {
		blob(c, hex(0xB43846), -12, 187, -12, 187, 0, 183, 12, 187, 12, 187, 9, 202, -9, 202)
	}
	for _, x := range []float64{-40, 40} {
		if smiling {
			stroke(c, ink, 2.8, x-12, 147, x, 130, x+12, 147)
			continue
		}
		ellipse(c, ink, x, 141, 10, 13)
		c.Circle(fmath.V(x-3.5, 136), 3.8, cream)
		c.Circle(fmath.V(x+3.5, 147), 1.7, cream)
	}
	blob(c, ink, -12, 165, 12, 165, 6, 176, 0, 180, -6, 176)
	mirrored(c, func() { stroke(c, ink, 1.5, 0, 178, 5, 193, 17, 183) })
}

func lantern(c *gfx.Canvas, at fmath.Vec, iron, light gfx.Color) {
	c.Push()
	c.Translate(at)
	glow(c, light, fmath.Vec{}, 36, 0.22)
	c.Ring(fmath.V(0, -36), 9, 2.5, iron)
	c.RoundRect(fmath.R(-15, -19, 30, 38), 9, light)
	blob(c, hex(0xFFFDF0), 0, -14, 0, -14, 9, 4, 0, 13, -9, 4)
	polygon(c, iron, -7, -29, 7, -29, 18, -16, -18, -16)
	c.RoundRect(fmath.R(-16, 16, 32, 7), 3, iron)
	c.Pop()
}
