package iso

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
)

// worldReach is how far from the origin an entity can be, in voxels along each axis.
const worldReach = 4096

// Point is a whole voxel's place, or a size.
type Point struct{ X, Y, Z int }

// P is shorthand for Point{x, y, z}.
func P(x, y, z int) Point { return Point{x, y, z} }

// Vec is a position or a direction. Whole numbers are the middles of voxels.
type Vec struct{ X, Y, Z float64 }

// V is shorthand for Vec{x, y, z}.
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// cells returns how far from the origin v appears, in cells.
func (v Vec) cells() fmath.Vec { return fmath.V(v.Y-v.X, v.Z+v.Z-v.X-v.Y) }

// snap returns the nearest voxel of a world that is split in two that many times.
func (v Vec) snap(splits uint) lattice.Point {
	part := func(x float64) int {
		return fmath.Round(fmath.Mul(fmath.Clamp(x, -worldReach, worldReach), float64(int(1)<<splits)))
	}
	return lattice.Point{X: part(v.X), Y: part(v.Y), Z: part(v.Z)}
}
