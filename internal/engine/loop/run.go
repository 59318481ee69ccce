// Package loop is the one stepper that every verb drives. Package retake shows
// a game part of it; the machinery above sees the rest.
//
// It imports scene and the packages below it.
package loop

import (
	"context"
	"fmt"
	"image"
	"runtime/debug"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// The clock of every run.
const (
	TickRate       = 120
	TickSeconds    = 1.0 / TickRate
	TicksPerFrame  = 2 // at the usual 60 frames a second
	SamplesPerTick = 400
	// Patience is how long a run may go on before it is taken to be endless.
	Patience = 10 * 60 * TickRate
)

// MaxSide is the limit on a picture's width and height.
const MaxSide = 4096

// The random streams of a seed.
const (
	rulesStream = iota
	visualStream
	soundStream
)

// Mode says what a run may leave out. None of it changes the outcome.
type Mode struct {
	// Bare skips cosmetics, events and sound, so the run cannot be drawn properly.
	Bare bool
	// Muted logs no cues.
	Muted bool
	// Debug keeps the game's debug shapes.
	Debug bool
	// Observe, if set, is called as each phase of a tick ends, for profiling.
	Observe func(Phase)
}

// Phase is a part of a tick.
type Phase int

// The phases, in order.
const (
	PhaseInput Phase = iota
	PhasePhysics
	PhaseUpdate
)

// Script is what decides a run, besides the game and its options.
type Script struct {
	Seed    uint64
	Inputs  []take.Input // by tick
	Edits   []take.Edit  // by tick
	Saved   take.Saved   // that the run starts with
	SavedIn string       // the file that it came from
	// Expect, if set, is the outcome that the take named Source recorded.
	Expect *take.Outcome
	Source string
}

// Config is all that New needs.
type Config struct {
	Mode
	Script
	// Engine is the version of the physics and the node tree.
	Engine  int
	Name    string
	Size    image.Point
	Actions []string
	// Font is what text is set in. Nil means the built-in fonts.
	Font *gfx.Font
	Note func(message string)

	prefix string // of an inner run's node ids
	depth  int    // how many runs this one is inside
	store  *store
}

// Hooks are the game's side of a run.
type Hooks struct {
	Update func()
	Draw   func(*gfx.Canvas, View)
	Report func() Report                   // optional
	Glide  func(numbers func(...*float64)) // optional
}

// Bind declares the state of a retake.Game, which this package cannot name, and
// returns its hooks. Package retake sets it, once, as it loads.
var Bind func(r *Run, game any) Hooks

// Report mirrors retake.Report.
type Report struct {
	Score   float64
	Result  any
	Verdict string
	Why     string
}

// Cosmetics mirrors retake.Cosmetics.
type Cosmetics struct {
	Root   *scene.Node
	Rand   *fmath.Rand
	Camera *gfx.Camera
}

// Run is one instance of a game. It has no exported field, because retake.Run shares its layout.
type Run struct {
	config   Config
	hooks    Hooks
	tick     int
	time     timeScale
	rand     *fmath.Rand
	root     *scene.Node
	world    *physics.World
	camera   camera
	fx       Cosmetics
	log      *mix.Log
	input    input
	edited   int // how many of the script's edits are done
	holds    []take.Edit
	events   []take.Event
	shapes   []Shape
	ending   bool
	quitting bool
	outcome  *take.Outcome
	report   Report // that went into the last outcome described
	failure  error
	inners   []*Inner // that are open
	started  int      // how many inner runs there have been
	tries    tries
	frame    frame
	scratch  []byte
}

// New makes a run and lets build set the game up in it.
func New(config Config, build func(*Run) Hooks) (r *Run, err error) {
	config.Muted = config.Muted || config.Bare
	config.Inputs, config.Edits = slices.Clip(config.Inputs), slices.Clip(config.Edits) // other runs share them
	if config.store == nil {
		config.store = newStore(config.Saved, config.SavedIn)
	}
	newLog := mix.NewLog
	if config.depth > 0 {
		newLog = mix.NewInnerLog
	}
	r = &Run{
		config: config,
		time:   timeScale{scale: 1},
		camera: camera{zoom: 1},
		rand:   fmath.NewRand(config.Seed, rulesStream),
		root:   scene.NewRoot(config.Name, config.prefix),
		log:    newLog(fmath.NewRand(config.Seed, soundStream), config.Muted),
		input:  input{actions: make([]action, len(config.Actions))},
		fx:     Cosmetics{scene.NewRoot("cosmetics", config.prefix+"c"), fmath.NewRand(config.Seed, visualStream), &gfx.Camera{}},
	}
	version.Pin(r.root, config.Engine)
	version.Pin(r.fx.Root, config.Engine)
	defer r.catch(&err)
	r.hooks = build(r)
	r.Fail(r.tries.err)
	r.arrive()
	return r, r.failure
}

// catch turns a panic in the game into an error that ends the run.
func (r *Run) catch(err *error) {
	value := recover()
	if value == nil {
		return
	}
	if inner, ok := value.(innerFailure); ok {
		r.Fail(inner.err)
	} else if r.tries.err != nil { // the game tripped over the empty outcome of a failed Try
		r.Fail(r.tries.err)
	} else {
		r.failure = &fault.Panic{Seed: r.config.Seed, Tick: r.tick, Message: fmt.Sprint(value), Stack: string(debug.Stack())}
	}
	*err = r.failure
}

// Step runs one tick. After an error the run is over, and returns that error again.
func (r *Run) Step() error { return r.StepTo(r.tick + 1) }

// StepTo runs until the given number of ticks are done, past the game's end if need be.
func (r *Run) StepTo(ticks int) (err error) {
	defer r.catch(&err)
	for r.tick < ticks && r.failure == nil {
		r.step()
	}
	return r.failure
}

// Reach is StepTo for a stretch that may be long enough to be interrupted.
func (r *Run) Reach(ctx context.Context, ticks int) error {
	for r.tick < ticks {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.StepTo(min(ticks, r.tick+TickRate)); err != nil {
			return err
		}
	}
	return nil
}

// Finish runs until the game ends, limit ticks are done, or the context is.
func (r *Run) Finish(ctx context.Context, limit int) (err error) {
	defer r.catch(&err)
	for r.tick < limit && r.outcome == nil && r.failure == nil {
		if r.tick%TickRate == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		r.step()
	}
	return r.failure
}

func (r *Run) step() {
	r.log.SetTick(r.tick)
	r.input.typing = false
	if r.config.depth == 0 { // an inner run follows the outer's input
		r.applyInputs()
	}
	r.time.advance()
	r.expireShapes()
	r.observe(PhaseInput)
	dt := r.Dt()
	if r.world != nil {
		r.world.Step(dt)
	}
	r.observe(PhasePhysics)
	r.hooks.Update()
	r.root.Step(dt, TickSeconds)
	if !r.config.Bare {
		r.fx.Root.Step(dt, TickSeconds)
		r.fx.Camera.Step(TickSeconds)
	}
	r.observe(PhaseUpdate)
	if r.Fail(r.tries.err); r.failure == nil {
		r.tick++
		r.arrive()
	}
}

// arrive does what falls between two ticks.
func (r *Run) arrive() {
	if r.ending && r.outcome == nil {
		outcome := r.describe(true)
		r.outcome = &outcome
	}
	r.applyEdits()
	if r.config.Expect != nil {
		r.checkExpected()
	}
}

func (r *Run) observe(p Phase) {
	if r.config.Observe != nil {
		r.config.Observe(p)
	}
}

// Tick returns how many ticks are done, which is also the number of the one in progress.
func (r *Run) Tick() int { return r.tick }

// Size returns the size of the picture.
func (r *Run) Size() image.Point { return r.config.Size }

// Rand returns the rules' random stream.
func (r *Run) Rand() *fmath.Rand { return r.rand }

// Root returns the tree of rule nodes.
func (r *Run) Root() *scene.Node { return r.root }

// Cosmetics returns the cosmetic state, and whether this run keeps it up.
func (r *Run) Cosmetics() (*Cosmetics, bool) { return &r.fx, !r.config.Bare }

// World returns the physics world, which is made when first asked for.
func (r *Run) World() *physics.World {
	if r.world == nil {
		r.world = physics.NewWorld()
		version.Pin(r.world, r.config.Engine)
	}
	return r.world
}

// Log returns the cues so far.
func (r *Run) Log() *mix.Log { return r.log }

// Events returns the events so far.
func (r *Run) Events() []take.Event { return r.events }

// Event logs an event in this tick, and returns it to be added to. A bare run logs none, and returns nil.
func (r *Run) Event(kind string, about *scene.Node) *take.Event {
	if r.config.Bare {
		return nil
	}
	event := take.Event{Tick: r.tick, Type: kind}
	if about != nil {
		event.Node = about.ID()
	}
	r.events = append(r.events, event)
	return &r.events[len(r.events)-1]
}

// Note passes a message to the user.
func (r *Run) Note(message string) {
	if r.config.Note != nil {
		r.config.Note(message)
	}
}

// Fail stops the run for good. The first error stands.
func (r *Run) Fail(err error) {
	if r.failure == nil {
		r.failure = err
	}
}
