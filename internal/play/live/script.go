package live

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/format/rewrite"
	"github.com/retake-engine/retake/internal/play/player"
	"github.com/retake-engine/retake/internal/session"
)

// scriptOf returns the first Script of a run and those inside it, and the run that has it.
func scriptOf(outer *loop.Run) (property.Script, *loop.Run) {
	for _, run := range outer.All() {
		if script := property.EditingOf(run.Root()).Script; script != nil {
			return script, run
		}
	}
	return nil, nil
}

// replay starts a run that nobody sees, with the present log.
func (h *Host) replay(mode loop.Mode) (*loop.Run, error) {
	script := h.player.Run().Script()
	script.Expect = nil
	return h.player.Session().WithScript(script).Start(mode)
}

// editedScript returns the Script with every logged edit made, later ones too. It is nil for a game with none.
func (h *Host) editedScript(ctx context.Context) (property.Script, error) {
	run := h.player.Run()
	script, _ := scriptOf(run)
	edits := run.Script().Edits
	if script == nil || len(edits) == 0 || edits[len(edits)-1].Tick <= run.Tick() {
		return script, nil
	}
	run, err := h.replay(loop.Mode{Muted: true})
	if err != nil {
		return nil, err
	}
	script, _ = scriptOf(run)
	return script, run.Reach(ctx, edits[len(edits)-1].Tick)
}

// carrier returns what becomes of each logged edit in a changed game. One that its files now
// hold leaves the log, as does one whose node they have lost. The others follow their nodes.
func carrier(old property.Script, changed *session.Session) func(take.Edit) (take.Edit, bool) {
	fresh := firstScript(changed)
	if old == nil || fresh == nil {
		return func(e take.Edit) (take.Edit, bool) { return e, true }
	}
	written := slices.DeleteFunc(old.Changes(), func(c property.Change) bool { return !c.In(fresh) })
	origins, ids := old.Origins(), idsByOrigin(fresh)
	return func(e take.Edit) (take.Edit, bool) {
		origin, known := origins[e.Node]
		if covers(written, e) || known && !origin.Added && ids[origin.Name] == "" {
			return e, false
		}
		e.Node = cmp.Or(ids[origin.Name], e.Node)
		return e, true
	}
}

func idsByOrigin(script property.Script) map[string]string {
	ids := map[string]string{}
	for id, origin := range script.Origins() {
		ids[origin.Name] = id
	}
	return ids
}

// followSelections keeps each client and each breakpoint on its node, whose id may be another than in a run of the old files.
func (h *Host) followSelections(before *loop.Run) {
	old, _ := scriptOf(before)
	fresh, _ := scriptOf(h.player.Run())
	if old == nil || fresh == nil {
		return
	}
	origins, ids := old.Origins(), idsByOrigin(fresh)
	for _, c := range h.clients {
		if origin, known := origins[c.selected]; known {
			c.selected = ids[origin.Name]
		}
	}
	for i, b := range h.breaks.list {
		if origin, known := origins[b.node]; known {
			h.breaks.list[i].node = ids[origin.Name]
		}
	}
	h.breaks.list = slices.DeleteFunc(h.breaks.list, func(b breakpoint) bool { return b.String() == "" })
}

// firstScript returns the Script of a run with no edits, or nil.
func firstScript(s *session.Session) (script property.Script) {
	if run, err := s.WithScript(loop.Script{Seed: s.Script().Seed, Saved: s.Script().Saved}).Start(loop.Mode{Bare: true}); err == nil {
		script, _ = scriptOf(run)
	}
	return script
}

func covers(changes []property.Change, e take.Edit) bool {
	return slices.ContainsFunc(changes, func(c property.Change) bool {
		return slices.ContainsFunc(c.Edits, func(s property.Setting) bool { return s.Covers(settingOf(e)) })
	})
}

func contents(swaps []atomicfile.Swap) map[string][]byte {
	all := map[string][]byte{}
	for _, s := range swaps {
		all[s.Name] = s.After
	}
	return all
}

// swapFiles goes to a mark in the game as some files would make it, and writes those only if that works.
func (h *Host) swapFiles(ctx context.Context, swaps []atomicfile.Swap, to player.Mark) error {
	defer h.followSelections(h.player.Run())
	old, here := h.player.Session(), h.player.Mark()
	changed, err := old.Reload(contents(swaps))
	if err == nil {
		err = h.player.Return(ctx, changed, to)
	}
	if err != nil {
		return err
	}
	if err := atomicfile.SwapAll(swaps); err != nil {
		return errors.Join(err, h.player.Return(ctx, old, here))
	}
	h.files = watcher{}
	h.files.changed(h.watched())
	return nil
}

// plan is what saving the edits into the script would do.
type plan struct {
	script  property.Script
	changes []property.Change
	swaps   []atomicfile.Swap
	message diffMessage
}

type diffMessage struct {
	Type    string     `json:"type"`
	Changes []string   `json:"changes"`
	Files   []fileDiff `json:"files"`
	// Left names the edits that the script has no place for.
	Left   []string `json:"left"`
	Digest string   `json:"digest"`
}

type fileDiff struct {
	Path  string         `json:"path"`
	Hunks []rewrite.Hunk `json:"hunks"`
}

func (h *Host) plan(ctx context.Context) (*plan, error) {
	script, err := h.editedScript(ctx)
	if err != nil || script == nil {
		return nil, cmp.Or(err, errors.New("this game has no script that edits can be written into"))
	}
	p := &plan{script: script, changes: script.Changes(), message: diffMessage{Type: "diff", Changes: []string{}, Files: []fileDiff{}}}
	disk := h.player.Session().Files()
	var files []*rewrite.File
	open := func(name string) (*rewrite.File, error) {
		if i := slices.IndexFunc(files, func(f *rewrite.File) bool { return f.Name == name }); i >= 0 {
			return files[i], nil
		}
		if _, _, err := disk.Loaded(name); err != nil {
			return nil, err
		}
		f, err := rewrite.Open(disk, name)
		files = append(files, f)
		return f, err
	}
	for _, c := range p.changes {
		if err := c.Write(open); err != nil {
			return nil, fmt.Errorf("cannot save the change %q: %w", c.About, err)
		}
		p.message.Changes = append(p.message.Changes, c.About)
	}
	digest := sha256.New()
	for _, f := range files {
		if hunks := f.Hunks(); len(hunks) > 0 {
			before, path, _ := disk.Loaded(f.Name)
			p.swaps, p.message.Files = append(p.swaps, atomicfile.Swap{Name: f.Name, Path: path, Before: before, After: f.Bytes()}), append(p.message.Files, fileDiff{f.Name, hunks})
			fmt.Fprintf(digest, "%q %q %q", f.Name, before, f.Bytes())
		}
	}
	p.message.Digest = fmt.Sprintf("%.8x", digest.Sum(nil))
	p.message.Left = h.nameEdits(func(e take.Edit) bool { return !covers(p.changes, e) })
	return p, atomicfile.CheckUnchanged(p.swaps)
}

// nameEdits lists, once each, the properties of the logged edits that pass a test.
func (h *Host) nameEdits(test func(take.Edit) bool) []string {
	names, seen := []string{}, map[[2]string]bool{}
	for _, e := range h.player.Run().Script().Edits {
		if key := [...]string{e.Node, e.Property}; !seen[key] && test(e) {
			name := fmt.Sprintf("%s on #%s", e.Property, e.Node)
			if node := h.player.Run().Find(e.Node); node != nil {
				name = fmt.Sprintf("%s on %s #%s", e.Property, node.Name, e.Node)
			}
			names, seen[key] = append(names, name), true
		}
	}
	return names
}

func (c call) diff() error {
	p, err := c.plan(c.ctx)
	if err == nil {
		c.client.send(p.message)
	}
	return err
}

func (c call) write() error {
	c.player.Pause()
	p, err := c.plan(c.ctx)
	switch {
	case err != nil:
		return err
	case c.args[0] != "" && c.args[0] != p.message.Digest:
		return errors.New("the files or the edits have changed since that was shown, so nothing was written")
	case len(p.changes) == 0:
		return errors.New("no edit has a place in the script")
	}
	changed, err := c.player.Session().Reload(contents(p.swaps))
	if err != nil {
		return fmt.Errorf("nothing was written, because the game would not load: %w", err)
	}
	fresh := firstScript(changed)
	for _, change := range p.changes {
		if fresh == nil || !change.In(fresh) {
			return fmt.Errorf("nothing was written, because the script would not give the change %q; make that one in its file", change.About)
		}
	}
	entry := c.before("the save to script")
	entry.Dropped, entry.files = 0, atomicfile.Reversed(p.swaps)
	if err := c.swapFiles(c.ctx, p.swaps, entry.mark.Carried(carrier(p.script, changed))); err != nil {
		return err
	}
	c.history.restore(history{})
	c.journal.record(entry)
	paths := []string{}
	for _, s := range p.swaps {
		paths = append(paths, s.Name)
		c.options.Note("saved the edits in " + s.Name)
	}
	c.client.send(struct {
		Type  string   `json:"type"`
		OK    bool     `json:"ok"`
		Paths []string `json:"paths"`
	}{"write", true, paths})
	return c.arrive()
}
