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

// The picture in the manual is also a baseline.
func TestSpecimen(t *testing.T) {
	const path = "../docs/images/drawing.png"
	got := specimen()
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
