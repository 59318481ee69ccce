package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/video/h264"
	"github.com/retake-engine/retake/internal/video/movie"
)

// The stages of a render.
const (
	firstPass = iota
	stepping
	drawing
	encoding
	synthesis
	mixing
	aac
	container
	stageCount
)

// stopwatch gives each stretch of time to a stage.
type stopwatch struct {
	last  time.Time
	spent [stageCount]time.Duration
}

func (w *stopwatch) lap(stage int) {
	now := time.Now()
	w.spent[stage] += now.Sub(w.last)
	w.last = now
}

// stages does the work of a render one stage at a time, on one core.
func (b *bench) stages() {
	var w stopwatch
	if b.err = timeStages(&w, b.dir); b.err != nil {
		return
	}
	var total time.Duration
	for _, d := range w.spent {
		total += d
	}
	table("Stage", "Time", "Share")
	for i, name := range [stageCount]string{
		"First pass (serial)", "One run with cosmetics (each worker has one)", "Drawing", "H.264",
		"Making sounds", "Loudness and mixing (partly serial)", "AAC", "Container (partly serial)",
	} {
		fmt.Printf("| %s | %.0f ms | %.1f%% |\n", name, w.spent[i].Seconds()*1e3, 100*w.spent[i].Seconds()/total.Seconds())
	}
}

func timeStages(w *stopwatch, dir string) error {
	const groupFrames = 120
	ctx := context.Background()
	s, err := session.Open(ebb.Spec(), session.Config{Seed: new(uint64(7))})
	if err != nil {
		return err
	}
	size, canvas := s.Size(), s.NewCanvas()
	bare, errBare := s.Start(loop.Mode{Bare: true})
	run, errRun := s.Start(loop.Mode{})
	stream := h264.Stream{Width: size.X, Height: size.Y, Scale: 4, FPS: 60}
	encoder, errEncoder := h264.NewEncoder(stream, h264.Options{})
	mp4, errMovie := movie.NewWriter(dir, stream)
	if err := errors.Join(errBare, errRun, errEncoder, errMovie); err != nil {
		return err
	}
	defer mp4.Close() //nolint:errcheck // it only removes scratch space

	w.last = time.Now()
	if err := bare.Finish(ctx, loop.Patience); err != nil {
		return err
	}
	w.lap(firstPass)
	frames := bare.Tick()/loop.TicksPerFrame + groupFrames
	var data []byte
	var sizes []int
	for n := range frames {
		errStep := run.StepTo((n + 1) * loop.TicksPerFrame)
		w.lap(stepping)
		picture, errDraw := run.Frame(canvas, loop.View{}, 0)
		if err := errors.Join(errStep, errDraw); err != nil {
			return err
		}
		w.lap(drawing)
		before := len(data)
		hints := raster.HintsOf(canvas)
		data = encoder.Encode(data, picture, before == 0, &h264.Hints{Changed: hints.Changed, Scroll: hints.Scroll})
		sizes = append(sizes, len(data)-before)
		w.lap(encoding)
		if len(sizes) == groupFrames || n == frames-1 {
			if err := mp4.AddGroup(n/groupFrames, data, sizes); err != nil {
				return err
			}
			data, sizes = data[:0], nil
			w.lap(container)
		}
	}
	samples := run.Tick() * loop.SamplesPerTick
	settings, lufs := s.Sound()
	settings.Build(run.Log(), samples)
	w.lap(synthesis)
	if settings, err = mix.Normalize(ctx, run.Log(), settings, samples, lufs); err != nil {
		return err
	}
	mixer := mix.NewMixer(run.Log(), settings)
	w.lap(mixing)
	err = mp4.AddAudio(ctx, nil, func(dst []float32) {
		w.lap(aac)
		mixer.Read(dst)
		w.lap(mixing)
	}, samples)
	w.lap(aac)
	err = errors.Join(err, mp4.Finish(io.Discard))
	w.lap(container)
	return err
}
