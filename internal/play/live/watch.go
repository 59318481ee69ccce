package live

import (
	"cmp"
	"image"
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

// eachNode visits a run's rule nodes, then the runs inside it, then its cosmetic nodes, depth first.
// An inner run hangs from the outer run's root, and its cosmetics from its own.
func eachNode(run *loop.Run, outer *scene.Node, visit func(node, parent *scene.Node)) {
	tree := func(root, above *scene.Node) {
		for node := range root.All() {
			visit(node, cmp.Or(node.Parent(), above))
		}
	}
	tree(run.Root(), outer)
	for inner := range run.Inners() {
		eachNode(inner, run.Root(), visit)
	}
	if fx, _ := run.Cosmetics(); outer == nil {
		tree(fx.Root, nil)
	} else {
		tree(fx.Root, run.Root())
	}
}

func (h *Host) stats() statsMessage {
	run := h.player.Run()
	s := h.profile.summary()
	s.Type, s.Paused, s.Tick = "stats", h.player.Paused(), run.Tick()
	for _, r := range run.All() {
		s.Bodies += r.World().Len()
	}
	eachNode(run, nil, func(node, _ *scene.Node) {
		s.Nodes++
		s.Tweens += node.Tasks()
		if loop.Visible(node) {
			s.Drawn++
		}
	})
	return s
}

func (h *Host) sendTree(c *Client) {
	run := h.player.Run()
	tree := treeMessage{Type: "tree", Scene: run.Root().Name}
	eachNode(run, nil, func(node, parent *scene.Node) {
		entry := treeNode{ID: node.ID(), Name: node.Name, Type: node.Kind(), Visible: !node.Hidden, Disabled: !node.Enabled()}
		if parent != nil {
			entry.Parent = parent.ID()
		}
		tree.Nodes = append(tree.Nodes, entry)
	})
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
		Kind: node.Kind(), Enabled: node.Enabled(), Visible: !node.Hidden, Movable: mover(node, "") != nil, Removable: removable(node),
	}
	for _, p := range property.Of(node).Describe() {
		m.Properties = append(m.Properties, nodeProperty{p.Name, p.Value, p.Type, p.ReadOnly})
	}
	if node.Source != nil {
		m.Source = node.Source()
	}
	return m
}
