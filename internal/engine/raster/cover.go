package raster

import (
	"image"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// wholeArea is the area of one pixel. Shifted down by areaBits it is a tile's 255.
const (
	areaBits  = 8
	wholeArea = 255 << areaBits
)

// areas finds the exact share of each pixel that a path covers. Each edge notes
// how it changes that share from one pixel to the next one down. Adding the
// changes up then runs down many columns at once, and only in cells that have some.
type areas struct {
	cells   image.Rectangle
	changes []int32 // for each pixel of those cells; zero between uses
	touched []bool  // for each cell; likewise
	stride  int
	// The box that is wanted, from the corner of the cells.
	left, top, right, bottom float64

	columns []columnOfCells
}

type columnOfCells struct {
	wanted bool
	sums   [cellWidth]int32 // the coverage of the last row that was added up
	same   tileID           // emptyTile or fullTile if the row is all that, and otherwise -1
}

// trace notes the edges of a path, for a box of the picture. It leaves out the columns of cells that are not wanted.
func (a *areas) trace(points []fmath.Vec, shift image.Point, box image.Rectangle, wanted func(image.Rectangle) bool) {
	a.cells = cellsOf(image.Rectangle{Min: box.Min, Max: box.Max.Add(image.Pt(0, 2))}) // the last changes are below the box
	n := area(a.cells)
	if len(a.touched) < n {
		a.touched, a.changes = make([]bool, n+n/4), make([]int32, (n+n/4)*cellPixels)
	}
	corner := cellBox(a.cells.Min).Min
	a.columns = slices.Grow(a.columns[:0], a.cells.Dx())[:a.cells.Dx()]
	for i := range a.columns {
		x := corner.X + i*cellWidth
		a.columns[i] = columnOfCells{wanted: wanted(image.Rect(x, box.Min.Y, x+cellWidth, box.Max.Y))}
	}
	want, by := rectOf(box.Sub(corner)), vecOf(shift.Sub(corner))
	a.left, a.top, a.right, a.bottom, a.stride = want.Min.X, want.Min.Y, want.Max.X, want.Max.Y, a.cells.Dx()*cellWidth
	last := points[len(points)-1].Add(by)
	for _, v := range points {
		v = v.Add(by)
		if last.X < v.X {
			a.edge(last, v, 1)
		} else if v.X < last.X {
			a.edge(v, last, -1)
		}
		last = v
	}
}

// edge notes an edge that runs from p on the left to q.
func (a *areas) edge(p, q fmath.Vec, winding int32) {
	x, end, slope := p.X, q.X, 0.0
	if x < a.left {
		x = a.left
	}
	if end > a.right {
		end = a.right
	}
	if q.X-p.X > 1e-9 {
		slope = (q.Y - p.Y) / (q.X - p.X)
	}
	// Edges that meet round their common end alike, so a column's changes add up to exactly nothing.
	share := func(x float64) int32 { return int32(fmath.Mul(x, wholeArea) + 0.5) }
	y := p.Y + fmath.Mul(x-p.X, slope)
	for column := int(x); x < end; column++ {
		wanted := a.columns[column>>cellBitsX].wanted
		if !wanted {
			column |= cellWidth - 1
		}
		start := float64(column)
		nextX := start + 1
		if nextX > end {
			nextX = end
		}
		nextY := p.Y + fmath.Mul(nextX-p.X, slope)
		if !wanted {
			x, y = nextX, nextY
			continue
		}
		width := winding * (share(nextX-start) - share(x-start))
		if lo, hi := ordered(y, nextY); lo >= a.top && hi <= a.bottom && hi <= float64(int(lo)+1) {
			a.note(column, fmath.Mul(lo+hi, 0.5), width)
		} else if width != 0 {
			a.steep(column, lo, hi, width)
		}
		x, y = nextX, nextY
	}
}

// steep notes the part of an edge in one column that crosses rows, or leaves the box.
func (a *areas) steep(column int, lo, hi float64, width int32) {
	if hi <= a.top || lo >= a.bottom || hi-lo < 1e-9 {
		a.note(column, fmath.Clamp(lo, a.top, a.bottom), width)
		return
	}
	y, end, perRow, done := lo, hi, float64(width)/(hi-lo), int32(0)
	if y < a.top {
		y, done = a.top, int32(perRow*(a.top-lo))
		a.note(column, y, done)
	}
	if end > a.bottom {
		end = a.bottom
	}
	for next := float64(int(y) + 1); next < end; y, next = next, next+1 {
		upTo := int32(perRow * (next - lo))
		a.note(column, fmath.Mul(y+next, 0.5), upTo-done)
		done = upTo
	}
	rest := int32(0)
	if end < hi {
		rest = width - int32(perRow*(end-lo))
		a.note(column, end, rest)
	}
	a.note(column, fmath.Mul(y+end, 0.5), width-done-rest)
}

// note covers some width of a column from y down.
func (a *areas) note(column int, y float64, width int32) {
	row := int(y)
	later := int32((y - float64(row)) * float64(width))
	i := row*a.stride + column
	a.changes[i] += width - later
	a.changes[i+a.stride] += later
	across, cell := a.stride>>cellBitsX, column>>cellBitsX
	a.touched[row>>cellBitsY*across+cell] = true
	a.touched[(row+1)>>cellBitsY*across+cell] = true
}

func everywhere(image.Rectangle) bool { return true }

// cover visits, row by row, the cells of a box that a path may cover, at least where they are wanted.
func (f *Frame) cover(points []fmath.Vec, shape path, box image.Rectangle, wanted func(image.Rectangle) bool, visit func(cell image.Point, t tileID)) {
	if box.Empty() {
		return
	}
	a := &f.areas
	a.trace(points[shape.first:shape.end], shape.shift, box, wanted)
	across := a.cells.Dx()
	for y := range a.cells.Dy() {
		for x := range across {
			above := &a.columns[x]
			id := above.same
			if touched := &a.touched[y*across+x]; *touched || id < 0 {
				var t *tile
				id, t = f.tiles.add()
				addUp(t, a.changes[y*cellHeight*a.stride+x*cellWidth:], a.stride, &above.sums)
				*touched, above.same = false, f.tiles.likeLastRow(t)
			}
			if cell := a.cells.Min.Add(image.Pt(x, y)); id != emptyTile && cell.Y<<cellBitsY < box.Max.Y {
				visit(cell, id)
			}
		}
	}
}

// likeLastRow returns emptyTile or fullTile if t's last row is like theirs, and otherwise -1.
func (ts *tiles) likeLastRow(t *tile) tileID {
	last := (*[cellWidth]uint8)(t[cellPixels-cellWidth:])
	for id := range fullTile + 1 {
		if *last == *(*[cellWidth]uint8)(ts.all[id][:]) {
			return id
		}
	}
	return -1
}
