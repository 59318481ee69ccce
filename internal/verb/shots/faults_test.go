package shots

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

// stage is a small scene. Each field plants a fault in it.
type stage struct {
	noFox, extraFox, lostHeart, swapped, wrongBlue bool
	foxShift, boxShift, allShift                   fmath.Vec
	grown                                          float64
	// backdrop is what all is drawn on: "" for the clear colour, "gradient" or "tiles".
	backdrop string
}

func (stage) Update(*retake.Run) {}

func (s stage) Draw(c *gfx.Canvas, _ retake.View) {
	c.Clear(gfx.RGB(135, 206, 235))
	c.Translate(s.allShift)
	switch s.backdrop {
	case "gradient":
		c.Gradient(fmath.R(-8, -8, 176, 116), gfx.RGB(90, 160, 230), gfx.RGB(255, 224, 188))
	case "tiles":
		for i := range 25 * 16 {
			c.Rect(fmath.R(float64(i%25*7-7), float64(i/25*7-7), 7, 7), gfx.RGB(uint8(100+i*i%23), 180, 120))
		}
	}
	fox := emoji.Must("🦊", 24)
	if !s.noFox {
		c.Sprite(fox, fmath.V(20, 40).Add(s.foxShift), gfx.SpriteOptions{})
	}
	if s.extraFox {
		c.Sprite(fox, fmath.V(60, 70), gfx.SpriteOptions{})
	}
	c.Rect(fmath.R(20+s.boxShift.X, 72+s.boxShift.Y, 20, 14), gfx.RGB(90, 50, 20))
	for i := range 3 {
		if i < 2 || !s.lostHeart {
			c.Rect(fmath.R(float64(4+8*i), 4, 6, 6), gfx.RGB(220, 30, 60))
		}
	}
	blue, front := gfx.RGB(40, 80, 200), 2
	if s.wrongBlue {
		blue.B += 9
	}
	if s.swapped {
		front = 0
	}
	c.Use(gfx.Layer{Order: 1})
	c.Rect(fmath.R(100, 20, 30, 30), blue)
	c.Use(gfx.Layer{Order: front})
	c.Rect(fmath.R(115, 40, 30+s.grown, 30), gfx.RGB(240, 200, 40))
}

func open(t testing.TB, game retake.Game, shots ...retake.Shot) *session.Session {
	t.Helper()
	s, err := session.Open(retake.Spec{
		Name: "stage", Width: 160, Height: 100, Modes: []string{"night"}, Shots: shots,
		New: func(*retake.Run) retake.Game { return game },
	}, session.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t *testing.T, s *session.Session, o Options) *Report {
	t.Helper()
	if o.Dir == "" {
		o.Dir = t.TempDir()
	}
	r, err := Run(t.Context(), s, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// caught compares a faulty stage with the baseline of a sound one.
func caught(t *testing.T, faulty stage, label string) *Report {
	t.Helper()
	baseline := t.TempDir()
	run(t, open(t, stage{backdrop: faulty.backdrop}, retake.Shot{Label: label}), Options{Baseline: baseline, Update: true, OnlyOnFailure: true})
	r := run(t, open(t, faulty, retake.Shot{Label: label}), Options{Baseline: baseline})
	if r.Passed || len(r.Shots[0].Failures) != 1 {
		t.Fatalf("the fault was not caught: %+v", r)
	}
	return r
}

// inked returns the box of a sprite's visible pixels, when it is drawn at x, y.
func inked(sprite *gfx.Sprite, x, y int) (box image.Rectangle) {
	c := gfx.NewCanvas(sprite.Size().X, sprite.Size().Y)
	c.Clear(screenColour())
	c.Sprite(sprite, fmath.Vec{}, gfx.SpriteOptions{})
	frame := c.End()
	for i := range sprite.Size().X * sprite.Size().Y {
		if at := image.Pt(i%sprite.Size().X, i/sprite.Size().X); gfx.Color(frame.RGBAAt(at.X, at.Y)) != screenColour() {
			box = box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		}
	}
	return box.Add(image.Pt(x, y))
}

func TestPlantedFaults(t *testing.T) {
	fox := func(x, y int) image.Rectangle { return inked(emoji.Must("🦊", 24), x, y) }
	for _, test := range []struct {
		name  string
		stage stage
		box   image.Rectangle // if it is the same on every backdrop
		hint  string
	}{
		{"a sprite left out", stage{noFox: true}, fox(20, 40), "something is missing"},
		{"the last of a row left out", stage{lostHeart: true}, image.Rect(20, 4, 26, 10), "something is missing"},
		{"a sprite too many", stage{extraFox: true}, fox(60, 70), "something is new"},
		{"a sprite one pixel off", stage{foxShift: fmath.V(1, 0)}, fox(20, 40).Union(fox(21, 40)), "moved by 1,0"},
		{"a sprite far off", stage{foxShift: fmath.V(41, -17)}, fox(20, 40).Union(fox(61, 23)), "moved by 41,-17"},
		{"a plain box off", stage{boxShift: fmath.V(12, 0)}, image.Rect(20, 72, 52, 86), "moved by 12,0"},
		{"a plain box off both ways", stage{boxShift: fmath.V(-11, 10)}, image.Rect(9, 72, 40, 96), "moved by -11,10"},
		{"everything one pixel off", stage{allShift: fmath.V(0, -1)}, image.Rectangle{}, "moved by 0,-1"},
		{"swapped layers", stage{swapped: true}, image.Rect(115, 40, 130, 50), "what was behind is in front; are two layers swapped?"},
		{"a slightly wrong colour", stage{wrongBlue: true}, image.Rect(100, 20, 130, 50), "colours only: #2850c8 became #2850d1"},
		{"a shape that grew", stage{grown: 5}, image.Rect(145, 40, 150, 70), ""},
	} {
		for _, backdrop := range []string{"", "gradient", "tiles"} {
			t.Run(test.name+"/"+backdrop, func(t *testing.T) {
				test.stage.backdrop = backdrop
				f := caught(t, test.stage, "a").Shots[0].Failures[0]
				if !test.box.Empty() && f.Box.Rect() != test.box || f.Hint.Text != test.hint {
					t.Errorf("got %v, %q; want %v, %q", f.Box.Rect(), f.Hint.Text, test.box, test.hint)
				}
				if _, err := os.Stat(f.Image); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// painter is a game that only draws.
type painter func(c *gfx.Canvas, v retake.View)

func (painter) Update(*retake.Run)                  {}
func (p painter) Draw(c *gfx.Canvas, v retake.View) { p(c, v) }

// wall fills the square from 40,20 to 80,60, all but the holes.
func wall(backdrop bool, holes ...image.Rectangle) painter {
	return func(c *gfx.Canvas, _ retake.View) {
		if backdrop {
			c.Gradient(fmath.R(0, 0, 160, 100), gfx.RGB(0, 0, 90), gfx.RGB(90, 0, 0))
		}
		for i := range 40 * 40 {
			at, solid := image.Pt(40+i%40, 20+i/40), true
			for _, hole := range holes {
				solid = solid && !at.In(hole)
			}
			if solid {
				c.Rect(box(at, image.Pt(1, 1)), gfx.RGB(200, 200, 200))
			}
		}
		if !backdrop {
			c.Rect(fmath.R(44, 24, 1, 1), gfx.RGB(0, 0, 0)) // the background's colour, but no hole
		}
	}
}

func TestChecksWithoutABaseline(t *testing.T) {
	type shot = retake.Shot
	speck, crack, window, notch := image.Rect(50, 30, 51, 31), image.Rect(60, 30, 61, 50), image.Rect(50, 40, 53, 43), image.Rect(70, 20, 71, 30)
	for _, test := range []struct {
		name    string
		game    retake.Game
		shot    shot
		message string // empty if it passes
	}{
		{"not blank", stage{}, shot{NotBlank: true}, ""},
		{"blank", stage{}, shot{NotBlank: true, Camera: fmath.V(500, 0)}, "blank: every pixel is #87ceeb"},
		{"blank region", stage{}, shot{NotBlank: true, Region: image.Rect(101, 21, 105, 25)}, "blank: every pixel is #2850c8"},
		{"window and notch", wall(false, window, notch), shot{NoPinholes: true}, ""},
		{"speck", wall(false, speck, window), shot{NoPinholes: true}, "the background shows through: 1 pixel differs, in 1x1 at 50,30;"},
		{"speck, cropped", wall(false, speck), shot{NoPinholes: true, Crop: image.Rect(45, 25, 60, 40)}, "the background shows through: 1 pixel differs, in 1x1 at 5,5;"},
		{"speck outside the region", wall(false, speck), shot{NoPinholes: true, Region: image.Rect(55, 0, 160, 100)}, ""},
		{"crack over a backdrop", wall(true, crack, notch), shot{NoPinholes: true}, "the background shows through: 20 pixels differ, in 1x20 at 60,30;"},
		{"shifted", stage{}, shot{Camera: fmath.V(3, -2), SameAs: "First", Shift: image.Pt(-3, 2)}, ""},
		{"cropped", stage{}, shot{Crop: image.Rect(10, 30, 60, 80), SameAs: "first", Shift: image.Pt(-10, -30)}, ""},
		{"shifted wrongly", stage{}, shot{Camera: fmath.V(3, 0), SameAs: "first", Shift: image.Pt(-2, 0)}, `not the same as "first" moved by -2,0: `},
		{"region unchanged", stage{}, shot{Camera: fmath.V(1, 0), SameAs: "first", Region: image.Rect(102, 20, 110, 50)}, ""},
		{"region changed", stage{}, shot{Camera: fmath.V(1, 0), SameAs: "first", Region: image.Rect(90, 20, 110, 50)}, `not the same as "first": 30 pixels differ, in 1x30 at 99,20;`},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.shot.Label = "second"
			baseline := t.TempDir()
			r := run(t, open(t, test.game, shot{Label: "first"}, test.shot), Options{Baseline: baseline, Update: true, OnlyOnFailure: true})
			failures := r.Shots[1].Failures
			if r.Passed != (test.message == "") || !r.Passed && !strings.HasPrefix(failures[0].Message, test.message) {
				t.Errorf("got %+v, want %q", failures, test.message)
			}
			if _, err := os.Stat(filepath.Join(baseline, "screenshot_second.png")); (err == nil) != r.Passed || r.Acceptable() {
				t.Errorf("passed: %v, acceptable: %v, but its baseline: %v", r.Passed, r.Acceptable(), err)
			}
		})
	}
}

func TestAWindowThatChangesThePicture(t *testing.T) {
	darken := func(frames []*image.RGBA) ([]*image.RGBA, error) {
		shown := cut(frames[0], frames[0].Rect)
		shown.Pix[shown.PixOffset(7, 3)]--
		return []*image.RGBA{shown}, nil
	}
	s, baseline := open(t, stage{}, retake.Shot{Label: "a", Crop: image.Rect(5, 0, 50, 50)}), t.TempDir()
	run(t, s, Options{Baseline: baseline, Update: true})
	for check, dir := range map[string]string{"window": "", "baseline": baseline} {
		f := run(t, s, Options{Show: darken, Baseline: dir}).Shots[0].Failures
		if len(f) != 1 || f[0].Check != check || f[0].Box != (diff.Box{X: 2, Y: 3, Width: 1, Height: 1}) {
			t.Errorf("%s: %+v", check, f)
		}
	}
}

func TestSmoothShotsCountInTheGamesPixels(t *testing.T) {
	shot := retake.Shot{Label: "a", NoPinholes: true, Crop: image.Rect(45, 25, 60, 45)}
	spec := open(t, wall(false, image.Rect(50, 30, 51, 31), image.Rect(50, 40, 52, 42)), shot).Spec()
	spec.Smooth = true
	s, err := session.Open(spec, session.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if f := run(t, s, Options{}).Shots[0].Failures; len(f) != 1 || f[0].Box.Rect() != image.Rect(20, 20, 24, 24) {
		t.Errorf("got %+v, want only the speck, at 4 times its place in the crop", f)
	}
}
