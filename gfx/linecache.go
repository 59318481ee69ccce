package gfx

import (
	"image"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/glyph"
	"github.com/retake-engine/retake/internal/engine/raster"
)

const (
	maxCachedLineBytes = 4 << 20 // for each step of a canvas's density
	lineBytes          = 200     // roughly, besides its glyphs
)

// line is a line of text, whose pieces are painted as they are needed.
type line struct {
	glyph.Line
	bitmaps []*raster.Bitmap
}

// setting is all that decides a line's pixels, but for its text.
type setting struct {
	font  *Font
	style glyph.Style // its Size is zero in the smooth look
	size  fmath.Vec   // in the smooth look
	shift image.Point // in the smooth look, in steps of a pixel
}

type lineKey struct {
	text string
	setting
}

// lineCache lets a line that was drawn before cost as much as one sprite. When it
// is full, lines that are still in use survive in old until they are drawn again.
type lineCache struct {
	lines, old map[lineKey]*line
	bytes      int
}

func (c *Canvas) line(text string, s setting) *line {
	cache := &c.lines
	if l := cache.lines[lineKey{text, s}]; l != nil {
		return l
	}
	if cache.lines == nil || cache.bytes > c.density*maxCachedLineBytes/2 {
		cache.lines, cache.old, cache.bytes = map[lineKey]*line{}, cache.lines, 0
	}
	key := lineKey{strings.Clone(text), s} // so that the caller's string may stay on its stack
	l := cache.old[key]
	if l == nil {
		l = newLine(key)
	}
	cache.lines[key] = l
	cache.bytes += lineBytes + len(text) + l.Bytes
	return l
}

func newLine(key lineKey) *line {
	l, fonts := new(line), key.font.fonts()
	if key.style.Size == 0 {
		l.Line = fonts.SetSmooth(key.text, key.style.Light, key.size, vec(key.shift).Scale(1.0/pixelSteps))
	} else {
		l.Line = fonts.Set(key.text, key.style)
	}
	fonts.Report(&l.Line)
	l.bitmaps = make([]*raster.Bitmap, len(l.Pieces))
	return l
}

// bitmap returns the picture of a line's piece.
func (c *lineCache) bitmap(l *line, piece int) *raster.Bitmap {
	if l.bitmaps[piece] == nil {
		b := l.Pieces[piece].Paint()
		bytes := 4 * b.Size().X * b.Size().Y
		l.bitmaps[piece], l.Bytes, c.bytes = b, l.Bytes+bytes, c.bytes+bytes
	}
	return l.bitmaps[piece]
}
