package gfx

import (
	"math"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/glyph"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// Align says which part of a line of text lies at the position given.
type Align int

// The ways to align text.
const (
	AlignLeft Align = iota
	AlignCenter
	AlignRight
)

// TextOptions says how to draw text. The zero value is small and white.
type TextOptions struct {
	Size  int   // the height of capitals in pixels; zero means 7, which is a pixel font
	Color Color // zero means white
	Align Align
	Light bool // a regular weight, for running text; the pixel font has only one
}

func (o *TextOptions) size() float64 {
	if o.Size == 0 {
		return glyph.PixelSize
	}
	return float64(o.Size)
}

// style returns the glyphs to use under a scale, and how many of their pixels
// make one unit of the text's own coordinates.
func (o *TextOptions) style(scale float64) (glyph.Style, float64) {
	size := fmath.Round(o.size() * scale)
	if o.size() == glyph.PixelSize && size%glyph.PixelSize == 0 {
		return glyph.Style{Size: glyph.PixelSize}, scale / float64(size/glyph.PixelSize)
	}
	if size > glyph.MaxSize {
		return glyph.Style{Size: glyph.MaxSize, Light: o.Light}, glyph.MaxSize / o.size()
	}
	return glyph.Style{Size: size, Light: o.Light}, scale
}

// Text draws s with the top of its capitals at at.Y. "\n" starts a new line,
// one and a half times the size lower, rounded up. A character that no font has
// is drawn as a box; see [Undrawable].
//
// Text follows the transform and the camera. It stays sharp when scaled,
// because it is set anew at the nearest whole size.
func (c *Canvas) Text(s string, at fmath.Vec, o TextOptions) {
	scale := c.pen.Matrix.Y.Len()
	if visible := o.size()*scale >= 0.5; !visible {
		return
	}
	style, density := o.style(scale)
	usual := c.pen.Tone
	if o.Color != (Color{}) {
		c.pen.Tone = c.finish(raster.Tone{Mul: raster.Premultiply(o.Color)})
	}
	for more := true; more; at.Y += math.Ceil(o.size() * 1.5) {
		var text string
		text, s, more = strings.Cut(s, "\n")
		l := c.lines.get(text, style)
		var m raster.Matrix
		m.SetTranslation(at)
		m.Scale(fmath.V(1/density, 1/density))
		switch o.Align {
		case AlignCenter:
			m.Translate(fmath.V(float64(-l.width/2), 0))
		case AlignRight:
			m.Translate(fmath.V(float64(-l.width), 0))
		}
		c.drawLine(l, &m)
	}
	c.pen.Tone = usual
}

func (c *Canvas) drawLine(l *line, m *raster.Matrix) {
	smooth := !c.pen.Matrix.Upright()
	for i := range l.pieces {
		p := &l.pieces[i]
		place := *m
		place.Translate(vec(p.box.Min))
		if p.bitmap == nil {
			if !c.pen.Shows(p.box.Size(), &place) {
				continue
			}
			c.lines.paint(p)
		}
		c.frame.Bitmap(&c.pen, p.bitmap, &place, smooth)
	}
}

// TextWidth returns the width in pixels of the longest line of s, from its
// first ink or space to its last.
func TextWidth(s string, o TextOptions) int {
	if o.Size < 0 {
		return 0
	}
	style, density := o.style(1)
	widest := 0
	for more := true; more; {
		var text string
		text, s, more = strings.Cut(s, "\n")
		widest = max(widest, glyph.Width(text, style))
	}
	return fmath.Round(float64(widest) / density)
}

// Undrawable returns the characters of s that no font has, each once. The fonts
// cover Latin, Greek, Cyrillic and Japanese. For emoji, see package emoji.
func Undrawable(s string) []rune { return glyph.Missing(s) }
