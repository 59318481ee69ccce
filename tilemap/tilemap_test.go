package tilemap_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/tilemap"
)

const cast = `<group offsetx="10"><objectgroup name="Cast">
 <object id="1" name="Start " x="3" y="4"><point/><properties><property name="Lives" type="int" value="3"/>
  <property name="speed" type="float" value="1.5"/><property name="glow" type="color" value="#80ff0000"/></properties></object>
 <object id="2" gid="8" x="8" y="24" width="16" height="8"/>
 <object id="3" name="path" x="1" y="1" rotation="90"><polyline points="0,0 5,0 5,2"/></object></objectgroup></group>`

func TestObjects(t *testing.T) {
	m := load(t, sixByFour, cast)
	start, doors := m.Object("start"), m.Objects("Door")
	p := start.Properties
	same(t, "a point", start.Bounds, fmath.R(13, 4, 0, 0))
	same(t, "properties", fmt.Sprint(p.Int("lives", 0), p.Int("speed", 7), p.Float("SPEED", 0), p.Color("glow", gfx.Color{}), p.Has("x"), p.Bool("x")), "3 7 1.5 {255 0 0 128} false false")
	same(t, "a tile", fmt.Sprint(len(doors), doors[0].Bounds, doors[0].Tile.ID, doors[0].Properties.Text("key")), "1 {{18 16} {34 24}} 7red")
	same(t, "a path", fmt.Sprint(m.Object("path").Points), "[{11 1} {11 6} {9 6}]")
	same(t, "the layer's", len(m.Layer("cast").Objects()), 3)
	same(t, "no such things", m.Object("x") == nil && m.Tile("x") == nil && m.Layer("x").At(image.Pt(0, 0)) == nil, true)

	c := gfx.NewCanvas(48, 32)
	same(t, "the door is drawn", paint(c, m, gfx.Camera{}, 0).RGBAAt(20, 20).R > 0, true)
	doors[0].Hidden = true
	same(t, "until it is hidden", paint(c, m, gfx.Camera{}, 0).RGBAAt(20, 20).R, 0)
}

func TestNamesAndNumbersAsPeopleTypeThem(t *testing.T) {
	m := load(t, sixByFour, `<objectgroup name="Ｔｈｉｎｇｓ"><object name="ｄｏｏｒ" class="ｓｏｌｉｄ" width="8" height="8"><properties>
		<property name="ｈｐ" value="１００.0"/></properties></object></objectgroup>`)
	same(t, "the layer is found", m.Layer("things") != nil, true)
	same(t, "its class stops a box", m.Blocked(fmath.R(1, 1, 2, 2)), true)
	same(t, "its property", m.Object("Door").Properties.Int("HP", 0), 100)
}

func TestAnimatedTiles(t *testing.T) {
	l := load(t, sixByFour, layer(`name="l"`, 5, 6, 7)).Layer("l")
	for tick, column := range map[int]int{0: 1, 11: 1, 12: 2, 35: 2, 36: 1, 36_000_012: 2} {
		seconds := float64(tick) / retake.TickRate
		same(t, fmt.Sprint("at tick ", tick), l.At(image.Pt(0, 0)).Sprite(seconds), l.At(image.Pt(column, 0)).Sprite(seconds))
	}
}

func TestAnInfiniteMapKeepsItsCoordinates(t *testing.T) {
	m := load(t, `infinite="1"`, `<layer><data encoding="csv"><chunk x="-3" y="-1" width="3" height="1">0,1,2</chunk></data></layer>`)
	same(t, "bounds", m.Bounds, fmath.R(-16, -8, 16, 8))
	same(t, "cell", m.CellAt(fmath.V(-9, -0.5)), image.Pt(-2, -1))
	same(t, "blocked", m.Blocked(m.CellBounds(image.Pt(-2, -1))), true)
}

func TestRefusals(t *testing.T) {
	for layers, want := range map[string]string{
		layer(`name="a"`, 0, 9): `m.tmx: layer "a", cell (1, 0): tile 8 lies outside sheet.png`,
		`<imagelayer name="sky"><image source="gone.png"/></imagelayer>`:                                      `m.tmx: layer "sky": gone.png: file does not exist`,
		`<objectgroup><object id="4" gid="31"/></objectgroup>`:                                                `object 4: the tile set "loose" has no picture for tile 1`,
		`<objectgroup><object id="5" type="solid"><polygon points="0,0 9,9 9,0 0,9"/></object></objectgroup>`: "object 5: it is solid, and its sides cross",
	} {
		if _, err := tilemap.Load(files(sixByFour, layers), "m.tmx"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	m := load(t, sixByFour, `<imagelayer name="sketch" visible="0"><image source="gone.png"/></imagelayer>`)
	same(t, "a hidden layer's picture", strings.Join(m.Warnings, ""), `m.tmx: layer "sketch": gone.png: file does not exist`)
	m = load(t, sixByFour, `<tileset firstgid="40" tilewidth="8" tileheight="8"><image source="sheet.png"/><tile id="9" type="old"/></tileset>`)
	same(t, "a tile that was cropped away", strings.Join(m.Warnings, ""), "m.tmx: a tile that the map does not use is incomplete: tile 9 lies outside sheet.png")
}

func FuzzLoad(f *testing.F) {
	for _, layers := range []string{room + solidObjects, cast + layer("", everyFlip(5)...), `<imagelayer repeatx="1"><image source="small.png"/></imagelayer>`} {
		f.Add(files(sixByFour, layers)["m.tmx"].Data)
	}
	fsys, c := files("", ""), gfx.NewCanvas(32, 32)
	f.Fuzz(func(_ *testing.T, text []byte) {
		fsys["m.tmx"].Data = text
		if m, err := tilemap.Load(fsys, "m.tmx"); err == nil && m.Bounds.Size().Len() < 4096 {
			paint(c, m.Clone(), gfx.Camera{}, 50)
			m.Move(fmath.R(9, 9, 4, 4), fmath.V(200, 30))
			m.AddBody(physics.NewWorld(), physics.ShapeDef{})
		}
	})
}
