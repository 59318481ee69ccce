package move

import (
	"cmp"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// The actions in this file hit whoever is in a place.

// places calls visit with each target's, if it names some, and else with its own.
func (a *act) places(visit func(at fmath.Vec)) {
	if !a.aims {
		visit(a.At)
		return
	}
	for _, b := range a.targets {
		visit(b.At)
	}
}

func blast(a *act) {
	a.places(func(at fmath.Vec) {
		reach, blow := mul(a.get(radius), a.ball.Scale), a.blow(nil)
		blow.At = at
		a.fight.PlayAt(cmp.Or(a.sound, weapon.BombBlast), at, fmath.Lerp(1.3, 0.75, fmath.Ramp(20, 120, a.get(radius))))
		weapon.Explode(a.fight.FX, at, reach, a.color)
		a.show(at, min(a.get(radius), 60))
		if a.spend(1) {
			a.ball.Spend(weapon.Blast(blow, a.damage, reach, nil))
		}
	})
}

func beam(a *act) {
	heading := a.arm.Facing
	if (a.aims || !a.isOwn()) && len(a.targets) > 0 {
		heading = a.targets[0].At.Sub(a.At).Unit()
	}
	b := weapon.Beam{Bounces: a.whole(bounces), Radius: a.get(size), Color: a.ownTint()}
	a.play(weapon.LaserFire, a.At, weightOf(mul(a.damage(), b.Radius), 2.5, 200))
	for heading := range a.fan(cmp.Or(heading, a.arm.Facing), a.whole(count)) {
		if b.From, b.Heading = a.origin(heading), heading; a.spend(2 * (1 + b.Bounces)) {
			b.Fire(a.blow(weapon.LaserBurn), a.damage)
		}
	}
}

// zoneEvery is the seconds between a zone's hits.
const zoneEvery = 0.5

func zone(a *act) {
	a.places(func(at fmath.Vec) {
		if s := a.launch(at, fmath.Vec{}, a.get(radius)); s != nil {
			s.Life = a.get(life)
			a.fight.FX.Wave(at, s.Radius, a.ownTint(), 0.3)
		}
	})
	a.play(hum, a.At, weightOf(a.get(radius), 15, 150))
}

func prepareZone(r *running) {
	r.kind = world.ShotKind{Name: r.Name, Glows: true, Draw: r.drawZone, Fly: func(s *world.Shot, dt float64) {
		if r.follows {
			s.At = r.ball.At
		}
		if s.Timer -= dt; s.Timer <= 0 && s.Damage > 0 && r.spend(1) {
			s.Timer = zoneEvery
			blow := world.Blow{Arm: r.arm, From: r.ball, At: s.At, Shot: s, Sound: sizzle, Push: r.get(push), Color: r.color}
			r.ball.Spend(weapon.Blast(blow, func() float64 { return s.Damage }, s.Radius, nil))
		}
	}}
}

func (r *running) drawZone(p world.Pen, s *world.Shot) {
	color := r.ownTint()
	reach := mul(s.Radius/s.Owner.Scale, min(fmath.EaseOut(fmath.Ramp(-0.02, 0.2, s.Age)), fmath.Ramp(s.Life+0.02, s.Life-0.2, s.Age)))
	p.Circle(fmath.Vec{}, reach, gfx.Fade(color, 0.3))
	p.Ring(fmath.Vec{}, reach, 1.5, color)
	for i := range 3 { // a swirl, so that it is seen to be at work
		from := mul(s.Age, 5) + mul(fmath.Tau/3, float64(i))
		p.Arc(fmath.Vec{}, mul(reach, 0.7), from, from+1.2, 1.5+reach/25, gfx.Fade(color, 0.8))
	}
	if r.emoji != nil && !r.follows {
		p.Picture(r.emoji, 4*math.Ceil(min(reach, 60)/4), gfx.SpriteOptions{})
	}
}
