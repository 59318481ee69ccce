// Package capture renders, simulates and searches a game from Go, as the verbs
// render, sim and find do from the command line.
//
// It imports package retake and the machinery behind those verbs. That includes
// the encoders, so keep it out of files that a release build compiles.
package capture

import (
	"context"
	"encoding/json"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/render"
	"github.com/retake-engine/retake/internal/verb/simulate"
)

// Config says which run of a game is wanted.
type Config struct {
	// Options are the game's options, and the built-in "rules", "music", "sounds"
	// and "loudness", as they would be typed. They win over the take's.
	// The built-in "font" has a path on each line.
	Options map[string]string
	// Take is the path of a take to repeat.
	Take string
	// Note, if set, is told what the command line would print as notes.
	Note func(message string)
}

// Source is a loaded game and a seed. It never changes, and is safe for concurrent use.
type Source session.Session

// Open loads a game. The seed is the take's, or else that of the Spec's Preset, or 1. A take is simulated once,
// and it is an error if that does not give its state hash.
func Open(spec retake.Spec, c Config) (*Source, error) {
	s, err := session.Open(spec, session.Config{Options: c.Options, Take: c.Take, Note: c.Note})
	if err == nil {
		err = s.Confirm(context.Background())
	}
	if err != nil {
		return nil, err
	}
	return (*Source)(s), nil
}

// WithSeed returns the same game with another seed.
func (s *Source) WithSeed(seed uint64) *Source {
	return (*Source)((*session.Session)(s).WithSeed(seed))
}

// RenderOptions shapes a render.
type RenderOptions struct {
	// Path is the output, whose ending picks its kind: .mp4, .wav, .rgba, or / for
	// a folder of PNGs; with ffmpeg also .gif, .webm, .mov and .mkv. Empty means an
	// MP4 named after the game and seed, with a number if that is another video's name.
	Path string
	// From and To cut the output, in seconds. A zero To means the end.
	From, To float64
	// Tail is the seconds to go on after the game ends. Zero means 2; less than zero, none.
	Tail float64
	// FPS is a divisor of 120. Zero means 60.
	FPS int
	// Scale is the enlargement. Zero means 1 for frames, and for video the largest that
	// phones can play, which is about 1080p; through ffmpeg, at most 4.
	Scale int
	// Encoder is "x264" for the smallest MP4, through ffmpeg. Empty means "retake", the built-in one.
	Encoder string
	// Quality is "draft", "good" or "best", for the built-in encoder. Empty means "good".
	Quality string
	// MaxSize, if not zero, is the most bytes that the built-in encoder's MP4 may take. A video
	// that is larger is encoded again, coarser. It is an error if even the coarsest is too large.
	MaxSize int64
	// Thumbnail, if set, is the path of a PNG to write as well.
	Thumbnail string
	// Description, if set, is the path of a .txt file for what a [retake.Describer] writes.
	Description string
	// Debug draws debug shapes and physics shapes.
	Debug bool
	// Jobs is the number of workers, which does not change the output. Zero means one for each core.
	Jobs int
	// Progress, if set, is told the frames done. Calls never overlap.
	Progress func(done, total int)
}

// RenderResult says what was written. Sound alone has no size, FPS or frames.
type RenderResult struct {
	Path    string
	Take    string // the take's path
	Seed    uint64
	Seconds float64
	Bytes   int64
	Width   int
	Height  int
	FPS     int
	Frames  int
}

// Render writes a video, frames or sound, and the take beside it. On an error,
// including a cancelled context, it leaves no file, and earlier ones intact.
func Render(ctx context.Context, s *Source, o RenderOptions) (RenderResult, error) {
	r, err := render.Render(ctx, (*session.Session)(s), render.Options{
		Path: o.Path, From: o.From, To: o.To, Tail: o.Tail, FPS: o.FPS, Scale: o.Scale, Encoder: o.Encoder,
		Quality: o.Quality, MaxSize: o.MaxSize, Thumbnail: o.Thumbnail, Description: o.Description, Debug: o.Debug, Jobs: o.Jobs, Progress: o.Progress,
	})
	return RenderResult{
		Path: r.Path, Take: r.Take, Seed: r.Seed, Seconds: r.Seconds, Bytes: r.Bytes,
		Width: r.Width, Height: r.Height, FPS: r.FPS, Frames: r.Frames,
	}, err
}

// Outcome describes the moment that a run ended, or was stopped.
type Outcome struct {
	Seed      uint64
	Ended     bool
	Ticks     int
	StateHash string
	// The rest is the game's [retake.Report], with its Result as JSON.
	Score   float64
	Result  json.RawMessage
	Verdict string
	Why     string
}

func outcomeOf(o take.Outcome) Outcome {
	return Outcome{
		Seed: o.Seed, Ended: o.Ended, Ticks: o.Ticks, StateHash: o.StateHash,
		Score: o.Score, Result: o.Result, Verdict: o.Verdict, Why: o.Why,
	}
}

// SimOptions says how many runs to make.
type SimOptions struct {
	// Runs is the number of seeds, counting up from the source's. Zero means 1.
	Runs int
	// To stops a run that has not ended after so many seconds. Zero means 10 minutes, or the Spec's Longest.
	To float64
	// Jobs is the number of workers. Zero means one for each core.
	Jobs int
	// Progress, if set, is told the runs done.
	Progress func(done, total int)
}

func (o SimOptions) internal() simulate.Options {
	return simulate.Options{Runs: o.Runs, To: o.To, Jobs: o.Jobs, Progress: o.Progress}
}

// Simulate runs seeds at full speed, and calls each for one after another, in
// seed order. It stops at the first error. Memory does not grow with the count.
func Simulate(ctx context.Context, s *Source, o SimOptions, each func(Outcome) error) error {
	return simulate.Each(ctx, (*session.Session)(s), o.internal(), func(run take.Outcome) error { return each(outcomeOf(run)) })
}

// SearchOptions says which runs to rank.
type SearchOptions struct {
	SimOptions
	// Top is how many to return. Zero means 1.
	Top int
	// MinSeconds and MaxSeconds limit a run's length. Zero means no limit.
	MinSeconds, MaxSeconds float64
}

// Search returns the runs with the highest scores, best first. It is an error if none has the length asked for.
func Search(ctx context.Context, s *Source, o SearchOptions) ([]Outcome, error) {
	found, err := simulate.Search(ctx, (*session.Session)(s), simulate.SearchOptions{
		Options: o.internal(), Top: o.Top, MinSeconds: o.MinSeconds, MaxSeconds: o.MaxSeconds,
	})
	var best []Outcome
	for _, run := range found {
		best = append(best, outcomeOf(run))
	}
	return best, err
}
