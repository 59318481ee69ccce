package world

import (
	"cmp"
	"math"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Part is the Go behind a weapon: what it holds, and what that does by itself.
type Part struct {
	Name string
	New  func(*Arm) Weapon
	// Shots names the kinds that it lets loose, which a move can ask for.
	Shots []string
	// Idle says that it has no use for the weapon's cooldown, and so leaves that to moves.
	Idle bool
	// Flourish, if set, paints for a poster what it lets fly once it has grown, ahead of a Model at the origin.
	Flourish func(p Pen, model *Arm)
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

// Stats describes each Stat. A weapon's Gear says the rest about its Amount, and the limit of its Damage.
var Stats = [...]StatInfo{
	Amount:   {Key: "amount"},
	Damage:   {"damage", "damage", 0, 1, 0},
	Reach:    {"reach", "reach", 0, 4, 400},
	Spin:     {"spin", "spin", 1, 0.15, 30},
	Cooldown: {"cooldown", "rate", 1, 0.15, 60},
	Speed:    {"speed", "speed", 0, 30, 2400},
}

// Of returns one of the numbers.
func (n *Numbers) Of(s Stat) *float64 {
	return [...]*float64{Amount: &n.Amount, Damage: &n.Damage, Reach: &n.Reach, Spin: &n.Spin, Cooldown: &n.Cooldown, Speed: &n.Speed}[s]
}

// Gear is a weapon as a file describes it: a part, with numbers, moves, traits and art.
type Gear struct {
	Name, About string
	// Rule is what a video says of it, in a few words. Empty leaves that to its Label.
	Rule string
	// Face is the emoji of a fighter that is given none.
	Face string
	Part *Part
	// Origin names the built-in weapon that it is, or was made from.
	Origin string
	// Base is the one in turn that has its part, and so its first numbers.
	Base    *Gear
	Numbers Numbers
	// Grows is the number that each hit raises. Label is what the panel calls the number that it shows, with so many Decimals.
	Grows    Stat
	Label    string
	Decimals int
	// Most is the limit of its Amount, which bounds what it can spawn, and MostDamage that of its Damage.
	Most, MostDamage float64
	Moves            Moves
	Traits           []TraitLevel
	// Power multiplies all the damage that its bearer deals.
	Power float64
	// In the arenas that would else favour or hinder it, Pace multiplies its growth and heft, and Edge its Power.
	Pace, Edge map[string]float64
	// Art, if set, is drawn in place of the part's own. Its tip points at ArtAngle radians.
	Art      picture.Picture
	ArtAngle float64
	// Second is the other weapon of a fusion, whose Power is not used. The first keeps its own name as First.
	Second *Gear
	First  string
}

// In returns the weapon as it is in an arena.
func (g Gear) In(place *arena.Def) Gear {
	if pace, ok := g.Pace[place.Name]; ok {
		g.Numbers.Growth, g.Numbers.Heft = mul(g.Numbers.Growth, pace), mul(g.Numbers.Heft, pace)
	}
	if edge, ok := g.Edge[place.Name]; ok {
		g.Power = mul(g.Power, edge)
	}
	if g.Pace, g.Edge = nil, nil; g.Second != nil {
		g.Second = new(g.Second.In(place))
	}
	return g
}

// Fuse returns a weapon that is both g and another. Each hit grows both, so each is only a share as strong.
func (g Gear) Fuse(other Gear, share float64) Gear {
	g.First, g.Name, g.About = g.Name, g.Name+"+"+other.Name, g.About+"; "+other.About
	g.Second, g.Power, g.Edge = &other, mul(share, math.Sqrt(mul(g.Power, other.Power))), nil
	return g
}

// Unfused returns the first weapon of a fusion, and any other as it is.
func (g Gear) Unfused() Gear {
	if g.Second != nil { // or fusing again and again would double it
		g.About = strings.TrimSuffix(g.About, "; "+g.Second.About)
	}
	g.Name, g.Second, g.First = cmp.Or(g.First, g.Name), nil, ""
	return g
}

// IsPlainFusion reports whether it is a fusion with no name of its own.
func (g *Gear) IsPlainFusion() bool { return g.Second != nil && g.Name == g.First+"+"+g.Second.Name }

// Say returns its name in a language.
func (g *Gear) Say(say func(string) string) string {
	if !g.IsPlainFusion() {
		return say(g.Name)
	}
	return say(g.First) + "+" + say(g.Second.Name)
}

// Has returns the stats that a file can set, and make grow.
func (g *Gear) Has() (stats []Stat) {
	for i := range Stats {
		if stat := Stat(i); *g.Base.Numbers.Of(stat) != 0 || stat == g.Base.Grows {
			stats = append(stats, stat)
		}
	}
	return stats
}

// limits returns the range in which moves keep a stat.
func (g *Gear) limits(s Stat) (least, most float64) {
	switch s {
	case Amount:
		return min(g.Base.Numbers.Amount, 1), g.Most
	case Damage:
		return 0, g.MostDamage
	case Cooldown:
		return 1 / Stats[s].Most, 60
	}
	return [...]float64{Reach: 8, Spin: 0.1, Speed: 50}[s], Stats[s].Most
}

// after returns the numbers after some hits, the growing one as the panel shows it, and the damage of the next hit.
func (g *Gear) after(hits int) (n Numbers, grown, damage float64) {
	n = g.Numbers
	start, most := *n.Of(g.Grows), Stats[g.Grows].Most
	switch g.Grows {
	case Amount:
		most = g.Most
	case Damage:
		most = g.MostDamage
	case Cooldown:
		start = 1 / start
	}
	wanted := start + fmath.Mul(n.Growth, float64(hits))
	grown = min(wanted, most)
	if *n.Of(g.Grows) = grown; g.Grows == Cooldown {
		n.Cooldown = 1 / grown
	}
	damage = n.Damage + fmath.Mul(n.Heft, float64(hits))
	if wanted > most && most > 0 {
		damage = fmath.Mul(damage, wanted/most)
	}
	return n, grown, damage
}
