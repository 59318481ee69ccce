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
	"github.com/retake-engine/retake/physics"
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

// lit draws a first frame of 100 by 100, and returns which pixels are not black.
func lit(t *testing.T, spec retake.Spec) (func(x, y int) bool, image.Rectangle) {
	spec.Width, spec.Height = 100, 100
	run := begin(t, spec)
	testgame.Must(t, run.Step())
	picture, err := run.Frame(gfx.NewCanvas(100, 100), loop.View{}, 0)
	testgame.Must(t, err)
	on, box := func(x, y int) bool { return picture.RGBAAt(x, y).B > 0 }, image.Rectangle{}
	for i := range 100 * 100 {
		if x, y := i%100, i/100; on(x, y) {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return on, box
}

func TestParticlesStartFromTheirFigure(t *testing.T) {
	white := gfx.NewCanvas(8, 8)
	white.Clear(gfx.RGB(255, 255, 255))
	for name, c := range map[string]struct {
		retake.Particles
		box    image.Rectangle
		middle bool
	}{
		"dots on a line":    {retake.Particles{From: retake.OnLine(fmath.V(30, 0))}, image.Rect(50, 50, 80, 51), true},
		"shards on an arc":  {retake.Particles{From: retake.OnArc(30, 0, fmath.Tau/2), Shards: true}, image.Rect(20, 50, 80, 80), false},
		"sprites in a disc": {retake.Particles{From: retake.InDisc(20), Sprite: gfx.NewSprite(white.End()), Spin: 3}, image.Rect(30, 30, 70, 70), true},
		"out from a ring":   {retake.Particles{From: retake.OnArc(9, 0, fmath.Tau), Spread: 1e-9, Speed: 30 * retake.TickRate}, image.Rect(13, 13, 87, 87), false},
	} {
		on, box := lit(t, testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
			c.Count = 2000
			r.Cosmetic(func(fx *retake.Cosmetics) { fx.Emit(fmath.V(50, 50), c.Particles) })
		}, nil))
		if !c.box.In(box) || !box.In(c.box.Inset(-4)) || on(50, 50) != c.middle {
			t.Errorf("%s: they cover %v, and the middle: %v", name, box, on(50, 50))
		}
	}
}

func TestDrawBodyFillsWhatAQueryFinds(t *testing.T) {
	w := physics.NewWorld()
	b := w.Add(physics.BodyDef{Position: fmath.V(50, 50), Angle: 0.4})
	for _, g := range []physics.Geometry{
		physics.Circle(fmath.V(-20, 0), 6), physics.Capsule(fmath.V(0, -20), fmath.V(9, -9), 3), physics.Box(fmath.R(9, 0, 9, 14)),
		physics.Polygon(fmath.V(0, 9), fmath.V(0, 24), fmath.V(-14, 20)), physics.Arc(fmath.Vec{}, 40, 0, 5, 4),
	} {
		b.AddShape(physics.ShapeDef{Geometry: g})
	}
	b.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, 99)}).SetEnabled(false)
	on, _ := lit(t, testgame.Spec(func(*testgame.Game, *retake.Run) {}, func(_ *testgame.Game, c *gfx.Canvas) { retake.DrawBody(c, b, gfx.RGB(0, 0, 255)) }))
	wrong := 0
	for i := range 100 * 100 {
		if x, y := i%100, i/100; on(x, y) != (w.Overlap(physics.Circle(fmath.V(float64(x)+0.5, float64(y)+0.5), 0)) != nil) {
			wrong++
		}
	}
	if wrong > 20 {
		t.Errorf("%d pixels differ", wrong)
	}
}
