package stage

import (
	"cmp"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// aim is where the camera looks.
type aim struct {
	// fitted is the share of the arena's first size that fills the frame, and wanted where that is going.
	fitted, wanted float64
	middle         fmath.Vec   // of the view, which moves along a course
	followed       *world.Ball // in a replay
	focus          fmath.Vec   // where that camera looks
}

// inView returns the part of the world that fills the frame, unless the camera is close.
func (v *view) inView() fmath.Rect {
	return around(v.middle, v.Match.Arena.Bounds().Size().Scale(v.fitted))
}

// lookAt zooms in on a place. The view stays inside the walls, so that the arena still fills its frame.
func (v *view) lookAt(at fmath.Vec, zoom float64) {
	camera, inside := v.fx.Camera, v.inView()
	half := inside.Size().Scale(0.5 / zoom)
	at = fmath.V(fmath.Clamp(at.X, inside.Min.X+half.X, inside.Max.X-half.X), fmath.Clamp(at.Y, inside.Min.Y+half.Y, inside.Max.Y-half.Y))
	steady := gfx.Camera{Zoom: v.camera.Zoom * zoom / v.fitted, Offset: v.camera.Offset}
	camera.Zoom, camera.Offset = steady.Zoom, steady.Offset.Add(at.Sub(steady.ToWorld(v.frame.Center(), v.Size)))
}

// scrolls reports whether the arena is longer than the view.
func (v *view) scrolls() bool { return v.fight.Arena.Half != v.Match.Arena.Half }

func (v *view) wantedMiddle() fmath.Vec {
	return within(around(v.contest.Focus(), v.Match.Arena.Bounds().Size()), v.fight.Arena.Bounds()).Center()
}

// scroll eases the view along a course.
func (v *view) scroll(dt float64) {
	const ease = 7 // per second
	if v.scrolls() && v.fight.Winner == world.Nobody {
		v.middle = v.middle.Lerp(v.wantedMiddle(), ease*dt)
		v.lookAt(v.middle, 1)
	}
}

// fit follows walls that close in. It moves in steps, so that they are seen to close.
func (v *view) fit(dt float64) {
	const step, speed = 0.93, 0.2 // the share of the frame at which it moves in; sizes a second
	if size := v.fight.Arena.Size; size < v.wanted*step {
		v.wanted = size
	}
	if v.fitted > v.wanted && v.fight.Winner == world.Nobody {
		v.fitted = max(v.fitted-mul(speed, dt), v.wanted)
		v.lookAt(v.middle, 1)
	}
}

// follow keeps a replay's camera on its fighter, and leans it toward that one's nearest enemy.
func (v *view) follow(dt float64) {
	const zoom, lean, ease = 1.7, 35, 14 // times; px at most; per second
	b := v.followed
	if b == nil {
		return
	}
	want := b.At
	if i := slices.IndexFunc(v.fight.Balls, func(e *world.Ball) bool { return b.Opposes(e) && !e.Out }); i >= 0 {
		to := cmp.Or(b.Target, v.fight.Balls[i]).At.Sub(b.At)
		want = want.Add(to.Unit().Scale(min(to.Len()/2, lean)))
	}
	v.focus = cmp.Or(v.focus, want).Lerp(want, ease*dt)
	v.lookAt(v.focus, max(zoom*v.fitted, 1))
}
