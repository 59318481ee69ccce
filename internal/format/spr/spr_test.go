package spr

import (
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func encoded(t testing.TB) (*File, []byte) {
	f := &File{
		Exact: []color.NRGBA{{A: 255}, {R: 250, A: 255}}, Other: []Chunk{{"INFO", []byte("abc")}},
		Map: &Map{2, 1, [][]Cell{{0x2401, 0}, {1, 2}}},
	}
	f.Palettes[0], f.Palettes[15], f.Free[Sprites] = []Color{0, 31}, []Color{0, 31 << 10}, []uint16{0x4004}
	page, pix := Page{Set: Sprites, Width: 2, Height: 1, Sheet: image.Pt(15, 8)}, make([]uint8, 128)
	for i := range pix {
		pix[i] = uint8(i)
	}
	if f.AddBlock(&page, pix); !slices.Equal(f.Block(page, 0), pix) || f.Tiles[Sprites][1][8] != 24 {
		t.Fatal("a block's tiles are not its pixels, row by row")
	}
	f.Pages = []Page{page}
	data, err := f.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return f, data
}

func TestRoundTrip(t *testing.T) {
	want, data := encoded(t)
	// The editor writes wrong lengths for pages.
	binary.LittleEndian.PutUint32(data[strings.Index(string(data), "BLCK")+4:], 9999)
	got, err := Decode(data)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
	if got.Color(0, 1).R != 250 || got.Color(15, 1) != (color.NRGBA{B: 255, A: 255}) {
		t.Errorf("colours: %v, %v", got.Color(0, 1), got.Color(15, 1))
	}
	cell := got.Map.Planes[0][0]
	if x, y := cell.Flips(); cell.Tile() != 1 || cell.Type() != 2 || !x || y {
		t.Errorf("cell %x is misread", cell)
	}
}

func TestUnreachable(t *testing.T) {
	p := Page{Set: Sprites, Width: 4, Height: 4, Blocks: []int{1008, 1020, 1036, NoBlock}}
	for block, want := range []bool{false, true, true, false} {
		if p.Unreachable(block) != want {
			t.Errorf("block %d: want %v", block, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for data, want := range map[string]string{
		"":                                     "not a .spr",
		"\x89PNG\r\n\x1a\n":                    "not a .spr",
		"TILE\x04\x00\x00\x00\xff\xff\xff\x00": "cut short",
		"TMAP\x04\x00\x00\x00\xff\xff\xff\xff": "cut short",
		"BLCK\x00\x00\x00\x00\x00\x00\x00\x09\x02\x00\x02\x00": "set 9",
		"BLCK\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00": "0x2 tiles",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestSamples(t *testing.T) {
	files := os.DirFS(testenv.Samples(t, "geds"))
	for name, blocks := range map[string]int{"bg.spr": 37, "hero.spr": 29} {
		if f, err := Read(files, name); err != nil || len(f.AllPages(Sprites)[0].Blocks) != blocks {
			t.Errorf("%s: want %d blocks; %v", name, blocks, err)
		}
	}
	if f, err := Read(files, "demo.map"); err != nil || f.Map.Width != 32 || len(f.Map.Planes) != 2 {
		t.Errorf("demo.map: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	_, data := encoded(f)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Decode(data)
		if err != nil {
			return
		}
		for _, p := range file.AllPages(Blocks) {
			for block := range min(len(p.Blocks), 4) {
				file.Block(p, block)
			}
		}
		if _, err := file.Encode(); err != nil {
			t.Fatal(err)
		}
	})
}
