package fight

// Rules is the tuning of one version of the game, apart from what each weapon's own file holds.
type Rules struct {
	// Version is the number of these rules. A property, node or random draw that a
	// later version adds must depend on it, since each enters the state hash.
	Version int
	// Engine is the engine that they were released on.
	Engine  int
	Weapons []*Kind
	// Mechanics sets up how things meet in a fight.
	Mechanics func(*Fight) Mechanics
	// Story is what the score looks for, unless another is asked for.
	Story *Story

	HP       int
	MaxBalls int

	Gravity  float64 // px/s²
	MaxSpeed float64 // px/s
	// A ball's energy is held between those of falls from these heights, in px,
	// by changing its speed by the share EnergyPull each second.
	LowEnergy, HighEnergy, EnergyPull float64
	// A ball leaves the floor between these angles from upright, in radians.
	SteepestBounce, FlattestBounce float64
	HopAfter                       float64 // seconds near the floor
	HopSpeed                       float64 // px/s
	StartSpeed                     float64 // px/s
	StartSpread                    float64 // radians either side of the middle
	// FirstMove is the wait for a weapon's first special move: a share of its cooldown, or of a second if that is less.
	FirstMove float64

	Knockback, ParryPush float64 // px/s
	StrikeGap, ParryGap  float64 // seconds before the same weapon counts another
	MaxSpin              float64 // turns a second
	// MaxPushed, if set, is the most px/s that pushes add up to, however many land in one tick.
	MaxPushed float64
	// A hit grows a weapon by one over the number of other balls, to the power EasyHits.
	EasyHits float64

	// A blow that takes at least the share StopFrom of its victim's full HP freezes the fight for HitStop
	// seconds: never within StopNever seconds of the last freeze, and always after StopAlways.
	StopFrom, HitStop, StopNever, StopAlways float64
	// The last blow is followed by KnockoutSeconds of slow motion at KnockoutSpeed.
	KnockoutSpeed, KnockoutSeconds float64
	// SuddenDeath is when that begins for fighters with the usual HP, in seconds.
	SuddenDeath float64
}

// Mechanics is the part of a fight that its versions do in different ways.
type Mechanics interface {
	// Enter gives a fighter its radius and its place, and returns the direction from there to the middle.
	Enter(b *Fighter) (inward float64)
	// Meet begins a tick, with what the physics step has brought together.
	Meet()
	// Step follows the fighters' updates.
	Step(dt float64)
	// Press is called in each tick of sudden death, with the ticks since it began.
	Press(ticks int)
	// Weigh changes a hit before it lands.
	Weigh(b *Blow)
	// Draw paints what is in flight.
	Draw(p Pen)
}
