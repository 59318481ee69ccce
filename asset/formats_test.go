package asset_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func mustRead(t *testing.T, file []byte) *image.NRGBA {
	t.Helper()
	img, err := readImage(file)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func encodeGIF(w io.Writer, img image.Image) error { return gif.Encode(w, img, nil) }

func encodeTIFF(w io.Writer, img image.Image) error { return tiff.Encode(w, img, nil) }

// encodeWebP writes the quadrants, whatever it is given: Go has no encoder.
func encodeWebP(w io.Writer, _ image.Image) error {
	file, err := os.ReadFile("testdata/quadrants.webp")
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

func riff(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body))), body, make([]byte, len(body)%2))
}

// look gives a picture's size and its corners in reading order. A dot is clear, and ? is no pure colour.
func look(img *image.NRGBA) string {
	got, far := fmt.Sprint(img.Rect.Max), img.Rect.Max.Sub(image.Pt(1, 1))
	for _, p := range []image.Point{{}, {X: far.X}, {Y: far.Y}, far} {
		switch c := img.NRGBAAt(p.X, p.Y); {
		case c.A == 0:
			got += "."
		case max(min(c.R, ^c.R), min(c.G, ^c.G), min(c.B, ^c.B)) > 8:
			got += "?"
		default:
			got += string("?RG?B??W"[c.R>>7|c.G>>7<<1|c.B>>7<<2])
		}
	}
	return got
}

const asStored, turnedRight = "(32,16)RGBW", "(16,32)BRWG"

func TestImageReadsWhatBrowsersShow(t *testing.T) {
	exif := []byte("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00")
	plain, jpg, still := encoded(t, png.Encode, quadrants()), encoded(t, encodeJPEG, quadrants()), encoded(t, encodeWebP, nil)
	header, end := plain[:afterPNGHeader], plain[len(plain)-12:]
	packed := plain[afterPNGHeader+8 : len(plain)-16]
	rows, _ := zlib.NewReader(bytes.NewReader(packed))
	var surplus bytes.Buffer
	w := zlib.NewWriter(&surplus)
	if _, err := io.Copy(w, io.MultiReader(rows, bytes.NewReader(make([]byte, 500)))); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	extended := func(flags, width byte, chunks ...[]byte) []byte {
		return riff("RIFF", []byte("WEBP"), riff("VP8X", []byte{flags, 0, 0, 0, width - 1, 0, 0, 15, 0, 0}), slices.Concat(chunks...))
	}
	frame := riff("ANMF", []byte{4, 0, 0, 0, 0, 0, 31, 0, 0, 15, 0, 0, 0, 0, 0, 0}, still[12:])
	inset := image.NewPaletted(image.Rect(2, 0, 4, 4), color.Palette{color.White})
	var animation bytes.Buffer
	if err := gif.EncodeAll(&animation, &gif.GIF{Image: []*image.Paletted{inset, inset}, Delay: []int{1, 1}, Config: image.Config{Width: 4, Height: 4}}); err != nil {
		t.Fatal(err)
	}
	smallScreen := encoded(t, encodeGIF, quadrants())
	smallScreen[6] = 1
	scan := encoded(t, encodeTIFF, quadrants())
	const resolutionUnit, turned = "\x28\x01\x03\x00\x01\x00\x00\x00\x02", "\x12\x01\x03\x00\x01\x00\x00\x00\x06"
	// Tags are kept in order, so the orientation moves up to its place.
	from, to := bytes.Index(scan, []byte("\x15\x01\x03\x00")), bytes.Index(scan, []byte(resolutionUnit))
	turnedScan := slices.Concat(scan[:from], []byte(turned+"\x00\x00\x00"), scan[from:to], scan[to+12:])
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"JPEG with no end":       {jpg[:len(jpg)-2], asStored},
		"JPEG with no tables":    {slices.Concat(jpg[:bytes.Index(jpg, []byte{0xff, 0xc4})], jpg[bytes.Index(jpg, []byte{0xff, 0xda}):]), asStored},
		"JPEG with stray bytes":  {slices.Insert(photo(t, binary.BigEndian, "MM", 6), 2, 0, 0), turnedRight},
		"PNG with no end":        {plain[:len(plain)-12], asStored},
		"PNG with surplus rows":  {slices.Concat(header, pngChunk("IDAT", surplus.Bytes()), end), asStored},
		"PNG with surplus bytes": {slices.Concat(header, pngChunk("IDAT", slices.Concat(packed, make([]byte, 9000))), end), asStored},
		"PNG on its side":        {slices.Concat(header, pngChunk("eXIf", exif), plain[afterPNGHeader:]), turnedRight},
		"WebP":                   {still, asStored},
		"WebP on its side":       {extended(0x08, 32, still[12:], riff("EXIF", exif)), turnedRight},
		"WebP with alpha":        {extended(0x10, 32, riff("ALPH", []byte{0, 0}, bytes.Repeat([]byte{255}, 511)), still[12:]), "(32,16).GBW"},
		"WebP that lacks it":     {extended(0x10, 32, still[12:]), asStored},
		"animated WebP":          {extended(0x02, 40, riff("ANIM", make([]byte, 6)), frame, frame), "(40,16).G.W"},
		"TIFF":                   {scan, asStored},
		"TIFF on its side":       {turnedScan, turnedRight},
		"animated GIF":           {animation.Bytes(), "(4,4).W.W"},
		"GIF past its screen":    {smallScreen, asStored},
	} {
		if img, err := readImage(c.file); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := look(img); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestImageThroughFFmpeg(t *testing.T) {
	testenv.Heavy(t)
	convert := func(name, options string) []byte {
		path := filepath.Join(t.TempDir(), name)
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, "ffmpeg"), append(strings.Fields("-v error -i - "+options), path)...)
		cmd.Stdin = bytes.NewReader(encoded(t, png.Encode, quadrants()))
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Skipf("this ffmpeg cannot write %s: %s", name, out)
		}
		file, _ := os.ReadFile(path)
		return file
	}
	if got := look(mustRead(t, convert("a.bmp", "-pix_fmt rgb565"))); got != asStored {
		t.Errorf("a 16-bit BMP gave %s", got)
	}
	if got := look(mustRead(t, convert("a.avif", "-crf 0 -cpu-used 8"))); got != asStored {
		t.Errorf("AVIF gave %s", got)
	}
}

// The files hold the quadrants at other sizes, encoded with x265 and libaom. Where there is transparency, it replaces the red.
func TestImageReadsPhonePhotos(t *testing.T) {
	testenv.Heavy(t)
	testenv.Program(t, "ffmpeg")
	for name, want := range map[string]string{
		"tiles.heic": "(80,150)BRWG", // six tiles that reach past the edges, and a turn to the right
		"clear.heic": "(150,80).GBW",
		"tiles.avif": "(64,96).BGW", // two tiles with transparency, cropped, turned and mirrored
	} {
		file, _ := os.ReadFile("testdata/" + name)
		if got := look(mustRead(t, file)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		if _, err := readImage(file[:len(file)-9]); !strings.Contains(fmt.Sprint(err), "cut short") {
			t.Errorf("%s without its end: %v", name, err)
		}
	}
	file, _ := os.ReadFile("testdata/tiles.avif")
	file[bytes.Index(file, []byte("nclx"))+9] = 8 // YCgCo, of which some versions of ffmpeg make wrong colours
	if _, err := readImage(file); !strings.Contains(fmt.Sprint(err), "rare kind") {
		t.Errorf("a rare coding of colours gave %v", err)
	}
}

func TestImageNamesWhatNeedsFFmpeg(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for brand, name := range map[string]string{"heic": "HEIC", "avif": "AVIF"} {
		_, err := readImage([]byte("\x00\x00\x00\x14ftypmif1\x00\x00\x00\x00" + brand))
		if got := fmt.Sprint(err); !strings.Contains(got, name+" format, and ffmpeg is not installed") || !strings.HasSuffix(got, "install ffmpeg, or save it as JPEG or PNG") {
			t.Error(err)
		}
	}
}
