package raster

import "image"

// RenderSlowly paints the frame one pixel at a time. It defines what Render must produce.
func (f *Frame) RenderSlowly() *image.RGBA {
	f.painted.valid = false
	for i := range f.pix {
		f.pix[i] = f.Background | opaque
	}
	if f.smooth {
		f.renderSmoothSlowly()
		return &f.image
	}
	for _, pass := range f.plan() {
		l := &f.layers[pass.layer]
		paint := func(at image.Point, p Pixel) {
			if open := f.through(l.Stencil, at.Y, columns{at.X, at.X + 1}); open.x0 < open.x1 {
				f.paintSlowly(l, at, p)
			}
		}
		if pass.shadow {
			for at := range f.casters(l.Shadow) {
				paint(at.Add(l.Shadow.Offset), l.Shadow.Color)
			}
			continue
		}
		if l.OutlineWidth > 0 {
			solid := f.solidPoints(l)
			for at := range solid.grown(l.OutlineWidth) {
				if !solid.surrounds(at) {
					paint(at, l.OutlineColor)
				}
			}
		}
		for i := range l.ops {
			f.eachPixel(&l.ops[i], paint)
		}
	}
	return &f.image
}

func (f *Frame) paintSlowly(l *layer, at image.Point, p Pixel) {
	if at.In(l.Bounds) {
		dst := &f.pix[guard+at.Y*f.size.X+at.X]
		*dst = p.over(*dst)
	}
}

type pointSet map[image.Point]bool

func (f *Frame) solidPoints(l *layer) pointSet {
	set := pointSet{}
	for i := range l.ops {
		f.eachPixel(&l.ops[i], func(at image.Point, p Pixel) {
			if p&solidBit != 0 {
				set[at] = true
			}
		})
	}
	return set
}

func (f *Frame) casters(s Shadow) pointSet {
	set := pointSet{}
	for i := range f.layers {
		if l := &f.layers[i]; l.Shadow == s {
			for at := range f.solidPoints(l).grown(l.OutlineWidth) {
				set[at] = true
			}
		}
	}
	return set
}

// inBrush reports whether an offset lies within an outline: a disc of radius width+½.
func inBrush(dx, dy, width int) bool { return dx*dx+dy*dy <= width*width+width }

func (s pointSet) grown(width int) pointSet {
	set := pointSet{}
	for at := range s {
		set[at] = true
		if s.surrounds(at) {
			continue // its neighbours reach everything that it would
		}
		for dy := -width; dy <= width; dy++ {
			for dx := -width; dx <= width; dx++ {
				if inBrush(dx, dy, width) {
					set[at.Add(image.Pt(dx, dy))] = true
				}
			}
		}
	}
	return set
}

// surrounds reports whether a point and its four neighbours are in the set. The
// outline runs under all other points, so that a soft edge blends into it and
// shows no halo, while the inside of a translucent shape stays translucent.
func (s pointSet) surrounds(at image.Point) bool {
	x, y := at.X, at.Y
	return s[at] && s[image.Pt(x-1, y)] && s[image.Pt(x+1, y)] && s[image.Pt(x, y-1)] && s[image.Pt(x, y+1)]
}

// eachPixel visits what o draws, before any coverage is applied.
func (f *Frame) eachPixel(o *op, visit func(at image.Point, p Pixel)) {
	if o.kind == opSpans {
		for _, s := range f.spans[o.first:o.end] {
			for y := s.y0; y < s.y1; y++ {
				for x := s.x0; x < s.x1; x++ {
					visit(image.Pt(int(x), int(y)), s.color)
				}
			}
		}
		return
	}
	for y := range o.box.Dy() {
		for x := range o.box.Dx() {
			visit(o.box.Min.Add(image.Pt(x, y)), f.pixel(o, x, y))
		}
	}
}

// pixel returns what o draws at (x, y) from its box's corner.
func (f *Frame) pixel(o *op, x, y int) Pixel {
	switch o.kind {
	case opFill:
		return o.color
	case opShade:
		s := &f.shades[o.first]
		return s.at(o.corner.X+x, s.u.inRow(o.corner.Y+y), s.v.inRow(o.corner.Y+y))
	case opBlit:
		return o.tone.Apply(o.src.pix[o.first+y*o.src.stride()+x])
	}
	w := o.warp
	w.advance(image.Pt(x, y))
	return o.tone.Apply(w.sample(o.src.pix, o.src.stride(), w.u.start, w.v.start))
}
