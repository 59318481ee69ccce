package iso_test

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/kit/iso"
	"github.com/retake-engine/retake/scene"
)

var (
	grey       = gfx.RGB(100, 100, 100)
	background = gfx.RGB(1, 2, 3)
)

func newScene() (*iso.Scene, *scene.Node) {
	root := scene.NewRoot("test", "")
	return iso.NewScene(root), root
}

func picture(s *iso.Scene, v retake.View) *image.RGBA {
	c := gfx.NewCanvas(v.Size.X, v.Size.Y)
	c.Clear(background)
	s.Draw(c, v)
	return c.End()
}

func box(x, y, z int) iso.Shape { return iso.Shape{Kind: iso.Box, Size: iso.P(x, y, z), Color: grey} }

func vec(p iso.Point) iso.Vec { return iso.V(float64(p.X), float64(p.Y), float64(p.Z)) }

func drawPoint(t *rapid.T, lo, hi int) iso.Point {
	n := rapid.IntRange(lo, hi)
	return iso.P(n.Draw(t, "x"), n.Draw(t, "y"), n.Draw(t, "z"))
}

func drawPower(t *rapid.T, highest int, name string) int {
	return 1 << rapid.IntRange(0, highest).Draw(t, name)
}

// drawView has an odd or even size, and a camera that may be negative or fractional.
func drawView(t *rapid.T, zoom int) retake.View {
	size, camera := drawPoint(t, 30, 61), drawPoint(t, -20, 20)
	return retake.View{Size: image.Pt(size.X, size.Y), Zoom: float64(zoom), Camera: fmath.V(float64(camera.X)/4, float64(camera.Y)/4)}
}

func drawShape(t *rapid.T) iso.Shape {
	return iso.Shape{
		Kind: iso.Kind(rapid.IntRange(1, 9).Draw(t, "kind")), Size: drawPoint(t, 1, 9), Color: gfx.RGB(200, 120, 40),
		Hollow: rapid.Bool().Draw(t, "hollow"), Checker: rapid.Bool().Draw(t, "checker"), Glow: rapid.IntRange(0, 5).Draw(t, "glow") == 5,
	}
}

func drawScene(t *rapid.T) *iso.Scene {
	s, _ := newScene()
	for range 3 {
		e := iso.Entity{Position: vec(drawPoint(t, -4, 4)), Shape: drawShape(t)}
		if rapid.Bool().Draw(t, "model") {
			e.Model = stamped(e.Shape)
		}
		s.Add("thing", e)
	}
	s.Add("lamp", iso.Entity{Position: vec(drawPoint(t, -8, 8)), Lamp: iso.Lamp{Reach: 9}})
	return s
}

func stamped(shape iso.Shape) *iso.Model {
	m := iso.NewModel(iso.P(-5, -5, -5), iso.P(5, 5, 5))
	m.Stamp(iso.Point{}, shape)
	return m
}

func pixels(r image.Rectangle) (all []image.Point) {
	for i := range r.Dx() * r.Dy() {
		all = append(all, r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())))
	}
	return all
}

// A cube of any size, however it is subdivided, is one large hexagon with no holes.
func TestACubeIsAHexagonOfThreeShades(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, _ := newScene()
		s.Subdivision = drawPower(t, 4, "subdivision")
		zoom := drawPower(t, 6, "zoom")
		side := 1 + 2*rapid.IntRange(0, 2/zoom).Draw(t, "half side")
		e, v := iso.Entity{Shape: box(side, side, side)}, drawView(t, zoom)
		if rapid.Bool().Draw(t, "model") {
			e.Model = stamped(e.Shape)
		}
		s.Add("cube", e)
		v.Size, v.Camera = v.Size.Add(image.Pt(3*zoom, 3*zoom)), v.Camera.Scale(1/math.Sqrt(float64(zoom)))
		v.Mode = "unlit"
		got, radius := picture(s, v), 4*zoom*side
		centre := v.Size.Div(2).Add(image.Pt(fmath.Floor(v.Camera.X*float64(2*zoom)), fmath.Floor(v.Camera.Y*float64(zoom))))
		for _, p := range pixels(got.Rect) {
			dx, dy := 2*(p.X-centre.X)+1, 2*(p.Y-centre.Y)+1 // in half pixels
			across, want := max(dx, -dx), uint8(100)
			switch {
			case across > radius || across+2*max(dy, -dy) > 2*radius:
				want = background.R
			case -2*dy > across:
				want = 125
			case dx < 0:
				want = 75
			}
			if got.RGBAAt(p.X, p.Y).R != want {
				t.Fatalf("pixel %v is %v, want %d", p, got.RGBAAt(p.X, p.Y), want)
			}
		}
	})
}

func TestTheCameraOnlyShiftsThePicture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, zoom := drawScene(t), drawPower(t, 3, "zoom")
		s.Subdivision = drawPower(t, 2, "subdivision")
		v := drawView(t, zoom)
		v.Mode = rapid.SampledFrom(iso.Modes()).Draw(t, "mode")
		before, by := picture(s, v), drawPoint(t, -15, 15)
		v.Camera = v.Camera.Add(fmath.V(float64(by.X)/float64(2*zoom), float64(by.Y)/float64(zoom)))
		after := picture(s, v)
		for _, p := range pixels(after.Rect.Intersect(after.Rect.Add(image.Pt(by.X, by.Y)))) {
			if after.RGBAAt(p.X, p.Y) != before.RGBAAt(p.X-by.X, p.Y-by.Y) {
				t.Fatalf("pixel %v changed", p)
			}
		}
	})
}

func TestAShapeEqualsItsVoxels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape, at, v := drawShape(t), vec(drawPoint(t, -3, 3)), drawView(t, drawPower(t, 2, "zoom"))
		show := func(e iso.Entity) []byte {
			s, _ := newScene()
			s.Add("thing", e)
			s.Add("floor", iso.Entity{Position: iso.V(0, 0, 4), Shape: box(17, 17, 1), Lamp: iso.Lamp{Reach: 14}})
			return picture(s, v).Pix
		}
		for _, v.Mode = range []string{"lit", "unlit"} {
			if !bytes.Equal(show(iso.Entity{Position: at, Shape: shape}), show(iso.Entity{Position: at, Model: stamped(shape)})) {
				t.Fatalf("they differ in mode %s", v.Mode)
			}
		}
	})
}

// castRay follows a true ray through a pixel, from one face of a voxel to the next.
func castRay(s *iso.Scene, v retake.View, pixel image.Point) (voxel, normal iso.Point, hit bool) {
	const far = 16
	from := s.Project(iso.Vec{}, v)
	across, down := (float64(pixel.X)+0.5-from.X)/(2*v.Zoom), (float64(pixel.Y)+0.5-from.Y)/v.Zoom
	at := [3]float64{(-3*across-down)/6 - far + 0.5, (3*across-down)/6 - far + 0.5, down/3 - far + 0.5}
	var cell [3]int
	for i, x := range at {
		cell[i] = fmath.Floor(x)
	}
	for range 6 * far {
		ahead := []float64{float64(cell[0]) - at[0], float64(cell[1]) - at[1], float64(cell[2]) - at[2]}
		axis := slices.Index(ahead, slices.Min(ahead))
		cell[axis]++
		if voxel = iso.P(cell[0], cell[1], cell[2]); s.Solid(voxel) {
			return voxel, []iso.Point{{X: -1}, {Y: -1}, {Z: -1}}[axis], true
		}
	}
	return iso.Point{}, iso.Point{}, false
}

func TestPicturesAndPickingMatchARayCast(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, v := drawScene(t), drawView(t, drawPower(t, 3, "zoom"))
		v.Mode = "faces"
		faces := picture(s, v)
		for i, p := range pixels(faces.Rect) {
			if i%67 != 0 {
				continue
			}
			voxel, normal, hit := castRay(s, v, p)
			got, picked := s.Pick(fmath.V(float64(p.X), float64(p.Y)), v)
			if picked != hit || got.Voxel != voxel || got.Normal != normal {
				t.Fatalf("pixel %v picks %v facing %v, want %v facing %v", p, got.Voxel, got.Normal, voxel, normal)
			}
			want := background
			if hit {
				want = gfx.RGB(uint8(-255*normal.X), uint8(-255*normal.Y), uint8(-255*normal.Z))
			}
			if gfx.Color(faces.RGBAAt(p.X, p.Y)) != want {
				t.Fatalf("pixel %v is %v, want %v", p, faces.RGBAAt(p.X, p.Y), want)
			}
		}
	})
}

func TestWildValuesDrawWithoutPanic(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(1), -1e9, 1e9, -1, 0} {
		s, root := newScene()
		n := fmath.Floor(x)
		s.Zoom, s.InterfaceZoom, s.Subdivision, s.Sun, s.Fog = n, n, n, iso.V(x, 1, x), true
		s.Add("near", iso.Entity{Shape: box(3, 3, 3), Sight: n})
		for _, canvas := range []iso.Canvas{iso.World, iso.Interface, iso.Canvas(n)} {
			s.Add("wild", iso.Entity{
				Position: iso.V(x, x, x), Canvas: canvas, Lamp: iso.Lamp{Reach: n, Strength: x},
				Shape: iso.Shape{Kind: iso.TaperedBox, Size: iso.P(n, 2, 2), Taper: x, Thickness: n},
			})
		}
		root.Step(0, 0)
		v := retake.View{Size: image.Pt(20, 20)}
		if got := picture(s, v).RGBAAt(10, 10); gfx.Color(got) == background {
			t.Errorf("with %v the box is gone", x)
		}
		v.Zoom, v.Camera = x, fmath.V(x, x)
		picture(s, v)
		s.Pick(fmath.V(x, x), v)
	}
}

func TestFlatDrawingMovesWithTheSceneInAShot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, _ := newScene()
		s.Zoom, s.Camera = drawPower(t, 2, "own"), fmath.V(2.5, -3)
		plain, p := retake.View{Size: image.Pt(160, 120)}, vec(drawPoint(t, -3, 3))
		shot := plain
		shot.Zoom, shot.Camera = rapid.Float64Range(0.5, 4).Draw(t, "zoom"), fmath.V(rapid.Float64Range(-9, 9).Draw(t, "x"), 5)
		c := gfx.NewCanvas(160, 120)
		s.Draw(c, shot)
		c.Use(gfx.Layer{})
		place := raster.Placement(c)
		if got, want := place.Apply(s.Project(p, plain)), s.Project(p, shot); got.Sub(want).Len() > 1e-6 {
			t.Fatalf("a mark lies at %v, and its voxel at %v", got, want)
		}
	})
}
