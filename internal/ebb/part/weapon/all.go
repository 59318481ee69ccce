// Package weapon holds the parts of weapons that need Go, one to a file: what each holds and
// does by itself, with its art and sounds. Their numbers and moves are in package weapons.
//
// It imports only the engine's public packages, world, trait and what world imports.
package weapon

import "github.com/retake-engine/retake/internal/ebb/world"

// Parts returns all that a weapon's file can name. One that a released version uses never changes; a better one gets a new name.
func Parts() []*world.Part {
	return []*world.Part{
		&nothingPart, &bladePart, &barrelPart, &knucklesPart,
		&daggerPart, &swordPart, &bowPart, &gunPart, &sawPart, &boomerangPart, &spearPart, &scythePart,
		&shieldPart, &fistsPart, &hammerPart, &wrenchPart, &fangsPart, &slimePart, &discPart, &laserPart,
		&bombPart, &flailPart, &frostPart, &lightningPart, &webPart, &moonsPart, &torchPart, &hivePart,
	}
}
