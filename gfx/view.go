package gfx

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// view is the picture being drawn: the canvas's own, or one nested in it.
type view struct {
	size        image.Point // in its game's pixels
	background  raster.Pixel
	camera      Camera // as Begin was given it
	cameraZoom  float64
	cameraShift image.Point // after scale

	// Its pixels are scaled, then turned, then moved to origin.
	scale  float64
	turned bool
	turn   raster.Matrix
	origin image.Point

	bounds  image.Rectangle
	stencil raster.Stencil
	group   int   // of its layers, none of which has a lower number
	pushed  int   // how much of the stack belongs to outer views
	recolor Color // for the view that is nested in it now
}

// place returns the pixel of the canvas at a scaled offset from the view's corner.
func (v *view) place(offset image.Point) image.Point {
	if v.turned {
		offset = raster.Whole(v.turn.Apply(vec(offset)))
	}
	return v.origin.Add(offset)
}

// aim implements [raster.Aim].
func (c *Canvas) aim(zoom float64, offset fmath.Vec) {
	v, cam := &c.view, c.view.camera
	cam.Zoom, cam.Offset = cam.zoom()*zoom, cam.Offset.Add(offset)
	v.cameraZoom, v.cameraShift = cam.zoom(), cam.shift(v.size, v.scale)
	if v.bounds.Size() == c.frame.Size() {
		c.frame.Camera = v.place(v.cameraShift)
	}
}

// style returns a layer's effects in the canvas's pixels.
func (v *view) style(l *Layer) raster.Style {
	s := raster.Style{
		Order: l.Order, OutlineColor: raster.Premultiply(l.Outline.Color),
		Shadow: raster.Shadow{Color: raster.Premultiply(l.Shadow.Color), Order: l.Shadow.Order},
		Group:  v.group, Bounds: v.bounds, Stencil: v.stencil, AboveEffects: l.AboveEffects,
	}
	if l.Outline.Width > 0 {
		s.OutlineWidth = max(fmath.Round(float64(min(l.Outline.Width, raster.MaxOutline))*v.scale), 1)
	}
	s.Shadow.Offset = v.place(raster.Whole(vec(l.Shadow.Offset).Scale(v.scale))).Sub(v.origin)
	return s
}

// nest implements [raster.Nest].
func (c *Canvas) nest(size image.Point, draw func()) {
	// The corner snaps to a pixel, so that the inner picture has the pixels that it would have alone.
	pen, whole := c.pen, fmath.Rect{Max: vec(size)}
	corner := raster.Whole(pen.Matrix.Origin)
	pen.Matrix.Origin, pen.Shift, pen.Clip = fmath.Vec{}, pen.Shift.Add(corner), pen.Clip.Sub(corner)
	inner := c.innerView(&pen, size)
	if inner.bounds.Empty() || size.X <= 0 || size.Y <= 0 {
		return
	}
	host, state, font := pen.Layer, c.state, c.font
	inner.group = c.frame.Split(host)
	c.layers = append(c.layers, c.layers[host])
	c.layers[host].group, c.view.recolor = -1, c.layers[host].Recolor
	c.outer, c.view = append(c.outer, c.view), inner
	defer func() { // even after a panic, so that the next Begin starts a frame
		last := len(c.outer) - 1
		c.frame.Rect(&pen, whole, c.view.background|raster.Pack(0, 0, 0, 255))
		c.outer, c.view = c.outer[:last], c.outer[last]
		c.stack, c.state, c.font = c.stack[:inner.pushed], state, font
		c.Use(c.layers[host].Layer)
	}()
	c.Begin(Camera{})
	draw()
}

// innerView returns the view for a picture of some size at the pen's origin.
func (c *Canvas) innerView(pen *raster.Pen, size image.Point) view {
	m, whole := &pen.Matrix, fmath.Rect{Max: vec(size)}
	v := view{size: size, scale: m.X.X, origin: pen.Shift, stencil: pen.Stencil, pushed: len(c.stack)}
	if v.turned = !m.Upright() || m.X.X != m.Y.Y || m.X.X < 0; v.turned {
		v.scale = math.Sqrt(math.Abs(m.X.Cross(m.Y)))
		v.turn = raster.Matrix{X: m.X.Scale(1 / v.scale), Y: m.Y.Scale(1 / v.scale)}
	}
	if v.bounds = m.Cover(whole).Add(pen.Shift); !m.Upright() {
		v.stencil, v.bounds = c.frame.AddStencil(pen, whole, 0)
	}
	v.bounds = v.bounds.Intersect(pen.Clip.Add(pen.Shift)).Intersect(c.view.bounds)
	return v
}
