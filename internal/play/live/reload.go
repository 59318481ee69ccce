package live

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/retake-engine/retake/internal/session"
)

// pollEvery is how often the game's files are looked at. Polling by name sees a
// file that is written in place, renamed into place or not there yet, on any file system.
const pollEvery = 100 * time.Millisecond

// watcher notices when files are saved.
type watcher struct {
	stamps   map[string]fs.FileInfo // nil for a missing file
	next     time.Time
	settling string   // a file that changed at the last look
	wanted   []string // what the broken save asked for, which may be files that the good one did not
	broken   error
}

// changed returns one of the paths that is not as it was at the last call, or "".
func (w *watcher) changed(paths []string) (path string) {
	stamps := make(map[string]fs.FileInfo, len(paths))
	for _, p := range paths {
		stamps[p], _ = os.Stat(p)
		if old, known := w.stamps[p]; known && !sameStamp(old, stamps[p]) {
			path = p
		}
	}
	w.stamps = stamps
	return path
}

func sameStamp(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && os.SameFile(a, b)
}

// reloadIfSaved reloads the game once a changed file has stayed the same between
// two looks, so that a save in progress is not taken for a broken one.
func (h *Host) reloadIfSaved(ctx context.Context, now time.Time) {
	w := &h.files
	if !due(&w.next, now, pollEvery) {
		return
	}
	saved := w.settling
	if w.settling = w.changed(h.watched()); saved == "" || w.settling != "" {
		return
	}
	fresh, err := h.player.Session().Reload(nil)
	if err == nil {
		err = h.reload(ctx, fresh)
	}
	w.wanted, w.broken = fresh.Watched(), err
	w.settling = w.changed(h.watched())
	if err != nil {
		h.options.Note(err.Error())
		h.broadcast(reloadMessage{Type: "reload", Path: saved, Message: err.Error()})
		return
	}
	h.options.Note("reloaded " + saved)
	h.broadcast(reloadMessage{Type: "reload", OK: true, Path: saved})
}

// Replace has the host play another version of its game: at the same tick or, with restart, from the start.
// It may be called from any goroutine, and does not wait. A version that a later one has replaced may never play.
func (h *Host) Replace(fresh *session.Session, restart bool) {
	number := h.replacements.Add(1)
	h.post(func(ctx context.Context, h *Host) {
		if restart {
			h.player.Restart()
		}
		if number == h.replacements.Load() {
			h.files.broken = h.reload(ctx, fresh)
			h.broadcast(reloadMessage{Type: "reload", OK: h.files.broken == nil})
		}
	})
}

// reload goes on in a changed game, without the edits that were copied into its files.
func (h *Host) reload(ctx context.Context, fresh *session.Session) error {
	defer h.followSelections(h.player.Run())
	script, _ := h.editedScript(ctx) // a run that fails still knows its edits up to there
	carry := carrier(script, fresh)
	if err := h.player.Reload(ctx, fresh, h.player.Mark().Carried(carry)); err != nil {
		return err
	}
	for _, entries := range [][]*entry{h.journal.undo, h.journal.redo} {
		for _, e := range slices.Backward(entries) {
			if len(e.files) > 0 { // from here on, the marks are for other files
				break
			}
			e.mark, e.history = e.mark.Carried(carry), history{reached: e.history.reached}
		}
	}
	return nil
}

func (h *Host) watched() []string {
	return slices.Concat(h.player.Session().Watched(), h.files.wanted)
}
