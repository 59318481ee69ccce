package physics

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/glide"
)

func init() {
	glide.Bodies = func(w glide.World, visit func(*float64)) {
		for _, b := range w.(*World).moving {
			visit(&b.position.X)
			visit(&b.position.Y)
			visit(&b.angle)
		}
	}
	glide.Place = func(w glide.World) {
		for _, b := range w.(*World).bodies {
			if b.kind != Static {
				b.dir = fmath.Dir(b.angle)
				b.place()
			}
		}
	}
}
