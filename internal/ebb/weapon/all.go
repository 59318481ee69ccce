// Package weapon holds the weapons of the newest rules, one to a file: its
// numbers, behaviour, art and sounds. docs/weapons.md says how to add one.
//
// It imports only the engine's public packages, fight, trait and what fight imports.
package weapon

import "github.com/retake-engine/retake/internal/ebb/fight"

// All returns the weapons, in the order in which they are listed.
func All() []*fight.Kind {
	return []*fight.Kind{
		&daggerKind,
		&swordKind,
		&bowKind,
		&gunKind,
		&sawKind,
		&boomerangKind,
		&spearKind,
		&scytheKind,
		&shieldKind,
		&fistsKind,
		&hammerKind,
		&wrenchKind,
		&fangsKind,
		&slimeKind,
		&discKind,
		&laserKind,
		&bombKind,
		&flailKind,
		&frostKind,
		&lightningKind,
		&webKind,
		&moonsKind,
		&torchKind,
		&hiveKind,
	}
}
