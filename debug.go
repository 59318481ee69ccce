package retake

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// Debug queues shapes in world coordinates, to be drawn over the scene in that
// order. They are seen with --debug, in a shot's "debug" mode and in the
// inspector, and never affect the outcome.
type Debug struct{ run *loop.Run }

// DebugStyle is how a debug shape looks.
type DebugStyle struct {
	// Color is bright green if zero.
	Color gfx.Color
	// Filled fills a rectangle or circle, which is otherwise outlined.
	Filled bool
	// Seconds is how long the shape stays. Zero means one frame.
	Seconds float64
}

func (s DebugStyle) color() gfx.Color {
	if s.Color == (gfx.Color{}) {
		return gfx.RGB(80, 255, 120)
	}
	return s.Color
}

// Debug returns the run's debug drawing.
func (r *Run) Debug() Debug { return Debug{r.loop()} }

// Line queues a line from a to b.
func (d Debug) Line(a, b fmath.Vec, s DebugStyle) {
	if d.run.KeepsShapes() {
		d.run.Queue(s.Seconds, func(c *gfx.Canvas, pixel float64) { loop.StrokeLine(c, a, b, pixel, s.color()) })
	}
}

// Rect queues a rectangle.
func (d Debug) Rect(r fmath.Rect, s DebugStyle) {
	if !d.run.KeepsShapes() {
		return
	}
	d.run.Queue(s.Seconds, func(c *gfx.Canvas, pixel float64) {
		if s.Filled {
			c.Rect(r, s.color())
		} else {
			loop.StrokeRect(c, r, pixel, s.color())
		}
	})
}

// Circle queues a circle.
func (d Debug) Circle(center fmath.Vec, radius float64, s DebugStyle) {
	if !d.run.KeepsShapes() {
		return
	}
	d.run.Queue(s.Seconds, func(c *gfx.Canvas, pixel float64) {
		if s.Filled {
			c.Circle(center, radius, s.color())
		} else {
			c.Ring(center, radius, pixel, s.color())
		}
	})
}

// Text queues small text with its top left corner at a point.
func (d Debug) Text(text string, at fmath.Vec, s DebugStyle) {
	if d.run.KeepsShapes() {
		d.run.Queue(s.Seconds, func(c *gfx.Canvas, _ float64) { c.Text(text, at, gfx.TextOptions{Color: s.color()}) })
	}
}

// Clear drops every queued shape.
func (d Debug) Clear() { d.run.ClearShapes() }
