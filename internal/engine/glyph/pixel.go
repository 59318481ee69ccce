package glyph

import (
	"fmt"
	"image"

	"github.com/go-text/typesetting/language"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

const (
	// pieceWidth is where a line is cut into pieces, in pixels.
	pieceWidth  = 512
	placedBytes = 32
	// A block ends at these limits even inside a word.
	maxBlockWidth  = 16 // heights of capitals
	maxBlockGlyphs = 64
)

// Set lays out one line in the pixel look. The ink starts at X = 0, unless the line starts with a space.
func (f *Fonts) Set(text string, style Style) Line {
	shared.Lock()
	defer shared.Unlock()
	l := f.orBuiltIn().set(text, style)
	out := Line{Width: float64(l.width), Bytes: placedBytes * len(l.glyphs), missing: l.missing}
	for glyphs := l.glyphs; len(glyphs) > 0; {
		n, box, art := 1, glyphs[0].bounds(), glyphs[0].art
		for ; art == nil && n < len(glyphs) && glyphs[n].art == nil && box.Dx() < pieceWidth; n++ {
			box = box.Union(glyphs[n].bounds())
		}
		part := glyphs[:n]
		piece := Piece{Area: rect(box), Paint: func() *raster.Bitmap { return paint(part, box) }}
		if art != nil {
			piece = emojiPiece(art, rect(box))
		}
		out.Pieces, glyphs = append(out.Pieces, piece), glyphs[n:]
	}
	return out
}

func emojiPiece(art *raster.Bitmap, area fmath.Rect) Piece {
	side := min(max(fmath.Round(area.Max.Y-area.Min.Y), 1), art.Size().Y)
	return Piece{Area: area, Emoji: true, Paint: func() *raster.Bitmap { return art.Resample(image.Pt(side, side)) }}
}

func paint(glyphs []placed, box image.Rectangle) *raster.Bitmap {
	b := raster.NewBitmap(box.Size())
	for _, g := range glyphs {
		at := g.bounds().Min.Sub(box.Min)
		for y := range g.Mask.Rect.Dy() {
			row := b.Row(at.Y + y)[at.X:]
			for x, a := range g.Mask.Pix[y*g.Mask.Stride:][:g.Mask.Rect.Dx()] {
				row[x] = max(row[x], raster.Pack(a, a, a, a))
			}
		}
	}
	return b
}

func (f *Fonts) set(text string, style Style) *line {
	l := &line{style: style, glyphs: make([]placed, 0, len(text))}
	runes := tidy(text)
	if f.isPlain(runes) {
		l.set(text)
		return l
	}
	light := style.Light || style.Size == PixelSize // to match the pixel font's thin strokes
	for _, r := range f.split(runes, light) {
		switch {
		case r.art != nil:
			l.addLetter(emojiGlyph(r.art, style.Size))
		case r.face == nil:
			l.add(runes[r.start])
			l.missing = runes[r.start]
		case r.face.plain() && (!r.rightToLeft() || r.end-r.start == 1 && runes[r.start] == ' '):
			l.set(string(runes[r.start:r.end]))
		default:
			f.addShaped(l, runes, r, light)
		}
	}
	return l
}

func emojiGlyph(art *raster.Bitmap, size int) *Glyph {
	rise := fmath.Round(fmath.Mul(float64(size), (emojiSide-1)/2))
	side, room := size+2*rise, fmath.Mul(float64(size), emojiBearing)
	g := &Glyph{art: art, before: room, after: room, margins: make([]margin, side)}
	g.Mask.Rect = image.Rect(0, -rise, side, size+rise)
	return g
}

// isSquare reports whether a script's characters each stand alone in a square.
func isSquare(script language.Script) bool {
	return script == language.Han || script == language.Hangul || script == language.Hiragana || script == language.Katakana
}

// addShaped adds a run block by block. A block is what must be fitted to the grid
// as one: a word, whose letters may join, or a single square character.
func (f *Fonts) addShaped(l *line, runes []rune, r run, light bool) {
	gain := f.gain(r.face, light)
	isSpace := func(g shaped) bool { return runes[g.cluster] == ' ' }
	for glyphs := r.face.shape(runes, r.start, r.end, r.script, r.rightToLeft()); len(glyphs) > 0; {
		n, width := 1, glyphs[0].advance
		for ; n < min(len(glyphs), maxBlockGlyphs) && width < maxBlockWidth; n++ {
			if glyphs[n].cluster != glyphs[n-1].cluster && (isSquare(r.script) || isSpace(glyphs[n]) || isSpace(glyphs[n-1])) {
				break
			}
			width += glyphs[n].advance
		}
		l.addLetter(f.block(blockKey{face: r.face, size: l.style.Size, gain: gain, square: isSquare(r.script)}, glyphs[:n]))
		glyphs = glyphs[n:]
	}
}

type blockKey struct {
	face   *face
	size   int
	gain   int
	square bool
	glyphs string
}

func (f *Fonts) block(key blockKey, glyphs []shaped) *Glyph {
	for _, g := range glyphs {
		key.glyphs += fmt.Sprintln(g.id, g.offset, g.advance)
	}
	g := f.blocks[key]
	if g == nil {
		g = key.render(glyphs)
		f.reserve(len(key.glyphs) + len(g.Mask.Pix))
		f.blocks[key] = g
	}
	return g
}

func (b blockKey) render(glyphs []shaped) *Glyph {
	size, pen := float64(b.size), 0.0
	var shape outline
	for _, g := range glyphs {
		at := g.offset.Add(fmath.V(pen, 1)).Scale(size)
		shape = append(shape, b.face.outline(g.id, b.gain).moved(fmath.V(size, size), at)...)
		pen = max(pen+g.step(b.gain, b.square), -farthestInk)
	}
	width := fmath.Mul(pen, size)
	if len(shape) == 0 {
		if width <= 0 {
			return &Glyph{}
		}
		return &Glyph{after: width + fmath.Mul(size, twoBearings)}
	}
	box := shape.bounds()
	if b.square {
		shape.fit(across, size, nil)
		shape.fit(down, size, nil)
	} else {
		shape.fit(down, size, []anchor{{0, 0}, {size, size}})
	}
	return newGlyph(shape.fill(lightContrast), box.Min.X, width-box.Max.X)
}

// step returns how far the pen moves after a glyph that gained weight. Square characters have room to spare.
func (g shaped) step(gain int, square bool) float64 {
	if square || g.advance <= 0 {
		return g.advance
	}
	return g.advance + thickening(gain).X
}
