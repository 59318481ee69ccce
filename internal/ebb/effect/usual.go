package effect

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// Sparks throws hot streaks toward a direction, or all round if that is zero.
func (s *System) Sparks(at, toward fmath.Vec, count int) {
	if s == nil {
		return
	}
	angle := 1.3
	if toward == (fmath.Vec{}) {
		toward, angle = fmath.V(1, 0), Everywhere
	}
	s.Spray(Particle{
		Draw: Streak, Order: theme.OrderGlow, At: at, Velocity: toward.Scale(300 * s.Scale), Gravity: 400, Drag: 4,
		Size: 11 * s.Scale, Color: gfx.Mix(theme.Star, theme.Yellow, s.rand.Float()), Life: 0.3,
	}, count, angle)
}

// Stars marks a blow, whose force runs from 0 to 1.
func (s *System) Stars(at, away fmath.Vec, force float64) {
	if s == nil {
		return
	}
	s.Flash(at, fmath.Lerp(9, 16, force)*s.Scale, theme.White)
	s.Spray(Particle{
		Draw: Star, Order: theme.OrderEffects, At: at, Velocity: away.Scale(240 * s.Scale), Gravity: 250, Drag: 4,
		Spin: 9, Size: 6 * s.Scale, Color: theme.Star, Life: 0.45,
	}, fmath.Round(force*5*min(s.Scale, 1)), 1.9)
	s.Spray(Particle{
		Draw: Streak, Order: theme.OrderGlow, At: at, Velocity: fmath.V(380*s.Scale, 0), Drag: 7,
		Size: 16 * s.Scale, Color: theme.White, Life: 0.2, RealTime: true,
	}, fmath.Round(fmath.Lerp(2, 6, force)*s.Scale), Everywhere)
}

// Impact marks a heavy blow: a flash in the attacker's colour, and chips off the victim.
func (s *System) Impact(at, away fmath.Vec, force float64, by, of gfx.Color) {
	s.Emit(Particle{Draw: Burst, Order: theme.OrderEffects, At: at, Angle: away.Angle(), Size: fmath.Lerp(12, 28, force) * s.Scale, Color: by, Life: 0.16, RealTime: true})
	s.Spray(Particle{
		Draw: Scrap, Order: theme.OrderEffects, At: at, Velocity: away.Scale(330 * s.Scale), Gravity: 500, Drag: 3, Spin: 14, Size: 3.5 * s.Scale, Color: of, Life: 0.5,
	}, fmath.Round(fmath.Lerp(2, 6, force)), 0.9)
}

// Wave sends out a ring.
func (s *System) Wave(at fmath.Vec, radius float64, color gfx.Color, seconds float64) {
	s.Emit(Particle{Draw: Ring, Order: theme.OrderGlow, At: at, Size: radius, Color: color, Life: seconds, RealTime: true})
}

// Flash is a brief flare, such as a muzzle's.
func (s *System) Flash(at fmath.Vec, size float64, color gfx.Color) {
	s.Emit(Particle{Draw: Flare, Order: theme.OrderGlow, At: at, Angle: at.X, Size: size, Color: color, Life: 0.1})
}

// Clash marks two weapons that meet. Sparks fly both ways along a line.
func (s *System) Clash(at, along fmath.Vec) {
	if s == nil || s.Scale < Crowded {
		s.Flash(at, 6, theme.Yellow)
		return
	}
	s.Emit(Particle{Draw: Burst, Order: theme.OrderEffects, At: at, Angle: s.rand.Float(), Size: 20 * s.Scale, Color: theme.Yellow, Life: 0.2, RealTime: true})
	s.Sparks(at, along, fmath.Round(4*s.Scale))
	s.Sparks(at, along.Scale(-1), fmath.Round(4*s.Scale))
}

// Crumbs throws dots of a colour all round, which fall.
func (s *System) Crumbs(at fmath.Vec, color gfx.Color, size float64, count int) {
	s.Spray(Particle{Draw: Dot, Order: theme.OrderGlow, At: at, Velocity: fmath.V(size*50, 0), Gravity: 380, Drag: 2, Size: size, Color: color, Life: 0.5}, count, Everywhere)
}

// Dust puffs out along a wall.
func (s *System) Dust(at, normal fmath.Vec) {
	if s == nil || s.Scale < Crowded {
		return
	}
	for _, side := range [...]float64{-1, 1} {
		along := normal.Perp().Scale(side)
		s.Emit(Particle{
			Draw: Dot, Order: theme.OrderGlow, At: at.Add(along.Scale(8)).Add(normal.Scale(2)),
			Velocity: along.Scale(s.rand.Range(50, 90)).Add(normal.Scale(20)), Drag: 6, Size: 2.5, Color: theme.OffWhite, Life: 0.22,
		})
	}
}

// Shatter blows up a ball.
func (s *System) Shatter(at fmath.Vec, radius float64, color gfx.Color) {
	s.Wave(at, 4.2*radius, theme.White, 0.4)
	s.Emit(Particle{Draw: Burst, Order: theme.OrderEffects, At: at, Size: 2.6 * radius, Color: color, Life: 0.25})
	s.Spray(Particle{
		Draw: Dot, Order: theme.OrderEffects, At: at, Velocity: fmath.V(18*radius, 0), Gravity: 380, Drag: 2, Size: radius / 3, Color: color, Life: 0.9,
	}, fmath.Round(radius), Everywhere)
}

// Confetti is shot up from the two lower corners of a rectangle.
func (s *System) Confetti(from fmath.Rect, colors ...gfx.Color) {
	for _, color := range colors {
		for i, x := range [...]float64{from.Min.X, from.Max.X} {
			s.Spray(Particle{
				Draw: Scrap, Order: theme.OrderVeil, At: fmath.V(x, from.Max.Y), Velocity: fmath.V(float64(160-320*i), -640),
				Gravity: 200, Drag: 2.6, Spin: 10, Size: 3.5, Color: color, Life: 2.6,
			}, 6, 0.5)
		}
	}
}
