// Platformer is a small, whole game: a menu, and a Tiled level with slopes, steps, a bridge
// on hinges, a lift and one-way floors. While it plays, saving art/level.tmx reloads it.
package main

import (
	"embed"
	"errors"
	"fmt"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/tilemap"
)

//go:generate go run ./paint

//go:embed art
var files embed.FS

const win, runSpeed, jumpSpeed = "testdata/win.json", 110, 290

var spec = retake.Spec{
	Name: "platformer", About: "Fetch the stars. The arrow keys run, Space jumps, and Escape pauses.",
	Width: 320, Height: 180, Embedded: files, Load: load,
	Actions: retake.MenuActions(
		retake.Action{Name: "run", Keys: []string{"-ArrowLeft", "ArrowRight", "PadLeftX"}},
		retake.Action{Name: "jump", Keys: []string{"Space", "PadA"}},
		retake.Action{Name: "drop", Keys: []string{"ArrowDown", "PadDown"}},
		retake.Action{Name: "pause", Keys: []string{"Escape", "PadStart"}},
	),
	Shots: []retake.Shot{{Label: "menu"}, {Label: "bridge", Take: win, Event: "star", Tick: 12}, {Label: "won", Take: win, AtEnd: true}},
}

func main() { cli.Main(spec) }

func load(s *retake.Spec, in retake.Setup) error {
	m, err := tilemap.Load(in.Embedded, "art/level.tmx")
	if err == nil && m.Object("start") == nil {
		err = errors.New("level.tmx has no object named start")
	}
	play := retake.InnerOptions{Name: "level", New: func(r *retake.Run) retake.Game { return newLevel(r, m) }}
	s.New = func(r *retake.Run) retake.Game {
		menu := retake.Menu{Items: []string{"Play", "Start again", "Quit"}, Box: fmath.R(110, 54, 100, 72)}
		return &game{Menu: menu, Paused: true, play: play, level: r.Inner(play)}
	}
	return err
}

// game is the menu, round a level that runs inside it.
type game struct {
	Menu   retake.Menu
	Paused bool
	play   retake.InnerOptions
	level  *retake.Inner
}

func (g *game) Update(r *retake.Run) {
	if g.Paused = g.Paused != r.Pressed("pause"); !g.Paused {
		if g.level.Step(1); g.level.Ended() {
			r.End()
		}
		return
	}
	switch g.Menu.Update(r) {
	case 0:
		g.Paused = false
	case 1:
		g.level.Close()
		g.level, g.Paused = r.Inner(g.play), false
	case 2:
		r.Quit()
	}
}

func (g *game) Draw(c *gfx.Canvas, v retake.View) {
	c.Use(gfx.Layer{Screen: true})
	if g.level.Draw(c, v); g.Paused {
		g.Menu.Draw(c)
	}
}

type level struct {
	Stars         []fmath.Vec
	tiles         *tilemap.Map
	hero          physics.Character
	planks, lifts []physics.Body
}

func newLevel(r *retake.Run, m *tilemap.Map) *level {
	w := r.World()
	ground, hero := w.Tag("ground"), w.Tag("hero")
	w.Gravity = fmath.V(0, 800)
	w.Collide(hero, ground)
	m.AddBody(w, physics.ShapeDef{Tag: ground})
	l := &level{tiles: m, hero: w.AddCharacter(physics.CharacterDef{Position: m.Object("start").Bounds.Min, Size: fmath.V(10, 16), Tag: hero, Step: 8})}
	for _, bridge := range m.Objects("bridge") { // a line, with a plank from each point to the next
		var last physics.Body // at first the world itself
		for i, end := range bridge.Points[1:] {
			plank := w.Add(physics.BodyDef{Position: bridge.Points[i], Damping: 3})
			plank.AddShape(physics.ShapeDef{Geometry: physics.Capsule(fmath.Vec{}, end.Sub(bridge.Points[i]), 2), Tag: ground})
			w.Hinge(last, plank, bridge.Points[i])
			last, l.planks = plank, append(l.planks, plank)
		}
		w.Hinge(last, physics.Body{}, bridge.Points[len(bridge.Points)-1])
	}
	for _, o := range m.Objects("lift") {
		lift := w.Add(physics.BodyDef{Kind: physics.Kinematic})
		lift.AddShape(physics.ShapeDef{Geometry: physics.Box(o.Bounds), Tag: ground, OneWay: true})
		l.lifts = append(l.lifts, lift)
	}
	for _, star := range m.Objects("star") {
		l.Stars = append(l.Stars, star.Bounds.Center())
	}
	r.Camera().SetBounds(m.Bounds)
	r.Camera().Follow(l.hero.Body().Position(), 0)
	return l
}

func (l *level) Update(r *retake.Run) {
	at := l.hero.Body().Position()
	l.hero.Walk(r.Axis("run") * runSpeed)
	if r.Pressed("jump") && l.hero.OnFloor() {
		l.hero.Jump(jumpSpeed)
	} else if r.Pressed("drop") {
		l.hero.Drop()
	} else if at.Y > l.tiles.Bounds.Max.Y+100 {
		l.hero.Body().SetPosition(l.tiles.Object("start").Bounds.Min)
	}
	for _, lift := range l.lifts {
		lift.SetVelocity(fmath.V(0, -60*fmath.Sin(float64(r.Tick())/80)))
	}
	if i := slices.IndexFunc(l.Stars, func(star fmath.Vec) bool { return star.Sub(at.Sub(fmath.V(0, 8))).Len() < 13 }); i >= 0 {
		r.Cosmetic(func(fx *retake.Cosmetics) {
			fx.Emit(l.Stars[i], retake.Particles{Count: 14, From: retake.InDisc(6), Spread: 0.2, Speed: 90, Shards: true, Spin: 9, Radius: 4, Color: gfx.RGB(255, 200, 40)})
		})
		r.Audio().Play(audio.Chime(), audio.Options{})
		r.Event("star", nil)
		if l.Stars = slices.Delete(l.Stars, i, i+1); len(l.Stars) == 0 {
			r.End()
		}
	}
	r.Camera().Follow(at, 0.15)
}

func (l *level) Draw(c *gfx.Canvas, _ retake.View) {
	c.Clear(l.tiles.Background)
	l.tiles.Draw(c, 0)
	for i, b := range slices.Concat(l.planks, l.lifts) {
		retake.DrawBody(c, b, gfx.HSV(28, 0.62, []float64{0.55, 0.75}[i%2]))
	}
	for _, star := range l.Stars {
		c.Sprite(emoji.Must("⭐", 12), star, gfx.SpriteOptions{Anchor: gfx.Center()})
	}
	c.Sprite(emoji.Must("🐧", 18), l.hero.Body().Position(), gfx.SpriteOptions{Anchor: fmath.V(0.5, 0.95), FlipX: l.hero.Body().Velocity().X > 0})
	c.Use(gfx.Layer{Order: 1, Screen: true, Outline: gfx.Outline{Width: 1, Color: gfx.RGB(22, 20, 36)}})
	if c.Text(fmt.Sprint("Stars left: ", len(l.Stars)), fmath.V(6, 6), gfx.TextOptions{}); len(l.Stars) == 0 {
		c.Text("YOU WIN", fmath.V(160, 110), gfx.TextOptions{Size: 20, Align: gfx.AlignCenter})
	}
}
