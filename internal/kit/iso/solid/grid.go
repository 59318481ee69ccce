// Package solid says which voxels are filled, and with what: grids of voxels,
// the nine shapes, and either of them placed in the world.
//
// It imports lattice and fmath.
package solid

import (
	"fmt"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
)

// Voxel holds red, green and blue in its low bytes, and then flags. Zero is empty.
type Voxel uint32

// The flags of a Voxel.
const (
	Filled  Voxel = 1 << 24
	Glowing Voxel = 1 << 25
)

// RGB returns a filled voxel.
func RGB(r, g, b uint8) Voxel { return Filled | Voxel(r) | Voxel(g)<<8 | Voxel(b)<<16 }

// Scaled returns v with its colour multiplied by n/256, stopping at white.
func (v Voxel) Scaled(n uint32) Voxel {
	r, g, b := uint32(v&255)*n>>8, uint32(v>>8&255)*n>>8, uint32(v>>16&255)*n>>8
	return v&^0xffffff | Voxel(min(r, 255)|min(g, 255)<<8|min(b, 255)<<16)
}

// The limits of a grid, in voxels. Each voxel takes four bytes.
const (
	MaxSide   = 1024
	MaxVolume = 1 << 25
)

// Grid is a box of voxels.
type Grid struct {
	box     lattice.Box
	voxels  []Voxel
	filled  []uint64    // a bit for each voxel: small enough to stay in the cache while rays cross it
	glow    lattice.Box // holds every voxel that glows
	version int
}

// CheckSize reports whether a grid may have a size.
func CheckSize(size lattice.Point) error {
	if max(size.X, size.Y, size.Z) > MaxSide || (lattice.Box{Max: size}).Volume() > MaxVolume {
		return fmt.Errorf("%dx%dx%d voxels is too large; a model may have %d a side and %d in all", size.X, size.Y, size.Z, MaxSide, MaxVolume)
	}
	return nil
}

// NewGrid returns an empty grid, whose size has passed [CheckSize].
func NewGrid(box lattice.Box) *Grid {
	n := box.Volume()
	return &Grid{box: box, voxels: make([]Voxel, n), filled: make([]uint64, (n+63)/64)}
}

// Box returns the grid's bounds.
func (g *Grid) Box() lattice.Box { return g.box }

// Version counts the changes so far.
func (g *Grid) Version() int { return g.version }

// At returns a voxel. Outside the grid it is empty.
func (g *Grid) At(p lattice.Point) Voxel {
	if !g.box.Contains(p) {
		return 0
	}
	return g.voxels[g.box.Index(p)]
}

// Set changes a voxel. Outside the grid it does nothing.
func (g *Grid) Set(p lattice.Point, v Voxel) {
	if !g.box.Contains(p) {
		return
	}
	i := uint(g.box.Index(p))
	if g.voxels[i] == v {
		return
	}
	g.voxels[i] = v
	g.version++
	if g.filled[i/64] &^= 1 << (i % 64); v != 0 {
		g.filled[i/64] |= 1 << (i % 64)
	}
	if v&Glowing != 0 {
		g.glow = g.glow.Union(lattice.BoxAt(p))
	}
}

// Has reports whether a voxel is filled.
func (g *Grid) Has(p lattice.Point) bool {
	b := &g.box
	x, y, z := uint(p.X-b.Min.X), uint(p.Y-b.Min.Y), uint(p.Z-b.Min.Z)
	w, h := uint(b.Max.X-b.Min.X), uint(b.Max.Y-b.Min.Y)
	if x >= w || y >= h || z >= uint(b.Max.Z-b.Min.Z) {
		return false
	}
	i := (z*h+y)*w + x
	return g.filled[i/64]>>(i%64)&1 != 0
}

// HasAny reports whether any of some offsets from a point is filled, where each
// voxel is split in two that many times. It is Has for a whole ray.
func (g *Grid) HasAny(from lattice.Point, offsets []lattice.Point, splits uint) bool {
	splits &= 63
	from = from.Sub(g.box.Min.Mul(1 << splits))
	size := g.box.Size()
	w, h, d := uint(size.X), uint(size.Y), uint(size.Z)
	for k := range offsets {
		o := &offsets[k]
		x, y, z := uint((from.X+o.X)>>splits), uint((from.Y+o.Y)>>splits), uint((from.Z+o.Z)>>splits)
		if i := (z*h+y)*w + x; x < w && y < h && z < d && g.filled[i/64]>>(i%64)&1 != 0 {
			return true
		}
	}
	return false
}
