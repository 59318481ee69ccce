package iso

import (
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/kit/iso/fog"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
	"github.com/retake-engine/retake/internal/kit/iso/trixel"
	"github.com/retake-engine/retake/scene"
)

// Canvas is one of a scene's pictures, which are laid over each other.
type Canvas int

// The canvases. Only World has light, fog and a camera. On the others, an entity's
// X and Y are pixels of the picture, and its Z is how far back it is.
const (
	World     Canvas = iota
	Backdrop         // behind the world
	Interface        // in front of it
)

// Entity is a thing in a scene: a model or a shape, a lamp, an eye, or several
// of those at once. Every field is optional, and may be changed in Update.
type Entity struct {
	// Position snaps to the scene's subdivision, and stops 4,096 voxels from the origin.
	Position Vec
	// Model is drawn if it is set, and otherwise Shape.
	Model *Model
	Shape Shape
	// Lamp shines from the position, through the entity's own body.
	Lamp Lamp
	// Sight is how far it sees through the fog, up to 128 voxels. Whatever else
	// is solid at the height of its position blocks its view.
	Sight int
	// Porous lets lamplight and sight through it, though not the sun. Set it on
	// small things that move, so that the lamps near them need not flood again.
	Porous bool
	Canvas Canvas

	node  *scene.Node
	id    int
	tiles trixel.Tiles
	sight *fog.Sight
}

// Lamp is light that floods outward from a point, round corners but not through walls.
type Lamp struct {
	// Reach is the number of steps between voxels over which it fades to nothing, up to 64. Zero is no lamp.
	Reach int
	// Color is white if zero.
	Color gfx.Color
	// Strength is that at its source, up to 8. Zero means 1.
	Strength float64
}

// Add puts a copy of an entity in the scene, and returns that copy. Where two
// entities fill the same voxel, the one that was added first shows.
func (s *Scene) Add(name string, entity Entity) *Entity {
	e := &entity
	s.added++
	e.id, e.tiles, e.sight = s.added, trixel.Tiles{}, nil
	e.node = s.group.Add(name, e.kind())
	e.node.Boxes = func() []scene.Box { return s.boxes(e) }
	e.expose()
	property.SetEditing(e.node, s.editing(e))
	s.entities = append(s.entities, e)
	return e
}

// Node returns the entity's node. Use it to tween the entity, to give it an
// Update, or to remove it. A hidden node is neither seen nor solid, and gives no light.
func (e *Entity) Node() *scene.Node { return e.node }

func (e *Entity) kind() string {
	switch {
	case e.Model != nil:
		return "model"
	case e.Shape.Kind != 0:
		return "shape"
	case e.Lamp.Reach > 0:
		return "lamp"
	}
	return "entity"
}

func (e *Entity) expose() {
	n := e.node
	exposeVec(n, "", &e.Position)
	if s := &e.Shape; e.Model == nil && s.Kind != 0 {
		scene.ExposeFunc(n, "shape", func() string { return s.Kind.String() }, func(name string) {
			if i := slices.Index(solid.KindNames(), asset.Fold(name)); i >= 0 {
				s.Kind = Kind(i)
			}
		})
		scene.Expose(n, "size_x", &s.Size.X)
		scene.Expose(n, "size_y", &s.Size.Y)
		scene.Expose(n, "size_z", &s.Size.Z)
		n.ExposeFields(s)
	}
	scene.Expose(n, "lamp_reach", &e.Lamp.Reach)
	scene.Expose(n, "lamp_color", &e.Lamp.Color)
	scene.Expose(n, "lamp_strength", &e.Lamp.Strength)
	scene.Expose(n, "sight", &e.Sight)
	scene.Expose(n, "porous", &e.Porous)
}

func exposeVec(n *scene.Node, prefix string, v *Vec) {
	scene.Expose(n, prefix+"x", &v.X)
	scene.Expose(n, prefix+"y", &v.Y)
	scene.Expose(n, prefix+"z", &v.Z)
}

func (e *Entity) present() bool {
	for n := e.node; n != nil; n = n.Parent() {
		if n.Hidden {
			return false
		}
	}
	return e.node.Alive()
}

// body places the entity. flatZoom is the zoom of the canvases that have no camera.
func (e *Entity) body(splits uint, flatZoom int) (body solid.Body) {
	origin := e.Position.snap(splits)
	if e.Canvas != World {
		pixel, zoom := e.Position.snap(0), float64(flatZoom)
		// Voxels lie on every other cell of a column.
		u := fmath.Round(float64(pixel.X) / (zoom + zoom))
		v := u + 2*fmath.Round(fmath.Mul(float64(pixel.Y)/zoom-float64(u), 0.5))
		origin = lattice.Point{X: -(u + v) / 2, Y: (u - v) / 2}
		origin = origin.Add(lattice.Diagonal(pixel.Z - origin.Depth()/3))
	}
	if e.Model != nil {
		body = solid.PlaceGrid(e.Model.grid, origin, splits, e.id)
	} else {
		body = e.Shape.place(origin, splits, e.id)
	}
	body.Porous = e.Porous
	return body
}
