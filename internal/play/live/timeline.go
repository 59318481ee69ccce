package live

import (
	"slices"

	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/play/player"
)

// history is what happened as far as the run has ever got, which is still its future after a seek back.
type history struct {
	events  []take.Event
	cues    []cue
	reached int
	version int // counts the times that entries were taken back
	// home is the history from before a jump far past it, while that may have been a slip.
	home *history
}

// farJump is how many ticks past the known run a seek must go to be forgotten on coming back.
const farJump = 5 * 60 * loop.TickRate

// snapshot returns a copy that later entries cannot overwrite.
func (h *history) snapshot() history {
	return history{events: slices.Clip(h.events), cues: slices.Clip(h.cues), reached: h.reached}
}

func (h *history) restore(old history) {
	old.version = h.version + 1
	*h = old
}

// jump is told of each seek, and of how far the run is known to go.
func (h *history) jump(to, known int) {
	switch {
	case h.home != nil && to < h.reached:
		home := *h.home
		h.restore(home)
		if to > home.reached+farJump {
			h.home = &home
		}
	case h.home == nil && to > known+farJump:
		h.home = new(h.snapshot())
	}
}

type cue struct {
	Tick int    `json:"tick"`
	Name string `json:"name"`
}

// forget drops the history if it goes past a tick from which the run will differ.
func (h *history) forget(from int) {
	h.home = nil
	if h.reached > from {
		*h = history{version: h.version + 1}
	}
}

func (h *history) update(p *player.Player) {
	run := p.Run()
	h.reached = max(h.reached, run.Tick())
	if len(run.Events()) > len(h.events) {
		h.events = run.Events()
	}
	if run.Log().Len() > len(h.cues) {
		for _, record := range run.Log().Records()[len(h.cues):] {
			h.cues = append(h.cues, cue{record.Tick, record.Name})
		}
	}
}

// timelineCursor is how much of a history a client has been sent.
type timelineCursor struct{ version, events, cues int }

// timeline sends the events and cues that the client lacks. With "reset", it must first forget those it has.
func (c call) timeline() error {
	c.history.update(c.player)
	h, sent := &c.history, c.client.timeline
	reset := sent.version != h.version
	if reset {
		sent = timelineCursor{}
	}
	c.client.timeline = timelineCursor{h.version, len(h.events), len(h.cues)}
	edits := []int{}
	for _, e := range c.player.Run().Script().Edits {
		if len(edits) == 0 || edits[len(edits)-1] != e.Tick {
			edits = append(edits, e.Tick)
		}
	}
	c.client.send(struct {
		Type    string       `json:"type"`
		Reset   bool         `json:"reset"`
		Reached int          `json:"reached"`
		Events  []take.Event `json:"events"`
		Cues    []cue        `json:"cues"`
		Edits   []int        `json:"edits"`
	}{"timeline", reset, max(h.reached, c.player.Logged()), append([]take.Event{}, h.events[sent.events:]...), append([]cue{}, h.cues[sent.cues:]...), edits})
	return nil
}
