package iso

import (
	"image"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/scene"
)

// Hit is the voxel that a pixel shows.
type Hit struct {
	Entity *Entity
	// Voxel is its place in the world, and Normal one step out from the face that shows.
	Voxel, Normal Point
}

// Pick returns the voxel of the world that a pixel of the picture shows, whether
// or not fog hides it. In Update, pass a view that has only its Size set.
func (s *Scene) Pick(pixel fmath.Vec, v retake.View) (Hit, bool) {
	l, at := s.worldLens(v.Size, v.Zoom, v.Camera), image.Pt(fmath.Floor(pixel.X), fmath.Floor(pixel.Y))
	if s.rasterize(World, l, image.Rectangle{at, at.Add(image.Pt(1, 1))}).Empty() {
		return Hit{}, false
	}
	_, index := s.renderer.canvas.At(l.screen.CellAt(at))
	if index == 0 {
		return Hit{}, false
	}
	face := s.renderer.canvas.Faces[index]
	return Hit{s.entity(int(face.Owner)), Point(face.At.Coarse(l.splits)), Point(face.Side.Normal())}, true
}

// Project returns the pixel of the picture at which a position of the world appears.
func (s *Scene) Project(p Vec, v retake.View) fmath.Vec {
	return s.worldLens(v.Size, v.Zoom, v.Camera).project(p)
}

func (l lens) project(p Vec) fmath.Vec {
	cells := p.cells().Scale(float64(int(1) << l.splits)).Add(fmath.V(1, 2))
	return vecOf(l.screen.Origin).Add(fmath.V(cells.X+cells.X, cells.Y).Scale(float64(l.screen.Zoom)))
}

// boxes returns where an entity is now, in the view last drawn, or else in a picture of the usual size.
func (s *Scene) boxes(e *Entity) []scene.Box {
	const marker = 4 // pixels round an entity that has no body
	v := s.renderer.view
	if v.Size == (image.Point{}) {
		v.Size = image.Pt(usualWidth, usualHeight)
	}
	l := s.lensFor(e.Canvas, s.worldLens(v.Size, v.Zoom, v.Camera))
	body := e.body(l.splits, l.screen.Zoom)
	cells := body.Bounds.Cells()
	if e.Model != nil && l.splits == 0 {
		cells = e.Model.currentSprite().Ink.Add(body.Origin.Cell())
	}
	pixels := l.screen.Pixels(cells)
	box := scene.Box{Rect: fmath.Rect{Min: vecOf(pixels.Min), Max: vecOf(pixels.Max)}, Kind: "solid"}
	if pixels.Empty() {
		at := l.project(e.Position)
		box = scene.Box{Rect: fmath.Rect{Min: at, Max: at}.Grow(marker), Kind: "area"}
	}
	// The engine shows boxes through the view's zoom and camera, which these pixels already include.
	camera := s.shotCamera(v)
	box.Rect = fmath.Rect{Min: camera.ToWorld(box.Rect.Min, v.Size), Max: camera.ToWorld(box.Rect.Max, v.Size)}
	return []scene.Box{box}
}
