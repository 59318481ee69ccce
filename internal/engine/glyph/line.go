package glyph

import (
	"image"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/retake-engine/retake/fmath"
)

const tabSpaces = 4

// placed is a glyph in a line: its Mask is drawn moved by At.
type placed struct {
	*Glyph
	At image.Point
}

func (p placed) bounds() image.Rectangle { return p.Mask.Rect.Add(p.At) }

func invisible(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

func isAccent(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) }

// line is a line being set in the pixel look. Gaps are measured from ink to ink and rounded
// once, so a pair of letters is spaced the same wherever it occurs.
type line struct {
	style   Style
	glyphs  []placed
	width   int
	last    *Glyph // the last that was not an accent
	missing rune   // one that is drawn as a box, or 0
	top     int    // of last and its accents
}

// set adds text in the pixel font, Roboto and Noto Sans JP, a character at a time.
func (l *line) set(text string) {
	text = norm.NFC.String(text)
	for i, r := range text {
		if l.style.Size != PixelSize || !l.addAccented(norm.NFD.PropertiesString(text[i:]).Decomposition()) {
			l.add(r)
		}
	}
}

func (l *line) add(r rune) {
	switch {
	case r == '\t':
		for range tabSpaces {
			l.add(' ')
		}
	case invisible(r):
	case isAccent(r) && l.last != nil:
		l.addAccent(lookup(r, l.style))
	case unicode.IsSpace(r) && r != '\u3000': // but for the ideographic space
		l.addLetter(lookup(' ', l.style))
	default:
		l.addLetter(lookup(r, l.style))
	}
}

// addAccented builds a letter from its decomposition, if the pixel font has all the parts.
func (l *line) addAccented(parts []byte) bool {
	for _, r := range string(parts) {
		if _, ok := pixelPictures()[r]; !ok {
			return false
		}
	}
	for _, r := range string(parts) {
		if r == 'i' && lookup([]rune(string(parts))[1], l.style).Mask.Rect.Min.Y < PixelSize/2 {
			r = 'ı' // an accent above replaces the dot
		}
		l.add(r)
	}
	return len(parts) > 0
}

func (l *line) addLetter(g *Glyph) {
	if g.Mask.Rect.Empty() {
		l.width += fmath.Round(g.before + g.after)
	} else {
		if l.last != nil {
			l.width += l.gap(l.last, g)
		}
		l.glyphs = append(l.glyphs, placed{g, image.Pt(l.width, 0)})
		l.width += g.Mask.Rect.Dx()
	}
	l.last, l.top = g, g.Mask.Rect.Min.Y
}

// addAccent centres g on the last letter, and lifts it clear if it belongs above.
func (l *line) addAccent(g *Glyph) {
	box := g.Mask.Rect
	at := image.Pt(l.width-(l.last.Mask.Rect.Dx()+box.Dx())/2, 0)
	if box.Max.Y <= l.style.Size/2 {
		at.Y = l.top - 1 - l.style.Size/16 - box.Max.Y
		l.top = box.Min.Y + at.Y
	}
	l.glyphs = append(l.glyphs, placed{g, at})
}

// gap returns the room between the boxes of two glyphs: what their font asks
// for, or more if they would touch.
func (l *line) gap(a, b *Glyph) int {
	if a.Mask.Rect.Empty() {
		return 0
	}
	room := a.after + b.before
	if a.face != nil && a.face == b.face {
		room += a.face.kern(a.index, b.index, l.style.Size)
	}
	gap := fmath.Round(room)
	for i, m := range a.margins {
		level := i + a.Mask.Rect.Min.Y - b.Mask.Rect.Min.Y
		for j := max(level-1, 0); j <= min(level+1, len(b.margins)-1); j++ {
			gap = max(gap, 1-int(m.right)-int(b.margins[j].left))
		}
	}
	return gap
}
