package gfx

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// Blend is how drawing combines with what lies below it, on any layer.
type Blend int

// The ways to blend.
const (
	Normal Blend = iota // cover it, by as much as the alpha
	Add                 // brighten it, like light
)

// Canvas is what a game draws on. It is not safe for concurrent use.
type Canvas struct {
	handle
	frame   *raster.Frame
	smooth  bool
	density int         // the picture's pixels to each of the game's; pen.Matrix includes it
	layers  []usedLayer // numbered as in frame
	view    view
	outer   []view  // that the view is nested in, outermost first
	zoom    float64 // of the current layer, times the view's scale
	state   state
	stack   []state
	pen     raster.Pen // follows from the layer and the state
	font    *Font
	lines   lineCache
}

// handle is an alias so that the field which embeds it is not exported.
type handle = raster.Handle

// state is what Push saves.
type state struct {
	transform raster.Matrix
	blend     Blend
	clipped   bool
	clip      image.Rectangle // on the screen
	stencil   raster.Stencil
}

// NewCanvas returns a canvas of that size, ready to draw on.
func NewCanvas(width, height int) *Canvas {
	size := image.Pt(max(width, 0), max(height, 0))
	return (&Canvas{frame: raster.NewFrame(size), density: 1}).start(size)
}

// NewSmoothCanvas returns a canvas with the smooth look. It is drawn on like any
// other of that size, but its picture is density times as wide and as high.
func NewSmoothCanvas(width, height, density int) *Canvas {
	size, density := image.Pt(max(width, 0), max(height, 0)), max(density, 1)
	return (&Canvas{frame: raster.NewSmoothFrame(size, density), smooth: true, density: density}).start(size)
}

func (c *Canvas) start(size image.Point) *Canvas {
	c.handle = raster.NewHandle(c.frame, c.nest, c.placement, c.aim)
	c.view = view{size: size, scale: float64(c.density), bounds: image.Rectangle{Max: c.frame.Size()}}
	c.Begin(Camera{})
	return c
}

// Begin starts a frame seen through cam: opaque black, on the zero Layer, with
// no transform or clip. The engine calls it before a game's Draw.
func (c *Canvas) Begin(cam Camera) {
	v := &c.view
	if len(c.outer) == 0 {
		c.frame.Reset()
		c.layers = c.layers[:0]
	}
	v.background, v.camera = 0, cam
	c.aim(1, fmath.Vec{})
	c.stack, c.state, c.font = c.stack[:v.pushed], state{stencil: v.stencil}, nil
	c.state.transform.SetTranslation(fmath.Vec{})
	c.Use(Layer{})
}

// End paints what was drawn since Begin. The picture is opaque, and its rows are
// contiguous. It is valid until the next End, which repaints only what differs,
// so it must not be changed. The engine calls End after a game's Draw.
func (c *Canvas) End() *image.RGBA {
	c.frame.Background = c.view.background
	return c.frame.Picture()
}

// Size returns the width and height in the game's pixels, whatever the density.
func (c *Canvas) Size() image.Point { return c.view.size }

// Density returns how many pixels of the picture span one of the game's. It is
// more than 1 only in the smooth look, where finer detail can be seen.
func (c *Canvas) Density() int { return c.density }

// Clear sets the frame's background, which lies below every layer.
func (c *Canvas) Clear(col Color) { c.view.background = raster.Premultiply(col) }

// Push saves the transform, blend and clip.
func (c *Canvas) Push() { c.stack = append(c.stack, c.state) }

// Pop restores what the matching Push saved. With no such Push it does nothing.
func (c *Canvas) Pop() {
	if n := len(c.stack) - 1; n >= c.view.pushed {
		c.state, c.stack = c.stack[n], c.stack[:n]
		c.updatePen()
	}
}

// Translate moves the origin of what follows to v.
func (c *Canvas) Translate(v fmath.Vec) {
	c.state.transform.Translate(v)
	c.updateMatrix()
}

// Snap moves the origin to the nearest whole pixel of the picture. A thing that is drawn from there has the
// same pixels wherever it goes, so its parts do not slide on each other, and its video is smaller and quicker to make.
func (c *Canvas) Snap() {
	const nudge = 1.0 / 1024 // so that rounding errors cannot decide what lies exactly between two pixels
	m := &c.pen.Matrix
	by := vec(raster.Whole(m.Origin)).Add(fmath.V(nudge, nudge)).Sub(m.Origin)
	if area := m.X.Cross(m.Y); math.Abs(area) > 1e-12 && by.Len() < 1 {
		c.Translate(fmath.V(by.Cross(m.Y)/area, m.X.Cross(by)/area))
	}
}

// Rotate turns what follows about the origin.
func (c *Canvas) Rotate(angle float64) {
	c.state.transform.Rotate(angle)
	c.updateMatrix()
}

// Scale stretches what follows from the origin. A negative factor mirrors it.
func (c *Canvas) Scale(v fmath.Vec) {
	c.state.transform.Scale(v)
	c.updateMatrix()
}

// SetBlend sets how what follows is blended.
func (c *Canvas) SetBlend(b Blend) {
	c.state.blend = b
	c.pen.Tone = c.finish(raster.Plain())
}

// Clip keeps what follows inside r, and inside any earlier clip, until Pop.
// If r is rotated, the clip is the upright box round it. Outlines and shadows
// belong to the layer, and may reach outside.
func (c *Canvas) Clip(r fmath.Rect) {
	var box image.Rectangle
	if r.Min.X < r.Max.X && r.Min.Y < r.Max.Y {
		box = c.pen.Matrix.Cover(r).Add(c.pen.Shift)
	}
	c.clipTo(box)
}

// ClipRoundRect is like Clip for the shape that RoundRect fills, and follows any rotation.
func (c *Canvas) ClipRoundRect(r fmath.Rect, radius float64) {
	var box image.Rectangle
	c.state.stencil, box = c.frame.AddStencil(&c.pen, r, radius)
	c.clipTo(box)
}

// ClipCircle is like Clip for a circle.
func (c *Canvas) ClipCircle(center fmath.Vec, radius float64) {
	c.ClipRoundRect(fmath.Rect{Min: center, Max: center}.Grow(radius), radius)
}

func (c *Canvas) clipTo(box image.Rectangle) {
	if c.state.clipped {
		box = box.Intersect(c.state.clip)
	}
	c.state.clip, c.state.clipped = box, true
	c.updatePen()
}

func (c *Canvas) updateMatrix() {
	m := &c.state.transform
	c.pen.Matrix = raster.Matrix{X: m.X.Scale(c.zoom), Y: m.Y.Scale(c.zoom), Origin: m.Origin.Scale(c.zoom)}
	if c.view.turned {
		c.pen.Matrix.Then(&c.view.turn)
	}
}

func (c *Canvas) updatePen() {
	c.updateMatrix()
	clip := c.frame.Visible(c.pen.Layer)
	if c.state.clipped {
		clip = clip.Intersect(c.state.clip)
	}
	c.pen.Clip, c.pen.Stencil = clip.Sub(c.pen.Shift), c.state.stencil
	c.pen.Tone = c.finish(raster.Plain())
}

// finish follows t with the layer's recolouring and the blend.
func (c *Canvas) finish(t raster.Tone) raster.Tone {
	t = t.Toward(c.layers[c.pen.Layer].Recolor)
	for i := len(c.outer) - 1; i >= 0; i-- {
		t = t.Toward(c.outer[i].recolor)
	}
	if c.state.blend == Add {
		return t.Additive()
	}
	return t
}
