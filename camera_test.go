package retake_test

import (
	"math"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
)

func TestTheCameraFollowsWithinItsBounds(t *testing.T) {
	camera := (*retake.Run)(start(t, loop.Mode{}, nil)).Camera()
	for _, c := range []struct {
		bounds fmath.Rect
		zoom   float64
		target fmath.Vec
		want   fmath.Rect
	}{
		{fmath.Rect{}, 1, fmath.V(-50, 8), fmath.R(-58, 0, 16, 16)},
		{fmath.R(0, 0, 100, 100), 1, fmath.V(-50, 200), fmath.R(0, 84, 16, 16)},
		{fmath.R(0, 0, 100, 100), 2, fmath.V(-50, 200), fmath.R(0, 92, 8, 8)},
		{fmath.R(10, 0, 4, 100), 1, fmath.V(70, 50), fmath.R(4, 42, 16, 16)},
	} {
		camera.SetBounds(c.bounds)
		camera.SetZoom(c.zoom)
		if camera.Follow(c.target, 0); camera.Visible() != c.want {
			t.Errorf("%+v: it shows %v", c, camera.Visible())
		}
	}
}

func TestTheCameraTrailsByItsLag(t *testing.T) {
	var behind float64
	run := start(t, loop.Mode{Bare: true}, func(_ *testgame.Game, r *retake.Run) {
		target := fmath.V(float64(r.Tick()), 0)
		r.Camera().Follow(target, 0.5)
		behind = target.X - r.Camera().Visible().Center().X
	})
	if testgame.Must(t, run.StepTo(1200)); math.Abs(behind-60) > 1 {
		t.Errorf("it is %v ticks behind, want 60", behind)
	}
}

func TestTheCameraIsStateAndAShakeIsNot(t *testing.T) {
	red := gfx.RGB(255, 0, 0)
	run := begin(t, testgame.Spec(nil, func(_ *testgame.Game, c *gfx.Canvas) { c.Rect(fmath.R(100, 100, 1, 1), red) }))
	r, still := (*retake.Run)(run), run.Hash()
	r.Camera().SetZoom(2)
	r.Camera().Follow(fmath.V(101, 102), 0)
	picture, _ := run.Frame(gfx.NewCanvas(16, 16), loop.View{}, 0)
	r.Cosmetic(func(fx *retake.Cosmetics) { fx.Camera.Shake(9, 1) })
	if at := r.Camera().ToScreen(fmath.V(100, 100)); at != fmath.V(6, 4) || picture.RGBAAt(6, 4).R != 255 || run.Hash() == still {
		t.Errorf("the point is at %v, the pixel is %v, and the hash went from %v to %v", at, picture.RGBAAt(6, 4), still, run.Hash())
	}
	r.Camera().SetZoom(0)
	if err := run.StepTo(0); err == nil || !strings.Contains(err.Error(), "zoom is 0") {
		t.Errorf("got %v", err)
	}
}
