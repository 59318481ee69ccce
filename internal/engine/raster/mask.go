package raster

import (
	"image"
	"slices"
)

const (
	wordBits = 64
	// A mask extends beyond the picture by the longest reach and the outline
	// round that, and by what the kernels read beyond that.
	maskMarginX = 3 * wordBits
	maskMarginY = MaxShadow + 3*MaxOutline + 2*vector
)

// mask has a bit for each pixel, in upright strips one word wide. A word's
// neighbours above and below are then next to it in memory, so that a kernel
// handles several rows at once. The lowest bit is on the left.
type mask struct {
	words  []uint64
	height int
	used   []rowRange // for each strip
}

type rowRange struct{ top, end int }

// strip is a part of a mask, saved for painting.
type strip struct {
	corner      image.Point // in the picture
	first, rows int         // in scratch.words
}

func newMask(picture image.Point) mask {
	strips, height := (picture.X+2*maskMarginX+wordBits-1)/wordBits, picture.Y+2*maskMarginY
	return mask{make([]uint64, strips*height), height, make([]rowRange, strips)}
}

func (r *rowRange) include(top, end int) {
	if r.end == 0 {
		r.top = top
	}
	r.top, r.end = min(r.top, top), max(r.end, end)
}

// use notes that the words round box, in the picture's pixels, need attention.
func (m *mask) use(box image.Rectangle) {
	box = box.Add(image.Pt(maskMarginX, maskMarginY))
	for s := box.Min.X / wordBits; s*wordBits < box.Max.X; s++ {
		m.used[s].include(box.Min.Y, box.Max.Y)
	}
}

// at returns the words from the one that holds a pixel of the picture, and that pixel's bit.
func (m *mask) at(x, y int) ([]uint64, uint) {
	bit := uint(x + maskMarginX)
	return m.words[int(bit/wordBits)*m.height+y+maskMarginY:], bit % wordBits
}

// lowBits returns a word with n ones, from 1 to 64.
func lowBits(n int) uint64 { return ^uint64(0) >> (uint(wordBits-n) % wordBits) }

func (m *mask) addSpans(spans []span) {
	for i := range spans {
		s := &spans[i]
		if s.color&solidBit == 0 {
			continue
		}
		for x := int(s.x0); x < int(s.x1); {
			words, bit := m.at(x, int(s.y0))
			n := min(int(s.x1)-x, wordBits-int(bit))
			for y := range words[:s.y1-s.y0] {
				words[y] |= lowBits(n) << bit
			}
			x += n
		}
	}
}

func (m *mask) addBlock(b block, corner, size image.Point) {
	for x := 0; x < size.X; {
		words, bit := m.at(corner.X+x, corner.Y)
		n := min(size.X-x, wordBits-int(bit))
		markSolid(words, bit, b.from(image.Pt(x, 0)), image.Pt(n, size.Y))
		x += n
	}
}

func (m *mask) clear() {
	for s, r := range m.used {
		clear(m.words[s*m.height:][r.top:r.end])
	}
	clear(m.used)
}

// brush is the shape of an outline: how far up and down it reaches at each distance across.
type brush struct {
	width int
	reach [MaxOutline + 1]uint8
}

func newBrush(width int) brush {
	b := brush{width: width}
	for dx := range width + 1 {
		for inBrush(dx, int(b.reach[dx])+1, width) {
			b.reach[dx]++
		}
	}
	return b
}

// traceMasks works out every outline and shadow. They are right only within the damage.
func (f *Frame) traceMasks(passes []pass) {
	f.words = f.words[:0]
	for i := range f.layers {
		l := &f.layers[i]
		l.outline, l.shadow = l.outline[:0], l.shadow[:0]
	}
	f.eachEffect(passes, f.trace, f.saveShadow)
}

// eachEffect traces each layer that has effects. After all that share a shadow, it finishes that with the first of them.
func (f *Frame) eachEffect(passes []pass, trace, finishShadow func(*layer)) {
	for _, p := range passes {
		l := &f.layers[p.layer]
		if p.shadow {
			for i := p.layer; i < len(f.layers); i++ {
				if f.layers[i].Shadow == l.Shadow {
					trace(&f.layers[i])
				}
			}
			finishShadow(l)
		} else if l.OutlineWidth > 0 && l.Shadow.Color == 0 {
			trace(l)
		}
	}
}

func (f *Frame) saveShadow(l *layer) {
	for s, r := range f.cast.used {
		if r.end > 0 {
			copy(f.addStrip(&l.shadow, s, r), f.cast.words[s*f.cast.height:][r.top:r.end])
		}
	}
	f.cast.clear()
}

// trace finds a layer's outline, and adds the layer to the shadow being cast.
func (f *Frame) trace(l *layer) {
	if len(l.live) == 0 {
		return
	}
	if f.solid.words == nil {
		f.solid, f.cast = newMask(f.size), newMask(f.size)
	}
	for _, o := range l.live {
		f.markOp(o, l.OutlineWidth)
	}
	b := newBrush(l.OutlineWidth)
	for s, r := range f.solid.used {
		if r.end == 0 {
			continue
		}
		first := s*f.solid.height + r.top
		outline := f.addStrip(&l.outline, s, r)
		cast := outline // which growMask overwrites
		if l.Shadow.Color != 0 {
			cast = f.cast.words[first:]
			f.cast.used[s].include(r.top, r.end)
		}
		growMask(outline, cast, &f.solid, first, &b)
	}
	if l.OutlineWidth == 0 {
		l.outline = l.outline[:0]
	}
	f.solid.clear()
}

func (f *Frame) markOp(o *op, outlineWidth int) {
	if o.tone.Mul&solidBit == 0 && o.kind != opSpans {
		return // faded or additive
	}
	f.solid.use(o.box.Inset(-outlineWidth))
	if o.kind == opSpans {
		f.solid.addSpans(f.spans[o.first:o.end])
		return
	}
	f.keep(o)
	for rest := o.box; !rest.Empty(); {
		b, size := f.finished(o, rest.Min, rest.Size())
		f.solid.addBlock(b, rest.Min, size)
		rest.Min.Y += size.Y
	}
}

// addStrip returns room for those rows of strip s, rounded up to whole vectors.
func (f *Frame) addStrip(strips *[]strip, s int, r rowRange) []uint64 {
	first, n := len(f.words), wholeVectors(r.end-r.top)
	f.words = slices.Grow(f.words, n+vector)[:first+n]
	*strips = append(*strips, strip{image.Pt(s*wordBits-maskMarginX, r.top-maskMarginY), first, r.end - r.top})
	return f.words[first:]
}

// paintEffect paints a layer's outline or shadow through the layer's stencil.
func (f *Frame) paintEffect(l *layer, strips []strip, offset image.Point, clip image.Rectangle, c Pixel) {
	if l.Stencil == 0 {
		f.paintStrips(strips, offset, clip, c)
	} else if len(strips) > 0 {
		f.eachOpening(l.Stencil, clip, func(box image.Rectangle) { f.paintStrips(strips, offset, box, c) })
	}
}

func (f *Frame) paintStrips(strips []strip, offset image.Point, clip image.Rectangle, c Pixel) {
	for _, s := range strips {
		at := s.corner.Add(offset)
		box := image.Rectangle{Min: at, Max: at.Add(image.Pt(wordBits, s.rows))}.Intersect(clip)
		if box.Empty() {
			continue
		}
		words := f.words[s.first+box.Min.Y-at.Y:][:box.Dy()]
		paintMask(block{f.pix[guard+box.Min.Y*f.size.X+at.X:], f.size.X}, words, lowBits(box.Dx())<<(box.Min.X-at.X), c)
	}
}
