package glyph

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/retake-engine/retake/fmath"
)

const (
	maxCachedOutlines = 4096 // for each face
	// farthestInk, in heights of capitals, keeps a damaged font from asking for gigabytes.
	farthestInk = 12
)

// shaped is a glyph as the shaper chose and placed it. Lengths are in heights of capitals.
type shaped struct {
	id      font.GID
	cluster int // the index of its first character
	offset  fmath.Vec
	advance float64
}

// unit returns the heights of capitals in one of the font's units.
func (f *face) unit() float64 {
	if f.capitals > 0 {
		return 1 / f.capitals
	}
	return emHeight / float64(f.parsed().Upem())
}

// shape returns the glyphs of line[start:end] from left to right. It shapes in the
// font's own units, which keeps go-text to exact arithmetic.
func (f *face) shape(line []rune, start, end int, script language.Script, rightToLeft bool) (glyphs []shaped) {
	defer func() {
		if recover() != nil { // damage in a font's rules shows only when go-text follows them
			glyphs = []shaped{{id: boxGlyph, cluster: start, advance: boxAdvance}}
		}
	}()
	f.parsed() // makes the shaper
	unit, buffer := f.unit(), harfbuzz.NewBuffer()
	buffer.AddRunes(line, start, end-start)
	buffer.Flags = harfbuzz.RemoveDefaultIgnorables
	buffer.Props = harfbuzz.SegmentProperties{Script: script, Direction: harfbuzz.LeftToRight, Language: "und"}
	if rightToLeft {
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.Shape(f.shaper, nil)
	length := func(units harfbuzz.Position) float64 {
		return fmath.Clamp(fmath.Mul(float64(units), unit), -farthestInk, farthestInk)
	}
	glyphs = make([]shaped, len(buffer.Info))
	for i, info := range buffer.Info {
		p := buffer.Pos[i]
		glyphs[i] = shaped{info.Glyph, info.Cluster, fmath.V(length(p.XOffset), length(-p.YOffset)), length(p.XAdvance)}
	}
	return glyphs
}

type outlineKey struct {
	id   font.GID
	gain int
}

// thickening returns how much wider and taller a stroke becomes, in heights of
// capitals, to gain that much weight. Level strokes are the most crowded, so they gain less.
func thickening(gain int) fmath.Vec {
	return fmath.V(0.062, 0.04).Scale(float64(gain) / (bold - regular))
}

// outline returns a glyph in heights of capitals, with its origin on the baseline. It must not be changed.
func (f *face) outline(id font.GID, gain int) outline {
	key := outlineKey{id, gain}
	o, ok := f.outlines[key]
	if ok {
		return o
	}
	if id == boxGlyph {
		return boxOutline()
	}
	o = newOutline(f.segments(id), f.unit(), 0)
	if len(o) > 0 {
		if b := o.bounds(); max(-b.Min.X, -b.Min.Y, b.Max.X, b.Max.Y) > farthestInk {
			o = boxOutline()
		}
	}
	if gain > 0 {
		o.thicken(thickening(gain))
	}
	if f.outlines == nil || len(f.outlines) >= maxCachedOutlines {
		f.outlines = map[outlineKey]outline{}
	}
	f.outlines[key] = o
	return o
}

// segments returns a glyph in the font's units. Package sfnt comes first because it
// works in whole numbers, where go-text fuses the products that turn a glyph's parts.
func (f *face) segments(id font.GID) sfnt.Segments {
	if f.font != nil {
		if segments, err := f.font.LoadGlyph(&f.buf, sfnt.GlyphIndex(id), f.ownUnits(), nil); err == nil {
			return segments
		}
	}
	glyph, _ := f.parsed().GlyphDataOutline(id)
	var segments sfnt.Segments
	for _, s := range glyph.Segments {
		out := sfnt.Segment{Op: sfnt.SegmentOp(s.Op)}
		for i, p := range s.Args {
			out.Args[i] = fixed.Point26_6{X: inUnits(p.X), Y: -inUnits(p.Y)}
		}
		segments = append(segments, out)
	}
	return segments
}

// inUnits rounds at an odd fraction. Varied points often lie on a half, where the last bit would decide.
func inUnits(units float32) fixed.Int26_6 { return fixed.Int26_6(fmath.Floor(float64(units) + 0.5077)) }

const (
	// boxGlyph is the id that fonts keep for a character that they cannot draw.
	boxGlyph = 0
	// boxAdvance is the room that boxOutline takes.
	boxAdvance = 0.8
)

// boxOutline stands for a character that no font has.
func boxOutline() outline {
	ring := func(left, right, inset float64) contour {
		return contour{{Vec: fmath.V(left, inset-1)}, {Vec: fmath.V(right, inset-1)}, {Vec: fmath.V(right, -inset)}, {Vec: fmath.V(left, -inset)}}
	}
	return outline{ring(0.07, 0.73, 0), ring(0.61, 0.19, 0.12)}
}
