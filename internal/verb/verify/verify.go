// Package verify runs one seed in several ways, compares the state tick by tick,
// and names the likely cause of a difference. It imports render and what is below it.
package verify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"reflect"

	"golang.org/x/sync/errgroup"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/base/statehash"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/render"
)

const (
	// repeats is high because Go often ranges over a small map in the same order.
	repeats    = 12
	concurrent = 4
	tailTicks  = 2 * loop.TickRate
	// endlessSeconds is how much of a game with no end is checked by default.
	endlessSeconds = 30
)

// Options limits and assists a check.
type Options struct {
	To    float64 // seconds
	Debug bool
	// Fresh, if set, returns the state hash after some ticks in a new process.
	Fresh func(ticks int) (string, error)
}

// Proof holds hashes to compare between machines. Those of the frames and the
// sound are the SHA-256 of the .rgba and .wav files that render would write.
type Proof struct {
	Seed       uint64 `json:"seed"`
	Ticks      int    `json:"ticks"`
	StateHash  string `json:"state_hash"`
	FramesHash string `json:"frames_hash"`
	AudioHash  string `json:"audio_hash"`
}

// trace is what one run did.
type trace struct {
	states  []statehash.Hash // after each tick
	frames  []uint32
	cues    []mix.Record
	outcome take.Outcome
}

// way is a way to run a game.
type way struct {
	bare   bool
	draws  int       // how often each frame is drawn
	pixels io.Writer // optional
}

type verifier struct {
	Options
	session   *session.Session
	limit     int // of the search for the game's end
	reference trace
}

// Run checks that a session's run repeats. If it does not, the error is a fault.Difference.
func Run(ctx context.Context, s *session.Session, o Options) (Proof, error) {
	// A game that does not repeat must be diagnosed, not merely found to differ from its take.
	script := s.Script()
	script.Expect = nil
	v := &verifier{Options: o, session: s.WithScript(script), limit: s.Limit()}
	if o.To > 0 {
		v.limit = max(fmath.Round(o.To*60), 1) * loop.TicksPerFrame
	}
	var err error
	if v.reference, err = v.trace(ctx, way{}); err != nil {
		return Proof{}, err
	}
	if !v.reference.outcome.Ended && o.To == 0 && s.Stop() == 0 {
		s.Note("the game has no end, so its first 30 s are checked; --to gives another length")
		o.To = endlessSeconds
		return v.shorten(ctx, s, o)
	}
	return v.compare(ctx, s)
}

// shorten keeps the first run as the reference, for only it began with fresh package variables.
func (v *verifier) shorten(ctx context.Context, s *session.Session, o Options) (Proof, error) {
	first := v.reference.states
	v.Options, v.limit = o, endlessSeconds*loop.TickRate
	var err error
	if v.reference, err = v.trace(ctx, way{}); err != nil {
		return Proof{}, err
	}
	if tick, differs := firstDifference(first[:v.limit], v.reference.states); differs {
		return Proof{}, v.unrepeatable(ctx, tick)
	}
	return v.compare(ctx, s)
}

func (v *verifier) compare(ctx context.Context, s *session.Session) (Proof, error) {
	frames, sound := sha256.New(), sha256.New()
	for _, check := range []func(context.Context) error{
		v.inARow, v.concurrently, v.withoutCosmetics,
		func(ctx context.Context) error { return v.drawn(ctx, frames) },
		s.Confirm,
		func(ctx context.Context) error { return render.WAV(ctx, s, render.Options{To: v.To}, sound) },
	} {
		if err := check(ctx); err != nil {
			return Proof{}, err
		}
	}
	o := v.reference.outcome
	return Proof{o.Seed, o.Ticks, o.StateHash, hex.EncodeToString(frames.Sum(nil)), hex.EncodeToString(sound.Sum(nil))}, nil
}

func (v *verifier) trace(ctx context.Context, w way) (t trace, err error) {
	run, err := v.session.Start(loop.Mode{Bare: w.bare, Debug: v.Debug})
	if err != nil {
		return t, err
	}
	canvas, view := v.session.NewCanvas(), loop.View{}
	if v.Debug {
		view.Mode = loop.DebugMode
	}
	for last, ended := v.limit, false; run.Tick() < last; {
		if err := cmp.Or(ctx.Err(), run.Step()); err != nil {
			return t, err
		}
		t.states = append(t.states, run.Hash())
		if run.Ended() && !ended {
			ended = true
			if end := (run.Tick() + tailTicks + 1) &^ 1; v.To == 0 || end < last {
				last = end
			}
		}
		for i := 0; i < w.draws && run.Tick()%loop.TicksPerFrame == 0; i++ {
			picture, err := run.Frame(canvas, view, 0)
			if err != nil {
				return t, err
			}
			if run.Hash() != t.states[len(t.states)-1] {
				return t, v.differs(run.Tick()-1, "drawing changed the state", causeDraw)
			}
			t.frames = append(t.frames, crc32.ChecksumIEEE(picture.Pix))
			if w.pixels != nil {
				_, _ = w.pixels.Write(picture.Pix) // a hash, which cannot fail
			}
		}
	}
	t.cues = run.Log().Records()
	t.outcome, err = run.Outcome()
	return t, err
}

func firstDifference[T any](a, b []T) (int, bool) {
	for i := range min(len(a), len(b)) {
		if !reflect.DeepEqual(a[i], b[i]) {
			return i, true
		}
	}
	return min(len(a), len(b)), len(a) != len(b)
}

func (v *verifier) inARow(ctx context.Context) error {
	first := -1
	var last trace
	for range repeats {
		var err error
		if last, err = v.trace(ctx, way{}); err != nil {
			return err
		}
		if tick, differs := v.departs(last); differs && (first < 0 || tick < first) {
			first = tick
		}
	}
	if first >= 0 {
		return v.unrepeatable(ctx, first)
	}
	if i, differs := firstDifference(v.reference.cues, last.cues); differs {
		cues := append(v.reference.cues[i:], last.cues[i:]...)
		return v.differs(cues[0].Tick, "a second run makes other sounds", "the sound code "+causeAny)
	}
	return nil
}

// departs returns the first tick at which a run leaves the reference.
func (v *verifier) departs(t trace) (tick int, differs bool) {
	if tick, differs = firstDifference(v.reference.states, t.states); differs {
		return tick, true
	}
	return t.outcome.Ticks - 1, !reflect.DeepEqual(t.outcome, v.reference.outcome)
}

// expect runs the game one more way. If that differs, it blames the cause, unless a plain run now differs too.
func (v *verifier) expect(ctx context.Context, w way, symptom, cause string) (trace, error) {
	t, err := v.trace(ctx, w)
	tick, differs := v.departs(t)
	if err != nil || !differs {
		return t, err
	}
	if plain, err := v.trace(ctx, way{}); err == nil {
		if tick, differs := v.departs(plain); differs {
			return t, v.unrepeatable(ctx, tick)
		}
	}
	return t, v.differs(tick, symptom, cause)
}

func (v *verifier) concurrently(ctx context.Context) error {
	traces := make([]trace, concurrent)
	var runs errgroup.Group
	for i := range traces {
		runs.Go(func() (err error) {
			traces[i], err = v.trace(ctx, way{})
			return err
		})
	}
	if err := runs.Wait(); err != nil && !errors.As(err, new(*fault.Panic)) {
		return err
	}
	for _, t := range traces {
		if tick, differs := v.departs(t); differs {
			return v.differs(tick, "runs at the same time differ", causeGlobal)
		}
	}
	return nil
}

func (v *verifier) withoutCosmetics(ctx context.Context) error {
	_, err := v.expect(ctx, way{bare: true}, "a run without cosmetics differs", causeCosmetics)
	return err
}

func (v *verifier) drawn(ctx context.Context, pixels io.Writer) error {
	once, err := v.expect(ctx, way{draws: 1, pixels: pixels}, "a run that is drawn differs", causeDraw)
	if err != nil {
		return err
	}
	twice, err := v.expect(ctx, way{draws: 2}, "a run that is drawn twice differs", causeDraw)
	if err != nil {
		return err
	}
	for n, want := range once.frames {
		if twice.frames[2*n] != want || twice.frames[2*n+1] != want {
			return v.differs(2*n+1, "the same state gives two pictures", "Draw changes state, or it or a cosmetic "+causeAny)
		}
	}
	return nil
}
