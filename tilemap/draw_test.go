package tilemap_test

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/tilemap"
)

func everyFlip(tile uint32) (cells []uint32) {
	for flips := range uint32(8) {
		cells = append(cells, 0, tile+flips*flipDiagonal)
	}
	return cells
}

func objects(attributes string, each ...string) string {
	return "<objectgroup " + attributes + "><object " + strings.Join(each, "/><object ") + "/></objectgroup>"
}

// rasterize returns Tiled's own picture of a map, 150 ms in, without the outlines of a sample's objects.
func rasterize(t *testing.T, folder, name string) *image.NRGBA {
	out := t.TempDir()
	cmd := exec.Command(testenv.Program(t, "tmxrasterizer"), "--no-smoothing", "--advance-animations", "150", "--hide-layer", "Object group", name, out+"/out.png")
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_RUNTIME_DIR="+out)
	if text, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	img, err := asset.Image(os.DirFS(out), "out.png")
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// compare draws a map over black, from a corner, and lets a channel differ from Tiled's by some rounding.
func compare(t *testing.T, folder, name string, corner fmath.Vec, rounding int) {
	want := rasterize(t, folder, name)
	m, err := tilemap.Load(os.DirFS(folder), name)
	if err != nil {
		t.Fatal(err)
	}
	got, wrong, lit := paint(gfx.NewCanvas(want.Rect.Dx(), want.Rect.Dy()), m, gfx.Camera{Offset: corner}, 18), 0, false
	for i, value := range want.Pix {
		expected := (int(value)*int(want.Pix[i|3]) + 127) / 255
		if d := int(got.Pix[i]) - expected; i%4 < 3 && max(d, -d) > rounding {
			if wrong++; wrong == 1 {
				t.Errorf("pixel %d, %d has %d where Tiled's has %d", i%want.Stride/4, i/want.Stride, got.Pix[i], expected)
			}
		}
		lit = lit || expected > 0
	}
	if wrong > 0 || !lit {
		t.Errorf("%d channels of %v differ; anything drawn: %v", wrong, want.Rect, lit)
	}
}

func TestDrawsAsTiledDoes(t *testing.T) {
	testenv.Heavy(t)
	crowd := layer("", 0, 0, 0, 0, 0, 0, 0, 20, 21, 20, 0, 0, 0, 21, 20, 21)
	sky := `<imagelayer %s><image source="small.png" trans="ff00ff" width="5" height="7"/></imagelayer>`
	stacked := []string{`gid="1" x="12" y="20" width="8" height="8"`, `gid="2" x="8" y="16" width="8" height="8"`}
	for name, c := range map[string]struct {
		attributes, layers string
		corner             fmath.Vec
		rounding           int
	}{
		"flips":             {layers: layer("", everyFlip(2)...)},
		"large tiles":       {layers: layer("", everyFlip(20)...)},
		"small tiles":       {layers: layer("", everyFlip(30)...)},
		"animation":         {layers: layer("", everyFlip(5)...) + objects("", `gid="5" x="3" y="32" width="8" height="8"`)},
		"right-down":        {layers: crowd},
		"right-up":          {attributes: `renderorder="right-up"`, layers: crowd},
		"left-down":         {attributes: `renderorder="left-down"`, layers: crowd},
		"left-up":           {attributes: `renderorder="left-up"`, layers: crowd},
		"hidden":            {layers: layer("", 1) + layer(`visible="0"`, 2, 2) + objects("", `gid="1" x="9" y="20" visible="0"`)},
		"offsets":           {layers: `<group offsetx="3">` + layer(`offsety="2"`, 1, 2, 3) + `</group>`},
		"opacity and tints": {layers: crowd + `<group opacity="0.8" tintcolor="#ff8040">` + layer(`opacity="0.5" tintcolor="#80c0ff"`, everyFlip(2)...) + `</group>`, rounding: 3},
		"image":             {layers: crowd + fmt.Sprintf(sky, `offsetx="9" offsety="4"`)},
		"repeated image":    {layers: fmt.Sprintf(sky, `offsetx="9" offsety="4" repeatx="1"`) + fmt.Sprintf(sky, `offsetx="2" repeaty="1"`)},
		"objects by height": {layers: objects("", stacked...)},
		"objects by index":  {layers: objects(`draworder="index"`, stacked...)},
		"objects": {layers: objects(`offsetx="1"`, `gid="1" x="0" y="16" width="16" height="16"`, `gid="2" x="18" y="2" width="8" height="8" rotation="90"`,
			fmt.Sprintf(`gid="%d" x="30" y="8"`, 3+flipX), fmt.Sprintf(`gid="%d" x="20" y="26" width="24" height="14"`, 21+flipY),
			`gid="30" x="8" y="24" width="10" height="14" rotation="180"`)},
		"infinite": {attributes: `infinite="1"`, corner: fmath.V(-128, -128), layers: `<layer><data encoding="csv">
			<chunk x="-2" y="-1" width="2" height="1">1,2</chunk><chunk x="3" y="2" width="1" height="2">3,4</chunk></data></layer>`},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			if err := os.CopyFS(folder, files(sixByFour+" "+c.attributes, c.layers)); err != nil {
				t.Fatal(err)
			}
			compare(t, folder, "m.tmx", c.corner, c.rounding)
		})
	}
}

func TestSamplesDrawAsTiledDoes(t *testing.T) {
	for _, name := range []string{"tiled_base64_external.tmx", "tiled_flipped.tmx"} {
		t.Run(name, func(t *testing.T) { compare(t, testenv.Samples(t, "tiled"), name, fmath.Vec{}, 1) })
	}
}

func TestParallaxIsAboutTheCentreOfTheView(t *testing.T) {
	m := load(t, sixByFour+` parallaxoriginx="20" parallaxoriginy="10"`, layer(`parallaxx="0.5" parallaxy="0"`, 1))
	c := gfx.NewCanvas(40, 20)
	for offset, want := range map[fmath.Vec]image.Point{{}: {}, {X: -10, Y: 50}: {X: 5}, {X: -30, Y: -7}: {X: 15}} {
		same(t, fmt.Sprint("the tile's corner, from ", offset), paint(c, m, gfx.Camera{Offset: offset}, 0).RGBAAt(want.X, want.Y).B, 255)
	}
}

func TestALayerThatStandsStillDoesNotShiver(t *testing.T) {
	m := load(t, sixByFour+` parallaxoriginx="20" parallaxoriginy="10"`, layer(`parallaxx="0" parallaxy="0" offsetx="2"`, 1))
	for _, c := range []*gfx.Canvas{gfx.NewCanvas(40, 20), gfx.NewSmoothCanvas(40, 20, 3)} {
		want := string(paint(c, m, gfx.Camera{}, 0).Pix)
		for i := range 40 {
			if offset := fmath.V(float64(i)/8, float64(-i)/6); string(paint(c, m, gfx.Camera{Offset: offset}, 0).Pix) != want {
				t.Fatalf("at density %d it moves when the camera is at %v", c.Density(), offset)
			}
		}
	}
}

func TestTilesShowNoSeams(t *testing.T) {
	var cells []uint32
	for i := range uint32(24) {
		cells = append(cells, 2+i%8*flipDiagonal)
	}
	for _, layers := range []string{layer("", cells...), layer(`parallaxx="0.9" parallaxy="0.95"`, cells...), `<imagelayer repeatx="1" repeaty="1"><image source="small.png"/></imagelayer>`} {
		m := load(t, sixByFour, layers)
		for _, c := range []*gfx.Canvas{gfx.NewCanvas(30, 18), gfx.NewSmoothCanvas(30, 18, 3), gfx.NewSmoothCanvas(30, 18, 4)} {
			for i := range 60 {
				camera := gfx.Camera{Offset: fmath.V(6+float64(i)/17, 5+float64(i)/23), Zoom: 0.85 + float64(i%20)/20}
				img := paint(c, m, camera, 0)
				for p := 0; p < len(img.Pix); p += 4 {
					if img.Pix[p] < 40 {
						t.Fatalf("%.40s: at density %d, %v and zoom %v, pixel %d, %d is dark", layers, c.Density(), camera.Offset, camera.Zoom, p%img.Stride/4, p/img.Stride)
					}
				}
			}
		}
	}
}

func TestAPartLooksAsItDoesInTheWhole(t *testing.T) {
	m := load(t, `width="40" height="40"`, `<layer><data encoding="csv">`+strings.Repeat("20,0,21,", 533)+`1</data></layer>`)
	whole := paint(gfx.NewCanvas(320, 320), m, gfx.Camera{}, 0)
	part := paint(gfx.NewCanvas(30, 30), m, gfx.Camera{Offset: fmath.V(141, 99)}, 0)
	for i := range 900 {
		same(t, "a pixel", part.RGBAAt(i%30, i/30), whole.RGBAAt(141+i%30, 99+i/30))
	}
}

func TestInsideAnotherPicture(t *testing.T) {
	m := load(t, sixByFour, layer(`parallaxx="0.5"`, everyFlip(2)...)+layer("", everyFlip(30)...))
	camera, size := gfx.Camera{Offset: fmath.V(9, 3)}, image.Pt(20, 16)
	want := paint(gfx.NewCanvas(size.X, size.Y), m, camera, 0)
	c := gfx.NewCanvas(200, 200)
	c.Translate(fmath.V(130, 70))
	raster.Nest(c, size, func() {
		c.Begin(camera)
		m.Draw(c, 0)
	})
	got := c.End()
	for i := range size.X * size.Y {
		same(t, "a pixel", got.RGBAAt(130+i%size.X, 70+i/size.X), want.RGBAAt(i%size.X, i/size.X))
	}
}

func TestUnderATransform(t *testing.T) {
	m, c := load(t, sixByFour, `<imagelayer repeatx="1" repeaty="1"><image source="small.png"/></imagelayer>`), gfx.NewCanvas(40, 30)
	for scale, lit := range map[float64]bool{0.4: true, -3: true, 0: false, 1e-9: false} {
		c.Begin(gfx.Camera{})
		c.Translate(fmath.V(500.3, -70.1))
		c.Rotate(0.7)
		c.Scale(fmath.V(scale, scale))
		m.Draw(c, 0)
		img := c.End()
		for _, p := range []image.Point{{}, {X: 39}, {Y: 29}, {X: 39, Y: 29}} {
			same(t, fmt.Sprint("a corner at scale ", scale), img.RGBAAt(p.X, p.Y).R > 0, lit)
		}
	}
}

func TestTilesStretchedToTheGrid(t *testing.T) {
	set := `<tileset firstgid="40" tilewidth="4" tileheight="4" tilerendersize="grid"><image source="sheet.png"/></tileset>`
	stretched := load(t, sixByFour, set+layer("", 41))
	placed := load(t, sixByFour, set+objects("", `gid="41" y="8" width="8" height="8"`))
	got, want := paint(gfx.NewCanvas(9, 9), stretched, gfx.Camera{}, 0), paint(gfx.NewCanvas(9, 9), placed, gfx.Camera{}, 0)
	same(t, "like an object of that size", string(got.Pix) == string(want.Pix) && got.RGBAAt(7, 0).R > 0, true)
}
