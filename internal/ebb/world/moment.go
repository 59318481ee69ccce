package world

import "github.com/retake-engine/retake/fmath"

// Moves is what a weapon, a fighter or a pickup does besides, as package move reads it from a file.
type Moves interface {
	// Attach returns them for one weapon in one fight.
	Attach(*Arm) Mover
}

// Mover is Hooks that are also told of moments.
type Mover interface {
	Hooks
	Notice(Moment)
}

// Moment is something that happens to a ball, and that a move can answer.
type Moment struct {
	Kind MomentKind
	At   fmath.Vec
	// Other is the other ball in it, and Shot the shot, if there is one. Helper is the summoned ball that landed a hit.
	Other, Helper *Ball
	Shot          *Shot
	// The rest are a hit's.
	Damage          float64
	Repeat, Blocked bool
}

// MomentKind says what has happened.
type MomentKind int

// The moments. Hooks tell of a ball's own hits, and of time.
const (
	Started MomentKind = iota
	Hit
	Hurt
	Parried
	Bumped
	Bounced
	Felled
	Fell
	ShotEnded
)

// Cause says which move has brought something about. The zero Cause is none.
type Cause struct {
	By *Source
	// Depth is how many moves set one another off on the way.
	Depth int
}

// Source stands for one move of one ball.
type Source struct{ Name string }

func (b *Ball) notice(m Moment) {
	for _, mover := range b.movers {
		mover.Notice(m)
	}
}

// Later has something done at the end of the tick, when nothing is going through the balls or their weapons.
func (f *Fight) Later(do func()) { f.later = append(f.later, do) }

// settle lets the fallen make their last moves, which may bring them back or fell others, and takes helpers away.
func (f *Fight) settle() {
	for again := true; again; {
		again = false
		for _, b := range f.Balls {
			if b.HP > 0 || b.Out || b.fellAt == f.Run.Tick()+1 {
				continue
			}
			b.fellAt, again = f.Run.Tick()+1, true
			by := b.hurtBy
			if b.notice(Moment{Kind: Fell, At: b.At, Other: by}); b.HP == 0 && by != nil && b.Leader == nil {
				by.Chief().notice(Moment{Kind: Felled, At: b.At, Other: b})
			}
		}
	}
	for _, do := range f.later {
		do()
	}
	f.later = f.later[:0]
	for _, b := range f.Balls[len(f.Match.Entrants):] {
		if !b.Out && (b.HP == 0 || f.Seconds >= b.until || b.Chief().gone()) {
			b.dismiss()
		}
	}
}

// Spend takes from what a ball's moves may do, and reports whether there was any left. Its helpers draw on the same.
func (b *Ball) Spend(cost int) bool { return b.spend(cost, 0) }

// Borrow is Spend for a rare move, such as a new phase, which a storm of shots must not crowd out.
func (b *Ball) Borrow(cost int) bool { return b.spend(cost, 2*burst) }

// burst is the seconds' worth of the budget that can be saved up.
const burst = 0.5

func (b *Ball) spend(cost int, credit float64) bool {
	const crowd = 4 // balls that each get it all
	f, chief := b.Fight, b.Chief()
	if f.Rules.MoveBudget == 0 {
		return true
	}
	rate := mul(f.Rules.MoveBudget, max(crowd/float64(max(f.crowd.living, crowd)), 0.1))
	if chief.spentUntil = max(chief.spentUntil, f.Seconds-burst); chief.spentUntil > f.Seconds+credit {
		return false
	}
	chief.spentUntil += float64(cost) / rate
	return true
}
