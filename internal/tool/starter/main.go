// Catch the fruit and dodge the bombs. Move with the arrow keys, A and D, or a gamepad.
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

const (
	width, height = 480, 270 // pixels
	ground        = 246      // pixels from the top
	basketSize    = 44       // pixels
	basketSpeed   = 280      // pixels a second
	dropEvery     = 0.4      // seconds
	roundTicks    = 20 * retake.TickRate
)

// kind is a thing that can fall.
type kind struct {
	emoji  string
	points int
	speed  float64 // pixels a second
}

var kinds = []kind{
	{"🍎", 1, 95},
	{"🍊", 1, 110},
	{"🍇", 2, 135},
	{"💣", -3, 120},
}

// Exported fields enter the state hash, and show in the inspector.
type orchard struct {
	Basket fmath.Vec
	Score  int
}

func newOrchard(r *retake.Run) retake.Game {
	g := &orchard{Basket: fmath.V(width/2, ground-basketSize/2+4)}
	r.Root().Every(dropEvery, func() {
		if !r.Ended() {
			g.drop(r)
		}
	})
	return g
}

// Update is called 120 times a second. Take input, time and chance from r, and
// the same seed and keys will always give the same game.
func (g *orchard) Update(r *retake.Run) {
	step := fmath.Mul(basketSpeed, r.Dt()) // unlike *, it rounds alike on every CPU when a sum follows
	if r.Held("left") {
		g.Basket.X -= step
	}
	if r.Held("right") {
		g.Basket.X += step
	}
	g.Basket.X = fmath.Clamp(g.Basket.X, basketSize/2, width-basketSize/2)
	if r.Tick() == roundTicks-1 {
		r.End()
	}
}

// drop adds a node, which updates and draws itself until it is removed.
func (g *orchard) drop(r *retake.Run) {
	k := kinds[r.Rand().Int(len(kinds))]
	at := fmath.V(r.Rand().Range(30, width-30), -16)
	node := r.Root().Add(k.emoji, "falling")
	scene.Expose(node, "position", &at)
	node.Update = func(dt float64) {
		at.Y += fmath.Mul(k.speed, dt)
		if at.Sub(g.Basket).Len() < basketSize*0.7 && !r.Ended() {
			g.catch(r, k)
			node.Remove()
		} else if at.Y > height+16 {
			node.Remove()
		}
	}
	node.Draw = func(c *gfx.Canvas) {
		c.Use(inked(1))
		c.Sprite(emoji.Must(k.emoji, 26), at, gfx.SpriteOptions{Anchor: gfx.Center(), Angle: fmath.Sin(at.Y/30) / 3, Smooth: true})
	}
}

func (g *orchard) catch(r *retake.Run, k kind) {
	g.Score = max(0, g.Score+k.points)
	if k.points > 0 {
		r.Audio().Play(audio.Chime(), audio.Options{Volume: 0.6, Vary: 0.08})
	} else {
		r.Audio().Play(audio.Thud(), audio.Options{})
		r.HitStop(0.1)
	}
	// What is only for show goes in here, where it cannot change the outcome.
	r.Cosmetic(func(fx *retake.Cosmetics) {
		if k.points < 0 {
			fx.Camera.Shake(6, 0.4)
		}
		at, popup := g.Basket.Sub(fmath.V(0, 36)), fx.Root.Add("points", "text")
		popup.Tween(&at.Y, at.Y-30, 0.6, fmath.EaseOut).Then(popup.Remove)
		popup.Draw = func(c *gfx.Canvas) {
			c.Use(inked(3))
			c.Text(fmt.Sprintf("%+d", k.points), at, gfx.TextOptions{Size: 12, Align: gfx.AlignCenter})
		}
	})
}

// Draw paints the state and changes nothing.
func (g *orchard) Draw(c *gfx.Canvas, v retake.View) {
	drawScenery(c)
	c.Use(inked(2))
	c.Sprite(emoji.Must("🧺", basketSize), g.Basket, gfx.SpriteOptions{Anchor: gfx.Center()})

	hud := inked(4)
	hud.Screen = true // the camera's shake leaves it still
	c.Use(hud)
	if left := roundTicks - v.Tick; left > 0 {
		c.Text(fmt.Sprint("SCORE ", g.Score), fmath.V(12, 12), gfx.TextOptions{Size: 14})
		c.Text(fmt.Sprint(1+(left-1)/retake.TickRate), fmath.V(width-12, 12), gfx.TextOptions{Size: 14, Align: gfx.AlignRight})
	} else {
		c.Text("TIME!", fmath.V(width/2, 70), gfx.TextOptions{Size: 36, Align: gfx.AlignCenter, Color: gfx.RGB(255, 214, 70)})
		c.Text(fmt.Sprint("SCORE ", g.Score), fmath.V(width/2, 122), gfx.TextOptions{Size: 18, Align: gfx.AlignCenter})
	}
}

// inked is a layer whose contents get a dark outline. Higher orders are in front.
func inked(order int) gfx.Layer {
	return gfx.Layer{Order: order, Outline: gfx.Outline{Width: 2, Color: gfx.RGB(43, 35, 66)}}
}

func drawScenery(c *gfx.Canvas) {
	const margin = 10 // so that a shake shows no edge
	c.Gradient(fmath.R(-margin, -margin, width+2*margin, ground), gfx.RGB(74, 164, 245), gfx.RGB(236, 248, 232))
	c.Circle(fmath.V(372, 150), 46, gfx.Fade(gfx.RGB(255, 240, 170), 0.35))
	c.Circle(fmath.V(372, 150), 32, gfx.RGB(255, 240, 170))
	for _, at := range []fmath.Vec{fmath.V(60, 84), fmath.V(250, 52)} {
		c.Capsule(at, at.Add(fmath.V(60, 0)), 9, gfx.RGB(250, 252, 255))
		c.Capsule(at.Add(fmath.V(18, -10)), at.Add(fmath.V(36, -10)), 11, gfx.RGB(250, 252, 255))
	}
	c.Circle(fmath.V(400, 440), 270, gfx.RGB(163, 204, 160))
	c.Circle(fmath.V(90, 480), 290, gfx.RGB(128, 189, 128))
	c.Rect(fmath.R(-margin, ground, width+2*margin, height), gfx.RGB(70, 140, 88))
	c.Rect(fmath.R(-margin, ground, width+2*margin, 4), gfx.RGB(96, 168, 98))
}

var game = retake.Spec{
	Name:  "starter",
	About: "Catch the fruit and dodge the bombs.",
	Width: width, Height: height,
	Actions: []retake.Action{
		{Name: "left", Keys: []string{"ArrowLeft", "KeyA", "PadLeft"}},
		{Name: "right", Keys: []string{"ArrowRight", "KeyD", "PadRight"}},
	},
	Shots: []retake.Shot{{Label: "playing", Tick: 1124}, {Label: "end", Tick: roundTicks}},
	New:   newOrchard,
}

func main() { cli.Main(game) }
