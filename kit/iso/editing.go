package iso

import (
	"image"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

// editing lets the inspector drag an entity, and say why a shape was refused.
func (s *Scene) editing(e *Entity) property.Editing {
	return property.Editing{
		Grab: func() func(fmath.Vec) []property.Setting { return s.grab(e) },
		Check: func(name, value string) error {
			if kind := asset.Fold(value); name == "shape" && !slices.Contains(solid.KindNames(), kind) {
				return asset.Unknown("shape", value, slices.DeleteFunc(slices.Clone(solid.KindNames()), func(name string) bool { return name == "" }))
			}
			return nil
		},
	}
}

// grab slides an entity of the world along the ground, at its own height, in steps that can be seen.
func (s *Scene) grab(e *Entity) func(by fmath.Vec) []property.Setting {
	v, from := s.renderer.view, e.Position
	if v.Size == (image.Point{}) {
		v.Size = image.Pt(usualWidth, usualHeight)
	}
	l := s.worldLens(v.Size, v.Zoom, v.Camera)
	return func(by fmath.Vec) []property.Setting {
		x, y := float64(fmath.Round(by.X)), float64(fmath.Round(by.Y))
		if e.Canvas == World {
			// The inverse of Vec.cells. A cell is twice as wide as it is high.
			across, down, steps := by.X/float64(2*l.screen.Zoom), by.Y/float64(l.screen.Zoom), float64(int(1)<<l.splits)
			x, y = float64(fmath.Round(fmath.Mul(across+down, -0.5)))/steps, float64(fmath.Round(fmath.Mul(across-down, 0.5)))/steps
		}
		return []property.Setting{{Property: "x", Value: property.Numbers(from.X + x)}, {Property: "y", Value: property.Numbers(from.Y + y)}}
	}
}
