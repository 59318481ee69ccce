package diff

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
)

func file(t testing.TB, img image.Image) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func read(t testing.TB, data []byte) Picture {
	t.Helper()
	p, err := Read(fstest.MapFS{"a.png": {Data: data}}, "a.png")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// dotted fills a picture with one colour, and sets the pixel at 2,1 to another.
func dotted(img draw.Image, fill, dot color.Color) image.Image {
	for at := range points(img.Bounds()) {
		img.Set(at.X, at.Y, fill)
	}
	img.Set(2, 1, dot)
	return img
}

func TestColourTypeDoesNotMatter(t *testing.T) {
	r, grey := image.Rect(0, 0, 5, 4), color.Gray{Y: 0x77}
	want := read(t, file(t, dotted(image.NewRGBA(r), grey, color.White)))
	for _, img := range []draw.Image{image.NewGray(r), image.NewGray16(r), image.NewNRGBA64(r), image.NewPaletted(r, color.Palette{grey, color.White})} {
		if result := Compare(want, read(t, file(t, dotted(img, grey, color.White))), Slack{}); !result.Pass || !result.Exact() {
			t.Errorf("%T: %v", img, result)
		}
	}
}

func TestOnePixel(t *testing.T) {
	red := func(r, alpha uint16) color.NRGBA64 { return color.NRGBA64{R: r, A: alpha} }
	for _, test := range []struct {
		name    string
		a, b    color.NRGBA64
		largest float64
		hint    string
	}{
		{"one level", red(0x1010, 0xffff), red(0x1111, 0xffff), 1, "colours"},
		{"the sixteenth bit", red(0x1010, 0xffff), red(0x1011, 0xffff), 0.004, "colours"},
		{"the colour of a faint pixel", red(0x1010, 0x0101), red(0x1111, 0x0101), 1, "colours"},
		{"alpha", red(0x1010, 0xffff), red(0x1010, 0xfefe), 1, "alpha"},
		{"barely there", red(0, 0), red(0xffff, 0x0101), 1, "colours"},
		{"colour that cannot be seen", red(0xffff, 0), red(0x1010, 0), 0, ""},
	} {
		load := func(dot color.NRGBA64) Picture {
			return read(t, file(t, dotted(image.NewNRGBA64(image.Rect(0, 0, 5, 4)), color.Black, dot)))
		}
		r := Compare(load(test.a), load(test.b), Slack{})
		if r.Largest != test.largest || r.Hint.Kind != test.hint || r.Pass != (test.largest == 0) || !r.Pass && r.Box != (Box{2, 1, 1, 1}) {
			t.Errorf("%s: %v, %+v", test.name, r, r.Hint)
		}
		for _, slack := range []Slack{{Tolerance: 1}, {MaxPixels: 1}} {
			if r := Compare(load(test.a), load(test.b), slack); !r.Pass {
				t.Errorf("%s with %+v: %v", test.name, slack, r)
			}
		}
	}
}

func TestSixteenBitsWithADamagedComment(t *testing.T) {
	const headerEnd = 33
	clean := file(t, dotted(image.NewGray16(image.Rect(0, 0, 5, 4)), color.Black, color.Gray16{Y: 1}))
	damaged := bytes.Join([][]byte{clean[:headerEnd], []byte("\x00\x00\x00\x03tEXta\x00bXXXX"), clean[headerEnd:]}, nil)
	if r := Compare(read(t, clean), read(t, damaged), Slack{}); !r.Exact() {
		t.Error(r)
	}
}

func TestNoSlackForgivesASize(t *testing.T) {
	a, b := Frame(image.NewRGBA(image.Rect(0, 0, 5, 4))), Frame(image.NewRGBA(image.Rect(0, 0, 6, 3)))
	r := Compare(a, b, Slack{255, math.MaxInt32})
	if r.Pass || r.Pixels != 5+3 || r.Hint.Text != "the size changed from 5x4 to 6x3" {
		t.Errorf("%v, %+v", r, r.Hint)
	}
	if size := Draw(a, b, Slack{}, r.Box).Rect.Size(); size != image.Pt(6, 4) {
		t.Errorf("the diff image is %v", size)
	}
}

// TestAgreesWithPlainLoop holds Compare, which skips equal rows, to the definitions.
func TestAgreesWithPlainLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := image.Rect(0, 0, rapid.IntRange(1, 12).Draw(t, "width"), rapid.IntRange(1, 12).Draw(t, "height"))
		a, b := image.NewRGBA(r), image.NewRGBA(r)
		dotted(a, color.White, color.Black)
		dotted(b, color.White, color.Black)
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(b.Pix)/4*3-1), 0, 8).Draw(t, "channels") {
			b.Pix[i/3*4+i%3] = rapid.Byte().Draw(t, "value")
		}
		slack := Slack{rapid.IntRange(0, 255).Draw(t, "tolerance"), rapid.IntRange(0, 3).Draw(t, "pixels")}
		changed, box, largest, squares := map[int]bool{}, image.Rectangle{}, 0, 0
		for i := range a.Pix {
			d := int(max(a.Pix[i], b.Pix[i]) - min(a.Pix[i], b.Pix[i]))
			largest, squares = max(largest, d), squares+d*d
			if x, y := i/4%r.Dx(), i/4/r.Dx(); d > slack.Tolerance {
				changed[i/4], box = true, box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		got := Compare(Frame(a), Frame(b), slack)
		if got.Pixels != len(changed) || got.Box.Rect() != box || got.Largest != float64(largest) || got.Pass != (len(changed) <= slack.MaxPixels) {
			t.Fatalf("got %v; want %d pixels in %v, largest %d", got, len(changed), box, largest)
		}
		if psnr := 10 * math.Log10(255*255*3*float64(r.Dx()*r.Dy())/float64(squares)); squares > 0 && math.Abs(got.PSNR-psnr) > 0.006 {
			t.Fatalf("PSNR %v, want %v", got.PSNR, psnr)
		}
		marked, pink := Draw(Frame(a), Frame(b), slack, got.Box), color.RGBA{255, 45, 125, 255}
		for at := range points(r) {
			if (marked.RGBAAt(at.X, at.Y) == pink) != changed[at.Y*r.Dx()+at.X] {
				t.Fatalf("the diff image is wrong at %v", at)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	r := image.Rect(0, 0, 3, 2)
	f.Add(file(f, image.NewGray16(r)))
	f.Add(file(f, image.NewNRGBA64(r)))
	f.Add(file(f, image.NewNRGBA(r)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := Read(fstest.MapFS{"a": {Data: data}}, "a"); err == nil && !Compare(p, p, Slack{}).Exact() {
			t.Error("a picture differs from itself")
		}
	})
}

func BenchmarkCompareEqual(b *testing.B) {
	x, y := Frame(image.NewRGBA(image.Rect(0, 0, 480, 270))), Frame(image.NewRGBA(image.Rect(0, 0, 480, 270)))
	for b.Loop() {
		Compare(x, y, Slack{})
	}
}

func TestABackgroundInsideBarsIsNotALayer(t *testing.T) {
	screen := func(thing image.Rectangle) Picture {
		img := image.NewRGBA(image.Rect(0, 0, 60, 40))
		draw.Draw(img, img.Rect, image.Black, image.Point{}, draw.Src)
		draw.Draw(img, img.Rect.Inset(4), image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
		draw.Draw(img, thing, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
		return Frame(img)
	}
	if r := Compare(screen(image.Rect(10, 10, 20, 20)), screen(image.Rect(10, 10, 30, 20)), Slack{}); r.Hint.Kind == "order" {
		t.Errorf("a thing that grew gets the hint %q", r.Hint.Text)
	}
}
