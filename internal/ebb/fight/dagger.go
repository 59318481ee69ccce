package fight

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

var daggerKind = Kind{
	Name: "dagger", About: "short and fast", Grows: "spin", format: "%.1f",
	make: func(a arm) weapon {
		a.holdStraight(a.rules.BladeWidth)
		return &dagger{a}
	},
}

type dagger struct{ arm }

func (d *dagger) grown() float64 { return min(d.Spin+d.gained(), d.rules.MaxSpin) }
func (d *dagger) spin() float64  { return d.grown() }

func (d *dagger) strike(victim *fighter, at fmath.Vec) {
	d.hurt(victim, d.Damage, at, sound.DaggerBall, 0.88)
}

func (d *dagger) update(float64) {
	d.fight.perform(func(s *show) { s.swing(d.owner, sound.DaggerSwing) })
}

func (d *dagger) draw(c *gfx.Canvas, _ bool) { d.drawBlade(c, 3.2, 4) }
