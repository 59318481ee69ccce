//go:build !release

package studio

import (
	"context"
	"encoding/json"
	"time"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb/show"
)

// The chances are counted from mostRuns seeds, or from as many as oddsPatience allows.
const mostRuns, oddsPatience = 400, time.Minute

type side struct {
	Name  string `json:"name"`
	Color string `json:"color"`
	Wins  int    `json:"wins"`
}

func (g *game) sides() (all []side) {
	for _, t := range g.field.Teams {
		all = append(all, side{Name: t.Name, Color: hex(t.Color)})
	}
	return all
}

// winner returns the side that won a run, or -1.
func (g *game) winner(run capture.Outcome) (int, error) {
	var result struct{ Winner int }
	if err := json.Unmarshal(run.Result, &result); err != nil || result.Winner < 0 || g.isShow() { // a show's is already a side
		return result.Winner, err
	}
	return g.field.Entrants[result.Winner].Team, nil
}

type odds struct {
	Runs  int    `json:"runs"`
	Sides []side `json:"sides"`
}

type oddsRequest struct {
	ref
	// SoFar is the last report of a call that gave way to a preview. This one goes on from there.
	SoFar odds `json:"soFar"`
}

// odds counts each side's wins in fights as they come. So a show's are not picked from its tries, which also makes it that many times quicker.
func (s *studio) odds(ctx context.Context, r oddsRequest, report func(odds)) (o odds, err error) {
	g, err := s.simulation(ctx, r.ref, func(video *show.Show) { video.Plan.Tries, video.ColdOpen, video.Replay = 1, false, false })
	if err != nil {
		return o, err
	}
	if o = r.SoFar; len(o.Sides) != len(g.field.Teams) {
		o = odds{Sides: g.sides()}
	}
	if o.Runs >= mostRuns {
		return o, nil
	}
	limited, stop := context.WithTimeout(ctx, oddsPatience)
	defer stop()
	rest := capture.SimOptions{Runs: mostRuns - o.Runs, Jobs: s.workers}
	err = capture.Simulate(limited, g.source.WithSeed(1+uint64(o.Runs)), rest, func(run capture.Outcome) error {
		winner, err := g.winner(run)
		if o.Runs++; err == nil && winner >= 0 {
			o.Sides[winner].Wins++
		}
		report(o)
		return err
	})
	if limited.Err() != nil {
		return o, ctx.Err()
	}
	return o, err
}
