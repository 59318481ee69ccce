package live

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/play/player"
	"github.com/retake-engine/retake/scene"
)

// markRadius is half the size of the box that stands in for a node with only a position.
const markRadius = 8

// frameMessage is all that an editor needs to draw its controls over one picture.
type frameMessage struct {
	Type        string       `json:"type"`
	Tick        int          `json:"tick"`
	Paused      bool         `json:"paused"`
	Ended       bool         `json:"ended"`
	Typing      bool         `json:"typing,omitempty"`
	Speed       float64      `json:"speed"`
	Width       int          `json:"width"`
	Height      int          `json:"height"`
	Density     int          `json:"density,omitempty"` // of the pixels sent, in the smooth look
	Zoom        hundredths   `json:"zoom"`
	Shown       []string     `json:"shown"`
	Breakpoints []string     `json:"breakpoints"`
	Problem     string       `json:"problem"`
	Ahead       int          `json:"ahead,omitempty"`  // how many later ticks are known
	Edited      int          `json:"edited,omitempty"` // how many properties have an edit that no file holds
	Undo        *change      `json:"undo,omitempty"`
	Redo        *change      `json:"redo,omitempty"`
	Overwritten *setting     `json:"overwritten,omitempty"`
	Held        []setting    `json:"held,omitempty"`
	Node        *nodeMessage `json:"node"`
	Boxes       []screenBox  `json:"boxes"` // of the selected node
}

// screenBox is a scene.Box in the game's pixels, from the corner of the picture.
type screenBox struct {
	Rect     [4]hundredths `json:"rect"`
	Kind     string        `json:"kind"`
	Property string        `json:"property,omitempty"`
}

// sendFrame answers "frame", unless nothing has changed since the last answer.
func (h *Host) sendFrame(c *Client, picture *image.RGBA) {
	run := h.player.Run()
	owner := run.Owner(c.selected)
	m := frameMessage{
		Type: "frame", Tick: run.Tick(), Paused: h.player.Paused(), Ended: run.Ended(), Typing: run.Typing(), Speed: h.player.Speed,
		Width: run.Size().X, Height: run.Size().Y, Zoom: hundredths(owner.Zoom()),
		Shown: []string{}, Breakpoints: []string{}, Problem: h.problem(), Boxes: []screenBox{},
		Ahead: h.known() - run.Tick(), Edited: len(h.unsavedEdits()),
		Undo: next(h.journal.undo), Redo: next(h.journal.redo), Overwritten: h.overwritten(),
	}
	for _, e := range run.Holds() {
		m.Held = append(m.Held, setting{e.Node, e.Property, string(e.Value)})
	}
	if s := h.player.Session(); s.Smooth() {
		m.Density = s.Density()
	}
	for _, style := range overlays() {
		if h.player.Show&style.Overlay != 0 {
			m.Shown = append(m.Shown, style.Kind)
		}
	}
	for _, b := range h.breaks.list {
		m.Breakpoints = append(m.Breakpoints, b.String())
	}
	if node := h.selected(c); node != nil {
		m.Node = describeNode(node)
		for _, box := range boxesOf(node) {
			if rect, shown := owner.OnScreen(box.Rect); shown {
				m.Boxes = append(m.Boxes, screenBox{corners(rect), box.Kind, box.Property})
			}
		}
	}
	data, newPixels := encode(m), c.kind == Browser && !bytes.Equal(picture.Pix, c.lastPixels)
	if !newPixels && bytes.Equal(data, c.lastFrame) {
		return
	}
	c.wantsFrame, c.lastFrame = false, data
	if newPixels {
		c.lastPixels = slices.Clone(picture.Pix)
		c.queue(Reply{Data: c.lastPixels, Pixels: true})
	}
	c.queue(Reply{Data: data})
}

// boxesOf returns a node's boxes or, if it has none, a small one round its position.
func boxesOf(node *scene.Node) []scene.Box {
	if node.Boxes != nil {
		if boxes := node.Boxes(); len(boxes) > 0 {
			return boxes
		}
	}
	for _, p := range property.Of(node).Describe() {
		var at fmath.Vec
		if p.Name != "position" || p.Type != "vector" {
			continue
		}
		if _, err := fmt.Sscanf(p.Value, "%g, %g", &at.X, &at.Y); err == nil {
			return []scene.Box{{Rect: fmath.Rect{Min: at, Max: at}.Grow(markRadius), Kind: "position"}}
		}
	}
	return nil
}

// pick selects the visible rule node at a point of the picture: of those with a box there, the one whose box's centre is nearest.
func (c call) pick() error {
	at, err := c.point()
	if err != nil {
		return err
	}
	nearest := math.Inf(1)
	c.client.selected = ""
	for _, run := range c.player.Run().All() {
		for node := range run.Root().All() {
			if !loop.Visible(node) {
				continue
			}
			for _, box := range boxesOf(node) {
				rect, shown := run.OnScreen(box.Rect)
				if distance := rect.Center().Sub(at).Len(); shown && rect.Contains(at) && distance < nearest {
					nearest, c.client.selected = distance, node.ID()
				}
			}
		}
	}
	c.sendSelected(c.client)
	c.client.send(struct {
		Type string `json:"type"`
		ID   string `json:"id"`
	}{"pick", c.client.selected})
	return nil
}

// describeGame sends what does not change as the game plays.
func (c call) describeGame() error {
	type action struct {
		Name string   `json:"name"`
		Keys []string `json:"keys"`
	}
	type shape struct {
		Kind  string `json:"kind"`
		Color string `json:"color"`
	}
	s := c.player.Session()
	script, _ := scriptOf(c.player.Run())
	m := struct {
		Type    string   `json:"type"`
		Name    string   `json:"name"`
		Label   string   `json:"label"`
		Seed    string   `json:"seed"` // as text, because it may not fit a JavaScript number
		Actions []action `json:"actions"`
		Shapes  []shape  `json:"shapes"`
		Script  bool     `json:"script,omitempty"`
	}{"game", s.Spec().Name, s.Spec().Label, strconv.FormatUint(s.Script().Seed, 10), []action{}, nil, script != nil}
	for _, a := range s.Spec().Actions {
		keys := make([]string, len(a.Keys))
		for i, key := range a.Keys {
			keys[i], _ = player.Binding(key)
		}
		m.Actions = append(m.Actions, action{a.Name, keys})
	}
	for _, style := range overlays() {
		m.Shapes = append(m.Shapes, shape{style.Kind, fmt.Sprintf("#%02x%02x%02x", style.Color.R, style.Color.G, style.Color.B)})
	}
	c.client.send(m)
	return nil
}
