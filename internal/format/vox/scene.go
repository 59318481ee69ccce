package vox

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// transform turns and then moves a point: its part i is sign[i] times the old part axis[i], plus move[i].
type transform struct{ axis, sign, move [3]int }

func identity() transform { return transform{axis: [3]int{0, 1, 2}, sign: [3]int{1, 1, 1}} }

// after returns the transform that applies inner and then t.
func (t transform) after(inner transform) (both transform) {
	for i, from := range t.axis {
		both.axis[i] = inner.axis[from]
		both.sign[i] = t.sign[i] * inner.sign[from]
		both.move[i] = t.sign[i]*inner.move[from] + t.move[i]
	}
	return both
}

// node is a transform, a group or a shape of the scene graph.
type node struct {
	transform transform
	children  []int
	model     int // none, unless it is a shape
	layer     int
	hidden    bool
}

const none = -1

type placement struct {
	model     model
	transform transform
}

// readNode reads what all nodes start with.
func readNode(r *reader) (id int, n node) {
	id = r.int()
	return id, node{transform: identity(), model: none, layer: none, hidden: r.dictionary().get("_hidden") == "1"}
}

func (p *parser) readLayer(r *reader) error {
	if id, layer := readNode(r); layer.hidden && id != none {
		p.hiddenLayers[id] = true
	}
	return nil
}

func (p *parser) readGroup(r *reader) error {
	id, n := readNode(r)
	count := r.count(4)
	if count > MaxNodes {
		return fmt.Errorf("has %d children; the limit is %d", count, MaxNodes)
	}
	for range count {
		n.children = append(n.children, r.int())
	}
	p.nodes[id] = n
	return nil
}

func (p *parser) readShape(r *reader) error {
	id, n := readNode(r)
	if r.count(8) > 0 {
		n.model = r.int()
	}
	p.nodes[id] = n
	return nil
}

func (p *parser) readTransform(r *reader) (err error) {
	id, n := readNode(r)
	n.children = []int{r.int()}
	r.int() // reserved
	n.layer = r.int()
	if r.count(4) > 0 {
		frame := r.dictionary()
		n.transform, err = parseTransform(frame.get("_r"), frame.get("_t"))
	}
	p.nodes[id] = n
	return err
}

func parseTransform(rotation, translation string) (transform, error) {
	t := identity()
	if rotation != "" {
		// Two bits for the first row's axis, two for the second's, and then a sign for each row.
		bits, err := strconv.ParseUint(strings.TrimSpace(rotation), 10, 8)
		first, second := int(bits&3), int(bits>>2&3)
		if err != nil || first == second || max(first, second) > 2 {
			return t, fmt.Errorf("has the rotation %.20q, which is not one", rotation)
		}
		t.axis = [3]int{first, second, 3 - first - second}
		for i := range t.sign {
			t.sign[i] = 1 - 2*int(bits>>(4+i)&1)
		}
	}
	if translation != "" {
		if _, err := fmt.Sscanf(translation, "%d %d %d", &t.move[0], &t.move[1], &t.move[2]); err != nil || !t.near() {
			return t, fmt.Errorf("has the position %.40q, which is not three whole numbers within ±%d", translation, MaxOffset)
		}
	}
	return t, nil
}

func (t transform) near() bool {
	return max(t.move[0], t.move[1], t.move[2]) <= MaxOffset && min(t.move[0], t.move[1], t.move[2]) >= -MaxOffset
}

func (p *parser) placeAll() error {
	switch {
	case len(p.models) == 0:
		return errors.New("the file has no model")
	case len(p.nodes) > 0:
		return p.walk(0, identity(), 0)
	case p.frames:
		p.models = p.models[:1]
	}
	// With no scene graph to say otherwise, the models stand in a row.
	const gap = 2
	left := 0
	for _, m := range p.models {
		t := identity()
		t.move = [3]int{left + m.size[0]/2, m.size[1] / 2, m.size[2] / 2}
		if err := p.place(m, t); err != nil {
			return err
		}
		left += m.size[0] + gap
	}
	return nil
}

func (p *parser) walk(id int, outer transform, depth int) error {
	n, ok := p.nodes[id]
	switch p.visits++; {
	case !ok:
		return fmt.Errorf("the file is damaged: its scene needs node %d, which it lacks", id)
	case depth > MaxDepth:
		return fmt.Errorf("the scene contains itself, or its groups are more than %d deep", MaxDepth)
	case p.visits > MaxNodes:
		return fmt.Errorf("the scene is too large: it has more than %d nodes", MaxNodes)
	case n.hidden || p.hiddenLayers[n.layer]:
		p.hides = true
		return nil
	case n.model < none || n.model >= len(p.models):
		return fmt.Errorf("the file is damaged: node %d shows model %d, and there are %d", id, n.model, len(p.models))
	case n.model != none:
		return p.place(p.models[n.model], outer)
	}
	for _, child := range n.children {
		if err := p.walk(child, outer.after(n.transform), depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) place(m model, t transform) error {
	if p.voxels += len(m.voxels) / 4; p.voxels > MaxVoxels {
		return fmt.Errorf("the scene is too large: it has more than %d voxels; hide or remove some models", MaxVoxels)
	}
	if !t.near() {
		return fmt.Errorf("the scene is too large: a model lies more than %d voxels from the origin", MaxOffset)
	}
	p.placed = append(p.placed, placement{m, t})
	return nil
}

// Voxel is a place in the scene, and an index into the palette.
type Voxel struct {
	X, Y, Z int
	Color   uint8
}

// Voxels yields every voxel of every model that is not hidden. Models may overlap.
func (f *File) Voxels() iter.Seq[Voxel] {
	return func(yield func(Voxel) bool) {
		for _, p := range f.placed {
			// A model turns about the corner of its voxel size/2, so a flipped axis moves by one.
			t := p.transform
			for i, from := range t.axis {
				t.move[i] += -t.sign[i]*(p.model.size[from]/2) + min(t.sign[i], 0)
			}
			for v := p.model.voxels; len(v) >= 4; v = v[4:] {
				x := t.sign[0]*int(v[t.axis[0]]) + t.move[0]
				y := t.sign[1]*int(v[t.axis[1]]) + t.move[1]
				z := t.sign[2]*int(v[t.axis[2]]) + t.move[2]
				if v[3] != 0 && !yield(Voxel{x, y, z, v[3]}) {
					return
				}
			}
		}
	}
}
