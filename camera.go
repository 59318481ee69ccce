package retake

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// Camera is the view that rules may move and read, to follow a player or to aim
// with the mouse. It is part of the state. At first it shows the world from (0, 0),
// pixel for pixel. The camera of [Cosmetics] adds to it, unseen by the rules.
type Camera struct{ run *loop.Run }

// Camera returns the run's camera.
func (r *Run) Camera() Camera { return Camera{r.loop()} }

// Follow moves the middle of the picture toward a point of the world. Call it
// once a tick: it trails a moving point by about lag seconds. With no lag it jumps there.
func (c Camera) Follow(target fmath.Vec, lag float64) { c.run.Follow(target, lag) }

// SetBounds keeps the picture within a part of the world, such as the level. One
// that is smaller than the picture is centred. The zero Rect sets the camera free.
func (c Camera) SetBounds(bounds fmath.Rect) { c.run.SetBounds(bounds) }

// SetZoom enlarges the world about the middle of the picture. It must be above 0.
func (c Camera) SetZoom(zoom float64) { c.run.SetZoom(zoom) }

// Visible returns the part of the world that the picture shows.
func (c Camera) Visible() fmath.Rect {
	size := c.run.Size()
	return fmath.Rect{Min: c.ToWorld(fmath.Vec{}), Max: c.ToWorld(fmath.V(float64(size.X), float64(size.Y)))}
}

// ToWorld returns the point of the world at a pixel of the picture, such as [Run.Pointer].
func (c Camera) ToWorld(p fmath.Vec) fmath.Vec { return c.run.RuleCamera().ToWorld(p, c.run.Size()) }

// ToScreen returns the pixel of the picture at which a point of the world appears.
func (c Camera) ToScreen(p fmath.Vec) fmath.Vec { return c.run.RuleCamera().ToScreen(p, c.run.Size()) }
