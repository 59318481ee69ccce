package raster

import (
	"image"
	"slices"
)

// smoothScratch is the memory that the smooth look works in.
type smoothScratch struct {
	dirty        dirty
	tiles        tiles
	areas        areas
	pieces       []piece // of the operations
	stencilTiles []tileID
	rooms        rooms
	effects      effects
	bands        [][]stroke // for each row of cells
	floors, tops []int      // for each cell of a row
	shown        []ground   // for each cell
	scaled       [cellPixels + vector]Pixel
}

// renderSmooth repaints the dirty cells. It first works out all coverage, and
// then paints one row of cells at a time, which stays in the CPU's cache.
func (f *Frame) renderSmooth(all, some []pass) {
	f.tiles.reset()
	f.pieces, f.stencilTiles = f.pieces[:0], f.stencilTiles[:0]
	for i := range f.stencils {
		f.stencils[i].start = -1
	}
	for i := range f.layers {
		l := &f.layers[i]
		for _, o := range l.live {
			f.cutIntoPieces(l, o)
		}
		f.closeSeams(l)
	}
	f.traceEffects(all)
	f.sortIntoBands(some)
	for y, band := range f.bands {
		f.paintBand(y, band)
	}
	f.damage.boxes = f.dirty.appendBoxes(f.damage.boxes[:0], f.image.Rect)
}

// isCut reports whether the smooth look paints o by its pieces, and not as a whole box.
func (o *op) isCut() bool { return o.kind == opFill || o.stencil != 0 }

// cutIntoPieces finds what o covers in the cells that matter.
func (f *Frame) cutIntoPieces(l *layer, o *op) {
	if !o.isCut() {
		return
	}
	f.prepareStencil(o.stencil)
	o.pieces.first = len(f.pieces)
	add := func(cell image.Point, t tileID) {
		if f.matters(l, cell) {
			f.pieces = f.tiles.appendPiece(f.pieces, cell, f.tiles.within(t, f.stencilTile(o.stencil, cell)), o.box)
		}
	}
	if o.kind == opFill {
		f.cover(o.path, o.box, func(box image.Rectangle) bool { return f.dirty.touches(l.influence(box)) }, add)
	} else {
		eachCell(o.box, func(cell image.Point) { add(cell, fullTile) })
	}
	o.pieces.end = len(f.pieces)
}

func eachCell(box image.Rectangle, visit func(cell image.Point)) {
	cells := cellsOf(box)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			visit(image.Pt(x, y))
		}
	}
}

// matters reports whether what a layer has in a cell can affect a dirty one.
func (f *Frame) matters(l *layer, cell image.Point) bool {
	return f.dirty.has(cell) || l.hasEffects() && f.dirty.touches(l.influence(cellBox(cell)))
}

func (f *Frame) piecesOf(o *op) []piece { return f.pieces[o.pieces.first:o.pieces.end] }

// seamSlack is how far from a whole pixel the rounded shares of shapes that abut may add up to.
const seamSlack = 3

// rooms holds, for each cell, how much of each pixel the opaque edges above leave uncovered.
type rooms struct {
	grid  cellGrid
	tiles []tile // in the order of grid.used
}

// closeSeams finds the pixels that a layer's opaque shapes share out between
// them, and gives the lowest shape all of each. Blending them one by one would
// let what lies behind show through.
func (f *Frame) closeSeams(l *layer) {
	r := &f.rooms
	r.grid.fit(f.image.Rect.Inset(-l.reach()))
	for _, o := range slices.Backward(l.live) {
		if !o.isCut() || !f.isOpaque(o) {
			continue
		}
		for _, p := range f.piecesOf(o) {
			if p.tile == fullTile {
				continue
			}
			n := r.grid.use(cellOf(p.box.Min))
			if n == len(r.tiles) {
				r.tiles = append(r.tiles, f.tiles.all[fullTile])
			}
			t := &f.tiles.all[p.tile]
			if o.kind != opFill {
				t.keep(p.box)
			}
			seal(t, &r.tiles[n])
		}
	}
	r.grid.clear()
	r.tiles = r.tiles[:0]
}

// keep clears what lies outside a box of the picture.
func (t *tile) keep(box image.Rectangle) {
	box = box.Sub(cellBox(cellOf(box.Min)).Min)
	clear(t[:box.Min.Y*cellWidth])
	clear(t[box.Max.Y*cellWidth:])
	for y := box.Min.Y; y < box.Max.Y && box.Dx() < cellWidth; y++ {
		row := t[y*cellWidth:][:cellWidth]
		clear(row[:box.Min.X])
		clear(row[box.Max.X:])
	}
}

// pixelsOf returns what an operation draws in a piece.
func (f *Frame) pixelsOf(o *op, p piece) block {
	src, size := f.finished(o, p.box.Min, p.box.Size())
	if p.tile == fullTile {
		return src
	}
	dst := block{f.scaled[:], cellWidth}
	scaleBlock(dst, src, size, f.tiles.from(p.tile, p.box.Min))
	return dst
}
