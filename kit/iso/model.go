package iso

import (
	"fmt"
	"sync"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
	"github.com/retake-engine/retake/internal/kit/iso/trixel"
)

// Model is a box of coloured voxels. Any number of entities and runs may share
// one that no longer changes. A run may go on changing a model of its own, at
// the cost of one pass over its voxels in each frame that follows a change.
type Model struct {
	grid *solid.Grid

	mu      sync.Mutex // guards what follows
	sprite  *trixel.Sprite
	version int // of the grid, when the sprite was made
}

// NewModel returns an empty model with room for the voxels from one corner to
// the other, both included. Its voxel (0, 0, 0) goes at an entity's position.
// It panics if that is more than 1,024 voxels a side or 2²⁵ in all, or if a
// corner is more than 4,096 from the origin along an axis.
func NewModel(corner, opposite Point) *Model {
	a, b := lattice.Point(corner), lattice.Point(opposite)
	if world := lattice.BoxAt(lattice.Point{}).Grow(worldReach); !world.Contains(a) || !world.Contains(b) {
		panic(fmt.Sprintf("iso.NewModel: the corners %v and %v must be within %d voxels of the origin", a, b, worldReach))
	}
	box := lattice.BoxAt(a).Union(lattice.BoxAt(b))
	if err := solid.CheckSize(box.Size()); err != nil {
		panic("iso.NewModel: " + err.Error())
	}
	return &Model{grid: solid.NewGrid(box)}
}

// Bounds returns the model's lowest and highest corner, both of which are in it.
func (m *Model) Bounds() (lowest, highest Point) {
	box := m.grid.Box()
	return Point(box.Min), Point(box.Max.Sub(lattice.Diagonal(1)))
}

// At returns a voxel's colour, which is zero if it is empty or outside the model.
func (m *Model) At(p Point) gfx.Color { return colorOf(m.grid.At(lattice.Point(p))) }

// Set fills a voxel, or empties it if the colour has no alpha. Outside the model it does nothing.
func (m *Model) Set(p Point, c gfx.Color) { m.Fill(p, p, c) }

// Fill sets the voxels from one corner to the other, both included.
func (m *Model) Fill(corner, opposite Point, c gfx.Color) {
	var v solid.Voxel
	if c.A != 0 {
		v = voxelOf(c, false)
	}
	box := lattice.BoxAt(lattice.Point(corner)).Union(lattice.BoxAt(lattice.Point(opposite)))
	for p := range box.Intersect(m.grid.Box()).All() {
		m.grid.Set(p, v)
	}
}

// SetGlowing fills a voxel that shines, and lights what is within 12 voxels.
func (m *Model) SetGlowing(p Point, c gfx.Color) { m.grid.Set(lattice.Point(p), voxelOf(c, true)) }

// Stamp sets the voxels that a shape would fill at a position.
func (m *Model) Stamp(at Point, s Shape) {
	body := s.place(lattice.Point(at), 0, 0)
	for p := range body.Bounds.Intersect(m.grid.Box()).All() {
		if v := body.At(p); v != 0 {
			m.grid.Set(p, v)
		}
	}
}

func (m *Model) currentSprite() *trixel.Sprite {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sprite == nil || m.version != m.grid.Version() {
		m.sprite, m.version = trixel.NewSprite(m.grid), m.grid.Version()
	}
	return m.sprite
}
