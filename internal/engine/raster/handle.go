package raster

import "image"

// Handle lets the engine reach inside a gfx.Canvas, which embeds one. It has no
// exported field or method, so it adds nothing to what a game sees.
type Handle struct{ frame *Frame }

// NewHandle returns the handle of the canvas that draws on f.
func NewHandle(f *Frame) Handle { return Handle{f} }

func (h *Handle) handle() *Handle { return h }

// Canvas is a *gfx.Canvas.
type Canvas interface{ handle() *Handle }

// Hints says how a picture differs from the one before it on the same canvas, in the picture's own pixels.
type Hints struct {
	// Changed holds every pixel that differs. The boxes may overlap. In a first picture they cover everything.
	Changed []image.Rectangle
	// Scroll is how far the camera moved the world: what was at p is now at p+Scroll.
	Scroll image.Point
}

// HintsOf describes the picture that the canvas's last End returned. It is valid until the next End.
func HintsOf(c Canvas) Hints {
	f := c.handle().frame
	return Hints{Changed: f.damage.boxes, Scroll: f.scroll}
}
