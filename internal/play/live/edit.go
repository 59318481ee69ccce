package live

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/scene"
)

// errFailed refuses to change a run that stopped halfway through a tick.
var errFailed = errors.New("the run has failed; seek back first")

// edit makes one edit that undo can take back. What names it, if the property's name will not do.
func (h *Host) edit(e take.Edit, what string) error {
	node, err := h.find(e.Node)
	if err != nil {
		return err
	}
	entry := h.before(cmp.Or(what, fmt.Sprintf("the edit of %s on %s", e.Property, node.Name)))
	if err = h.apply(node, e); err == nil {
		h.journal.record(entry)
	}
	return err
}

func (h *Host) apply(node *scene.Node, e take.Edit) error {
	if h.player.Err() != nil {
		return errFailed
	}
	if check := property.EditingOf(node).Check; check != nil {
		if err := check(strings.ToLower(e.Property), string(e.Value)); err != nil {
			return fmt.Errorf("%s: %w", e.Property, err)
		}
	}
	e.Node = node.ID()
	was := property.Of(node).Get(e.Property)
	err := h.player.Edit(e)
	if err == nil {
		h.followUp.expect(h.player.Run(), node, e, was)
	}
	return err
}

func (c call) set(hold bool) error {
	e := take.Edit{Node: c.args[0], Property: c.args[1], Value: take.Text(c.args[2]), Hold: hold}
	c.answerSet(e, c.edit(e, ""))
	return nil
}

func (c call) answerSet(e take.Edit, err error) {
	reply := setMessage{Type: "set", OK: err == nil, ID: e.Node, Property: e.Property}
	if err != nil {
		reply.Message = err.Error()
	} else if node, err := c.find(e.Node); err == nil && property.Of(node).Differs(e.Property, string(e.Value)) {
		reply.Note = fmt.Sprintf("%s: the game made that %.200s", e.Property, property.Of(node).Get(e.Property))
	}
	c.client.send(reply)
	if strings.EqualFold(e.Node, c.client.selected) {
		c.sendSelected(c.client)
	}
}

func (c call) enable(on bool) error {
	return c.edit(take.Edit{Node: c.args[0], Property: "enabled", Value: take.Text(strconv.FormatBool(on))}, "")
}

// grip is a drag in progress.
type grip struct {
	node  string
	move  func(by fmath.Vec) []property.Setting
	entry *entry // in the journal, once it has moved
}

// mover returns what starts a drag of one of a node's properties or, with no name, of the node. It is nil if nothing would move.
func mover(node *scene.Node, name string) func() func(by fmath.Vec) []property.Setting {
	if grab := property.EditingOf(node).Grab; grab != nil && name == "" {
		return grab
	}
	movable := slices.DeleteFunc(property.Of(node).Describe(), func(p property.Info) bool {
		return p.ReadOnly || p.Type != "vector" && p.Type != "rect"
	})
	i := slices.IndexFunc(movable, func(p property.Info) bool { return strings.EqualFold(p.Name, cmp.Or(name, "position")) })
	if i < 0 && name == "" { // a node with no position is moved by its box
		i = slices.IndexFunc(movable, func(p property.Info) bool { return p.Type == "rect" })
	}
	if i < 0 {
		return nil
	}
	p := movable[i]
	return func() func(fmath.Vec) []property.Setting {
		return func(by fmath.Vec) []property.Setting {
			numbers := strings.Split(p.Value, ", ") // x, y or x, y, x, y
			for i, text := range numbers {
				n, _ := strconv.ParseFloat(text, 64)
				numbers[i] = property.Numbers(n + float64(fmath.Round([...]float64{by.X, by.Y}[i%2])))
			}
			return []property.Setting{{Property: p.Name, Value: strings.Join(numbers, ", ")}}
		}
	}
}

func (c call) grab() error {
	c.client.grip = nil
	c.player.Pause()
	node, err := c.find(c.args[0])
	if err != nil {
		return err
	}
	start := mover(node, c.args[1])
	if start == nil {
		return fmt.Errorf("node %s has no %.40s to drag", node.ID(), cmp.Or(c.args[1], "position or rectangle"))
	}
	c.client.grip = &grip{node: node.ID(), move: start()}
	return nil
}

// drag moves what was grabbed. However many there are, they are one change to undo.
func (c call) drag() error {
	g := c.client.grip
	by, err := c.point()
	if err != nil || g == nil {
		return cmp.Or(err, errors.New("nothing is grabbed; grab ID comes first"))
	}
	node, err := c.find(g.node)
	if err != nil {
		return err
	}
	e := take.Edit{Node: g.node}
	for _, s := range g.move(by.Scale(1 / c.player.Run().Owner(g.node).Zoom())) {
		if e.Property, e.Value = s.Property, take.Text(s.Value); property.Of(node).Get(s.Property) == s.Value {
			continue
		}
		entry := c.before("the drag of " + node.Name)
		if err = c.apply(node, e); err != nil {
			break
		}
		if g.entry == nil || next(c.journal.undo) != &g.entry.change {
			g.entry = entry
			c.journal.record(entry)
		}
	}
	c.answerSet(e, err)
	return nil
}

// followUp finds out whether the game undoes an edit at once.
type followUp struct {
	run   *loop.Run
	edits []take.Edit // made at one tick of that run, each with the value that it left
	lost  *setting
	after *change // the last change when that was found
}

// setting names a node's property, and a value for it.
type setting struct {
	ID       string `json:"id"`
	Property string `json:"property"`
	Value    string `json:"value"`
}

func (f *followUp) expect(run *loop.Run, node *scene.Node, e take.Edit, was string) {
	if f.run != run || len(f.edits) > 0 && f.edits[0].Tick != run.Tick() {
		f.run, f.edits = run, nil
	}
	e.Property, _, _ = strings.Cut(e.Property, ".")
	e.Tick, e.Value = run.Tick(), take.Text(property.Of(node).Get(e.Property))
	f.edits = slices.DeleteFunc(f.edits, func(other take.Edit) bool { return sameProperty(e, other) })
	if string(e.Value) != was && !e.Hold {
		f.edits = append(f.edits, e)
	}
}

func sameProperty(a, b take.Edit) bool {
	return property.Setting{Node: a.Node, Property: a.Property}.Covers(settingOf(b))
}

func settingOf(e take.Edit) property.Setting {
	return property.Setting{Node: e.Node, Property: e.Property, Value: string(e.Value)}
}

// checkEdits looks a frame after some edits. One was lost if its property is just what it is in a run without them.
func (h *Host) checkEdits() {
	f, run := &h.followUp, h.player.Run()
	if len(f.edits) == 0 || f.run != run || run.Tick() < f.edits[0].Tick+loop.TicksPerFrame {
		return
	}
	value := func(run *loop.Run, e take.Edit) string {
		if node := run.Find(e.Node); node != nil {
			return property.Of(node).Get(e.Property)
		}
		return string(e.Value)
	}
	moved := slices.DeleteFunc(f.edits, func(e take.Edit) bool {
		return value(run, e) == string(e.Value) || run.Tick() > e.Tick+loop.TicksPerFrame
	})
	if f.edits = nil; len(moved) == 0 || !h.options.Inspecting {
		return
	}
	script := run.Script()
	script.Edits = slices.DeleteFunc(slices.Clone(script.Edits), func(e take.Edit) bool {
		return slices.ContainsFunc(moved, func(m take.Edit) bool { return m.Tick == e.Tick && sameProperty(m, e) })
	})
	twin, err := h.player.Session().WithScript(script).Start(loop.Mode{Muted: true})
	if err != nil || twin.StepTo(run.Tick()) != nil {
		return
	}
	for _, e := range moved {
		if value(twin, e) == value(run, e) {
			f.lost, f.after = &setting{e.Node, e.Property, string(e.Value)}, next(h.journal.undo)
		}
	}
}

// overwritten returns the edit that the game undid, until the next change.
func (h *Host) overwritten() *setting {
	if h.followUp.after != next(h.journal.undo) {
		return nil
	}
	return h.followUp.lost
}
