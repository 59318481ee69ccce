package main

import (
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// smooth is how many samples each way give a soft edge.
const smooth = 3

func hex(rgb uint32) gfx.Color { return gfx.RGB(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb)) }

// paint draws enlarged and averages. A canvas is opaque, so it draws on black
// and on white, and the difference is the transparency.
func paint(size image.Point, samples int, draw func(*gfx.Canvas)) *image.NRGBA {
	on := func(background uint32) []int {
		c := gfx.NewCanvas(size.X*samples, size.Y*samples)
		c.Clear(hex(background))
		c.Scale(fmath.V(float64(samples), float64(samples)))
		draw(c)
		large, sums := c.End(), make([]int, 4*size.X*size.Y)
		for i, level := range large.Pix {
			x, y := i%large.Stride/4/samples, i/large.Stride/samples
			sums[4*(y*size.X+x)+i%4] += int(level)
		}
		return sums
	}
	black, white, full := on(0x000000), on(0xFFFFFF), 255*samples*samples
	img := image.NewNRGBA(image.Rectangle{Max: size})
	for i := 0; i < len(img.Pix); i += 4 {
		if cover := full - (white[i] - black[i]); cover > 0 {
			for channel := range 3 {
				img.Pix[i+channel] = uint8(min(255*black[i+channel]/cover, 255))
			}
			img.Pix[i+3] = uint8(255 * cover / full)
		}
	}
	return img
}

func points(xy []float64) (all []fmath.Vec) {
	for ; len(xy) > 0; xy = xy[2:] {
		all = append(all, fmath.V(xy[0], xy[1]))
	}
	return all
}

func polygon(c *gfx.Canvas, col gfx.Color, xy ...float64) { c.Polygon(points(xy), col) }

// blob is a polygon with its corners rounded off. A point given twice stays sharp.
func blob(c *gfx.Canvas, col gfx.Color, xy ...float64) {
	outline := points(xy)
	for range 4 {
		var cut []fmath.Vec
		for i, p := range outline {
			next := outline[(i+1)%len(outline)]
			cut = append(cut, p.Lerp(next, 0.25), p.Lerp(next, 0.75))
		}
		outline = cut
	}
	c.Polygon(outline, col)
}

func ellipse(c *gfx.Canvas, col gfx.Color, x, y, rx, ry float64) {
	c.Push()
	c.Translate(fmath.V(x, y))
	c.Scale(fmath.V(rx, ry))
	outline := make([]fmath.Vec, 48)
	for i := range outline {
		outline[i] = fmath.Dir(fmath.Tau * float64(i) / float64(len(outline)))
	}
	c.Polygon(outline, col)
	c.Pop()
}

// stroke draws a curve that starts at the first point, bends toward the second and ends at the third.
func stroke(c *gfx.Canvas, col gfx.Color, radius float64, xy ...float64) {
	const steps = 16
	p := points(xy)
	at := func(t float64) fmath.Vec { return p[0].Lerp(p[1], t).Lerp(p[1].Lerp(p[2], t), t) }
	for i := range steps {
		c.Capsule(at(float64(i)/steps), at(float64(i+1)/steps), radius, col)
	}
}

// glow is a few faint discs, as a printed poster would have it.
func glow(c *gfx.Canvas, col gfx.Color, at fmath.Vec, radius, strength float64) {
	for _, share := range []float64{1, 0.72, 0.5, 0.34} {
		c.Circle(at, fmath.Mul(radius, share), gfx.Fade(col, strength))
	}
}

// mirrored draws once as given, and once reflected about x = 0.
func mirrored(c *gfx.Canvas, draw func()) {
	draw()
	c.Push()
	c.Scale(fmath.V(-1, 1))
	draw()
	c.Pop()
}
