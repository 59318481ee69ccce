package raster

import (
	"image"
	"slices"
)

// levelMap is coverage by pixel. A pixel that is missing has none.
type levelMap map[image.Point]uint8

// renderSmoothSlowly is RenderSlowly for the smooth look.
func (f *Frame) renderSmoothSlowly() {
	covered := make([][]levelMap, len(f.layers))
	solid := make([]levelMap, len(f.layers))
	for i := range f.layers {
		covered[i] = f.coverSlowly(&f.layers[i])
		solid[i] = f.solidSlowly(&f.layers[i], covered[i])
	}
	for _, pass := range f.plan() {
		l := &f.layers[pass.layer]
		effect := func(m levelMap, c Pixel) {
			for at, k := range f.stencilSlowly(m, l.Stencil) {
				f.paintSlowly(l, at, c.times(k))
			}
		}
		if pass.shadow {
			cast := levelMap{}
			for i := range f.layers {
				if f.layers[i].Shadow == l.Shadow {
					cast.raise(solid[i].grown(f.layers[i].OutlineWidth), l.Shadow.Offset)
				}
			}
			effect(cast.mean(image.Pt(1, 0), l.Shadow.blur).mean(image.Pt(0, 1), l.Shadow.blur), l.Shadow.Color)
			continue
		}
		if inner := solid[pass.layer]; l.OutlineWidth > 0 {
			outline := inner.grown(l.OutlineWidth)
			for at := range inner {
				if inner.surrounds(at) {
					delete(outline, at)
				}
			}
			effect(outline, l.OutlineColor)
		}
		for i := range l.ops {
			f.eachPixel(&l.ops[i], func(at image.Point, p Pixel) { f.paintSlowly(l, at, p.times(covered[pass.layer][i][at])) })
		}
	}
}

// coverSlowly returns what each of a layer's operations covers, with the seams closed.
func (f *Frame) coverSlowly(l *layer) []levelMap {
	covered, taken := make([]levelMap, len(l.ops)), levelMap{}
	for i := range slices.Backward(l.ops) {
		o, m := &l.ops[i], levelMap{}
		if o.kind == opFill {
			m = f.pathSlowly(o.path, o.box)
		} else {
			f.eachPixel(o, func(at image.Point, _ Pixel) { m[at] = 255 })
		}
		covered[i] = f.stencilSlowly(m, o.stencil)
		if !o.isCut() || !f.isOpaque(o) {
			continue
		}
		for at, c := range m {
			c, room := sealed(c, 255-taken[at])
			m[at], taken[at] = c, 255-room
		}
	}
	return covered
}

// pathSlowly adds up every column of a path's changes.
func (f *Frame) pathSlowly(shape path, box image.Rectangle) levelMap {
	m := levelMap{}
	if box.Empty() {
		return m
	}
	if shape.isRound {
		return roundSlowly(roundOf(f.points, shape), box)
	}
	var s stripes
	s.cut(f.points[shape.first:shape.end], shape.shift, box, everywhere)
	for i, stripe := range s.all {
		rows, corner := make([]changes, s.cells.Dy()*cellHeight), cellBox(s.cells.Min.Add(image.Pt(i, 0))).Min
		noteSegmentsGo(rows, stripe.segments)
		for x := range cellWidth {
			sum := int32(0)
			for y := range rows {
				if sum += rows[y][x]; sum != 0 {
					m[corner.Add(image.Pt(x, y))] = coverageOf(sum)
				}
			}
		}
	}
	return m
}

func roundSlowly(r round, box image.Rectangle) levelMap {
	m, outer, inner := levelMap{}, r.circle(r.outer), r.circle(r.inner)
	for i := range area(box) {
		at := box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx()))
		whole, hole := outer.at(at.Sub(r.pixel)), uint8(0)
		if r.inner > 0 {
			hole = inner.at(at.Sub(r.pixel))
		}
		if whole != hole {
			m[at] = max(whole, hole) - min(whole, hole)
			if r.gapped {
				m[at] = r.lessGap(at, m[at])
			}
		}
	}
	return m
}

// stencilSlowly lowers m to what a stencil lets through, and returns it.
func (f *Frame) stencilSlowly(m levelMap, id Stencil) levelMap {
	for ; id != 0; id = f.stencil(id).parent {
		open := f.pathSlowly(f.stencil(id).path, f.stencil(id).box)
		for at, c := range m {
			m[at] = min(c, open[at])
		}
	}
	return m
}

func (f *Frame) solidSlowly(l *layer, covered []levelMap) levelMap {
	solid := levelMap{}
	for i := 0; i < len(l.ops) && l.hasEffects(); i++ {
		o := &l.ops[i]
		f.eachPixel(o, func(at image.Point, p Pixel) {
			s, whole := solidity{}, p&solidBit != 0
			if o.kind != opSpans {
				s, whole = f.solidityOf(o)
			}
			c := covered[i][at]
			if !whole {
				c = s.of(p.times(c))
			}
			if c > solid[at] {
				solid[at] = c
			}
		})
	}
	return solid
}

func (m levelMap) raise(by levelMap, offset image.Point) {
	for at, c := range by {
		m[at.Add(offset)] = max(m[at.Add(offset)], c)
	}
}

func (m levelMap) surrounds(at image.Point) bool {
	x, y := at.X, at.Y
	return m[at]&m[image.Pt(x-1, y)]&m[image.Pt(x+1, y)]&m[image.Pt(x, y-1)]&m[image.Pt(x, y+1)] == 255
}

func (m levelMap) grown(radius int) levelMap {
	out := levelMap{}
	out.raise(m, image.Point{})
	for at, c := range m {
		if m.surrounds(at) {
			continue // its neighbours reach everything that it would
		}
		for dy := -radius; dy <= radius; dy++ {
			for dx := -radius; dx <= radius; dx++ {
				if to, less := at.Add(image.Pt(dx, dy)), lessAt(dx, dy, radius); c > less && c-less > out[to] {
					out[to] = c - less
				}
			}
		}
	}
	return out
}

// mean blurs m along one axis.
func (m levelMap) mean(step image.Point, radius int) levelMap {
	sums, out := map[image.Point]uint32{}, levelMap{}
	for at, c := range m {
		for k := -radius; k <= radius; k++ {
			sums[at.Add(step.Mul(k))] += uint32(c)
		}
	}
	for at, sum := range sums {
		out[at] = uint8(sum * meanFactor(2*radius+1) >> 16)
	}
	return out
}
