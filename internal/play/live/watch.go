package live

import (
	"image"
	"iter"
	"time"

	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/scene"
)

const (
	statsEvery = time.Second / 4
	treeEvery  = time.Second / 2
)

// keepPosted sends a client the reports that have fallen due. One that has
// fallen behind in its reading misses them.
func (h *Host) keepPosted(c *Client, now time.Time, picture *image.RGBA) {
	if c.watching && due(&c.nextStats, now, statsEvery) && !c.behind() {
		c.send(h.stats())
	}
	if c.watching && due(&c.nextTree, now, treeEvery) && !c.behind() {
		h.sendTree(c)
	}
	if c.wantsFrame {
		h.sendFrame(c, picture)
	}
}

// due reports whether *next has come, and moves it on without drifting or making up for a stall.
func due(next *time.Time, now time.Time, every time.Duration) bool {
	if now.Before(*next) {
		return false
	}
	if *next = next.Add(every); next.Before(now) {
		*next = now.Add(every)
	}
	return true
}

// allNodes yields the rule nodes and then the cosmetic ones, depth first.
func allNodes(run *loop.Run) iter.Seq[*scene.Node] {
	return func(yield func(*scene.Node) bool) {
		fx, _ := run.Cosmetics()
		for _, root := range [...]*scene.Node{run.Root(), fx.Root} {
			for node := range root.All() {
				if !yield(node) {
					return
				}
			}
		}
	}
}

func (h *Host) stats() statsMessage {
	run := h.player.Run()
	s := h.profile.summary()
	s.Type, s.Paused, s.Tick, s.Bodies = "stats", h.player.Paused(), run.Tick(), run.World().Len()
	for node := range allNodes(run) {
		s.Nodes++
		s.Tweens += node.Tasks()
		if loop.Visible(node) {
			s.Drawn++
		}
	}
	return s
}

func (h *Host) sendTree(c *Client) {
	run := h.player.Run()
	tree := treeMessage{Type: "tree", Scene: run.Root().Name}
	for node := range allNodes(run) {
		entry := treeNode{ID: node.ID(), Name: node.Name, Type: node.Kind(), Visible: !node.Hidden, Disabled: !node.Enabled()}
		if node.Parent() != nil {
			entry.Parent = node.Parent().ID()
		}
		tree.Nodes = append(tree.Nodes, entry)
	}
	c.send(tree)
	h.sendSelected(c)
}

// sendSelected sends nothing while the node is gone. It stays selected, since a seek may bring it back.
func (h *Host) sendSelected(c *Client) {
	if node := h.selected(c); node != nil {
		c.send(describeNode(node))
	}
}

func (h *Host) selected(c *Client) *scene.Node {
	if c.selected == "" {
		return nil
	}
	return h.player.Run().Find(c.selected)
}

func describeNode(node *scene.Node) *nodeMessage {
	m := &nodeMessage{
		Type: "node", ID: node.ID(), Name: node.Name, Properties: []nodeProperty{},
		Kind: node.Kind(), Enabled: node.Enabled(), Visible: !node.Hidden,
	}
	for _, p := range property.Of(node).Describe() {
		m.Properties = append(m.Properties, nodeProperty{p.Name, p.Value, p.Type, p.ReadOnly})
	}
	if node.Source != nil {
		m.Source = node.Source()
	}
	return m
}
