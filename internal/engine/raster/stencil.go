package raster

import (
	"bytes"
	"image"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// A Stencil names a clip that is not an upright box, until the next Reset. Zero means none.
type Stencil int32

// stencil is a convex shape that drawing is kept inside, within its parent.
type stencil struct {
	path
	box    image.Rectangle // in the picture
	parent Stencil
	// start is where it starts in Frame.stencilRows or, in the smooth look, in
	// stencilTiles. There it is -1 until the tiles are needed.
	start int
}

// columns is the pixels of a row that a stencil lets through. It excludes x1.
type columns struct{ x0, x1 int }

// AddStencil returns a stencil for a rectangle with round corners, within the
// pen's stencil, and the box of the picture outside which it hides everything.
func (f *Frame) AddStencil(p *Pen, r fmath.Rect, radius float64) (Stencil, image.Rectangle) {
	wide := *p // a stencil outlives the layer, and another layer may reach further
	wide.Clip = f.image.Rect.Inset(-(MaxOutline + MaxShadow + 1) * f.density).Sub(p.Shift)
	if p.Stencil != 0 {
		wide.Clip = wide.Clip.Intersect(f.stencil(p.Stencil).box.Sub(p.Shift))
	}
	t, half := f.startPath(&wide), r.Size().Scale(0.5)
	if radius = min(radius, half.X, half.Y); !(radius > 0) {
		radius = 0
	}
	quad := corners(r.Grow(-radius))
	if hasArea(r) {
		t.convex(quad[:], radius)
	}
	shape, box := t.finish()
	s := stencil{shape, box.Add(p.Shift), p.Stencil, -1}
	if !f.smooth {
		wide.Clip, s.start = box, len(f.stencilRows)
		f.scanStencil(&wide, quad[:], radius)
	}
	f.stencils = append(f.stencils, s)
	return Stencil(len(f.stencils)), s.box
}

func (f *Frame) stencil(s Stencil) *stencil { return &f.stencils[s-1] }

// scanStencil appends the columns of each row of the pen's clip.
func (f *Frame) scanStencil(p *Pen, points []fmath.Vec, radius float64) {
	s := &f.scanner
	shows := s.convex(p, points, radius)
	for y := p.Clip.Min.Y; y < p.Clip.Max.Y; y++ {
		var c columns
		if shows && y >= s.top && y < s.end {
			row := s.rows[y-s.top]
			c = f.through(p.Stencil, y+p.Shift.Y, columns{firstPixel(row.lo) + p.Shift.X, firstPixel(row.hi) + p.Shift.X})
		}
		f.stencilRows = append(f.stencilRows, c)
	}
}

// through returns the part of some columns of a row of the picture that a stencil lets through.
func (f *Frame) through(id Stencil, y int, c columns) columns {
	if id == 0 {
		return c
	}
	s := f.stencil(id)
	if y < s.box.Min.Y || y >= s.box.Max.Y {
		return columns{}
	}
	open := f.stencilRows[s.start+y-s.box.Min.Y]
	return columns{max(c.x0, open.x0), min(c.x1, open.x1)}
}

// eachOpening visits the boxes in which a stencil lets box through, in the pixel look.
func (f *Frame) eachOpening(id Stencil, box image.Rectangle, visit func(image.Rectangle)) {
	all := columns{box.Min.X, box.Max.X}
	for y := box.Min.Y; y < box.Max.Y; {
		top, c := y, f.through(id, y, all)
		for y++; y < box.Max.Y && f.through(id, y, all) == c; {
			y++
		}
		if c.x0 < c.x1 {
			visit(image.Rect(c.x0, top, c.x1, y))
		}
	}
}

// cutLast replaces the pen's last operation with the parts that its stencil
// lets through. The smooth look applies stencils as it renders.
func (f *Frame) cutLast(p *Pen) {
	if p.Stencil == 0 || f.smooth {
		return
	}
	l := &f.layers[p.Layer]
	whole := l.ops[len(l.ops)-1]
	l.ops = l.ops[:len(l.ops)-1]
	f.eachOpening(p.Stencil, whole.box, func(box image.Rectangle) {
		part, by := whole, box.Min.Sub(whole.box.Min)
		part.box = box
		switch part.kind {
		case opBlit:
			part.first += by.Y*part.src.stride() + by.X
		case opWarp:
			part.warp.advance(by)
		default:
			part.corner = part.corner.Add(by)
		}
		l.ops = append(l.ops, part)
	})
}

// stencilTile returns how much of each pixel of a cell a stencil lets through, in the smooth look.
func (f *Frame) stencilTile(id Stencil, cell image.Point) tileID {
	if id == 0 {
		return fullTile
	}
	s := f.stencil(id)
	cells := cellsOf(s.box)
	if !cell.In(cells) {
		return emptyTile
	}
	return f.stencilTiles[s.start+(cell.Y-cells.Min.Y)*cells.Dx()+cell.X-cells.Min.X]
}

// prepareStencil works out the tiles that stencilTile returns.
func (f *Frame) prepareStencil(id Stencil) {
	if id == 0 || f.stencil(id).start >= 0 {
		return
	}
	s := f.stencil(id)
	f.prepareStencil(s.parent)
	cells := cellsOf(s.box)
	s.start = len(f.stencilTiles)
	f.stencilTiles = slices.Grow(f.stencilTiles, area(cells))[:s.start+area(cells)]
	clear(f.stencilTiles[s.start:])
	f.cover(s.path, s.box, everywhere, func(cell image.Point, t tileID) {
		f.stencilTiles[s.start+(cell.Y-cells.Min.Y)*cells.Dx()+cell.X-cells.Min.X] = f.tiles.within(t, f.stencilTile(s.parent, cell))
	})
}

// samePath reports whether a path equals one of the picture that was last painted.
func (f *Frame) samePath(now, old path) bool {
	return now.shift == old.shift && now.isRound == old.isRound && bytes.Equal(bytesOf(f.points[now.first:now.end]), bytesOf(f.painted.points[old.first:old.end]))
}

func (f *Frame) sameStencil(now, old Stencil) bool {
	if now == 0 || old == 0 {
		return now == old
	}
	a, b := f.stencil(now), &f.painted.stencils[old-1]
	return a.box == b.box && f.samePath(a.path, b.path) && f.sameStencil(a.parent, b.parent)
}
