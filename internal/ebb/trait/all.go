// Package trait holds what any weapon or fighter can be given, one to a file, with
// the status that it leaves on a victim. A weapon that is built on one calls it here.
//
// It imports only the engine's public packages, fight and what fight imports.
package trait

import (
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/fight"
)

// All returns the traits, in the order in which they are listed.
func All() []*fight.Trait {
	return []*fight.Trait{&poison, &burn, &freeze, &lifesteal, &split, &crit, &knockback, &thorns, &armor, &regen}
}

// Find returns the trait with a name, in any letter case.
func Find(name string) (*fight.Trait, error) {
	var names []string
	for _, t := range All() {
		if names = append(names, t.Name); asset.Fold(t.Name) == asset.Fold(name) {
			return t, nil
		}
	}
	return nil, asset.Unknown("trait", name, names)
}

// edge is the rim of the ball that marks are drawn for.
const edge = fight.FullRadius

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

// onHit is the hooks of a trait that only does something after each hit.
type onHit struct {
	fight.Inert
	do func(b *fight.Blow)
}

func (h onHit) Dealt(b *fight.Blow) { h.do(b) }
