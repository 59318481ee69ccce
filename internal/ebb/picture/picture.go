// Package picture turns an emoji, a flag or a file into a face or a weapon's art.
//
// It imports only the engine's public packages.
package picture

import (
	"fmt"
	"image"
	"image/draw"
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
	// that no font has. A stand-in then takes its place.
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
	img, err := asset.Image(files, asset.Resolve(from, value))
	if err != nil && l.Spare != nil {
		l.Spare(err)
		return Emoji("❔"), nil
	} else if err != nil {
		return nil, err
	}
	full := square(img, frame)
	return &bitmap{full: func() *gfx.Sprite { return full }, fills: img.Opaque()}, nil
}

// kept is the side in px at which a picture is kept: enough for a poster, and far less than a photograph.
const kept = 512

// square cuts a disc from a photograph, and pads a picture that has an outline of its own.
// It shrinks before it pads, so that a long thin strip needs no more memory than its own pixels.
func square(img *image.NRGBA, frame Frame) *gfx.Sprite {
	size, photo := img.Rect.Size(), img.Opaque()
	side := max(size.X, size.Y)
	if photo {
		side = min(size.X, size.Y)
	}
	side = max(fmath.Round(float64(side)/max(frame.Zoom, 1)), 1)
	corner := func(length int, offset float64) int {
		at := fmath.Round(fmath.Mul(float64(length), 0.5+offset)) - side/2
		if photo { // its disc stays full
			return min(max(at, 0), length-side)
		}
		return at
	}
	window := image.Rect(0, 0, side, side).Add(image.Pt(corner(size.X, frame.Offset.X), corner(size.Y, frame.Offset.Y))).Add(img.Rect.Min)
	shown := window.Intersect(img.Rect)
	scaled := func(p image.Point) image.Point { return p.Mul(kept).Div(side) }
	part := scaled(shown.Size())
	pixels := gfx.NewSprite(img.SubImage(shown)).Shrink(max(part.X, 1), max(part.Y, 1)).Image()
	out := image.NewNRGBA(image.Rect(0, 0, kept, kept))
	draw.Draw(out, pixels.Rect.Add(scaled(shown.Min.Sub(window.Min))), pixels, image.Point{}, draw.Src)
	for i := 0; i < kept*kept && photo; i++ {
		out.Pix[4*i+3] = uint8(255 * discCover(i%kept, i/kept, kept))
	}
	return gfx.NewSprite(out)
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
