// Package terrain says where a platformer's actors may be: a grid of typed
// cells, asked about in pixels. It imports only the standard library.
package terrain

import "image"

// Type is how a cell treats a gob. The numbers are those of a .map file; the unnamed ones are air.
type Type uint8

// The types of cell.
const (
	Air     Type = 0
	Water   Type = 1
	Solid   Type = 2
	Floor   Type = 3 // holds from above only
	Rising  Type = 4 // the slope /
	Falling Type = 5 // the slope \
	Rope    Type = 10
)

// IsSlope reports whether the cell is solid below one of its diagonals.
func (t Type) IsSlope() bool { return t == Rising || t == Falling }

// Terrain is a grid with walls to its left, to its right and above it. Below it is a pit.
type Terrain struct {
	Size  image.Point // in cells
	Cell  image.Point // in pixels
	Types []Type      // row by row
}

// Room returns a terrain of that many pixels that is empty, and has a floor.
func Room(size image.Point) *Terrain {
	return &Terrain{Size: image.Pt(1, 2), Cell: size, Types: []Type{Air, Solid}}
}

// Pixels returns the size in pixels.
func (t *Terrain) Pixels() image.Point { return image.Pt(t.Size.X*t.Cell.X, t.Size.Y*t.Cell.Y) }

// Climb returns how far a slope can rise within one pixel.
func (t *Terrain) Climb() int { return (t.Cell.Y + t.Cell.X - 1) / t.Cell.X }

// At returns the type of the cell that holds a pixel.
func (t *Terrain) At(p image.Point) Type {
	if p.X < 0 || p.Y < 0 {
		return Solid
	}
	return t.cell(p.X/t.Cell.X, p.Y/t.Cell.Y)
}

func (t *Terrain) cell(column, row int) Type {
	switch {
	case column >= t.Size.X:
		return Solid
	case row >= t.Size.Y:
		return Air
	}
	return t.Types[row*t.Size.X+column]
}

// Blocks reports whether any pixel of r is inside a wall or under a slope.
func (t *Terrain) Blocks(r image.Rectangle) bool {
	if r.Min.X < 0 || r.Min.Y < 0 {
		return true
	}
	w, h := t.Cell.X, t.Cell.Y
	for row := r.Min.Y / h; row*h < r.Max.Y; row++ {
		// Of the pixels that r has in a cell, a bottom corner is the deepest in a slope.
		clearance := max((row+1)*h-r.Max.Y, 0)
		for column := r.Min.X / w; column*w < r.Max.X; column++ {
			run := 0
			switch t.cell(column, row) {
			case Solid:
				return true
			case Rising:
				run = min(r.Max.X-column*w, w)
			case Falling:
				run = min((column+1)*w-r.Min.X, w)
			}
			if run*h > clearance*w {
				return true
			}
		}
	}
	return false
}

// Holds reports whether something keeps a box from going one pixel down.
func (t *Terrain) Holds(box image.Rectangle) bool {
	below := RowBelow(box)
	if t.Blocks(below) {
		return true
	}
	if box.Max.Y%t.Cell.Y != 0 {
		return false
	}
	// Only the top of a thick floor holds, so that nothing lands inside one.
	row := box.Max.Y / t.Cell.Y
	for column := box.Min.X / t.Cell.X; column*t.Cell.X < box.Max.X; column++ {
		if t.cell(column, row) == Floor && (row == 0 || t.cell(column, row-1) != Floor) {
			return true
		}
	}
	return false
}

// OnSlope reports whether a cell just below a box is a slope.
func (t *Terrain) OnSlope(box image.Rectangle) bool {
	for x := box.Min.X; x < box.Max.X; x += t.Cell.X {
		if t.At(image.Pt(x, box.Max.Y)).IsSlope() {
			return true
		}
	}
	return t.At(image.Pt(box.Max.X-1, box.Max.Y)).IsSlope()
}

// Drop returns how far a box can sink before it is held, if that is within limit pixels.
func (t *Terrain) Drop(box image.Rectangle, limit int) (depth int, held bool) {
	for depth := 0; depth <= limit; depth++ {
		if t.Holds(box.Add(image.Pt(0, depth))) {
			return depth, true
		}
	}
	return 0, false
}

// RowBelow returns the row of pixels just under a box.
func RowBelow(box image.Rectangle) image.Rectangle {
	box.Min.Y, box.Max.Y = box.Max.Y, box.Max.Y+1
	return box
}
