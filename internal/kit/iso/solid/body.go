package solid

import "github.com/retake-engine/retake/internal/kit/iso/lattice"

// Body is a grid or a shape, placed in a world whose voxels have each been split
// in two Splits times. Equal bodies have the same voxels, so a Body can key a cache.
type Body struct {
	Bounds lattice.Box
	Origin lattice.Point
	Splits uint
	// Owner is the caller's number for it.
	Owner int
	// Porous bodies are no obstacle to lamplight or sight.
	Porous bool

	Grid    *Grid // nil for a shape
	version int
	Form    Form
	Paint   Paint
}

// PlaceGrid returns a body with the grid's voxel (0, 0, 0) starting at origin.
func PlaceGrid(g *Grid, origin lattice.Point, splits uint, owner int) Body {
	bounds := lattice.Box{Min: g.box.Min.Mul(1 << splits), Max: g.box.Max.Mul(1 << splits)}
	return Body{Bounds: bounds.Add(origin), Origin: origin, Splits: splits, Owner: owner, Grid: g, version: g.version}
}

// PlaceShape returns a body with the shape's middle voxel starting at origin.
func PlaceShape(s Shape, paint Paint, origin lattice.Point, splits uint, owner int) Body {
	form := s.Form(splits)
	return Body{Bounds: form.box.Add(origin), Origin: origin, Splits: splits, Owner: owner, Form: form, Paint: paint}
}

// Has reports whether the body fills a voxel of the world.
func (b *Body) Has(p lattice.Point) bool {
	if p = p.Sub(b.Origin); b.Grid != nil {
		return b.Grid.Has(p.Coarse(b.Splits))
	}
	return b.Form.Has(p)
}

// At returns what the body has in a voxel of the world.
func (b *Body) At(p lattice.Point) Voxel {
	switch p = p.Sub(b.Origin); {
	case b.Grid != nil:
		return b.Grid.At(p.Coarse(b.Splits))
	case b.Form.Has(p):
		return b.Paint.At(p.Coarse(b.Splits))
	}
	return 0
}

// Glow returns a box round the glowing voxels of a body that is not subdivided.
func (b *Body) Glow() lattice.Box {
	switch {
	case b.Grid != nil:
		return b.Grid.glow.Add(b.Origin)
	case b.Paint.Voxel&Glowing != 0:
		return b.Bounds
	}
	return lattice.Box{}
}

// Bounds returns the box round all the bodies.
func Bounds(bodies []Body) (all lattice.Box) {
	for i := range bodies {
		all = all.Union(bodies[i].Bounds)
	}
	return all
}
