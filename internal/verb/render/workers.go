package render

import (
	"context"
	"image"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// A consumer takes one worker's frames, group by group. Frames count from the start of the output.
type consumer struct {
	frame    func(n int, picture *image.RGBA) error
	endGroup func(group int) error // optional
}

// drawAll draws every frame on a number of workers. One of them does the sound
// first: it is the longest task that cannot be split, so it must not start late.
// With a single worker the frames come in order.
func (j *job) drawAll(ctx context.Context, workers int, sound func(context.Context) error, newConsumer func() (consumer, error)) error {
	tasks, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	groups := len(j.plan.hashes)
	for i := range min(workers, groups+1) {
		tasks.Go(func() error {
			if i == 0 && sound != nil {
				if err := sound(ctx); err != nil {
					return err
				}
			}
			var w *worker
			for {
				group := int(taken.Add(1)) - 1
				if group >= groups {
					return nil
				}
				var err error
				if w == nil {
					w, err = j.newWorker(newConsumer)
				}
				if err == nil {
					err = w.drawGroup(ctx, group)
				}
				if err != nil {
					return err
				}
			}
		})
	}
	return tasks.Wait()
}

type worker struct {
	*job
	consumer
	run    *loop.Run
	canvas *gfx.Canvas
}

func (j *job) newWorker(newConsumer func() (consumer, error)) (w *worker, err error) {
	w = &worker{job: j, canvas: j.session.NewCanvas()}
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
	from := group * p.groupFrames()
	to := min(from+p.groupFrames(), p.frames)
	for n := from; n < to; n++ {
		if err := w.run.Reach(ctx, (p.first+n+1)*p.span); err != nil {
			return err
		}
		picture, err := w.run.Frame(w.canvas, view, 0)
		if err != nil {
			return err
		}
		if err := w.frame(n, picture); err != nil {
			return err
		}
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
