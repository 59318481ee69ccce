// Package classic is rules 1: six weapons in a box, whose blades and projectiles are
// physics shapes. It is released, so nothing here may change a fight. The weapons
// borrow their art and sounds from package weapon.
//
// It imports only the engine's public packages, weapon and what that imports.
package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/fight"
)

// Rules returns rules 1.
func Rules() *fight.Rules {
	return &fight.Rules{
		Version: 1, Engine: 1, Mechanics: newMechanics, Story: fight.Thriller,
		Weapons: []*fight.Kind{&daggerKind, &swordKind, &bowKind, &gunKind, &sawKind, &boomerangKind},
		HP:      100, MaxBalls: len(radii) - 1,

		Gravity: 384, MaxSpeed: 448,
		LowEnergy: 125, HighEnergy: 190, EnergyPull: 1.5,
		SteepestBounce: 0.25, FlattestBounce: 0.8,
		HopAfter: 0.5, HopSpeed: 300,
		StartSpeed: 130, StartSpread: 0.7, FirstMove: 0.3,

		Knockback: 110, ParryPush: 70,
		StrikeGap: 0.16, ParryGap: 0.12, MaxSpin: 4.5,

		HitStop: 0.07, StopNever: 0.75, StopAlways: 1.5,
		KnockoutSpeed: 0.12, KnockoutSeconds: 0.8,
		SuddenDeath: 60,
	}
}

// radii holds a ball's radius in px, by the number of fighters.
var radii = [...]float64{2: 15, 14, 13, 12, 11, 11, 11}

const (
	// In sudden death hits count double, and everyone loses a hundredth of their full HP every drainEvery seconds.
	suddenDamage = 2
	drainEvery   = 0.25
	// A weapon lets fly within these radians of an enemy.
	narrowCone, wideCone = 0.22, 0.55
	// bladeWidth is the px from a blade's axis to the edge of its hitbox.
	bladeWidth = 3.5
)

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }
