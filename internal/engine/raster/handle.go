package raster

import (
	"image"

	"github.com/retake-engine/retake/fmath"
)

// Handle lets the engine reach inside a gfx.Canvas, which embeds one. It has no
// exported field or method, so it adds nothing to what a game sees.
type Handle struct {
	frame *Frame
	nest  func(size image.Point, draw func())
	place func() Matrix
	aim   func(zoom float64, offset fmath.Vec)
	inner *Matrix // the Placement of the innermost nested picture, or nil
}

// NewHandle returns the handle of the canvas that draws on f.
func NewHandle(f *Frame, nest func(size image.Point, draw func()), place func() Matrix, aim func(zoom float64, offset fmath.Vec)) Handle {
	return Handle{f, nest, place, aim, nil}
}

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
	return Hints{Changed: f.screen.changed, Scroll: f.scroll}
}

// Nest lets draw make a second picture of some size within the canvas's own. Its
// top left corner is at the current origin, under the current transform, clip and
// recolouring, and its layers are stacked as one, after what the current layer has so far.
//
// To draw, the canvas seems new and of that size. Begin sets the inner camera
// and Clear the inner background; End must not be called. If nothing of the
// picture can show, draw is not called. Afterwards the canvas is as it was.
func Nest(c Canvas, size image.Point, draw func()) {
	h, outer := c.handle(), c.handle().inner
	defer func() { h.inner = outer }()
	h.nest(size, func() { h.inner = new(h.place()); draw() })
}

// Aim adds a shot's zoom and offset to the camera that Begin was given, in place of any added before. It holds from the next Use.
func Aim(c Canvas, zoom float64, offset fmath.Vec) { c.handle().aim(zoom, offset) }

// FromPicture maps the game's pixels of the picture, nested or not, to the coordinates of what is drawn next.
func FromPicture(c Canvas) Matrix {
	m := Placement(c)
	back := m.inverse()
	if inner := c.handle().inner; inner != nil {
		m = *inner
		m.Then(&back)
		return m
	}
	return back
}

// Placement maps what is drawn next to the game's pixels of the outermost picture.
func Placement(c Canvas) Matrix { return c.handle().place() }
