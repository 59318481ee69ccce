package gfx_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

func canvasOfEachLook() []*gfx.Canvas {
	return []*gfx.Canvas{gfx.NewCanvas(300, 60), gfx.NewSmoothCanvas(300, 60, 2)}
}

// brightness returns the sum of the red in a picture, in pixels, and where its middle is.
func brightness(img *image.RGBA) (sum float64, middle fmath.Vec) {
	for i := 0; i < len(img.Pix); i += 4 {
		red := float64(img.Pix[i]) / 255
		sum, middle = sum+red, middle.Add(fmath.V(float64(i%img.Stride/4), float64(i/img.Stride)).Scale(red))
	}
	return sum, middle.Scale(1 / sum)
}

// A new hash means new baselines for users, and so a line in the changelog.
func TestTextKeepsItsPixelsAndWidths(t *testing.T) {
	hash := sha256.New()
	for _, text := range []string{
		"WAVY fight 0123, Zoe\u0308 Łódź Việt", " Привет\tΕλλάδα\u00a0 ", "カエル対狐\u3000鬱…×", "☀\ufe0e♥★→© 🈚\u202eabc\u200d\r", "\u0301a\u0323\xff\n\nb",
	} {
		for _, size := range []int{0, 3, 8, 10, 11, 14, 29, 300} {
			for i, scale := range []float64{1, 1.3, 2} {
				o := gfx.TextOptions{Size: size, Light: i == 1, Align: gfx.Align(i), Color: gfx.Color{R: uint8(100 * i), A: uint8(90 * i)}}
				c := gfx.NewCanvas(300, 60)
				c.Rotate(float64(size%2) / 10)
				c.Scale(fmath.V(scale, scale))
				c.Text(text, fmath.V(70.4*float64(i), 4.6), o)
				_, _ = fmt.Fprintln(hash, gfx.TextWidth(text, o), sha256.Sum256(c.End().Pix))
			}
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "2b21e5a4f0f37315" {
		t.Errorf("the hash is %s", got)
	}
}

func TestSmoothTextStaysWithinItsMeasure(t *testing.T) {
	for _, text := range []string{"1", "Illinois", "WAVY 38", "武蔵と小次郎", "محمد 12", "a🐸", "한"} {
		for size := 6; size <= 20; size++ {
			o := gfx.TextOptions{Size: size, Align: gfx.Align(size % 3), Light: size%4 == 0}
			c := gfx.NewSmoothCanvas(400, 50, 2)
			c.Text(text, fmath.V(200, 10), o)
			width := 2 * gfx.TextWidth(text, o)
			left := 400 - []int{0, width / 2, width}[o.Align]
			if got := ink(c.End()); got.Min.X < left || got.Max.X > left+width || got.Dx() < width*3/4-1 {
				t.Errorf("%q in %+v: ink in %v, but the measure is %d from %d", text, o, got, width, left)
			}
		}
	}
}

func TestSmoothTextMovesByPartsOfAPixel(t *testing.T) {
	draw := func(by fmath.Vec) (float64, fmath.Vec) {
		c := gfx.NewSmoothCanvas(100, 40, 4)
		c.Translate(fmath.V(20, 20))
		c.Text("Frog", by, gfx.TextOptions{})
		return brightness(c.End())
	}
	area, start := draw(fmath.Vec{})
	for step := -8; step <= 8; step++ {
		by := fmath.V(float64(step)/16, float64(-step)/8)
		if sum, middle := draw(by); middle.Sub(start).Sub(by.Scale(4)).Len() > 0.03 || math.Abs(sum/area-1) > 0.005 {
			t.Errorf("moved by %v, its middle moved %v and its area became %g of %g", by.Scale(4), middle.Sub(start), sum, area)
		}
	}
}

func TestTextCanVanishWithoutAJump(t *testing.T) {
	for _, c := range canvasOfEachLook() {
		last := -1.0
		for _, fade := range []float64{0, 0.5, 0.99, 0.9999, 1} {
			c.Begin(gfx.Camera{})
			c.Clear(gfx.RGB(128, 128, 128))
			c.Text("Frog", fmath.V(5, 5), gfx.TextOptions{Size: 20, Color: gfx.RGB(0, 0, 0), Fade: fade})
			sum, _ := brightness(c.End())
			if sum < last || fade > 0.999 && bytes.ContainsFunc(c.End().Pix, func(r rune) bool { return r < 128 }) {
				t.Errorf("black text comes back at Fade %g", fade)
			}
			if last = sum; sum > 128.01/255*float64(len(c.End().Pix)/4) {
				t.Errorf("black text is light at Fade %g", fade)
			}
		}
		c.Begin(gfx.Camera{})
		c.Translate(fmath.V(20, 20))
		c.Scale(fmath.Vec{})
		c.Text("Frog", fmath.Vec{}, gfx.TextOptions{Size: 20})
		if got := ink(c.End()); !got.Empty() {
			t.Errorf("text scaled to nothing covers %v", got)
		}
	}
}

func TestAnEmojiInALineKeepsItsColours(t *testing.T) {
	for _, c := range canvasOfEachLook() {
		c.Text("I🍅", fmath.V(5, 9), gfx.TextOptions{Size: 20, Color: gfx.RGB(0, 0, 255)})
		if got := ink(c.End()).Size().Div(c.Density()); got.X < 24 || got.X > 27 || got.Y < 22 || got.Y > 27 {
			t.Errorf("the red of a tomato in blue text covers %v", got)
		}
	}
}

func TestJapaneseIsHeavyBesideHeavyLatin(t *testing.T) {
	for _, c := range canvasOfEachLook() {
		area := func(o gfx.TextOptions) float64 {
			c.Begin(gfx.Camera{})
			c.Text("カエルと小次郎", fmath.V(5, 9), o)
			sum, _ := brightness(c.End())
			return sum
		}
		if heavy, light := area(gfx.TextOptions{Size: 9}), area(gfx.TextOptions{Size: 9, Light: true}); heavy < 1.3*light {
			t.Errorf("density %d: heavy has %g pixels of ink, and light %g", c.Density(), heavy, light)
		}
	}
}

func TestTheCanvasFontLastsOneFrame(t *testing.T) {
	mono, err := (*gfx.Font)(nil).With(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	c := gfx.NewCanvas(300, 60)
	width := func(canvas, own *gfx.Font) int {
		c.Begin(gfx.Camera{})
		if canvas != nil {
			c.SetFont(canvas)
		}
		c.Text("Hill H", fmath.V(5, 9), gfx.TextOptions{Size: 20, Font: own})
		return ink(c.End()).Dx()
	}
	wide, usual := gfx.TextWidth("Hill H", gfx.TextOptions{Size: 20, Font: mono}), gfx.TextWidth("Hill H", gfx.TextOptions{Size: 20})
	if got := []int{width(mono, nil), width(nil, nil), width(nil, mono)}; wide <= usual || !slices.Equal(got, []int{wide, usual, wide}) {
		t.Errorf("drawn %v; measured %d and %d", got, wide, usual)
	}
}

func TestWrap(t *testing.T) {
	o := gfx.TextOptions{Size: 12}
	for _, c := range []struct{ text, room, want string }{
		{"one two  three\r\n\nsix", "one two", "one two|three||six"},
		{"well-known", "known", "well-|known"},
		{"a HHHHHHH b", "HHH", "a|HHH|HHH|H b"},
		{"ああ。ああ", "ああ", "あ|あ。|ああ"},
		{"👩🏽‍🚀👩🏽‍🚀 e\u0301", "", "👩🏽‍🚀|👩🏽‍🚀|e\u0301"},
		{"محمدعلي go علي", "محمدعلي", "محمدعلي|\u200fgo علي"},
		{"", "a", ""},
		{strings.Repeat("H", 3000), strings.Repeat("H", 30), strings.Repeat("|"+strings.Repeat("H", 30), 100)[1:]},
	} {
		if got := strings.Join(gfx.Wrap(c.text, gfx.TextWidth(c.room, o), o), "|"); got != c.want {
			t.Errorf("%.40q: got %.80q, want %.80q", c.text, got, c.want)
		}
	}
}

func TestShapedTextIsTheSameOnOtherCPUs(t *testing.T) {
	testenv.Heavy(t)
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs Linux on amd64")
	}
	testenv.UsesSource(t)
	var fonts []string
	for _, name := range []string{"truetype/noto/NotoSansHebrew-Regular.ttf", "truetype/noto/NotoSansDevanagari-Bold.ttf", "truetype/noto/NotoSansThai-Regular.ttf", "opentype/noto/NotoSansCJK-Bold.ttc"} {
		fonts = append(fonts, "/usr/share/fonts/"+name)
		if _, err := os.Stat("/usr/share/fonts/" + name); err != nil {
			testenv.Missing(t, name+", from Debian's fonts-noto-core or fonts-noto-cjk")
		}
	}
	fonts = append(fonts, "../internal/engine/glyph/testdata/bars.ttf")
	hashes := func(env, tags string, emulator ...string) string {
		binary := filepath.Join(t.TempDir(), "scripts")
		build := exec.Command("go", "build", "-tags", tags, "-o", binary, "./testdata/scripts")
		build.Env = append(os.Environ(), "CGO_ENABLED=0", env)
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		command := slices.Concat(emulator, []string{binary}, fonts)
		out, err := exec.Command(command[0], command[1:]...).CombinedOutput()
		if bytes.Contains(out, []byte("microarchitecture")) {
			testenv.Missing(t, "a CPU that runs "+env)
		} else if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return string(out)
	}
	want := hashes("GOAMD64=v1", "")
	if got := hashes("GOAMD64=v3", "purego"); got != want || strings.Count(want, "\n") != 12 {
		t.Errorf("v3 with purego gives\n%swant\n%s", got, want)
	}
	if got := hashes("GOARCH=arm64", "", testenv.Program(t, "qemu-aarch64-static", "qemu-aarch64")); got != want {
		t.Errorf("arm64 gives\n%swant\n%s", got, want)
	}
}

// BenchmarkSmoothText draws a banner that stands still, drifts, or grows and so is filled anew in each frame.
func BenchmarkSmoothText(b *testing.B) {
	for _, c := range []struct {
		name        string
		drift, grow float64
	}{{"still", 0, 0}, {"drifting", 0.37, 0}, {"growing", 0, 0.01}} {
		b.Run(c.name, func(b *testing.B) {
			canvas := gfx.NewSmoothCanvas(480, 270, 4)
			for frame := 0; b.Loop(); frame = (frame + 1) % 100 {
				canvas.Begin(gfx.Camera{})
				canvas.Scale(fmath.V(1, 1).Scale(1 + c.grow*float64(frame)))
				canvas.Text("Frog wins!", fmath.V(9+c.drift*float64(frame), 9), gfx.TextOptions{Size: 24})
			}
		})
	}
}
