package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/weapon"
)

var swordKind = fight.Kind{
	Name: "sword", About: "long, and thrusts", Face: "🐻", Label: "damage",
	Numbers: fight.Numbers{Damage: 4, Growth: 1, Reach: 36, Spin: 0.8, Cooldown: 2.6, Speed: 520},
	New: func(a *fight.Arm) fight.Weapon {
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

func (s *sword) Strike(victim *fight.Fighter, at fmath.Vec) {
	s.hurt(victim, s.Grown(), at, weapon.SwordHit)
}

func (s *sword) Drop() { s.Stop() }

func (s *sword) Update(dt float64) {
	if !s.Dash(s.Arm, s.ready(narrowCone), dt) {
		s.Swing(s.Arm, dt, weapon.SwordSwing)
	}
}

func (s *sword) Draw(p fight.Pen) { weapon.DrawBlade(p, s.Arm, 3.5, 6.5) }
