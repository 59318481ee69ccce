package gfx_test

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

func ink(img *image.RGBA) (box image.Rectangle) {
	for i := 0; i < len(img.Pix); i += 4 {
		if x, y := i%img.Stride/4, i/img.Stride; img.Pix[i] != 0 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func written(s string, at fmath.Vec, scale float64, o gfx.TextOptions) *image.RGBA {
	c := gfx.NewCanvas(300, 140)
	c.Translate(at)
	c.Scale(fmath.V(scale, scale))
	c.Text(s, fmath.Vec{}, o)
	return c.End()
}

func TestTextFillsTheBoxThatItPromises(t *testing.T) {
	for size := 6; size <= 40; size++ {
		o := gfx.TextOptions{Size: size, Align: gfx.Align(size % 3), Light: size%4 == 0}
		width := gfx.TextWidth("HOE\nI", o)
		left := 150 - []int{0, width / 2, width}[o.Align]
		want := image.Rect(left, 10, left+width, 10+(3*size+1)/2+size)
		if got := ink(written("HOE\r\nI", fmath.V(150, 10), 1, o)); got != want {
			t.Errorf("%+v: ink in %v, want %v", o, got, want)
		}
	}
}

func TestScaledTextIsSetAnew(t *testing.T) {
	at := fmath.V(5.2, 9)
	if !bytes.Equal(written("Frog 12", at, 1.25, gfx.TextOptions{Size: 12}).Pix, written("Frog 12", at, 1, gfx.TextOptions{Size: 15}).Pix) {
		t.Error("size 12 scaled by 1.25 is not size 15")
	}
	if got := ink(written("I", fmath.Vec{}, 10, gfx.TextOptions{})); got != image.Rect(0, 0, 30, 70) {
		t.Errorf("the pixel font scaled by 10 covers %v", got)
	}
	if got := ink(written("I", fmath.V(0, -900), 1, gfx.TextOptions{Size: 1000})); got.Max.Y != 100 {
		t.Errorf("size 1000 ends at %d", got.Max.Y)
	}
}

func TestTheEndOfAVeryLongLineShows(t *testing.T) {
	at, o := fmath.V(290, 9), gfx.TextOptions{Size: 12, Align: gfx.AlignRight}
	if !bytes.Equal(written(strings.Repeat("word ", 5000), at, 1, o).Pix, written(strings.Repeat("word ", 10), at, 1, o).Pix) {
		t.Error("it differs from the end of a short one")
	}
}

func TestDecomposedAccentsDrawTheSame(t *testing.T) {
	for _, size := range []int{7, 12} {
		at, o := fmath.V(5, 9), gfx.TextOptions{Size: size}
		composed := written("Zoë Émile ガ й", at, 1, o)
		if !bytes.Equal(composed.Pix, written("Zoe\u0308 E\u0301mile カ\u3099 и\u0306", at, 1, o).Pix) || ink(composed).Min.Y >= 9 {
			t.Errorf("size %d", size)
		}
	}
}

func TestUndrawable(t *testing.T) {
	for text, want := range map[string]string{
		"Zoe\u0308 Łódź Việt Привет Ελλάδα カエル対狐\u3000…×\t\r\n\u200d": "",
		"a🐸b한 سلام 한\U0001fae9": "한\U0001fae9",
	} {
		if got := string(gfx.Undrawable(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("Zoe\u0308\u0323 í\tカ\u3099\n\xff", 7)
	f.Add("\u0301 \u0301\u212a鬱 🐸", 12)
	f.Add("\u2067مُح\u200dمد\u2029 (١٢) \u202eש\ufe0f 🇯\u200d🔥", 9)
	f.Fuzz(func(t *testing.T, s string, size int) {
		o := gfx.TextOptions{Size: size % 50}
		if width := gfx.TextWidth(s, o); width < 0 || !written(s, fmath.V(5, 9), 1, o).Opaque() {
			t.Errorf("width %d, or a frame that is not opaque", width)
		}
		gfx.Undrawable(s)
		gfx.Wrap(s, 40, o)
		gfx.NewSmoothCanvas(99, 40, 2).Text(s, fmath.V(5, 9), o)
	})
}
