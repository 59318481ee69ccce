package loop

import (
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/scene"
)

// View mirrors retake.View. Draw fills in Size and Tick, and the defaults of Zoom and Span.
type View struct {
	Size   image.Point
	Zoom   float64
	Camera fmath.Vec
	Mode   string
	Tick   int
	Span   int
}

// DebugMode is the render mode that every game has: its usual picture, with every overlay.
const DebugMode = "debug"

// Camera returns the camera that a frame with this view is drawn through.
func (r *Run) Camera(v View) gfx.Camera {
	camera := *r.fx.Camera
	camera.Offset = camera.Offset.Add(v.Camera)
	if camera.Zoom == 0 {
		camera.Zoom = 1
	}
	if v.Zoom != 0 {
		camera.Zoom *= v.Zoom
	}
	return camera
}

// Frame draws the current state. The picture is valid until the canvas is next used.
func (r *Run) Frame(c *gfx.Canvas, v View, show Overlays) (*image.RGBA, error) {
	if _, err := r.Draw(c, v, show); err != nil {
		return nil, err
	}
	return c.End(), nil
}

// Draw begins a frame and draws the current state, leaving the caller to add to
// it and end it. It returns how many nodes were visible.
func (r *Run) Draw(c *gfx.Canvas, v View, show Overlays) (visible int, err error) {
	defer r.catch(&err)
	v.Size, v.Tick = r.config.Size, r.tick
	if v.Zoom == 0 {
		v.Zoom = 1
	}
	if v.Span == 0 {
		v.Span = TicksPerFrame
	}
	if v.Mode == DebugMode {
		v.Mode, show = "", AllOverlays
	}
	camera := r.Camera(v)
	c.Begin(camera)
	c.Push()
	r.hooks.Draw(c, v)
	c.Pop()
	for _, root := range [...]*scene.Node{r.root, r.fx.Root} {
		for node := range root.All() {
			if !Visible(node) {
				continue
			}
			visible++
			if node.Draw != nil {
				c.Use(gfx.Layer{})
				c.Push()
				node.Draw(c)
				c.Pop()
			}
		}
	}
	if show != 0 {
		r.drawOverlays(c, show, 1/camera.Zoom)
	}
	return visible, nil
}

// Visible reports whether neither the node nor any above it is hidden.
func Visible(n *scene.Node) bool {
	for ; n != nil; n = n.Parent() {
		if n.Hidden {
			return false
		}
	}
	return true
}
