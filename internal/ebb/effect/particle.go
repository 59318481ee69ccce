// Package effect is the sparks, flashes and shakes of a fight. None of it affects
// the outcome, and a nil *System, as in a run that nobody watches, ignores every call.
//
// It imports only the engine's public packages, and theme.
package effect

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// maxParticles bounds the work of a crowd, or of a weapon with extreme numbers.
const maxParticles = 300

// Crowded is the Scale below which the balls are a crowd. Numbers and most effects would then hide them, and are left out.
const Crowded = 0.55

// System holds the particles of one run.
type System struct {
	// Scale shrinks the usual effects along with the balls of a crowd.
	Scale float64

	rand      *fmath.Rand
	camera    *gfx.Camera
	particles []Particle
	trails    []trail
	// time is how long the fight has run, in seconds.
	time float64
	// shown is time too, but a slow replay sets it back while it draws.
	shown float64
	// shaken is the size of the last jolt, and calmAt the time from which there may be another like it.
	shaken, calmAt float64
}

// New returns a system that draws on the visuals' random stream, and shakes a camera.
func New(rand *fmath.Rand, camera *gfx.Camera) *System {
	return &System{Scale: 1, rand: rand, camera: camera}
}

// Particle is one short-lived thing.
type Particle struct {
	// Draw paints it at the origin. Left is the share of its life that remains.
	Draw func(c *gfx.Canvas, p *Particle, left float64)
	// Order is that of its layer. At theme.OrderEffects it is outlined.
	Order        int
	At, Velocity fmath.Vec
	// To is its other end, counted from At, for one that joins two places.
	To          fmath.Vec
	Gravity     float64 // px/s²
	Drag        float64 // the share of its speed that it loses in a second
	Angle, Spin float64
	Size        float64
	Color       gfx.Color
	Age, Life   float64 // seconds
	// RealTime keeps it going through hit-stop and slow motion.
	RealTime bool
	// Seed is a random number of its own, for a jagged shape.
	Seed uint64
}

// Emit adds a particle, unless the limit is reached.
func (s *System) Emit(p Particle) {
	if s == nil || len(s.particles) >= maxParticles {
		return
	}
	if s.Scale < Crowded && p.Order == theme.OrderGlow {
		// In a crowd, what glows is brief and goes behind the balls.
		p.Order, p.Life = theme.OrderTrails, p.Life/2
	}
	p.Seed = s.rand.Uint64()
	s.particles = append(s.particles, p)
}

// Spray emits copies of a particle that fly within an angle of its Velocity, at
// from half of that speed to all of it. When the picture is busy it emits fewer.
func (s *System) Spray(p Particle, count int, angle float64) {
	if s == nil {
		return
	}
	if len(s.particles) > maxParticles/3 {
		count = (count + s.rand.Int(3)) / 3
	}
	for range count {
		one := p
		one.Velocity = p.Velocity.Turn(fmath.Dir(s.rand.Range(-angle, angle))).Scale(s.rand.Range(0.5, 1))
		one.Size, one.Life = fmath.Mul(p.Size, s.rand.Range(0.7, 1)), fmath.Mul(p.Life, s.rand.Range(0.65, 1))
		one.Spin = s.rand.Range(-p.Spin, p.Spin)
		s.Emit(one)
	}
}

// Everywhere is the angle at which Spray sends particles in all directions.
const Everywhere = math.Pi

// Shake jolts the camera, less so in a crowd. A slight jolt, or one soon after another, is left out:
// it would dull the heavy ones, and each costs a video all of the picture.
func (s *System) Shake(pixels, seconds float64) {
	const slightest, rest = 2.5, 1.2 // px; seconds
	if s == nil {
		return
	}
	if pixels = fmath.Mul(pixels, min(s.Scale*s.Scale, 1)); pixels >= slightest && (s.time >= s.calmAt || pixels > s.shaken+1) {
		s.camera.Shake(pixels, seconds)
		s.shaken, s.calmAt = pixels, s.time+rest
	}
}

// Step moves the particles by the fight's time step, or by the real one.
func (s *System) Step(scaled, realTime float64) {
	s.stepTrails(scaled)
	s.shown = s.time
	kept := 0
	for i := range s.particles {
		p, dt := &s.particles[i], scaled
		if p.RealTime {
			dt = realTime
		}
		if p.Age += dt; p.Age >= p.Life {
			continue
		}
		p.Velocity = p.Velocity.Scale(1 - fmath.Mul(p.Drag, dt)).Add(fmath.V(0, p.Gravity*dt))
		p.At = p.At.Add(p.Velocity.Scale(dt))
		p.Angle += fmath.Mul(p.Spin, dt)
		if kept != i {
			s.particles[kept] = *p
		}
		kept++
	}
	s.particles = s.particles[:kept]
}

// Glide names the clock that particles are drawn by. They change places in their list, so their own numbers cannot glide.
func (s *System) Glide(numbers func(...*float64)) {
	if s != nil {
		numbers(&s.shown)
	}
}

// Draw paints the particles. Confetti flies free, and the rest stay within a part of the world.
func (s *System) Draw(c *gfx.Canvas, within fmath.Rect, t *theme.Theme) {
	s.drawTrails(c, within)
	for i := range s.particles {
		p := &s.particles[i]
		back := min(s.time-s.shown, p.Age)
		switch p.Order {
		case theme.OrderEffects:
			c.Use(theme.Outlined(p.Order, 1))
		case theme.OrderVeil:
			c.Use(gfx.Layer{Order: p.Order})
		default:
			c.Use(t.Light(p.Order))
		}
		c.Push()
		if p.Order != theme.OrderVeil {
			c.Clip(within)
		}
		c.Translate(p.At.Sub(p.Velocity.Scale(back)))
		if p.Angle != 0 {
			c.Rotate(p.Angle - fmath.Mul(p.Spin, back))
		}
		p.Draw(c, p, 1-(p.Age-back)/p.Life)
		c.Pop()
	}
}
