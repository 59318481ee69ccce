// Package classic is rules 1: six weapons in a box, whose blades and projectiles are
// physics shapes. It is released, so nothing here may change a fight. The weapons
// borrow their art and sounds from package weapon.
//
// It imports only the engine's public packages, weapon and what that imports.
package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Parts returns its weapons.
func Parts() []*world.Part {
	return []*world.Part{&daggerPart, &swordPart, &bowPart, &gunPart, &sawPart, &boomerangPart}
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
