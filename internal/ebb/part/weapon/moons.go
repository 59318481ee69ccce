package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var moonsPart = world.Part{
	Name: "moons", Shots: []string{"moon"}, Idle: true,
	Flourish: fan(6, func(p world.Pen, _ *world.Arm, i int) { drawMoon(p, i) }),
	New:      newMoons,
}

const (
	moonRadius = 5   // px
	orbitGap   = 12  // px between one orbit and the next
	perOrbit   = 4   // moons in the first; each further one has one more
	moonAgain  = 0.7 // seconds between one moon's hits
)

type moons struct {
	*world.Arm
	orbiting world.ShotKind
	count    int
	phase    float64 // radians
}

func newMoons(a *world.Arm) world.Weapon {
	m := &moons{Arm: a}
	m.orbiting = world.ShotKind{
		Name: "moon", Again: moonAgain,
		Fly: func(s *world.Shot, _ float64) {
			s.At, s.Radius = a.Owner.At.Add(m.place(s.Count).Scale(a.Owner.Scale)), moonRadius*a.Owner.Scale
		},
		Hit: func(s *world.Shot, victim *world.Ball) {
			s.Damage = m.HitDamage
			s.Hurt(victim, 0.35, moonHit)
		},
		Draw: func(p world.Pen, s *world.Shot) {
			if !p.Art(a.Gear, 2.6*moonRadius) {
				drawMoon(p, s.Count)
			}
		},
	}
	return m
}

// orbit returns which one a moon is in, from 0, and its seat there.
func orbit(moon int) (ring, seat int) {
	for seat = moon; seat >= perOrbit+ring; ring++ {
		seat -= perOrbit + ring
	}
	return ring, seat
}

func (m *moons) distance(ring int) float64 { return edge + m.Reach + float64(orbitGap*ring) }

// place returns where a moon is, from the ball. Every other orbit runs backward, and outer ones are slower.
func (m *moons) place(moon int) fmath.Vec {
	ring, seat := orbit(moon)
	pace := float64(1-ring%2*2) * 4 / float64(4+ring)
	const goldenTurn = 0.382 // of a circle, which spreads any number of moons evenly
	share := mul(goldenTurn, float64(seat))
	return fmath.Dir(mul(m.phase, pace) + mul(fmath.Tau, share)).Scale(m.distance(ring))
}

func (m *moons) Update(dt float64) {
	if m.phase += mul(m.Spin*fmath.Tau, dt); m.count >= m.Count() {
		return
	}
	if s := m.Launch(&m.orbiting, m.Owner.At, fmath.Vec{}, moonRadius); s != nil {
		s.Count = m.count
		m.count++
		m.Fight.Play(moonRise, m.Owner.At)
	}
}

func (m *moons) Tip() float64 {
	if m.Fight == nil {
		return edge + m.Reach
	}
	return 0
}

func (m *moons) DrawWorld(p world.Pen) {
	p.Use(gfx.Layer{Order: theme.OrderTrails})
	for ring, _ := orbit(max(m.count-1, 0)); ring >= 0; ring-- {
		p.Ring(m.Owner.At, m.distance(ring)*m.Owner.Scale, 1, gfx.Fade(shine(m.Owner.Def.Color), 0.25))
	}
}

func drawMoon(p world.Pen, moon int) {
	rock := [...]gfx.Color{gfx.RGB(255, 238, 170), theme.OffWhite, gfx.RGB(255, 184, 150), theme.Ice}[moon%4]
	p.Circle(fmath.Vec{}, moonRadius, rock)
	p.Circle(fmath.V(1.6, 1.2), 1.6, shade(rock))
	p.Circle(fmath.V(-1.8, -1.4), 1, shade(rock))
}

// Draw is only for a Model, which has no moons in the arena.
func (m *moons) Draw(p world.Pen) {
	for moon := range min(m.Count()+1, 9) {
		p.Push()
		p.Translate(fmath.V(edge+7+float64(moon%3*8), float64(moon%2*12-6+moon/3*(moon%2*14-7))))
		drawMoon(p, moon)
		p.Pop()
	}
}

var moonRise = sound.New("moon_rise", 1, 0.5, func(v int) audio.Clip {
	w, k := sound.Silence(0.5), sound.Size(v)
	w.Strike(sound.Bronze, 1047*k, 0.6, 0.6)
	w.From(0.06).Strike(sound.Bronze, 1568*k, 0.5, 0.5)
	return w.Mono(0.3)
}).Every(0.2)

var moonHit = sound.New("moon_hit", 3, 0.8, func(v int) audio.Clip {
	w, k := sound.Silence(0.22), sound.Size(v)
	w.Punch(v, 105*k, 0.16)
	w.Strike(sound.Glass, 587*k, 0.6, 0.25)
	return w.Drive(1.6).Mono(0.38)
})
