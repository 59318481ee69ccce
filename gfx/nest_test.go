package gfx_test

import (
	"image"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
)

func TestANestedPictureIsWhatItWouldBeAlone(t *testing.T) {
	for _, alone := range []*gfx.Canvas{gfx.NewCanvas(131, 45), gfx.NewSmoothCanvas(131, 45, 2)} {
		outer := alone.Blank()
		for seed := range rounds(100) {
			inner := func(c *gfx.Canvas) {
				s := newScene(seed)
				s.all = true
				s.frame(c)
			}
			inner(alone)
			outer.Begin(gfx.Camera{Zoom: 2})
			outer.Circle(fmath.V(60, 20), 9, red)
			outer.Use(gfx.Layer{Order: 5, Screen: true})
			raster.Nest(outer, alone.Size(), func() { inner(outer) })
			if at, differs := firstDifference(outer.End(), alone.End()); differs {
				t.Fatalf("density %d, seed %d: pixel %v differs", alone.Density(), seed, at)
			}
			if got, want := raster.HintsOf(outer).Scroll, raster.HintsOf(alone).Scroll; got != want {
				t.Fatalf("seed %d: the scroll is %v, want %v", seed, got, want)
			}
		}
	}
}

func TestNest(t *testing.T) {
	dot := func(c *gfx.Canvas, x, y float64, col gfx.Color) { c.Rect(fmath.R(x, y, 1, 1), col) }
	checkDrawings(t, []drawing{
		{"its own background, size and camera", "..... .RBG. .WBB. .....", func(c *gfx.Canvas) {
			c.Begin(gfx.Camera{Offset: fmath.V(-1, -1)})
			raster.Nest(c, image.Pt(3, 2), func() {
				c.Begin(gfx.Camera{Offset: fmath.V(5, 0)})
				c.Clear(blue)
				dot(c, 5, 1, white)
				dot(c, 4, 1, white)
				c.Use(gfx.Layer{Screen: true})
				dot(c, 0, 0, red)
				dot(c, float64(c.Size().X-1), 0, green)
			})
		}},
		{"one group, between the layer's own drawing", "BGRW", func(c *gfx.Canvas) {
			c.Use(gfx.Layer{Order: 1})
			dot(c, 3, 0, white)
			c.Use(gfx.Layer{})
			c.Rect(fmath.R(0, 0, 4, 1), red)
			raster.Nest(c, c.Size(), func() {
				c.Use(gfx.Layer{Order: 9})
				c.Rect(fmath.R(1, 0, 3, 1), green)
				c.Use(gfx.Layer{Order: -9})
				c.Rect(fmath.R(0, 0, 2, 1), blue)
			})
			dot(c, 2, 0, red)
		}},
		{"effects are scaled, and stay inside", "WWGGBB. WWGGBB. .......", func(c *gfx.Canvas) {
			c.Scale(fmath.V(2, 2))
			raster.Nest(c, image.Pt(3, 1), func() {
				c.Clear(blue)
				c.Use(gfx.Layer{Outline: gfx.Outline{Width: 1, Color: green}})
				dot(c, 0, 0, white)
			})
		}},
		{"turned, clipped and twice over", ".B .W ..", func(c *gfx.Canvas) {
			c.Clip(fmath.R(0, 0, 2, 2))
			c.Translate(fmath.V(2, 0))
			c.Rotate(fmath.Tau / 4)
			raster.Nest(c, image.Pt(3, 1), func() {
				c.Pop() // nothing of the outer picture's is within reach
				c.Clear(blue)
				c.Translate(fmath.V(1, 0))
				raster.Nest(c, image.Pt(9, 9), func() { c.Clear(white) })
			})
		}},
		{"recoloured", "RR", func(c *gfx.Canvas) {
			c.Use(gfx.Layer{Recolor: red})
			raster.Nest(c, c.Size(), func() { dot(c, 0, 0, white) })
		}},
	})
}

func TestANestedPictureIsRepaintedOnlyWhereItChanges(t *testing.T) {
	c := gfx.NewSmoothCanvas(200, 200, 2)
	for frame := range 2 {
		c.Begin(gfx.Camera{})
		raster.Nest(c, c.Size(), func() { c.Circle(fmath.V(float64(24+frame), 20), 2, white) })
		c.End()
	}
	if got := raster.HintsOf(c).Changed; len(got) != 1 || got[0] != image.Rect(32, 32, 64, 48) {
		t.Errorf("changed: %v", got)
	}
}
