package iso_test

import (
	"bytes"
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/kit/iso"
	"github.com/retake-engine/retake/retaketest"
	"github.com/retake-engine/retake/scene"
)

var view = retake.View{Size: image.Pt(160, 120), Zoom: 1}

// floorColor returns the colour of a floor at z = 0, along the x axis.
func floorColor(s *iso.Scene, mode string, x float64) gfx.Color {
	v := view
	v.Mode = mode
	at := s.Project(iso.V(x, 0, -0.5), v)
	return gfx.Color(picture(s, v).RGBAAt(int(at.X), int(at.Y)))
}

func floored() (*iso.Scene, *scene.Node) {
	s, root := newScene()
	s.Add("floor", iso.Entity{Shape: box(31, 31, 1)})
	return s, root
}

func TestOcclusionAndShadowHaveTheirShades(t *testing.T) {
	s, _ := floored()
	s.Add("wall", iso.Entity{Position: iso.V(5, 0, -2), Shape: box(1, 9, 3)})
	s.Sun = iso.V(1, 0, -1)
	for x, want := range map[float64]uint8{2: 125, 3: 125 * 45 / 100, 4: 125 * 45 * 9 / 1000} {
		if got := floorColor(s, "lit", x).R; got != want {
			t.Errorf("at x = %v the floor is %d, want %d", x, got, want)
		}
	}
}

func TestLightingLeavesTheOtherCanvasesAlone(t *testing.T) {
	s, root := floored()
	s.Add("badge", iso.Entity{Canvas: iso.Interface, Position: iso.V(80, 60, 0), Shape: box(3, 3, 3)})
	s.Add("moon", iso.Entity{Canvas: iso.Backdrop, Position: iso.V(80, 30, 0), Shape: box(7, 7, 7)})
	s.Add("torch", iso.Entity{Position: iso.V(0, 0, -1), Lamp: iso.Lamp{Reach: 9}, Sight: 9})
	s.Ambient, s.Fog = gfx.RGB(40, 40, 90), true
	root.Step(0, 0)
	lit, unlit := picture(s, view), picture(s, retake.View{Size: view.Size, Mode: "unlit"})
	for name, c := range map[string]struct {
		at   image.Point
		same bool
	}{"interface": {image.Pt(80, 57), true}, "backdrop": {image.Pt(80, 22), true}, "empty": {image.Pt(2, 2), true}, "world": {image.Pt(95, 60), false}, "world over backdrop": {image.Pt(80, 36), false}} {
		a, b := lit.RGBAAt(c.at.X, c.at.Y), unlit.RGBAAt(c.at.X, c.at.Y)
		if (a == b) != c.same || name != "empty" && b.R != 125 {
			t.Errorf("%s: lit is %v and unlit %v", name, a, b)
		}
	}
}

func TestTorchlightGoesRoundACornerButNotThroughAWall(t *testing.T) {
	s, _ := floored()
	s.Add("torch", iso.Entity{Position: iso.V(3, 0, -1), Lamp: iso.Lamp{Reach: 16}})
	wall := s.Add("wall", iso.Entity{Shape: box(1, 5, 41)})
	if got, want := floorColor(s, "light", -3).R, uint8(255*(16-12)/16); got != want {
		t.Errorf("12 steps away round the corner the light is %d, want %d", got, want)
	}
	wall.Shape.Size.Y = 31
	if got := floorColor(s, "light", -3).R; got != 0 {
		t.Errorf("behind the wall the light is %d", got)
	}
	for _, hidden := range []bool{true, false} {
		wall.Node().Hidden, wall.Porous = hidden, !hidden
		if got, want := floorColor(s, "light", -3).R, uint8(255*(16-6)/16); got != want {
			t.Errorf("through a hidden or porous wall the light is %d, want %d", got, want)
		}
	}
}

func TestFogRemembersButDoesNotSeeThroughAWall(t *testing.T) {
	s, root := floored()
	s.Fog, s.Sun = true, iso.Vec{}
	s.Add("wall", iso.Entity{Position: iso.V(0, 0, -1), Shape: box(1, 31, 1)})
	eye := s.Add("eye", iso.Entity{Position: iso.V(3, 0, -1), Shape: box(3, 3, 1), Sight: 12})
	check := func(near, far uint8) {
		t.Helper()
		root.Step(0, 0)
		if a, b := floorColor(s, "lit", -7).R, floorColor(s, "lit", 7).R; a != near || b != far {
			t.Errorf("the two sides are %d and %d, want %d and %d", a, b, near, far)
		}
	}
	check(0, 125)
	eye.Position.X = -3
	check(125, 125*102/256)
}

func TestSightNeverLeavesAClosedRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A diamond, whose voxels meet only at their corners.
		const radius = 9
		away := func(x, y int) int { return max(x, -x) + max(y, -y) }
		walls := iso.NewModel(iso.P(-radius, -radius, 0), iso.P(radius, radius, 0))
		area := pixels(image.Rect(-12, -12, 13, 13))
		for _, p := range area {
			if away(p.X, p.Y) == radius {
				walls.Set(iso.P(p.X, p.Y, 0), grey)
			}
		}
		s, _ := newScene()
		s.Add("walls", iso.Entity{Model: walls})
		at := drawPoint(t, -3, 3)
		s.Add("eye", iso.Entity{Position: iso.V(float64(at.X), float64(at.Y), 0), Sight: 20})
		for _, p := range area {
			now, _ := s.Seen(p.X, p.Y)
			if d := away(p.X, p.Y); now && d > radius || !now && d <= radius {
				t.Fatalf("column %v: seen is %v", p, now)
			}
		}
	})
}

func TestEntitiesAreNodes(t *testing.T) {
	s, _ := newScene()
	e := s.Add("crate", iso.Entity{Shape: box(3, 3, 3)})
	for _, edit := range [][2]string{{"x", "5"}, {"z", "-2"}, {"size_y", "7"}, {"shape", "Wedge"}, {"color", "#ff0000"}, {"checker", "true"}, {"lamp_reach", "4"}} {
		state, before := property.Of(e.Node()).AppendState(nil), picture(s, view)
		if err := property.Of(e.Node()).Set(edit[0], edit[1]); err != nil {
			t.Fatal(err)
		}
		if bytes.Equal(state, property.Of(e.Node()).AppendState(nil)) || bytes.Equal(before.Pix, picture(s, view).Pix) {
			t.Errorf("%s left the state or the picture as it was", edit[0])
		}
	}
	got, bounds := picture(s, view), e.Node().Boxes()[0].Rect
	for _, p := range pixels(got.Rect) {
		if gfx.Color(got.RGBAAt(p.X, p.Y)) != background && !bounds.Contains(fmath.V(float64(p.X), float64(p.Y))) {
			t.Fatalf("pixel %v is outside the box %v", p, bounds)
		}
	}
	if size := bounds.Size(); size != fmath.V(20, 16) {
		t.Errorf("the box is %v", size)
	}
	s.Camera.X += 5
	if moved := e.Node().Boxes()[0].Rect; moved != bounds.Add(fmath.V(10, 0)) {
		t.Errorf("the box did not follow the camera: %v", moved)
	}
	s.Camera.X -= 5
	e.Node().Remove()
	if _, hit := s.Pick(bounds.Center(), view); hit {
		t.Error("a removed entity can be picked")
	}
}

func TestAChangedModelIsDrawnAndLitAfresh(t *testing.T) {
	build := func(drawFirst bool) []byte {
		s, _ := floored()
		m := stamped(box(1, 9, 9))
		s.Add("wall", iso.Entity{Model: m})
		s.Add("torch", iso.Entity{Position: iso.V(2, 0, -1), Lamp: iso.Lamp{Reach: 12}})
		if drawFirst {
			picture(s, view)
		}
		m.Set(iso.P(0, 0, -1), gfx.Color{})
		return picture(s, view).Pix
	}
	if !bytes.Equal(build(true), build(false)) {
		t.Error("an earlier frame left a trace")
	}
}

// stages is a room that gains a lighting stage every two ticks.
type stages struct {
	scene *iso.Scene
	torch *iso.Entity
}

func (g stages) Draw(c *gfx.Canvas, v retake.View) {
	c.Clear(gfx.RGB(36, 40, 54))
	g.scene.Draw(c, v)
}

func (g stages) Update(r *retake.Run) {
	switch r.Tick() {
	case 2:
		g.scene.Palette = iso.NewPalette(func(openness, _ float64) gfx.Color {
			return gfx.Mix(gfx.RGB(150, 110, 255), gfx.RGB(255, 250, 200), float64(fmath.Round(fmath.Mul(openness, 3))-1)/2)
		})
	case 4:
		g.scene.Palette, g.scene.Fog, g.torch.Position.Y = nil, true, 9
	case 5:
		g.torch.Position.Y = -6
	}
}

func TestStageShots(t *testing.T) {
	game := retake.Spec{Name: "stages", Width: 240, Height: 160, Modes: iso.Modes(), New: func(r *retake.Run) retake.Game {
		s := iso.NewScene(r.Root())
		s.Zoom, s.Camera, s.Ambient = 2, fmath.V(0, 5), gfx.RGB(170, 170, 190)
		add := func(name string, x, y, z float64, shape iso.Shape, color gfx.Color) {
			shape.Color = color
			s.Add(name, iso.Entity{Position: iso.V(x, y, z), Shape: shape})
		}
		add("floor", 0, 0, 0, box(27, 27, 1), gfx.RGB(150, 150, 140))
		add("back wall", 13, 0, -4, box(1, 27, 7), gfx.RGB(170, 130, 110))
		add("screen", 4, 2, -3, box(17, 1, 5), gfx.RGB(170, 130, 110))
		add("ball", -8, -6, -4, iso.Shape{Kind: iso.Sphere, Size: iso.P(7, 7, 7)}, gfx.RGB(80, 140, 200))
		add("gem", -8, 9, -2, iso.Shape{Kind: iso.Cone, Size: iso.P(3, 3, 3), Glow: true}, gfx.RGB(60, 220, 120))
		return stages{s, s.Add("torch", iso.Entity{Position: iso.V(6, -6, -2), Sight: 15, Lamp: iso.Lamp{Reach: 24, Color: gfx.RGB(255, 170, 80)}})}
	}}
	for _, mode := range iso.Modes() {
		game.Shots = append(game.Shots, retake.Shot{Label: mode, Mode: mode, Tick: 2})
	}
	game.Shots = append(game.Shots, retake.Shot{Label: "palette", Tick: 4}, retake.Shot{Label: "fog", Tick: 6})
	retaketest.Shots(t, game, retaketest.Options{})
}
