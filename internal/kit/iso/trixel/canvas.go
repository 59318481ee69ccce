// Package trixel is the first and last stage of the isometric renderer: it draws
// voxels and shapes into a canvas of cells, and shows those cells as triangles.
//
// A cell holds no colour. It names a [Face], which many cells share, so the
// lighting between the two stages works once on each face however fine the cells are.
//
// It imports lattice and solid.
package trixel

import (
	"image"
	"slices"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

// sideShade is the brightness of each side, of 256.
var sideShade = [4]uint32{lattice.Right: 256, lattice.Left: 192, lattice.Top: 320}

// Face is one side of one voxel.
type Face struct {
	// At is the voxel, in the subdivided world. Of a grid's voxel, which is Span
	// subdivisions wide, it is the middle one.
	At    lattice.Point
	Voxel solid.Voxel // with its side's shade
	Owner int32
	Side  lattice.Side
	Span  uint8
}

// Pixel holds red, green, blue and alpha, from its lowest byte up.
type Pixel uint32

// Black is an opaque pixel.
const Black Pixel = 255 << 24

// cell has a key above the index of a face. So the smaller of two is the nearer,
// and at equal keys the one that was drawn first.
type cell int64

const emptyCell = cell(lattice.NoKey) << 32

// Canvas is a rectangle of cells. It reuses its memory from frame to frame.
type Canvas struct {
	// Faces and Colors have an entry for each face drawn, after one that stands for empty cells.
	Faces  []Face
	Colors []Pixel

	rect  image.Rectangle
	cells []cell
	line  []byte // while presenting, a row of pixels
}

// Reset empties the canvas and sets which cells it holds.
func (c *Canvas) Reset(rect image.Rectangle) {
	n := rect.Dx() * rect.Dy()
	c.rect, c.cells = rect, slices.Grow(c.cells[:0], n)[:n]
	c.Faces, c.Colors = append(c.Faces[:0], Face{}), append(c.Colors[:0], 0)
	if n == 0 {
		return
	}
	c.cells[0] = emptyCell
	for done := 1; done < n; done *= 2 {
		copy(c.cells[done:], c.cells[:done])
	}
}

// Rect returns the cells that the canvas holds.
func (c *Canvas) Rect() image.Rectangle { return c.rect }

// At returns a cell's key and the index of its face, which is 0 if it is empty.
func (c *Canvas) At(p image.Point) (lattice.Key, int) {
	if !p.In(c.rect) {
		return lattice.NoKey, 0
	}
	found := c.cells[c.index(p)]
	return lattice.Key(found >> 32), int(uint32(found))
}

func (c *Canvas) index(p image.Point) int {
	return (p.Y-c.rect.Min.Y)*c.rect.Dx() + p.X - c.rect.Min.X
}

// sharedFace returns the face of a cell's twin, if that has been drawn: the two
// triangles of a top lie side by side, and those of a wall one above the other.
// faces holds this row up to column i and the last row from there on.
func sharedFace(faces []int32, i int, p image.Point, key, left, above lattice.Key) int32 {
	if key.Side() != lattice.Top {
		if key == above {
			return faces[i]
		}
	} else if key == left && (p.X+p.Y)&1 != 0 {
		return faces[i-1]
	}
	return 0
}

func (c *Canvas) addFace(at lattice.Point, side lattice.Side, v solid.Voxel, span, owner int) int32 {
	v = v.Scaled(sideShade[side&3])
	c.Faces = append(c.Faces, Face{})
	f := &c.Faces[len(c.Faces)-1]
	f.At, f.Voxel, f.Owner, f.Side, f.Span = at, v, int32(owner), side, uint8(span)
	c.Colors = append(c.Colors, Pixel(v)|Black)
	return int32(len(c.Faces) - 1)
}
