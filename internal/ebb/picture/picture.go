// Package picture turns an emoji, a flag or a file into a face or a weapon's art.
//
// It imports only the engine's public packages.
package picture

import (
	"fmt"
	"io/fs"
	"math"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Picture is a square that can be had at any size. It is safe for concurrent use.
type Picture interface {
	// Sprite returns it at the size at which it will be drawn. It is cheap to call again.
	Sprite(size int) *gfx.Sprite
	// Fills reports whether it is a disc that is meant to cover its ball.
	Fills() bool
}

type glyph struct {
	text string
	font *gfx.Font
}

func (g glyph) Sprite(size int) *gfx.Sprite {
	s, _ := emoji.From(g.font, g.text, min(max(size, 1), 512)) // it was checked when it was loaded
	return s
}

func (g glyph) Fills() bool { return false }

// bitmap is a picture that is made when it is first drawn, and shrunk once for each size.
type bitmap struct {
	full  func() *gfx.Sprite
	fills bool
	sizes sync.Map
}

func (b *bitmap) Fills() bool { return b.fills }

func (b *bitmap) Sprite(size int) *gfx.Sprite {
	s, ok := b.sizes.Load(size)
	if !ok {
		s, _ = b.sizes.LoadOrStore(size, b.full().Shrink(max(size, 1), max(size, 1)))
	}
	return s.(*gfx.Sprite)
}

// Emoji returns the picture of one that is known to exist.
func Emoji(text string) Picture {
	if isFlag(text) {
		return newFlag(glyph{text: text})
	}
	return glyph{text: text}
}

// Frame says which part of a picture shows. The zero Frame is the largest square in its middle.
type Frame struct {
	// Zoom enlarges it. Zero means 1.
	Zoom float64
	// Offset moves the middle of what shows, in shares of the picture's width and height.
	Offset fmath.Vec
}

// IsFile reports whether a face is given as a path, and not as an emoji.
func IsFile(value string) bool { return strings.ContainsAny(value, `./\`) }

// Loader loads pictures, and checks text.
type Loader struct {
	Font *gfx.Font
	// Spare and SpareGlyph, if set, are told of a file that cannot be read and of a character
	// that no font has. A stand-in then takes its place. With Spare, a file is decoded only if it is drawn.
	Spare, SpareGlyph func(error)

	blank bool
}

// Blank returns a loader for a fight that nobody sees. It reads no file and checks no character.
func Blank() Loader { return Loader{blank: true} }

// maxTextLength is in characters.
const maxTextLength = 200

// Text puts a name or a line on one line, and makes sure that it can be drawn.
func (l Loader) Text(s string) (string, error) {
	s = strings.Join(strings.Fields(s), " ")
	if n := utf8.RuneCountInString(s); n > maxTextLength {
		return s, fmt.Errorf("this text has %d characters; the limit is %d", n, maxTextLength)
	}
	if l.blank {
		return s, nil
	}
	err := l.Font.Check(s)
	if err != nil && l.SpareGlyph != nil {
		l.SpareGlyph(err)
		return s, nil
	}
	return s, err
}

// Load takes an emoji, or the path of an image relative to the file from.
func (l Loader) Load(files fs.FS, from, value string, frame Frame) (Picture, error) {
	if l.blank {
		return Emoji("❔"), nil
	}
	if font := l.Font; !IsFile(value) {
		if _, err := emoji.From(font, value, 1); err != nil && l.SpareGlyph != nil {
			l.SpareGlyph(err)
			return Emoji("❔"), nil
		} else if err != nil {
			return nil, fmt.Errorf("%w; give one emoji, or the path of a picture, such as a PNG or JPEG", err)
		}
		if isFlag(value) {
			return newFlag(glyph{value, font}), nil
		}
		return glyph{value, font}, nil
	}
	f, err := open(files, asset.Resolve(from, value))
	load := func() (Picture, error) {
		if err != nil {
			return nil, err
		}
		return f.face(frame)
	}
	if l.Spare == nil {
		return load()
	}
	spared := deferred(sync.OnceValue(func() Picture {
		p, err := load()
		if err != nil {
			l.Spare(err)
			return Emoji("❔")
		}
		return p
	}))
	if err != nil {
		return spared(), nil
	}
	return spared, nil
}

// TipAngle guesses which way a weapon's art points: along its longest axis, toward the upper end.
func TipAngle(art Picture) float64 {
	const size = 32
	sprite := art.Sprite(size)
	var xx, yy, xy int
	for i := range size * size {
		x, y, ink := 2*(i%size)+1-size, 2*(i/size)+1-size, int(sprite.At(i%size, i/size).A)
		xx, yy, xy = xx+ink*x*x, yy+ink*y*y, xy+ink*x*y
	}
	axis := fmath.Mul(fmath.Atan2(float64(2*xy), float64(xx-yy)), 0.5)
	if axis > 0 {
		return axis - math.Pi
	}
	return axis
}
