package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/engine/glide"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/internal/engine/take"
)

const (
	// maxDepth stops a game that starts itself, before the stack runs out.
	maxDepth = 16
	// tickParts divides a tick so that rates such as 0.1 and 1/3 add up exactly.
	tickParts = 720720 * 1000
)

// InnerConfig is what a run inside a run does not take from the outer one.
type InnerConfig struct {
	Name  string
	Seed  uint64
	Size  image.Point // zero sides are the outer run's
	Build func(*Run) Hooks
}

// InnerOutcome is the outcome of an inner run, with its report as the game gave it.
type InnerOutcome struct {
	take.Outcome
	Report Report
}

// Inner is the outer run's handle on a run inside it. It has no exported field,
// because retake.Inner shares its layout.
type Inner struct {
	outer *Run
	run   *Run         // nil once closed
	owed  int64        // parts of a tick
	rate  float64      // of the last step
	track *glide.Track // nil unless its last tick was a slowed one, and may be seen
	// tick and outcome are what the run had when it was closed.
	tick    int
	outcome InnerOutcome
}

// innerFailure is the panic that unwinds an outer run's game when an inner run has failed.
type innerFailure struct{ err error }

// Inner starts a run inside this one.
func (r *Run) Inner(c InnerConfig) *Inner {
	r.started++
	mode := Mode{Bare: r.config.Bare, Muted: r.config.Muted, Debug: r.config.Debug}
	run, err := r.startInner(c, mode, r.config.prefix+"r"+strconv.Itoa(r.started)+".", r.config.store)
	if err != nil {
		r.abort(err)
	}
	in := &Inner{outer: r, run: run, rate: 1}
	r.inners = append(r.inners, in)
	return in
}

// startInner only reads r.
func (r *Run) startInner(c InnerConfig, mode Mode, prefix string, saved *store) (*Run, error) {
	outer := &r.config
	name, size := cmp.Or(c.Name, "inner"), image.Pt(cmp.Or(c.Size.X, outer.Size.X), cmp.Or(c.Size.Y, outer.Size.Y))
	switch {
	case c.Build == nil:
		return nil, fmt.Errorf("tick %d: the inner run %q has no InnerOptions.New", r.tick, name)
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide:
		return nil, fmt.Errorf("tick %d: the inner run %q is %d by %d; its Width and Height must be from 1 to %d", r.tick, name, size.X, size.Y, MaxSide)
	case outer.depth == maxDepth:
		return nil, fmt.Errorf("tick %d: the inner run %q would be more than %d runs deep", r.tick, name, maxDepth)
	}
	run, err := New(Config{
		Mode: mode, Script: Script{Seed: c.Seed}, Engine: outer.Engine, Name: name, Size: size,
		Actions: outer.Actions, Font: outer.Font, Note: outer.Note, prefix: prefix, depth: outer.depth + 1, store: saved,
	}, c.Build)
	return run, r.blame(run, err)
}

// blame turns an inner run's error, if any, into this run's.
func (r *Run) blame(inner *Run, err error) error {
	if err == nil {
		return nil
	}
	place := fmt.Sprintf("in the inner run %q, at its tick %d of seed %d", inner.config.Name, inner.tick, inner.config.Seed)
	if p, ok := errors.AsType[*fault.Panic](err); ok {
		return &fault.Panic{Seed: r.config.Seed, Tick: r.tick, Message: place + ": " + p.Message, Stack: p.Stack}
	}
	return fmt.Errorf("tick %d: %s: %w", r.tick, place, err)
}

// abort fails the run and leaves its game's code, which could otherwise wait for ever for an inner run to end.
func (r *Run) abort(err error) {
	r.Fail(err)
	panic(innerFailure{err})
}

func (in *Inner) check(run *Run, err error) {
	if err != nil {
		in.outer.abort(in.outer.blame(run, err))
	}
}

// Step runs as many ticks as the rate has added up to, and hands their cues and events to the outer run.
func (in *Inner) Step(rate float64) {
	run, outer := in.run, in.outer
	if run == nil || rate == 0 {
		return
	}
	if !(rate > 0 && rate <= take.MaxTicks) {
		in.check(run, fmt.Errorf("Step was given the rate %v; it must be from 0 to %d", rate, take.MaxTicks))
	}
	in.owed, in.rate = in.owed+int64(math.Round(rate*tickParts)), rate
	run.input.follow(&outer.input)
	for ; in.owed >= tickParts && in.run != nil; in.owed -= tickParts {
		if rate >= 1 || run.config.Bare {
			in.track = nil
		} else {
			in.track = cmp.Or(in.track, &glide.Track{})
			in.track.Record(run.numbers)
		}
		in.check(run, run.Step())
		run.input.settle()
	}
	if outer.input.typing = outer.input.typing || run.input.typing; run.quitting {
		outer.Quit()
	}
	outer.log.Adopt(run.log)
	for _, e := range run.events {
		e.Tick = outer.tick
		outer.events = append(outer.events, e)
	}
	run.events = run.events[:0]
	if in.run == nil { // its own game closed it
		run.log.StopLoops()
	}
}

// Skip runs some ticks, and drops their cues and events.
func (in *Inner) Skip(ticks int) {
	run := in.run
	if run == nil {
		return
	}
	if ticks < 0 || ticks > take.MaxTicks {
		in.check(run, fmt.Errorf("Skip was given %d ticks; it must be from 0 to %d", ticks, take.MaxTicks))
	}
	for ; ticks > 0 && in.run != nil; ticks-- {
		in.track = nil
		run.input.follow(&in.outer.input)
		run.input.settle()
		in.check(run, run.Step())
		run.log.Hush()
		run.events = run.events[:0]
	}
}

// Draw draws the run as a picture within the canvas's own.
func (in *Inner) Draw(c *gfx.Canvas, v View) {
	run, outer := in.run, in.outer
	if run == nil {
		return
	}
	v.Span = max(1, fmath.Round(float64(cmp.Or(v.Span, TicksPerFrame))*in.rate))
	if in.track != nil {
		defer in.rewind()()
	}
	raster.Nest(c, run.Size(), func() {
		visible, err := run.Draw(c, v, outer.frame.show)
		in.check(run, err)
		outer.frame.visible += visible
	})
}

// Tick returns how many ticks are done.
func (in *Inner) Tick() int {
	if in.run == nil {
		return in.tick
	}
	return in.run.tick
}

// Ended reports whether the run's game has ended.
func (in *Inner) Ended() bool {
	if in.run == nil {
		return in.outcome.Ended
	}
	return in.run.ending
}

// Outcome describes the moment that the run ended, or else this one, or that of its closing.
func (in *Inner) Outcome() InnerOutcome {
	if in.run == nil {
		return in.outcome
	}
	outcome, err := in.run.Outcome()
	in.check(in.run, err)
	return InnerOutcome{outcome, in.run.report}
}

// Close lets go of the run, and of those inside it.
func (in *Inner) Close() {
	run := in.run
	if run == nil {
		return
	}
	in.tick, in.outcome, in.run = run.tick, in.Outcome(), nil
	for len(run.inners) > 0 {
		run.inners[0].Close()
	}
	run.log.StopLoops()
	in.outer.inners = slices.DeleteFunc(in.outer.inners, func(other *Inner) bool { return other == in })
	in.outer, in.track = nil, nil
}

// Inners yields the open runs directly inside this one, in the order that they were started.
func (r *Run) Inners() iter.Seq[*Run] {
	return func(yield func(*Run) bool) {
		for _, in := range r.inners {
			if !yield(in.run) {
				return
			}
		}
	}
}

// All returns this run and every open run inside it, outer ones first.
func (r *Run) All() []*Run {
	all := []*Run{r}
	for inner := range r.Inners() {
		all = append(all, inner.All()...)
	}
	return all
}

// Try runs a game to its end, or for limit ticks, without cosmetics. It is safe for concurrent use.
func (r *Run) Try(c InnerConfig, limit int) InnerOutcome {
	run, err := r.startInner(c, Mode{Bare: true}, "", newStore(r.config.store.values, r.config.store.file))
	if err == nil && limit < 0 {
		err = r.blame(run, fmt.Errorf("Try was given a limit of %d ticks; it cannot be negative", limit))
	}
	var outcome take.Outcome
	if err == nil {
		_ = run.Finish(context.Background(), cmp.Or(limit, Patience)) // Outcome repeats its error
		outcome, err = run.Outcome()
		err = r.blame(run, err)
	}
	if err != nil {
		r.tries.fail(c.Seed, err)
		return InnerOutcome{}
	}
	return InnerOutcome{outcome, run.report}
}

// tries holds the failure of a Try, which may come on any goroutine.
type tries struct {
	mutex sync.Mutex
	seed  uint64
	err   error
}

// fail keeps the error of the lowest seed, so that the message does not depend on timing.
func (t *tries) fail(seed uint64, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.err == nil || seed < t.seed {
		t.seed, t.err = seed, err
	}
}
