package move

import (
	"slices"

	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// Key is one that a move can have, besides when and do.
type Key struct {
	Name string
	Kind Kind
	// Least and Most bound a number. One that a name gives is held to them as the fight goes.
	Least, Most float64
	slot        slot
}

// Kind is what a key holds.
type Kind string

// The kinds.
const (
	// NumberKind is a number, the name of one, or a product such as "pull * 2".
	NumberKind  Kind = "number"
	SwitchKind  Kind = "switch"
	TextKind    Kind = "text"
	ChoiceKind  Kind = "choice"
	PictureKind Kind = "picture"
)

// slot is where a move keeps a number.
type slot int

const (
	seconds slot = iota
	below
	chance
	nth
	cooldown
	within
	amount
	add
	times
	count
	spread
	speed
	bounces
	pierce
	life
	size
	radius
	health
	push
	recoil
	angle
	slots
)

var numberKeys = [slots]Key{
	seconds: {Name: "seconds", Least: 0.02, Most: 600}, below: {Name: "below", Most: 1}, chance: {Name: "chance", Most: 1},
	nth: {Name: "nth", Least: 1, Most: 10_000}, cooldown: {Name: "cooldown", Most: 600}, within: {Name: "within", Most: 1000},
	amount: {Name: "amount", Most: Largest}, add: {Name: "add", Least: -Largest, Most: Largest}, times: {Name: "times", Least: -100, Most: 100},
	count: {Name: "count", Most: 150}, spread: {Name: "spread", Most: 360}, speed: {Name: "speed", Most: 2400},
	bounces: {Name: "bounces", Most: 60}, pierce: {Name: "pierce", Most: 1000}, life: {Name: "life", Least: 0.02, Most: 600},
	size: {Name: "size", Least: 0.3, Most: 60}, radius: {Name: "radius", Least: 1, Most: 400}, health: {Name: "hp", Least: 1, Most: Largest},
	push: {Name: "push", Most: 10}, recoil: {Name: "recoil", Most: 1000}, angle: {Name: "angle", Least: -360, Most: 360},
}

var otherKeys = []Key{
	{Name: "once", Kind: SwitchKind}, {Name: "keep", Kind: SwitchKind}, {Name: "follows", Kind: SwitchKind},
	{Name: "of", Kind: TextKind}, {Name: "name", Kind: TextKind}, {Name: "text", Kind: TextKind}, {Name: "caption", Kind: TextKind}, {Name: "number", Kind: TextKind},
	{Name: "weapon", Kind: TextKind}, {Name: "color", Kind: TextKind},
	{Name: "target", Kind: ChoiceKind}, {Name: "status", Kind: ChoiceKind}, {Name: "path", Kind: ChoiceKind}, {Name: "look", Kind: ChoiceKind}, {Name: "sound", Kind: ChoiceKind},
	{Name: "emoji", Kind: PictureKind}, {Name: "face", Kind: PictureKind},
}

// Use is a key, as one trigger or action has it.
type Use struct {
	Name, About string
	// Usual is its value when a file gives none: a number, a text, Needed or nil.
	Usual any
}

// Needed is the Usual of a key that must be given.
type Needed struct{}

// Key returns what it holds.
func (u Use) Key() Key {
	for i, k := range numberKeys {
		if k.Name == u.Name {
			k.Kind, k.slot = NumberKind, slot(i)
			return k
		}
	}
	return otherKeys[slices.IndexFunc(otherKeys, func(k Key) bool { return k.Name == u.Name })]
}

// Choice is one value of a key, with what it means.
type Choice struct{ Name, About string }

// Choices returns the values of a key of ChoiceKind.
func (k Key) Choices() (all []Choice) {
	switch k.Name {
	case "target":
		for _, t := range targets {
			all = append(all, t.Choice)
		}
	case "status":
		for _, s := range statuses() {
			all = append(all, s.Choice)
		}
	case "path":
		for _, p := range paths {
			all = append(all, p.Choice)
		}
	case "look":
		for _, l := range weapon.Looks() {
			all = append(all, Choice{Name: l.Name})
		}
	case "sound":
		for _, e := range sound.All() {
			all = append(all, Choice{Name: e.Name})
		}
	}
	return all
}

// Common are the keys that any move can have.
func Common() []Use {
	return []Use{
		{"chance", "It is made only with this chance", nil},
		{"nth", "It is made only every so many times", nil},
		{"cooldown", "It is not made again for so many seconds", nil},
		{"once", "It is made only once", nil},
		{"within", "It is made only if its target, or else an enemy, is within so many px of its place. It reaches none further away", nil},
		{"caption", "What the video calls it when it is first made. By default its `name`, or else what it does", nil},
		{"color", "The colour of what it shows", nil},
		{"sound", "One of the game's sounds, in place of its own", nil},
	}
}
