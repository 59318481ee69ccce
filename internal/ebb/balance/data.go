// Package balance fights every pairing of weapons many times, and reports on
// the results in a web page.
//
// It imports only the engine's public packages, and the game.
package balance

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
)

// Format is the version of the data file.
const Format = 1

// Data is what was measured, as it is saved beside the page.
type Data struct {
	Format   int       `json:"format"`
	Rules    int       `json:"rules"`
	Seed     uint64    `json:"seed"`
	Battles  int       `json:"battles"`
	Weapons  []string  `json:"weapons"`
	Pairings []Pairing `json:"pairings"`
}

// Pairing is one weapon on the left against one on the right.
type Pairing struct {
	Left         string `json:"left"`
	Right        string `json:"right"`
	Wins         [2]int `json:"wins"`
	SuddenDeaths int    `json:"sudden_deaths"`
	// Entry n of a histogram counts the fights with n whole seconds, HP left to the winner, hits or parries.
	Seconds Histogram `json:"seconds"`
	HPLeft  Histogram `json:"hp_left"`
	Hits    Histogram `json:"hits"`
	Parries Histogram `json:"parries"`
	// Best is the fight with the highest score.
	Best Sample `json:"best"`
}

// Sample is one fight. Each entry of its timeline is a tick and the two fighters' HP.
type Sample struct {
	Seed     uint64   `json:"seed"`
	Score    float64  `json:"score"`
	Ticks    int      `json:"ticks"`
	Timeline [][3]int `json:"timeline"`
}

// Histogram counts how often each whole number occurred.
type Histogram []int

func (h *Histogram) add(value, times int) {
	for len(*h) <= value {
		*h = append(*h, 0)
	}
	(*h)[value] += times
}

func (h *Histogram) merge(other Histogram) {
	for value, times := range other {
		h.add(value, times)
	}
}

// Median returns the middle value.
func (h Histogram) Median() int {
	left := 0
	for _, times := range h {
		left += times
	}
	left /= 2
	return max(slices.IndexFunc(h, func(times int) bool { left -= times; return left < 0 }), 0)
}

// Options says what to measure.
type Options struct {
	Seed    uint64
	Battles int
	// Weapon, if set, keeps only the pairings that it is in.
	Weapon   string
	Jobs     int
	Progress func(done, total int)
}

// Measure fights each pairing from both sides, with the same run of seeds.
func Measure(ctx context.Context, o Options) (*Data, error) {
	weapons := match.Newest().Weapons
	d := &Data{Format: Format, Rules: len(match.Versions()), Seed: o.Seed, Battles: o.Battles, Weapons: match.WeaponNames(weapons)}
	if o.Weapon != "" {
		only, err := match.FindWeapon(weapons, o.Weapon)
		if err != nil {
			return nil, fmt.Errorf("--weapon: %w", err)
		}
		o.Weapon = only.Name
	}
	for _, left := range d.Weapons {
		for _, right := range d.Weapons {
			if o.Weapon == "" || left == o.Weapon || right == o.Weapon {
				d.Pairings = append(d.Pairings, Pairing{Left: left, Right: right})
			}
		}
	}
	for i := range d.Pairings {
		sim := capture.SimOptions{Runs: o.Battles, Jobs: o.Jobs}
		if o.Progress != nil {
			sim.Progress = func(done, total int) { o.Progress(i*total+done, len(d.Pairings)*total) }
		}
		if err := d.Pairings[i].measure(ctx, o.Seed, sim); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (p *Pairing) matchup() string { return p.Left + "," + p.Right }

func (p *Pairing) measure(ctx context.Context, seed uint64, o capture.SimOptions) error {
	simulate := func(spec retake.Spec, seed uint64, o capture.SimOptions, each func(capture.Outcome, fight.Result)) error {
		source, err := capture.Open(spec, capture.Config{Options: map[string]string{"matchup": p.matchup()}})
		if err != nil {
			return err
		}
		return capture.Simulate(ctx, source.WithSeed(seed), o, func(run capture.Outcome) error {
			var result fight.Result
			if err := json.Unmarshal(run.Result, &result); err != nil {
				return err
			}
			each(run, result)
			return nil
		})
	}
	p.Best.Score = -1
	err := simulate(ebb.Spec(), seed, o, func(run capture.Outcome, r fight.Result) {
		p.Wins[r.Winner]++
		if r.SuddenDeath {
			p.SuddenDeaths++
		}
		p.Seconds.add(run.Ticks/retake.TickRate, 1)
		p.HPLeft.add(r.HP[r.Winner], 1)
		p.Hits.add(r.Hits[0]+r.Hits[1], 1)
		p.Parries.add(r.Parries, 1)
		if run.Score > p.Best.Score {
			p.Best = Sample{Seed: run.Seed, Score: run.Score, Ticks: run.Ticks}
		}
	})
	if err != nil {
		return err
	}
	return simulate(ebb.TimelineSpec(), p.Best.Seed, capture.SimOptions{}, func(_ capture.Outcome, r fight.Result) {
		for _, moment := range r.Timeline {
			p.Best.Timeline = append(p.Best.Timeline, [3]int(moment))
		}
	})
}

// Parse reads saved data.
func Parse(text string) (*Data, error) {
	var d Data
	err := json.Unmarshal([]byte(text), &d)
	switch {
	case d.Format > Format:
		return nil, fmt.Errorf(`its "format" is %d, and this build knows up to %d; use a newer build`, d.Format, Format)
	case err != nil:
		return nil, fmt.Errorf("this is not the JSON that balance saves beside its page: %w", err)
	case d.Format < 1 || len(d.Pairings) == 0:
		return nil, errors.New(`this is not the JSON that balance saves beside its page: it lacks "format" or "pairings"`)
	}
	const mostWeapons = 100
	if len(d.Weapons) > mostWeapons {
		return nil, fmt.Errorf("it lists %d weapons; the limit is %d", len(d.Weapons), mostWeapons)
	}
	for _, p := range d.Pairings {
		if !slices.Contains(d.Weapons, p.Left) || !slices.Contains(d.Weapons, p.Right) || min(p.Wins[0], p.Wins[1]) < 0 {
			return nil, fmt.Errorf("the pairing %q has an unlisted weapon, or negative wins", p.matchup())
		}
	}
	return &d, nil
}
