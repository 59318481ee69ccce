package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var daggerPart = world.Part{
	Name: "classic dagger",
	New: func(a *world.Arm) world.Weapon {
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

func (d *dagger) Strike(victim *world.Ball, at fmath.Vec) { d.Hurt(victim, at, weapon.DaggerHit) }

func (d *dagger) Draw(p world.Pen) {
	weapon.Sweep(p, d.Arm, 14, d.Owner.Def.Color)
	weapon.DrawBlade(p, d.Arm, 3.2, 4)
}
