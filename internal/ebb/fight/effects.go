package fight

import (
	"math"
	"strconv"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/physics"
)

// scatter returns a velocity within an angle of a direction, or in any if that is zero.
func (s *show) scatter(toward fmath.Vec, angle, slowest, fastest float64) fmath.Vec {
	if toward == (fmath.Vec{}) {
		toward, angle = fmath.V(1, 0), math.Pi
	}
	return toward.Turn(fmath.Dir(s.rand.Range(-angle, angle))).Scale(s.rand.Range(slowest, fastest))
}

// digits shows damage. Blows in quick succession count up in one number, or two sevens would read as 77.
func (s *show) digits(victim *fighter, damage int, force float64) {
	const succession = 0.3 // seconds
	for i := range s.particles {
		if p := &s.particles[i]; p.follows == victim && p.age < succession {
			p.amount += damage
			p.text, p.age, p.size = strconv.Itoa(p.amount), 0, min(p.size+0.5, 18)
			return
		}
	}
	s.emit(particle{
		text: strconv.Itoa(damage), amount: damage, follows: victim, size: fmath.Lerp(10, 18, force), life: 0.7, realTime: true,
		at: victim.at.Sub(fmath.V(0, victim.radius+14)), velocity: fmath.V(s.rand.Range(-25, 25), -70), drag: 5,
		color: gfx.Mix(theme.White, theme.Yellow, fmath.Ramp(0.3, 0.8, force)),
	})
}

func (s *show) stars(at, away fmath.Vec, count int) {
	s.emit(particle{draw: drawRing, order: theme.OrderGlow, at: at, size: 22, color: theme.White, life: 0.2, realTime: true})
	for range count {
		s.emit(particle{
			draw: drawStar, order: theme.OrderEffects, at: at, velocity: s.scatter(away, 1.9, 130, 240), gravity: 250, drag: 4,
			spin: s.rand.Range(-9, 9), size: s.rand.Range(4, 6), color: theme.Star, life: s.rand.Range(0.3, 0.45),
		})
		s.emit(particle{
			draw: drawStreak, order: theme.OrderGlow, at: at, velocity: s.scatter(fmath.Vec{}, 0, 240, 380), drag: 7,
			size: 16, color: theme.White, life: 0.18, realTime: true,
		})
	}
}

func (s *show) sparks(at, toward fmath.Vec, count int) {
	for range count {
		s.emit(particle{
			draw: drawStreak, order: theme.OrderGlow, at: at, velocity: s.scatter(toward, 1.3, 120, 280), gravity: 400, drag: 4,
			size: 9, color: gfx.Mix(theme.Orange, theme.Yellow, s.rand.Float()), life: s.rand.Range(0.15, 0.28),
		})
	}
}

func (s *show) clash(at fmath.Vec) {
	s.emit(particle{draw: drawFlare, order: theme.OrderEffects, at: at, angle: s.rand.Float(), size: 12, color: theme.White, life: 0.16})
	s.sparks(at, fmath.Vec{}, 5)
}

func (s *show) dust(c physics.Contact) {
	const gentle = 150 // px/s
	if c.Speed < gentle {
		return
	}
	for _, side := range [...]float64{-1, 1} {
		along := c.Normal.Perp().Scale(side)
		s.emit(particle{
			draw: drawDot, order: theme.OrderGlow, at: c.Point.Add(along.Scale(8)).Sub(c.Normal.Scale(2)),
			velocity: along.Scale(s.rand.Range(50, 90)).Sub(c.Normal.Scale(20)), drag: 6, size: 3, color: theme.White, life: 0.22,
		})
	}
}

func (s *show) muzzleFlash(b *fighter, heading fmath.Vec) {
	muzzle := b.at.Add(heading.Scale((b.weapon.base().tip() + 4) * b.size))
	s.emit(particle{draw: drawFlare, order: theme.OrderEffects, at: muzzle, angle: heading.Angle(), size: 9, color: theme.Yellow, life: 0.07})
}

func (s *show) stickArrow(owner *fighter, at, heading fmath.Vec) {
	s.emit(particle{draw: drawStuckArrow, order: theme.OrderBackPlants, at: at, angle: heading.Angle(), size: owner.size, color: owner.def.Color, life: 2.5})
}

func (s *show) afterimage(b *fighter) { s.ghost(b, b.at, b.radius) }

func (s *show) wake(of *shot) { s.ghost(of.owner, of.body.Position(), 5) }

func (s *show) ghost(b *fighter, at fmath.Vec, radius float64) {
	const everyTicks = 4
	if l, tick := &s.looks[b.index], s.fight.run.Tick(); tick-l.lastGhost >= everyTicks {
		l.lastGhost = tick
		s.emit(particle{draw: drawGhost, order: theme.OrderBackdrop, at: at, size: radius, color: b.def.Color, life: 0.16})
	}
}

func (s *show) shatter(b *fighter) {
	s.emit(particle{draw: drawRing, order: theme.OrderGlow, at: b.at, size: 64, color: theme.White, life: 0.4})
	s.emit(particle{draw: drawFlare, order: theme.OrderEffects, at: b.at, size: 40, color: theme.White, life: 0.2})
	s.stars(b.at, fmath.Vec{}, 5)
	for range 14 {
		s.emit(particle{
			draw: drawDot, order: theme.OrderEffects, at: b.at, velocity: s.scatter(fmath.Vec{}, 0, 80, 280), gravity: 380, drag: 2,
			size: s.rand.Range(2.5, 5.5), color: b.def.Color, life: s.rand.Range(0.5, 0.9),
		})
	}
}

func (s *show) confetti(colors ...gfx.Color) {
	for i := range 44 {
		side := float64(i%2*2 - 1)
		s.emit(particle{
			draw: drawScrap, order: theme.OrderVeil, at: arena().Center().Add(fmath.V(side*90, 90)),
			velocity: s.scatter(fmath.V(-side*0.25, -1), 0.5, 260, 620), gravity: 200, drag: 2.6,
			angle: s.rand.Float(), spin: s.rand.Range(-10, 10), size: 3, color: colors[i/2%len(colors)], life: s.rand.Range(1.8, 2.6),
		})
	}
}
