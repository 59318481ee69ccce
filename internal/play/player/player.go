// Package player plays a run against the wall clock, with a person's controls
// and live sound, and can pause it, step it and take it back to any tick. The
// window, the live link and the inspector all drive one.
//
// It imports session and what is below it. A release build includes it, so
// tools for examining a game belong in package live.
package player

import (
	"context"
	"errors"
	"image"
	"image/png"
	"time"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

// Player is a game being played. Use it from one goroutine.
type Player struct {
	// Show is what is drawn over the scene.
	Show loop.Overlays
	// Speed is the game's seconds to each real one. There is sound only at 1.
	Speed float64
	// Saving writes what the game saves in the ticks that are played to the user's folder.
	Saving bool
	// Speaker, if set, is handed the sound as the game makes it.
	Speaker func(samples []float32)
	// Observe and AfterTick, if set, are called in each tick that is played or
	// stepped, but not in those of a seek. AfterTick returns whether to pause.
	Observe   func(loop.Phase)
	AfterTick func() (pause bool)
	// Branched, if set, is told from which tick on the run will differ from what
	// it was: after an input, an edit, a restart or a reload.
	Branched func(tick int)
	// BeforeInput, if set, is called ahead of each input that is logged.
	BeforeInput func()

	session  *session.Session // its script is the one that a restart goes back to
	run      *loop.Run
	canvas   *gfx.Canvas
	clock    clock
	controls controls
	mixer    *mix.Mixer
	samples  []float32
	saves    saves
	quit     bool
	paused   bool
	seeking  bool
	stop     int // the tick at which a replay pauses, or 0
	err      error
}

// New starts a game at tick 0.
func New(s *session.Session) (*Player, error) {
	p := &Player{Speed: 1, stop: s.Stop()}
	run, err := p.start(s, s.Script())
	if err != nil {
		return nil, err
	}
	p.adopt(s, run)
	return p, nil
}

func (p *Player) start(s *session.Session, script loop.Script) (*loop.Run, error) {
	return s.WithScript(script).Start(loop.Mode{Debug: true, Observe: func(phase loop.Phase) {
		if p.Observe != nil && !p.seeking {
			p.Observe(phase)
		}
	}})
}

func (p *Player) adopt(s *session.Session, run *loop.Run) {
	if s != p.session {
		p.session, p.canvas = s, s.NewCanvas()
		p.controls.bind(s.Spec().Actions)
	}
	p.run, p.mixer, p.err, p.controls.inCharge = run, nil, nil, false
	p.controls.held = map[string]float64{}
}

// Session returns the game and its files.
func (p *Player) Session() *session.Session { return p.session }

// Run returns the current run, which a seek, restart or reload replaces.
func (p *Player) Run() *loop.Run { return p.run }

// Err returns what stopped the run. A seek, restart or reload can clear it.
func (p *Player) Err() error { return p.err }

// Quit reports whether the game asked to quit, in a tick that was played.
func (p *Player) Quit() bool { return p.quit }

// Paused reports whether the clock is stopped.
func (p *Player) Paused() bool { return p.paused }

// Pause stops the clock at the end of the frame in progress, so that the picture is one that a video would have.
func (p *Player) Pause() {
	if !p.paused && p.run.Tick()%loop.TicksPerFrame != 0 {
		p.tick()
	}
	p.paused = true
}

// Resume starts the clock, unless the run has failed.
func (p *Player) Resume() { p.paused = p.err != nil }

// Advance plays the ticks that have fallen due.
func (p *Player) Advance(now time.Time) {
	due := p.clock.due(now, p.Speed)
	if p.paused || p.Speed != 1 {
		p.mixer = nil
	} else if p.mixer == nil && p.Speaker != nil {
		settings, _ := p.session.Sound()
		p.mixer = mix.NewLiveMixer(p.run.Log(), settings, p.run.Tick())
	}
	for ; due > 0 && !p.paused; due-- {
		if p.tick(); p.run.Tick() == p.stop {
			p.paused = true
		}
	}
	p.saveIfDue(now)
	if p.mixer != nil {
		p.samples = append(p.samples[:0], make([]float32, 2*p.mixer.Ready())...)
		p.mixer.Read(p.samples)
		p.Speaker(p.samples)
	}
}

// tick runs one tick, and reports whether a failure or AfterTick paused the game.
func (p *Player) tick() (halted bool) {
	err := p.run.Step()
	if err == nil { // half a tick may have saved half of something
		p.collectSaves()
		p.quit = p.run.Quitting()
	}
	if p.fail(err) || p.AfterTick != nil && p.AfterTick() {
		p.paused = true
		return true
	}
	return false
}

func (p *Player) fail(err error) bool {
	if err != nil {
		p.err, p.paused = err, true
	}
	return err != nil
}

// Step pauses the game and runs some frames, or fewer if something halts it.
func (p *Player) Step(ctx context.Context, frames int) {
	p.Pause()
	p.mixer = nil
	if p.err == nil && !p.replaying() {
		p.sendPointer()
	}
	for range frames * loop.TicksPerFrame {
		if p.tick() || ctx.Err() != nil {
			return
		}
	}
}

// Back pauses the game and goes back some frames.
func (p *Player) Back(ctx context.Context, frames int) {
	p.Pause()
	p.Seek(ctx, max(0, p.run.Tick()-frames*loop.TicksPerFrame))
}

// Seek goes to the moment when a number of ticks are done. Inputs and edits that
// were logged later are kept, and happen again unless a new one comes first.
func (p *Player) Seek(ctx context.Context, tick int) {
	if (tick < p.run.Tick() || p.err != nil) && !p.rewind(p.run.Script()) {
		return
	}
	p.mixer = nil
	p.fail(p.hurry(ctx, p.run, tick))
}

// Restart goes back to tick 0, and forgets every input and edit that the game did not start with.
func (p *Player) Restart() {
	script := p.session.Script()
	script.Saved = p.newestSaved()
	p.rewind(script)
	p.branch(0)
	p.stop = p.session.Stop()
}

func (p *Player) rewind(script loop.Script) bool {
	run, err := p.start(p.session, script)
	if p.fail(err) {
		return false
	}
	p.adopt(p.session, run)
	return true
}

// hurry steps a run at full speed, and gives up quietly when the context ends.
func (p *Player) hurry(ctx context.Context, run *loop.Run, tick int) error {
	p.seeking = true
	err := run.Reach(ctx, tick)
	p.seeking = false
	if run.Tick() > 0 {
		run.TakeSaves() // they were not played
	}
	if errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// Edit sets a node's property, and logs that in the take.
func (p *Player) Edit(e take.Edit) error {
	err := p.run.Make(e)
	if err == nil {
		p.branch(p.run.Tick())
	} else {
		p.fail(p.run.StepTo(0)) // runs no tick, but tells whether the game's setter panicked
	}
	return err
}

func (p *Player) branch(tick int) {
	p.stop = 0
	if p.Branched != nil {
		p.Branched(tick)
	}
}

// Draw begins a picture of the game, for the caller to add to and Paint. If the
// game's Draw fails, the picture is black.
func (p *Player) Draw() *gfx.Canvas {
	if _, err := p.run.Draw(p.canvas, loop.View{}, p.Show); err != nil {
		p.blackOut(err)
	}
	return p.canvas
}

// Paint ends the picture that Draw began.
func (p *Player) Paint() *image.RGBA {
	picture, err := p.run.Paint(p.canvas)
	if err != nil {
		p.blackOut(err)
		return p.canvas.End()
	}
	return picture
}

func (p *Player) blackOut(err error) {
	p.canvas.Begin(gfx.Camera{})
	if p.err == nil {
		p.fail(err)
	}
}

// Picture returns the game's picture, which is valid until the next is drawn.
func (p *Player) Picture() *image.RGBA {
	p.Draw()
	return p.Paint()
}

// Screenshot writes the game's picture as a PNG file.
func (p *Player) Screenshot(path string) error {
	file, err := p.session.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := png.Encode(file, p.Picture()); err != nil {
		return atomicfile.Explain(path, err)
	}
	return file.Commit()
}
