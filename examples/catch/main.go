// Catch is a small playable game: move the basket, catch the fruit, dodge the bombs.
// It shows actions, nodes, events and debug shapes, and runs in a browser too.
package main

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/scene"
)

// Pixels, and pixels a second.
const (
	width, ground          = 480, 246
	walkSpeed, dashSpeed   = 200, 380
	slowestFall, speedGain = 70, 3
	fruitSize              = 24
)

const dropSeconds, bombChance = 0.8, 0.2

type catch struct {
	Score, Lives int
	basket       fmath.Vec
	mouth        fmath.Rect // where the basket catches, from its position
}

func newCatch(r *retake.Run) retake.Game {
	g := &catch{Lives: 3, basket: fmath.V(width/2, ground-20), mouth: fmath.R(-22, -10, 44, 14)}
	node := r.Root().Add("basket", "basket")
	scene.Expose(node, "position", &g.basket)
	scene.Expose(node, "mouth", &g.mouth)
	node.Boxes = func() []scene.Box {
		return []scene.Box{
			{Rect: fmath.R(-22, -20, 44, 40).Add(g.basket), Kind: "solid"},
			{Rect: g.mouth.Add(g.basket), Kind: "test", Property: "mouth"},
		}
	}
	node.Update = func(dt float64) {
		speed := float64(walkSpeed)
		if r.Held("dash") {
			speed = dashSpeed
		}
		g.basket.X = fmath.Clamp(g.basket.X+fmath.Mul(r.Axis("move")*speed, dt), 0, width)
	}
	node.Draw = func(c *gfx.Canvas) {
		c.Sprite(emoji.Must("🧺", 44), g.basket, gfx.SpriteOptions{Anchor: gfx.Center()})
	}
	r.Root().Every(dropSeconds, func() { g.drop(r) })
	return g
}

func (g *catch) drop(r *retake.Run) {
	if r.Ended() {
		return
	}
	kind, picture := "fruit", []string{"🍎", "🍊", "🍇", "🍐"}[r.Rand().Int(4)]
	if r.Rand().Float() < bombChance {
		kind, picture = "bomb", "💣"
	}
	at, speed := fmath.V(r.Rand().Range(60, width-60), -fruitSize), float64(slowestFall+speedGain*g.Score)
	box := func() fmath.Rect { return fmath.Rect{Min: at, Max: at}.Grow(fruitSize / 2) }
	node := r.Root().Add(picture, kind)
	scene.Expose(node, "position", &at)
	scene.Expose(node, "speed", &speed)
	node.Boxes = func() []scene.Box { return []scene.Box{{Rect: box(), Kind: "area"}} }
	node.Draw = func(c *gfx.Canvas) {
		c.Sprite(emoji.Must(picture, fruitSize), at, gfx.SpriteOptions{Anchor: gfx.Center()})
	}
	node.Update = func(dt float64) {
		at.Y += fmath.Mul(speed, dt)
		r.Debug().Line(at, fmath.V(at.X, ground), retake.DebugStyle{})
		if caught := box().Overlaps(g.mouth.Add(g.basket)); caught || at.Y > ground {
			g.land(r, node, caught)
		}
	}
}

func (g *catch) land(r *retake.Run, node *scene.Node, caught bool) {
	node.Remove()
	switch bomb := node.Kind() == "bomb"; {
	case r.Ended() || bomb && !caught:
	case caught && !bomb:
		g.Score++
		r.Event("catch", node)
		r.Audio().Play(audio.Chime(), audio.Options{Vary: 0.1})
	default:
		g.Lives--
		r.Event("ouch", node)
		r.Audio().Play(audio.Thud(), audio.Options{})
		r.Cosmetic(func(fx *retake.Cosmetics) { fx.Camera.Shake(4, 0.25) })
	}
}

func (g *catch) Update(r *retake.Run) {
	if g.Lives <= 0 {
		r.End()
	}
}

func (g *catch) Draw(c *gfx.Canvas, _ retake.View) {
	c.Gradient(fmath.R(-8, -8, width+16, ground+8), gfx.RGB(96, 170, 235), gfx.RGB(205, 236, 250))
	c.Rect(fmath.R(-8, ground, width+16, 32), gfx.RGB(98, 168, 76))
	c.Use(gfx.Layer{Order: 1, Screen: true, Outline: gfx.Outline{Width: 1, Color: gfx.RGB(30, 50, 90)}})
	c.Text(fmt.Sprint(g.Score), fmath.V(width-10, 10), gfx.TextOptions{Size: 18, Align: gfx.AlignRight})
	for i := range min(g.Lives, 10) {
		c.Sprite(emoji.Must("❤️", 16), fmath.V(float64(10+20*i), 10), gfx.SpriteOptions{})
	}
	if g.Lives <= 0 {
		c.Text("GAME OVER", fmath.V(width/2, 110), gfx.TextOptions{Size: 24, Align: gfx.AlignCenter})
	}
}

var game = retake.Spec{
	Name:  "catch",
	About: "Catch the fruit. The arrow keys move the basket, and Space dashes.",
	New:   newCatch,
	Actions: []retake.Action{
		{Name: "move", Keys: []string{"-ArrowLeft", "ArrowRight", "-KeyA", "KeyD", "PadLeftX"}},
		{Name: "dash", Keys: []string{"Space", "MouseLeft", "PadA"}},
	},
	Shots: []retake.Shot{{Label: "catch", Tick: 420}},
}

func main() { cli.Main(game) }
