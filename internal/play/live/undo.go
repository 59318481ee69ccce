package live

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/play/player"
)

// maxUndo is how many changes can be taken back.
const maxUndo = 1000

// journal is what undo and redo go back to. The last of each list is the next.
type journal struct {
	undo, redo []*entry
	count      int // of the changes ever made
}

// entry is one change, with the run as it is on the other side of it.
type entry struct {
	change
	mark    player.Mark
	history history
	files   []atomicfile.Swap // to write on the way there
}

// change describes an entry to a client.
type change struct {
	Number int    `json:"number"`
	What   string `json:"what"`
	// Dropped is how many ticks of the known run it took away.
	Dropped int `json:"dropped"`
}

func next(entries []*entry) *change {
	if len(entries) == 0 {
		return nil
	}
	return &entries[len(entries)-1].change
}

// known returns how far the run is known to go, which after a seek back is past the present.
func (h *Host) known() int {
	return max(h.history.reached, h.player.Run().Tick(), h.player.Logged())
}

// before describes the run ahead of a change. Pass it to record once that is made.
func (h *Host) before(what string) *entry {
	h.history.update(h.player)
	return &entry{change: change{What: what, Dropped: h.known() - h.player.Run().Tick()}, mark: h.player.Mark(), history: h.history.snapshot()}
}

func (j *journal) record(e *entry) {
	j.count++
	e.Number = j.count
	j.undo, j.redo = append(j.undo, e), nil
	j.undo = slices.Delete(j.undo, 0, max(0, len(j.undo)-maxUndo))
}

// beforeInput records an input only if it drops a future. Any other is just play.
func (h *Host) beforeInput() {
	if h.known() > h.player.Run().Tick() {
		h.journal.record(h.before("the input in the past"))
	}
}

func (c call) restart() error {
	e := c.before("the restart")
	e.Dropped = c.known()
	c.player.Restart()
	c.journal.record(e)
	return c.arrive()
}

func (c call) undo() error { return c.cross("undo", &c.journal.undo, &c.journal.redo) }
func (c call) redo() error { return c.cross("redo", &c.journal.redo, &c.journal.undo) }

// cross goes to the other side of the last entry of one list, and puts the way back on the other.
func (c call) cross(verb string, from, to *[]*entry) error {
	if len(*from) == 0 {
		return errors.New("there is nothing to " + verb)
	}
	e := (*from)[len(*from)-1]
	c.player.Pause()
	back := c.before(e.What)
	back.change, back.files = e.change, atomicfile.Reversed(e.files)
	if err := c.enter(c.ctx, e); err != nil {
		return fmt.Errorf("cannot %s %s: %w", verb, e.What, err)
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, back)
	c.client.send(struct {
		Type string `json:"type"`
		What string `json:"what"`
	}{verb, e.What})
	return c.arrive()
}

// enter puts the files and the run as an entry has them, or else changes nothing.
func (h *Host) enter(ctx context.Context, e *entry) (err error) {
	if len(e.files) == 0 {
		err = h.player.Return(ctx, h.player.Session(), e.mark)
	} else {
		err = h.swapFiles(ctx, e.files, e.mark)
	}
	if err == nil {
		h.history.restore(e.history)
	}
	return err
}
