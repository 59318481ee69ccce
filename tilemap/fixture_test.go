package tilemap_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/tilemap"
)

// picture returns a PNG in which no two pixels are alike and none is black. Its top left pixel is magenta.
func picture(width, height int) *fstest.MapFile {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, gfx.RGB(uint8(40+x*200/width), uint8(40+y*200/height), uint8(60+(x/2+y/3)%2*150)))
		}
	}
	img.SetNRGBA(0, 0, gfx.RGB(255, 0, 255))
	var b bytes.Buffer
	_ = png.Encode(&b, img)
	return &fstest.MapFile{Data: b.Bytes()}
}

const tileSets = `
<tileset firstgid="1" name="main" tilewidth="8" tileheight="8"><image source="sheet.png" width="32" height="16"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="oneway"/>
 <tile id="2" type="slope/"/>
 <tile id="3"><objectgroup><object x="0" y="4" width="4" height="4"/></objectgroup></tile>
 <tile id="4"><animation><frame tileid="5" duration="100"/><frame tileid="6" duration="200"/></animation></tile>
 <tile id="7" type="door"><properties><property name="Key" value="red"/></properties></tile>
</tileset>
<tileset firstgid="20" name="big" tilewidth="12" tileheight="14" margin="1" spacing="2"><tileoffset x="-2" y="3"/>
 <image source="sheet.png" trans="ff00ff" width="32" height="16"/></tileset>
<tileset firstgid="30" name="loose" tilewidth="5" tileheight="7" objectalignment="center"><tile id="0"><image source="small.png" width="5" height="7"/></tile></tileset>`

// Flips, to add to a tile's number.
const flipX, flipY, flipDiagonal = 1 << 31, 1 << 30, 1 << 29

// files returns a folder with m.tmx, whose cells are 8x8.
func files(attributes, layers string) fstest.MapFS {
	text := fmt.Sprintf(`<map orientation="orthogonal" tilewidth="8" tileheight="8" %s>%s%s</map>`, attributes, tileSets, layers)
	return fstest.MapFS{"m.tmx": {Data: []byte(text)}, "sheet.png": picture(32, 16), "small.png": picture(5, 7)}
}

const sixByFour = `width="6" height="4"`

// layer returns a layer of a map that is sixByFour. Cells that are not given are empty.
func layer(attributes string, cells ...uint32) string {
	var csv []byte
	for _, cell := range append(cells, make([]uint32, 24-len(cells))...) {
		csv = fmt.Appendf(csv, ",%d", cell)
	}
	return fmt.Sprintf(`<layer %s %s><data encoding="csv">%s</data></layer>`, sixByFour, attributes, csv[1:])
}

func load(t testing.TB, attributes, layers string) *tilemap.Map {
	t.Helper()
	m, err := tilemap.Load(files(attributes, layers), "m.tmx")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func paint(c *gfx.Canvas, m *tilemap.Map, camera gfx.Camera, tick int) *image.RGBA {
	c.Begin(camera)
	m.Draw(c, float64(tick)/retake.TickRate)
	return c.End()
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
