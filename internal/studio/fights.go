//go:build !release

package studio

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/show"
)

const (
	shownFights = 6
	// tailSeconds is how long a render goes on after its run has ended.
	tailSeconds = 2
)

// searchRuns is fewer for a crowd and for a show, which take longer to simulate.
func (g *game) searchRuns() int {
	const forOneBall, forACrowd, forAShow = 400, 16, 12
	if g.isShow() {
		return forAShow
	}
	return max(forOneBall/len(g.field.Entrants), forACrowd)
}

type candidate struct {
	Seed    uint64  `json:"seed,string"`
	Seconds float64 `json:"seconds"`
	Score   float64 `json:"score"`
	// Tells says that it is of the kind that the match's story asks for.
	Tells bool `json:"tells"`
	// Winner is a side.
	Winner int `json:"winner"`
	// Fights counts those of a show, whose Reasons and Chart are of its last.
	Fights  int      `json:"fights"`
	Reasons []string `json:"reasons"`
	Chart   []line   `json:"chart"`
}

// line is one side's share of its HP, at even steps through a fight.
type line struct {
	Side   int       `json:"side"`
	Shares []float64 `json:"shares"`
}

type fightsRequest struct {
	ref
	// Page counts the runs of seeds that were searched before.
	Page uint32 `json:"page"`
	// SoFar is the last report of a call that gave way to a preview. This one goes on from there.
	SoFar fights `json:"soFar"`
}

type fights struct {
	// Runs have been searched, of Total.
	Runs  int         `json:"runs"`
	Total int         `json:"total"`
	Sides []side      `json:"sides"`
	Best  []candidate `json:"best"`
}

// fights ranks some seeds by score, as --best-of does, and reports the best so far as it goes.
func (s *studio) fights(ctx context.Context, r fightsRequest, report func(fights)) (f fights, err error) {
	g, err := s.simulation(ctx, r.ref, func(video *show.Show) { video.Measured = true })
	if err != nil {
		return f, err
	}
	f = fights{Total: g.searchRuns(), Sides: g.sides(), Runs: r.SoFar.Runs, Best: append([]candidate{}, r.SoFar.Best...)}
	if f.Runs >= f.Total {
		return f, nil
	}
	first := g.source.WithSeed(1 + uint64(r.Page)*uint64(f.Total) + uint64(f.Runs))
	err = capture.Simulate(ctx, first, capture.SimOptions{Runs: f.Total - f.Runs, Jobs: s.workers}, func(run capture.Outcome) error {
		f.Runs++
		place := len(f.Best)
		for place > 0 && f.Best[place-1].Score < run.Score {
			place--
		}
		if run.Ended && place < shownFights {
			c, err := g.describe(run)
			if err != nil {
				return err
			}
			f.Best = slices.Insert(f.Best, place, c)[:min(len(f.Best)+1, shownFights)]
		}
		report(f)
		return nil
	})
	return f, err
}

func (g *game) describe(run capture.Outcome) (c candidate, err error) {
	c = candidate{Seed: run.Seed, Seconds: float64(run.Ticks)/retake.TickRate + tailSeconds, Score: run.Score}
	if c.Winner, err = g.winner(run); err != nil {
		return c, err
	}
	last := &show.Measure{}
	if g.isShow() {
		var result show.Result
		err = json.Unmarshal(run.Result, &result)
		last, c.Fights = result.Last, len(result.Fights)
	} else {
		err = json.Unmarshal(run.Result, &last.Result)
		for _, e := range g.field.Entrants {
			last.Sides, last.Full = append(last.Sides, e.Team), append(last.Full, e.HP)
		}
	}
	if err != nil {
		return c, err
	}
	c.Chart = chart(last)
	facts := last.Result.Course.Facts
	c.Reasons, c.Tells = reasons(facts, g.field), g.isShow() || g.field.Story.ToldBy(facts)
	return c, nil
}

// course describes the video that the match stands for.
func (s *studio) course(ctx context.Context, r ref) (c candidate, err error) {
	g, err := s.simulation(ctx, r, func(video *show.Show) { video.Measured = true })
	if err != nil {
		return c, err
	}
	err = capture.Simulate(ctx, g.source, capture.SimOptions{}, func(run capture.Outcome) (err error) {
		if run.Ended {
			c, err = g.describe(run)
		}
		return err
	})
	return c, err
}

func chart(m *show.Measure) (lines []line) {
	const steps, precision = 80, 1000
	timeline := m.Result.Course.Timeline
	end := timeline[len(timeline)-1][0]
	for _, side := range slices.Compact(slices.Sorted(slices.Values(m.Sides))) {
		l, rows := line{Side: side}, timeline
		for step := range steps + 1 {
			for len(rows) > 1 && rows[1][0] <= step*end/steps {
				rows = rows[1:]
			}
			left, full := 0, 0
			for ball := range m.Sides {
				if m.Sides[ball] == side {
					left, full = left+max(rows[0][1+ball], 0), full+m.Full[ball]
				}
			}
			l.Shares = append(l.Shares, float64((left*precision+full-1)/full)/precision)
		}
		lines = append(lines, l)
	}
	return lines
}

// reasons say why a fight is good. A count of the HP left could tell who wins, so that is given as a share.
func reasons(f contest.Facts, m *contest.Match) []string {
	all := []string{fmt.Sprintf("won with %.0f%% of its HP", max(f.Left*100, 1))}
	if !m.Goal.About().ByHP {
		all[0] = fmt.Sprintf("won by %.0f%% of the way", max(f.Left*100, 1))
	}
	// None is no reason, and would read oddly beside a comeback that the last blow completes.
	if f.LeadChanges == 1 {
		all = append(all, "the lead changes once")
	} else if f.LeadChanges > 1 {
		all = append(all, fmt.Sprintf("the lead changes %d times", f.LeadChanges))
	}
	return append(all, m.Story.Reasons(f)...)
}
