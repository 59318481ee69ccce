package raster

import (
	"image"
	"math/bits"
	"slices"
)

// The smooth look works in cells of the picture, each one vector of bytes wide.
const (
	cellBitsX, cellBitsY = 5, 4

	cellWidth  = 1 << cellBitsX
	cellHeight = 1 << cellBitsY
	cellPixels = cellWidth * cellHeight
)

// cellsOf returns the cells that a box touches.
func cellsOf(box image.Rectangle) image.Rectangle {
	if box.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: cellOf(box.Min), Max: cellOf(box.Max.Add(image.Pt(cellWidth-1, cellHeight-1)))}
}

func cellOf(pixel image.Point) image.Point { return image.Pt(pixel.X>>cellBitsX, pixel.Y>>cellBitsY) }

func cellBox(cell image.Point) image.Rectangle {
	x, y := cell.X<<cellBitsX, cell.Y<<cellBitsY
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+cellWidth, y+cellHeight)}
}

// tile says how much of each pixel of a cell is covered, from 0 to 255, row by row.
type tile [cellPixels]uint8

// levelBlock is rows of coverage, from some corner on.
type levelBlock struct {
	pix    []uint8
	stride int
}

// extent says which columns and rows of a tile have anything in them, a bit for each.
type extent struct {
	columns, rows uint32
	full          bool
}

type tileID int32

const (
	emptyTile tileID = iota
	fullTile
)

// tiles holds one frame's coverage.
type tiles struct {
	all []tile
}

func (ts *tiles) reset() {
	if ts.all == nil {
		ts.all = make([]tile, fullTile+1, 64)
		for i := range ts.all[fullTile] {
			ts.all[fullTile][i] = 255
		}
	}
	ts.all = ts.all[:fullTile+1]
}

// add returns a tile with any content. Pointers to earlier tiles may go stale.
func (ts *tiles) add() (tileID, *tile) {
	n := len(ts.all)
	ts.all = slices.Grow(ts.all, 2)[:n+1] // the spare one is for kernels that read beyond a row
	return tileID(n), &ts.all[n]
}

// from returns a tile's coverage from a pixel of the picture on.
func (ts *tiles) from(id tileID, pixel image.Point) []uint8 {
	return bytesOf(ts.all[id : id+2])[pixel.Y&(cellHeight-1)*cellWidth+pixel.X&(cellWidth-1):]
}

// within returns the lesser of two tiles at each pixel: a new tile, unless it is plain without looking.
func (ts *tiles) within(a, b tileID) tileID {
	switch {
	case a == emptyTile || b == fullTile:
		return a
	case b == emptyTile:
		return b
	}
	id, t := ts.add()
	leastTile(t, &ts.all[a], &ts.all[b])
	return id
}

// piece is what something covers in one cell.
type piece struct {
	box  image.Rectangle // within the cell; the tile counts only here
	tile tileID
}

// piece returns what a tile covers of a cell, within a box, and whether that is anything.
func (ts *tiles) piece(cell image.Point, id tileID, within image.Rectangle) (piece, bool) {
	box := cellBox(cell)
	if id != fullTile {
		e := measure(&ts.all[id])
		if e.rows == 0 {
			return piece{}, false
		}
		if e.full {
			id = fullTile
		}
		box.Max = box.Min.Add(image.Pt(bits.Len32(e.columns), bits.Len32(e.rows)))
		box.Min = box.Min.Add(image.Pt(bits.TrailingZeros32(e.columns), bits.TrailingZeros32(e.rows)))
	}
	box = box.Intersect(within)
	return piece{box, id}, !box.Empty()
}

func (ts *tiles) appendPiece(pieces []piece, cell image.Point, id tileID, within image.Rectangle) []piece {
	if p, ok := ts.piece(cell, id, within); ok {
		return append(pieces, p)
	}
	return pieces
}
