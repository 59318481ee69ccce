// Package live examines a game while it plays. A [Host] carries out the commands
// of docs/live-link.md for any number of clients, keeps the profile and the
// breakpoints, draws the overlay, and reloads files that were saved.
//
// It imports player and what is below it. A release build leaves it out.
package live

import (
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/play/player"
)

const (
	frameTime = time.Second * loop.TicksPerFrame / loop.TickRate
	// commandTime is how long a flood of commands may hold up a frame.
	commandTime = frameTime / 2
	// waitingCommands is how many may queue before their sender has to wait.
	waitingCommands = 256
	// tailTicks is how long an inspected game plays on after its end, so that an unwatched one does not bury it.
	tailTicks = 3 * loop.TickRate
)

// Options say when a Host stops.
type Options struct {
	// Inspecting pauses it soon after the game ends, and after any failure, for someone
	// to seek back. Otherwise it outlasts only a failure that a client or a saved file could mend.
	Inspecting bool
	// UntilEnd stops it when the game ends or pauses.
	UntilEnd bool
	// Note is told of reloads, and of failures that are waited out.
	Note func(message string)
}

// Host runs a player for its clients. Connect may be called from any goroutine,
// and the other methods from one.
type Host struct {
	// Overlay shows the panel of statistics.
	Overlay bool

	options  Options
	player   *player.Player
	requests chan request
	done     chan struct{}
	clients  []*Client
	profile  profile
	breaks   breakpoints
	history  history
	journal  journal
	followUp followUp
	files    watcher
	reported error // the failure that clients were last told of
	quit     bool
	ended    bool // the clients have been told so

	replacements atomic.Int64
}

// request is something to do for a client, between two ticks.
type request func(context.Context, *Host)

// NewHost takes charge of a player.
func NewHost(p *player.Player, o Options) *Host {
	h := &Host{options: o, player: p, requests: make(chan request, waitingCommands), done: make(chan struct{})}
	p.Branched, p.BeforeInput = h.history.forget, h.beforeInput
	p.AfterTick = func() bool {
		h.checkEdits()
		return h.checkBreakpoints()
	}
	p.Observe = func(phase loop.Phase) {
		if phase == loop.PhaseInput {
			h.breaks.prepare(p.Run())
		}
		h.profile.observe(phase)
	}
	h.files.changed(p.Session().Watched())
	return h
}

// Run plays in real time with no window, until the host is done.
func (h *Host) Run(ctx context.Context) {
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	for running := h.Frame(ctx, time.Now()) != nil; running && !h.quit; {
		select {
		case do := <-h.requests:
			h.serve(ctx, do)
		case <-ticker.C:
			running = h.Frame(ctx, time.Now()) != nil
		}
	}
	if h.options.Inspecting {
		h.shutDown(ctx)
	}
}

// Frame carries out waiting commands, plays the ticks that are due, and returns
// the picture. It returns nil when the host is done.
func (h *Host) Frame(ctx context.Context, now time.Time) *image.RGBA {
	for began := time.Now(); len(h.requests) > 0 && !h.quit; {
		if h.serve(ctx, <-h.requests); time.Since(began) > commandTime {
			break
		}
	}
	if h.quit || ctx.Err() != nil {
		return nil
	}
	h.reloadIfSaved(ctx, now)
	h.advance(now)
	picture := h.draw(now)
	h.reportFailure()
	for _, c := range h.clients {
		h.guard(c, "watch", func() error { h.keepPosted(c, now, picture); return nil })
	}
	h.quit = h.quit || h.player.Quit() && !h.options.Inspecting
	h.quit = h.quit || h.options.UntilEnd && (h.player.Run().Ended() || h.player.Paused() && h.player.Err() == nil)
	return picture
}

func (h *Host) advance(now time.Time) {
	run := h.player.Run()
	before := run.Tick()
	if h.player.Advance(now); !h.options.Inspecting || !run.Ended() {
		return
	}
	if outcome, err := run.Outcome(); err == nil && before < outcome.Ticks+tailTicks && run.Tick() >= outcome.Ticks+tailTicks {
		h.player.Pause()
	}
}

func (h *Host) serve(ctx context.Context, do request) {
	do(ctx, h)
	h.reportFailure()
}

func (h *Host) draw(now time.Time) *image.RGBA {
	began := time.Now()
	canvas := h.player.Draw()
	if h.Overlay {
		drawPanel(canvas, h.overlayLines())
	}
	if problem := h.problem(); problem != "" && !h.options.Inspecting { // the inspector has a banner of its own
		drawBanner(canvas, problem)
	}
	picture := h.player.Paint()
	h.profile.endFrame(now, time.Since(began))
	return picture
}

// problem says what is wrong with the run or with a saved file, if anything.
func (h *Host) problem() string {
	switch {
	case h.files.broken != nil:
		return h.files.broken.Error()
	case h.player.Err() != nil:
		return h.player.Err().Error()
	}
	return ""
}

func (h *Host) reportFailure() {
	err := h.player.Err()
	isNew := err != nil && (h.reported == nil || h.reported.Error() != err.Error())
	if h.reported = err; !isNew {
		return
	}
	report := errorMessage{Type: "error", Message: err.Error()}
	panicked, isPanic := errors.AsType[*fault.Panic](err)
	if isPanic {
		report.Stack = panicked.Stack
	}
	h.broadcast(report)
	_, differs := errors.AsType[fault.Difference](err)
	mendable := !isPanic && !differs && !h.options.UntilEnd && (len(h.clients) > 0 || len(h.files.stamps) > 0)
	if h.options.Inspecting || mendable {
		h.options.Note(err.Error())
	} else {
		h.quit = true
	}
}

func (h *Host) broadcast(m message) {
	for _, c := range h.clients {
		c.send(m)
	}
}

// Close tells every client that no more is coming.
func (h *Host) Close() { close(h.done) }

// drop removes a client. A page that goes away can no longer say that its keys came up, so they do now.
func (h *Host) drop(c *Client) {
	for _, control := range slices.Sorted(maps.Keys(c.down)) {
		if c.down[control] && c.kind == Browser && !h.ended {
			h.player.Control(control, 0)
		}
	}
	h.clients = slices.DeleteFunc(h.clients, func(other *Client) bool { return other == c })
}
