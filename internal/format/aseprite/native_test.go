package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func words(numbers ...int) (b []byte) {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint16(b, uint16(n))
	}
	return b
}

func longs(numbers ...int) (b []byte) {
	for _, n := range numbers {
		b = append(b, words(n, n>>16)...)
	}
	return b
}

func text(s string) []byte { return append(words(len(s)), s...) }

func deflate(data []byte) []byte {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}

// sized is a frame or a chunk: its length, its kind and its parts.
func sized(kind int, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(longs(len(body)+6), words(kind), body)
}

func frameOf(milliseconds int, chunks ...[]byte) []byte {
	return sized(frameMagic, words(len(chunks), milliseconds, 0), longs(0), slices.Concat(chunks...))
}

// fileOf is a sprite of 2x2 pixels whose clear index is 1, with opacity on for layers and groups.
func fileOf(bits int, frames ...[]byte) []byte {
	header := slices.Concat(longs(0), words(fileMagic, len(frames), 2, 2, bits), longs(3), words(70), longs(0, 0, 1), make([]byte, 96))
	return slices.Concat(header, slices.Concat(frames...))
}

func layerOfKind(flags, kind, level, mode, opacity int) []byte {
	return sized(layerChunk, words(flags, kind, level, 0, 0, mode), longs(opacity), text("L"), longs(0))
}

func celOf(layer, x, raise, kind int, parts ...[]byte) []byte {
	return sized(celChunk, words(layer, x, 0), []byte{255}, words(kind, raise), make([]byte, 5), slices.Concat(parts...))
}

// dot is a cel of one pixel in the top row.
func dot(layer, x, raise int, pixel ...byte) []byte {
	return celOf(layer, x, raise, 2, words(1, 1), deflate(pixel))
}

func userData(s string) []byte { return sized(userDataChunk, longs(1), text(s)) }

func parseNative(data []byte) (*Sheet, error) {
	return Read(fstest.MapFS{"s.ASE": {Data: data}}, "s.ASE")
}

var (
	plain   = layerOfKind(1, 0, 0, normal, 255)
	rgbs    = sized(paletteChunk, longs(3, 0, 2, 0, 0), words(0), []byte{255, 0, 0, 255}, words(1), []byte{0, 255, 0, 255}, text("green"), words(0), []byte{0, 0, 255, 255})
	tileRow = deflate([]byte{1, 1, 1, 1, 0, 2, 1, 1}) // tile 1 has red and blue in its top row
	tileset = sized(tileSetChunk, longs(0, 6, 2), words(2, 2), make([]byte, 16), text("T"), longs(len(tileRow)), tileRow)
)

func tileCel(cell int) []byte {
	return celOf(0, 0, 0, 3, words(1, 1, 32), longs(1<<29-1, 1<<29, 1<<30, -1<<31), make([]byte, 10), deflate(longs(cell)))
}

// natives maps each file to the pixels of all its frames, row by row.
func natives() map[string]string {
	red, blue := []byte{255, 0, 0, 255}, []byte{0, 0, 255, 255}
	files := map[string]string{}
	add := func(want string, bits int, frames ...[]byte) { files[string(fileOf(bits, frames...))] = want }
	add("R... .R..", 32, frameOf(1, plain, dot(0, 0, 0, red...)), frameOf(1, celOf(0, 1, 0, 1, words(0))))
	add("B... R...", 32, frameOf(1, plain, plain, dot(1, 0, 0, blue...), dot(0, 0, 0, red...)), frameOf(1, dot(0, 0, 1, red...), dot(1, 0, 0, blue...)))
	add("B...", 32, frameOf(1, plain, celOf(0, -1, 0, 0, words(2, 1), red, blue)))
	add(".B..", 32, frameOf(1, layerOfKind(0, 1, 0, 0, 255), layerOfKind(1, 0, 1, 0, 255), plain, layerOfKind(65, 0, 0, 0, 255),
		dot(1, 0, 0, red...), dot(2, 1, 0, blue...), dot(3, 1, 0, red...)))
	add("{127 0 128 255}{0 0 255 128}..", 32, frameOf(1, plain, layerOfKind(1, 0, 0, 0, 128), dot(0, 0, 0, red...), celOf(1, 0, 0, 0, words(2, 1), blue, blue)))
	add("{9 9 9 200}...", 16, frameOf(1, plain, dot(0, 0, 0, 9, 200)))
	add("R.B.", 8, frameOf(1, rgbs, plain, celOf(0, 0, 0, 0, words(2, 2), []byte{0, 1, 2, 77})))
	add("G...", 8, frameOf(1, rgbs, layerOfKind(9, 0, 0, 0, 255), dot(0, 0, 0, 1)))
	add("B...", 8, frameOf(1, sized(sixBitPaletteChunk, words(1), []byte{2, 1, 0, 0, 63}), plain, dot(0, 0, 0, 2)))
	add("RB.. BR.. ..RB R.B. ....", 8, frameOf(1, rgbs, tileset, layerOfKind(1, 2, 0, 0, 255), tileCel(1)),
		frameOf(1, tileCel(1|1<<29)), frameOf(1, tileCel(1|1<<30)), frameOf(1, tileCel(1|-1<<31)), frameOf(1, tileCel(5)))
	return files
}

func TestNativePixels(t *testing.T) {
	letters := map[color.NRGBA]string{{}: ".", {R: 255, A: 255}: "R", {G: 255, A: 255}: "G", {B: 255, A: 255}: "B"}
	for data, want := range natives() {
		s, err := parseNative([]byte(data))
		if err != nil {
			t.Fatalf("%s: %v", want, err)
		}
		var got []string
		for _, frame := range s.Frames {
			line := ""
			for i := range 4 {
				at := frame.Cels[0].Source.Min.Add(image.Pt(i%2, i/2))
				c := s.pixels.NRGBAAt(at.X, at.Y)
				if line += letters[c]; letters[c] == "" {
					line += fmt.Sprint(c)
				}
			}
			got = append(got, line)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

var annotated = fileOf(32,
	frameOf(0, layerOfKind(0, 0, 0, 0, 255), userData("the layer's"), layerOfKind(1, 1, 0, multiply, 255),
		sized(tagsChunk, words(1), longs(0, 0), words(0, 1), []byte{1}, words(2), make([]byte, 10), text("back")), userData("the tag's"),
		sized(sliceChunk, longs(2, 2, 0), text("hit"), longs(0, 0, 0, 0, 0, 7, 7, 1, -1, 0, 2, 1, 7, 7)), userData("00FF")),
	frameOf(30, dot(0, 0, 0, 1, 2, 3, 4), sized(0x2006), userData("move 2 0")))

func TestNativeTagsSlicesAndData(t *testing.T) {
	s, err := parseNative(annotated)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(s.Frames[0].Milliseconds, s.Frames[1].Milliseconds, s.Frames[0].Data, s.Frames[1].Data, s.Tags, s.Slices[0].Data, s.Slices[0].Bounds(1), len(s.Warnings))
	if want := "70 30 [] [move 2 0] [{back [1 0 1 0] false}] 00FF (-1,0)-(1,1) 1\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The values are worked from the W3C's formulas for a backdrop of (0.2, 0.4, 0.8) and a source of (0.6, 0.2, 1).
func TestBlendModes(t *testing.T) {
	back, source := color.NRGBA{R: 51, G: 102, B: 204, A: 255}, color.NRGBA{R: 153, G: 51, B: 255, A: 255}
	for mode, want := range [blendModes][3]uint8{
		normal: {153, 51, 255}, multiply: {31, 20, 204}, screen: {173, 133, 255}, overlay: {61, 41, 255}, darken: {51, 51, 204},
		lighten: {153, 102, 255}, dodge: {128, 128, 255}, burn: {0, 0, 204}, hardLight: {92, 41, 255}, softLight: {64, 65, 228},
		difference: {102, 51, 51}, exclusion: {143, 112, 51}, hue: {135, 58, 211}, saturation: {36, 103, 239}, colorMode: {147, 45, 249},
		luminosity: {57, 108, 210}, addition: {204, 153, 255}, subtract: {0, 51, 0}, divide: {85, 255, 204},
	} {
		c := blend(mode, back, source, 255)
		for i, got := range [...]uint8{c.R, c.G, c.B} {
			if d := int(got) - int(want[i]); max(d, -d) > 1 {
				t.Errorf("mode %d: got %v, want %v", mode, c, want)
			}
		}
		if c := blend(mode, color.NRGBA{}, source, 255); c != source {
			t.Errorf("mode %d over nothing: got %v", mode, c)
		}
	}
}

func TestNativeRefusals(t *testing.T) {
	for length := range len(annotated) {
		if _, err := parseNative(annotated[:length]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("its first %d bytes: %v", length, err)
		}
	}
	for want, data := range map[string][]byte{
		"Swatch Exchange":             []byte("ASEF\x00\x01"),
		"belongs to no layer":         fileOf(8, frameOf(1, dot(0, 0, 0, 1))),
		"linked to none":              fileOf(8, frameOf(1, plain, celOf(0, 0, 0, 1, words(0)))),
		"its pixels are damaged":      fileOf(32, frameOf(1, plain, dot(0, 0, 0, 1))),
		"over the limit":              fileOf(32, frameOf(1, plain, celOf(0, 0, 0, 2, words(65535, 65535)))),
		"tile set is in another file": fileOf(8, frameOf(1, layerOfKind(1, 2, 0, 0, 255), tileCel(1))),
	} {
		if _, err := parseNative(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNativeSamples(t *testing.T) {
	for _, name := range []string{"grayscale-multi-layer", "hidden-layer", "indexed-multi-layer", "rgba-multi-animation"} {
		s, err := Read(os.DirFS(testenv.Samples(t, "aseprite-files")), "beetle-"+name+".aseprite")
		if err != nil || len(s.Warnings) > 0 || s.pixels.Opaque() || slices.Max(s.pixels.Pix) == 0 {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzNative(f *testing.F) {
	f.Add(annotated)
	for data := range natives() {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := parseNative(data); err == nil && s.pixels.Rect.Dy() != s.Size.Y*len(s.Frames) {
			t.Fatal("the picture does not hold the frames")
		}
	})
}
