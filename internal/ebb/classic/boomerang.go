package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/physics"
)

var boomerangPart = world.Part{
	Name: "classic boomerang",
	New: func(a *world.Arm) world.Weapon {
		w := &boomerang{arm: newArm(a)}
		w.grasp()
		return w
	},
}

const (
	boomerangPull = 5   // per second, toward its owner
	boomerangCurl = 1.2 // per second, sideways
	boomerangOut  = 0.3 // seconds before it turns back
	maxBoomerang  = 2.2 // times its first size
)

type boomerang struct {
	arm
	flight   *shot // nil while it is held
	heldSize float64
	sense    float64 // which way it curls
	homeward bool
}

func (b *boomerang) Grown() float64 { return min(1+b.gained(), maxBoomerang) }

func (b *boomerang) Tip() float64 {
	if b.flight != nil {
		return 0
	}
	return world.FullRadius + b.radius() + b.radius()
}

// radius returns half of its span.
func (b *boomerang) radius() float64 { return mul(b.Reach/2, b.Grown()) }

func (b *boomerang) grasp() {
	b.flight, b.heldSize = nil, b.Grown()
	middle := fmath.V(world.FullRadius+b.radius(), 0)
	b.hold(middle, middle, b.radius()*0.8)
}

func (b *boomerang) Strike(victim *world.Ball, at fmath.Vec) {
	b.Hurt(victim, at, sound.ProjectileBall)
}

func (b *boomerang) Update(float64) {
	switch {
	case b.flight != nil:
		b.Wait = b.Cooldown
	case b.ready(narrowCone):
		b.hitbox.Remove()
		b.sense, b.homeward = b.Turn, false
		b.flight = b.loose(launch{name: "boomerang", by: b, heading: b.Facing, radius: b.radius() * 0.8, tag: b.rules.tags.shot})
		b.Fight.Play(weapon.BoomerangThrow, b.Owner.At)
	case b.heldSize != b.Grown():
		b.grasp()
	}
}

func (b *boomerang) fly(s *shot, dt float64) {
	home := b.Owner.At.Sub(s.body.Position())
	b.homeward = b.homeward || s.age > boomerangOut
	if b.homeward && home.Len() < b.Owner.Radius+mul(b.radius(), b.Owner.Scale) {
		s.node.Remove()
		b.grasp()
		b.Fight.Play(weapon.BoomerangCatch, b.Owner.At)
		return
	}
	heading := s.body.Velocity().Unit()
	steer := heading.Perp().Scale(b.sense * boomerangCurl)
	if b.homeward {
		// The pull grows with time, so that it cannot orbit for ever.
		steer = steer.Add(home.Unit().Scale(boomerangPull * (1 + mul(s.age, 2))))
	}
	s.heading = heading.Add(steer.Scale(dt)).Unit()
	s.body.SetVelocity(s.heading.Scale(b.Speed))
}

func (b *boomerang) hitBall(_ *shot, victim *world.Ball, at fmath.Vec) { b.Strike(victim, at) }
func (b *boomerang) parried(*shot)                                     { b.homeward = true }

func (b *boomerang) hitWall(_ *shot, c physics.Contact) {
	b.Fight.Play(sound.BulletWall, c.Point)
	b.Fight.FX.Dust(c.Point, c.Normal.Scale(-1))
}

func (b *boomerang) Draw(p world.Pen) {
	p.Translate(fmath.V(world.FullRadius+b.radius(), 0))
	weapon.DrawBoomerang(p, b.Arm, b.radius())
}

func (b *boomerang) drawShot(p world.Pen, s *shot) {
	weapon.DrawBoomerangInFlight(p, b.Arm, b.radius(), s.age*b.sense)
}
