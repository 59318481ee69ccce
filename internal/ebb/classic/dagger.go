package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/weapon"
)

var daggerKind = fight.Kind{
	Name: "dagger", About: "short and fast", Face: "🦊", Label: "spin", Decimals: 1,
	Numbers: fight.Numbers{Damage: 7, Growth: 0.16, Reach: 25, Spin: 1.6},
	New: func(a *fight.Arm) fight.Weapon {
		w := &dagger{arm: newArm(a)}
		w.holdStraight(bladeWidth)
		return w
	},
}

const maxDaggerSpin = 4.5 // turns a second

type dagger struct {
	arm
	weapon.Swinger
}

func (d *dagger) Grown() float64    { return min(d.Spin+d.gained(), maxDaggerSpin) }
func (d *dagger) Turns() float64    { return d.Grown() }
func (d *dagger) Update(dt float64) { d.Swing(d.Arm, dt, weapon.DaggerSwing) }

func (d *dagger) Strike(victim *fight.Fighter, at fmath.Vec) { d.Hurt(victim, at, weapon.DaggerHit) }

func (d *dagger) Draw(p fight.Pen) {
	weapon.Sweep(p, d.Arm, 14, d.Owner.Def.Color)
	weapon.DrawBlade(p, d.Arm, 3.2, 4)
}
