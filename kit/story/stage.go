package story

import (
	"fmt"
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/kit/story/compose"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
	"github.com/retake-engine/retake/scene"
)

const maxSlotPixels = 1 << 28 // in all slots together

// stage is the slots, and the nodes of the handles that show parts of them.
type stage struct {
	model       *compose.Stage
	pictures    *library.Resolver
	rules       int
	slots       [vm.Slots]*slot
	pixels      int
	nodeOf      map[*compose.Handle]*scene.Node
	slotNodes   *scene.Node
	handleNodes *scene.Node
	// spare is for cross-fades and captures. Nothing in it can change a picture.
	spare map[int]*gfx.Canvas // by density
}

type slot struct {
	node *scene.Node
	texture
}

// texture is what a slot holds. Its zero value is nothing.
type texture struct {
	id, file string
	key      int
	size     image.Point
	sprite   *gfx.Sprite // nil if blank, or if painted is newer
	painted  *image.RGBA // nil until it is painted on
}

func (t texture) pixels() int {
	if t.sprite == nil && t.painted == nil {
		return 0
	}
	return t.size.X * t.size.Y
}

func newStage(root *scene.Node, files *library.Resolver, model *compose.Stage, rules int) *stage {
	st := &stage{
		model: model, pictures: files, rules: rules, nodeOf: map[*compose.Handle]*scene.Node{}, spare: map[int]*gfx.Canvas{},
		slotNodes: root.Add("slots", "group"), handleNodes: root.Add("handles", "group"),
	}
	model.Made, model.Erased = st.addNode, func(h *compose.Handle) {
		st.nodeOf[h].Remove()
		delete(st.nodeOf, h)
	}
	return st
}

func vec(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }

func (st *stage) put(number int, t texture) error {
	s := st.slots[number]
	if s == nil {
		s = &slot{node: st.slotNodes.Add(fmt.Sprintf("slot %d", number), "slot")}
		scene.ExposeFunc(s.node, "slot", func() int { return number }, nil)
		scene.ExposeFunc(s.node, "id", func() string { return s.id }, nil)
		scene.ExposeFunc(s.node, "file", func() string { return s.file }, nil)
		scene.ExposeFunc(s.node, "key", func() int { return s.key }, nil)
		scene.ExposeFunc(s.node, "size", func() fmath.Vec { return vec(s.size) }, nil)
		st.slots[number] = s
	}
	if st.pixels += t.pixels() - s.pixels(); st.pixels > maxSlotPixels {
		return fmt.Errorf("the slots hold more than %d pixels; release some", maxSlotPixels)
	}
	s.texture = t
	return nil
}

func (st *stage) CreateTexture(slot int, size image.Point) error {
	return st.put(slot, texture{key: -1, size: size})
}

func (st *stage) SetTexture(id vm.ID, slot, key int) error {
	sprite, err := st.pictures.Texture(id, key)
	if err != nil {
		return err
	}
	t := texture{id: id.String(), file: st.pictures.Name(id), key: key, sprite: sprite}
	if sprite != nil {
		t.size = sprite.Size()
	}
	return st.put(slot, t)
}

func (st *stage) ReleaseTexture(slot int) error { return st.put(slot, texture{key: -1}) }

func (st *stage) TextureSize(slot int) (image.Point, error) {
	if s := st.slots[slot]; s != nil {
		return s.size, nil
	}
	return image.Point{}, nil
}

// DrawTexture has nothing to add to what the machine has done to the model.
func (st *stage) DrawTexture(vm.Draw) error { return nil }

func (st *stage) addNode(h *compose.Handle) {
	node := st.handleNodes.Add(fmt.Sprintf("handle %d", h.Number), "handle")
	st.nodeOf[h] = node
	scene.ExposeFunc(node, "handle", func() int { return h.Number }, nil)
	scene.ExposeFunc(node, "slot", func() int { return h.Slot }, func(slot int) { h.Slot = min(max(slot, 0), vm.Slots-1) })
	scene.Expose(node, "from", &h.From)
	scene.Expose(node, "to", &h.To)
	now := func(p compose.Part) compose.Value { return h.Tracks[p].At(compose.Picture, st.model.Now) }
	if st.rules >= 2 {
		scene.ExposeFunc(node, "anchor", func() fmath.Vec { return h.Anchor }, nil)
		scene.ExposeFunc(node, "offset", func() fmath.Vec { return now(compose.Offset).Vec() }, nil)
		scene.ExposeFunc(node, "scale", func() fmath.Vec { return now(compose.Scale).Vec() }, nil)
		scene.ExposeFunc(node, "angle", func() float64 { return now(compose.Angle)[0] }, nil)
		scene.ExposeFunc(node, "tint", func() gfx.Color { return colorOf(now(compose.Tint)) }, nil)
	}
	node.Boxes = func() []scene.Box { return []scene.Box{{Rect: h.To, Kind: "area", Property: "to"}} }
	node.Source = func() string {
		size := h.To.Size()
		return fmt.Sprintf("draw-texture %d %d %.0f %.0f %.0f %.0f %.0f %.0f", h.Number, h.Slot, h.From.X, h.From.Y, size.X, size.Y, h.To.Min.X, h.To.Min.Y)
	}
}

func colorOf(tint compose.Value) gfx.Color {
	level := func(i int) uint8 { return uint8(fmath.Round(tint[i])) }
	return gfx.Color{R: level(0), G: level(1), B: level(2), A: level(3)}
}
