//go:build !release

package command

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/verb/render"
	"github.com/retake-engine/retake/internal/verb/simulate"
)

const (
	maxRuns    = 1_000_000_000
	maxSeconds = take.MaxTicks / loop.TickRate
)

func renderVerb() Verb {
	return Verb{
		Name:    "render",
		Summary: "Write a video, its frames or its sound, and the take beside it",
		Examples: []string{
			"render FILE --seed 7 -o run.mp4",
			"render FILE --from 3 --to 6 -o frames/",
			"render FILE --best-of 500 --thumbnail cover.png",
			"render --take run.json -o run.gif --scale 1",
		},
		Define: func(flags *flag.FlagSet) Action {
			var o render.Options
			VideoFlags{From: &o.From, To: &o.To, Tail: &o.Tail, FPS: &o.FPS, Scale: &o.Scale, Encoder: &o.Encoder, Quality: &o.Quality, MaxSize: &o.MaxSize}.Declare(flags)
			flags.StringVar(&o.Thumbnail, "thumbnail", "", "also write a thumbnail to this PNG `FILE`")
			flags.StringVar(&o.Description, "description", "", "also write a title, a description with chapters, and tags to this .txt `FILE`")
			search := simulate.SearchOptions{Top: 1}
			IntFlag(flags, &search.Runs, "best-of", 1, maxRuns, "render the best of `N` seeds, counting up from --seed")
			LengthFlag(flags, &search.MinSeconds, &search.MaxSeconds)
			return func(ctx context.Context, c *Call) error { return c.render(ctx, o, search) }
		},
	}
}

// VideoFlags says where the flags that shape a video put their values.
type VideoFlags struct {
	From, To, Tail   *float64
	FPS, Scale       *int
	Encoder, Quality *string
	MaxSize          *int64
}

// Declare declares the flags.
func (v VideoFlags) Declare(flags *flag.FlagSet) {
	secondsFlag(flags, "from", "start at `S` seconds", func(s float64) error { *v.From = s; return nil })
	toFlag(flags, v.To)
	secondsFlag(flags, "tail", "go on for `S` seconds after the game ends (default 2)", func(s float64) error {
		if *v.Tail = s; s == 0 {
			*v.Tail = -1
		}
		return nil
	})
	flags.Func("fps", "`N` frames a second, any divisor of 120 (default 60)", func(text string) (err error) {
		if *v.FPS, err = strconv.Atoi(text); err != nil || *v.FPS < 1 || loop.TickRate%*v.FPS != 0 {
			return errors.New("give a divisor of 120, such as 24, 30 or 60")
		}
		return nil
	})
	IntFlag(flags, v.Scale, "scale", 1, render.MaxScale, "enlarge `N` times (default: for video or --smooth, to about 1080p; for frames, 1)")
	flags.StringVar(v.Encoder, "encoder", "", "`NAME` of the MP4 encoder: retake (the fastest), or x264 (the smallest; needs ffmpeg)")
	flags.Func("quality", "`NAME` of an MP4's quality: draft, good or best (default good)", func(text string) error {
		if *v.Quality = asset.Fold(text); !slices.Contains(render.Qualities, *v.Quality) {
			return errors.New("give draft, good or best")
		}
		return nil
	})
	flags.Func("max-size", "make an MP4 fit `SIZE`, such as 10MB", func(text string) (err error) {
		*v.MaxSize, err = parseSize(text)
		return err
	})
}

// parseSize reads a number of bytes. It wants a unit, as a bare 10 is more likely megabytes than bytes.
func parseSize(text string) (int64, error) {
	units := map[string]float64{"b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30}
	text = asset.Fold(text)
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if n *= units[text[len(number):]]; err != nil || !(n >= 1 && n <= 1e15) {
		return 0, errors.New("give a size with its unit, such as 800kB, 10MB or 1.5GB")
	}
	return int64(math.Round(n)), nil
}

func parseSeconds(text string) (float64, error) {
	s, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text), "s"), 64)
	if err != nil || !(s >= 0 && s <= maxSeconds) {
		return 0, fmt.Errorf("give a number of seconds from 0 to %d", maxSeconds)
	}
	return s, nil
}

func secondsFlag(flags *flag.FlagSet, name, help string, set func(float64) error) {
	flags.Func(name, help, func(text string) error {
		s, err := parseSeconds(text)
		if err != nil {
			return err
		}
		return set(s)
	})
}

func toFlag(flags *flag.FlagSet, to *float64) {
	secondsFlag(flags, "to", "stop at `S` seconds, if the game has not ended", func(s float64) error {
		if *to = s; s == 0 {
			return errors.New("give more than 0 seconds")
		}
		return nil
	})
}

func (c *Call) render(ctx context.Context, o render.Options, search simulate.SearchOptions) error {
	began := time.Now()
	s, err := c.Open()
	if err != nil {
		return err
	}
	o.Path, o.Jobs, o.Debug, o.Progress = c.Output, c.Jobs, c.Debug, c.Progress("rendering")
	if search.Runs > 0 {
		if err := render.Check(s, o); err != nil {
			return err
		}
		search.Jobs, search.Progress = c.Jobs, c.Progress("searching")
		best, err := simulate.Search(ctx, s, search)
		if err != nil {
			return err
		}
		if c.Seed == nil && c.Take == "" && s.Script().Seed == 1 {
			c.Note(fmt.Sprintf("without --seed this always looks at seeds 1 to %d, whatever the names and faces; --seed random looks at others", search.Runs))
		}
		s = s.WithSeed(best[0].Seed)
		c.Note(fmt.Sprintf("the best of %d is %s", search.Runs, describe(best[0])))
		c.noteRules(s)
	} else if search.MaxSeconds != 0 {
		return errors.New("--length only picks among the seeds of --best-of; --to cuts a video short")
	}
	result, err := render.Render(ctx, s, o)
	if err != nil {
		return err
	}
	if c.JSON {
		return PrintJSON(c.Stdout, result)
	}
	if !c.Quiet {
		picture := ""
		if result.Frames > 0 {
			picture = fmt.Sprintf(" %dx%d at %d fps,", result.Width, result.Height, result.FPS)
		}
		fmt.Fprintf(c.Stdout, "%s: %.1f s,%s %.1f MB, %.1f times real time\n",
			result.Path, result.Seconds, picture, float64(result.Bytes)/1e6, result.Seconds/time.Since(began).Seconds())
	}
	return nil
}
