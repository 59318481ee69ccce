// Package glyph makes the pictures of characters and sets them in lines, for package gfx.
//
// A line is split into runs of one font, script and direction, which go-text
// shapes. In the pixel look, text of size 7 comes from a pixel font, and other
// sizes from outlines fitted to the pixel grid, so that strokes are even and edges
// sharp. In the smooth look the outlines are filled as they are. A font is opened
// only when a character needs it.
//
// Of the engine's packages it imports only fmath and raster.
package glyph

import (
	"image"
	"sync"

	"github.com/retake-engine/retake/internal/engine/raster"
)

const (
	// PixelSize is the size of the pixel font.
	PixelSize = 7
	// MaxSize is the largest size at which glyphs are made.
	MaxSize = 256

	maxCachedBytes = 8 << 20
	entryBytes     = 200 // roughly, besides the picture
	inked          = 64  // the least coverage that counts as part of a glyph's shape
)

// Style selects a size and weight.
type Style struct {
	Size  int // the height of capitals in pixels, from 1 to MaxSize
	Light bool
}

// Glyph is the picture of a character. It never changes.
type Glyph struct {
	// Mask has no blank row or column round it. Its X counts from 0, and its Y
	// from the top of the capitals.
	Mask image.Alpha

	before, after float64 // the room that it wants on each side, in pixels
	margins       []margin
	face          *face // nil unless it comes from outlines
	index         uint16
	art           *raster.Bitmap // an emoji, which fills the box of Mask
}

// margin is how many blank pixels one row of a glyph has at each end.
type margin struct{ left, right int16 }

type key struct {
	r     rune
	style Style
}

// shared is locked while a line is set. It guards the faces and what each Fonts remembers too.
var shared struct {
	sync.Mutex
	glyphs map[key]*Glyph
	bytes  int
}

func lookup(r rune, style Style) *Glyph {
	if g := shared.glyphs[key{r, style}]; g != nil {
		return g
	}
	g := build(r, style)
	if shared.glyphs == nil || shared.bytes > maxCachedBytes {
		shared.glyphs, shared.bytes = map[key]*Glyph{}, 0
	}
	shared.bytes += entryBytes + len(g.Mask.Pix)
	shared.glyphs[key{r, style}] = g
	return g
}

func build(r rune, style Style) *Glyph {
	if style.Size == PixelSize {
		if g := pixelGlyph(r); g != nil {
			return g
		}
		style.Light = true // to match the pixel font's thin strokes
	}
	if f, index := findFace(r, style.Light); f != nil {
		return f.render(index, style)
	}
	return emptyBox(style.Size)
}

// emptyBox stands for a character that no font has.
func emptyBox(size int) *Glyph {
	mask := image.NewAlpha(image.Rect(0, 0, (2*size+2)/3, size))
	hole := mask.Rect.Inset(1 + size/12)
	for i := range mask.Pix {
		if !image.Pt(i%mask.Stride, i/mask.Stride).In(hole) {
			mask.Pix[i] = 255
		}
	}
	room := float64(size) / 14
	return newGlyph(mask, room, room)
}

// newGlyph trims a picture and measures its rows.
func newGlyph(mask *image.Alpha, before, after float64) *Glyph {
	var box image.Rectangle
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		m := rowMargin(mask, y, 1)
		if m.left < blankRow {
			box = box.Union(image.Rect(mask.Rect.Min.X+int(m.left), y, mask.Rect.Max.X-int(m.right), y+1))
		}
	}
	g := &Glyph{before: before, after: after}
	if box.Empty() {
		return g
	}
	g.Mask = image.Alpha{Pix: mask.Pix[mask.PixOffset(box.Min.X, box.Min.Y):], Stride: mask.Stride, Rect: box.Sub(image.Pt(box.Min.X, 0))}
	g.margins = make([]margin, box.Dy())
	for i := range g.margins {
		g.margins[i] = rowMargin(&g.Mask, box.Min.Y+i, inked)
	}
	return g
}

// blankRow is the margin of a row with nothing in it.
const blankRow = 1 << 13

func rowMargin(mask *image.Alpha, y int, least uint8) margin {
	row := mask.Pix[mask.PixOffset(mask.Rect.Min.X, y):][:mask.Rect.Dx()]
	left, right := 0, len(row)
	for left < right && row[left] < least {
		left++
	}
	if left == right {
		return margin{blankRow, blankRow}
	}
	for row[right-1] < least {
		right--
	}
	return margin{int16(left), int16(len(row) - right)}
}
