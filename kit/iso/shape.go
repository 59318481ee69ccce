package iso

import (
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

// Kind is one of the nine shapes. Zero is none.
type Kind int

// The kinds of shape. Each fills a box of its Size as far as it can.
const (
	Box         = Kind(solid.Box)
	Sphere      = Kind(solid.Sphere)      // Size.X across
	Cylinder    = Kind(solid.Cylinder)    // Size.X across and Size.Z high
	Cone        = Kind(solid.Cone)        // the same, with its tip at the top
	Ellipsoid   = Kind(solid.Ellipsoid)   // a sphere stretched to all three sizes
	Torus       = Kind(solid.Torus)       // lying flat, Size.X across, with a tube Size.Z thick
	Wedge       = Kind(solid.Wedge)       // a ramp that rises toward +x
	TaperedBox  = Kind(solid.TaperedBox)  // narrower at the top; see Shape.Taper
	CurvedPanel = Kind(solid.CurvedPanel) // upright along x, with its middle bent toward +y
)

// String returns a name such as "tapered box".
func (k Kind) String() string {
	if !solid.Kind(k).Valid() {
		k = 0
	}
	return solid.KindNames()[k]
}

// Shape is a solid given by a formula. Unlike a [Model], it gets smoother with [Scene.Subdivision].
type Shape struct {
	Kind Kind
	// Size is how many voxels it spans, up to 256 each way. It is centred on its
	// position, or half a voxel before that where a size is even.
	Size Point
	// Color is white if zero. Its alpha is ignored.
	Color gfx.Color
	// Hollow leaves only the voxels of the surface.
	Hollow bool
	// Checker darkens every other voxel.
	Checker bool
	// Glow makes it shine, and light what is within 12 voxels.
	Glow bool
	// Taper is the width of a TaperedBox's top as a share of its foot. Zero means 0.4.
	Taper float64
	// Thickness is that of a CurvedPanel. Zero means 2.
	Thickness int
}

func (s *Shape) place(origin lattice.Point, splits uint, owner int) solid.Body {
	shape := solid.Shape{Kind: solid.Kind(s.Kind), Size: lattice.Point(s.Size), Taper: s.Taper, Thickness: s.Thickness, Hollow: s.Hollow}
	return solid.PlaceShape(shape, solid.Paint{Voxel: voxelOf(orWhite(s.Color), s.Glow), Checker: s.Checker}, origin, splits, owner)
}

func orWhite(c gfx.Color) gfx.Color {
	if c == (gfx.Color{}) {
		return gfx.RGB(255, 255, 255)
	}
	return c
}

func voxelOf(c gfx.Color, glow bool) solid.Voxel {
	v := solid.RGB(c.R, c.G, c.B)
	if glow {
		v |= solid.Glowing
	}
	return v
}

func colorOf(v solid.Voxel) gfx.Color {
	if v == 0 {
		return gfx.Color{}
	}
	return gfx.RGB(uint8(v), uint8(v>>8), uint8(v>>16))
}
