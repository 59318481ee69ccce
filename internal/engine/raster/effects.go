package raster

import (
	"image"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// maxKeptBox is the most pixels of one operation that a smooth frame finishes
// ahead. Of a larger one it makes only the parts that it needs.
const maxKeptBox = 1 << 16

// effects is the memory for a smooth frame's outlines and shadows.
type effects struct {
	solid, cast plane    // of one layer, and of one shadow
	near, shady cellGrid // the cells within an outline of solid, and within the shadow
	discs       map[int]*disc
	rows        []uint8 // between the two passes of an outline or a blur
}

// disc is the shape of a smooth outline. Growing coverage by it takes, at each
// pixel, the most that any pixel within the radius has. The disc's own edge is
// soft: a pixel that lies a fraction beyond it counts for that much less.
type disc struct {
	radius int
	stride int // of the rows that growColumns writes
	taps   []tap
}

// tap is two columns of a disc, of one height, as places in the rows that growColumns writes.
type tap struct {
	left, right int32
	less        uint32 // in each of its bytes
}

// lessAt returns how much less the pixel at an offset counts in a disc.
func lessAt(dx, dy, radius int) uint8 {
	return uint8(fmath.Mul(fmath.Clamp(math.Sqrt(float64(dx*dx+dy*dy))-float64(radius), 0, 1), 255) + 0.5)
}

func newDisc(radius int) *disc {
	d := &disc{radius: radius, stride: (2*radius + 2*cellWidth - 1) &^ (cellWidth - 1)}
	for dx := range radius + 1 {
		for dy := radius; dy >= 0; dy-- {
			less, middle := lessAt(dx, dy, radius), dy*cellHeight*d.stride+radius
			if less < 255 {
				d.taps = append(d.taps, tap{int32(middle - dx), int32(middle + dx), uint32(less) * 0x01010101})
			}
			if less == 0 {
				break
			}
		}
	}
	return d
}

func (e *effects) disc(radius int) *disc {
	if e.discs[radius] == nil {
		if e.discs == nil {
			e.discs = map[int]*disc{}
		}
		e.discs[radius] = newDisc(radius)
	}
	return e.discs[radius]
}

func (e *effects) room(n int) []uint8 {
	e.rows = slices.Grow(e.rows[:0], n)[:n]
	return e.rows
}

// grow sets t to the solid pixels round a corner, grown by a disc.
func (e *effects) grow(t *tile, corner image.Point, d *disc) {
	rows := e.room((d.radius + 1) * cellHeight * d.stride)
	growColumns(rows, e.solid.from(corner.Sub(image.Pt(d.radius, d.radius))), d)
	growRows(t, rows, d)
}

// blur sets t to the cast pixels round a corner, each the mean of a square.
func (e *effects) blur(t *tile, corner image.Point, radius int) {
	rows, taps := e.room((cellHeight+2*radius)*cellWidth), 2*radius+1
	meanAcross(rows, e.cast.from(corner.Sub(image.Pt(radius, radius))), taps)
	meanDown(t, rows, taps)
}

// traceEffects works out the outlines and shadows in the dirty cells.
func (f *Frame) traceEffects(passes []pass) {
	margin := 0
	for i := range f.layers {
		l := &f.layers[i]
		l.softOutline, l.softShadow = l.softOutline[:0], l.softShadow[:0]
		if l.hasEffects() {
			margin = max(margin, 2*(l.reach()+l.OutlineWidth+cellWidth)) // for what is drawn, its effects, and what they read
		}
	}
	if margin == 0 {
		return
	}
	e, room := &f.effects, f.image.Rect.Inset(-margin)
	e.solid.fit(room)
	e.cast.fit(room)
	e.near.fit(room)
	e.shady.fit(room)
	f.eachEffect(passes, f.traceSolid, f.softenShadow)
}

// traceSolid finds a layer's outline, and adds the layer to the shadow being cast.
func (f *Frame) traceSolid(l *layer) {
	e := &f.effects
	for _, o := range l.live {
		f.markSolid(l, o)
	}
	f.prepareStencil(l.Stencil)
	d := e.disc(l.OutlineWidth)
	for _, cell := range e.near.used {
		box := cellBox(cell)
		casts := l.Shadow.Color != 0 && f.dirty.touches(l.Shadow.of(box))
		outlined := l.OutlineWidth > 0 && f.dirty.has(cell) && !e.solid.isFull(box.Inset(-1))
		if !casts && !outlined {
			continue
		}
		id, t := f.tiles.add()
		grown := id
		if !e.solid.full.has(cell) {
			e.grow(t, box.Min, d)
		} else if grown = fullTile; outlined {
			*t = f.tiles.all[fullTile]
		}
		if casts {
			f.castTile(l, cell, grown)
		}
		if outlined {
			hollow(t, e.solid.from(box.Min.Sub(image.Pt(1, 1))))
			l.softOutline = f.tiles.appendPiece(l.softOutline, cell, f.tiles.within(id, f.stencilTile(l.Stencil, cell)), box)
		} else {
			f.tiles.all = f.tiles.all[:id]
		}
	}
	e.near.clear()
	e.solid.clear()
}

// castTile adds one tile to the shadow being cast.
func (f *Frame) castTile(l *layer, cell image.Point, id tileID) {
	e := &f.effects
	if p, ok := f.tiles.piece(cell, id, cellBox(cell)); ok {
		f.addTo(&e.cast, p)
		e.shady.useBox(l.Shadow.of(p.box))
	}
}

// addTo covers a plane with a piece whose tile is full, or else blank outside its box.
func (f *Frame) addTo(dst *plane, p piece) {
	if p.tile == fullTile {
		dst.fill(p.box, &f.tiles.all[fullTile])
	} else {
		dst.raise(cellOf(p.box.Min), &f.tiles.all[p.tile])
	}
}

// softenShadow turns what was cast into a layer's shadow.
func (f *Frame) softenShadow(l *layer) {
	e := &f.effects
	for _, cell := range e.shady.used {
		if !f.dirty.has(cell) {
			continue
		}
		id, from := fullTile, cellBox(cell).Sub(l.Shadow.Offset)
		if !e.cast.isFull(from.Inset(-l.Shadow.blur)) {
			var t *tile
			id, t = f.tiles.add()
			e.blur(t, from.Min, l.Shadow.blur)
		}
		l.softShadow = f.tiles.appendPiece(l.softShadow, cell, f.tiles.within(id, f.stencilTile(l.Stencil, cell)), cellBox(cell))
	}
	e.shady.clear()
	e.cast.clear()
}

// solidity says how much of a pixel counts for outlines and shadows, from its
// alpha: none up to floor, and then gain sixteenths for each step, up to all.
type solidity struct{ floor, gain uint32 }

// halfOpaque is all or nothing, as in the pixel look.
func halfOpaque() solidity { return solidity{127, 255 * 16} }

func (s solidity) of(p Pixel) uint8 {
	return uint8(min((max(uint32(p.alpha()), s.floor)-s.floor)*s.gain/16, 255))
}

// solidityOf says which of an operation's pixels are solid: all that it covers
// if whole, or else some by their alpha. With no gain, none is.
func (f *Frame) solidityOf(o *op) (s solidity, whole bool) {
	switch o.kind {
	case opFill:
		return s, o.color&solidBit != 0
	case opShade:
		from, to := f.shades[o.first].from, f.shades[o.first].to
		if (from|to)&solidBit != 0 {
			s = halfOpaque()
		}
		return s, from&to&solidBit != 0
	}
	most := uint32(o.tone.Mul.alpha())
	switch {
	case most < 128:
		return s, false
	case o.kind == opWarp && o.warp.showsSquares():
		s = halfOpaque()
	default: // a ramp about half of the greatest alpha keeps a soft edge soft
		s = solidity{most / 4, 2*256*16/most + 1}
	}
	return s, o.src.opaque && o.keepsOffBorder()
}

// markSolid adds an operation to the solid plane, where that matters.
func (f *Frame) markSolid(l *layer, o *op) {
	e := &f.effects
	markBox := func(box image.Rectangle, mark func(piece)) {
		eachCell(box, func(cell image.Point) {
			if !e.solid.full.has(cell) && f.matters(l, cell) {
				mark(piece{cellBox(cell).Intersect(box), fullTile})
			}
		})
	}
	mark := func(p piece) {
		if p.tile != fullTile && o.kind != opFill {
			f.tiles.all[p.tile].keep(p.box)
		}
		f.addTo(&e.solid, p)
		e.near.useBox(p.box.Inset(-l.OutlineWidth))
	}
	if o.kind == opSpans {
		for _, s := range f.spans[o.first:o.end] {
			if s.color&solidBit != 0 {
				markBox(s.box(), mark)
			}
		}
		return
	}
	s, whole := f.solidityOf(o)
	if !whole {
		if s.gain == 0 {
			return
		}
		mark = func(p piece) {
			if o.kept < 0 && area(o.box) <= maxKeptBox {
				f.keep(o)
			}
			e.solid.written.use(cellOf(p.box.Min))
			raiseByAlpha(e.solid.from(p.box.Min), f.pixelsOf(o, p), p.box.Size(), s)
			e.near.useBox(p.box.Inset(-l.OutlineWidth))
		}
	}
	if !o.isCut() {
		markBox(o.box, mark)
		return
	}
	for _, p := range f.piecesOf(o) {
		if !e.solid.full.has(cellOf(p.box.Min)) {
			mark(p)
		}
	}
}
