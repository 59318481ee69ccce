package asset_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

func readImage(data []byte) (*image.NRGBA, error) {
	return asset.Image(fstest.MapFS{"face.dat": {Data: data}}, "face.dat")
}

// quadrants is 32x16: red and green above, blue and white below.
func quadrants() *image.NRGBA {
	colors := []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}}
	img := image.NewNRGBA(image.Rect(0, 0, 32, 16))
	for i := range 32 * 16 {
		img.SetNRGBA(i%32, i/32, colors[i%32/16+2*(i/32/8)])
	}
	return img
}

func encoded(t testing.TB, encode func(io.Writer, image.Image) error, img image.Image) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := encode(&b, img); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func encodeJPEG(w io.Writer, img image.Image) error { return jpeg.Encode(w, img, nil) }

func pngChunk(kind string, body []byte) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), kind...)
	chunk = append(chunk, body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

const afterPNGHeader = 33

func photo(t testing.TB, order binary.AppendByteOrder, mark string, orientation uint16) []byte {
	exif := order.AppendUint32(order.AppendUint16([]byte("Exif\x00\x00"+mark), 42), 8)
	exif = order.AppendUint16(order.AppendUint16(order.AppendUint16(exif, 1), 0x0112), 3)
	exif = order.AppendUint16(order.AppendUint16(order.AppendUint32(exif, 1), orientation), 0)
	file := encoded(t, encodeJPEG, quadrants())
	return slices.Concat(file[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, exif, file[2:])
}

func TestImageKeepsExactColors(t *testing.T) {
	faint := color.NRGBA{200, 100, 50, 3}
	deep, shallow := image.NewNRGBA64(image.Rect(0, 0, 1, 1)), image.NewNRGBA(image.Rect(0, 0, 1, 1))
	deep.SetNRGBA64(0, 0, color.NRGBA64{200 * 257, 100 * 257, 50 * 257, 3 * 257})
	shallow.SetNRGBA(0, 0, faint)
	plain := encoded(t, png.Encode, quadrants())
	badText := pngChunk("tEXt", []byte("Title\x00Frog"))
	badText[len(badText)-1]++
	red := color.NRGBA{255, 0, 0, 255}
	for name, c := range map[string]struct {
		file []byte
		want color.NRGBA
	}{
		"16 bits":            {encoded(t, png.Encode, deep), faint},
		"8 bits":             {encoded(t, png.Encode, shallow), faint},
		"palette":            {encoded(t, png.Encode, image.NewPaletted(deep.Rect, color.Palette{faint})), faint},
		"BMP":                {encoded(t, bmp.Encode, quadrants()), red},
		"bad text checksum":  {slices.Insert(slices.Clone(plain), afterPNGHeader, badText...), red},
		"bytes after it":     {append(slices.Clone(plain), "and some more bytes"...), red},
		"transparent colour": {slices.Insert(slices.Clone(plain), afterPNGHeader, pngChunk("tRNS", []byte{0, 255, 0, 0, 0, 0})...), color.NRGBA{R: 255}},
	} {
		if img, err := readImage(c.file); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := img.NRGBAAt(0, 0); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestImageTurnsPhotos(t *testing.T) {
	// The corners in reading order; 0 and 9 are not valid orientations.
	for orientation, want := range []string{"RGBW", "RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB", "RGBW"} {
		for mark, order := range map[string]binary.AppendByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian} {
			img, err := readImage(photo(t, order, mark, uint16(orientation)))
			if err != nil {
				t.Fatal(err)
			}
			got, far := "", img.Rect.Max.Sub(image.Pt(1, 1))
			for _, p := range []image.Point{{}, {X: far.X}, {Y: far.Y}, far} {
				c := img.NRGBAAt(p.X, p.Y)
				got += string("?RG?B??W"[c.R>>7|c.G>>7<<1|c.B>>7<<2])
			}
			if tall := orientation >= 5 && orientation <= 8; got != want || tall != (far.Y > far.X) {
				t.Errorf("orientation %d, %s: corners %s in %v, want %s", orientation, mark, got, img.Rect, want)
			}
		}
	}
}

func TestImageReportsEveryCut(t *testing.T) {
	for _, encode := range []func(io.Writer, image.Image) error{png.Encode, encodeJPEG, bmp.Encode, encodeGIF, encodeWebP} {
		file := encoded(t, encode, quadrants())
		whole := mustRead(t, file)
		for n := range len(file) {
			img, err := readImage(file[:n])
			if err == nil && bytes.Equal(img.Pix, whole.Pix) {
				continue // only the end marker is lost
			}
			if got := fmt.Sprint(err); !strings.HasPrefix(got, "face.dat: ") || !strings.Contains(got, "cut short") {
				t.Fatalf("%q cut to %d of %d bytes: %v", file[:2], n, len(file), err)
			}
		}
	}
}

func TestImageErrors(t *testing.T) {
	plain := encoded(t, png.Encode, quadrants())
	claiming := func(w, h uint32) []byte {
		header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, w), h), 8, 2, 0, 0, 0)
		return slices.Concat(plain[:8], pngChunk("IHDR", header), plain[afterPNGHeader:])
	}
	damaged := slices.Clone(plain)
	damaged[len(damaged)-13]++
	for want, file := range map[string][]byte{
		"40000x1, over the limit":     claiming(40000, 1),
		"20000x20000, over the limit": claiming(20000, 20000),
		"cut short":                   claiming(10000, 10000),
		"damaged":                     damaged,
		"not a PNG, JPEG, WebP":       []byte("a letter"),
		"an SVG drawing, which cannot be read as a picture; export it as PNG": []byte(`<?xml version="1.0"?><svg/>`),
		"a web page":           []byte("<!DOCTYPE html><svg/>"),
		"a Photoshop document": []byte("8BPS\x00\x01"),
		"a video":              []byte("\x00\x00\x00\x10ftypisom\x00\x00\x00\x00"),
		"a camera's raw file":  []byte("II*\x00\x08\x00\x00\x00\x01\x00\xfe\x00\x04\x00\x01\x00\x00\x00\x01\x00\x00\x00"),
	} {
		if _, err := readImage(file); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestImageSamplesMatchFFmpeg(t *testing.T) {
	testenv.Heavy(t)
	dir := testenv.Samples(t, "png")
	ffmpeg := testenv.Program(t, "ffmpeg")
	paths, _ := filepath.Glob(filepath.Join(dir, "*.png"))
	if len(paths) == 0 {
		t.Fatalf("no PNG in %s", dir)
	}
	for _, path := range paths {
		img, err := asset.Image(os.DirFS(dir), filepath.Base(path))
		if err != nil {
			t.Fatal(err)
		}
		want, err := exec.CommandContext(t.Context(), ffmpeg, "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output()
		if err != nil {
			t.Fatal(err)
		}
		// ffmpeg rounds 16-bit samples, where we keep their high byte.
		if !slices.EqualFunc(img.Pix, want, func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }) {
			t.Errorf("%s differs", path)
		}
	}
}

func FuzzImage(f *testing.F) {
	f.Add(encoded(f, png.Encode, quadrants()))
	f.Add(encoded(f, bmp.Encode, image.NewPaletted(image.Rect(0, 0, 3, 2), color.Palette{color.White})))
	f.Add(encoded(f, encodeGIF, quadrants()))
	f.Add(encoded(f, encodeWebP, nil))
	f.Add(encoded(f, encodeTIFF, quadrants()))
	f.Add(photo(f, binary.LittleEndian, "II", 6))
	f.Fuzz(func(t *testing.T, data []byte) {
		img, err := readImage(data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "face.dat: ") {
				t.Errorf("the error does not name the file: %v", err)
			}
		} else if img.Rect.Empty() || img.Rect.Min != (image.Point{}) || len(img.Pix) != 4*img.Rect.Dx()*img.Rect.Dy() {
			t.Errorf("got %v with %d bytes", img.Rect, len(img.Pix))
		}
	})
}
