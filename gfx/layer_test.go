package gfx_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

func TestLayers(t *testing.T) {
	bar := func(c *gfx.Canvas, l gfx.Layer, x, width float64, col gfx.Color) {
		c.Use(l)
		c.Rect(fmath.R(x, 0, width, 1), col)
	}
	outlined := gfx.Layer{Outline: gfx.Outline{Width: 2, Color: blue}}
	checkDrawings(t, []drawing{
		{"by Order, then by first use", "RGBW", func(c *gfx.Canvas) {
			bar(c, gfx.Layer{Order: 2}, 0, 1, red)
			bar(c, gfx.Layer{Order: 1}, 0, 1, blue)
			bar(c, gfx.Layer{Order: 1, Screen: true}, 0, 2, green)
			bar(c, gfx.Layer{Order: 1}, 0, 3, blue)
			bar(c, gfx.Layer{Order: -1}, 0, 4, white)
		}},
		{"camera, Screen and Offset", "G..RR..BB", func(c *gfx.Canvas) {
			c.Begin(gfx.Camera{Zoom: 2, Offset: fmath.V(-3.75, 0)})
			bar(c, gfx.Layer{}, 0, 1, red)
			bar(c, gfx.Layer{Screen: true}, 0, 1, green)
			bar(c, gfx.Layer{Offset: fmath.V(2, 0)}, 0, 1, blue)
		}},
		{"a round outline", ".BBB.. BBBBB. BBRBB. BBBBB. .BBB..", func(c *gfx.Canvas) {
			c.Use(outlined)
			c.Rect(fmath.R(2, 2, 1, 1), red)
		}},
		{"faint and additive things get none", "?.R.", func(c *gfx.Canvas) {
			bar(c, outlined, 0, 1, gfx.Color{R: 255, A: 127})
			c.SetBlend(gfx.Add)
			bar(c, outlined, 2, 1, red)
		}},
		{"from off screen", "BBG.", func(c *gfx.Canvas) {
			l := outlined
			l.Shadow = gfx.Shadow{Offset: image.Pt(1, 0), Color: green}
			bar(c, l, -5, 5, red)
		}},
		{"a shadow lies at its own Order", "RWG.", func(c *gfx.Canvas) {
			bar(c, gfx.Layer{Order: 3, Shadow: gfx.Shadow{Offset: image.Pt(2, 0), Color: green, Order: 1}}, -1, 2, red)
			bar(c, gfx.Layer{Order: 2}, 1, 1, white)
			bar(c, gfx.Layer{}, 0, 3, blue)
		}},
		{"Recolor leaves the outline", "GBB.", func(c *gfx.Canvas) {
			l := outlined
			l.Recolor = green
			bar(c, l, 0, 1, red)
		}},
	})
}

func TestColorArithmetic(t *testing.T) {
	all, grey := fmath.R(-9, -9, 20, 20), gfx.RGB(100, 100, 100)
	shadow := gfx.Shadow{Offset: image.Pt(20, 0), Color: gfx.Color{A: 128}}
	for _, test := range []struct {
		name string
		want gfx.Color
		draw func(c *gfx.Canvas)
	}{
		{"alpha", gfx.RGB(178, 50, 50), func(c *gfx.Canvas) { c.Rect(all, gfx.Fade(red, 0.5)) }},
		{"Add reaches lower layers and saturates", gfx.RGB(255, 150, 100), func(c *gfx.Canvas) {
			c.Use(gfx.Layer{Order: 1})
			c.SetBlend(gfx.Add)
			c.Rect(all, gfx.RGB(200, 50, 0))
		}},
		{"half a Recolor", gfx.RGB(127, 0, 128), func(c *gfx.Canvas) {
			c.Use(gfx.Layer{Recolor: gfx.Fade(blue, 0.5)})
			c.Rect(all, red)
		}},
		{"Flash and Fade", gfx.RGB(178, 114, 114), func(c *gfx.Canvas) {
			c.Sprite(spell("R"), fmath.Vec{}, gfx.SpriteOptions{Flash: 0.5, Fade: 0.5})
		}},
		{"Shrink weighs by area and by alpha", gfx.RGB(33+85, 33, 33+85), func(c *gfx.Canvas) {
			c.Sprite(spell("R.B").Shrink(1, 1), fmath.Vec{}, gfx.SpriteOptions{})
		}},
		{"Shrink splits a pixel", gfx.RGB(170, 85, 0), func(c *gfx.Canvas) {
			c.Sprite(spell("RGB").Shrink(2, 1), fmath.Vec{}, gfx.SpriteOptions{})
		}},
		{"two layers cast one shadow", gfx.RGB(50, 50, 50), func(c *gfx.Canvas) {
			for order := range 2 {
				c.Use(gfx.Layer{Order: order, Shadow: shadow})
				c.Rect(fmath.R(-20, 0, 5, 5), red)
			}
		}},
		{"an outlined panel stays translucent", gfx.RGB(211, 25, 25), func(c *gfx.Canvas) {
			c.Use(gfx.Layer{Outline: gfx.Outline{Width: 2, Color: blue}})
			c.Rect(all, gfx.Color{R: 248, A: 191})
		}},
	} {
		c := gfx.NewCanvas(1, 1)
		c.Clear(grey)
		test.draw(c)
		if got := c.End().RGBAAt(0, 0); got != color.RGBA(test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
	if got := gfx.Mix(red, blue, math.NaN()); got != red {
		t.Errorf("Mix at NaN is %v", got)
	}
}

func TestCamera(t *testing.T) {
	size := image.Pt(480, 270)
	cam := gfx.Camera{Offset: fmath.V(10, 20), Zoom: 4}
	middle := fmath.V(250, 155)
	if got := cam.ToScreen(middle, size); got != fmath.V(240, 135) || cam.ToWorld(got, size) != middle {
		t.Errorf("the middle appears at %v", got)
	}
	still := cam
	cam.Shake(3, 0.5)
	cam.Shake(3, 0.5)
	farthest := 0.0
	for tick := range 70 {
		jolt := cam.ToScreen(middle, size).Sub(still.ToScreen(middle, size))
		reach := max(math.Abs(jolt.X), math.Abs(jolt.Y))
		if jolt.X != math.Round(jolt.X) || reach > max(0, 6*(1-float64(tick)/60))+0.5 {
			t.Errorf("tick %d: moved by %v", tick, jolt)
		}
		farthest = max(farthest, reach)
		cam.Step(1.0 / 120)
	}
	if farthest < 3 {
		t.Errorf("two shakes of 3 pixels moved it by only %g", farthest)
	}
}
