package scene

import (
	"slices"

	"github.com/retake-engine/retake/internal/engine/pause"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/physics"
)

// Attach ties a body to the node. It is held and removed with the node, its
// shapes become the node's boxes, and its position, velocity, angle and spin
// become properties. A node may have several bodies; the properties are those
// of the last one attached.
func (n *Node) Attach(body physics.Body) {
	if version.Of(n.tree.root) < 2 {
		n.bodies = n.bodies[:0]
	}
	n.bodies = slices.DeleteFunc(n.bodies, func(b physics.Body) bool { return b == body || !b.Valid() })
	n.bodies = append(n.bodies, body)
	ExposeFunc(n, "position", body.Position, body.SetPosition)
	ExposeFunc(n, "velocity", body.Velocity, body.SetVelocity)
	ExposeFunc(n, "angle", body.Angle, body.SetAngle)
	ExposeFunc(n, "spin", body.Spin, body.SetSpin)
	n.Boxes = n.bodyBoxes
	if node := pause.NodeOf(body); node != nil {
		*node = n
	}
}

// NodeOf returns the node that a body was last attached to, or nil if there is
// none or the body was removed. It leads from a contact to the things that met.
func NodeOf(body physics.Body) *Node {
	if node := pause.NodeOf(body); node != nil && *node != nil {
		return (*node).(*Node)
	}
	return nil
}

func (n *Node) bodyBoxes() (boxes []Box) {
	for _, body := range n.bodies {
		for shape := range body.Shapes() {
			if !shape.Enabled() {
				continue
			}
			box := Box{Rect: shape.Bounds(), Kind: "sensor"}
			if shape.Solid() {
				box.Kind = "solid"
			}
			boxes = append(boxes, box)
		}
	}
	return boxes
}

func (n *Node) pauseBodies(paused bool) {
	for _, body := range n.bodies {
		if version.Of(n.tree.root) < 2 {
			body.SetEnabled(!paused)
		} else {
			pause.Body(body, paused)
		}
	}
}
