package effect

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// shrink keeps a size for most of a life, and then takes it to nothing.
func shrink(size, left float64) float64 { return fmath.Mul(size, min(left*3, 1)) }

// StarShape paints a star of up to 16 points at the origin. Waist is its inner radius, as a share of the outer.
func StarShape(c *gfx.Canvas, points int, radius, waist float64, color gfx.Color) {
	var outline [32]fmath.Vec
	spoke, step := fmath.V(radius, 0), fmath.Dir(fmath.Tau/float64(2*points))
	for i := range points {
		outline[2*i], outline[2*i+1] = spoke, spoke.Turn(step).Scale(waist)
		spoke = spoke.Turn(step).Turn(step)
	}
	c.Polygon(outline[:2*points], color)
}

// Flame paints a tongue of fire that stands on a point. Phase makes it flicker.
func Flame(c *gfx.Canvas, at fmath.Vec, size, phase float64) {
	sway := fmath.Noise(1, phase)
	for i, color := range [...]gfx.Color{theme.Fire, theme.Yellow} {
		radius := fmath.Mul(size, [...]float64{0.55, 0.3}[i])
		tip := fmath.V(sway, -2.6-fmath.Mul(sway, 0.5)).Scale(radius)
		c.Circle(at, radius, color)
		c.Polygon([]fmath.Vec{at.Add(fmath.V(-0.92, -0.36).Scale(radius)), at.Add(tip), at.Add(fmath.V(0.92, -0.36).Scale(radius))}, color)
	}
}

// Star is a particle's Draw: five points.
func Star(c *gfx.Canvas, p *Particle, left float64) {
	StarShape(c, 5, shrink(p.Size, left), 0.48, p.Color)
}

// Flare is a particle's Draw: a flash with four points.
func Flare(c *gfx.Canvas, p *Particle, left float64) {
	StarShape(c, 4, p.Size*fmath.EaseOut(left), 0.3, p.Color)
}

// Burst is a particle's Draw: a spiky flash with a white heart.
func Burst(c *gfx.Canvas, p *Particle, left float64) {
	size := fmath.Mul(p.Size, fmath.EaseOut(left))
	StarShape(c, 8, size, 0.45, p.Color)
	StarShape(c, 8, size*0.6, 0.45, theme.White)
}

// Streak is a particle's Draw: a line that trails behind it.
func Streak(c *gfx.Canvas, p *Particle, left float64) {
	c.Line(fmath.Vec{}, p.Velocity.Unit().Scale(-p.Size*left), 1.5, p.Color)
}

// Dot is a particle's Draw: a disc.
func Dot(c *gfx.Canvas, p *Particle, left float64) {
	c.Circle(fmath.Vec{}, shrink(p.Size, left), p.Color)
}

// Ring is a particle's Draw: a wave that spreads to its size.
func Ring(c *gfx.Canvas, p *Particle, left float64) {
	c.Ring(fmath.Vec{}, p.Size*fmath.EaseOut(1-left), fmath.Lerp(0.5, min(p.Size/6, 9), left), p.Color)
}

// Scrap is a particle's Draw: a bit of paper, or a shard.
func Scrap(c *gfx.Canvas, p *Particle, left float64) {
	size := shrink(p.Size, left)
	c.Rect(fmath.R(-size, -size*0.55, size+size, size*1.1), p.Color)
}

// Beam is a particle's Draw: a line to its other end, with a white core, that narrows.
func Beam(c *gfx.Canvas, p *Particle, left float64) {
	width := fmath.Mul(p.Size, fmath.EaseOut(left))
	c.Capsule(fmath.Vec{}, p.To, width, p.Color)
	c.Capsule(fmath.Vec{}, p.To, width*0.4, theme.White)
}
