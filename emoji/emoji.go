// Package emoji makes sprites of emoji, from the Noto Color Emoji font that is
// compiled into the program. It has every emoji up to Unicode 15.0.
//
// Of the engine's packages it imports only gfx.
package emoji

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"sync"
	"unicode/utf8"

	"github.com/retake-engine/retake/gfx"
)

const (
	maxSize = 2048 // pixels
	// maxCachedPixels bounds the memory of a game that asks for ever new sizes.
	maxCachedPixels = 8 << 20

	textStyle, emojiStyle = '\ufe0e', '\ufe0f'
)

type request struct {
	emoji string
	size  int // 0 for the art at its own size
}

var cache struct {
	sync.RWMutex
	sprites map[request]*gfx.Sprite
	pixels  int
}

// Sprite returns one emoji as a square sprite, size pixels a side, from 1 to 2048.
// The art, about 128 pixels across, is trimmed and centred so that its longer
// side fills the square. Joined sequences, skin tones, flags and keycaps work,
// with or without U+FE0F; anything that is not exactly one emoji is an error.
//
// Sprites are cached, so it is cheap to call in Draw. It is safe for concurrent use.
func Sprite(emoji string, size int) (*gfx.Sprite, error) {
	if size < 1 || size > maxSize {
		return nil, fmt.Errorf("emoji %q: the size is %d, but must be from 1 to %d", emoji, size, maxSize)
	}
	if s := cached(request{emoji, size}); s != nil {
		return s, nil
	}
	art := cached(request{emoji, 0})
	if art == nil {
		var err error
		if art, err = load(emoji); err != nil {
			return nil, err
		}
		remember(request{emoji, 0}, art)
	}
	s := art.Shrink(size, size)
	remember(request{emoji, size}, s)
	return s, nil
}

// Must is like [Sprite], but panics on an error. It suits emoji written in the source code.
func Must(emoji string, size int) *gfx.Sprite {
	s, err := Sprite(emoji, size)
	if err != nil {
		panic(err)
	}
	return s
}

func cached(r request) *gfx.Sprite {
	cache.RLock()
	defer cache.RUnlock()
	return cache.sprites[r]
}

func remember(r request, s *gfx.Sprite) {
	cache.Lock()
	defer cache.Unlock()
	if cache.sprites == nil || cache.pixels > maxCachedPixels {
		cache.sprites, cache.pixels = map[request]*gfx.Sprite{}, 0
	}
	cache.sprites[r] = s
	cache.pixels += s.Size().X * s.Size().Y
}

// find returns the glyph of exactly one emoji, or 0.
func find(emoji string) int {
	var glyphs []int
	var last rune
	for _, r := range emoji {
		if r != textStyle && r != emojiStyle {
			glyphs, last = append(glyphs, glyphOf(r)), r
		}
	}
	switch {
	case len(glyphs) > 1:
		return ligature(glyphs)
	case last < utf8.RuneSelf: // the font has digits only to build keycaps from
		return 0
	default:
		return glyphs[0]
	}
}

func load(emoji string) (*gfx.Sprite, error) {
	file := pictureOf(find(emoji))
	if file == nil {
		return nil, fmt.Errorf("%q is not an emoji that the font has; give exactly one, from Unicode 15.0 or earlier", emoji)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("emoji %q: %w", emoji, err)
	}
	art := premultiplied(img)
	ink := inkBounds(art)
	side := max(ink.Dx(), ink.Dy())
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	margin := square.Rect.Max.Sub(ink.Size()).Div(2)
	draw.Draw(square, square.Rect, art, ink.Min.Sub(margin), draw.Src)
	return gfx.NewSprite(square), nil
}

// premultiplied converts the palette, if there is one, and not each pixel.
func premultiplied(img image.Image) *image.RGBA {
	out := image.NewRGBA(img.Bounds())
	indexed, ok := img.(*image.Paletted)
	if !ok {
		draw.Draw(out, out.Rect, img, out.Rect.Min, draw.Src)
		return out
	}
	var palette [256][4]byte
	for i, c := range indexed.Palette {
		p, _ := color.RGBAModel.Convert(c).(color.RGBA)
		palette[i] = [4]byte{p.R, p.G, p.B, p.A}
	}
	for i, index := range indexed.Pix {
		*(*[4]byte)(out.Pix[4*i:]) = palette[index]
	}
	return out
}

func inkBounds(img *image.RGBA) (ink image.Rectangle) {
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:]
		left, right := 0, img.Rect.Dx()
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		ink = ink.Union(image.Rect(left, y, right, y+1))
	}
	return ink
}
