// Package lattice is the whole-number geometry of the isometric view: voxels,
// the cells that they cover, and the way back from a cell to a voxel.
//
// On screen +x points up and left, +y up and right, and +z down. The eye looks
// along (1, 1, 1). It imports only the standard library.
package lattice

import "image"

// Point is a voxel's place.
type Point struct{ X, Y, Z int }

// Diagonal returns (n, n, n).
func Diagonal(n int) Point { return Point{n, n, n} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y, p.Z + q.Z} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Mul returns p times n.
func (p Point) Mul(n int) Point { return Point{p.X * n, p.Y * n, p.Z * n} }

// Coarse returns the voxel that holds p, where each is split in two that many times.
func (p Point) Coarse(splits uint) Point {
	splits &= 63 // spares the compiler a test for huge shifts
	return Point{p.X >> splits, p.Y >> splits, p.Z >> splits}
}

// Cell returns the top left of the two by three cells that the voxel covers.
func (p Point) Cell() image.Point { return image.Pt(p.Y-p.X, 2*p.Z-p.X-p.Y) }

// Depth returns how far away the voxel is.
func (p Point) Depth() int { return p.X + p.Y + p.Z }

// Side is one of the three faces of a voxel that can be seen.
type Side uint8

// The sides, in the order in which they rank at equal depth.
const (
	Right Side = iota // faces -x
	Left              // faces -y
	Top               // faces -z
)

var axes = [4]Point{Right: {X: 1}, Left: {Y: 1}, Top: {Z: 1}}

// Normal returns one step out from the side.
func (s Side) Normal() Point { return axes[s&3].Mul(-1) }

// Tangents returns one step along each of the side's two edges.
func (s Side) Tangents() (a, b Point) { return axes[(s+1)%3], axes[(s+2)%3] }

// SideAt returns the side that a voxel shows in column 0 or 1 and row 0 to 2 of its cells.
func SideAt(column, row int) Side {
	if row == 0 {
		return Top
	}
	return Left - Side(column)
}

// Key ranks the faces that fall in one cell. The smallest is seen.
type Key int32

// NoKey is the key of an empty cell.
const NoKey Key = 1<<31 - 1

// KeyOf returns the key of a side at a depth.
func KeyOf(depth int, s Side) Key { return Key(4*depth + int(s)) }

// Depth returns the voxel's depth.
func (k Key) Depth() int { return int(k >> 2) }

// Side returns the side shown.
func (k Key) Side() Side { return Side(k & 3) }

// Unproject returns the one voxel at a depth that covers a cell, and the side that it shows there.
func Unproject(cell image.Point, depth int) (Point, Side) {
	const lift = 1 << 28 // keeps the division below from rounding a negative number upward
	sum := uint32(depth + cell.Y + 3*lift)
	z, row := int(sum/3)-lift, int(sum%3)
	column := (cell.X + cell.Y - row) & 1
	u := cell.X - column
	x := (depth - z - u) >> 1
	return Point{x, x + u, z}, SideAt(column, row)
}
