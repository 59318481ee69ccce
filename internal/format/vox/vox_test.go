package vox

import (
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/format/vox/voxtest"
)

var (
	file, chunk, ints, dict = voxtest.File, voxtest.Chunk, voxtest.Ints, voxtest.Dict
	move, group, shape      = voxtest.Transform, voxtest.Group, voxtest.Shape

	bar = voxtest.Model(4, 1, 1, 0, 0, 0, 1, 3, 0, 0, 2)
	// A quarter turn about z, which takes +x to +y.
	turn = []string{"_r", "17"}
)

func parse(t *testing.T, data []byte) *File {
	t.Helper()
	f, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestPlacement(t *testing.T) {
	for name, c := range map[string]struct {
		data []byte
		want []Voxel
	}{
		"alone":        {file(bar), []Voxel{{0, 0, 0, 1}, {3, 0, 0, 2}}},
		"in a row":     {file(bar, voxtest.Model(1, 1, 1, 0, 0, 0, 7)), []Voxel{{0, 0, 0, 1}, {3, 0, 0, 2}, {6, 0, 0, 7}}},
		"first frame":  {file(chunk("PACK", ints(2)), bar, bar), []Voxel{{0, 0, 0, 1}, {3, 0, 0, 2}}},
		"moved":        {file(bar, move(0, 1, -1, "_t", "10 -20 30"), shape(1, 0)), []Voxel{{8, -20, 30, 1}, {11, -20, 30, 2}}},
		"turned":       {file(bar, move(0, 1, -1, turn...), shape(1, 0)), []Voxel{{-1, -2, 0, 1}, {-1, 1, 0, 2}}},
		"nested":       {file(bar, move(0, 1, -1, turn...), group(1, 2), move(2, 3, 0, "_t", "10 0 0", "_r", "17"), shape(3, 0)), []Voxel{{1, 9, 0, 1}, {-2, 9, 0, 2}}},
		"hidden layer": {file(bar, move(0, 1, 5), shape(1, 0), chunk("LAYR", ints(5), dict("_hidden", "1"), ints(-1))), nil},
		"extras":       {append(file(chunk("NOTE", ints(0)), bar), 0, 0), []Voxel{{0, 0, 0, 1}, {3, 0, 0, 2}}},
	} {
		if got := slices.Collect(parse(t, c.data).Voxels()); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestColorsAndGlow(t *testing.T) {
	palette := make([]byte, 1024)
	copy(palette, []byte{10, 20, 30, 255})
	f := parse(t, file(bar, chunk("RGBA", palette),
		chunk("MATL", ints(1), dict("_type", "_emit", "_emit", "0.5")),
		chunk("MATL", ints(2), dict("_type", "_emit", "_emit", "0")),
		chunk("MATL", ints(3), dict("_type", "_metal", "_emit", "1")),
		chunk("MATL", ints(256), dict("_type", "_emit")),
		chunk("MATT", ints(4, 3, 0, 0))))
	if f.Palette[1] != (color.NRGBA{10, 20, 30, 255}) || !slices.Equal(f.Glows[:6], []bool{false, true, false, false, true, false}) {
		t.Errorf("colour 1 is %v, and the glows are %v", f.Palette[1], f.Glows[:6])
	}
	standard := parse(t, file(bar)).Palette
	for i, want := range map[int]color.NRGBA{1: {255, 255, 255, 255}, 2: {255, 255, 204, 255}, 215: {0, 0, 51, 255}, 216: {238, 0, 0, 255}, 226: {0, 238, 0, 255}, 255: {17, 17, 17, 255}} {
		if standard[i] != want {
			t.Errorf("default colour %d is %v, want %v", i, standard[i], want)
		}
	}
}

// MagicaVoxel saved these with its default palette.
func TestSamples(t *testing.T) {
	folder := os.DirFS(testenv.Samples(t, "vox"))
	for name, want := range map[string]int{"axes.vox": 3*(920+1640+1480) + 332, "placeholder.vox": 4} {
		f, err := Read(folder, name)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(slices.Collect(f.Voxels())); got != want || f.Palette != defaultPalette() {
			t.Errorf("%s has %d voxels, want %d, or its palette is not the default", name, got, want)
		}
	}
}

func doubling(levels int, m []byte) []byte {
	chunks := [][]byte{m, shape(levels, 0)}
	for i := range levels {
		chunks = append(chunks, group(i, i+1, i+1))
	}
	return file(chunks...)
}

func TestErrors(t *testing.T) {
	for want, data := range map[string][]byte{
		"empty":                    nil,
		"not a MagicaVoxel":        []byte("\x89PNG"),
		"no model":                 file(),
		"too large: 9999x1x1":      file(voxtest.Model(9999, 1, 1)),
		"impossible size":          file(voxtest.Model(-1, 1, 1)),
		"less than it claims":      file(chunk("SIZE", ints(1, 1, 1)), chunk("XYZI", ints(1<<31-1))),
		"no SIZE":                  file(chunk("XYZI", ints(0))),
		"outside its 1x1x1":        file(voxtest.Model(1, 1, 1, 0, 1, 0, 1)),
		"contains itself":          file(bar, group(0, 0)),
		"needs node 7":             file(bar, group(0, 7)),
		"shows model 3":            file(bar, shape(0, 3)),
		`rotation "5"`:             file(bar, move(0, 1, 0, "_r", "5")),
		`position "1 2"`:           file(bar, move(0, 1, 0, "_t", "1 2")),
		"from the origin":          file(bar, move(0, 1, 0, "_t", "1000000 0 0"), move(1, 2, 0, "_t", "1000000 0 0"), shape(2, 0)),
		"more than 262144 nodes":   doubling(40, bar),
		"more than 67108864 voxel": doubling(15, voxtest.Model(1, 1, 1, make([]byte, 1<<14)...)),
	} {
		if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	whole := file(bar, move(0, 1, -1, turn...), shape(1, 0))
	for n := 1; n < len(whole); n++ {
		if _, err := Parse(whole[:n]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("with %d bytes: %v", n, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(file(bar, chunk("MATL", ints(1), dict("_type", "_emit"))))
	f.Add(file(bar, move(0, 1, -1, turn...), group(1, 2), move(2, 3, 0, "_t", "1 2 3"), shape(3, 0)))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := Parse(data)
		if err != nil {
			return
		}
		for v := range parsed.Voxels() {
			if v.Color == 0 || max(v.X, v.Y, v.Z, -v.X, -v.Y, -v.Z) > MaxOffset+MaxSide {
				t.Fatalf("bad voxel %v", v)
			}
		}
	})
}
