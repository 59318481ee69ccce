// Package weapons holds the built-in weapons and pickups as data, one weapon to a file, and reads
// the [[weapon]] and [[pickup]] tables of those files and of users' own. A file that a released version lists never changes.
//
// It imports only the engine's public packages, the parts, world and what that imports.
package weapons

import (
	"embed"

	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Files has NAME.toml for each weapon, which starts with that weapon and may go on with those that its moves name.
//
//go:embed *.toml
var Files embed.FS

// PickupsFile has the built-in pickups.
const PickupsFile = "pickups.toml"

// Table is a [[weapon]].
type Table struct {
	Name     string   `toml:"name"`
	About    string   `toml:"about"`
	Rule     string   `toml:"rule"`
	Base     string   `toml:"base"`
	Face     string   `toml:"face"`
	Emoji    string   `toml:"emoji"`
	Angle    *float64 `toml:"angle"`
	Damage   *int     `toml:"damage"`
	Growth   *float64 `toml:"growth"`
	Reach    *float64 `toml:"reach"`
	Spin     *float64 `toml:"spin"`
	Cooldown *float64 `toml:"cooldown"`
	Speed    *float64 `toml:"speed"`
	Amount   *float64 `toml:"amount"`
	Heft     *float64 `toml:"heft"`
	Grows    string   `toml:"grows"`
	Label    string   `toml:"label"`
	Abilities
}

// Abilities are the keys that a weapon and a fighter both have.
type Abilities struct {
	// Traits is whatever TOML holds there: one name, a list of names, or a table of strengths.
	Traits  any                `toml:"traits"`
	Power   *float64           `toml:"power"`
	Numbers map[string]float64 `toml:"numbers"`
	Moves   []move.Table       `toml:"move"`
}

// PartTable is a [[weapon]] of the game's own, which may name a part in place of a base.
type PartTable struct {
	Table
	Part     string  `toml:"part"`
	Decimals int     `toml:"decimals"`
	Most     float64 `toml:"most"`
}

// PickupTable is a [[pickup]].
type PickupTable struct {
	Name    string       `toml:"name"`
	About   string       `toml:"about"`
	Emoji   string       `toml:"emoji"`
	Seconds *float64     `toml:"seconds"`
	Moves   []move.Table `toml:"move"`
}

// Features that a version of the rules may have.
const (
	// Tuning is traits, and a choice of the number that grows.
	Tuning = "tuning"
	// Moves is moves, power, fusions, pickups and collections.
	Moves = "moves"
)

// Catalog is what one version of the rules offers.
type Catalog interface {
	Has(feature string) bool
	// Weapon returns a built-in one by its exact name, or nil.
	Weapon(name string) *world.Gear
	// Names lists all that Weapon knows.
	Names() []string
	AllTraits() []*world.Trait
	World() *world.Rules
}

// Limits on a file.
const (
	MaxWeapons = 256
	MaxPickups = 16
	// LeastPower and MostPower bound the key power.
	LeastPower = 0.001
	MostPower  = 1000
)

// ListHint says where to look a weapon's name up.
const ListHint = "the verb weapons lists them"
