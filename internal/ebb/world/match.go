package world

import (
	"strings"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Match is all that a fight is made from. Runs share it, and never change it.
type Match struct {
	Title    string
	Entrants []Entrant
	Teams    []Team
	Rules    *Rules
	Arena    *arena.Def
	// SuddenDeath is when that begins, in seconds.
	SuddenDeath float64
	Pickups     []*Pickup
	// Haste, if it is not 0, makes each hit count as so many, in damage and in growth.
	Haste float64
	// Melody, if set, is played by the bounces. It does not affect the outcome.
	Melody *Melody
	// Note, if set, is told when a limit leaves one of the user's moves out.
	Note func(string)
}

// Entrant is one ball, before the fight. Its name, face and colour do not affect the outcome.
type Entrant struct {
	Name   string
	Face   picture.Picture
	Color  gfx.Color
	Gear   Gear
	Traits []TraitLevel
	Moves  Moves
	// Power multiplies all the damage that it deals. Zero means 1.
	Power float64
	HP    int
	// Size multiplies its radius and its weapon.
	Size float64
	Team int
	// Copy is 0 for the first ball of a [[fighter]] with a count, 1 for the next, and so on.
	Copy int
	// Crowned marks a holder of the title. It is only drawn.
	Crowned bool
	// Wounds and Hits are what it brings from an earlier fight: HP that it lacks, and growth.
	Wounds, Hits int
}

// Team is a side: several balls, or one on its own under its own name.
type Team struct {
	Name    string
	Color   gfx.Color
	Members []int
}

// Label returns the teams' names, as in "Saw vs Boomerang".
func (m *Match) Label() string {
	names := make([]string, len(m.Teams))
	for i, t := range m.Teams {
		names[i] = t.Name
	}
	return strings.Join(names, " vs ")
}
