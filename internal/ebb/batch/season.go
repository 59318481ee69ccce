//go:build !release

package batch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/show"
)

// season makes the mix one of a show's episodes. They share one seed, which is the match file's unless --seed gives another.
func (b *Batch) season(m mix, game ebb.Loaded) (_ mix, err error) {
	count, err := game.Show.Episodes()
	if err != nil {
		return m, fmt.Errorf("--episodes: %w", err)
	} else if b.Options["episode"] != "" {
		return m, errors.New("--episodes makes them all; render makes one, with --episode")
	}
	if m.firstSeed = b.Seed; m.keys["seed"] != "" && !b.SeedGiven {
		m.firstSeed, _ = strconv.ParseUint(m.keys["seed"], 10, 64) // it was checked as it was read
	}
	if b.Count == 0 || b.Count > count {
		b.Count = count
	}
	m.vary = func(i int, options map[string]string) { options["episode"] = strconv.Itoa(i + 1) }
	return m, nil
}

// hashes returns those of a show's fights.
func hashes(fights []show.FightResult) (all []string) {
	for _, f := range fights {
		all = append(all, f.StateHash)
	}
	return all
}

// fightsOf returns the fights that a take of an episode lists: its own, and all before them.
func fightsOf(path string) []show.FightResult {
	var t struct{ Result show.Result }
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &t) != nil {
		return nil
	}
	return t.Result.Fights
}

// stillHappens reports whether the match file, as it is now, begins with the fights that an episode had. It does once challengers are added.
func (b *Batch) stillHappens(r *record) bool {
	if len(r.Fights) == 0 {
		return false
	}
	if len(b.fights) < len(r.Fights) {
		options := maps.Clone(b.mix.given)
		options["episode"] = strconv.Itoa(max(r.number, b.Count))
		source, err := capture.Open(b.hooks(nil).Spec(), capture.Config{Options: options, Note: b.noteOnce})
		if err != nil {
			return false
		}
		err = capture.Simulate(context.Background(), source.WithSeed(b.mix.firstSeed), capture.SimOptions{Runs: 1}, func(o capture.Outcome) error {
			var result show.Result
			err := json.Unmarshal(o.Result, &result)
			b.fights = hashes(result.Fights)
			return err
		})
		if err != nil {
			return false
		}
	}
	return slices.Equal(r.Fights, b.fights[:min(len(r.Fights), len(b.fights))])
}
