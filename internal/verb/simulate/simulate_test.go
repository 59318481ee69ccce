package simulate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

// dice is a game that lasts from 1 to 6 seconds, and scores as much.
func dice(t *testing.T) *session.Session {
	return testgame.Open(t, testgame.Spec(func(g *testgame.Game, r *retake.Run) {
		if g.State == 0 {
			g.State = 1 + r.Rand().Int(6)
		}
		if r.Tick()+1 == g.State*retake.TickRate {
			r.End()
		}
	}, nil), session.Config{})
}

func all(t *testing.T, o Options) (runs []take.Outcome) {
	testgame.Must(t, Each(t.Context(), dice(t), o, func(run take.Outcome) error {
		runs = append(runs, run)
		return nil
	}))
	return runs
}

func TestOutcomesComeInSeedOrderWithAnyWorkers(t *testing.T) {
	want := all(t, Options{Runs: 100, Jobs: 1})
	if len(want) != 100 || want[0].Seed != 1 || want[99].Seed != 100 {
		t.Fatalf("got %v", want)
	}
	for _, jobs := range []int{2, 7, 200} {
		if got := all(t, Options{Runs: 100, Jobs: jobs}); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%d workers give other outcomes", jobs)
		}
	}
	for i, run := range all(t, Options{Runs: 100, To: 3}) {
		if run.Ticks != min(want[i].Ticks, 360) || run.Ended != (want[i].Ticks <= 360) {
			t.Errorf("stopped at 3 s: %+v", run)
		}
	}
}

func TestEachStopsAtTheFirstError(t *testing.T) {
	enough, calls := errors.New("enough"), 0
	err := Each(t.Context(), dice(t), Options{Runs: 1e9}, func(take.Outcome) error { calls++; return enough })
	if !errors.Is(err, enough) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := Each(ctx, dice(t), Options{Runs: 1e9}, func(take.Outcome) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %v", err)
	}
	if err := Each(t.Context(), dice(t).WithSeed(math.MaxUint64), Options{Runs: 2}, nil); err == nil || !strings.Contains(err.Error(), "largest seed") {
		t.Errorf("past the last seed: %v", err)
	}
}

func TestSearchRanksByScoreAndThenBySeed(t *testing.T) {
	want := slices.DeleteFunc(all(t, Options{Runs: 60}), func(run take.Outcome) bool { return run.Score < 2 || run.Score > 4 })
	slices.SortStableFunc(want, func(a, b take.Outcome) int { return int(b.Score - a.Score) })
	got, err := Search(t.Context(), dice(t), SearchOptions{Options: Options{Runs: 60}, Top: 15, MinSeconds: 2, MaxSeconds: 4})
	if err != nil || fmt.Sprint(got) != fmt.Sprint(want[:15]) {
		t.Errorf("got %v, %v; want %v", got, err, want[:15])
	}
	if _, err := Search(t.Context(), dice(t), SearchOptions{Options: Options{Runs: 60}, MinSeconds: 7, MaxSeconds: 8}); err == nil || !strings.Contains(err.Error(), "these last 1.0-6.0 s") {
		t.Errorf("with no run of that length: %v", err)
	}
}

func TestSummary(t *testing.T) {
	var s Summary
	for i, verdict := range []string{"a wins", "b wins", "b wins", ""} {
		testgame.Must(t, s.Add(take.Outcome{Seed: uint64(5 + i), Ended: verdict != "", Ticks: 120 * (i + 1), Score: float64(i % 3), Verdict: verdict}))
	}
	var got strings.Builder
	testgame.Must(t, s.Print(&got))
	const want = "4 runs, seeds 5 to 8; 3 ended\n   50.0%  b wins (2)\n   25.0%  a wins (1)\n" +
		"length  median 3.0 s, shortest 1.0 s, longest 4.0 s\nscore   mean 0.8, best 2.0 with seed 7\n"
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
