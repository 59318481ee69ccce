package match

import "github.com/retake-engine/retake/fmath"

// Weapon is a built-in weapon's behaviour with a set of numbers.
type Weapon struct {
	Name string
	// Base is the built-in weapon that it behaves as.
	Base string
	// Art, if set, is drawn in place of the base's own. Its tip points at ArtAngle radians.
	Art      Picture
	ArtAngle float64
	Numbers
}

// Numbers tune a weapon. Lengths are for a fight of two, and shrink with the balls in a crowd.
type Numbers struct {
	Damage   int     `json:"damage"`   // HP, at the first hit
	Growth   float64 `json:"growth"`   // what each landed hit adds to the weapon's growing number
	Reach    float64 `json:"reach"`    // px beyond the ball
	Spin     float64 `json:"spin"`     // turns a second
	Cooldown float64 `json:"cooldown"` // seconds between special moves
	Speed    float64 `json:"speed"`    // px/s of the dash or projectile
}

// Rules is all the tuning of one version of the game. A released version never
// changes, so that its seeds keep their outcomes: copy it, and add the copy to [Versions].
type Rules struct {
	// Version is the number of these rules. A property, node or random draw that a
	// later version adds must depend on it, since each enters the state hash.
	Version int
	// Engine is the engine that they were released on.
	Engine int
	Score  Score

	Weapons []Weapon
	HP      int
	// Radius is a ball's radius in px, by the number of fighters.
	Radius [MaxFighters + 1]float64

	Gravity  float64 // px/s²
	MaxSpeed float64 // px/s
	// A ball's energy is held between those of falls from these heights, in px,
	// by changing its speed by the share EnergyPull each second.
	LowEnergy, HighEnergy, EnergyPull float64
	// A ball leaves the floor between these angles from upright, in radians.
	SteepestBounce, FlattestBounce float64
	HopAfter, HopSpeed             float64 // seconds near the floor; px/s
	StartSpeed, StartSpread        float64 // px/s; radians either side of the middle

	Knockback, ParryPush float64 // px/s
	StrikeGap, ParryGap  float64 // seconds before the same weapon counts another
	MaxSpin              float64 // turns a second
	AimCone              float64 // radians either side of an enemy in which a weapon lets fly

	// A hit freezes the fight for HitStop seconds: never within StopNever seconds
	// of the last freeze, and always after StopAlways.
	HitStop, StopNever, StopAlways float64
	KnockoutSpeed, KnockoutSeconds float64
	// From SuddenDeath seconds on, hits count more and everyone loses a hundredth
	// of their full HP every DrainEvery seconds.
	SuddenDeath, DrainEvery float64
	SuddenDamage            int     // what sudden death multiplies a hit by
	FirstMove               float64 // the share of a cooldown, or of a second if less, before the first special move
	BladeWidth              float64 // px from a blade's axis to the edge of its hitbox
	ThrustCourse            float64 // the cosine of the turn that ends a dash

	ThrustSeconds, ThrustEnd        float64 // the dash's length; its last speed as a share of its first
	DrawAt, ArrowGap, MaxArrows     float64 // share of the cooldown; seconds; count
	GunSpread, GunRecoil, GunLinger float64 // radians at first; px/s; share of its spin kept while aiming
	GunCone, MaxFireRate            float64 // radians; shots a second
	GrindHits, GrindGap, MaxGrind   float64 // count at first; seconds; count
	BladeSeconds, BladeSpread       float64 // its life; px/s outward
	BladeDamage                     int     // as a multiple of one grinding hit
	BoomerangPull, BoomerangCurl    float64 // per second: toward its owner, and sideways
	BoomerangOut, MaxBoomerang      float64 // seconds before it turns back; its largest size
}

// Score says what makes a fight worth watching. docs/balance.md explains it.
type Score struct {
	LeadMargin float64 // the share of full HP that makes a lead
	Late       float64 // the share of the fight from which a deficit counts for a comeback
	Close      Points  // by the winner's share of HP left
	Leads      Points  // by the changes of lead
	Comeback   Points  // by the winner's late deficit
	Pace       Points  // by the longest lull, in seconds
	Opening    Points  // by the seconds to the first hit
	// Lengths are seconds: the score is whole between the middle two, and halved outside the outer two.
	Lengths [4]float64
}

// Points rise in a line from none, at the value From, to Most at the value To.
type Points struct{ Most, From, To float64 }

// For returns the points for a value.
func (p Points) For(value float64) float64 { return fmath.Mul(p.Most, fmath.Ramp(p.From, p.To, value)) }

// Versions returns the rules of each version, from version 1 on.
func Versions() []Rules { return []Rules{rules1()} }

// Newest returns the rules that a new fight is played by.
func Newest() Rules { return Versions()[len(Versions())-1] }

func rules1() Rules {
	return Rules{
		Version: 1, Engine: 1,
		Score: Score{
			LeadMargin: 0.08, Late: 0.5,
			Close: Points{30, 0.5, 0.05}, Leads: Points{25, 0, 4}, Comeback: Points{20, 0, 0.25},
			Pace: Points{15, 6, 3}, Opening: Points{10, 4, 1},
			Lengths: [4]float64{10, 20, 45, 70},
		},
		Weapons: []Weapon{
			builtIn("dagger", Numbers{Damage: 7, Growth: 0.16, Reach: 25, Spin: 1.6}),
			builtIn("sword", Numbers{Damage: 4, Growth: 1, Reach: 36, Spin: 0.8, Cooldown: 2.6, Speed: 520}),
			builtIn("bow", Numbers{Damage: 7, Growth: 1, Reach: 14, Spin: 0.7, Cooldown: 1.45, Speed: 480}),
			builtIn("gun", Numbers{Damage: 6, Growth: 0.22, Reach: 20, Spin: 0.9, Cooldown: 0.4, Speed: 720}),
			builtIn("saw", Numbers{Damage: 1, Growth: 1, Reach: 26, Spin: 0.8, Cooldown: 3, Speed: 260}),
			builtIn("boomerang", Numbers{Damage: 7, Growth: 0.05, Reach: 20, Spin: 0.8, Cooldown: 1.2, Speed: 380}),
		},
		HP:     100,
		Radius: [...]float64{2: 15, 14, 13, 12, 11, 11, 11},

		Gravity: 384, MaxSpeed: 448,
		LowEnergy: 125, HighEnergy: 190, EnergyPull: 1.5,
		SteepestBounce: 0.25, FlattestBounce: 0.8,
		HopAfter: 0.5, HopSpeed: 300,
		StartSpeed: 130, StartSpread: 0.7,

		Knockback: 110, ParryPush: 70,
		StrikeGap: 0.16, ParryGap: 0.12,
		MaxSpin: 4.5, AimCone: 0.22,

		HitStop: 0.07, StopNever: 0.75, StopAlways: 1.5,
		KnockoutSpeed: 0.12, KnockoutSeconds: 0.8,
		SuddenDeath: 60, DrainEvery: 0.25, SuddenDamage: 2,
		FirstMove: 0.3, BladeWidth: 3.5, ThrustCourse: 0.9,

		ThrustSeconds: 0.3, ThrustEnd: 0.55,
		DrawAt: 0.75, ArrowGap: 0.05, MaxArrows: 30,
		GunSpread: 0.22, GunRecoil: 28, GunLinger: 0.35,
		GunCone: 0.55, MaxFireRate: 15,
		GrindHits: 5, GrindGap: 0.035, MaxGrind: 25,
		BladeSeconds: 1.8, BladeSpread: 34, BladeDamage: 5,
		BoomerangPull: 5, BoomerangCurl: 1.2,
		BoomerangOut: 0.3, MaxBoomerang: 2.2,
	}
}

func builtIn(name string, n Numbers) Weapon { return Weapon{Name: name, Base: name, Numbers: n} }
