package glyph

import (
	"image"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

const (
	// MaxSmoothSize is the largest size at which the smooth look fills outlines.
	MaxSmoothSize = 512
	// smoothPieceWidth is wide enough that a line which fits a frame has no seam.
	smoothPieceWidth = 4096
	markBytes        = 120
)

// layout is a line at its natural spacing, in heights of capitals. X counts from its
// first ink or space, and Y from the top of the capitals. It never changes.
type layout struct {
	marks   []mark
	width   float64
	missing rune // one that is drawn as a box, or 0
}

// mark is a glyph or an emoji in a layout.
type mark struct {
	shape outline // to be moved by at
	art   *raster.Bitmap
	at    fmath.Vec
	box   fmath.Rect
}

type layoutKey struct {
	text  string
	light bool
}

func (f *Fonts) layout(text string, light bool) *layout {
	shared.Lock()
	defer shared.Unlock()
	l := f.layouts[layoutKey{text, light}]
	if l == nil {
		kept := strings.Clone(text) // so that the caller's string may stay on its stack
		l = f.lay(tidy(kept), light)
		f.reserve(len(kept) + markBytes*len(l.marks))
		f.layouts[layoutKey{kept, light}] = l
	}
	return l
}

func (f *Fonts) lay(runes []rune, light bool) *layout {
	l, pen := new(layout), 0.0
	left, right, reached := 0.0, 0.0, false
	reach := func(from, to float64) {
		if !reached {
			left, right, reached = from, to, true
		}
		left, right = min(left, from), max(right, to)
	}
	add := func(m mark, box fmath.Rect) {
		m.box = fmath.Rect{Min: box.Min.Add(m.at), Max: box.Max.Add(m.at)}
		l.marks = append(l.marks, m)
		reach(m.box.Min.X, m.box.Max.X)
	}
	for _, r := range f.split(runes, light) {
		switch {
		case r.art != nil:
			add(mark{art: r.art, at: fmath.V(pen+emojiBearing, (1-emojiSide)/2)}, fmath.R(0, 0, emojiSide, emojiSide))
			pen += emojiSide + 2*emojiBearing
		case r.face == nil:
			box := boxOutline()
			add(mark{shape: box, at: fmath.V(pen, 1)}, box.bounds())
			pen, l.missing = pen+boxAdvance, runes[r.start]
		default:
			gain := f.gain(r.face, light)
			for _, g := range r.face.shape(runes, r.start, r.end, r.script, r.rightToLeft()) {
				step := g.step(gain, isSquare(r.script))
				if shape := r.face.outline(g.id, gain); len(shape) > 0 {
					add(mark{shape: shape, at: g.offset.Add(fmath.V(pen, 1))}, shape.bounds())
				} else if step > 0 {
					reach(pen, pen+step)
				}
				pen += step
			}
		}
	}
	for i := range l.marks {
		m := &l.marks[i]
		m.at.X, m.box.Min.X, m.box.Max.X = m.at.X-left, m.box.Min.X-left, m.box.Max.X-left
	}
	l.width = right - left
	return l
}

// SmoothWidth returns the natural width of a line in the smooth look, in heights of capitals.
func (f *Fonts) SmoothWidth(text string, light bool) float64 {
	return f.orBuiltIn().layout(text, light).width
}

// SetSmooth lays out one line in the smooth look, moved by a part of a pixel. The height
// of capitals is size.Y pixels, and a smaller size.X makes the line narrower.
func (f *Fonts) SetSmooth(text string, light bool, size, shift fmath.Vec) Line {
	l := f.orBuiltIn().layout(text, light)
	place := func(v fmath.Vec) fmath.Vec { return fmath.V(fmath.Mul(v.X, size.X), fmath.Mul(v.Y, size.Y)).Add(shift) }
	area := func(m *mark) fmath.Rect { return fmath.Rect{Min: place(m.box.Min), Max: place(m.box.Max)} }
	out := Line{Width: fmath.Mul(l.width, size.X), missing: l.missing}
	for marks := l.marks; len(marks) > 0; {
		if marks[0].art != nil {
			const blur = 0.5 // how far blending spreads its edge
			out.Pieces, marks = append(out.Pieces, emojiPiece(marks[0].art, area(&marks[0]).Grow(-min(blur, size.X/4)))), marks[1:]
			continue
		}
		n, box := 1, maskBox(area(&marks[0]))
		for ; n < len(marks) && marks[n].art == nil && box.Dx() < smoothPieceWidth; n++ {
			box = box.Union(maskBox(area(&marks[n])))
		}
		part := marks[:n]
		out.Pieces = append(out.Pieces, Piece{Area: rect(box), Paint: func() *raster.Bitmap {
			b := raster.NewBitmap(box.Size())
			for _, m := range part {
				addMask(b, box, m.shape.moved(size, place(m.at)).fill(1))
			}
			return b
		}})
		marks = marks[n:]
	}
	return out
}

// addMask adds white to a bitmap that lies at box. Adding leaves no seam where two letters join.
func addMask(b *raster.Bitmap, box image.Rectangle, mask *image.Alpha) {
	part := mask.Rect.Intersect(box)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := b.Row(y - box.Min.Y)[part.Min.X-box.Min.X:]
		for x, a := range mask.Pix[mask.PixOffset(part.Min.X, y):][:part.Dx()] {
			row[x] = min(row[x]&0xff+raster.Pixel(a), 0xff) * 0x01010101
		}
	}
}
