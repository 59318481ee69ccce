package asset

import (
	"bytes"
	"compress/zlib"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"testing"
	"testing/fstest"
)

// The wanted colours are those that Chromium shows.
func TestAPhotoIsConvertedFromItsProfile(t *testing.T) {
	photo, err := os.ReadFile("testdata/p3.jpg")
	if err != nil {
		t.Fatal(err)
	}
	stored, err := decodeImage(bytes.Clone(photo), false)
	if err != nil {
		t.Fatal(err)
	}
	var plain, packed bytes.Buffer
	profile, w := prepareJPEG(photo).colors.profile, zlib.NewWriter(&packed)
	if _, err := w.Write(profile); err != nil || w.Close() != nil || png.Encode(&plain, stored) != nil {
		t.Fatal("cannot make the files")
	}
	withChunk := func(kind string, body []byte) []byte {
		return slices.Concat(appendPNGChunk(bytes.Clone(plain.Bytes()[:pngHeaderEnd]), kind, body), plain.Bytes()[pngHeaderEnd:])
	}
	damaged := bytes.Replace(photo, profile[128:132], []byte{0xff, 0xff, 0xff, 0xf0}, 1)
	asStored, shown := [2]color.NRGBA{{210, 55, 51, 255}, {83, 177, 83, 255}}, [2]color.NRGBA{{229, 30, 39, 255}, {20, 180, 69, 255}}
	for name, c := range map[string]struct {
		file []byte
		want [2]color.NRGBA
	}{
		"JPEG": {photo, shown}, "iCCP": {withChunk("iCCP", append([]byte("P3\x00\x00"), packed.Bytes()...)), shown},
		"cICP": {withChunk("cICP", []byte{12, 13, 0, 1}), shown}, "none": {plain.Bytes(), asStored}, "damaged": {damaged, asStored},
	} {
		img, err := Photo(fstest.MapFS{"a": {Data: c.file}}, "a")
		if err != nil {
			t.Fatal(name, err)
		}
		for i, at := range []image.Point{{32, 32}, {96, 32}} {
			got, want := img.NRGBAAt(at.X, at.Y), c.want[i]
			if far := func(a, b uint8) bool { return max(a, b)-min(a, b) > 1 }; far(got.R, want.R) || far(got.G, want.G) || far(got.B, want.B) {
				t.Errorf("%s has %v at %v; want %v", name, got, at, want)
			}
		}
	}
}
