// Package move is what a weapon, a fighter or a pickup does when something happens: a trigger and an
// action, as a file gives them. Its tables say what a file may hold, and the reader, the schema and the manual follow them.
//
// It imports only the engine's public packages, world, trait and weapon.
package move

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Limits. The rules also give each ball a budget.
const (
	// MaxMoves and MaxNumbers are for one weapon, fighter or pickup.
	MaxMoves   = 32
	MaxNumbers = 16
	// MaxDepth is how many moves can set one another off in a row.
	MaxDepth = 6
	// Largest bounds a number of its own, either side of zero.
	Largest = 1e6
)

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

// Set is some moves, with the numbers that they share. It implements world.Moves.
type Set struct {
	Numbers []Number
	Moves   []*Move
	// Shown, if set, is the number that the panel shows.
	Shown *Value
}

// Number is one that a file has named.
type Number struct {
	Name  string
	Start float64
}

// Move is one [[move]] table.
type Move struct {
	When *Trigger
	Do   *Action
	// Name is what Of calls it by, in another move.
	Name, Of string
	caption  string
	// BuiltIn says that a limit that it meets is none of the user's business.
	BuiltIn bool

	values              [slots]Value
	once, keep, follows bool
	// aims says that the file names a target.
	aims   bool
	target *target
	number Value
	status *status
	path   *path
	look   *weapon.Look
	text   []phrase
	weapon *world.Gear
	// copies says that the weapon is "other", and ownWeapon that it is "self".
	copies, ownWeapon, otherFace bool
	emoji, face                  picture.Picture
	color                        gfx.Color
	sound                        *sound.Effect
}

// phrase is some text, and then perhaps a number.
type phrase struct {
	text   string
	number *Value
}

// Value is a constant, or a multiple of a number that changes in a fight.
type Value struct {
	given bool
	times float64
	of    source
	index int // of an own number, or a world.Stat
	// Name is that of the number.
	Name string
}

type source int

const (
	constant source = iota
	own
	stat
	ballSize
	ballSpeed
	// The rest can be read, but not grown.
	hits
	hp
	missing
	dealt
)

// usualSpeed is what "speed" starts at where it is the ball's own, in px/s.
const usualSpeed = 200

// Grows returns the number that a move changes, if it changes one.
func (m *Move) Grows() (Value, bool) { return m.number, m.number.given }

// Weapon returns the one that it summons or becomes, if it names one.
func (m *Move) Weapon() *world.Gear { return m.weapon }

// Whole reports whether a number is sure to stay whole, so that the panel needs no decimals for it.
func (s *Set) Whole(v Value) bool {
	const large = 10 // from which decimals are only noise
	if v.of != own {
		return v.of != ballSize && (v.of != stat || world.Stats[v.index].Decimals == 0 && world.Stat(v.index) != world.Cooldown)
	}
	start := s.Numbers[v.index].Start
	return start >= large || start == math.Floor(start) && !slices.ContainsFunc(s.Moves, func(m *Move) bool {
		plus, by := m.values[add].times, m.values[times].times
		return m.number.of == own && m.number.index == v.index && (plus != math.Floor(plus) || by != math.Floor(by))
	})
}
