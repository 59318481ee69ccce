//go:build !release

package studio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
)

type side struct {
	Name  string `json:"name"`
	Color string `json:"color"`
	Wins  int    `json:"wins"`
}

func hex(c gfx.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (g *game) field() (m *fight.Match, sides []side) {
	m = g.plan.Match(g.plan.Entries, g.plan.Arena)
	for _, t := range m.Teams {
		sides = append(sides, side{Name: t.Name, Color: hex(t.Color)})
	}
	return m, sides
}

type odds struct {
	Runs  int    `json:"runs"`
	Sides []side `json:"sides"`
}

// odds counts each side's wins in as many runs as fit a short wait.
func (s *studio) odds(ctx context.Context, r ref) (o odds, err error) {
	const mostRuns, wait = 300, 2 * time.Second
	g, err := s.loadCurrent(r, false)
	if err != nil {
		return o, err
	}
	m, sides := g.field()
	o.Sides = sides
	limited, stop := context.WithTimeout(ctx, wait)
	defer stop()
	err = capture.Simulate(limited, g.source.WithSeed(1), capture.SimOptions{Runs: mostRuns, Jobs: s.workers}, func(run capture.Outcome) error {
		var result struct{ Winner int }
		if err := json.Unmarshal(run.Result, &result); err != nil || result.Winner < 0 {
			return err
		}
		if g.plan.Format == match.Fight { // a show's winner is already a side
			result.Winner = m.Entrants[result.Winner].Team
		}
		o.Runs++
		o.Sides[result.Winner].Wins++
		return nil
	})
	if limited.Err() != nil {
		return o, ctx.Err()
	}
	return o, err
}

// searchRuns is fewer for a crowd, whose fights take longer to simulate.
func (g *game) searchRuns() int {
	m, _ := g.field()
	return max(400/len(m.Entrants), 16)
}

type candidate struct {
	Seed    uint64  `json:"seed,string"`
	Seconds float64 `json:"seconds"`
	Score   float64 `json:"score"`
	Why     string  `json:"why"`
	// Winner is a side, or -1.
	Winner int `json:"winner"`
	// Chart has each side's share of its HP, at even steps through the fight.
	Chart [][]float64 `json:"chart"`
}

type fightsRequest struct {
	ref
	// Page counts the runs of seeds that were searched before.
	Page uint32 `json:"page"`
}

type fights struct {
	Runs  int         `json:"runs"`
	Sides []side      `json:"sides"`
	Best  []candidate `json:"best"`
}

func (s *studio) fights(ctx context.Context, r fightsRequest) (f fights, err error) {
	const shown = 6
	g, err := s.loadCurrent(r.ref, true)
	if err != nil {
		return f, err
	}
	if g.plan.Format != match.Fight {
		return f, errors.New("a show picks its own fights")
	}
	m, sides := g.field()
	f.Runs, f.Sides = g.searchRuns(), sides
	first := g.source.WithSeed(1 + uint64(r.Page)*uint64(f.Runs))
	best, err := capture.Search(ctx, first, capture.SearchOptions{SimOptions: capture.SimOptions{Runs: f.Runs, Jobs: s.workers}, Top: shown})
	for _, run := range best {
		var result fight.Result
		if err := json.Unmarshal(run.Result, &result); err != nil {
			return f, err
		}
		c := candidate{Seed: run.Seed, Seconds: float64(run.Ticks) / retake.TickRate, Score: run.Score, Why: run.Why, Winner: -1}
		if result.Winner >= 0 {
			c.Winner = m.Entrants[result.Winner].Team
		}
		c.Chart = chart(m, result.Course, run.Ticks)
		f.Best = append(f.Best, c)
	}
	return f, err
}

func chart(m *fight.Match, course *fight.Course, ticks int) [][]float64 {
	const steps = 80
	lines := make([][]float64, len(m.Teams))
	if course == nil || len(course.Timeline) == 0 {
		return nil
	}
	rows := course.Timeline
	for step := range steps + 1 {
		for len(rows) > 1 && rows[1][0] <= step*ticks/steps {
			rows = rows[1:]
		}
		for i, team := range m.Teams {
			left, full := 0, 0
			for _, ball := range team.Members {
				left, full = left+max(rows[0][1+ball], 0), full+m.Entrants[ball].HP
			}
			lines[i] = append(lines[i], float64(left*1000/full)/1000)
		}
	}
	return lines
}
