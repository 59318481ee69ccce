package stage

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// clearing hands out room for text among the balls, in one frame. What finds none is left out of that frame.
type clearing struct {
	*view
	camera gfx.Camera
	// faces has the middle of each ball, and taken the text so far, on the screen.
	faces, taken []fmath.Rect
}

func (v *view) newClearing() *clearing {
	cl := &clearing{view: v, camera: *v.fx.Camera, faces: make([]fmath.Rect, len(v.fight.Balls))}
	for i, b := range v.fight.Balls {
		if !b.Out {
			cl.faces[i] = around(cl.screen(b), fmath.Vec{}).Grow(mul(b.Radius*cl.camera.Zoom, 0.45) + 1)
		}
	}
	return cl
}

func (cl *clearing) screen(b *world.Ball) fmath.Vec {
	return cl.camera.ToScreen(b.Body.Position(), cl.Size)
}

// claim takes a box, unless that lies on other text or on a face. That of the owner, which may be nil, does not count.
func (cl *clearing) claim(box fmath.Rect, owner *world.Ball) bool {
	for i, face := range cl.faces {
		if face.Overlaps(box) && cl.fight.Balls[i] != owner {
			return false
		}
	}
	if slices.ContainsFunc(cl.taken, box.Overlaps) {
		return false
	}
	cl.taken = append(cl.taken, box)
	return true
}
