// Bounce is the smallest complete game: an emoji, a sound, and every verb.
package main

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

const radius, floor = 24, 240

// Exported fields enter the state hash, and show in the inspector.
type ball struct {
	Position, Velocity fmath.Vec
	Bounces            int
}

func (b *ball) Update(r *retake.Run) {
	b.Velocity = b.Velocity.Add(fmath.V(0, 600).Scale(r.Dt()))
	b.Position = b.Position.Add(b.Velocity.Scale(r.Dt()))
	if b.Position.Y > floor-radius {
		b.Position.Y, b.Velocity.Y = floor-radius, fmath.Mul(b.Velocity.Y, -0.85)
		r.Audio().Play(audio.Thud(), audio.Options{Vary: 0.05})
		if b.Bounces++; b.Bounces == 6 {
			r.End()
		}
	}
}

func (b *ball) Draw(c *gfx.Canvas, _ retake.View) {
	c.Clear(gfx.RGB(135, 206, 235))
	c.Rect(fmath.R(0, floor, 480, 30), gfx.RGB(122, 179, 87))
	c.Sprite(emoji.Must("🏀", 2*radius), b.Position, gfx.SpriteOptions{Anchor: gfx.Center(), Angle: b.Position.X / radius})
}

var game = retake.Spec{Name: "bounce", New: func(r *retake.Run) retake.Game {
	return &ball{Position: fmath.V(60, 40), Velocity: fmath.V(r.Rand().Range(35, 50), 0)}
}}

func main() { cli.Main(game) }
