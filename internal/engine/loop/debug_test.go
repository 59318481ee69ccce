package loop

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

func TestAnUprightLineIsOnePixelWideAtAnyZoom(t *testing.T) {
	const side = 240
	c, white := gfx.NewCanvas(side, side), gfx.RGB(255, 255, 255)
	for _, zoom := range []float64{1, 1.1, 1.2, 1.3, 3} {
		for at := 90.0; at < 150; at++ {
			c.Begin(gfx.Camera{Zoom: zoom})
			c.Clear(gfx.RGB(0, 0, 0))
			StrokeLine(c, fmath.V(at, -side), fmath.V(at, 2*side), 1/zoom, white)
			StrokeLine(c, fmath.V(-side, at), fmath.V(2*side, at), 1/zoom, white)
			picture, across, down := c.End(), 0, 0
			for i := range side {
				if picture.RGBAAt(i, 0) == color.RGBA(white) {
					across++
				}
				if picture.RGBAAt(0, i) == color.RGBA(white) {
					down++
				}
			}
			if across != 1 || down != 1 {
				t.Errorf("at %v and zoom %v, the lines are %d and %d pixels wide", at, zoom, across, down)
			}
		}
	}
}

func TestAnUprightLineThatWasRightKeepsItsPixels(t *testing.T) {
	draw := func(line func(*gfx.Canvas, fmath.Vec, fmath.Vec, float64, gfx.Color)) []byte {
		c := gfx.NewCanvas(8, 8)
		line(c, fmath.V(4, 0.5), fmath.V(4, 7), 1, gfx.RGB(255, 0, 0))
		line(c, fmath.V(7, 4), fmath.V(0.5, 4), 1, gfx.RGB(0, 255, 0))
		return c.End().Pix
	}
	if !bytes.Equal(draw(StrokeLine), draw((*gfx.Canvas).Line)) {
		t.Error("the nudge moved a line")
	}
}
