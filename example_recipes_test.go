package retake_test

import (
	"unicode"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/tilemap"
)

// game has the fields that the recipes of docs/recipes.md use.
type game struct {
	Paused      bool
	Level       int
	Hero, Aim   fmath.Vec
	Score, Best int
	Name        string
	Menu        retake.Menu

	shot   fmath.Vec
	hero   physics.Character
	levels []func(*retake.Run) retake.Game
	level  *retake.Inner
}

func (g *game) pause(r *retake.Run) {
	if r.Pressed("pause") {
		g.Paused = !g.Paused
	}
	r.Audio().PauseMusic(g.Paused)
	if !g.Paused {
		g.level.Step(1)
	} else if r.Pressed("quit") {
		r.Quit()
	}
}

func (g *game) start(r *retake.Run) {
	g.level = r.Inner(retake.InnerOptions{Seed: r.Rand().Uint64(), New: g.levels[g.Level]})
}

func (g *game) advance(r *retake.Run) {
	switch {
	case !g.level.Ended():
	case g.Level == len(g.levels)-1:
		r.End()
	default:
		g.level.Close()
		g.Level++
		g.start(r)
	}
}

func (g *game) Draw(c *gfx.Canvas, v retake.View) {
	c.Use(gfx.Layer{Order: -1, Screen: true}) // below this run's own nodes
	g.level.Draw(c, v)
}

func (g *game) follow(r *retake.Run) {
	r.Camera().SetBounds(fmath.R(0, 0, 2000, 600)) // or a map's Bounds
	r.Camera().Follow(g.Hero, 0.2)
}

func (g *game) aim(r *retake.Run) {
	mouse := r.Camera().ToWorld(r.Pointer())
	g.Aim = mouse.Sub(g.Hero).Unit()
}

func (g *game) keepBest(r *retake.Run) {
	r.Saved("best", &g.Best) // leaves it as it is, if nothing is saved
	if g.Score > g.Best {
		g.Best = g.Score
		r.Save("best", g.Best)
	}
}

func (g *game) typeName(r *retake.Run) (done bool) {
	for _, char := range r.Typed() {
		switch name := []rune(g.Name); {
		case char == '\n':
			return true
		case char == '\b' && len(name) > 0:
			g.Name = string(name[:len(name)-1])
		case unicode.IsPrint(char) && len(name) < 12:
			g.Name += string(char)
		}
	}
	return false
}

func explode(r *retake.Run, at fmath.Vec) {
	r.Cosmetic(func(fx *retake.Cosmetics) {
		fx.Emit(at, retake.Particles{
			Count: 40, Speed: 200, Drag: 4, Gravity: fmath.V(0, 300),
			Color: gfx.RGB(255, 240, 150), EndColor: gfx.RGB(255, 60, 0), Blend: gfx.Add,
		})
		fx.Camera.Shake(4, 0.25)
	})
}

func arcadeLook(c *gfx.Canvas) {
	c.Effect(gfx.Bloom(gfx.BloomOptions{Strength: 1.5}))
	c.Effect(gfx.ScanLines(0.2))
	c.Use(gfx.Layer{Order: 9, Screen: true, AboveEffects: true}) // the score stays sharp
}

func (g *game) addHero(r *retake.Run, level *tilemap.Map) {
	w := r.World()
	ground, hero := w.Tag("ground"), w.Tag("hero")
	w.Gravity = fmath.V(0, 800)
	w.Collide(hero, ground)
	level.AddBody(w, physics.ShapeDef{Tag: ground})
	g.hero = w.AddCharacter(physics.CharacterDef{Position: g.Hero, Size: fmath.V(10, 16), Tag: hero})
}

func (g *game) steer(r *retake.Run) {
	g.hero.Walk(110 * r.Axis("run"))
	if r.Pressed("jump") && g.hero.OnFloor() {
		g.hero.Jump(290)
	}
}

func (g *game) openMenu() {
	g.Menu = retake.Menu{Items: []string{"Go on", "Quit"}, Box: fmath.R(180, 100, 120, 60)}
}

func (g *game) runMenu(r *retake.Run) {
	switch g.Menu.Update(r) {
	case 0:
		g.Paused = false
	case 1:
		r.Quit()
	}
}

func closeIn(r *retake.Run, ring physics.Shape, radius float64) {
	if radius > 20 {
		ring.SetGeometry(physics.Arc(fmath.Vec{}, radius, 0, 5.5, 3))
		return
	}
	at, angle := ring.Body().Position(), ring.Body().Angle()
	r.Cosmetic(func(fx *retake.Cosmetics) {
		fx.Emit(at, retake.Particles{Count: 80, From: retake.OnArc(radius, angle, angle+5.5), Spread: 0.3, Speed: 90, Shards: true, Spin: 8})
	})
	ring.Body().Remove()
}
