//go:build !release

package command

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"math"
	"path/filepath"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/play/window"
	"github.com/retake-engine/retake/internal/verb/shots"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

func shotsVerb() Verb {
	return Verb{
		Name:    "shots",
		Summary: "Take labelled screenshots into save_files/screenshots, and check them against baselines",
		Examples: []string{
			"shots FILE --baseline testdata",
			"shots FILE --baseline testdata --update",
			"shots --take run.json --table shots.toml -o pictures --json",
		},
		Define: func(flags *flag.FlagSet) Action {
			o := shots.Options{Warmup: shots.DefaultWarmup}
			flags.StringVar(&o.Table, "table", "", "take the shots in this TOML `FILE`, not the game's own")
			IntFlag(flags, &o.Warmup, "warmup", 0, take.MaxTicks/loop.TicksPerFrame, "run `N` frames before a shot that names no tick")
			flags.StringVar(&o.Baseline, "baseline", "", "compare with the pictures in this `FOLDER`")
			flags.BoolVar(&o.Update, "update", false, "accept the shots as the new baselines")
			SlackFlags(flags, &o.Slack)
			flags.Func("backend", "`NAME`: cpu (the default), or window to read the pictures back from a real one", func(name string) error {
				switch asset.Fold(name) {
				case "cpu":
					o.Show = nil
				case "window":
					o.Show = window.Show
				default:
					return asset.Unknown("backend", name, []string{"cpu", "window"})
				}
				return nil
			})
			return func(ctx context.Context, c *Call) error { return c.shots(ctx, o) }
		},
	}
}

// SlackFlags declares the flags that loosen a comparison of pictures.
func SlackFlags(flags *flag.FlagSet, slack *diff.Slack) {
	IntFlag(flags, &slack.Tolerance, "tolerance", 0, math.MaxUint8, "let each channel be off by `N` levels of 255")
	IntFlag(flags, &slack.MaxPixels, "max-pixels", 0, math.MaxInt32, "let `N` pixels of each picture differ by more than that")
}

func (c *Call) shots(ctx context.Context, o shots.Options) error {
	switch {
	case o.Baseline == "" && o.Update:
		return errors.New("--update needs --baseline FOLDER, the folder to update")
	case o.Baseline == "" && o.Slack != diff.Slack{}:
		return errors.New("--tolerance and --max-pixels need --baseline FOLDER, the pictures to compare with")
	case o.Show != nil && o.Update:
		return errors.New("--update and --backend window cannot both be given: a baseline must not depend on a graphics driver")
	}
	s, err := c.Open()
	if err != nil {
		return err
	}
	o.Dir, o.Jobs, o.Debug = cmp.Or(c.Output, filepath.Join("save_files", "screenshots")), c.Jobs, c.Debug
	report, err := shots.Run(ctx, s, o)
	if err != nil {
		return err
	}
	if report.Acceptable() {
		defer c.Note("if the new pictures are right, accept them with --update")
	}
	return c.PrintReport(report)
}

// PrintReport prints a comparison of pictures as --json and --quiet ask, and returns its failure, if any.
func (c *Call) PrintReport(report *shots.Report) error {
	if c.JSON {
		return cmp.Or(PrintJSON(c.Stdout, report), report.Err())
	}
	report.Print(c.Stdout, c.Quiet)
	return report.Err()
}
