// Package simulate runs many seeds at full speed, and searches or sums them up.
// It imports session and what is below it.
package simulate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

// Options says how many runs to make. capture.SimOptions documents the fields.
type Options struct {
	Runs     int
	To       float64
	Jobs     int
	Progress func(done, total int)
}

// runsAhead is how many outcomes a worker may hold, so that one long run does not stall the others.
const runsAhead = 32

// Each runs the session's seed and those after it, and hands over the outcomes in seed order.
func Each(ctx context.Context, s *session.Session, o Options, each func(take.Outcome) error) error {
	runs, first := max(o.Runs, 1), s.Script().Seed
	if first > math.MaxUint64-uint64(runs-1) {
		return fmt.Errorf("%d runs from --seed %d would pass the largest seed", runs, first)
	}
	type result struct {
		outcome take.Outcome
		err     error
	}
	var workers errgroup.Group
	defer workers.Wait() //nolint:errcheck // workers report through their lanes
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Worker w runs every len(lanes)th seed, so reading the lanes in turn restores the order.
	lanes := make([]chan result, min(runs, cmp.Or(max(o.Jobs, 0), runtime.GOMAXPROCS(0))))
	for w := range lanes {
		lanes[w] = make(chan result, runsAhead)
		workers.Go(func() error {
			defer close(lanes[w])
			for i := w; i < runs; i += len(lanes) {
				outcome, err := one(ctx, s.WithSeed(first+uint64(i)), o.To)
				select {
				case lanes[w] <- result{outcome, err}:
				case <-ctx.Done():
					return nil
				}
			}
			return nil
		})
	}
	for i := range runs {
		r := <-lanes[i%len(lanes)]
		if err := cmp.Or(ctx.Err(), r.err); err != nil {
			return err
		}
		if err := each(r.outcome); err != nil {
			return err
		}
		if o.Progress != nil {
			o.Progress(i+1, runs)
		}
	}
	return nil
}

func one(ctx context.Context, s *session.Session, seconds float64) (take.Outcome, error) {
	limit := s.Limit()
	if seconds > 0 {
		limit = fmath.Round(min(seconds*loop.TickRate, take.MaxTicks))
	}
	run, err := s.Start(loop.Mode{Bare: true})
	if err == nil {
		err = run.Finish(ctx, limit)
	}
	if err != nil {
		return take.Outcome{}, err
	}
	return run.Outcome()
}

// SearchOptions says which runs to rank.
type SearchOptions struct {
	Options
	Top                    int
	MinSeconds, MaxSeconds float64 // a zero maximum means none
}

// Search returns at least one run: the best by score, and among equals the lowest seeds.
func Search(ctx context.Context, s *session.Session, o SearchOptions) ([]take.Outcome, error) {
	var best []take.Outcome
	shortest, longest := math.Inf(1), 0.0
	err := Each(ctx, s, o.Options, func(run take.Outcome) error {
		seconds := float64(run.Ticks) / loop.TickRate
		shortest, longest = min(shortest, seconds), max(longest, seconds)
		if seconds < o.MinSeconds || o.MaxSeconds > 0 && seconds > o.MaxSeconds {
			return nil
		}
		place, _ := slices.BinarySearchFunc(best, run, func(a, b take.Outcome) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Seed, b.Seed))
		})
		best = slices.Insert(best, place, run)
		best = best[:min(len(best), max(o.Top, 1))]
		return nil
	})
	if err == nil && len(best) == 0 {
		err = fmt.Errorf("no run lasts %g-%g s: these last %.1f-%.1f s; widen --length, or try more seeds", o.MinSeconds, o.MaxSeconds, shortest, longest)
	}
	if err != nil {
		return nil, err
	}
	return best, nil
}
