// Package scene is a tree of nodes with named properties, and the timers,
// tweens and springs that die with their node.
//
// A run has two trees. The properties of its rule nodes are the state that the
// game declares: they enter the state hash and can be edited in the inspector.
// Its cosmetic nodes are only for show.
//
// It imports gfx, physics and the packages below them.
package scene

import (
	"iter"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/physics"
)

type versioned = version.Holder //nolint:unused // embedded in Node for an unexported method, which the linter cannot follow

// Node is one thing in a game. Make one with [Node.Add]; every field is optional.
type Node struct {
	// Name is shown in the inspector. It is not part of the state hash.
	Name string
	// Update is called once a tick with the time step in seconds, after the
	// game's own Update, parents before children.
	Update func(dt float64)
	// Draw is called after the game's own Draw, parents first. It must change nothing.
	Draw func(c *gfx.Canvas)
	// Hidden keeps the node and its children from being drawn.
	Hidden bool
	// RealTime exempts the node and its children from hit-stop and slow motion.
	RealTime bool
	// Boxes tells the inspector where the node is. [Node.Attach] sets it.
	Boxes func() []Box
	// Source returns script text that would recreate the node as it is now, for
	// the inspector to offer after an edit.
	Source func() string

	tree      *tree
	id        int
	kind      string
	parent    *Node
	children  []*Node
	holder    //nolint:unused // property.Of reads it
	versioned //nolint:unused // version.Of reads it, on a root
	tasks     []*Task
	bodies    []physics.Body
	born      int // the tree's step count when the node was added
	disabled  bool
	removed   bool
	lostChild bool
}

// Box is an area that belongs to a node, in world coordinates.
type Box struct {
	Rect fmath.Rect
	// Kind picks its colour and toggle: "solid", "sensor", "test" or "area".
	Kind string
	// Property, if set, names the node's Rect property that moves when the box is dragged.
	Property string
}

type tree struct {
	root   *Node
	prefix string
	lastID int
	steps  int
}

// NewRoot starts a tree whose ids are prefix+"1", prefix+"2" and so on. A run
// makes its own roots; a game needs this only to test nodes on their own.
func NewRoot(name, prefix string) *Node {
	root := &Node{Name: name, kind: "root", id: 1, born: -1}
	root.tree = &tree{root: root, prefix: prefix, lastID: 1}
	return root
}

// Add makes a child of a kind that the game names, such as "ball". A node added
// while its tree is being stepped is first updated in the next step.
func (n *Node) Add(name, kind string) *Node {
	n.tree.lastID++
	child := &Node{Name: name, kind: kind, id: n.tree.lastID, tree: n.tree, parent: n, born: n.tree.steps, removed: n.removed}
	n.children = append(n.children, child)
	return child
}

// Remove ends the node and its children, with their timers and bodies. It may
// be called at any time, and more than once.
func (n *Node) Remove() {
	n.removed = true
	for _, body := range n.bodies {
		body.Remove()
	}
	for _, child := range n.children {
		child.Remove()
	}
	if n.parent != nil {
		n.parent.lostChild = true
	}
}

// Alive reports whether the node has not been removed.
func (n *Node) Alive() bool { return n != nil && !n.removed }

// ID returns the node's id, which is the same in every repeat of a run.
func (n *Node) ID() string { return n.tree.prefix + strconv.Itoa(n.id) }

// Kind returns the kind given to [Node.Add].
func (n *Node) Kind() string { return n.kind }

// Parent returns the node above, or nil for a root.
func (n *Node) Parent() *Node { return n.parent }

// Enabled reports whether the node and all above it are being updated. A game
// that moves things in its own Update should leave a disabled node alone.
func (n *Node) Enabled() bool { return !n.disabled && (n.parent == nil || n.parent.Enabled()) }

// SetEnabled holds or resumes the updates, timers and bodies of the node and its children.
// A held body keeps its contacts, and one that the game disabled stays so on resuming.
func (n *Node) SetEnabled(on bool) {
	n.disabled = !on
	for below := range n.All() {
		below.pauseBodies(!below.Enabled())
	}
}

// All yields the node and every living node below it, depth first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if n.removed {
		return true
	}
	if !yield(n) {
		return false
	}
	for _, child := range n.children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Step advances a tree from its root: by dt, or by realDt for RealTime nodes.
// A run steps its own trees.
func (n *Node) Step(dt, realDt float64) {
	n.tree.steps++
	n.step(dt, realDt)
}

func (n *Node) step(dt, realDt float64) {
	if n.removed || n.disabled || n.born == n.tree.steps {
		return
	}
	if n.RealTime {
		dt = realDt
	}
	if len(n.tasks) > 0 {
		n.stepTasks(dt)
	}
	if n.Update != nil && !n.removed {
		n.Update(dt)
	}
	for _, child := range n.children {
		child.step(dt, realDt)
	}
	if n.lostChild {
		n.lostChild = false
		n.children = slices.DeleteFunc(n.children, func(c *Node) bool { return c.removed })
	}
}
