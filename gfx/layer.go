package gfx

import (
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// Layer is a place in the stack of a frame's drawing, with effects that apply
// to all that is drawn there. The zero Layer is a world layer with no effects.
type Layer struct {
	Order   int       // higher is nearer; equal Orders stack in order of first use
	Offset  fmath.Vec // moves the whole layer, by whole pixels of the screen
	Screen  bool      // ignore the camera
	Outline Outline
	Shadow  Shadow
	Recolor Color // mixed into all that is drawn, by as much as its alpha
	// AboveEffects has this layer, and all that are nearer, painted after the frame's screen effects.
	AboveEffects bool
}

// Outline is a border round whatever is drawn at least half opaque. Fainter
// pixels and additive ones get none. Things that touch share one border.
type Outline struct {
	Width int // in pixels of the screen at any zoom; at most 16
	Color Color
}

// Shadow is a flat copy of a layer's outline and of what it surrounds. Layers
// with an equal Shadow cast one shadow, which is no darker where they overlap.
type Shadow struct {
	Offset image.Point // in pixels of the screen at any zoom; at most 64 each way
	Color  Color
	Order  int // its place among the layers
}

// Use sends what follows to l. Using an equal Layer again continues it.
// The transform, blend and clip stay as they are.
func (c *Canvas) Use(l Layer) {
	v, i := &c.view, c.view.group
	for i < len(c.layers) && (c.layers[i].Order != l.Order || c.layers[i] != usedLayer{l, v.group}) {
		i++
	}
	if i == len(c.layers) {
		c.layers = append(c.layers, usedLayer{l, v.group})
		c.frame.AddLayer(v.style(&l))
	}
	var shift image.Point
	c.pen.Layer, c.zoom = i, v.scale
	if !l.Screen {
		c.zoom, shift = v.cameraZoom*v.scale, v.cameraShift
	}
	c.pen.Shift = v.place(shift.Add(raster.Whole(l.Offset.Scale(c.zoom))))
	c.updatePen()
}

// usedLayer is a layer of this frame.
type usedLayer struct {
	Layer
	group int // of the view that may continue it, or -1
}
