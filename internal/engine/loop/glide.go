package loop

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/glide"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/scene"
)

// gliding returns the run, and those inside it that do not glide by themselves.
func (r *Run) gliding() []*Run {
	runs := []*Run{r}
	for _, in := range r.inners {
		if in.rate >= 1 {
			runs = append(runs, in.run.gliding()...)
		}
	}
	return runs
}

// numbers visits all that is drawn between two ticks.
func (r *Run) numbers(visit func(*float64)) {
	all := func(numbers ...*float64) {
		for _, at := range numbers {
			visit(at)
		}
	}
	for _, run := range r.gliding() {
		for _, offset := range [...]*fmath.Vec{&run.camera.offset, &run.fx.Camera.Offset} {
			all(&offset.X, &offset.Y)
		}
		if all(&run.camera.zoom); run.fx.Camera.Zoom != 0 { // which stands for 1
			all(&run.fx.Camera.Zoom)
		}
		if run.world != nil {
			glide.Bodies(run.world, visit)
		}
		for _, root := range [...]*scene.Node{run.root, run.fx.Root} {
			for node := range root.All() {
				property.Of(node).Numbers(visit)
			}
		}
		if run.hooks.Glide != nil {
			run.hooks.Glide(all)
		}
	}
}

// rewind sets a slowed run back to the moment that its rate has reached, less one tick, until restore is called.
func (in *Inner) rewind() (restore func()) {
	runs := in.run.gliding()
	place := func() {
		for _, run := range runs {
			if run.world != nil {
				glide.Place(run.world)
			}
		}
	}
	undo := in.track.Rewind(1 - float64(in.owed)/tickParts)
	place()
	return func() {
		undo()
		place()
	}
}
