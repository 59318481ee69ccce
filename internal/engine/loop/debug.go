package loop

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
)

// Overlays is a set of things to draw over the scene.
type Overlays uint8

// The overlays. Test and area boxes are the active and passive hit boxes of nodes.
const (
	Solids Overlays = 1 << iota
	Sensors
	TestBoxes
	AreaBoxes
	DebugShapes
	AllOverlays = Solids | Sensors | TestBoxes | AreaBoxes | DebugShapes
)

// OverlayOrder is the layer of the overlays, above any that a game would use.
const OverlayOrder = 1 << 30

// BoxStyle is how one kind of box or physics shape is shown.
type BoxStyle struct {
	Kind    string
	Overlay Overlays
	Color   gfx.Color
}

// BoxStyles lists the kinds of scene.Box.
func BoxStyles() [4]BoxStyle {
	return [...]BoxStyle{
		{"solid", Solids, gfx.RGB(0, 120, 255)},
		{"sensor", Sensors, gfx.RGB(255, 0, 220)},
		{"test", TestBoxes, gfx.RGB(255, 40, 40)},
		{"area", AreaBoxes, gfx.RGB(255, 210, 0)},
	}
}

// Shape is a queued debug shape. Its Draw is told how long one pixel is in the world.
type Shape struct {
	Draw  func(c *gfx.Canvas, pixel float64)
	until int
}

// KeepsShapes reports whether queued debug shapes would ever be seen.
func (r *Run) KeepsShapes() bool { return r.config.Debug }

// Queue shows a debug shape for the seconds, and at least until this frame ends.
func (r *Run) Queue(seconds float64, draw func(c *gfx.Canvas, pixel float64)) {
	frameEnd := (r.tick/TicksPerFrame + 1) * TicksPerFrame
	r.shapes = append(r.shapes, Shape{draw, max(frameEnd, r.tick+fmath.Round(seconds*TickRate))})
}

// ClearShapes drops every debug shape.
func (r *Run) ClearShapes() { r.shapes = nil }

func (r *Run) expireShapes() {
	if len(r.shapes) > 0 {
		r.shapes = slices.DeleteFunc(r.shapes, func(s Shape) bool { return s.until <= r.tick })
	}
}

func (r *Run) drawOverlays(c *gfx.Canvas, show Overlays, pixel float64) {
	c.Use(gfx.Layer{Order: OverlayOrder})
	for _, style := range BoxStyles() {
		if show&style.Overlay == 0 {
			continue
		}
		// A box that only frames a physics shape would add nothing to that shape's outline.
		framed := map[fmath.Rect]bool{}
		for body := range r.World().Bodies() {
			for shape := range body.Shapes() {
				if shape.Enabled() && (shape.Solid() && style.Overlay == Solids || !shape.Solid() && style.Overlay == Sensors) {
					strokeShape(c, shape, pixel, style.Color)
					framed[shape.Bounds()] = true
				}
			}
		}
		for node := range r.root.All() {
			if node.Boxes == nil {
				continue
			}
			for _, box := range node.Boxes() {
				if box.Kind == style.Kind && !framed[box.Rect] {
					StrokeRect(c, box.Rect, pixel, style.Color)
				}
			}
		}
	}
	if show&Solids != 0 {
		strokeJoints(c, r.World(), pixel)
	}
	if show&DebugShapes != 0 {
		for _, s := range r.shapes {
			s.Draw(c, pixel)
		}
	}
}

// StrokeRect outlines a rectangle on its inside.
func StrokeRect(c *gfx.Canvas, r fmath.Rect, width float64, color gfx.Color) {
	size := r.Size()
	c.Rect(fmath.R(r.Min.X, r.Min.Y, size.X, width), color)
	c.Rect(fmath.R(r.Min.X, r.Max.Y-width, size.X, width), color)
	c.Rect(fmath.R(r.Min.X, r.Min.Y, width, size.Y), color)
	c.Rect(fmath.R(r.Max.X-width, r.Min.Y, width, size.Y), color)
}

// StrokeLine draws a line that is one pixel wide, given how long that is in the world. The edges of an
// upright one can fall on the centres of two pixels, where rounding alone would take both or neither.
func StrokeLine(c *gfx.Canvas, a, b fmath.Vec, pixel float64, color gfx.Color) {
	const hair = -1.0 / (1 << 20) // pixels
	var nudge fmath.Vec
	switch {
	case c.Density() > 1:
	case a.X == b.X:
		nudge.X = fmath.Mul(pixel, hair)
	case a.Y == b.Y:
		nudge.Y = fmath.Mul(pixel, hair)
	}
	c.Line(a.Add(nudge), b.Add(nudge), pixel, color)
}

func strokeShape(c *gfx.Canvas, shape physics.Shape, width float64, color gfx.Color) {
	points, radius := shape.Outline()
	for i, a := range points {
		if radius > 0 {
			c.Ring(a, radius, width, color)
		}
		if b := points[(i+1)%len(points)]; a != b {
			out := b.Sub(a).Unit().Perp().Scale(-radius)
			StrokeLine(c, a.Add(out), b.Add(out), width, color)
		}
	}
}

func strokeJoints(c *gfx.Canvas, w *physics.World, width float64) {
	color := gfx.RGB(255, 140, 0)
	for joint := range w.Joints() {
		a, b := joint.Anchors()
		StrokeLine(c, a, b, width, color)
		c.Ring(a, fmath.Mul(width, 3), width, color)
		c.Ring(b, fmath.Mul(width, 3), width, color)
	}
}
