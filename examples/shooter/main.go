// Shooter is a small, complete game: a title, two Tiled levels, an animated hero
// who aims with the mouse, a pause, and a table of high scores that is saved.
// Each level is a run inside the game's own.
package main

import (
	"embed"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/anim"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/tilemap"
)

//go:generate go run ./paint

//go:embed art
var embedded embed.FS

const width, height = 320, 180

// art is what every run shares.
type art struct {
	maps             []*tilemap.Map
	hero, slime, bat *anim.Sheet
}

func load(s *retake.Spec, in retake.Setup) (err error) {
	a, files := &art{}, in.Embedded
	for _, name := range []string{"art/cellar.tmx", "art/vault.tmx"} {
		m, err := tilemap.Load(files, name)
		if err != nil {
			return err
		}
		a.maps = append(a.maps, m)
	}
	if a.hero, err = anim.Load(files, "art/hero.json", "idle", "run"); err != nil {
		return err
	}
	if a.slime, err = anim.Load(files, "art/slime.json", "move"); err != nil {
		return err
	}
	a.bat, err = anim.Load(files, "art/bat.json", "move")
	s.New = func(r *retake.Run) retake.Game { return newGame(r, a) }
	return err
}

// win was recorded with two high scores already saved. It pauses once, clears
// both levels, mistypes and mends a name, and quits from the title.
const win = "testdata/win.json"

var spec = retake.Spec{
	Name:  "shooter",
	About: "Clear the cellar. WASD moves, the mouse aims and fires, and Escape pauses.",
	Width: width, Height: height,
	Embedded: embedded, Load: load,
	Actions: []retake.Action{
		{Name: "across", Keys: []string{"-KeyA", "KeyD", "-ArrowLeft", "ArrowRight"}},
		{Name: "down", Keys: []string{"-KeyW", "KeyS", "-ArrowUp", "ArrowDown"}},
		{Name: "fire", Keys: []string{"MouseLeft", "Space"}},
		{Name: "pause", Keys: []string{"Escape"}},
		{Name: "quit", Keys: []string{"KeyQ"}},
	},
	Shots: []retake.Shot{
		{Label: "cellar", Take: win, Tick: 350, NoPinholes: true},
		{Label: "paused", Take: win, Tick: 620},
		{Label: "vault", Take: win, Tick: 1920},
		{Label: "name", Take: win, Tick: 3730},
		{Label: "title", Take: win, Tick: 3800},
	},
}

func main() { cli.Main(spec) }
