package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/physics"
)

var gunPart = world.Part{
	Name: "classic gun",
	New: func(a *world.Arm) world.Weapon {
		w := &gun{arm: newArm(a)}
		w.holdStraight(4)
		return w
	},
}

const (
	gunSpread   = 0.22 // radians to either side, at first
	gunRecoil   = 28   // px/s
	gunLinger   = 0.35 // the share of its spin that it keeps while it aims
	maxFireRate = 15   // shots a second
)

type gun struct {
	arm
	straightShots
	aiming bool
}

// Grown returns the shots a second.
func (g *gun) Grown() float64 { return min(1/g.Cooldown+g.gained(), maxFireRate) }

func (g *gun) Turns() float64 {
	if g.aiming {
		return g.Spin * gunLinger
	}
	return g.Spin
}

func (g *gun) Update(float64) {
	b := g.Owner
	if g.aiming = g.aims(wideCone); !g.aiming || g.Wait > 0 || b.Pinned() {
		return
	}
	g.Wait = 1 / g.Grown()
	spread := gunSpread * g.Wait / g.Cooldown
	heading := fmath.Dir(b.Body.Angle() + g.Fight.Run.Rand().Range(-spread, spread))
	g.loose(launch{name: "bullet", by: g, heading: heading, radius: 2.5, tag: g.rules.tags.shot, swept: true})
	b.Push(heading.Scale(-gunRecoil))
	g.Fight.Play(weapon.GunFire, b.At)
	g.Fight.FX.Flash(g.Point(g.Tip()+4), 10*b.Scale, theme.Yellow)
}

func (g *gun) hitWall(s *shot, c physics.Contact) {
	g.Fight.Play(sound.BulletWall, c.Point)
	g.Fight.FX.Sparks(c.Point, c.Normal.Scale(-1), 3)
	s.node.Remove()
}

func (g *gun) Draw(p world.Pen) { weapon.DrawGun(p, g.Arm) }

func (g *gun) drawShot(p world.Pen, s *shot) { weapon.DrawBullet(p, s.heading, g.Owner.Def.Color) }
