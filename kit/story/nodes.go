package story

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"path"

	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/vm"
	"github.com/retake-engine/retake/scene"
)

// maxProperties is how many variables one node lists. The rest share one digest,
// so that they still enter the state hash.
const maxProperties = 512

// machineNodes mirrors the machine in the scene tree, for the inspector and the state hash.
type machineNodes struct {
	machine *vm.Machine
	root    *scene.Node
	globals *variableNode
	frames  []*variableNode
}

type variableNode struct {
	node      *scene.Node
	variables *vm.Variables
	listed    int
	edited    []string // an instruction for each variable that was edited
}

func newMachineNodes(root *scene.Node, m *vm.Machine, asleep *int) *machineNodes {
	n := &machineNodes{machine: m, root: root.Add("machine", "machine")}
	scene.ExposeFunc(n.root, "offset", func() string { return m.Current().String() }, nil)
	scene.ExposeFunc(n.root, "steps", func() int { return m.Steps }, nil)
	scene.Expose(n.root, "asleep", asleep)
	n.globals = &variableNode{node: n.root.Add("globals", "variables"), variables: &m.Globals}
	n.sync()
	return n
}

// sync catches up with the calls, returns and new variables since the last wait.
func (n *machineNodes) sync() {
	frames, same := n.machine.Frames, 0
	for same < min(len(frames), len(n.frames)) && n.frames[same].variables == &frames[same].Locals {
		same++
	}
	for _, gone := range n.frames[same:] {
		gone.node.Remove()
	}
	n.frames = n.frames[:same]
	for _, frame := range frames[same:] {
		node := n.root.Add(path.Base(frame.Script.Name), "script")
		scene.ExposeFunc(node, "next_offset", func() string { return frame.Offset.String() }, nil)
		n.frames = append(n.frames, &variableNode{node: node, variables: &frame.Locals})
	}
	n.globals.sync()
	for _, frame := range n.frames {
		frame.sync()
	}
}

func (n *variableNode) sync() {
	for ; n.listed < min(len(n.variables.All), maxProperties+1); n.listed++ {
		if n.listed == maxProperties {
			scene.ExposeFunc(n.node, "others", n.digest, nil)
		} else {
			n.expose(n.variables.All[n.listed])
		}
	}
}

func (n *variableNode) expose(v *vm.Variable) {
	name := fmt.Sprintf("%v-%#x", v.Name.Kind, v.Name.Value)
	switch {
	case v.Name.Kind.IsPointer():
		scene.ExposeFunc(n.node, name, func() string { return v.Target().String() }, nil)
	case v.Value.Type == sys4.String:
		scene.ExposeFunc(n.node, name, func() string { return v.Value.Text }, func(text string) {
			v.Value.Text = text
			n.noteEdit(v, quote(text))
		})
	case v.Value.Type == sys4.Float:
		scene.ExposeFunc(n.node, name, func() float64 { return float64(v.Value.Float) }, func(f float64) {
			v.Value = vm.Float(float32(f))
			n.noteEdit(v, floatText(v.Value.Float))
		})
	default:
		scene.ExposeFunc(n.node, name, func() int { return int(v.Value.Int) }, func(i int) {
			v.Value.Int = int32(i)
			n.noteEdit(v, fmt.Sprint(i))
		})
	}
}

func (n *variableNode) digest() string {
	others, hash := n.variables.All[maxProperties:], fnv.New64a()
	var b []byte
	for _, v := range others {
		b = sys4.AppendWords(b[:0], uint32(v.Name.Kind), v.Name.Value, uint32(v.Target().Kind), v.Target().Value,
			uint32(v.Value.Int), math.Float32bits(v.Value.Float))
		b = append(binary.AppendUvarint(b, uint64(len(v.Value.Text))), v.Value.Text...)
		hash.Write(b)
	}
	return fmt.Sprintf("%d more, with the digest %016x", len(others), hash.Sum64())
}
