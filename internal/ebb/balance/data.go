// Package balance fights every pairing of weapons many times, and reports on
// the results in a web page.
//
// It imports only the engine's public packages, and the game.
package balance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/show"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Format is the version of the data file.
const Format = 1

// Data is what was measured, as it is saved beside the page.
type Data struct {
	Format int `json:"format"`
	Rules  int `json:"rules"`
	// Arena is empty for the box.
	Arena    string    `json:"arena,omitempty"`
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
	// Entry n of Snowball counts the fights that lost n tenths as much HP in their last third as in
	// their first, and of Lulls those with n percent in gaps between hits. Older data has neither.
	Snowball Histogram `json:"snowball,omitempty"`
	Lulls    Histogram `json:"lulls,omitempty"`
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

// Options says what to measure.
type Options struct {
	// Rules is a version. Zero means the newest.
	Rules   int
	Arena   string
	Seed    uint64
	Battles int
	// Weapon, if set, keeps only the pairings that it is in.
	Weapon   string
	Jobs     int
	Progress func(done, total int)
}

// Plan returns the data with every pairing in it, and none fought yet.
func Plan(o Options) (*Data, error) {
	probe := cmp.Or(o.Weapon, "saw")
	p, err := project.Parse(probe+","+probe, project.Request{Rules: o.Rules, Arena: o.Arena})
	if err == nil && (len(p.Entries) != project.MinFighters || !slices.Contains(p.Rules.Roster, p.Entries[0].Gear.Name)) {
		err = fmt.Errorf("--weapon %.40q: give one weapon of the roster", o.Weapon)
	}
	if err != nil {
		return nil, errors.New(strings.Replace(err.Error(), "--matchup", "--weapon", 1))
	}
	d := &Data{Format: Format, Rules: p.Rules.Number, Seed: o.Seed, Battles: o.Battles, Weapons: p.Rules.Roster}
	if p.Arena != arena.Box() {
		d.Arena = p.Arena.Name
	}
	if o.Weapon != "" {
		o.Weapon = p.Entries[0].Gear.Name
	}
	for _, left := range d.Weapons {
		for _, right := range d.Weapons {
			if o.Weapon == "" || left == o.Weapon || right == o.Weapon {
				d.Pairings = append(d.Pairings, Pairing{Left: left, Right: right})
			}
		}
	}
	return d, nil
}

// Measure fights each pairing from both sides.
func (d *Data) Measure(ctx context.Context, o Options) error {
	for i := range d.Pairings {
		sim := capture.SimOptions{Runs: o.Battles, Jobs: o.Jobs}
		if o.Progress != nil {
			sim.Progress = func(done, total int) { o.Progress(i*total+done, len(d.Pairings)*total) }
		}
		if err := d.measure(ctx, &d.Pairings[i], sim); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pairing) matchup() string { return p.Left + "," + p.Right }

// firstSeed gives each pairing seeds of its own. A seed sets how the balls start, which in a fight that snowballs counts
// for much: with shared seeds a weapon's thousands of fights would be worth only as many as one pairing has.
func (d *Data) firstSeed(p *Pairing) uint64 {
	return d.Seed + uint64(slices.Index(d.Weapons, p.Left)*len(d.Weapons)+slices.Index(d.Weapons, p.Right))*uint64(d.Battles)
}

// mostSnowball is the ratio from which a histogram no longer tells fights apart.
const mostSnowball = 20

func (d *Data) measure(ctx context.Context, p *Pairing, o capture.SimOptions) error {
	options := map[string]string{"matchup": p.matchup(), "rules": strconv.Itoa(d.Rules)}
	if d.Arena != "" {
		options["arena"] = d.Arena
	}
	source, err := capture.Open(ebb.Hooks{Show: func(s *show.Show) { s.Measured = true }}.Spec(), capture.Config{Options: options})
	if err != nil {
		return err
	}
	p.Best.Score = -1
	return capture.Simulate(ctx, source.WithSeed(d.firstSeed(p)), o, func(run capture.Outcome) error {
		// Only the best fight's timeline is worth the time that it takes to read.
		var r struct {
			contest.Result
			Course struct {
				Timeline json.RawMessage
				Thirds   [3]int
				Lulls    float64
			} `json:"course"`
		}
		if err := json.Unmarshal(run.Result, &r); err != nil {
			return err
		}
		if p.Wins[r.Winner]++; r.SuddenDeath {
			p.SuddenDeaths++
		}
		p.Seconds.add(run.Ticks/retake.TickRate, 1)
		p.HPLeft.add(r.HP[r.Winner], 1)
		p.Hits.add(r.Hits[0]+r.Hits[1], 1)
		p.Parries.add(r.Parries, 1)
		p.Snowball.add(min(10*r.Course.Thirds[2]/max(r.Course.Thirds[0], 1), 10*mostSnowball), 1)
		p.Lulls.add(int(100*r.Course.Lulls), 1)
		if run.Score <= p.Best.Score {
			return nil
		}
		p.Best = Sample{Seed: run.Seed, Score: run.Score, Ticks: run.Ticks}
		return json.Unmarshal(r.Course.Timeline, &p.Best.Timeline)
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
