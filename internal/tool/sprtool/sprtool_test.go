package sprtool

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/verb/command"
)

// run types a command line, and expects a status and some texts among what is printed.
func run(t *testing.T, line string, status int, texts ...string) {
	t.Helper()
	var out bytes.Buffer
	app := command.App{Name: "retake", Verbs: []command.Verb{Verb()}}
	if got := app.Run(t.Context(), strings.Fields("spr "+line), nil, &out, &out); got != status {
		t.Fatalf("%s: status %d, want %d\n%s", line, got, status, &out)
	}
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), text) {
			t.Errorf("%s: no %q in\n%s", line, text, &out)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// paint moves to a new folder, and writes in.png there.
func paint(t *testing.T, w, h int, at func(x, y int) color.NRGBA) *image.NRGBA {
	t.Chdir(t.TempDir())
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		img.SetNRGBA(i%w, i/w, at(i%w, i/w))
	}
	var data bytes.Buffer
	check(t, png.Encode(&data, img))
	check(t, os.WriteFile("in.png", data.Bytes(), 0o644))
	return img
}

// noise has 200 colours that five bits a channel cannot hold, and clear pixels.
func noise() func(x, y int) color.NRGBA {
	rand := fmath.NewRand(1, 0)
	return func(int, int) color.NRGBA {
		if n := rand.Int(220); n < 200 {
			return color.NRGBA{uint8(n), uint8(3 * n), 77, 255}
		}
		return color.NRGBA{}
	}
}

func shows(t *testing.T, args string, want *image.NRGBA) {
	t.Helper()
	run(t, "png -o out.png "+args, 0)
	got, err := asset.Image(os.DirFS("."), "out.png")
	if check(t, err); !reflect.DeepEqual(got, want) {
		t.Errorf("png %s: the pixels have changed", args)
	}
}

func TestEveryEditKeepsThePixels(t *testing.T) {
	for _, size := range []image.Point{{64, 32}, {48, 16}, {37, 21}} {
		want := paint(t, size.X, size.Y, noise())
		run(t, "pack in.png -o a.spr", 0)
		shows(t, "a.spr", want)
		for _, edit := range [][2]string{{"resize", "32x32"}, {"move --to draft", "draft 32x32"}, {"compact", "draft"}, {"resize --to 16", "draft 16x16"}} {
			run(t, edit[0]+" a.spr --in-place", 0)
			run(t, "info a.spr", 0, edit[1])
			shows(t, "a.spr", want)
		}
		run(t, "png a.spr -o numbers.png --numbers", 0)
	}
}

func TestCompactSharesEqualBlocks(t *testing.T) {
	want := paint(t, 96, 16, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x % 32), uint8(y % 2), 0, 255} })
	run(t, "pack in.png -o a.spr", 0, "24 tiles")
	run(t, "compact a.spr -o b.spr", 0, "8 tiles, from 24")
	shows(t, "b.spr", want)
}

func TestCompactRenumbersAMap(t *testing.T) {
	t.Chdir(t.TempDir())
	f := &spr.File{Pages: []spr.Page{{Width: 1, Height: 1, Blocks: []int{2}}}}
	f.Tiles[spr.Blocks] = []spr.Tile{{}, {1}, {2}, {2}, {3}}
	check(t, write("a.spr", f))
	check(t, write("a.map", &spr.File{Map: &spr.Map{Width: 3, Height: 1, Planes: [][]spr.Cell{{0, 0x2403, 4}}}}))
	run(t, "compact a.spr -o b.spr", 0, "name it with --map")
	run(t, "compact a.spr -o b.spr --map a.map --map-out b.map", 0, "3 tiles, from 5")
	m, err := read("b.map")
	if check(t, err); !reflect.DeepEqual(m.Map.Planes[0], []spr.Cell{0, 0x2401, 2}) {
		t.Errorf("cells: %x", m.Map.Planes[0])
	}
}

func TestTheLimitOfTheDS(t *testing.T) {
	paint(t, 272, 256, noise())
	run(t, "pack in.png -o big.spr", 1, "block 256 (tiles 1024-1027)")
	f, err := read("big.spr")
	check(t, err)
	f.Pages[0].Blocks = f.Pages[0].Blocks[:255]
	f.Pages[0].Sheet = image.Point{}
	f.Pages = append(f.Pages, spr.Page{Set: spr.Sprites, Width: 4, Height: 4, Blocks: []int{1020, 1036, 1052}})
	check(t, write("big.spr", f))
	run(t, "info big.spr", 1, "sprites 1088 1068", "page 1 reaches past tile 1023: block 0 (tiles 1020-1035)", "move page 1")
	run(t, "info big.spr --json", 1, `"unreachable":[0,1,2]`)
	run(t, "move big.spr --page 1 --to draft -o fits.spr", 0)
	run(t, "info fits.spr", 0, "draft 48 48")
}

func TestRemap(t *testing.T) {
	stripes := func(a, b color.NRGBA) func(x, y int) color.NRGBA {
		return func(x, _ int) color.NRGBA { return []color.NRGBA{a, b}[x%2] }
	}
	red, blue, odd := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{1, 2, 3, 255}
	recoloured, merged := paint(t, 16, 16, stripes(odd, blue)), paint(t, 16, 16, stripes(blue, blue))
	paint(t, 16, 16, stripes(red, blue))
	run(t, "pack in.png -o a.spr", 0)
	run(t, "remap a.spr", 0, "1 ff0000 128 2 0000ff 128")
	run(t, "remap a.spr --from #FF0000 --to 010203 -o b.spr", 0, "128 pixels")
	shows(t, "b.spr", recoloured)
	run(t, "remap a.spr --from 1 --to 2 -o b.spr", 0)
	shows(t, "b.spr", merged)
}

func TestRefusalsLeaveTheInputAlone(t *testing.T) {
	paint(t, 32, 16, noise())
	run(t, "pack in.png -o a.spr", 0)
	before, err := os.ReadFile("a.spr")
	check(t, err)
	for line, want := range map[string]string{
		"compact a.spr":                             "--in-place",
		"resize a.spr -o ./a.spr":                   "is an input",
		"png a.spr -o a.spr":                        "name a new file",
		"inof a.spr":                                `did you mean "info"?`,
		"info a.spr --numbers":                      "does not take --numbers",
		"info in.png":                               "not a .spr",
		"move a.spr --page 1 --to 3 --in-place":     "are 0 to 0",
		"move a.spr --to darft --in-place":          `did you mean "draft"?`,
		"resize a.spr --to 20 --in-place":           "multiples of 8",
		"remap a.spr --from ffffff --to 1 -o b.spr": "no pixel",
	} {
		run(t, line, 2, want)
	}
	if after, _ := os.ReadFile("a.spr"); !bytes.Equal(before, after) {
		t.Error("the input has changed")
	}
	paint(t, 32, 16, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x), uint8(y), 0, 255} })
	run(t, "pack in.png -o a.spr", 2, "more than the 255 colours")
}
