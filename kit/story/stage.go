package story

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
	"github.com/retake-engine/retake/scene"
)

const (
	maxHandles    = 4096
	maxSlotPixels = 1 << 28 // in all slots together
)

// stage is the slots, and the handles that show parts of them.
type stage struct {
	files       *library.Resolver
	slots       [vm.Slots]*slot
	pixels      int
	handles     []*handle // by number
	slotNodes   *scene.Node
	handleNodes *scene.Node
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
	sprite   *gfx.Sprite // nil if blank
}

func (t texture) pixels() int {
	if t.sprite == nil {
		return 0
	}
	return t.size.X * t.size.Y
}

type handle struct {
	node   *scene.Node
	number int
	slot   int
	from   fmath.Vec
	to     fmath.Rect
}

func newStage(root *scene.Node, files *library.Resolver) *stage {
	return &stage{files: files, slotNodes: root.Add("slots", "group"), handleNodes: root.Add("handles", "group")}
}

func vec(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }

func (st *stage) fill(number int, t texture) error {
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
	return st.fill(slot, texture{key: -1, size: size})
}

func (st *stage) SetTexture(id vm.ID, slot, key int) error {
	sprite, err := st.files.Texture(id, key)
	if err != nil {
		return err
	}
	t := texture{id: id.String(), file: st.files.Name(id), key: key, sprite: sprite}
	if sprite != nil {
		t.size = sprite.Size()
	}
	return st.fill(slot, t)
}

func (st *stage) ReleaseTexture(slot int) error { return st.fill(slot, texture{key: -1}) }

func (st *stage) TextureSize(slot int) (image.Point, error) {
	if s := st.slots[slot]; s != nil {
		return s.size, nil
	}
	return image.Point{}, nil
}

func (st *stage) DrawTexture(d vm.Draw) error {
	i, found := slices.BinarySearchFunc(st.handles, d.Handle, func(h *handle, number int) int { return cmp.Compare(h.number, number) })
	if !found {
		if len(st.handles) == maxHandles {
			return fmt.Errorf("more than %d handles are in use", maxHandles)
		}
		st.handles = slices.Insert(st.handles, i, st.newHandle(d.Handle))
	}
	h := st.handles[i]
	h.slot, h.from = d.Slot, vec(d.From)
	h.to = fmath.Rect{Min: vec(d.To), Max: vec(d.To).Add(vec(d.Size))}
	return nil
}

func (st *stage) newHandle(number int) *handle {
	h := &handle{number: number, node: st.handleNodes.Add(fmt.Sprintf("handle %d", number), "handle")}
	scene.ExposeFunc(h.node, "handle", func() int { return number }, nil)
	scene.ExposeFunc(h.node, "slot", func() int { return h.slot }, func(slot int) { h.slot = min(max(slot, 0), vm.Slots-1) })
	scene.Expose(h.node, "from", &h.from)
	scene.Expose(h.node, "to", &h.to)
	h.node.Boxes = func() []scene.Box { return []scene.Box{{Rect: h.to, Kind: "area", Property: "to"}} }
	h.node.Source = func() string {
		size := h.to.Size()
		return fmt.Sprintf("draw-texture %d %d %.0f %.0f %.0f %.0f %.0f %.0f", number, h.slot, h.from.X, h.from.Y, size.X, size.Y, h.to.Min.X, h.to.Min.Y)
	}
	return h
}

// draw composites the handles in rising order, from what their slots hold now.
func (st *stage) draw(c *gfx.Canvas) {
	for _, h := range st.handles {
		s, size := st.slots[h.slot], h.to.Size()
		if s == nil || min(size.X, size.Y) <= 0 || !loop.Visible(h.node) || !loop.Visible(s.node) {
			continue
		}
		c.Push()
		c.Clip(h.to)
		c.Sprite(s.sprite, h.to.Min.Sub(h.from), gfx.SpriteOptions{})
		c.Pop()
	}
}
