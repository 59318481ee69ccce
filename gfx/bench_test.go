package gfx_test

import (
	"image"
	"strconv"
	"testing"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// battle draws a busy frame of the kind that Emoji Ball Battles has.
func battle(c *gfx.Canvas, zoom float64, frame int) {
	t, size := float64(frame)/60, fmath.V(float64(c.Size().X), float64(c.Size().Y))
	cam := gfx.Camera{Zoom: zoom}
	cam.Shake(4, 0.3)
	cam.Step(float64(frame%60) / 60)
	c.Begin(cam)
	c.Use(gfx.Layer{Screen: true})
	c.Gradient(fmath.Rect{Max: size}, gfx.RGB(135, 206, 235), gfx.RGB(231, 232, 233))
	for i := range 10 {
		c.Sprite(emoji.Must("☁️", 30+2*i), fmath.V(float64((i*97+frame/8)%c.Size().X), float64(i)*size.Y/11), gfx.SpriteOptions{Fade: 0.3})
	}
	outline := gfx.Outline{Width: 2, Color: gfx.RGB(0, 0, 0)}
	use := func(order int) {
		c.Use(gfx.Layer{Order: order, Outline: outline, Shadow: gfx.Shadow{Offset: image.Pt(4, 4), Color: gfx.Color{R: 90, G: 90, B: 90, A: 128}, Order: 1}})
	}
	yellow, pale := gfx.RGB(253, 205, 86), gfx.RGB(231, 232, 233)
	c.Push()
	c.Translate(size.Scale(0.5))
	for i := range 40 {
		use(2 + i%2*2)
		c.Sprite(emoji.Must([]string{"🌱", "🌷", "🌾"}[i%3], 12+i%11), fmath.V(float64(5*i-98), 100), gfx.SpriteOptions{Anchor: fmath.V(0.5, 1), Angle: fmath.Sin(t+float64(i)) / 6})
	}
	use(5)
	for _, wall := range []fmath.Rect{fmath.R(-108, -108, 216, 8), fmath.R(-108, 100, 216, 8), fmath.R(-108, -100, 8, 200), fmath.R(100, -100, 8, 200)} {
		c.Rect(wall, pale)
	}
	for i := range 4 {
		c.Push()
		c.Translate(fmath.V(fmath.Sin(t+float64(2*i)), fmath.Cos(t*float64(i+1))).Scale(70))
		c.Rotate(t * float64(i+1))
		use(3)
		c.Circle(fmath.Vec{}, 12, yellow)
		c.Sprite(emoji.Must("🐸", 22), fmath.Vec{}, gfx.SpriteOptions{Anchor: gfx.Center(), Smooth: true})
		use(6)
		c.Capsule(fmath.V(12, 0), fmath.V(20, 0), 2, yellow)
		c.Capsule(fmath.V(20, -5), fmath.V(20, 5), 1.5, yellow)
		c.Polygon([]fmath.Vec{{X: 21, Y: -3}, {X: 42, Y: -3}, {X: 47}, {X: 42, Y: 3}, {X: 21, Y: 3}}, pale)
		c.Pop()
	}
	use(7)
	for i := range 15 {
		at := fmath.Dir(float64(i) + t).Scale(float64(20 + 3*i))
		c.Circle(at, 2.5, yellow)
		c.Line(at.Perp(), at.Perp().Scale(1.2), 2, pale)
	}
	c.Pop()
	c.Use(gfx.Layer{Order: 8, Screen: true, Outline: outline})
	for side := range 2 {
		x := 8 + float64(side)*(size.X-126)
		c.RoundRect(fmath.R(x, 30, 110, 150), 6, gfx.RGB(83, 175, 239))
		for i := range 10 {
			c.Text("Damage "+strconv.Itoa(i+frame/30%10), fmath.V(x+6, float64(36+14*i)), gfx.TextOptions{Size: 7 + i%3*2, Color: []gfx.Color{{}, yellow}[i%2]})
		}
	}
	c.End()
}

func BenchmarkBattle(b *testing.B) {
	for _, view := range []struct {
		name string
		w, h int
		zoom float64
	}{{"landscape", 480, 270, 1}, {"portrait", 270, 480, 1.25}} {
		b.Run(view.name, func(b *testing.B) {
			c := gfx.NewCanvas(view.w, view.h)
			for frame := 0; b.Loop(); frame++ {
				battle(c, view.zoom, frame)
			}
		})
		b.Run(view.name+"-smooth", func(b *testing.B) {
			c := gfx.NewSmoothCanvas(view.w, view.h, 4)
			for frame := 0; b.Loop(); frame++ {
				battle(c, view.zoom, frame)
			}
		})
	}
}

func BenchmarkTileMap(b *testing.B) {
	c := gfx.NewCanvas(320, 200)
	tiles := []*gfx.Sprite{emoji.Must("🧱", 8), emoji.Must("🟩", 32).Sub(image.Rect(8, 8, 16, 16))}
	for b.Loop() {
		c.Begin(gfx.Camera{})
		for i := range 1000 {
			c.Sprite(tiles[i%7%2], fmath.V(float64(i%40*8), float64(i/40*8)), gfx.SpriteOptions{})
		}
		c.End()
	}
}

func BenchmarkImage(b *testing.B) {
	c, img := gfx.NewCanvas(480, 270), image.NewRGBA(image.Rect(0, 0, 480, 270))
	for i := range img.Pix {
		img.Pix[i] = uint8(i) | uint8(i%4/3*255)
	}
	for b.Loop() {
		c.Begin(gfx.Camera{})
		c.Image(img, fmath.Vec{})
		c.End()
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	for _, c := range []*gfx.Canvas{gfx.NewCanvas(480, 270), gfx.NewSmoothCanvas(480, 270, 2)} {
		frames := func() {
			for frame := range 5 {
				battle(c, 1.25, 17*frame)
				gfx.TextWidth("Damage "+strconv.Itoa(frame), gfx.TextOptions{})
			}
		}
		if n := testing.AllocsPerRun(2, frames); n != 0 {
			t.Errorf("%v allocations at density %d", n, c.Density())
		}
	}
}
