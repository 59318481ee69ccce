package raster

import (
	"image"

	"github.com/retake-engine/retake/fmath"
)

// The area of one pixel is 255 << areaBits.
const areaBits = 8

// changes is how much the coverage of each pixel of a row of a stripe differs from that of the pixel above.
type changes [cellWidth]int32

// areas finds the exact share of each pixel that a path covers. Each segment notes
// how it changes that share from one pixel to the next one down. Adding the
// changes up then runs down a stripe's columns at once, and only in cells that have some.
type areas struct {
	stripes
	// These are for one stripe, and zero between uses.
	rows    []changes
	crossed []bool  // for each cell
	widths  []int32 // likewise: of the segments that end in it, with their direction
}

func (a *areas) trace(points []fmath.Vec, shape path, box image.Rectangle, wanted func(image.Rectangle) bool) {
	a.cut(points[shape.first:shape.end], shape.shift, box, wanted)
	if n := a.cells.Dy(); len(a.crossed) < n {
		a.rows, a.crossed, a.widths = make([]changes, 2*n*cellHeight), make([]bool, 2*n), make([]int32, 2*n)
	}
}

// cross marks the cells that a segment changes, and returns the last.
func (a *areas) cross(s *segment) int {
	first, last := s.cellRows()
	a.crossed[first], a.crossed[last] = true, true
	for y := first + 1; y < last; y++ {
		a.crossed[y] = true
	}
	return last
}

// cover visits, stripe by stripe, the cells of a box that a path may cover, at least where they are wanted.
func (f *Frame) cover(shape path, box image.Rectangle, wanted func(image.Rectangle) bool, visit func(cell image.Point, t tileID)) {
	if box.Empty() {
		return
	}
	if shape.isRound {
		f.coverRound(roundOf(f.points, shape), box, wanted, visit)
		return
	}
	a := &f.areas
	a.trace(f.points, shape, box, wanted)
	for x := range a.all {
		segments := a.all[x].segments
		if len(segments) == 0 {
			continue
		}
		for i := range segments {
			a.cross(&segments[i])
		}
		noteSegments(a.rows, segments)
		var sums changes
		below := emptyTile // what a cell that nothing crosses is
		for y := range a.cells.Dy() {
			id := below
			if a.crossed[y] || id < 0 {
				var t *tile
				id, t = f.tiles.add()
				addUp(t, (*[cellHeight]changes)(a.rows[y*cellHeight:]), &sums)
				a.crossed[y], below = false, f.tiles.likeLastRow(t)
			}
			if cell := a.cells.Min.Add(image.Pt(x, y)); id != emptyTile && cell.Y<<cellBitsY < box.Max.Y {
				visit(cell, id)
			}
		}
	}
}

// eachReached visits boxes that hold all that a path covers in a box, without finding how much that is.
func (a *areas) eachReached(points []fmath.Vec, shape path, box image.Rectangle, visit func(image.Rectangle)) {
	if shape.isRound {
		r := roundOf(points, shape)
		r.eachCell(box, func(cell image.Point, _, _ bool) { visit(cellBox(cell).Intersect(box)) })
		return
	}
	a.trace(points, shape, box, everywhere)
	for x := range a.all {
		for _, s := range a.all[x].segments {
			a.widths[a.cross(&s)] += s.x1 - s.x0
		}
		// A cell that nothing crosses is all inside or all outside, as the segments above it say.
		width, top := int32(0), 0
		for y := range a.cells.Dy() + 1 {
			if y < a.cells.Dy() && (a.crossed[y] || width != 0) {
				width += a.widths[y]
				continue
			}
			if top < y {
				visit(cellBox(a.cells.Min.Add(image.Pt(x, top))).Union(cellBox(a.cells.Min.Add(image.Pt(x, y-1)))).Intersect(box))
			}
			top = y + 1
		}
		clear(a.crossed[:a.cells.Dy()])
		clear(a.widths[:a.cells.Dy()])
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
