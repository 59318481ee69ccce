package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Rate is some wins out of some fights.
type Rate struct{ Wins, Fights int }

// Percent returns the share won.
func (r Rate) Percent() float64 { return 100 * float64(r.Wins) / float64(max(r.Fights, 1)) }

// Interval returns Wilson's 95% confidence interval, in percent.
func (r Rate) Interval() [2]float64 {
	const z = 1.96
	n, p := float64(max(r.Fights, 1)), r.Percent()/100
	middle := (p + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return [2]float64{100 * max(middle-half, 0), 100 * min(middle+half, 1)}
}

// Matchup sums up one weapon against another, from both sides.
type Matchup struct {
	Rate
	Weapon, Against string
	Seconds         Histogram
}

// Versus sums up the fights of two weapons. For a weapon against itself, the wins are the left side's.
func (d *Data) Versus(weapon, against string) Matchup {
	m := Matchup{Weapon: weapon, Against: against}
	for _, p := range d.Pairings {
		switch {
		case p.Left == weapon && p.Right == against:
			m.Wins += p.Wins[0]
		case p.Left == against && p.Right == weapon:
			m.Wins += p.Wins[1]
		default:
			continue
		}
		m.Fights += p.Wins[0] + p.Wins[1]
		m.Seconds.merge(p.Seconds)
	}
	return m
}

// Standing is a weapon's record against all the others.
type Standing struct {
	Rate
	Weapon string
}

// Tier returns a letter from S down to D. B is even.
func (s Standing) Tier() string {
	for i, least := range []float64{58, 53, 47, 42} {
		if s.Percent() >= least {
			return "SABC"[i : i+1]
		}
	}
	return "D"
}

// Standings returns the weapons that met every other one, strongest first.
func (d *Data) Standings() (all []Standing) {
	for _, weapon := range d.Weapons {
		s, met := Standing{Weapon: weapon}, 0
		for _, against := range d.Weapons {
			if m := d.Versus(weapon, against); against != weapon && m.Fights > 0 {
				s.Wins, s.Fights, met = s.Wins+m.Wins, s.Fights+m.Fights, met+1
			}
		}
		if met == len(d.Weapons)-1 {
			all = append(all, s)
		}
	}
	slices.SortStableFunc(all, func(a, b Standing) int { return cmp.Compare(b.Percent(), a.Percent()) })
	return all
}

// SuddenDeaths returns how many of all the fights reached sudden death.
func (d *Data) SuddenDeaths() (r Rate) {
	for _, p := range d.Pairings {
		r.Wins, r.Fights = r.Wins+p.SuddenDeaths, r.Fights+p.Wins[0]+p.Wins[1]
	}
	return r
}

// Target is something that a balanced game achieves.
type Target struct {
	Want, Got string
	// Verdict is "met", "missed", or "unsure" if there are too few fights to tell.
	Verdict string
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "missed"
}

// mirrorBattles is how many fights it takes to tell a side bias of 5% from chance.
const mirrorBattles = 2000

// Targets checks the data against the game's goals for balance.
func (d *Data) Targets() []Target {
	var overall, pairings, mirrors, medians []float64
	for _, s := range d.Standings() {
		overall = append(overall, s.Percent())
	}
	for _, p := range d.Pairings {
		m := d.Versus(p.Left, p.Right)
		medians = append(medians, float64(m.Seconds.Median()))
		if p.Left == p.Right {
			mirrors = append(mirrors, m.Percent())
		} else {
			pairings = append(pairings, m.Percent())
		}
	}
	within := func(what string, values []float64, lo, hi float64, unit string) Target {
		t := Target{Want: fmt.Sprintf("%s %g-%g%s", what, lo, hi, unit), Got: "not measured", Verdict: "unsure"}
		if len(values) > 0 {
			least, most := slices.Min(values), slices.Max(values)
			t.Got, t.Verdict = fmt.Sprintf("%.3g-%.3g%s", least, most, unit), verdict(least >= lo && most <= hi)
		}
		return t
	}
	sides := within("in a mirror match the left side wins", mirrors, 45, 55, "%")
	if sides.Verdict == "missed" && d.Battles < mirrorBattles {
		sides.Verdict, sides.Got = "unsure", fmt.Sprintf("%s; it takes %d battles to tell", sides.Got, mirrorBattles)
	}
	sudden := d.SuddenDeaths().Percent()
	return []Target{
		within("each weapon wins", overall, 42, 58, "%"),
		within("each pairing is within", pairings, 25, 75, "%"),
		sides,
		within("each pairing's median length is", medians, 20, 45, " s"),
		{"under 5% of fights reach sudden death", fmt.Sprintf("%.1f%%", sudden), verdict(sudden < 5)},
	}
}
