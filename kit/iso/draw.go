package iso

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/internal/kit/iso/fog"
	"github.com/retake-engine/retake/internal/kit/iso/light"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
	"github.com/retake-engine/retake/internal/kit/iso/trixel"
)

const (
	maxZoom         = 64
	maxLampStrength = 8
)

// renderer is the memory that drawing reuses. Nothing in it can change a picture.
type renderer struct {
	canvas      trixel.Canvas
	lighter     light.Lighter
	fog         fog.Map
	fine, whole []solid.Body
	lamps       []light.Lamp
	pictures    [Interface + 1]image.RGBA
	// The last view. Only an entity's Boxes read it, as they are given none.
	view retake.View
}

// lens is how one canvas is shown.
type lens struct {
	screen trixel.Screen // of the subdivided cells
	splits uint
}

// snapZoom returns the power of two that is nearest by ratio.
func snapZoom(zoom float64) int {
	return 1 << (bits.Len(uint(fmath.Floor(fmath.Clamp(zoom*math.Sqrt2, 1, maxZoom)))) - 1)
}

// worldLens adds a zoom and a camera to the scene's own.
func (s *Scene) worldLens(size image.Point, zoom float64, camera fmath.Vec) lens {
	whole := snapZoom(float64(snapZoom(float64(s.Zoom))) * cmp.Or(zoom, 1))
	splits := uint(min(bits.Len(uint(min(snapZoom(float64(s.Subdivision)), whole)))-1, trixel.MaxSplits))
	const farthest = 16 * worldReach // cells
	pixels := func(cells float64, size int) int {
		return fmath.Floor(fmath.Clamp(cells, -farthest, farthest) * float64(size))
	}
	// The camera's fraction moves the finished picture, by whole pixels.
	camera = camera.Add(s.Camera)
	return lensAt(size.Div(2).Add(image.Pt(pixels(camera.X, 2*whole), pixels(camera.Y, whole))), whole, splits)
}

// shotCamera moves flat drawing, such as debug shapes, as a view's zoom and camera move the scene.
func (s *Scene) shotCamera(v retake.View) gfx.Camera {
	plain, seen := s.worldLens(v.Size, 1, fmath.Vec{}), s.worldLens(v.Size, v.Zoom, v.Camera)
	zoom, middle := float64(seen.screen.Zoom<<seen.splits)/float64(plain.screen.Zoom<<plain.splits), vecOf(v.Size).Scale(0.5)
	return gfx.Camera{Zoom: zoom, Offset: plain.project(Vec{}).Sub(middle).Sub(seen.project(Vec{}).Sub(middle).Scale(1 / zoom))}
}

// lensAt puts the middle of voxel (0, 0, 0) at a pixel. That is the corner of cell (1, 2) at any subdivision.
func lensAt(origin image.Point, zoom int, splits uint) lens {
	zoom >>= splits
	return lens{trixel.Screen{Zoom: zoom, Origin: origin.Sub(image.Pt(2*zoom, 2*zoom))}, splits}
}

// lensFor returns a canvas's lens, given the world's.
func (s *Scene) lensFor(canvas Canvas, world lens) lens {
	if canvas == World {
		return world
	}
	return lensAt(image.Point{}, snapZoom(float64(s.InterfaceZoom)), 0)
}

// Draw draws the scene on the Screen layer of order 0, and leaves that layer in
// use. Empty cells are left as they were. The view's zoom multiplies the scene's,
// its camera is added in cells, and its mode is one of [Modes]. World layers
// that are used after it, and debug shapes, move with the scene under that zoom and camera.
func (s *Scene) Draw(c *gfx.Canvas, v retake.View) { s.draw(c, v, v.Zoom, v.Camera) }

func (s *Scene) draw(c *gfx.Canvas, v retake.View, zoom float64, camera fmath.Vec) {
	r := &s.renderer
	v.Size = c.Size()
	r.view = v
	world := s.worldLens(v.Size, zoom, camera)
	shot := s.shotCamera(v)
	raster.Aim(c, shot.Zoom, shot.Offset)
	c.Use(gfx.Layer{Screen: true})
	for _, canvas := range [...]Canvas{Backdrop, World, Interface} {
		l := s.lensFor(canvas, world)
		area := s.rasterize(canvas, l, image.Rectangle{Max: c.Size()})
		if area.Empty() {
			continue
		}
		if canvas == World {
			s.light(l.splits, v.Mode)
		}
		picture, n := &r.pictures[canvas], 4*area.Dx()*area.Dy()
		*picture = image.RGBA{Pix: slices.Grow(picture.Pix[:0], n)[:n], Stride: 4 * area.Dx(), Rect: area}
		r.canvas.Present(picture, l.screen)
		c.Image(picture, vecOf(area.Min))
	}
}

func vecOf(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }

// rasterize draws a canvas's entities to cells, and returns the part of an area of the picture that they may cover.
func (s *Scene) rasterize(canvas Canvas, l lens, area image.Rectangle) image.Rectangle {
	r := &s.renderer
	r.fine = s.bodies(r.fine, canvas, l.splits)
	var covered image.Rectangle
	for i := range r.fine {
		covered = covered.Union(r.fine[i].Bounds.Cells())
	}
	if area = area.Intersect(l.screen.Pixels(covered)); area.Empty() {
		return area
	}
	r.canvas.Reset(l.screen.Cells(area))
	for i := range r.fine {
		b := &r.fine[i]
		if e := s.entity(b.Owner); e.Model != nil {
			r.canvas.DrawGrid(b, e.Model.currentSprite())
		} else {
			r.canvas.DrawShape(b, &e.tiles)
		}
	}
	return area
}

// light lights the canvas that was last rasterized.
func (s *Scene) light(splits uint, modeName string) {
	r := &s.renderer
	r.lamps = r.lamps[:0]
	for _, e := range s.entities {
		if lamp := e.Lamp; lamp.Reach > 0 && e.Canvas == World && e.present() {
			r.lamps = append(r.lamps, light.Lamp{
				At: e.Position.snap(0), Reach: lamp.Reach, Color: voxelOf(orWhite(lamp.Color), false), Owner: e.id,
				Strength: fmath.Round(fmath.Mul(fmath.Clamp(cmp.Or(lamp.Strength, 1), 0, maxLampStrength), 256)),
			})
		}
	}
	w := light.World{
		Splits: splits, Fine: r.fine, Whole: s.wholeBodies(), Lamps: r.lamps,
		Occlusion: s.Occlusion, Sun: [3]float64{s.Sun.X, s.Sun.Y, s.Sun.Z}, Ambient: pixelOf(s.Ambient),
	}
	if s.Palette != nil {
		w.Palette = &s.Palette.table
	}
	if s.Fog {
		w.Fog = s.look(w.Whole)
	}
	mode := slices.IndexFunc(light.Modes[:], func(m light.Mode) bool { return m.Name == modeName })
	r.lighter.Light(&r.canvas, &w, &light.Modes[max(mode, 0)])
}

// Modes returns the render modes for a game's Spec: "lit", which is the default,
// "unlit", "depth", "faces", "ao", "shadow" and "light".
func Modes() []string {
	names := make([]string, len(light.Modes))
	for i := range names {
		names[i] = light.Modes[i].Name
	}
	return names
}

// Shots returns the standard shots for a game's Spec: the zooms and camera
// offsets at which an isometric renderer tends to break, and a lit and unlit pair.
func Shots() []retake.Shot {
	return []retake.Shot{
		{Label: "zoom1", Zoom: 1},
		{Label: "zoom2", Zoom: 2},
		{Label: "zoom4", Zoom: 4},
		{Label: "zoom1_odd", Zoom: 1, Camera: fmath.V(1, 0)},
		{Label: "zoom8", Zoom: 8},
		{Label: "zoom4_offset", Zoom: 4, Camera: fmath.V(3, 5)},
		{Label: "lit", Mode: "lit"},
		{Label: "unlit", Mode: "unlit"},
	}
}
