package iso

import (
	"cmp"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/kit/iso/fog"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/light"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
	"github.com/retake-engine/retake/internal/kit/iso/trixel"
	"github.com/retake-engine/retake/scene"
)

// Scene is the entities of one run, with a camera and a sky. Its fields may be changed in Update.
type Scene struct {
	// Zoom snaps to a power of two from 1 to 64. A voxel is four times that many
	// pixels wide and high. InterfaceZoom is the same for the canvases other than World.
	Zoom, InterfaceZoom int
	// Subdivision splits each voxel into that many each way, so that shapes are
	// smoother and entities move in finer steps. It snaps to a power of two from
	// 1 to 16, and is never more than the zoom.
	Subdivision int
	// Camera moves the picture right and down, in cells: a voxel is two cells wide
	// and four high. At zero, the origin is in the middle. See [Scene.LookAt].
	Camera fmath.Vec

	// Ambient is the light that is everywhere, before occlusion and shadow.
	Ambient gfx.Color
	// Occlusion darkens the faces that lie in corners.
	Occlusion bool
	// Sun points toward the sun, so its Z is negative by day. Zero casts no shadows.
	Sun Vec
	// Palette, if set, grades the lit colours.
	Palette *Palette
	// Fog hides what no entity has seen, and greys what none sees now.
	Fog bool

	group    *scene.Node
	entities []*Entity // by id
	added    int
	explored fog.Memory
	renderer renderer
}

// NewScene returns an empty scene in daylight, with occlusion and sun shadows.
// Its nodes go below parent, which is usually the run's root.
func NewScene(parent *scene.Node) *Scene {
	s := &Scene{Zoom: 1, InterfaceZoom: 1, Subdivision: 1, Ambient: gfx.RGB(255, 255, 255), Occlusion: true, Sun: V(-0.7, 0.45, -1)}
	n := parent.Add("scene", "iso")
	n.ExposeFields(s)
	exposeVec(n, "sun_", &s.Sun)
	s.group = n.Add("entities", "group")
	// This node comes after the entities, so it sees where they have moved in the same tick.
	memory := n.Add("fog", "fog")
	scene.ExposeFunc(memory, "explored", s.explored.Count, nil)
	memory.Update = func(float64) {
		s.entities = slices.DeleteFunc(s.entities, func(e *Entity) bool { return !e.node.Alive() })
		if s.Fog {
			for _, sight := range s.look(s.wholeBodies()).Sights {
				s.explored.Remember(sight)
			}
		}
	}
	return s
}

// LookAt sets the camera so that a position is in the middle of the picture.
func (s *Scene) LookAt(p Vec) { s.Camera = fmath.Vec{}.Sub(p.cells()) }

// Solid reports whether an entity of the world fills a voxel.
func (s *Scene) Solid(p Point) bool {
	return slices.ContainsFunc(s.entities, func(e *Entity) bool {
		if e.Canvas != World || !e.present() {
			return false
		}
		body := e.body(0, 0)
		return body.Has(lattice.Point(p))
	})
}

// Seen reports whether some entity sees a column of the world now, and whether
// one does or ever did. Columns are remembered only while Fog is on.
func (s *Scene) Seen(x, y int) (now, ever bool) {
	state := s.look(s.wholeBodies()).At(x, y)
	return state == fog.Visible, state != fog.Unexplored
}

// bodies appends the bodies on a canvas to a list that it first empties.
func (s *Scene) bodies(list []solid.Body, canvas Canvas, splits uint) []solid.Body {
	list, flatZoom := list[:0], snapZoom(float64(s.InterfaceZoom))
	for _, e := range s.entities {
		if e.Canvas != canvas || !e.present() {
			continue
		}
		if body := e.body(splits, flatZoom); !body.Bounds.Empty() {
			list = append(list, body)
		}
	}
	return list
}

func (s *Scene) wholeBodies() []solid.Body {
	s.renderer.whole = s.bodies(s.renderer.whole, World, 0)
	return s.renderer.whole
}

func (s *Scene) entity(id int) *Entity {
	i, _ := slices.BinarySearchFunc(s.entities, id, func(e *Entity, id int) int { return cmp.Compare(e.id, id) })
	return s.entities[i]
}

// look returns the fog as it is now. That is valid until the next call.
func (s *Scene) look(bodies []solid.Body) *fog.Map {
	m := &s.renderer.fog
	m.Memory, m.Sights = &s.explored, m.Sights[:0]
	for _, e := range s.entities {
		if e.Sight < 1 || e.Canvas != World || !e.present() {
			continue
		}
		if e.sight == nil {
			e.sight = new(fog.Sight)
		}
		e.sight.Look(bodies, e.Position.snap(0), e.Sight, e.id)
		m.Sights = append(m.Sights, e.sight)
	}
	return m
}

// Palette is a table of 256 by 16 colours that multiply the lit ones. It is read
// without blending, so steps in it make sharp bands. Runs may share it.
type Palette struct{ table light.Palette }

// NewPalette fills a table from a function of two numbers from 0 to 1: how open
// a face is to the sky and the sun, and the luminance of its lit colour.
func NewPalette(tint func(openness, luminance float64) gfx.Color) *Palette {
	p := new(Palette)
	for row := range p.table {
		for column := range p.table[row] {
			p.table[row][column] = pixelOf(tint(float64(column)/float64(len(p.table[row])-1), float64(row)/float64(len(p.table)-1)))
		}
	}
	return p
}

func pixelOf(c gfx.Color) trixel.Pixel { return trixel.Pixel(voxelOf(c, false)) | trixel.Black }
