package render

import (
	"context"
	"image"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/crew"
	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/internal/verb/render/workerlimit"
)

// A consumer takes one worker's frames, group by group. Frames count from the start of the output.
type consumer struct {
	frame    func(n int, picture *image.RGBA, hints raster.Hints) error
	endGroup func(group int) error // optional
}

// drawAll draws every frame on a number of workers. One of them does the sound
// first, since parts of that cannot be split and must not start late. The others
// help it once the groups run out, or at once if they get no run.
// With a single worker the frames come in order.
func (j *job) drawAll(ctx context.Context, workers int, sound func(context.Context) error, newConsumer func() (consumer, error)) error {
	tasks, ctx := errgroup.WithContext(ctx)
	var taken, idle atomic.Int64
	others := min(workers-1, len(j.plan.hashes))
	idle.Store(int64(workers - 1 - others))
	runs := workerlimit.New(j.plan.cost, j.plan.frames, len(j.plan.hashes))
	drawGroups := func() (err error) {
		idle.Add(1) // it may have a long wait
		starts := runs.MayStart(ctx)
		if idle.Add(-1); !starts {
			return nil
		}
		var w *worker
		for err == nil {
			group := int(taken.Add(1)) - 1
			if group >= len(j.plan.hashes) {
				break
			}
			if w == nil {
				w, err = j.newWorker(newConsumer, &idle)
			}
			if err == nil {
				elapsed, simulating := workerlimit.Stopwatch(), w.simulating
				if err = w.drawGroup(ctx, group); err == nil {
					runs.Record(elapsed() - (w.simulating - simulating))
				}
			}
		}
		return err
	}
	j.helpers = crew.New()
	tasks.Go(func() (err error) {
		if sound != nil {
			err = sound(ctx)
		}
		if j.helpers.Dismiss(); err != nil {
			return err
		}
		runs.SoundDone()
		defer idle.Add(1)
		return drawGroups()
	})
	for range others {
		tasks.Go(func() error {
			defer idle.Add(1)
			err := drawGroups()
			if err == nil {
				j.helpers.Help()
			}
			return err
		})
	}
	return tasks.Wait()
}

type worker struct {
	*job
	relay
	run        *loop.Run
	canvas     *gfx.Canvas
	simulating time.Duration // so far
}

func (j *job) newWorker(newConsumer func() (consumer, error), idle *atomic.Int64) (w *worker, err error) {
	w = &worker{job: j, relay: relay{idle: idle}, canvas: j.session.NewCanvas()}
	if w.run, err = j.session.Start(loop.Mode{Muted: true, Debug: j.Debug}); err == nil {
		w.consumer, err = newConsumer()
	}
	return w, err
}

func (w *worker) drawGroup(ctx context.Context, group int) error {
	p := w.plan
	view := loop.View{Span: p.span}
	if w.Debug {
		view.Mode = loop.DebugMode
	}
	defer w.flush() //nolint:errcheck // only an earlier error leaves it anything to do
	from := group * p.groupFrames()
	to := min(from+p.groupFrames(), p.frames)
	for n := from; n < to; n++ {
		elapsed := workerlimit.Stopwatch()
		if err := w.run.Reach(ctx, (p.first+n+1)*p.span); err != nil {
			return err
		}
		w.simulating += elapsed()
		picture, err := w.run.Frame(w.canvas, view, 0)
		if err != nil {
			return err
		}
		if err := w.send(n, picture, raster.HintsOf(w.canvas)); err != nil {
			return err
		}
	}
	if err := w.flush(); err != nil {
		return err
	}
	if w.run.Hash() != p.hashes[group] {
		return fault.Differs("the game does not repeat: by tick %d, two runs of seed %d differ; the verify verb finds the first tick and the cause",
			w.run.Tick(), w.session.Script().Seed)
	}
	w.advance(to - from)
	if w.endGroup == nil {
		return nil
	}
	return w.endGroup(group)
}
