package render

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/format/wav"
	"github.com/retake-engine/retake/internal/session"
)

const (
	// lookAheadTicks are run past the end of a slice, so that the limiter sees the same future as in the whole.
	lookAheadTicks = loop.TickRate / 10
	// endlessTicks is the stretch of an endless game whose loudness stands for all of it.
	endlessTicks = 60 * loop.TickRate
	// longTicks is how far a slice within that stretch looks for the run's end, before it takes the run to be as good as endless.
	longTicks = 2 * endlessTicks
)

// record runs the game with all its cosmetics, and fills in the take.
func (j *job) record(ctx context.Context) (*loop.Run, error) {
	p := j.plan
	run, err := j.session.Start(loop.Mode{})
	if err != nil {
		return nil, err
	}
	ticks := p.stopTicks
	if p.endTicks != 0 {
		ticks = p.lastTick()
	}
	if err := run.Reach(ctx, ticks); err != nil {
		return nil, err
	}
	if _, err := run.Outcome(); err != nil {
		return nil, err
	}
	j.take = j.session.Take(run, filepath.Dir(j.takePath))
	for i := range j.take.Sounds {
		j.take.Sounds[i].Frame = j.take.Sounds[i].Tick / p.span
	}
	return run, nil
}

// recordOnly is the sound task of an output that has none.
func (j *job) recordOnly(ctx context.Context) error {
	_, err := j.record(ctx)
	return err
}

// mix fills in the take, and returns a reader of the output's sound and its length in samples.
func (j *job) mix(ctx context.Context) (read func([]float32), samples int, err error) {
	run, err := j.record(ctx)
	if err != nil {
		return nil, 0, err
	}
	settings, lufs := j.session.Sound()
	whole := 0
	if lufs != 0 {
		whole = j.wholeRunTicks(ctx)
	}
	// The output is already known to be sound; a game that fails beyond it only falls silent there.
	_ = run.Reach(ctx, max(j.plan.lastTick(), whole)+lookAheadTicks)
	for _, note := range settings.Notes(run.Log()) {
		j.session.Note(note)
	}
	settings.Helpers = j.helpers
	settings.Build(run.Log(), max(j.plan.lastTick(), whole)*loop.SamplesPerTick)
	if lufs != 0 {
		if settings, err = mix.Normalize(ctx, run.Log(), settings, whole*loop.SamplesPerTick, lufs); err != nil {
			return nil, 0, err
		}
		if got := settings.Loudness; got != 0 && math.Abs(got-lufs) > 1 {
			j.session.Note(fmt.Sprintf("this sound reaches only %.1f LUFS without clipping, not the %g of --loudness", got, lufs))
		}
	}
	mixer := mix.NewMixer(run.Log(), settings)
	mixer.Skip(j.plan.first * j.plan.span * loop.SamplesPerTick)
	return mixer.Read, j.plan.frames * j.plan.span * loop.SamplesPerTick, ctx.Err()
}

// wholeRunTicks returns the stretch that sets the gain. It does not depend on
// the flags that cut the output, so that slices match; but a look at the start of a long run must not cost all of it.
func (j *job) wholeRunTicks(ctx context.Context) int {
	const tail = defaultTail * loop.TickRate
	played := slices.ContainsFunc(j.session.Script().Inputs, func(in take.Input) bool { return in.Tick < j.session.Stop() })
	if played {
		return j.session.Stop()
	}
	if j.plan.endTicks != 0 {
		return j.plan.endTicks + tail
	}
	longest := j.session.Longest()
	if j.plan.lastTick() <= endlessTicks {
		longest = longTicks
	}
	run, err := j.session.Start(loop.Mode{Bare: true})
	if err != nil || run.Finish(ctx, longest) != nil || !run.Ended() {
		return endlessTicks
	}
	return run.Tick() + tail
}

// WAV writes what a render to a .wav file would hold.
func WAV(ctx context.Context, s *session.Session, o Options, out io.Writer) (err error) {
	j := &job{Options: o, session: s}
	if err := j.settle(); err != nil {
		return err
	}
	if j.plan, err = makePlan(ctx, s, j.Options); err != nil {
		return err
	}
	return j.writeWAV(ctx, out)
}

func (j *job) writeWAV(ctx context.Context, out io.Writer) error {
	read, samples, err := j.mix(ctx)
	if err != nil {
		return err
	}
	return wav.Write(interruptible{ctx, out}, read, samples)
}

// interruptible is a writer that fails once its context is done.
type interruptible struct {
	ctx context.Context
	out io.Writer
}

func (w interruptible) Write(b []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.out.Write(b)
}
