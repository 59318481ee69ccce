// Rings is the benchmark's footage of an author's game that is heavy with effects: a ball inside
// dozens of thin turning rings, with sparks and bloom.
package main

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Lengths are in the game's pixels.
const (
	width, height       = 270, 480
	rings               = 36
	innermost, ringGap  = 34, 2.7
	ballRadius, gravity = 5, 300
)

var middle = fmath.V(width/2, height/2)

type game struct {
	Ball, Velocity fmath.Vec // from the middle
	Seconds        float64
}

func (g *game) Update(r *retake.Run) {
	g.Seconds += r.Dt()
	g.Velocity = g.Velocity.Add(fmath.V(0, gravity).Scale(r.Dt()))
	g.Ball = g.Ball.Add(g.Velocity.Scale(r.Dt()))
	if normal := g.Ball.Unit(); g.Ball.Len() > innermost-ballRadius && g.Velocity.Dot(normal) > 0 {
		g.Velocity = g.Velocity.Sub(normal.Scale(2 * g.Velocity.Dot(normal)))
		r.Cosmetic(func(fx *retake.Cosmetics) {
			fx.Emit(middle.Add(g.Ball), retake.Particles{Count: 40, Speed: 260, Drag: 2, Seconds: 0.9, Radius: 1.4, Color: gfx.RGB(255, 220, 120), Blend: gfx.Add})
		})
	}
}

func (g *game) Draw(c *gfx.Canvas, _ retake.View) {
	c.Clear(gfx.RGB(10, 10, 24))
	for i := range rings {
		share := float64(i) / rings
		from := fmath.Mul(g.Seconds, 0.8+share) + fmath.Mul(share, 5)
		color := gfx.Mix(gfx.RGB(60, 220, 255), gfx.RGB(255, 60, 200), share)
		c.Arc(middle, innermost+fmath.Mul(ringGap, float64(i)), from, from+0.88*fmath.Tau, 0.9, color)
	}
	c.Circle(middle.Add(g.Ball), ballRadius, gfx.RGB(255, 255, 255))
	c.Effect(gfx.Bloom(gfx.BloomOptions{}))
}

func main() {
	cli.Main(retake.Spec{Name: "rings", Width: width, Height: height, Smooth: true, New: func(r *retake.Run) retake.Game {
		return &game{Velocity: fmath.Dir(r.Rand().Range(0, fmath.Tau)).Scale(160)}
	}})
}
