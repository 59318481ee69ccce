package world

import "github.com/retake-engine/retake/gfx"

// Hooks is how a weapon, a trait or a status takes part in a fight. Embed Inert for those that it does not need.
// Only hits call the four about blows.
type Hooks interface {
	// Dealing may change a hit that its bearer is about to land, and Taking one that its bearer is about to take.
	Dealing(b *Blow)
	Taking(b *Blow)
	// Dealt and Taken follow a hit that has landed.
	Dealt(b *Blow)
	Taken(b *Blow)
	// Tick is called in each tick, for a trait or a status.
	Tick(bearer *Ball, dt float64)
	// Tint returns the colour of a halo round its bearer, which is as strong as its alpha.
	Tint() gfx.Color
	// Mark paints it on its bearer: a ball of FullRadius, upright at the origin.
	Mark(p Pen, bearer *Ball)
	// MarkShot paints it on one of its bearer's shots, which is at the origin and flies along +X.
	MarkShot(p Pen, radius float64)
}

// Inert is Hooks that do nothing.
type Inert struct{}

// Dealing implements Hooks.
func (Inert) Dealing(*Blow) {}

// Taking implements Hooks.
func (Inert) Taking(*Blow) {}

// Dealt implements Hooks.
func (Inert) Dealt(*Blow) {}

// Taken implements Hooks.
func (Inert) Taken(*Blow) {}

// Tick implements Hooks.
func (Inert) Tick(*Ball, float64) {}

// Tint implements Hooks.
func (Inert) Tint() gfx.Color { return gfx.Color{} }

// Mark implements Hooks.
func (Inert) Mark(Pen, *Ball) {}

// MarkShot implements Hooks.
func (Inert) MarkShot(Pen, float64) {}

// Hooks returns the fighter's weapon, traits and statuses.
func (b *Ball) Hooks() []Hooks { return b.hooks }

// StatusOf returns a fighter's status of one type, which it is given if it has none yet.
func StatusOf[T any, P interface {
	*T
	Hooks
}](b *Ball) P {
	for _, h := range b.hooks {
		if status, ok := h.(P); ok {
			return status
		}
	}
	status := P(new(T))
	b.hooks, b.lasting = append(b.hooks, status), b.lasting+1
	return status
}

// Trait is something that any weapon or fighter can be given.
type Trait struct {
	Name string
	// About says what it does, and what its strength is.
	About string
	// Usual is its strength when a match gives none, and Most the greatest that one may give.
	Usual, Most float64
	New         func(strength float64) Hooks
}

// TraitLevel is a trait at a strength.
type TraitLevel struct {
	Trait    *Trait
	Strength float64
}
