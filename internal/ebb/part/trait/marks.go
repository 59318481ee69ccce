package trait

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// The marks that traits leave on a shot, which is at the origin and flies along +X.

// MarkFire gives it a tail of flame.
func MarkFire(p world.Pen, radius float64) {
	p.Push()
	p.Rotate(-math.Pi / 2)
	effect.Flame(p.Canvas, fmath.Vec{}, mul(radius, 1.5)+4, p.Seconds*14)
	p.Pop()
}

// MarkIce gives it a crystal.
func MarkIce(p world.Pen, radius float64) {
	effect.StarShape(p.Canvas, 6, radius+3.5, 0.35, gfx.Fade(theme.Ice, 0.85))
}

// MarkPoison has it drip venom.
func MarkPoison(p world.Pen, radius float64) { drips(p, radius, theme.Venom) }

// MarkBlood has it drip blood.
func MarkBlood(p world.Pen, radius float64) { drips(p, radius, blood) }

func markBud(p world.Pen, radius float64) { p.Ring(fmath.Vec{}, radius+3, 1.2, mint) }

func drips(p world.Pen, radius float64, color gfx.Color) {
	for i := range 4 {
		back := float64(i)
		p.Circle(fmath.V(-mul(back, 4+mul(radius, 0.5)), mul(fmath.Noise(uint64(i), p.Seconds*9), back)), 3-mul(back, 0.55), color)
	}
}

func (critical) MarkShot(p world.Pen, radius float64) {
	effect.StarShape(p.Canvas, 4, radius+4+mul(1.5, fmath.Sin(p.Seconds*30)), 0.25, theme.Yellow)
}

func (shove) MarkShot(p world.Pen, radius float64) {
	p.Arc(fmath.Vec{}, radius+4, -1.1, 1.1, 1.6, theme.Ice)
}
