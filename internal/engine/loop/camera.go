package loop

import (
	"fmt"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/statehash"
)

// camera is the rules' camera.
type camera struct {
	offset fmath.Vec // the world point at the top left, at zoom 1
	zoom   float64
	bounds fmath.Rect
}

// appendState adds nothing for a camera that has not moved, so that a game which has no use for it keeps its hashes.
func (c *camera) appendState(b []byte) []byte {
	if c.offset == (fmath.Vec{}) && c.zoom == 1 {
		return b
	}
	return statehash.AppendFloats(b, c.offset.X, c.offset.Y, c.zoom)
}

// RuleCamera returns the camera without what cosmetics and the view add to it.
func (r *Run) RuleCamera() gfx.Camera {
	return gfx.Camera{Offset: r.camera.offset, Zoom: r.camera.zoom}
}

// Camera returns the camera that a frame with this view is drawn through.
func (r *Run) Camera(v View) gfx.Camera {
	camera := *r.fx.Camera
	camera.Offset = camera.Offset.Add(r.camera.offset).Add(v.Camera)
	if camera.Zoom == 0 {
		camera.Zoom = 1
	}
	if camera.Zoom *= r.camera.zoom; v.Zoom != 0 {
		camera.Zoom *= v.Zoom
	}
	return camera
}

func (r *Run) middle() fmath.Vec {
	return fmath.V(float64(r.config.Size.X), float64(r.config.Size.Y)).Scale(0.5)
}

// Follow moves the camera's middle toward a target, by one tick of a lag in seconds.
func (r *Run) Follow(target fmath.Vec, lag float64) {
	if !(math.Abs(target.X)+math.Abs(target.Y) < math.Inf(1)) {
		r.Fail(fmt.Errorf("tick %d: the camera cannot follow the point %v, %v", r.tick, target.X, target.Y))
		return
	}
	offset := target.Sub(r.middle())
	if lag > 0 {
		offset = r.camera.offset.Lerp(offset, 1-fmath.Exp(-r.Dt()/lag))
	}
	r.camera.offset = offset
	r.confineCamera()
}

// SetBounds keeps the camera within a part of the world, unless that is the zero Rect.
func (r *Run) SetBounds(bounds fmath.Rect) {
	r.camera.bounds = bounds
	r.confineCamera()
}

// SetZoom sets the camera's zoom.
func (r *Run) SetZoom(zoom float64) {
	if !(zoom > 0 && zoom < math.Inf(1)) {
		r.Fail(fmt.Errorf("tick %d: the camera's zoom is %v; it must be above 0", r.tick, zoom))
		return
	}
	r.camera.zoom = zoom
	r.confineCamera()
}

func (r *Run) confineCamera() {
	c, middle := &r.camera, r.middle()
	if c.bounds == (fmath.Rect{}) {
		return
	}
	confine := func(offset, low, high, middle float64) float64 {
		reach := middle / c.zoom
		if low, high = low+reach-middle, high-reach-middle; low > high {
			return fmath.Mul(low+high, 0.5)
		}
		return fmath.Clamp(offset, low, high)
	}
	c.offset.X = confine(c.offset.X, c.bounds.Min.X, c.bounds.Max.X, middle.X)
	c.offset.Y = confine(c.offset.Y, c.bounds.Min.Y, c.bounds.Max.Y, middle.Y)
}
