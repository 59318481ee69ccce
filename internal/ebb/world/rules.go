package world

// Rules is how things move and meet in one version of the game. Package rules reads it from that version's file.
type Rules struct {
	// Mechanics sets up how things meet in a fight.
	Mechanics func(*Fight) Mechanics `toml:"-"`
	// Peace keeps fighters from hurting each other.
	Peace bool `toml:"-"`
	// HP is a fighter's usual, and MaxHP the most that one can have or lose at once.
	HP       int `toml:"hp"`
	MaxHP    int `toml:"max_hp"`
	MaxBalls int `toml:"max_balls"`

	Gravity  float64 `toml:"gravity"`   // px/s²
	MaxSpeed float64 `toml:"max_speed"` // px/s
	// A ball's energy is held between those of falls from these heights, in px,
	// by changing its speed by the share EnergyPull each second.
	LowEnergy  float64 `toml:"low_energy"`
	HighEnergy float64 `toml:"high_energy"`
	EnergyPull float64 `toml:"energy_pull"`
	// A ball leaves the floor between these angles from upright, in radians.
	SteepestBounce float64 `toml:"steepest_bounce"`
	FlattestBounce float64 `toml:"flattest_bounce"`
	HopAfter       float64 `toml:"hop_after"`    // seconds near the floor
	HopSpeed       float64 `toml:"hop_speed"`    // px/s
	StartSpeed     float64 `toml:"start_speed"`  // px/s
	StartSpread    float64 `toml:"start_spread"` // radians either side of the middle
	// FirstMove is the wait for a weapon's first special move: a share of its cooldown, or of a second if that is less.
	FirstMove float64 `toml:"first_move"`

	Knockback float64 `toml:"knockback"`  // px/s
	ParryPush float64 `toml:"parry_push"` // px/s
	// These are the seconds before the same weapon counts another.
	StrikeGap float64 `toml:"strike_gap"`
	ParryGap  float64 `toml:"parry_gap"`
	MaxSpin   float64 `toml:"max_spin"` // turns a second
	// MaxPushed, if set, is the most px/s that pushes add up to, however many land in one tick.
	MaxPushed float64 `toml:"max_pushed"`
	// A hit grows a weapon by one over the number of other balls, to the power EasyHits.
	EasyHits float64 `toml:"easy_hits"`
	// Rounding is the fraction of an HP that a ball starts out owing. At 0.5, a first hit of 0.9 takes 1 HP and not none.
	Rounding float64 `toml:"rounding"`
	// Fusion is the share of their damage that two weapons keep as one.
	Fusion float64 `toml:"fusion"`
	// MoveBudget, if set, is how many moves, blows and shots a ball's moves may make in a second.
	MoveBudget float64 `toml:"move_budget"`

	// A blow that takes at least the share StopFrom of its victim's full HP freezes the fight for HitStop
	// seconds: never within StopNever seconds of the last freeze, and always after StopAlways.
	StopFrom   float64 `toml:"stop_from"`
	HitStop    float64 `toml:"hit_stop"`
	StopNever  float64 `toml:"stop_never"`
	StopAlways float64 `toml:"stop_always"`
	// The last blow is followed by KnockoutSeconds of slow motion at KnockoutSpeed.
	KnockoutSpeed   float64 `toml:"knockout_speed"`
	KnockoutSeconds float64 `toml:"knockout_seconds"`
	// SuddenDeath is when that begins for fighters with the usual HP, in seconds.
	SuddenDeath float64 `toml:"sudden_death"`
}

// Mechanics is the part of a fight that its versions do in different ways.
type Mechanics interface {
	// Enter gives a fighter its radius and its place, and returns the direction from there to the middle.
	Enter(b *Ball) (inward float64)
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
