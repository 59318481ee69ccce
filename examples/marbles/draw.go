package main

import (
	"image"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
)

var (
	night = gfx.RGB(14, 16, 36)
	edge  = gfx.RGB(58, 64, 110)
	white = gfx.RGB(255, 255, 255)
	gold  = gfx.RGB(255, 208, 64)

	shadow      = gfx.Shadow{Offset: image.Pt(2, 4), Color: gfx.Color{A: 110}}
	courseLayer = gfx.Layer{Order: 1, Shadow: shadow}
	marbleLayer = gfx.Layer{Order: 2}
	sparkLayer  = gfx.Layer{Order: 3}
)

func (g *race) Draw(c *gfx.Canvas, v retake.View) {
	c.Clear(night)
	seen := g.run.Camera().Visible().Add(v.Camera).Grow(40)
	g.drawBackdrop(c, seen)

	c.Use(courseLayer)
	for _, p := range g.parts {
		for shape := range p.body.Shapes() {
			if shape.Bounds().Overlaps(seen) {
				drawShape(c, shape, p.color)
			}
		}
	}
	c.Use(marbleLayer)
	for joint := range g.run.World().Joints() {
		if _, pin := joint.Anchors(); seen.Contains(pin) {
			c.Circle(pin, 1.8, night)
		}
	}
	racing := v.Tick > countdown*retake.TickRate
	if first := g.order[0].body.Position(); racing {
		c.Glow(first, 3*marbleRadius, gfx.Fade(gold, 0.8))
	}
	for _, m := range g.marbles {
		if at := m.body.Position(); seen.Contains(at) {
			m.draw(c, at, marbleRadius-1, m.body.Angle())
		}
	}
	if racing {
		drawCrown(c, g.order[0].body.Position().Sub(fmath.V(0, marbleRadius+3)), 1)
	}
}

func (g *race) drawBackdrop(c *gfx.Canvas, seen fmath.Rect) {
	above := g.bands[0].color
	for _, b := range g.bands {
		if r := fmath.R(0, b.top, width, b.bottom-b.top); r.Overlaps(seen) {
			c.Gradient(r, gfx.Mix(night, above, 0.13), gfx.Mix(night, b.color, 0.13))
		}
		above = b.color
	}
	const square = 12
	for i := range 2 * width / square {
		color := night
		if (i/2+i)%2 == 0 {
			color = white
		}
		// A marble finishes by its centre, which is when it touches the squares.
		c.Rect(fmath.R(float64(i/2*square), g.finish+marbleRadius+float64(i%2*square), square, square), gfx.Fade(color, 0.85))
	}
}

func drawShape(c *gfx.Canvas, shape physics.Shape, color gfx.Color) {
	points, radius := shape.Outline()
	if len(points) > 1 {
		c.Polyline(points[:len(points)/2+1], radius+radius, color) // a chain's outline runs there and back
		return
	}
	c.Circle(points[0], radius, color)
	if radius > 15 {
		c.Ring(points[0], radius-5, 3, gfx.Mix(color, night, 0.45))
	}
}

// drawCrown stands a crown on a point.
func drawCrown(c *gfx.Canvas, foot fmath.Vec, size float64) {
	points := []fmath.Vec{{X: -7}, {X: -9, Y: -10}, {X: -4, Y: -6}, {Y: -12}, {X: 4, Y: -6}, {X: 9, Y: -10}, {X: 7}}
	for i, p := range points {
		points[i] = foot.Add(p.Scale(size))
	}
	c.Polygon(points, gold)
}
