package gfx

import (
	"image"
	"strings"

	"github.com/retake-engine/retake/internal/engine/glyph"
	"github.com/retake-engine/retake/internal/engine/raster"
)

const (
	maxCachedLineBytes = 4 << 20
	lineBytes          = 200 // roughly, for a line and for each of its glyphs
	glyphBytes         = 32
	// pieceWidth, in pixels, lets a long line cost only what shows of it.
	pieceWidth = 512
)

// line is a line of text, painted in white as it is needed.
type line struct {
	width  int
	pieces []piece
}

type piece struct {
	glyphs []glyph.Placed
	box    image.Rectangle
	bitmap *raster.Bitmap
}

type lineKey struct {
	text  string
	style glyph.Style
}

// lineCache lets a line that was drawn before cost as much as one sprite.
type lineCache struct {
	lines map[lineKey]*line
	bytes int
}

func (c *lineCache) get(text string, style glyph.Style) *line {
	if l := c.lines[lineKey{text, style}]; l != nil {
		return l
	}
	if c.lines == nil || c.bytes > maxCachedLineBytes {
		c.lines, c.bytes = map[lineKey]*line{}, 0
	}
	kept := strings.Clone(text) // so that the caller's string may stay on its stack
	glyphs, width := glyph.Set(kept, style)
	c.bytes += lineBytes + len(kept) + glyphBytes*len(glyphs)
	l := &line{width: width}
	for len(glyphs) > 0 {
		n, box := 1, glyphs[0].Bounds()
		for ; n < len(glyphs) && box.Dx() < pieceWidth; n++ {
			box = box.Union(glyphs[n].Bounds())
		}
		l.pieces = append(l.pieces, piece{glyphs: glyphs[:n], box: box})
		glyphs = glyphs[n:]
	}
	c.lines[lineKey{kept, style}] = l
	return l
}

func (c *lineCache) paint(p *piece) {
	p.bitmap = raster.NewBitmap(p.box.Size())
	c.bytes += 4 * p.box.Dx() * p.box.Dy()
	for _, g := range p.glyphs {
		at := g.Bounds().Min.Sub(p.box.Min)
		for y := range g.Mask.Rect.Dy() {
			row := p.bitmap.Row(at.Y + y)[at.X:]
			for x, a := range g.Mask.Pix[y*g.Mask.Stride:][:g.Mask.Rect.Dx()] {
				row[x] = max(row[x], raster.Pack(a, a, a, a))
			}
		}
	}
}
