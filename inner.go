package retake

import (
	"image"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// InnerOptions describe a run inside a run. Only New is required.
type InnerOptions struct {
	// Name is shown in the inspector and in errors.
	Name string
	// Seed is the run's own. With the same game, it gives the same states as --seed.
	Seed uint64
	// New builds the game, as [Spec.New] does.
	New func(r *Run) Game
	// Width and Height are the size of its picture. Zero means the outer run's.
	Width, Height int
}

func (o InnerOptions) translate() loop.InnerConfig {
	config := loop.InnerConfig{Name: o.Name, Seed: o.Seed, Size: image.Pt(o.Width, o.Height)}
	if o.New != nil {
		config.Build = func(r *loop.Run) loop.Hooks { return loop.Bind(r, o.New((*Run)(r))) }
	}
	return config
}

// Inner is a run inside another, such as a level, a replay or one fight of a
// tournament. It has its own seed, world, nodes, camera and ticks, and moves only
// when the outer game steps it. Until it is closed it is part of the outer run's
// state hash, and its nodes show in the inspector.
//
// A panic or a [Run.Fail] inside it stops the outer run at once.
type Inner loop.Inner

func (in *Inner) loop() *loop.Inner { return (*loop.Inner)(in) }

// Outcome says how an inner run went.
type Outcome struct {
	// Ended reports whether the game called [Run.End].
	Ended bool
	// Ticks is how many ticks were done.
	Ticks int
	// StateHash is the hash that the sim verb would print for the same game and seed.
	StateHash string
	// Report is zero unless the game is a [Reporter].
	Report Report
}

func outcome(o loop.InnerOutcome) Outcome {
	return Outcome{Ended: o.Ended, Ticks: o.Ticks, StateHash: o.StateHash, Report: Report(o.Report)}
}

// Inner starts a run inside this one, on the same engine version. It is a rule:
// do not call it from Draw or from within [Run.Cosmetic].
func (r *Run) Inner(o InnerOptions) *Inner { return (*Inner)(r.loop().Inner(o.translate())) }

// Try runs a game unseen and with no input, until it ends or limitTicks are done;
// zero means 10 minutes. It leaves no trace on r, and may be called from several
// goroutines at once, which must finish before Update or New returns.
//
// If the game panics or fails, Try returns the zero Outcome, and r fails at the end of its tick.
func (r *Run) Try(o InnerOptions, limitTicks int) Outcome {
	return outcome(r.loop().Try(o.translate(), limitTicks))
}

// Step advances the run. Call it once a tick: a rate of 1 is full speed, 0.25 a
// quarter and 2 double. Fractions carry over. Like any run, it can go on after its end.
// Below 1 it is drawn between its last two ticks, so that it moves in every frame: see [Glider].
//
// The run sees the outer run's input, and each press once at any rate. Its cues and
// events, with those of its New, are logged at the outer run's tick, and its calls
// of Music and Duck act on the outer run's music.
func (in *Inner) Step(rate float64) { in.loop().Step(rate) }

// Skip runs some ticks at once and in silence: their cues and events are dropped.
// Cosmetics are kept up, so the run draws as if it had been played. The loops and
// the music that would be playing by now start with the next Step.
func (in *Inner) Skip(ticks int) { in.loop().Skip(ticks) }

// Draw paints the run's game and nodes, through its own camera plus v.Zoom and v.Camera.
// The picture is opaque. Its top left corner is at the origin, under the canvas's
// transform and clip, and it is stacked as one group at the current layer. That is
// usually a Screen layer, so that the outer camera does not move it as well.
func (in *Inner) Draw(c *gfx.Canvas, v View) { in.loop().Draw(c, loop.View(v)) }

// Tick returns how many of its ticks are done.
func (in *Inner) Tick() int { return in.loop().Tick() }

// Ended reports whether its game has called [Run.End].
func (in *Inner) Ended() bool { return in.loop().Ended() }

// Outcome describes the moment that the run ended or, if it has not, this moment.
func (in *Inner) Outcome() Outcome { return outcome(in.loop().Outcome()) }

// Close takes the run out of the hash and the inspector, stops its looping cues and
// frees it. Tick, Ended and Outcome keep their answers, and other calls do nothing.
func (in *Inner) Close() { in.loop().Close() }
