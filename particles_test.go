package retake_test

import (
	"image"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
)

func TestParticlesFlyTheirWayAndVanish(t *testing.T) {
	spec := testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
		if r.Tick() == 0 {
			r.Cosmetic(func(fx *retake.Cosmetics) {
				fx.Emit(fmath.V(20, 20), retake.Particles{Count: 200, Spread: 0.01, Speed: 100, Gravity: fmath.V(0, 80), Seconds: 2})
			})
		}
	}, nil)
	spec.Width, spec.Height = 100, 50
	for _, c := range []*gfx.Canvas{gfx.NewCanvas(100, 50), gfx.NewSmoothCanvas(100, 50, 2)} {
		run := begin(t, spec)
		lit := func(tick int) (box image.Rectangle) {
			testgame.Must(t, run.StepTo(tick))
			picture, _ := run.Frame(c, loop.View{}, 0)
			for i := 0; i < len(picture.Pix); i += 4 {
				if at := image.Pt(i%picture.Stride/4, i/picture.Stride).Div(c.Density()); picture.Pix[i] > 0 {
					box = box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
				}
			}
			return box
		}
		// In half a second they go 15 to 50 pixels, and fall 10.
		if box, centres := lit(60), image.Rect(35, 30, 70, 31); !centres.In(box) || !box.In(centres.Inset(-3)) {
			t.Errorf("density %d: they cover %v", c.Density(), box)
		}
		if box := lit(242); !box.Empty() || run.Find("c2") != nil {
			t.Errorf("density %d: they still cover %v, or their node is left", c.Density(), box)
		}
	}
}

func TestAPanicInAScreenEffectIsTheGames(t *testing.T) {
	run := begin(t, testgame.Spec(nil, func(_ *testgame.Game, c *gfx.Canvas) { c.Effect(func(*image.RGBA, int) { panic("smudged") }) }))
	if _, err := run.Frame(gfx.NewCanvas(16, 16), loop.View{}, 0); err == nil || !strings.Contains(err.Error(), "panicked at tick 0 of seed 1: smudged") {
		t.Errorf("got %v", err)
	}
}
