package glyph

import (
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"eliasnaur.com/font/roboto/robotoblack"
	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

const (
	specimenSize   = 48
	specimenMargin = 40
)

var specimenBox = image.Rect(0, 0, 1300, specimenSize+2*specimenMargin)

// Each wrong text differs from its right one in one glyph, or in the order of two.
var names = []struct{ language, font, right, wrong string }{
	{"korean", "opentype/noto/NotoSansCJK-Bold.ttc", "김민수 대 박서연", "김민수 대 박서언"},
	{"chinese", "opentype/noto/NotoSansCJK-Bold.ttc", "张伟对刘丽华", "张伟对丽刘华"},
	{"arabic", "truetype/noto/NotoSansArabic-Bold.ttf", "مُحَمَّد عبد الله (12) vs علاء", "مُحَمَّد ع\u200cبد الله (12) vs علاء"},
	{"hebrew", "truetype/noto/NotoSansHebrew-Bold.ttf", "Go אַבְרָהָם 3.5 vs (שרה)!", "Go אַבְרָהָם vs 3.5 (שרה)!"},
	{"hindi", "truetype/noto/NotoSansDevanagari-Bold.ttf", "क्षितिज शर्मा और श्रुति द्विवेदी", "क्षितिज शर्मा और श्रुति द्\u200cविवेदी"},
	{"latin", "truetype/noto/NotoSans-Bold.ttf", "ŞAMPİYON Éléphant Größe ¿Limão?", "ŞAMPIYON Éléphant Größe ¿Limão?"},
	{"russian", "truetype/noto/NotoSans-Bold.ttf", "Четвертьфинал: Орёл и Пёс", "Четвертьфинал: Орел и Пёс"},
	{"japanese", "opentype/noto/NotoSansCJK-Bold.ttc", "準々決勝 ペンギン対キツネ", "準々決勝 ペンギン対キシネ"},
	{"thai", "truetype/noto/NotoSansThai-Bold.ttf", "สมศักดิ์ น้ำผึ้ง ปิ่นญู", "สมศักดิ์ น้ำผึง ปิ่นญู"},
}

func notoFont(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.ReadFile("/usr/share/fonts/" + name)
	if err != nil {
		testenv.Missing(t, name+", from Debian's fonts-noto-core or fonts-noto-cjk")
	}
	return file
}

func specimen(f *Fonts, text string) *image.Alpha {
	out := image.NewAlpha(specimenBox)
	for _, p := range f.SetSmooth(text, false, fmath.V(specimenSize, specimenSize), fmath.V(specimenMargin, specimenMargin)).Pieces {
		b := p.Paint()
		for y := range b.Size().Y {
			for x, pixel := range b.Row(y) {
				out.Pix[out.PixOffset(int(p.Area.Min.X)+x, int(p.Area.Min.Y)+y)] |= uint8(pixel)
			}
		}
	}
	return out
}

// strays counts the solid pixels of each picture that have no ink within a pixel of them in the other.
func strays(a, b *image.Alpha) (n int) {
	for _, pair := range [][2]*image.Alpha{{a, b}, {b, a}} {
		for i, alpha := range pair[0].Pix {
			near := alpha < 200
			for j := 0; j < 9 && !near; j++ {
				near = pair[1].AlphaAt(i%a.Stride+j%3-1, i/a.Stride+j/3-1).A >= 64
			}
			if !near {
				n++
			}
		}
	}
	return n
}

// With RETAKE_SPECIMENS set to a folder, it leaves there a picture of each name, with Chromium's below.
func TestNamesMatchChromium(t *testing.T) {
	testenv.Heavy(t)
	files := map[string][]byte{"/roboto": robotoblack.TTF, "/": []byte("<!doctype html>")}
	for _, name := range names {
		files["/"+name.language] = notoFont(t, name.font)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write(files[r.URL.Path]) }))
	t.Cleanup(server.Close)
	ctx := browser.StartChromium(t, chromedp.Flag("font-render-hinting", "none"))
	if err := chromedp.Do(ctx, chromedp.Navigate(server.URL)); err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		f := with(t, nil, files["/"+name.language])
		rightToLeft := startsRightToLeft([]rune(name.right))
		theirs := inChromium(ctx, t, fmt.Sprintf(`
			for (const name of [%[1]q, "roboto"]) document.fonts.add(await new FontFace(name, "url(/" + name + ")").load());
			const c = Object.assign(document.createElement("canvas"), {width: %[2]d, height: %[3]d}).getContext("2d"), text = %[4]s;
			Object.assign(c, {font: "%[5]gpx %[1]s, roboto", direction: %[6]t ? "rtl" : "ltr", textAlign: "left", textRendering: "geometricPrecision"});
			c.fillText(text, %[7]d + c.measureText(text).actualBoundingBoxLeft, %[8]d);
			return c.canvas.toDataURL();`,
			name.language, specimenBox.Dx(), specimenBox.Dy(), strconv.QuoteToASCII(name.right),
			specimenSize*f.given[0].unit()*float64(f.given[0].parsed().Upem()), rightToLeft, specimenMargin, specimenMargin+specimenSize))
		ours := specimen(f, name.right)
		right, wrong := strays(ours, theirs), strays(specimen(f, name.wrong), theirs)
		t.Logf("%s: %d stray pixels, and %d with a mistake", name.language, right, wrong)
		if right > 5 || wrong < 30 {
			t.Errorf("%s differs from Chromium's, or a mistake would not", name.language)
		}
		if folder := os.Getenv("RETAKE_SPECIMENS"); folder != "" {
			savePair(t, filepath.Join(folder, name.language+".png"), ours, theirs)
		}
	}
}

// inChromium runs the body of an async function that returns a PNG file as a data URL.
func inChromium(ctx context.Context, t *testing.T, body string) *image.Alpha {
	t.Helper()
	_, err := chromedp.Run(ctx, chromedp.Evaluate[string](`var result = ""; (async () => {`+body+`})().then(url => result = url, e => result = String(e)); ""`))
	result := ""
	for ; err == nil && result == ""; time.Sleep(10 * time.Millisecond) {
		result, err = chromedp.Run(ctx, chromedp.Evaluate[string]("result"))
	}
	encoded, ok := strings.CutPrefix(result, "data:image/png;base64,")
	if !ok {
		t.Fatal(result, err)
	}
	img, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		t.Fatal(err)
	}
	out := image.NewAlpha(specimenBox)
	draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
	return out
}

func savePair(t *testing.T, path string, above, below *image.Alpha) {
	t.Helper()
	pair := &image.Gray{Pix: append(above.Pix, below.Pix...), Stride: above.Stride, Rect: image.Rect(0, 0, specimenBox.Dx(), 2*specimenBox.Dy())}
	var file strings.Builder
	if err := png.Encode(&file, pair); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(file.String()), 0o666); err != nil {
		t.Fatal(err)
	}
}
