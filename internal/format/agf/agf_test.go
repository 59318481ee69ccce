package agf

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func spell(parts ...string) []byte {
	data, err := hex.DecodeString(strings.Join(strings.Fields(strings.Join(parts, " ")), ""))
	if err != nil {
		panic(err)
	}
	return data
}

func zeros(n int) string { return strings.Repeat("00", n) }

// fixtures are spelled out from the format's description, and owe nothing to Encode.
var fixtures = []struct {
	name  string
	file  []byte
	width int
	rgba  []byte
}{
	{"4 bits, raw, a short palette", spell(
		"41434746 01000000 00000000 44000000 44000000 44000000",
		zeros(0x14), "03000000 02000000 0000 0400", zeros(0x18), "03020100 06050400 09080700",
		"00000000 08000000 08000000", "21 00 0000", "01 20 0000",
	), 3, spell("010203ff 040506ff 070809ff", "070809ff 040506ff 010203ff")},
	{"8 bits, no signature, the size at 0x10 alone", spell(
		"00000000 01000000 00000000 00000000 40000000 40000000",
		zeros(0x14), "01000000 02000000 0000 0800", zeros(0x18), "ff000000 0000ff00",
		"00000000 08000000 08000000", "00 eeeeee", "01 eeeeee",
	), 1, spell("ff0000ff", "0000ffff")},
	{"24 bits, alpha, the size at 0x0C alone", spell(
		"41434746 02000000 00000000 38000000 00000000 38000000",
		zeros(0x14), "02000000 02000000 0000 1800", zeros(0x18),
		"00000000 10000000 10000000", "090807 0c0b0a 0000", "030201 060504 0000",
		"41434946", zeros(0x18), "04000000 04000000", "00 40 80 ff",
	), 2, spell("01020300 04050640", "07080980 0a0b0cff")},
	{"32 bits, whose fourth byte is not alpha", spell(
		"41434746 01000000 00000000 38000000 38000000 38000000",
		zeros(0x14), "01000000 01000000 0000 2000", zeros(0x18),
		"00000000 04000000 04000000", "03020111",
	), 1, spell("010203ff")},
	{"24 bits, alpha, all compressed", spell(
		"41434746 02000000 00000000 38000000 38000000 11000000",
		// 17 and 3 zeros from the untouched ring, the width, 3 zeros, the height, 5 zeros, the bits, 18 and 7 zeros.
		"54 008e 0080 03 0080 02 0082 18 008f", "00 0084",
		"00000000 18000000 0e000000",
		// A pixel, twice more from 0xFEE (overlapping), padding, a pixel, and 9 bytes from 0xFF1.
		"e7 030201 eef3 0080 060504", "00 f1f6",
		"41434946", zeros(0x18), "06000000 05000000", "03 10 20 eef1",
	), 3, spell("04050610 01020320 01020310", "01020320 01020310 01020320")},
}

func TestFixtures(t *testing.T) {
	for _, f := range fixtures {
		img, err := Decode(f.file)
		if err != nil {
			t.Errorf("%s: %v", f.name, err)
		} else if img.Rect.Dx() != f.width || !bytes.Equal(img.Pix, f.rgba) {
			t.Errorf("%s: %v % x, want % x", f.name, img.Rect, img.Pix, f.rgba)
		}
		for n := range len(f.file) {
			if _, err := Decode(f.file[:n]); err == nil {
				t.Errorf("%s: its first %d bytes were accepted", f.name, n)
			}
		}
	}
}

func TestEncodeSpellsTheFormat(t *testing.T) {
	want := slices.Clone(fixtures[2].file)
	want[0x10] = 0x38
	got, err := Encode(&image.NRGBA{Pix: fixtures[2].rgba, Stride: 8, Rect: image.Rect(0, 0, 2, 2)}, Options{Bits: 24, Raw: true})
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got % x, %v\nwant % x", got, err, want)
	}
}

func picture(width, height, colours int, alpha bool) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		c := (i/3 + i%width) % colours
		copy(img.Pix[4*i:], []byte{byte(c), byte(c >> 8), byte(7 * c), 0xFF})
		if alpha {
			img.Pix[4*i+3] = byte(i / 5)
		}
	}
	return img
}

func TestEveryDepthComesBack(t *testing.T) {
	for _, bits := range []int{4, 8, 24, 32} {
		for _, width := range []int{1, 2, 3, 4, 5, 7, 9, 67} {
			for _, alpha := range []bool{false, true} {
				name, img := fmt.Sprintf("%d bits, %d wide, alpha %v", bits, width, alpha), picture(width, 40, 1<<min(bits, 9), alpha)
				var sizes []int
				for _, raw := range []bool{false, true} {
					file, err := Encode(img, Options{bits, raw})
					if err != nil {
						t.Fatalf("%s: %v", name, err)
					}
					if back, err := Decode(file); err != nil || back.Rect != img.Rect || !bytes.Equal(back.Pix, img.Pix) {
						t.Fatalf("%s, raw %v: it came back changed, or %v", name, raw, err)
					}
					sizes = append(sizes, len(file))
				}
				if sizes[0] >= sizes[1] {
					t.Errorf("%s: %d bytes compressed, %d raw", name, sizes[0], sizes[1])
				}
			}
		}
	}
}

func TestDepthFitsTheColours(t *testing.T) {
	for colours, bits := range map[int]byte{16: 4, 17: 8, 256: 8, 257: 24} {
		img := picture(300, 1, 1, false)
		for x := range colours {
			img.Pix[4*x], img.Pix[4*x+1] = byte(x), byte(x>>8)
		}
		if file, err := Encode(img, Options{Raw: true}); err != nil || file[0x18+0x1E] != bits {
			t.Errorf("%d colours: not %d bits, or %v", colours, bits, err)
		}
		if _, err := Encode(img, Options{Bits: 4}); (err == nil) != (colours == 16) {
			t.Errorf("%d colours at 4 bits: %v", colours, err)
		}
	}
}

func TestLZSSAcrossTheRing(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, period := range []int{1, 17, 4077, 4078, 4079, 4096, 4097} {
		data := make([]byte, 3*ringBytes)
		for i := range data {
			if data[i] = byte(rng.Uint32()); i >= period {
				data[i] = data[i-period]
			}
		}
		if back, ok := expand(compress(data), len(data)); !ok || !bytes.Equal(back, data) {
			t.Errorf("data of period %d came back changed", period)
		}
	}
}

func TestDamage(t *testing.T) {
	for _, c := range []struct {
		at          int
		patch, want string
	}{
		{0, "58", "not an AGF"},
		{4, "03", "type 3"},
		{0x0C, "ffffff7f", "info section claims"},
		{0x2C, "00000000", "0x2"},
		{0x2C, "00400000 00400000", "16384x16384"},
		{0x2C, "00100000 00100000", "the picture needs 50331648"},
		{0x36, "10", "not 16"},
		{0x54, "00000070", "does not expand"},
		{0x6C, "00", "ACIF"},
	} {
		file := slices.Clone(fixtures[2].file)
		copy(file[c.at:], spell(c.patch))
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s at %#x: %v, want %q", c.patch, c.at, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, fixture := range fixtures {
		f.Add(fixture.file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		img, err := Decode(file)
		if err != nil {
			return
		}
		if file, err = Encode(img, Options{}); err != nil {
			t.Fatal(err)
		}
		if back, err := Decode(file); err != nil || !bytes.Equal(back.Pix, img.Pix) {
			t.Fatalf("it came back changed, or %v", err)
		}
	})
}
