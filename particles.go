package retake

import (
	"cmp"
	"fmt"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/scene"
)

const maxParticles = 10000 // in one burst

// Particles describes a burst of dots that fly out, shrink and vanish. Each has
// its own direction, and its own share of Speed, Seconds and Radius.
type Particles struct {
	// Count is how many there are, up to 10,000. Zero means 1.
	Count int
	// Angle is the direction that they fly in.
	Angle float64
	// Spread is how far each way from Angle they may stray. Zero means all round.
	Spread float64
	// Speed is that of the fastest at first, in pixels a second.
	Speed float64
	// Drag slows them: at 4, they get a quarter as far as Speed.
	Drag float64
	// Gravity pulls them, in pixels a second squared.
	Gravity fmath.Vec
	// Seconds is the longest life. Zero means 0.5.
	Seconds float64
	// Radius is that of the largest at first. Zero means 2.
	Radius float64
	// Color is white if zero.
	Color gfx.Color
	// EndColor, unless it is zero, is what Color turns into over a life.
	EndColor gfx.Color
	// Blend is gfx.Add for sparks and fire.
	Blend gfx.Blend
	// Layer is where they are drawn.
	Layer gfx.Layer
}

type particle struct {
	velocity        fmath.Vec
	seconds, radius float64
}

// Emit sends out a burst of particles from a point. It returns their node, which
// removes itself once they are gone. For a trail or a fountain, emit a few in each tick.
func (fx *Cosmetics) Emit(at fmath.Vec, p Particles) *scene.Node {
	if p.Count < 0 || p.Count > maxParticles {
		panic(fmt.Sprintf("Particles.Count is %d; it must be from 0 to %d", p.Count, maxParticles))
	}
	p.Spread, p.Seconds, p.Radius = cmp.Or(p.Spread, fmath.Tau/2), cmp.Or(p.Seconds, 0.5), cmp.Or(p.Radius, 2)
	p.Color = cmp.Or(p.Color, gfx.RGB(255, 255, 255))
	p.EndColor = cmp.Or(p.EndColor, p.Color)
	all := make([]particle, max(p.Count, 1))
	for i := range all {
		all[i] = particle{
			velocity: fmath.Dir(p.Angle + fx.Rand.Range(-p.Spread, p.Spread)).Scale(p.Speed * fx.Rand.Range(0.3, 1)),
			seconds:  p.Seconds * fx.Rand.Range(0.5, 1),
			radius:   p.Radius * fx.Rand.Range(0.5, 1),
		}
	}
	node, age := fx.Root.Add("particles", "effect"), 0.0
	node.Update = func(dt float64) {
		if age += dt; !(age < p.Seconds) {
			node.Remove()
		}
	}
	node.Draw = func(c *gfx.Canvas) { p.draw(c, all, at, age) }
	return node
}

// draw works out each place from the age, so that ticks which nobody sees cost nothing.
func (p *Particles) draw(c *gfx.Canvas, all []particle, from fmath.Vec, age float64) {
	flown, fallen := age, fmath.Mul(age*age, 0.5)
	if p.Drag > 0 {
		flown = (1 - fmath.Exp(-p.Drag*age)) / p.Drag
		fallen = (age - flown) / p.Drag
	}
	from = from.Add(p.Gravity.Scale(fallen))
	c.Use(p.Layer)
	c.SetBlend(p.Blend)
	for _, dot := range all {
		if spent := age / dot.seconds; spent < 1 {
			c.Circle(from.Add(dot.velocity.Scale(flown)), dot.radius*(1-fmath.Mul(spent, spent)), gfx.Mix(p.Color, p.EndColor, spent))
		}
	}
}
