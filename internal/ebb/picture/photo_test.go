package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/gfx"
)

func plainPNG(t *testing.T, c color.Color) *fstest.MapFile {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, 40, 30))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

func TestAPhotographIsKnownByItsBytes(t *testing.T) {
	red, blue := color.RGBA{200, 0, 0, 255}, color.RGBA{0, 0, 200, 255}
	files := fstest.MapFS{"a.png": plainPNG(t, red), "copy.png": plainPNG(t, red)}
	load := func(name string, frame Frame) Picture {
		p, err := Loader{}.Load(files, "match.toml", name, frame)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	first := load("a.png", Frame{})
	if load("copy.png", Frame{}) != first || load("a.png", Frame{Zoom: 2}) == first {
		t.Error("a face is made once for each picture and frame")
	}
	files["a.png"] = plainPNG(t, blue)
	if got := load("a.png", Frame{}).Sprite(16).At(8, 8); got != gfx.RGB(0, 0, 200) {
		t.Errorf("a file that has changed shows %v", got)
	}
}

func TestASimulationDecodesNoPhotograph(t *testing.T) {
	var told []error
	loader := Loader{Spare: func(err error) { told = append(told, err) }}
	p, err := loader.Load(fstest.MapFS{"a.png": {Data: []byte("no picture")}}, "match.toml", "a.png", Frame{})
	if err != nil || told != nil {
		t.Fatal(err, told)
	}
	if p.Sprite(8); len(told) != 1 {
		t.Errorf("drawing it gave the errors %v", told)
	}
}

func TestOnlyTheLatestAreRemembered(t *testing.T) {
	var r recent[byte, int]
	built := ""
	for _, key := range []byte("abacab") {
		if _, err := r.get(key, 2, func() (int, error) { built += string(key); return 0, nil }); err != nil {
			t.Fatal(err)
		}
	}
	if built != "abcb" {
		t.Errorf("built %s", built)
	}
}

func TestALargePhotographIsReducedToItsMeans(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 2*leastSide+1, 2*leastSide))
	for i := 0; i < len(img.Pix); i += 4 {
		copy(img.Pix[i:], []byte{uint8(i % img.Stride / 4 % 2 * 200), uint8(i / img.Stride % 2 * 100), 7, 255})
	}
	if s := reduce(img); s.Size() != image.Pt(leastSide, leastSide) || s.At(900, 2000) != gfx.RGB(100, 50, 7) {
		t.Errorf("it is %v, with the colour %v", s.Size(), s.At(900, 2000))
	}
}
