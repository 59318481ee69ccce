package raster

import (
	"image"
	"math"
)

// stroke is one step in painting a row of cells: a colour, or an operation's pixels, through a tile.
type stroke struct {
	piece // a full one may span many cells
	color Pixel
	op    *op // or nil
}

// sortIntoBands lists, from bottom to top, what is painted in each row of cells.
func (f *Frame) sortIntoBands(passes []pass) {
	if f.bands == nil {
		f.bands, f.shown = make([][]stroke, f.dirty.cells.Dy()), make([]ground, area(f.dirty.cells))
		f.floors, f.tops = make([]int, f.dirty.cells.Dx()), make([]int, f.dirty.cells.Dx())
	}
	for y := range f.bands {
		if f.bands[y] = f.bands[y][:0]; !f.screen.overlaid {
			f.bands[y] = append(f.bands[y], stroke{piece{f.image.Rect, fullTile}, f.Background | opaque, nil})
		}
	}
	for _, p := range passes {
		l := &f.layers[p.layer]
		if p.shadow {
			f.addPieces(l, l.softShadow, l.Shadow.Color, nil)
			continue
		}
		f.addPieces(l, l.softOutline, l.OutlineColor, nil)
		for _, o := range l.live {
			switch box := o.box.Intersect(l.Bounds); {
			case o.kind == opFill:
				f.addPieces(l, f.piecesOf(o), o.color, nil)
			case o.isCut():
				f.addPieces(l, f.piecesOf(o), 0, o)
			default:
				for y, cells := 0, cellsOf(box); y < cells.Dy(); y++ {
					f.bands[cells.Min.Y+y] = append(f.bands[cells.Min.Y+y], stroke{piece{box, fullTile}, 0, o})
				}
			}
		}
	}
}

func (f *Frame) addPieces(l *layer, pieces []piece, c Pixel, o *op) {
	for _, p := range pieces {
		cell := cellOf(p.box.Min)
		if p.box = p.box.Intersect(l.Bounds); p.box.Empty() || !f.dirty.has(cell) {
			continue
		}
		band := f.bands[cell.Y]
		if n := len(band) - 1; n >= 0 && p.tile == fullTile {
			last := &band[n]
			if last.tile == fullTile && last.color == c && last.op == o && last.box.Max == image.Pt(p.box.Min.X, p.box.Max.Y) && last.box.Min.Y == p.box.Min.Y {
				last.box.Max.X = p.box.Max.X
				continue
			}
		}
		f.bands[cell.Y] = append(band, stroke{p, c, o})
	}
}

// paintBand repaints the dirty cells of a row, each from its floor up.
func (f *Frame) paintBand(y int, band []stroke) {
	row := image.Rect(0, y*cellHeight, f.size.X, min((y+1)*cellHeight, f.size.Y))
	if !f.dirty.touches(row) {
		return
	}
	if f.findFloors(row, band); !f.screen.overlaid {
		f.spareBareCells(y, band)
	}
	for i := range band {
		if ahead := i + 2; ahead < len(band) {
			prefetchTile(&f.tiles.all[band[ahead].tile])
		}
		s := &band[i]
		box := s.box.Intersect(row)
		for x, end := box.Min.X>>cellBitsX, (box.Max.X+cellWidth-1)>>cellBitsX; x < end; x++ {
			first := x
			for x < end && f.floors[x] <= i {
				x++
			}
			if first < x {
				part := box
				part.Min.X, part.Max.X = max(box.Min.X, first*cellWidth), min(box.Max.X, x*cellWidth)
				f.paintStroke(s, part)
			}
		}
	}
}

// ground is all that a cell shows, if that is only a colour or a bitmap. It is zero for any other cell.
type ground struct {
	color Pixel
	src   *Bitmap
	first int // the pixel of src that would be at the picture's corner
}

func (f *Frame) groundOf(s *stroke) ground {
	switch o := s.op; {
	case o == nil:
		return ground{color: s.color}
	case o.kind == opSpans && o.end == o.first+1:
		return ground{color: f.spans[o.first].color}
	case o.isPlain() && !o.src.reused:
		return ground{src: o.src, first: o.first - o.box.Min.Y*o.src.stride() - o.box.Min.X}
	}
	return ground{}
}

// spareBareCells takes out of the damage those cells of a row that show the same ground as before, and nothing else.
// Most of what a shake or a turning floor touches is so.
func (f *Frame) spareBareCells(y int, band []stroke) {
	first := y * len(f.floors)
	for x, floor := range f.floors {
		if floor == math.MaxInt {
			continue
		}
		var now ground
		if floor == f.tops[x] {
			now = f.groundOf(&band[floor])
		}
		if shown := &f.shown[first+x]; now != *shown {
			*shown = now
		} else if now != (ground{}) {
			f.floors[x], f.dirty.marked[first+x] = math.MaxInt, false
		}
	}
}

// findFloors finds, for each dirty cell of a row, the topmost stroke, and the topmost that hides all below it.
func (f *Frame) findFloors(row image.Rectangle, band []stroke) {
	for x := range f.floors {
		if f.floors[x] = 0; !f.dirty.has(image.Pt(x, row.Min.Y>>cellBitsY)) {
			f.floors[x] = math.MaxInt
		}
	}
	for i := range band {
		s := &band[i]
		for x, end := max(s.box.Min.X>>cellBitsX, 0), min((s.box.Max.X+cellWidth-1)>>cellBitsX, len(f.tops)); x < end; x++ {
			f.tops[x] = i
		}
		if s.tile != fullTile || s.box.Min.Y > row.Min.Y || s.box.Max.Y < row.Max.Y {
			continue
		}
		box := s.box.Intersect(row)
		if hides := s.color >= opaque || s.op != nil && f.hides(s.op, box); !hides {
			continue
		}
		end := box.Max.X >> cellBitsX
		if box.Max.X == row.Max.X {
			end = len(f.floors)
		}
		for x := (box.Min.X + cellWidth - 1) >> cellBitsX; x < end; x++ {
			f.floors[x] = max(f.floors[x], i)
		}
	}
}

func (f *Frame) paintStroke(s *stroke, box image.Rectangle) {
	switch {
	case s.tile == fullTile && s.op == nil:
		f.fill(box, s.color)
	case s.tile == fullTile:
		f.paint(s.op, box)
	case s.op == nil:
		paintTile(f.picture().from(box.Min), f.tiles.from(s.tile, box.Min), box.Size(), s.color)
	default:
		blendBlock(f.picture().from(box.Min), f.pixelsOf(s.op, piece{box, s.tile}), box.Size())
	}
}
