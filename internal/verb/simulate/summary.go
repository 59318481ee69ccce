package simulate

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
)

// maxVerdicts bounds the memory of a game that words every verdict differently.
const maxVerdicts = 32

// Summary sums up any number of runs in bounded memory.
type Summary struct {
	runs, ended int
	first, best take.Outcome
	scores      float64
	lengths     map[int]int // runs by their length in tenths of a second
	verdicts    map[string]int
}

// Add counts one run.
func (s *Summary) Add(run take.Outcome) error {
	if s.runs == 0 {
		s.first, s.best, s.lengths, s.verdicts = run, run, map[int]int{}, map[string]int{}
	}
	s.runs++
	s.scores += run.Score
	s.lengths[(run.Ticks*10+loop.TickRate/2)/loop.TickRate]++
	if run.Ended {
		s.ended++
	}
	if run.Score > s.best.Score {
		s.best = run
	}
	if _, known := s.verdicts[run.Verdict]; !known && len(s.verdicts) >= maxVerdicts {
		run.Verdict = "others"
	}
	if run.Verdict != "" {
		s.verdicts[run.Verdict]++
	}
	return nil
}

// Print writes the summary for people.
func (s *Summary) Print(out io.Writer) error {
	var b strings.Builder
	if s.runs == 1 {
		s.printOne(&b)
	} else {
		s.printMany(&b)
	}
	_, err := io.WriteString(out, b.String())
	return err
}

func (s *Summary) printOne(b io.Writer) {
	run, how := s.first, "stopped"
	if run.Ended {
		how = "ended"
	}
	fmt.Fprintf(b, "seed %d %s after %.1f s (%d ticks)", run.Seed, how, float64(run.Ticks)/loop.TickRate, run.Ticks)
	if run.Verdict != "" {
		fmt.Fprintf(b, ": %s", run.Verdict)
	}
	fmt.Fprintf(b, "\nstate_hash  %s\n", run.StateHash)
	if run.Result != nil {
		fmt.Fprintf(b, "score       %.1f\nresult      %s\n", run.Score, run.Result)
	}
}

func (s *Summary) printMany(b io.Writer) {
	fmt.Fprintf(b, "%d runs, seeds %d to %d; %d ended\n", s.runs, s.first.Seed, s.first.Seed+uint64(s.runs-1), s.ended)
	byCount := func(x, y string) int { return cmp.Or(cmp.Compare(s.verdicts[y], s.verdicts[x]), cmp.Compare(x, y)) }
	for _, verdict := range slices.SortedFunc(maps.Keys(s.verdicts), byCount) {
		fmt.Fprintf(b, "  %5.1f%%  %s (%d)\n", 100*float64(s.verdicts[verdict])/float64(s.runs), verdict, s.verdicts[verdict])
	}
	fmt.Fprintf(b, "length  median %.1f s, shortest %.1f s, longest %.1f s\n", s.nthLength(s.runs/2), s.nthLength(0), s.nthLength(s.runs-1))
	fmt.Fprintf(b, "score   mean %.1f, best %.1f with seed %d\n", s.scores/float64(s.runs), s.best.Score, s.best.Seed)
}

func (s *Summary) nthLength(n int) float64 {
	for _, tenths := range slices.Sorted(maps.Keys(s.lengths)) {
		if n -= s.lengths[tenths]; n < 0 {
			return float64(tenths) / 10
		}
	}
	return 0
}
