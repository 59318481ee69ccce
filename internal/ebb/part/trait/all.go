// Package trait holds what any weapon or fighter can be given, one to a file, with
// the status that it leaves on a victim. A weapon that is built on one calls it here.
//
// It imports only the engine's public packages, world and what world imports.
package trait

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// All returns the traits, in the order in which they are listed.
func All() []*world.Trait {
	return []*world.Trait{&poison, &burn, &freeze, &lifesteal, &split, &crit, &knockback, &thorns, &armor, &regen}
}

// edge is the rim of the ball that marks are drawn for.
const edge = world.FullRadius

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

// onHit is the hooks of a trait that only does something after each hit.
type onHit struct {
	world.Inert
	do   func(b *world.Blow)
	mark func(p world.Pen, radius float64)
}

func (h *onHit) MarkShot(p world.Pen, radius float64) { h.mark(p, radius) }

func (h *onHit) Dealt(b *world.Blow) { h.do(b) }
