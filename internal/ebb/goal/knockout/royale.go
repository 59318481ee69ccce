package knockout

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Royale paces a free-for-all. Left alone, its balls wear down together, and then all fall at once.
type Royale struct {
	// From is the number of sides that makes one. Zero means that nothing is paced.
	From int `toml:"from"`
	// Sides are due to fall at an even rate, from First seconds until two are left at Last. Those stretch as sudden death does.
	First float64 `toml:"first"`
	Last  float64 `toml:"last"`
	// Health is the share of their HP that those two are due to have.
	Health float64 `toml:"health"`
	// Final is the least seconds that they get.
	Final float64 `toml:"final"`
}

// pace keeps a royale to its time. It knows no names and no weapons: only how many sides are left, and how healthy each is.
type pace struct {
	*knockout
	stretch float64
	// wear multiplies all damage. Those with no more than the share weak of their HP take finish times that.
	wear, weak, finish float64
	// ahead says that more have fallen than were due to.
	ahead bool
	// finalAt is the fight's time at which two sides were left, or -1, and atFinal each ball's HP then.
	finalAt float64
	atFinal []int
	shares  []float64
}

func newPace(k *knockout) *pace {
	// A short wait for sudden death shortens it, and so does little HP. Much HP is no reason to keep viewers waiting long.
	return &pace{knockout: k, stretch: min(k.match.SuddenDeath/k.f.Rules.SuddenDeath, 2), wear: 1, finish: 1, finalAt: -1}
}

// look compares the fight with its schedule.
func (p *pace) look() {
	const every = 6 // ticks
	if !p.f.Every(every) || p.finalAt >= 0 {
		return
	}
	s, total := &p.history.standings, 0.0
	p.shares = p.shares[:0]
	for team, have := range s.have {
		if have > 0 {
			p.shares, total = append(p.shares, s.share(team)), total+s.share(team)
		}
	}
	slices.Sort(p.shares)
	r, left, sides := &p.Royale, len(p.shares), float64(len(s.have))
	if left == 0 {
		return
	}
	gone := (p.f.Seconds - r.First) / (fmath.Mul(r.Last, p.stretch) - r.First)
	late := float64(left) - (sides - 1 - fmath.Mul(gone, sides-3))
	// Each side that is overdue makes the weakest easier to finish.
	p.ahead, p.weak, p.finish = late < -1, p.shares[min(max(fmath.Floor(late), 0), left-1)], 1
	if late > 0 && gone > 0 {
		p.finish = min(fmath.Pow(3, 1+late), 80)
	}
	spare := total/float64(left) - fmath.Lerp(1, r.Health, fmath.Clamp(gone, 0, 1))
	p.wear = fmath.Clamp(fmath.Exp(fmath.Mul(spare, 12)), 0.1, 4)
}

func (p *pace) weigh(victim *world.Ball, damage float64) float64 {
	if p.f.SuddenDeath() {
		return damage
	}
	s := &p.history.standings
	if p.finalAt < 0 && s.sidesLeft() <= 2 {
		p.finalAt, p.atFinal = p.f.Seconds, slices.Clone(s.hp)
	}
	if p.finalAt >= 0 {
		// The final starts gently, and no ball in it can lose HP faster than would last it out.
		since := (p.f.Seconds - p.finalAt) / p.Royale.Final
		least := math.Ceil(fmath.Mul(float64(p.atFinal[victim.Index]), 1-since))
		if damage = fmath.Mul(damage, fmath.Lerp(0.25, 1, min(since/2, 1))); since < 1 {
			return min(damage, max(float64(victim.HP)-least, 0))
		}
		return damage
	}
	damage = fmath.Mul(damage, p.wear)
	switch share := s.share(victim.Team); {
	case share <= p.weak && p.finish > 1:
		return fmath.Mul(damage, p.finish)
	case p.ahead:
		return min(damage, fmath.Mul(float64(victim.HP), 0.1))
	}
	return damage
}

func (s *standings) sidesLeft() (n int) {
	for _, have := range s.have {
		n += min(have, 1)
	}
	return n
}
