//go:build !release

package command

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/simulate"
)

func simVerb() Verb {
	return Verb{
		Name:     "sim",
		Silent:   true,
		Summary:  "Run seeds at full speed with nothing drawn, and sum them up",
		Examples: []string{"sim FILE --runs 1000", "sim FILE --seed 500 --runs 10 --json"},
		Define: func(flags *flag.FlagSet) Action {
			o := simulate.Options{Runs: 1}
			runsFlags(flags, &o)
			return printing(func(ctx context.Context, c *Call, s *session.Session, out io.Writer) error {
				if o.Jobs = c.Jobs; c.JSON {
					return simulate.Each(ctx, s, o, func(run take.Outcome) error { return PrintJSON(out, run) })
				}
				var summary simulate.Summary
				o.Progress = c.Progress("simulating")
				if err := simulate.Each(ctx, s, o, summary.Add); err != nil {
					return err
				}
				return summary.Print(out)
			})
		},
	}
}

func searchVerb() Verb {
	return Verb{
		Name:     "find",
		Silent:   true,
		Summary:  "List the seeds that the game scores highest, and why",
		Examples: []string{"find FILE --runs 2000 --top 5 --length 20-45"},
		Define: func(flags *flag.FlagSet) Action {
			const maxTop = 100_000
			o := simulate.SearchOptions{Options: simulate.Options{Runs: 1000}, Top: 5}
			runsFlags(flags, &o.Options)
			IntFlag(flags, &o.Top, "top", 1, maxTop, "list the best `N`")
			LengthFlag(flags, &o.MinSeconds, &o.MaxSeconds)
			return printing(func(ctx context.Context, c *Call, s *session.Session, out io.Writer) error {
				o.Jobs, o.Progress = c.Jobs, c.Progress("searching")
				best, err := simulate.Search(ctx, s, o)
				if err == nil {
					c.noteRules(s)
				}
				for i := 0; i < len(best) && err == nil; i++ {
					if c.JSON {
						err = PrintJSON(out, best[i])
					} else {
						_, err = fmt.Fprintf(out, "%d. %s\n", i+1, describe(best[i]))
					}
				}
				return err
			})
		},
	}
}

func describe(run take.Outcome) string {
	line := fmt.Sprintf("seed %d: score %.1f, %.1f s", run.Seed, run.Score, float64(run.Ticks)/loop.TickRate)
	if run.Verdict != "" {
		line += ", " + run.Verdict
	}
	if run.Why != "" {
		line += "; " + run.Why
	}
	return line
}

func runsFlags(flags *flag.FlagSet, o *simulate.Options) {
	IntFlag(flags, &o.Runs, "runs", 1, maxRuns, "run `N` seeds, counting up from --seed")
	Alias(flags, "battles", "runs")
	toFlag(flags, &o.To)
}

// LengthFlag declares --length, a range of seconds.
func LengthFlag(flags *flag.FlagSet, shortest, longest *float64) {
	flags.Func("length", "consider only runs that last `MIN-MAX` seconds", func(text string) error {
		lo, hi, _ := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
		var errLo, errHi error
		*shortest, errLo = parseSeconds(lo)
		*longest, errHi = parseSeconds(hi)
		if errLo != nil || errHi != nil || *shortest > *longest || *longest == 0 {
			return errors.New("give the shortest and the longest in seconds, such as 20-45")
		}
		return nil
	})
}

// printing makes the action of a verb that opens the game and prints text: to standard output, or to -o.
func printing(action func(context.Context, *Call, *session.Session, io.Writer) error) Action {
	return func(ctx context.Context, c *Call) error {
		s, err := c.Open()
		if err != nil {
			return err
		}
		run := func(to io.Writer) error {
			out := bufio.NewWriter(to)
			err := action(ctx, c, s, out)
			if flushErr := out.Flush(); err == nil {
				return flushErr
			}
			return err
		}
		if c.Output == "" {
			return run(c.Stdout)
		}
		file, err := s.Create(c.Output)
		if err != nil {
			return err
		}
		defer file.Discard()
		if err := run(file); err != nil {
			return atomicfile.Explain(c.Output, err)
		}
		return file.Commit()
	}
}
