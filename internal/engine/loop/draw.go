package loop

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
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

// frame is what a run knows of the last picture that it was drawn in. The game never sees it.
type frame struct {
	show    Overlays
	visible int // nodes, with those of inner runs
	drawn   bool
	place   raster.Matrix // from the world to the outermost picture
}

// DebugMode is the render mode that every game has: its usual picture, with every overlay.
const DebugMode = "debug"

// Frame draws the current state. The picture is valid until the canvas is next used.
func (r *Run) Frame(c *gfx.Canvas, v View, show Overlays) (*image.RGBA, error) {
	if _, err := r.Draw(c, v, show); err != nil {
		return nil, err
	}
	return r.Paint(c)
}

// Paint ends a frame that Draw began. The game's screen effects run now, and may panic.
func (r *Run) Paint(c *gfx.Canvas) (_ *image.RGBA, err error) {
	defer r.catch(&err)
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
	c.Begin(r.Camera(View{}))
	raster.Aim(c, v.Zoom, v.Camera)
	c.Use(gfx.Layer{})
	c.SetFont(r.config.Font)
	r.forgetFrame()
	r.frame = frame{show: show, drawn: true, place: raster.Placement(c)}
	c.Push()
	r.hooks.Draw(c, v)
	c.Pop()
	for _, root := range [...]*scene.Node{r.root, r.fx.Root} {
		for node := range root.All() {
			if !Visible(node) {
				continue
			}
			r.frame.visible++
			if node.Draw != nil {
				c.Use(gfx.Layer{})
				c.Push()
				node.Draw(c)
				c.Pop()
			}
		}
	}
	if show != 0 {
		raster.DropEffects(c) // they would change the overlays' colours
		r.drawOverlays(c, show, 1/r.Camera(v).Zoom)
	}
	return r.frame.visible, nil
}

func (r *Run) forgetFrame() {
	r.frame = frame{}
	for _, in := range r.inners {
		in.run.forgetFrame()
	}
}

// OnScreen returns the upright box round where a box of the world appears in the
// outermost picture. An inner run appears only where it was drawn in the last one.
func (r *Run) OnScreen(box fmath.Rect) (_ fmath.Rect, shown bool) {
	if r.config.depth == 0 {
		camera := r.Camera(View{})
		return fmath.Rect{Min: camera.ToScreen(box.Min, r.Size()), Max: camera.ToScreen(box.Max, r.Size())}, true
	}
	m, half := &r.frame.place, box.Size().Scale(0.5)
	x, y, center := m.X.Scale(half.X), m.Y.Scale(half.Y), m.Apply(box.Center())
	half = fmath.V(math.Abs(x.X)+math.Abs(y.X), math.Abs(x.Y)+math.Abs(y.Y))
	return fmath.Rect{Min: center.Sub(half), Max: center.Add(half)}, r.frame.drawn
}

// Zoom returns how many of the outermost picture's pixels span one of the world's.
func (r *Run) Zoom() float64 {
	if r.frame.drawn && r.config.depth > 0 {
		return r.frame.place.X.Len()
	}
	return r.Camera(View{}).Zoom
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
