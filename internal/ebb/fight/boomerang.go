package fight

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/physics"
)

var boomerangKind = Kind{
	Name: "boomerang", About: "is thrown, curves back and is caught", Grows: "size", format: "%.2f",
	make: func(a arm) weapon {
		b := &boomerang{arm: a}
		b.grasp()
		return b
	},
}

type boomerang struct {
	arm
	flight   *shot // nil while it is held
	heldSize float64
	sense    float64 // which way it curls
	homeward bool
}

func (b *boomerang) grown() float64 { return min(1+b.gained(), b.rules.MaxBoomerang) }
func (b *boomerang) inHand() bool   { return b.flight == nil }

// radius returns half of its span.
func (b *boomerang) radius() float64 { return mul(b.Reach/2, b.grown()) }

func (b *boomerang) grasp() {
	b.flight, b.heldSize = nil, b.grown()
	middle := fmath.V(fullRadius+b.radius(), 0)
	b.hold(middle, middle, b.radius()*0.8)
}

func (b *boomerang) strike(victim *fighter, at fmath.Vec) {
	b.hurt(victim, b.Damage, at, sound.ProjectileBall, 0.88)
}

func (b *boomerang) update(float64) {
	switch {
	case b.flight != nil:
		b.wait = b.Cooldown
	case b.ready(b.rules.AimCone):
		b.hitbox.Remove()
		b.sense, b.homeward = b.owner.turn, false
		b.flight = b.loose(launch{name: "boomerang", by: b, heading: b.owner.facing(), radius: b.radius() * 0.8, tag: b.fight.tags.shot})
		b.fight.play(sound.BoomerangThrow, 0.7, b.owner.at)
	case b.heldSize != b.grown():
		b.grasp()
	}
}

func (b *boomerang) fly(s *shot, dt float64) {
	home := b.owner.at.Sub(s.body.Position())
	b.homeward = b.homeward || s.age > b.rules.BoomerangOut
	if b.homeward && home.Len() < b.owner.radius+mul(b.radius(), b.owner.size) {
		s.node.Remove()
		b.grasp()
		b.fight.play(sound.BoomerangCatch, 0.7, b.owner.at)
		return
	}
	heading := s.body.Velocity().Unit()
	steer := heading.Perp().Scale(b.sense * b.rules.BoomerangCurl)
	if b.homeward {
		// The pull grows with time, so that it cannot orbit for ever.
		steer = steer.Add(home.Unit().Scale(b.rules.BoomerangPull * (1 + mul(s.age, 2))))
	}
	s.heading = heading.Add(steer.Scale(dt)).Unit()
	s.body.SetVelocity(s.heading.Scale(b.Speed))
	b.fight.perform(func(show *show) { show.wake(s) })
}

func (b *boomerang) hitBall(_ *shot, victim *fighter, at fmath.Vec) { b.strike(victim, at) }
func (b *boomerang) parried(*shot)                                  { b.homeward = true }

func (b *boomerang) hitWall(_ *shot, c physics.Contact) {
	b.fight.play(sound.BulletWall, 0.5, c.Point)
	b.fight.perform(func(show *show) { show.dust(c) })
}

func (b *boomerang) draw(c *gfx.Canvas, icon bool) {
	radius := b.radius()
	if icon {
		radius = mul(b.Reach, 0.5)
	}
	c.Translate(fmath.V(fullRadius+radius, 0))
	b.drawWings(c, radius)
}

func (b *boomerang) drawShot(c *gfx.Canvas, s *shot, zoom float64) {
	const whirlSpeed = 22 // radians a second
	c.Rotate(s.age * b.sense * whirlSpeed)
	if b.owner.def.Weapon.Art != nil {
		drawArt(c, b.owner, 2*b.radius(), zoom)
		return
	}
	b.drawWings(c, b.radius())
}

func (b *boomerang) drawWings(c *gfx.Canvas, radius float64) {
	elbow := fmath.V(radius*0.5, 0)
	for _, side := range [...]float64{-1, 1} {
		end := fmath.V(-radius*0.45, side*radius)
		c.Capsule(elbow, end, radius*0.28, b.heat(theme.Brown))
		c.Line(elbow.Lerp(end, 0.55), elbow.Lerp(end, 0.8), radius*0.56, b.owner.def.Color)
	}
	c.Circle(elbow, radius*0.16, theme.OffWhite)
}
