package gfx

import (
	"image"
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
	Size  int   // the height of capitals in pixels; zero means 7, which is a pixel font. To shrink text to nothing, use [Canvas.Scale]
	Color Color // zero means white
	Align Align
	Light bool // a regular weight, for running text; the pixel font has only one
	// Fade runs from 0, opaque, to 1, gone.
	Fade float64
	// Font is where characters come from. Nil means the canvas's; see [Canvas.SetFont].
	Font *Font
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
// one and a half times the size lower, rounded up. Each line runs in the direction
// of its first letter. A character that no font has is drawn as a box; see [Font.Check].
//
// Text follows the transform and the camera. It stays sharp when scaled,
// because it is set anew at the size at which it appears.
func (c *Canvas) Text(s string, at fmath.Vec, o TextOptions) {
	scale := c.pen.Matrix.Y.Len()
	if visible := o.size()*scale >= 0.5; !visible || o.Fade >= 1 {
		return
	}
	if o.Font == nil {
		o.Font = c.font
	}
	if o.Color == (Color{}) {
		o.Color = white()
	}
	if o.Fade > 0 {
		o.Color = Fade(o.Color, 1-o.Fade)
	}
	usual := c.pen.Tone
	for more := true; more; at.Y += math.Ceil(o.size() * 1.5) {
		var text string
		text, s, more = strings.Cut(s, "\n")
		if tell := o.Font.fonts().Watcher(); tell != nil {
			tell(strings.Clone(text), c.lineBox(text, at, &o)) // a copy, or s would always be on the heap
		}
		if c.smooth {
			c.smoothLine(text, at, &o, scale)
		} else {
			c.pixelLine(text, at, &o, scale)
		}
	}
	c.pen.Tone = usual
}

func (c *Canvas) lineBox(text string, at fmath.Vec, o *TextOptions) fmath.Rect {
	size := fmath.V(float64(lineWidth(text, o)), o.size())
	at.X -= fmath.Mul(size.X, float64(o.Align)/2)
	return fmath.Rect{Min: c.pen.Matrix.Apply(at), Max: c.pen.Matrix.Apply(at.Add(size))}.Add(vec(c.pen.Shift))
}

func (c *Canvas) pixelLine(text string, at fmath.Vec, o *TextOptions, scale float64) {
	style, density := o.style(scale)
	l := c.line(text, setting{font: o.Font, style: style})
	var m raster.Matrix
	m.SetTranslation(at)
	m.Scale(fmath.V(1/density, 1/density))
	switch o.Align {
	case AlignCenter:
		m.Translate(fmath.V(float64(-int(l.Width)/2), 0))
	case AlignRight:
		m.Translate(fmath.V(-l.Width, 0))
	}
	c.drawLine(l, &m, o.Color, !c.pen.Matrix.Upright())
}

// pixelSteps is how many places and sizes the smooth look tells apart within a pixel.
const pixelSteps = 4

// inSteps rounds x down to one of that many steps in a pixel, so that nearly equal lines share a picture.
func inSteps(x, steps float64) float64 {
	return fmath.Mul(math.Floor(fmath.Mul(x, steps)+1e-6), 1/steps)
}

func (c *Canvas) smoothLine(text string, at fmath.Vec, o *TextOptions, scale float64) {
	size := min(fmath.Mul(o.size(), scale), glyph.MaxSmoothSize)
	density := size / o.size()
	// A line is never wider than TextWidth says, so that what was fitted fits in both looks.
	natural := o.Font.fonts().SmoothWidth(text, o.Light)
	width := inSteps(min(fmath.Mul(natural, size), fmath.Mul(float64(lineWidth(text, o)), density)), pixelSteps/2)
	if width <= 0 {
		return
	}
	switch o.Align {
	case AlignCenter:
		at.X -= width / (2 * density)
	case AlignRight:
		at.X -= width / density
	}
	s := setting{font: o.Font, style: glyph.Style{Light: o.Light}, size: fmath.V(width/natural, inSteps(size, pixelSteps))}
	var m raster.Matrix
	m.SetTranslation(at)
	m.Scale(fmath.V(1/density, 1/density))
	if pen := &c.pen.Matrix; pen.Upright() && pen.X.X > 0 && pen.X.X == pen.Y.Y && size < glyph.MaxSmoothSize {
		// Fill the outlines at the part of a pixel, and put the result on whole pixels: blending would blur it.
		exact := pen.Apply(at)
		if !(math.Abs(exact.X)+math.Abs(exact.Y) < 1<<27) {
			return
		}
		steps := raster.Whole(exact.Scale(pixelSteps))
		s.shift = image.Pt(steps.X&(pixelSteps-1), steps.Y&(pixelSteps-1))
		m.Translate(vec(steps.Sub(s.shift)).Scale(1.0 / pixelSteps).Sub(exact))
	}
	c.drawLine(c.line(text, s), &m, o.Color, true)
}

func (c *Canvas) drawLine(l *line, m *raster.Matrix, col Color, blend bool) {
	for i := range l.Pieces {
		p := &l.Pieces[i]
		place, size := *m, p.Area.Max.Sub(p.Area.Min)
		place.Translate(p.Area.Min)
		if l.bitmaps[i] == nil && !c.pen.Shows(raster.Whole(size), &place) {
			continue
		}
		b, tint := c.lines.bitmap(l, i), col
		if p.Emoji {
			place.Scale(fmath.V(size.X/float64(b.Size().X), size.Y/float64(b.Size().Y)))
			tint.R, tint.G, tint.B = 255, 255, 255
		}
		c.pen.Tone = c.finish(raster.Tone{Mul: raster.Premultiply(tint)})
		c.frame.Bitmap(&c.pen, b, &place, blend || p.Emoji && size.Y > float64(b.Size().Y))
	}
}

// TextWidth returns the width in pixels of the longest line of s, from its
// first ink or space to its last. In the smooth look a line may be a little narrower.
//
// It knows no canvas, so with no Font in o it measures with the built-in fonts.
func TextWidth(s string, o TextOptions) int {
	widest := 0
	for more := true; more; {
		var text string
		text, s, more = strings.Cut(s, "\n")
		widest = max(widest, lineWidth(text, &o))
	}
	return widest
}

func lineWidth(text string, o *TextOptions) int {
	if o.Size < 0 {
		return 0
	}
	style, density := o.style(1)
	return fmath.Round(float64(o.Font.fonts().Width(text, style)) / density)
}

// Wrap breaks s into lines whose [TextWidth] is at most width: at "\n", between words,
// and between Chinese or Japanese characters. It breaks inside a word only if that
// does not fit alone, and every line has room for one character.
func Wrap(s string, width int, o TextOptions) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(s, "\n") {
		lines = append(lines, glyph.Wrap(paragraph, func(line string) bool { return lineWidth(line, &o) <= width })...)
	}
	return lines
}
