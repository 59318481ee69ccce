package live

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

const maxBreakpoints = 256

// breakpoint waits for an event, or for a node to touch another.
type breakpoint struct {
	event, node string
	touching    []touch // before the tick in progress
}

// touch is a box of the watched node on a box of another.
type touch struct {
	other        *scene.Node
	mine, theirs string // the boxes' kinds
}

func (b breakpoint) String() string {
	if b.node != "" {
		return "overlap " + b.node
	}
	return b.event
}

func parseBreakpoint(text string) breakpoint {
	text = strings.ToLower(text)
	switch word, rest := cutWord(text); {
	case word == "overlap" && rest != "":
		return breakpoint{node: rest}
	case word == "event" && rest != "":
		return breakpoint{event: rest}
	}
	return breakpoint{event: text}
}

func (c call) addBreakpoint() error {
	b := parseBreakpoint(c.args[0])
	if strings.EqualFold(c.args[0], "overlap") {
		return errors.New("usage: break overlap ID; for an event of that name, break event overlap")
	}
	if b.node != "" {
		node, err := c.find(b.node)
		if err != nil {
			return err
		}
		if node.Boxes == nil {
			return fmt.Errorf("node %s has no boxes", b.node)
		}
	}
	if c.breaks.remove(b); len(c.breaks.list) == maxBreakpoints {
		return fmt.Errorf("there can be no more than %d breakpoints", maxBreakpoints)
	}
	c.breaks.list, c.breaks.run = append(c.breaks.list, b), nil
	if b.node == "" && c.client.kind == Browser {
		c.hintAtEvent(b.event)
	}
	return nil
}

// hintAtEvent tells a page of a breakpoint on an event that has never happened, which may be misspelt.
func (c call) hintAtEvent(name string) {
	c.history.update(c.player)
	var seen []string
	for _, e := range c.history.events {
		if !slices.Contains(seen, strings.ToLower(e.Type)) {
			seen = append(seen, strings.ToLower(e.Type))
		}
	}
	if !slices.Contains(seen, name) {
		c.client.send(struct {
			Type    string `json:"type"`
			Message string `json:"message"`
		}{"note", "The breakpoint is set, but so far this is an " + asset.Unknown("event", name, seen).Error()})
	}
}

func (c call) removeBreakpoint() error {
	if c.args[0] == "" {
		c.breaks.list = nil
	} else if !c.breaks.remove(parseBreakpoint(c.args[0])) {
		return fmt.Errorf("there is no breakpoint %.40q", c.args[0])
	}
	return nil
}

type breakpoints struct {
	list []breakpoint
	// run and tick are the moment that the touches were last noted at.
	run  *loop.Run
	tick int
}

func (bs *breakpoints) remove(b breakpoint) bool {
	before := len(bs.list)
	bs.list = slices.DeleteFunc(bs.list, func(other breakpoint) bool { return other.String() == b.String() })
	return len(bs.list) < before
}

// prepare notes what is touching before a tick, unless the last tick left that known.
func (bs *breakpoints) prepare(run *loop.Run) {
	if bs.run == run && bs.tick == run.Tick() {
		return
	}
	for i := range bs.list {
		bs.list[i].touching = touches(run, bs.list[i].node)
	}
}

// checkBreakpoints reports whether the tick that just ran hit a breakpoint, and tells the clients.
func (h *Host) checkBreakpoints() (pause bool) {
	run := h.player.Run()
	var hit *breakMessage
	defer func() {
		if value := recover(); value != nil {
			h.broadcast(errorMessage{Type: "error", Command: "break", Message: fmt.Sprint("the game panicked: ", value)})
			pause = true
		}
	}()
	for i := range h.breaks.list {
		b := &h.breaks.list[i]
		if about, ok := b.reached(run); ok && hit == nil {
			hit = &breakMessage{Type: "break", Tick: run.Tick(), Reason: b.String(), Node: about}
		}
	}
	h.breaks.run, h.breaks.tick = run, run.Tick()
	if hit != nil {
		h.broadcast(hit)
	}
	return hit != nil
}

// reached looks at the tick that just ran, and returns the id of the other node concerned, if any.
func (b *breakpoint) reached(run *loop.Run) (about string, ok bool) {
	if b.node == "" {
		return justHappened(run, b.event, "")
	}
	before := b.touching
	b.touching = touches(run, b.node)
	for _, t := range b.touching {
		if !slices.Contains(before, t) {
			return t.other.ID(), true
		}
	}
	// A box that a touch has taken away, as a stomp does, is gone before the tick ends.
	_, touched := justHappened(run, "overlap", b.node)
	return "", touched || bounced(run, b.node)
}

// justHappened looks for an event of the last tick, about one node or, given "", about any.
func justHappened(run *loop.Run, event, node string) (about string, ok bool) {
	for _, e := range slices.Backward(run.Events()) {
		if e.Tick < run.Tick()-1 {
			break
		}
		if strings.EqualFold(e.Type, event) && (node == "" || e.Node == node) {
			return e.Node, true
		}
	}
	return "", false
}

// touches lists the overlaps of a node's boxes with those of any node that is neither above nor below it.
func touches(run *loop.Run, id string) (all []touch) {
	node := findBoxed(run, id)
	if node == nil {
		return nil
	}
	boxes := node.Boxes()
	for other := range run.Owner(id).Root().All() {
		if other.Boxes == nil || within(node, other) || within(other, node) {
			continue
		}
		for _, theirs := range other.Boxes() {
			for _, mine := range boxes {
				if mine.Rect.Overlaps(theirs.Rect) {
					all = append(all, touch{other, mine.Kind, theirs.Kind})
				}
			}
		}
	}
	return all
}

// bounced reports whether one of a node's physics shapes began a contact. Solid
// shapes part within the tick, so no comparison of boxes between ticks would see it.
func bounced(run *loop.Run, id string) bool {
	node := findBoxed(run, id)
	if node == nil {
		return false
	}
	boxes := node.Boxes()
	mine := func(s physics.Shape) bool {
		return slices.ContainsFunc(boxes, func(b scene.Box) bool { return b.Rect == s.Bounds() })
	}
	return slices.ContainsFunc(run.Owner(id).World().Contacts(), func(c physics.Contact) bool {
		return c.Begin && (mine(c.A) || mine(c.B))
	})
}

func findBoxed(run *loop.Run, id string) *scene.Node {
	if id == "" {
		return nil
	}
	if node := run.Find(id); node != nil && node.Boxes != nil {
		return node
	}
	return nil
}

func within(node, ancestor *scene.Node) bool {
	for node != nil && node != ancestor {
		node = node.Parent()
	}
	return node != nil
}
