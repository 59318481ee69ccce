package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var swordPart = world.Part{
	Name: "classic sword",
	New: func(a *world.Arm) world.Weapon {
		w := &sword{arm: newArm(a)}
		w.holdStraight(bladeWidth)
		return w
	},
}

type sword struct {
	arm
	weapon.Swinger
	weapon.Thrust
}

func (s *sword) Grown() float64 { return s.Damage + float64(fmath.Floor(s.gained())) }

func (s *sword) Strike(victim *world.Ball, at fmath.Vec) {
	s.hurt(victim, s.Grown(), at, weapon.SwordHit)
}

func (s *sword) Drop() { s.Stop() }

func (s *sword) Update(dt float64) {
	if !s.Dash(s.Arm, s.ready(narrowCone), dt) {
		s.Swing(s.Arm, dt, weapon.SwordSwing)
	}
}

func (s *sword) Draw(p world.Pen) { weapon.DrawBlade(p, s.Arm, 3.5, 6.5) }
