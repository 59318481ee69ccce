package lattice

import (
	"image"
	"iter"
)

// Box holds the voxels from Min up to, but not including, Max.
type Box struct{ Min, Max Point }

// BoxAt returns the box of one voxel.
func BoxAt(p Point) Box { return Box{p, p.Add(Diagonal(1))} }

// Size returns the lengths of the edges.
func (b Box) Size() Point { return b.Max.Sub(b.Min) }

// Empty reports whether b holds no voxel.
func (b Box) Empty() bool { return b.Min.X >= b.Max.X || b.Min.Y >= b.Max.Y || b.Min.Z >= b.Max.Z }

// Volume returns how many voxels b holds.
func (b Box) Volume() int {
	if b.Empty() {
		return 0
	}
	size := b.Size()
	return size.X * size.Y * size.Z
}

// Contains reports whether p is in b.
func (b *Box) Contains(p Point) bool {
	return p.X >= b.Min.X && p.X < b.Max.X && p.Y >= b.Min.Y && p.Y < b.Max.Y && p.Z >= b.Min.Z && p.Z < b.Max.Z
}

// Overlaps reports whether two boxes, neither of them empty, share a voxel.
func (b *Box) Overlaps(c *Box) bool {
	return b.Min.X < c.Max.X && c.Min.X < b.Max.X && b.Min.Y < c.Max.Y && c.Min.Y < b.Max.Y && b.Min.Z < c.Max.Z && c.Min.Z < b.Max.Z
}

// Add returns b moved by p.
func (b Box) Add(p Point) Box { return Box{b.Min.Add(p), b.Max.Add(p)} }

// Grow returns b with each side moved outward by n.
func (b Box) Grow(n int) Box { return Box{b.Min.Sub(Diagonal(n)), b.Max.Add(Diagonal(n))} }

// Intersect returns the voxels that are in both boxes.
func (b Box) Intersect(c Box) Box { return Box{Max(b.Min, c.Min), Min(b.Max, c.Max)} }

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	switch {
	case b.Empty():
		return c
	case c.Empty():
		return b
	}
	return Box{Min(b.Min, c.Min), Max(b.Max, c.Max)}
}

// Min returns the smaller of each coordinate.
func Min(p, q Point) Point { return Point{min(p.X, q.X), min(p.Y, q.Y), min(p.Z, q.Z)} }

// Max returns the larger of each coordinate.
func Max(p, q Point) Point { return Point{max(p.X, q.X), max(p.Y, q.Y), max(p.Z, q.Z)} }

// Index returns p's place in the order of [Box.All].
func (b *Box) Index(p Point) int {
	return ((p.Z-b.Min.Z)*(b.Max.Y-b.Min.Y)+p.Y-b.Min.Y)*(b.Max.X-b.Min.X) + p.X - b.Min.X
}

// All yields each voxel, with x changing fastest.
func (b Box) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for z := b.Min.Z; z < b.Max.Z; z++ {
			for y := b.Min.Y; y < b.Max.Y; y++ {
				for x := b.Min.X; x < b.Max.X; x++ {
					if !yield(Point{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// Cells returns the cells that the box's voxels can cover.
func (b Box) Cells() image.Rectangle {
	if b.Empty() {
		return image.Rectangle{}
	}
	lo, hi := b.Min, b.Max.Sub(Diagonal(1))
	return image.Rect(lo.Y-hi.X, 2*lo.Z-hi.X-hi.Y, hi.Y-lo.X+2, 2*hi.Z-lo.X-lo.Y+3)
}
