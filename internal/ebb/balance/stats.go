package balance

import (
	"cmp"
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
	Course
}

// Course sums up how some fights went.
type Course struct{ Seconds, Snowball, Lulls Histogram }

func (c *Course) merge(p *Pairing) {
	c.Seconds.merge(p.Seconds)
	c.Snowball.merge(p.Snowball)
	c.Lulls.merge(p.Lulls)
}

// SnowballRatio returns the median of the HP lost in a fight's last third, over that lost in its first.
func (c Course) SnowballRatio() float64 { return c.Snowball.FineMedian() / 10 }

// Overall sums up the fights of one weapon, or with "" of all.
func (d *Data) Overall(weapon string) (c Course) {
	for i := range d.Pairings {
		if p := &d.Pairings[i]; weapon == "" || p.Left == weapon || p.Right == weapon {
			c.merge(p)
		}
	}
	return c
}

// Partial reports whether some pairings were not fought.
func (d *Data) Partial() bool { return len(d.Pairings) < len(d.Weapons)*len(d.Weapons) }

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
		s, met := Standing{Weapon: weapon, Course: d.Overall(weapon)}, 0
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
