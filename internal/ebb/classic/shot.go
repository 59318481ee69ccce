package classic

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// shot is a projectile in flight. Removing its node ends it.
type shot struct {
	owner    *world.Ball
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
	hitBall(s *shot, victim *world.Ball, at fmath.Vec)
	hitWall(s *shot, c physics.Contact)
	parried(s *shot)
	// drawShot paints it at the origin, for a ball of FullRadius.
	drawShot(p world.Pen, s *shot)
}

// launch is a projectile to be made.
type launch struct {
	name    string
	by      launcher
	heading fmath.Vec
	radius  float64 // for a ball of FullRadius
	tag     physics.Tag
	// swept is for a small, fast one that ends at the first thing it meets.
	swept bool
}

// loose sends a projectile from the ball's edge, or from just inside the wall that the ball is against.
func (a *arm) loose(l launch) *shot {
	b, f := a.Owner, a.Fight
	radius := mul(l.radius, b.Scale)
	from, room := b.At.Add(l.heading.Scale(b.Radius)), f.Arena.Bounds().Grow(-radius-0.5)
	from = fmath.V(fmath.Clamp(from.X, room.Min.X, room.Max.X), fmath.Clamp(from.Y, room.Min.Y, room.Max.Y))
	s := &shot{owner: b, launcher: l.by, heading: l.heading, node: f.Run.Root().Add(l.name, "projectile"), hurtAt: -1}
	s.body = f.Run.World().Add(physics.BodyDef{
		Position: from, Velocity: l.heading.Scale(a.Speed), Mass: 0.01,
		FixedSpin: true, NoGravity: true, Bullet: l.swept, Group: b.Index + 1, Owner: b.Index,
	})
	s.body.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, radius), Tag: l.tag, Restitution: 1})
	s.node.Attach(s.body)
	a.rules.shots = append(a.rules.shots, s)
	return s
}

func (m *mechanics) Step(dt float64) {
	spent := false
	for _, s := range m.shots {
		if s.node.Alive() && s.node.Enabled() {
			s.age += dt
			s.launcher.fly(s, dt)
		}
		spent = spent || !s.node.Alive()
	}
	if spent {
		m.shots = slices.DeleteFunc(m.shots, func(s *shot) bool { return !s.node.Alive() })
	}
}

func (m *mechanics) touchShot(contact physics.Contact) {
	for _, s := range m.shots {
		mine, other := contact.A, contact.B
		if other.Body() == s.body {
			mine, other = other, mine
		} else if mine.Body() != s.body {
			continue
		}
		c, _ := contact.Between(mine.Tag(), other.Tag())
		switch met := m.Balls[other.Body().Owner()]; other.Tag() {
		case m.tags.wall:
			s.launcher.hitWall(s, c)
		case m.tags.weapon:
			m.Deflect(met, s.owner, c.Point, sound.WeaponProjectile)
			s.launcher.parried(s)
		case m.tags.ball:
			if s.owner.Threatens(met) && s.age-s.hurtAt > 2*m.Rules.StrikeGap {
				s.hurtAt = s.age
				s.launcher.hitBall(s, met, c.Point)
			}
		}
		return
	}
}

func (m *mechanics) Draw(p world.Pen) {
	for _, s := range m.shots {
		if s.node.Alive() && !s.node.Hidden {
			p.Use(p.Solid)
			p.Push()
			p.Translate(s.body.Position())
			s.launcher.drawShot(p.Scaled(s.owner.Scale), s)
			p.Pop()
		}
	}
}

// straightShots is the part of a launcher whose projectiles fly straight, and are spent on what they meet.
type straightShots struct{}

func (straightShots) fly(*shot, float64) {}
func (straightShots) parried(s *shot)    { s.node.Remove() }

func (straightShots) hitBall(s *shot, victim *world.Ball, at fmath.Vec) {
	s.owner.Arms[0].Hurt(victim, at, sound.ProjectileBall)
	s.node.Remove()
}
