package render

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/statehash"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/render/workerlimit"
	"github.com/retake-engine/retake/internal/video/h264"
)

// groupTicks is the length of a closed group of frames, the unit of parallel work.
const groupTicks = h264.GroupSeconds * loop.TickRate

// plan is what the first pass finds out. Frame n shows the state once (n+1)*span ticks are done.
type plan struct {
	span          int
	first, frames int
	hashes        []statehash.Hash // at the end of each group
	cost          time.Duration    // of this pass
	endTicks      int              // when the game ended; 0 if it had not
	stopTicks     int              // where the take of a run that has not ended stops
}

func (o *Options) frameAt(seconds float64) int { return fmath.Round(seconds * float64(o.FPS)) }

func (p plan) groupFrames() int { return groupTicks / p.span }
func (p plan) lastTick() int    { return (p.first + p.frames) * p.span }

func makePlan(ctx context.Context, s *session.Session, o Options) (plan, error) {
	p := plan{span: loop.TickRate / o.FPS, first: o.frameAt(o.From)}
	elapsed := workerlimit.Stopwatch()
	run, err := s.Start(loop.Mode{Bare: true})
	if err != nil {
		return p, err
	}
	wholeFrames := func(ticks int) int { return (ticks + p.span - 1) / p.span * p.span }
	tail := fmath.Round(max(cmp.Or(o.Tail, defaultTail), 0) * loop.TickRate)
	limit := cmp.Or(o.frameAt(o.To)*p.span, s.Limit())
	last := limit
	if o.To == 0 && s.Stop() != 0 {
		if len(s.Script().Inputs) == 0 {
			s.Note(fmt.Sprintf("%s was stopped at %.1f s; --to goes further", s.Script().Source, float64(limit)/loop.TickRate))
		}
		// Rounding down keeps out ticks that the player never saw, such as one that panicked.
		last = max(limit/p.span, 1) * p.span
	}
	for next := p.first*p.span + groupTicks; run.Tick() < last; next += groupTicks {
		if p.endTicks == 0 {
			if err := run.Finish(ctx, min(next, last)); err != nil {
				return p, err
			}
			if run.Ended() {
				p.endTicks = max(run.Tick(), 1)
				if end := wholeFrames(p.endTicks + tail); o.To == 0 || end < last {
					last = end
				}
			}
		}
		if err := cmp.Or(ctx.Err(), run.StepTo(min(next, last))); err != nil {
			return p, err
		}
		p.hashes = append(p.hashes, run.Hash())
	}
	p.frames, p.stopTicks, p.cost = last/p.span-p.first, limit, elapsed()
	switch {
	case p.endTicks == 0 && o.To == 0 && s.Stop() == 0:
		return p, fmt.Errorf("the game has not ended after %.4g minutes; give a length in seconds with --to", float64(s.Longest())/(60*loop.TickRate))
	case p.frames < 1:
		return p, fmt.Errorf("--from %g is past the end: this run lasts %.2f s", o.From, float64(last)/loop.TickRate)
	}
	return p, nil
}
