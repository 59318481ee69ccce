package fight

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/physics"
)

var gunKind = Kind{
	Name: "gun", About: "fires fast bullets, and recoils", Grows: "rate", format: "%.1f",
	make: func(a arm) weapon {
		a.holdStraight(4)
		return &gun{arm: a}
	},
}

type gun struct {
	arm
	straightShots
	aiming bool
}

// grown returns the shots a second.
func (g *gun) grown() float64 { return min(1/g.Cooldown+g.gained(), g.rules.MaxFireRate) }

func (g *gun) spin() float64 {
	if g.aiming {
		return g.Spin * g.rules.GunLinger
	}
	return g.Spin
}

func (g *gun) update(float64) {
	b := g.owner
	if g.aiming = b.aimsAtEnemy(g.rules.GunCone); !g.aiming || g.wait > 0 || b.pinned > 0 {
		return
	}
	g.wait = 1 / g.grown()
	spread := g.rules.GunSpread * g.wait / g.Cooldown
	heading := fmath.Dir(b.body.Angle() + g.fight.run.Rand().Range(-spread, spread))
	g.loose(launch{name: "bullet", by: g, heading: heading, radius: 2.5, tag: g.fight.tags.shot, swept: true})
	b.push(heading.Scale(-g.rules.GunRecoil))
	g.fight.play(sound.GunFire, 0.63, b.at)
	g.fight.perform(func(s *show) { s.muzzleFlash(b, heading) })
}

func (g *gun) hitWall(s *shot, c physics.Contact) {
	g.fight.play(sound.BulletWall, 0.5, c.Point)
	g.fight.perform(func(show *show) { show.sparks(c.Point, c.Normal.Scale(-1), 3) })
	s.node.Remove()
}

func (g *gun) draw(c *gfx.Canvas, icon bool) {
	const breech = fullRadius + 2
	if !icon && g.owner.facing().X < 0 {
		c.Scale(fmath.V(1, -1)) // the grip hangs down, whichever way it points
	}
	length := g.tip() - breech
	c.Polygon([]fmath.Vec{{X: breech + 2}, {X: breech + 9}, {X: breech + 6, Y: 11}, {X: breech - 0.5, Y: 10}}, g.owner.def.Color)
	c.Rect(fmath.R(breech+8, 2, 4, 3), theme.Slate)
	c.Rect(fmath.R(breech, -4, length, 6.5), g.heat(theme.Steel))
	c.Rect(fmath.R(breech, -4, length, 2), gfx.Mix(theme.White, g.heat(theme.White), 0.4))
	c.Rect(fmath.R(g.tip()-4, -5.5, 2, 2), theme.Red)
}

func (g *gun) drawShot(c *gfx.Canvas, s *shot, _ float64) {
	c.Capsule(s.heading.Scale(-7), fmath.Vec{}, 2.3, g.owner.def.Color)
	c.Circle(fmath.Vec{}, 1.6, theme.White)
}
