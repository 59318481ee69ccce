package gfx

import "github.com/retake-engine/retake/fmath"

// Align says which part of a line of text lies at the position given.
type Align int

// The ways to align text.
const (
	AlignLeft Align = iota
	AlignCenter
	AlignRight
)

// TextOptions says how to draw text. The zero value is small, heavy and white.
type TextOptions struct {
	Size  int   // the height of capitals in pixels; zero means 7
	Color Color // zero means white
	Align Align
	Light bool // a regular weight, for running text
}

type lineCache struct{}

// Text draws s with the top of its capitals at at.Y. "\n" starts a new line.
func (c *Canvas) Text(s string, at fmath.Vec, o TextOptions) {}

// TextWidth returns the width in pixels of the longest line of s.
func TextWidth(s string, o TextOptions) int { return len(s) * max(o.Size, 7) * 6 / 7 }

// Undrawable returns the characters of s that no font has, each once.
func Undrawable(s string) []rune { return nil }
