package retake

import (
	"cmp"
	"fmt"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/scene"
)

const maxParticles = 10000 // in one burst

// Particles describes a burst of dots, shards or sprites that fly out, shrink and vanish. Each has
// its own direction, and its own share of Speed, Seconds and Radius.
type Particles struct {
	// Count is how many there are, up to 10,000. Zero means 1.
	Count int
	// From is where they start. Zero means the point itself.
	From Source
	// Angle is the direction that they fly in. From an arc or a disc it counts from straight out.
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
	// Shards makes them triangles, and Sprite copies of itself, with Radius as half of their longer side.
	Shards bool
	Sprite *gfx.Sprite
	// Spin is how fast the quickest of those turns, either way, in radians a second.
	Spin float64
	// Color is white if zero. It tints a Sprite.
	Color gfx.Color
	// EndColor, unless it is zero, is what Color turns into over a life.
	EndColor gfx.Color
	// Blend is gfx.Add for sparks and fire.
	Blend gfx.Blend
	// Layer is where they are drawn.
	Layer gfx.Layer
}

// Source is a figure that particles start from, counted from the point given to [Cosmetics.Emit].
type Source struct {
	end              fmath.Vec
	radius, from, to float64
	filled           bool
}

// OnLine spreads particles along the line to an offset.
func OnLine(end fmath.Vec) Source { return Source{end: end} }

// OnArc spreads particles along a circle, from one angle to another.
func OnArc(radius, from, to float64) Source { return Source{radius: radius, from: from, to: to} }

// InDisc spreads particles evenly over a disc.
func InDisc(radius float64) Source { return Source{radius: radius, to: fmath.Tau, filled: true} }

func (s Source) pick(rand *fmath.Rand) (at fmath.Vec, outward float64) {
	if s == (Source{}) {
		return at, 0
	}
	share, radius := rand.Float(), s.radius
	if s.filled {
		radius *= math.Sqrt(rand.Float())
	}
	outward = fmath.Lerp(s.from, s.to, share)
	return s.end.Scale(share).Add(fmath.Dir(outward).Scale(radius)), outward
}

type particle struct {
	start, velocity fmath.Vec
	seconds, radius float64
	angle, spin     float64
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
		start, outward := p.From.pick(fx.Rand)
		all[i] = particle{
			start:    start,
			velocity: fmath.Dir(p.Angle + outward + fx.Rand.Range(-p.Spread, p.Spread)).Scale(p.Speed * fx.Rand.Range(0.3, 1)),
			seconds:  p.Seconds * fx.Rand.Range(0.5, 1),
			radius:   p.Radius * fx.Rand.Range(0.5, 1),
		}
		if p.Shards || p.Spin != 0 {
			all[i].angle, all[i].spin = fx.Rand.Range(0, fmath.Tau), fx.Rand.Range(-p.Spin, p.Spin)
		}
	}
	node, age := fx.Root.Add("particles", "effect"), 0.0
	scene.Expose(node, "age", &age) // so that it glides in slow motion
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
	for _, one := range all {
		spent := age / one.seconds
		if !(spent < 1) {
			continue
		}
		at, angle := from.Add(one.start).Add(one.velocity.Scale(flown)), one.angle+fmath.Mul(one.spin, age)
		radius, color := fmath.Mul(one.radius, 1-fmath.Mul(spent, spent)), gfx.Mix(p.Color, p.EndColor, spent)
		switch {
		case p.Sprite != nil:
			size := p.Sprite.Size()
			c.Sprite(p.Sprite, at, gfx.SpriteOptions{Anchor: gfx.Center(), Angle: angle, Scale: gfx.ScaleBy(2 * radius / float64(max(size.X, size.Y))), Tint: color})
		case p.Shards:
			tip := fmath.Dir(angle).Scale(radius)
			c.Polygon([]fmath.Vec{at.Add(tip), at.Add(tip.Turn(fmath.V(-0.4, 0.7))), at.Add(tip.Turn(fmath.V(-0.9, -0.4)))}, color)
		default:
			c.Circle(at, radius, color)
		}
	}
}
