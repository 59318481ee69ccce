package raster

import (
	"image"

	"github.com/retake-engine/retake/internal/base/large"
)

// cellGrid is a set of cells that numbers them in the order of their first use.
type cellGrid struct {
	cells   image.Rectangle
	numbers []int32 // from 1; 0 for a cell that is not in the set
	used    []image.Point
}

// fit makes room for the cells of a box, and reports whether that took new memory. The set must be empty.
func (g *cellGrid) fit(box image.Rectangle) bool {
	cells := cellsOf(box)
	if cells.In(g.cells) {
		return false
	}
	g.cells = g.cells.Union(cells)
	g.numbers = make([]int32, area(g.cells))
	return true
}

func (g *cellGrid) number(cell image.Point) *int32 {
	return &g.numbers[(cell.Y-g.cells.Min.Y)*g.cells.Dx()+cell.X-g.cells.Min.X]
}

func (g *cellGrid) has(cell image.Point) bool { return *g.number(cell) != 0 }

// use adds a cell if it is new, and returns its place in used.
func (g *cellGrid) use(cell image.Point) int {
	n := g.number(cell)
	if *n == 0 {
		g.used = append(g.used, cell)
		*n = int32(len(g.used))
	}
	return int(*n) - 1
}

func (g *cellGrid) useBox(box image.Rectangle) { eachCell(box, func(cell image.Point) { g.use(cell) }) }

func (g *cellGrid) clear() {
	for _, cell := range g.used {
		*g.number(cell) = 0
	}
	g.used = g.used[:0]
}

// plane is coverage for the picture and a margin round it. It is blank between
// uses, and costs only the cells that are written to.
type plane struct {
	pix     []uint8
	stride  int
	origin  int // of the picture, in pix
	written cellGrid
	full    cellGrid // cells that are known to be wholly covered
}

func (p *plane) fit(box image.Rectangle) {
	if p.full.fit(box); p.written.fit(box) {
		cells := p.written.cells
		// An odd number of cache lines keeps a column's rows from evicting each other.
		p.stride = (cells.Dx()*cellWidth/64 + 1 | 1) * 64
		p.pix = large.Make[uint8](p.stride * cells.Dy() * cellHeight)
		p.origin = -cells.Min.Y*cellHeight*p.stride - cells.Min.X*cellWidth
	}
}

// from returns the coverage from a pixel of the picture on.
func (p *plane) from(pixel image.Point) levelBlock {
	return levelBlock{p.pix[p.origin+pixel.Y*p.stride+pixel.X:], p.stride}
}

// raise covers each pixel of a cell at least as much as t does.
func (p *plane) raise(cell image.Point, t *tile) {
	p.written.use(cell)
	raiseTile(p.from(cellBox(cell).Min), t)
}

// fill covers a box within one cell. The tile is a full one.
func (p *plane) fill(box image.Rectangle, full *tile) {
	cell := cellOf(box.Min)
	switch {
	case p.full.has(cell):
	case area(box) == cellPixels:
		p.full.use(cell)
		p.written.use(cell)
		for y, dst := 0, p.from(box.Min); y < cellHeight; y++ {
			*(*[cellWidth]uint8)(dst.pix[y*dst.stride:]) = [cellWidth]uint8(full[:])
		}
	default:
		p.written.use(cell)
		for y, dst := 0, p.from(box.Min); y < box.Dy(); y++ {
			copy(dst.pix[y*dst.stride:], full[:box.Dx()])
		}
	}
}

// isFull reports whether all of a box is known to be covered.
func (p *plane) isFull(box image.Rectangle) bool {
	cells := cellsOf(box)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if !p.full.has(image.Pt(x, y)) {
				return false
			}
		}
	}
	return true
}

func (p *plane) clear() {
	for _, cell := range p.written.used {
		dst := p.from(cellBox(cell).Min)
		for y := range cellHeight {
			*(*[cellWidth]uint8)(dst.pix[y*dst.stride:]) = [cellWidth]uint8{}
		}
	}
	p.written.clear()
	p.full.clear()
}
