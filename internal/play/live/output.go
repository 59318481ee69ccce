package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

func (c call) shot() error {
	name := fmt.Sprintf("%s-%d.png", c.player.Session().FileStem(), c.player.Run().Tick())
	write := func(path string) (string, error) { return path, c.player.Screenshot(path) }
	return c.deliver(fileMessage{Type: "shot", Path: name}, write, func() ([]byte, error) {
		var file bytes.Buffer
		err := png.Encode(&file, c.player.Picture())
		return file.Bytes(), err
	})
}

// save writes the run so far for an editor, and hands a page all of it that is known.
func (c call) save() error {
	s, run, end := c.player.Session(), c.player.Run(), c.known()
	reply := fileMessage{Type: "save", Path: s.FileStem() + ".json"}
	if end > run.Tick() && c.client.kind == Browser {
		var err error
		if run, err = c.replay(loop.Mode{}); err != nil {
			return err
		}
		_ = run.Reach(c.ctx, end) // a run that fails is saved up to there
	}
	if end > run.Tick() && !run.Ended() {
		reply.Note = fmt.Sprintf("the take stops at tick %d, and the run is known up to tick %d", run.Tick(), end)
	} else if !run.Ended() && c.client.kind == Browser {
		reply.Note = fmt.Sprintf("the run is unfinished: the take stops at tick %d", run.Tick())
	}
	return c.deliver(reply, func(path string) (string, error) { return s.SaveTake(run, path) }, func() ([]byte, error) { return c.portableTake(run) })
}

// deliver writes a file where an editor asks, or hands it to a browser as a download
// named by the reply's Path. The reply has the path that write says it used.
func (c call) deliver(reply fileMessage, write func(path string) (string, error), content func() ([]byte, error)) (err error) {
	name := reply.Path
	reply.OK, reply.Path = true, strings.Trim(c.args[0], `"`)
	switch {
	case c.client.kind == Browser && c.args[0] != "":
		return errors.New("a page cannot name a file to write; leave the path out to download it")
	case c.client.kind == Browser:
		reply.Path = name
		reply.Data, err = content()
	case reply.Path == "":
		return fmt.Errorf("usage: %s PATH", reply.Type)
	default:
		asked, used := filepath.FromSlash(asset.Resolve("", reply.Path)), ""
		if used, err = write(asked); used != asked {
			reply.Path = filepath.ToSlash(used)
		}
	}
	if err == nil {
		c.client.send(reply)
	}
	return err
}

// portableTake is the take with absolute paths, since nobody knows which folder a download lands in.
func (h *Host) portableTake(run *loop.Run) ([]byte, error) {
	s := h.player.Session()
	here, err := filepath.Abs(".")
	if err != nil {
		return nil, err
	}
	absolute := func(name string) string { return asset.Resolve(filepath.ToSlash(here)+"/", name) }
	t := s.Take(run, here)
	for i, f := range t.Files {
		if !f.SystemFont {
			t.Files[i].Path = absolute(f.Path)
		}
	}
	for _, o := range session.Options(s.Spec()) {
		if value, ok := t.Options[o.Name]; ok {
			t.Options[o.Name] = session.MapPaths(o, value, absolute)
		}
	}
	return t.Marshal()
}

// unsavedEdits returns the node and property of each edit that the take being examined, if any, lacks.
func (h *Host) unsavedEdits() map[[2]string]bool {
	all, stored := h.player.Run().Script().Edits, h.player.Session().Script().Edits
	for len(all) > 0 && len(stored) > 0 && all[0] == stored[0] {
		all, stored = all[1:], stored[1:]
	}
	edited := map[[2]string]bool{}
	for _, e := range all {
		edited[[...]string{e.Node, e.Property}] = true
	}
	return edited
}

func (c call) source() error {
	text, left := c.sourceText(c.ctx)
	c.client.send(struct {
		Type string   `json:"type"`
		Text string   `json:"text"`
		Left []string `json:"left,omitempty"`
	}{"source", text, left})
	return nil
}

// sourceText returns the script text of every node that has been edited so far, and names the edits that it leaves out.
func (h *Host) sourceText(ctx context.Context) (text string, left []string) {
	run := h.player.Run()
	edits := slices.DeleteFunc(slices.Clone(run.Script().Edits), func(e take.Edit) bool { return e.Tick > run.Tick() })
	sources := h.lastSources(ctx, edits)
	var order []string
	for _, e := range edits {
		if !slices.Contains(order, e.Node) {
			order = append(order, e.Node)
		}
	}
	written := map[string]bool{}
	for _, id := range order {
		if node := run.Find(id); node != nil && node.Source != nil {
			sources[id] = node.Source()
		}
		if lines := strings.TrimRight(sources[id], "\n"); lines != "" {
			text, written[id] = text+lines+"\n", true
		}
	}
	// An addition is an edit of the root, so its text comes from the script.
	if script, owner := scriptOf(run); script != nil {
		for _, c := range script.Changes() {
			if slices.ContainsFunc(c.Edits, func(s property.Setting) bool { return s.Property == property.AddOrder }) {
				if written[owner.Root().ID()] = true; !strings.Contains(text, c.Text) {
					text += c.Text
				}
			}
		}
	}
	return text, h.nameEdits(func(e take.Edit) bool {
		return e.Tick > run.Tick() || !written[e.Node] || strings.EqualFold(e.Property, "enabled") || strings.EqualFold(e.Property, "visible")
	})
}

// lastSources runs the game again to find the Source of each edited node that is gone, as it was after its last edit.
func (h *Host) lastSources(ctx context.Context, edits []take.Edit) map[string]string {
	sources := map[string]string{}
	gone := slices.DeleteFunc(slices.Clone(edits), func(e take.Edit) bool { return h.player.Run().Find(e.Node) != nil })
	if len(gone) == 0 {
		return sources
	}
	// The edits are made here, one at a time, because one may remove its own node.
	script := h.player.Run().Script()
	script.Expect, script.Edits = nil, nil
	run, err := h.player.Session().WithScript(script).Start(loop.Mode{Muted: true})
	for i := 0; err == nil && i < len(edits); i++ {
		err = run.Reach(ctx, edits[i].Tick)
		if node := run.Find(edits[i].Node); run.Apply(edits[i]) == nil && node.Source != nil && slices.Contains(gone, edits[i]) {
			sources[node.ID()] = node.Source()
		}
	}
	return sources
}
