package platformer

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing/fstest"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/format/spr"
)

// failer is what testing.TB and rapid.T share.
type failer interface {
	Helper()
	Fatal(args ...any)
}

var red, green, blue = gfx.RGB(255, 0, 0), gfx.RGB(0, 255, 0), gfx.RGB(0, 0, 255)

// prelude loads the files that project makes.
const prelude = `spr.load "../s.spr":1 bg0.load "s.spr" bg0.map "m.map" 0 0` + "\n"

// project returns a level with a map of 8x8 cells, drawn with # for solid, - floor,
// / and \ slopes, ~ water and | rope. Its sprite set has four pages of 16x16 blocks:
// a red one with a green top left pixel, and a green one. In palette 1, red is blue.
func project(t failer, plan, script string, more ...string) fstest.MapFS {
	t.Helper()
	sprites := &spr.File{}
	sprites.Palettes[0] = []spr.Color{0, spr.Narrow(red), spr.Narrow(green)}
	sprites.Palettes[1] = []spr.Color{0, spr.Narrow(blue)}
	sprites.Tiles[spr.Blocks] = []spr.Tile{{}, spr.Tile(bytes.Repeat([]byte{2}, 64))}
	page := spr.Page{Set: spr.Sprites, Width: 2, Height: 2}
	sprites.AddBlock(&page, append([]byte{2}, bytes.Repeat([]byte{1}, 255)...))
	sprites.AddBlock(&page, bytes.Repeat([]byte{2}, 256))
	sprites.Pages = []spr.Page{page, page, page, page}
	rows := strings.Fields(plan)
	m := &spr.Map{Width: len(rows[0]), Height: len(rows), Planes: make([][]spr.Cell, 2)}
	for _, c := range strings.Join(rows, "") {
		kind := strings.IndexRune(`.~#-/\    |`, c)
		m.Planes[0], m.Planes[1] = append(m.Planes[0], spr.Cell(kind<<12|min(kind, 1))), append(m.Planes[1], 0)
	}
	files := fstest.MapFS{"level.cmd": {Data: []byte(prelude + script)}}
	for name, f := range map[string]*spr.File{"s.spr": sprites, "m.map": {Map: m}} {
		data, err := f.Encode()
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	for ; len(more) > 0; more = more[2:] {
		files[more[0]] = &fstest.MapFile{Data: []byte(more[1])}
	}
	return files
}

// pngOf returns a picture whose pixels a function gives.
func pngOf(t failer, w, h int, at func(x, y int) color.NRGBA) string {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		img.SetNRGBA(i%w, i/w, at(i%w, i/w))
	}
	var b strings.Builder
	if err := png.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// trial is a level being played by a test.
type trial struct {
	*Stage
	t    failer
	core *loop.Run
}

func play(t failer, files fstest.MapFS) trial {
	t.Helper()
	level, err := Load(files, "level.cmd", Options{})
	if err != nil {
		t.Fatal(err)
	}
	return start(t, level, loop.Mode{})
}

func start(t failer, level *Level, mode loop.Mode) trial {
	tr := trial{t: t}
	config := loop.Config{Size: level.Screen, Mode: mode}
	for _, a := range Actions() {
		config.Actions = append(config.Actions, a.Name)
	}
	var err error
	tr.core, err = loop.New(config, func(core *loop.Run) loop.Hooks {
		tr.Stage = level.Start((*retake.Run)(core))
		return loop.Hooks{
			Update: func() { tr.Update(tr.run) },
			Draw:   func(c *gfx.Canvas, v loop.View) { tr.Draw(c, retake.View(v)) },
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return tr
}

func (tr trial) frames(n int) {
	if err := tr.core.StepTo(tr.core.Tick() + n*ticksPerFrame); err != nil {
		tr.t.Fatal(err)
	}
}

// until runs until something holds, which must be within 20 seconds.
func (tr trial) until(what string, holds func() bool) {
	tr.t.Helper()
	for i := 0; !holds(); i++ {
		if tr.frames(1); i == 1200 {
			tr.t.Fatal("never: ", what)
		}
	}
}

func (tr trial) press(action string, down bool) {
	if err := tr.core.Send(take.Input{Action: action, Down: &down}); err != nil {
		tr.t.Fatal(err)
	}
}

func (tr trial) edit(g *Gob, property, value string) {
	if err := tr.core.Edit(g.node.ID(), property, value); err != nil {
		tr.t.Fatal(err)
	}
}

func (tr trial) count(event string) (n int) {
	for _, e := range tr.core.Events() {
		if e.Type == event {
			n++
		}
	}
	return n
}

func (tr trial) pixel(x, y int) gfx.Color {
	img, err := tr.core.Frame(gfx.NewCanvas(tr.level.Screen.X, tr.level.Screen.Y), loop.View{}, 0)
	if err != nil {
		tr.t.Fatal(err)
	}
	return gfx.Color(img.RGBAAt(x, y))
}

func same[T comparable](t failer, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatal(what, ": got ", got, ", want ", want)
	}
}
