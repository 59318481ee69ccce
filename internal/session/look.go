package session

import (
	"image"

	"github.com/retake-engine/retake/gfx"
)

// The usual density of the smooth look is the highest within both of these.
const (
	maxUsualDensity = 4
	maxUsualPixels  = 2048 * 1088 // what any player shows at 60 frames a second
)

// settleLook applies Spec.Smooth, which Load may have set. A recorded take that
// does not mention the option was made without it.
func (s *Session) settleLook() {
	if s.spec.Smooth && !s.recorded && s.builtIn("smooth") == "" {
		s.options[OptionKey(s.blank, "smooth")] = "true"
	}
}

// Smooth reports whether the game is drawn in the smooth look.
func (s *Session) Smooth() bool { return s.builtIn("smooth") == "true" }

// WithDensity returns the session with another density for the smooth look. Zero means the usual one.
func (s *Session) WithDensity(density int) *Session {
	other := *s
	other.density = density
	return &other
}

// Density returns how many pixels of a picture span one of the game's: 1, unless the look is smooth.
func (s *Session) Density() int {
	if !s.Smooth() {
		return 1
	}
	if s.density > 0 {
		return s.density
	}
	density := maxUsualDensity
	for density > 1 && s.spec.Width*s.spec.Height*density*density > maxUsualPixels {
		density--
	}
	return density
}

// Size returns the game's size, in its own pixels.
func (s *Session) Size() image.Point { return image.Pt(s.spec.Width, s.spec.Height) }

// PictureSize returns the size of the pictures that NewCanvas gives.
func (s *Session) PictureSize() image.Point { return s.Size().Mul(s.Density()) }

// NewCanvas returns a canvas of the game's size and look.
func (s *Session) NewCanvas() *gfx.Canvas {
	if s.Smooth() {
		return gfx.NewSmoothCanvas(s.spec.Width, s.spec.Height, s.Density())
	}
	return gfx.NewCanvas(s.spec.Width, s.spec.Height)
}
