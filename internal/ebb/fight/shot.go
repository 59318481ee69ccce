package fight

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// shot is a projectile in flight. Removing its node ends it.
type shot struct {
	owner    *fighter
	launcher launcher
	node     *scene.Node
	body     physics.Body
	heading  fmath.Vec // at the last update, before any bounce
	age      float64
	hurtAt   float64 // its age when it last hurt someone
}

// launcher is a weapon that says what its projectiles do.
type launcher interface {
	fly(s *shot, dt float64)
	hitBall(s *shot, victim *fighter, at fmath.Vec)
	hitWall(s *shot, c physics.Contact)
	parried(s *shot)
	// drawShot paints it at the origin, for a ball of fullRadius.
	drawShot(c *gfx.Canvas, s *shot, zoom float64)
}

// launch is a projectile to be made.
type launch struct {
	name    string
	by      launcher
	heading fmath.Vec
	radius  float64 // for a ball of fullRadius
	tag     physics.Tag
	// swept is for a small, fast one that ends at the first thing it meets.
	swept bool
}

// loose sends a projectile from the ball's edge, or from just inside the wall that the ball is against.
func (a *arm) loose(l launch) *shot {
	b, f := a.owner, a.fight
	radius := mul(l.radius, b.size)
	from, room := b.at.Add(l.heading.Scale(b.radius)), arena().Grow(-radius-0.5)
	from = fmath.V(fmath.Clamp(from.X, room.Min.X, room.Max.X), fmath.Clamp(from.Y, room.Min.Y, room.Max.Y))
	s := &shot{owner: b, launcher: l.by, heading: l.heading, node: f.run.Root().Add(l.name, "projectile"), hurtAt: -1}
	s.body = f.run.World().Add(physics.BodyDef{
		Position: from, Velocity: l.heading.Scale(a.Speed), Mass: 0.01,
		FixedSpin: true, NoGravity: true, Bullet: l.swept, Group: b.index + 1, Owner: b.index,
	})
	s.body.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, radius), Tag: l.tag, Restitution: 1})
	s.node.Attach(s.body)
	f.shots = append(f.shots, s)
	return s
}

func (f *fight) flyShots(dt float64) {
	spent := false
	for _, s := range f.shots {
		if s.node.Alive() && s.node.Enabled() {
			s.age += dt
			s.launcher.fly(s, dt)
		}
		spent = spent || !s.node.Alive()
	}
	if spent {
		f.shots = slices.DeleteFunc(f.shots, func(s *shot) bool { return !s.node.Alive() })
	}
}

func (f *fight) touchShot(contact physics.Contact) {
	for _, s := range f.shots {
		mine, other := contact.A, contact.B
		if other.Body() == s.body {
			mine, other = other, mine
		} else if mine.Body() != s.body {
			continue
		}
		c, _ := contact.Between(mine.Tag(), other.Tag())
		switch met := f.fighters[other.Body().Owner()]; other.Tag() {
		case f.tags.wall:
			s.launcher.hitWall(s, c)
		case f.tags.weapon:
			f.noteParry(met, sound.WeaponProjectile, 1, c.Point)
			s.launcher.parried(s)
		case f.tags.ball:
			if s.owner.threatens(met) && s.age-s.hurtAt > 2*f.rules.StrikeGap {
				s.hurtAt = s.age
				s.launcher.hitBall(s, met, c.Point)
			}
		}
		return
	}
}

// straightShots is the part of a launcher whose projectiles fly straight, and are spent on what they meet.
type straightShots struct{}

func (straightShots) fly(*shot, float64) {}
func (straightShots) parried(s *shot)    { s.node.Remove() }

func (straightShots) hitBall(s *shot, victim *fighter, at fmath.Vec) {
	a := s.owner.weapon.base()
	a.hurt(victim, a.Damage, at, sound.ProjectileBall, 0.8)
	s.node.Remove()
}
