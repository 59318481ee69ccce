// Package emoji makes sprites of emoji, from the Noto Color Emoji font that is
// compiled into the program. It has every emoji up to Unicode 15.0.
//
// Of the engine's public packages it imports only gfx.
package emoji

import (
	"fmt"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/glyph"
)

const maxSize = 2048 // pixels

// Sprite returns one emoji as a square sprite, size pixels a side, from 1 to 2048.
// The art, about 128 pixels across, is trimmed and centred so that its longer
// side fills the square. Joined sequences, skin tones, flags and keycaps work,
// with or without U+FE0F; anything that is not exactly one emoji is an error.
//
// Sprites are cached, so it is cheap to call in Draw. It is safe for concurrent use.
func Sprite(emoji string, size int) (*gfx.Sprite, error) { return From(nil, emoji, size) }

// From is like [Sprite], but looks through font, such as that of retake.Setup.
// So a colour emoji font given with --font supplies its own art, and newer emoji.
func From(font *gfx.Font, emoji string, size int) (*gfx.Sprite, error) {
	if size < 1 || size > maxSize {
		return nil, fmt.Errorf("emoji %q: the size is %d, but must be from 1 to %d", emoji, size, maxSize)
	}
	bitmap, err := (*glyph.Fonts)(font).Emoji(emoji, size)
	return (*gfx.Sprite)(bitmap), err
}

// Must is like [Sprite], but panics on an error. It suits emoji written in the source code.
func Must(emoji string, size int) *gfx.Sprite {
	s, err := Sprite(emoji, size)
	if err != nil {
		panic(err)
	}
	return s
}
