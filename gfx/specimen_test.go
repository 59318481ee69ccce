package gfx_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

var update = flag.Bool("update", false, "rewrite the picture in docs/drawing.md")

func specimen() *image.RGBA {
	c, black, yellow := gfx.NewCanvas(320, 180), gfx.RGB(0, 0, 0), gfx.RGB(253, 205, 86)
	c.Gradient(fmath.R(0, 0, 320, 180), gfx.RGB(135, 206, 235), gfx.RGB(231, 232, 233))
	c.Text("Light, for running text, with no outline.", fmath.V(10, 163), gfx.TextOptions{Size: 9, Light: true, Color: black})

	outline := gfx.Outline{Width: 2, Color: black}
	c.Use(gfx.Layer{Outline: outline, Shadow: gfx.Shadow{Offset: image.Pt(4, 4), Color: gfx.Fade(black, 0.3)}})
	c.Rect(fmath.R(12, 12, 26, 26), yellow)
	c.RoundRect(fmath.R(52, 12, 34, 26), 7, gfx.RGB(83, 175, 239))
	c.Circle(fmath.V(113, 25), 13, gfx.RGB(223, 37, 64))
	c.Ring(fmath.V(153, 25), 11, 4, white)
	c.Line(fmath.V(182, 36), fmath.V(206, 14), 4, gfx.RGB(122, 179, 87))
	c.Capsule(fmath.V(226, 18), fmath.V(252, 32), 6, gfx.RGB(172, 144, 216))
	var star []fmath.Vec
	for i := range 10 {
		star = append(star, fmath.Dir(fmath.Mul(float64(i)-2.5, fmath.Tau/10)).Scale(float64(17-i%2*9)).Add(fmath.V(288, 26)))
	}
	c.Polygon(star, gfx.RGB(255, 172, 51))
	for i, o := range []gfx.SpriteOptions{{}, {Angle: 0.5}, {Angle: 0.5, Smooth: true}, {FlipY: true}, {Scale: fmath.V(1.3, 0.7)}, {Tint: gfx.RGB(255, 130, 130)}, {Flash: 0.7}, {Fade: 0.6}} {
		o.Anchor = gfx.Center()
		c.Sprite(emoji.Must("🦊", 26), fmath.V(float64(25+38*i), 65), o)
	}

	c.Use(gfx.Layer{Outline: outline})
	c.Text("Size 7 is a pixel font: 0123456789 × 45° … déjà vu ♥", fmath.V(10, 92), gfx.TextOptions{})
	x := 10
	for _, size := range []int{9, 12, 16, 20} {
		label, o := fmt.Sprint("Size ", size), gfx.TextOptions{Size: size, Color: yellow}
		c.Text(label, fmath.V(float64(x), float64(131-size)), o)
		x += gfx.TextWidth(label, o) + 12
	}
	c.Text("Zoë  Лягушка  Βάτραχος  カエル対狐", fmath.V(10, 141), gfx.TextOptions{Size: 12})

	large := gfx.NewCanvas(3*320, 3*180)
	large.Scale(fmath.V(3, 3))
	large.Image(c.End(), fmath.Vec{})
	return large.End()
}

// sampler draws things that show how the two looks differ.
func sampler(c *gfx.Canvas) {
	black, yellow := gfx.RGB(0, 0, 0), gfx.RGB(253, 205, 86)
	c.Gradient(fmath.R(0, 0, 160, 150), gfx.RGB(70, 110, 170), gfx.RGB(200, 220, 235))
	var wave, loop []fmath.Vec
	for i := range 40 {
		t := float64(i)
		wave = append(wave, fmath.V(8+fmath.Mul(t, 1.6), 96+fmath.Mul(9, fmath.Sin(t/4))))
		loop = append(loop, fmath.V(104+fmath.Mul(18, fmath.Sin(t/7)), 96+fmath.Mul(11, fmath.Sin(t/3.5))))
	}
	c.Trail(wave, 9, gfx.Fade(gfx.RGB(223, 37, 64), 0.6))
	c.Polyline(loop, 5, gfx.Fade(black, 0.5))
	for i := range 12 {
		c.Arc(fmath.V(143, 96), 6.5, fmath.Mul(float64(i), fmath.Tau/12), fmath.Mul(float64(i+1), fmath.Tau/12), 13, gfx.HSV(float64(30*i), 0.8, 1))
	}
	c.SetBlend(gfx.Add)
	c.Glow(fmath.V(138, 58), 22, gfx.RGB(255, 190, 90))
	c.SetBlend(gfx.Normal)

	c.Use(gfx.Layer{Outline: gfx.Outline{Width: 2, Color: black}, Shadow: gfx.Shadow{Offset: image.Pt(3, 3), Color: gfx.Fade(black, 0.35)}})
	c.Rect(fmath.R(10, 10, 22, 22), yellow)
	c.RadialGradient(fmath.V(58, 21), 12, white, gfx.RGB(223, 37, 64))
	c.Arc(fmath.V(96, 21), 10, -1.5, 3, 5, gfx.RGB(122, 179, 87))
	c.Polygon([]fmath.Vec{{X: 120, Y: 32}, {X: 126, Y: 14}, {X: 152, Y: 8}, {X: 136, Y: 22}}, gfx.RGB(231, 232, 233))
	c.Sprite(emoji.Must("🦊", 26), fmath.V(22, 58), gfx.SpriteOptions{Anchor: gfx.Center(), Angle: 0.3, Smooth: true})
	c.Push()
	c.ClipCircle(fmath.V(58, 58), 13)
	c.Sprite(emoji.Must("🏞️", 30), fmath.V(58, 58), gfx.SpriteOptions{Anchor: gfx.Center()})
	c.Pop()
	c.Sprite(gfx.NewSprite(emoji.Must("🍄", 12).Image()), fmath.V(84, 46), gfx.SpriteOptions{Scale: gfx.ScaleBy(2)})
	c.Text(fmt.Sprint("Density ", c.Density()), fmath.V(80, 122), gfx.TextOptions{Size: 14, Color: yellow, Align: gfx.AlignCenter})
}

func bothLooks() *image.RGBA {
	pixel, smooth, both := gfx.NewCanvas(160, 150), gfx.NewSmoothCanvas(160, 150, 3), gfx.NewCanvas(2*480+8, 450)
	sampler(pixel)
	sampler(smooth)
	both.Image(smooth.End(), fmath.V(488, 0))
	both.Scale(fmath.V(3, 3))
	both.Image(pixel.End(), fmath.Vec{})
	return both.End()
}

// The pictures in the manual are also baselines.
func TestSpecimen(t *testing.T) {
	checkPicture(t, "../docs/images/drawing.png", specimen())
	checkPicture(t, "../docs/images/looks.png", bothLooks())
}

func checkPicture(t *testing.T, path string, got *image.RGBA) {
	t.Helper()
	if *update {
		var file bytes.Buffer
		if err := png.Encode(&file, got); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	stored, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	want := image.NewRGBA(got.Rect)
	draw.Draw(want, want.Rect, stored, image.Point{}, draw.Src)
	if at, differs := firstDifference(got, want); differs {
		t.Errorf("pixel %v differs from %s; if that is intended, run with -update", at, path)
	}
}
