package weapon

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var boomerangPart = world.Part{
	Name: "boomerang", Shots: []string{"boomerang"},
	New: newBoomerang,
}

const (
	boomerangOut  = 0.38 // seconds before it turns back
	boomerangCurl = 1.2  // radians a second, sideways
	boomerangPull = 4    // radians a second, toward its owner
)

type boomerang struct {
	*world.Arm
	flight world.ShotKind
	away   bool
}

func newBoomerang(a *world.Arm) world.Weapon {
	b := &boomerang{Arm: a}
	b.flight = world.ShotKind{
		Name: "boomerang", Again: 0.6, Fly: b.fly,
		Hit:  func(s *world.Shot, victim *world.Ball) { s.Hurt(victim, 0.7, boomerangHit) },
		Draw: func(p world.Pen, s *world.Shot) { DrawBoomerangInFlight(p, a, s.Radius/s.Owner.Scale, s.Age*s.Timer) },
	}
	return b
}

// radius returns half of its span.
func (b *boomerang) radius() float64 { return mul(b.Reach/2, b.Amount) }

func (b *boomerang) Tip() float64 {
	if b.away {
		return 0
	}
	return edge + mul(b.radius(), 1.2)
}

func (b *boomerang) Update(float64) {
	if b.away {
		b.Wait = b.Cooldown
	} else if b.Ready() {
		if s := loose(b.Arm, &b.flight, b.Lead(b.Owner.At), b.radius()); s != nil {
			s.Timer, b.away = b.Turn, true // which way it curls
			b.Fight.PlayAt(BoomerangThrow, b.Owner.At, 1/math.Sqrt(math.Sqrt(b.Amount)))
		}
	}
}

func (b *boomerang) fly(s *world.Shot, dt float64) {
	if Return(s, b.Speed, dt) {
		b.away = false
		b.Fight.Play(BoomerangCatch, b.Owner.At)
	}
}

// Return flies a shot out in a curve and back to its owner, and reports whether that has ended it. Its Timer is which way it curls.
func Return(s *world.Shot, speed, dt float64) (caught bool) {
	if s.Age < boomerangOut {
		s.Steer(s.At.Add(s.Velocity.Perp().Scale(s.Timer)), boomerangCurl*dt, speed)
		return false
	}
	// The pull and the speed grow with time, so that it cannot orbit or trail for ever.
	s.Steer(s.Owner.At, boomerangPull*(1+mul(s.Age, 3))*dt, speed*max(s.Age, 1))
	if caught = s.Owner.At.Sub(s.At).Len() < s.Owner.Radius+12; caught {
		s.End()
	}
	return caught
}

func (b *boomerang) Draw(p world.Pen) {
	p.Translate(fmath.V(edge+mul(b.radius(), 0.45), 0))
	DrawBoomerang(p, b.Arm, b.radius())
}

// DrawBoomerangInFlight paints one that has whirled for some seconds, or the other way for less than none.
func DrawBoomerangInFlight(p world.Pen, a *world.Arm, radius, seconds float64) {
	p.Rotate(seconds * 300 / (radius + 5))
	p.Glowing(func() { p.Ring(fmath.Vec{}, radius, radius/5, gfx.Fade(shine(a.Owner.Def.Color), 0.4)) })
	if !p.Art(a.Gear, 2*radius) {
		DrawBoomerang(p, a, radius)
	}
}

// DrawBoomerang paints one about the origin.
func DrawBoomerang(p world.Pen, a *world.Arm, radius float64) {
	elbow, wood := fmath.V(radius*0.5, 0), heat(a, theme.Brown)
	for _, side := range [...]float64{-1, 1} {
		end := fmath.V(-radius*0.4, side*radius*0.85)
		p.Capsule(elbow, end, radius*0.24, wood)
		p.Line(elbow.Lerp(end, 0.55), elbow.Lerp(end, 0.75), radius*0.48, a.Owner.Def.Color)
		p.Line(elbow.Lerp(end, 0.82), elbow.Lerp(end, 0.88), radius*0.48, theme.OffWhite)
	}
	p.Circle(elbow, radius*0.13, theme.OffWhite)
}

// The boomerang's sounds.
var (
	BoomerangThrow = sound.New("boomerang_throw", 2, 0.7, boomerangThrow)
	BoomerangCatch = sound.New("boomerang_catch", 2, 0.7, boomerangCatch)
)

var boomerangHit = sound.New("boomerang_hit", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.22), sound.Size(v)
	w.Punch(v, 120*k, 0.22)
	w.Strike(sound.Wood, 390*k, 0.9, 0.14)
	return w.Drive(1.8).Mono(0.38)
})

func boomerangThrow(v int) audio.Clip {
	w, k := sound.Silence(0.52), sound.Size(v)
	const turnsPerSecond = 13
	w.Noise(v, sound.Glide(1300*k, 650*k, 0.3).Wobble(0.3, turnsPerSecond), 3.2, sound.Swell(1, 0.03, 0.6).Wobble(0.85, turnsPerSecond))
	w.Tone(sound.Glide(340*k, 230*k, 0.3).Wobble(0.12, turnsPerSecond), sound.Swell(0.35, 0.03, 0.55).Wobble(0.85, turnsPerSecond))
	return w.Mono(0.36)
}

func boomerangCatch(v int) audio.Clip {
	w, k := sound.Silence(0.16), sound.Size(v)
	w.Noise(v, sound.Steady(1400), 1, sound.Struck(0.6, 0.04))
	w.Strike(sound.Wood, 520*k, 0.8, 0.09)
	w.From(0.035).Strike(sound.Wood, 780*k, 0.7, 0.13)
	return w.Drive(1.3).Mono(0.32)
}
