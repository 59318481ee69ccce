package fight

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/picture"
)

// Kind is a built-in weapon.
type Kind struct {
	Name  string
	About string
	// Face is the emoji of a fighter that is given none.
	Face    string
	Numbers Numbers
	// Grows is the number that each hit raises, and Label what the panel calls that.
	Grows Stat
	Label string
	// Decimals is how many the panel shows of it.
	Decimals int
	// Most is the limit of its Amount, which bounds what it can spawn. Zero means that it has no such number.
	Most float64
	// Pace multiplies its growth and heft in the arenas that would else favour or hinder it.
	Pace map[string]float64
	New  func(*Arm) Weapon
	// Flourish, if set, paints for a poster what it lets fly once it has grown, ahead of a Model at the origin.
	Flourish func(p Pen, model *Fighter)
}

// Numbers tune a weapon. Lengths are for a ball of FullRadius. One that a weapon has no use for is zero.
type Numbers struct {
	Damage   float64 `json:"damage"`   // HP, at the first hit
	Growth   float64 `json:"growth"`   // what each hit adds to the growing number
	Reach    float64 `json:"reach"`    // px beyond the ball
	Spin     float64 `json:"spin"`     // turns a second
	Cooldown float64 `json:"cooldown"` // seconds between special moves
	Speed    float64 `json:"speed"`    // px/s of the dash or projectile
	// Amount is the weapon's own number, such as its arrows.
	Amount float64 `json:"amount,omitempty"`
	// Heft is the HP that each hit adds to those after it, whichever number grows.
	Heft float64 `json:"heft,omitempty"`
}

// Stat is one of the numbers that can grow.
type Stat int

// The stats. A cooldown grows as a rate: so many more moves a second.
const (
	Amount Stat = iota
	Damage
	Reach
	Spin
	Cooldown
	Speed
)

// StatInfo describes a Stat.
type StatInfo struct {
	// Key names it in a match file, and Label in the panel.
	Key, Label string
	Decimals   int
	// Growth is what a hit adds when a match makes it the growing number, and gives no growth.
	Growth float64
	// Most is where growth stops. Beyond it, hits get heavier instead.
	Most float64
}

// Stats describes each Stat. A weapon's Kind says the rest about its Amount.
var Stats = [...]StatInfo{
	Amount:   {Key: "amount"},
	Damage:   {"damage", "damage", 0, 1, MaxHP},
	Reach:    {"reach", "reach", 0, 4, 400},
	Spin:     {"spin", "spin", 1, 0.15, 30},
	Cooldown: {"cooldown", "rate", 1, 0.15, 60},
	Speed:    {"speed", "speed", 0, 30, 2400},
}

// Of returns one of the numbers.
func (n *Numbers) Of(s Stat) *float64 {
	return [...]*float64{Amount: &n.Amount, Damage: &n.Damage, Reach: &n.Reach, Spin: &n.Spin, Cooldown: &n.Cooldown, Speed: &n.Speed}[s]
}

// Gear is a weapon as a match has it: a kind, with its own numbers, traits and art.
type Gear struct {
	Name    string
	Kind    *Kind
	Numbers Numbers
	Grows   Stat
	Label   string
	// Decimals is how many the panel shows of the growing number.
	Decimals int
	Traits   []Dose
	// Pace is its kind's, unless the match gives its growth.
	Pace map[string]float64
	// Art, if set, is drawn in place of the kind's own. Its tip points at ArtAngle radians.
	Art      picture.Picture
	ArtAngle float64
}

// Gear returns the weapon as it comes.
func (k *Kind) Gear() Gear {
	return Gear{Name: k.Name, Kind: k, Numbers: k.Numbers, Grows: k.Grows, Label: k.Label, Decimals: k.Decimals, Pace: k.Pace}
}

// In returns the weapon as it is in an arena.
func (g Gear) In(place *arena.Def) Gear {
	if pace, ok := g.Pace[place.Name]; ok {
		g.Numbers.Growth, g.Numbers.Heft, g.Pace = mul(g.Numbers.Growth, pace), mul(g.Numbers.Heft, pace), nil
	}
	return g
}

// after returns the numbers after some hits, the growing one as the panel shows it, and the damage of the next hit.
func (g *Gear) after(hits int) (n Numbers, grown, power float64) {
	n = g.Numbers
	start, most := *n.Of(g.Grows), Stats[g.Grows].Most
	switch g.Grows {
	case Amount:
		most = g.Kind.Most
	case Cooldown:
		start = 1 / start
	}
	wanted := start + fmath.Mul(n.Growth, float64(hits))
	grown = min(wanted, most)
	if *n.Of(g.Grows) = grown; g.Grows == Cooldown {
		n.Cooldown = 1 / grown
	}
	power = n.Damage + fmath.Mul(n.Heft, float64(hits))
	if wanted > most && most > 0 {
		power = fmath.Mul(power, wanted/most)
	}
	return n, grown, power
}
