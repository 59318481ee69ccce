package platformer

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/engine/loop"
)

func TestMistakes(t *testing.T) {
	const base = "anim0 = spr:0 statL0 :anim0 statR1 :anim0\n"
	for script, want := range map[string]string{
		"statL0->statR7 on fail":                   `3:9: unknown state "statR7"; did you mean "statR1"?`,
		"state0..2->self on fail":                  `3:1: unknown state "state2"`,
		"state2 :anim3":                            `3:9: unknown animation "anim3"; did you mean "anim0"?`,
		"state2 :anim0 { using wlaker }":           `3:23: unknown controller "wlaker"; did you mean "walker"?`,
		"state2 :anim0 { using momentum(z to 5) }": "3:23: momentum(z to 5): write momentum(x to MAX by INC)",
		"statL0->statR1 on done":                   "3:19: statL0 is never done, because anim0 loops",
		"statL0->nil on fail :anim0":               "3:22: the gob would never be gone",
		"statL0->nil on fail sound thump":          `3:27: unknown sound "thump"; did you mean "thud"?`,
		"statR0 :anim0":                            "3:1: state 0 is already statL0 of level.cmd:2:15",
		"anim1 = spr:4":                            "3:1: s.spr has no slot 4; its slots are 0 to 3",
		"anim1 0 { spr0 2 }":                       "3:11: page 0 of s.spr has no block 2",
		"import state 3":                           "3:1: there is nothing to import from",
		`input "blador.cmd" import state 2..4`:     "3:20: this imports states 0 to 2 of blador.cmd, which has no state 2",
		`input "gone.cmd"`:                         "3:1: gone.cmd: file does not exist",
		`input "level.cmd"`:                        "1:23: this statement belongs in a level",
		"gob0 :state0 (0,0) gob0 = state1 (0,0)":   "3:20: gob0 is already placed",
		"gob0 :state0 (0,0) gob1 := (1 :0)":        `3:20: unknown gob "gob1"; did you mean "gob0"?`,
		"bg1.map = bg0.map:2 0 0":                  "3:1: m.map has no plane 2",
		"spr.cycle (ff0000 123456)":                "3:1: the art has no colour 123456",
	} {
		_, err := Load(project(t, shelf, base+script, "blador.cmd", pacer), "level.cmd", Options{})
		if err == nil || !strings.HasPrefix(err.Error(), "level.cmd:"+want) {
			t.Errorf("%s:\n got %v\nwant %s", script, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	const base = "anim0 0 { spr0 0 move 2 0 loop } state0 :anim0 { using walker selfmove } gob0 :state0 (16,16)\n"
	for script, want := range map[string]string{
		"state0->self on fail (v0 ~ :0)":    "",
		"state1 :anim0":                     "3:1: state1 cannot be reached",
		"state0->state0 on fail (100 ~ :0)": "3:1: speed and animation point opposite ways: v0 is -100",
		"gob0 := (100 ~ :0)":                "2:74: speed and animation point opposite ways",
		"state0->self on hit2":              "3:17: this never happens: state0 has no area 2",
		"state0->self on event1":            "3:17: this never happens: state0 has no controller 1",
		"gob1 :state0 (72,0)":               "3:1: gob1 walks, and has no floor",
		"gob1 :state0 (500,0)":              "3:1: gob1, whose solid box is (500,0)-(516,16), is outside",
	} {
		got := play(t, project(t, shelf, base+script)).level.Warnings
		if len(got) != min(len(want), 1) || want != "" && !strings.HasPrefix(got[0], "level.cmd:"+want) {
			t.Errorf("%s:\n got %q\nwant %s", script, got, want)
		}
	}
}

func TestABehaviourFileLoadsOnItsOwn(t *testing.T) {
	level, err := Load(fstest.MapFS{"b.cmd": {Data: []byte(pacer)}}, "b.cmd", Options{})
	if err != nil || !level.IsBehaviour() || len(level.Warnings) > 0 {
		t.Fatalf("got %+v, %v", level, err)
	}
}

func TestAGobWithoutArtIsAGreyBlock(t *testing.T) {
	tr := play(t, fstest.MapFS{
		"b.cmd":     {Data: []byte(pacer)},
		"level.cmd": {Data: []byte(`input "b.cmd" import state 0..1 gob1 = state0 (128,176) gob1 := (100 ~ :0)`)},
	})
	tr.frames(64)
	same(t, "it has walked 25 pixels", [...]gfx.Color{tr.pixel(102, 180), tr.pixel(103, 180)}, [...]gfx.Color{gfx.RGB(0, 0, 0), gfx.RGB(160, 160, 160)})
}

// sheet has a red body and a green, trimmed hat, in two frames.
const sheet = `{"frames": [
 {"filename": "s (body) 0.ase", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8}, "duration": 50},
 {"filename": "s (body) 1.ase", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8}, "duration": 100},
 {"filename": "s (hat) 0.ase", "frame": {"x": 8, "y": 0, "w": 2, "h": 2}, "spriteSourceSize": {"x": 1, "y": 0}, "duration": 50},
 {"filename": "s (hat) 1.ase", "frame": {"x": 8, "y": 0, "w": 2, "h": 2}, "spriteSourceSize": {"x": 5, "y": 0}, "duration": 100}],
"meta": {"image": "p.png", "layers": [{"name": "body", "cels": [{"frame": 1, "data": "move 3 0"}]}, {"name": "hat"}],
 "frameTags": [{"name": "idle", "from": 0, "to": 0}, {"name": "walk", "from": 0, "to": 1, "direction": "reverse"}],
 "slices": [{"name": "Solid", "keys": [{"frame": 0, "bounds": {"x": 2, "y": 2, "w": 4, "h": 6}}]},
  {"name": "test1", "data": "000A", "keys": [{"frame": 1, "bounds": {"x": 6, "y": 3, "w": 5, "h": 2}}]}]}}`

const tiledMap = `<map width="4" height="2" tilewidth="8" tileheight="8" backgroundcolor="#0000ff">
 <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="p.png"/>
  <tile id="0" type="solid"/><tile id="1"><properties><property name="type" value="slope/"/></properties></tile></tileset>
 <layer><data encoding="csv">0,0,0,0, 1,2,2147483650,536870914</data></layer>
 <objectgroup><object id="1" name="note"/><object id="2" type="state0" x="20" y="1"/>
  <object id="3" name="gob0" x="2" y="2"><properties><property name="state" value="0"/><property name="cast" value="hero"/>
   <property name="init" value="7 :8"/><property name="palette" value="2"/></properties></object></objectgroup></map>`

// editors returns a project with the sheet and the map. Their picture is a red tile, and a clear one whose top row is green.
func editors(t failer, script, json, tmx string) fstest.MapFS {
	return project(t, shelf, script, "s.json", json, "m.tmx", tmx, "p.png", pngOf(t, 16, 8, func(x, y int) color.NRGBA {
		switch {
		case x < 8:
			return red
		case y == 0:
			return green
		}
		return color.NRGBA{}
	}))
}

func TestAsepriteSheet(t *testing.T) {
	tr := play(t, editors(t, `spr.load "s.json" anim0 = spr:1 anim1 = spr:WALK flip anim2 1 { spr0 1 }
		state0 :anim0 { selfmove } state1 :anim1 state2 :anim2
		gob0 :state0 (22,2) gob0 := (999 :0) gob1 :state1 (42,2) gob2 :state2 (60,0)`, sheet, ""))
	g := tr.gobs[0]
	same(t, "body and hat", [...]gfx.Color{tr.pixel(20, 0), tr.pixel(25, 0), tr.pixel(42, 0), tr.pixel(65, 0)}, [...]gfx.Color{red, green, green, green})
	same(t, "slice", g.box(g.pose().Boxes[0].Event()).String(), "test 1 (26,3)-(31,5) 000A")
	same(t, "mirrored slice", tr.gobs[1].node.Boxes()[1].Rect, fmath.R(37, 3, 5, 2))
	tr.frames(6)
	same(t, "after 100 ms", g.Box(), image.Rect(22, 2, 26, 8))
	tr.frames(1)
	same(t, "after the step", [...]int{g.at.X, len(g.node.Boxes())}, [...]int{25, 1})
}

const tiledScript = `spr.load "s.json" bg0.map "m.tmx" anim0 = spr:0 state0 :anim0 gob1 := (9 :9)`

func TestTiledMap(t *testing.T) {
	tr := play(t, editors(t, tiledScript, sheet, tiledMap))
	same(t, "types", fmt.Sprintf("%d", tr.level.terrain.Types), "[0 0 0 0 2 4 5 4]")
	same(t, "pixels", [...]gfx.Color{tr.pixel(0, 8), tr.pixel(9, 8), tr.pixel(9, 9), tr.pixel(24, 12), tr.pixel(25, 8)}, [...]gfx.Color{red, green, blue, green, blue})
	hero, other := tr.gobs[0], tr.gobs[1]
	same(t, "gob0", fmt.Sprint(hero.at, hero.start.Hero, hero.env.Vars[8], hero.palette), "(2,2) true 7 2")
	same(t, "gob1", fmt.Sprint(other.at, other.env.Vars[9], len(tr.gobs)), "(20,1) 9 2")
	same(t, "its copy", other.source(), "# m.tmx: object 2; move that object here, or delete it and add this to the level\ngob1 :state0 (20, 1)\ngob1 := (9 :9)\n")
}

func TestATileMayBePartOfItsPicture(t *testing.T) {
	tr := play(t, editors(t, `bg0.map "m.tmx"`, "", `<map width="2" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0" x="8" y="0" width="8" height="8"><image source="p.png"/></tile></tileset>
		<layer><data encoding="csv">1,0</data></layer></map>`))
	same(t, "pixels", [...]gfx.Color{tr.pixel(0, 0), tr.pixel(8, 0)}, [...]gfx.Color{green, gfx.RGB(0, 0, 0)})
}

// withTiles returns a map of 4x2 cells whose tile 1 is red and solid, and whose tile 2 takes turns at being red and having a green top.
func withTiles(attributes, layers string) string {
	return `<map width="4" height="2" tilewidth="8" tileheight="8" backgroundcolor="#0000ff" ` + attributes + `>
		<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="p.png"/><tile id="0" type="solid"/>
		<tile id="1"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile></tileset>` + layers + `</map>`
}

func TestAMapOfObjectsAndPictures(t *testing.T) {
	tr := play(t, editors(t, `spr.load "s.json" bg0.map "m.tmx" anim0 = spr:0 state0 :anim0`, sheet, withTiles("", `
		<imagelayer offsetx="40"><image source="p.png"/></imagelayer><imagelayer name="lost"><image source="gone.png"/></imagelayer>
		<objectgroup><object gid="2" x="8" y="16" width="8" height="8"/><object type="state0" gid="1" x="22" y="16" width="8" height="8"/></objectgroup>`)))
	same(t, "the tile, the picture and the gob's tile", [...]gfx.Color{tr.pixel(8, 9), tr.pixel(48, 0), tr.pixel(29, 15)}, [...]gfx.Color{red, green, blue})
	same(t, "warnings", strings.Join(tr.level.Warnings, ""), `m.tmx: layer "lost": gone.png: file does not exist; it is not drawn`)
	tr.frames(6)
	same(t, "the tile's second frame", [...]gfx.Color{tr.pixel(8, 8), tr.pixel(8, 9)}, [...]gfx.Color{green, blue})
}

func TestAnInfiniteMapIsMovedIntoTheLevel(t *testing.T) {
	tr := play(t, editors(t, `spr.load "s.json" bg0.map "m.tmx" anim0 = spr:0 state0 :anim0`, sheet, withTiles(`infinite="1"`, `
		<layer><data encoding="csv"><chunk x="-2" y="1" width="3" height="1">1,0,1</chunk></data></layer>
		<objectgroup><object type="state0" x="-6" y="2"/></objectgroup>`)))
	same(t, "types and gob", fmt.Sprintf("%d %v", tr.level.terrain.Types, tr.gobs[0].at), "[0 0 0 2 0 2] (10,2)")
	same(t, "pixels", [...]gfx.Color{tr.pixel(0, 8), tr.pixel(8, 12), tr.pixel(16, 8)}, [...]gfx.Color{red, blue, red})
}

func TestGEDSSamples(t *testing.T) {
	files := fstest.MapFS{"level.cmd": {Data: []byte(`bg0.load "../bg.spr" spr.load "../hero.spr":1 bg0.map "demo.map" 0 0
		bg1.map = bg0.map:1 0 0 anim1 0 { spr0 4 delay 3 spr0 b delay 3 loop } state0 :anim1 { using gravity } gob0 :state0 (100, 100)`)}}
	for _, name := range []string{"bg.spr", "hero.spr", "demo.map"} {
		data, err := os.ReadFile(testenv.Samples(t, "geds") + "/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	tr := play(t, files)
	tr.frames(120)
	same(t, "it lands on the grass", tr.gobs[0].Box().Max.Y, 160)
	same(t, "warnings", len(tr.level.Warnings), 0)
	water := tr.pixel(166, 60)
	same(t, "the second plane's waterfall", water.B > water.R, true)
}

func FuzzLevel(f *testing.F) {
	f.Add(tiledScript, sheet, tiledMap)
	f.Add(strings.TrimSuffix(pacer, "end")+"gob0 :state0 (16,16) h gob0 := (900 :0) spr.cycle 1..2 bg1.map = bg0.map:1 3 4", "", "")
	f.Add(`spr.load "s.json" anim0 1 { spr3 c001 at 1 2 move 1 1 done } state0 :anim0 { using gravity selfmove } state0->nil on done :anim0 gob0 = state0 (9,9)`, sheet, "")
	f.Fuzz(func(t *testing.T, script, json, tmx string) {
		level, err := Load(editors(t, script, json, tmx), "level.cmd", Options{})
		if err != nil || level.Screen.X*level.Screen.Y > 1<<16 {
			return
		}
		tr := start(t, level, loop.Mode{})
		tr.frames(20)
		tr.pixel(0, 0)
		for _, g := range tr.gobs {
			g.node.Source()
		}
	})
}
