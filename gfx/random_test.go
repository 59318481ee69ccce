package gfx_test

import (
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// scene draws at random, with every call and option.
type scene struct {
	*fmath.Rand
	wild bool // now and then use a number that makes no sense
	all  bool // also make the calls that the first release lacked
}

func newScene(seed int) scene { return scene{Rand: fmath.NewRand(uint64(seed), 0)} }

func (s scene) oneIn(n int) bool { return s.Int(n) == 0 }

func (s scene) number(lo, hi float64) float64 {
	if s.wild && s.oneIn(8) {
		odd := []float64{math.NaN(), math.Inf(1), math.MaxFloat64, 1e300, 1e18, 3e9, 5e8, 1e6, 1e-6, 1e-300, 0}
		return fmath.Mul(odd[s.Int(len(odd))], s.Sign())
	}
	if s.oneIn(3) { // whole and half pixels are where the ties are
		return fmath.Mul(math.Floor(2*s.Range(lo, hi)), 0.5)
	}
	return s.Range(lo, hi)
}

func (s scene) vec(lo, hi float64) fmath.Vec { return fmath.V(s.number(lo, hi), s.number(lo, hi)) }

func (s scene) point() fmath.Vec { return fmath.V(s.number(-25, 150), s.number(-25, 70)) }

func (s scene) rect() fmath.Rect {
	if s.oneIn(8) {
		return fmath.R(-30, -30, 200, 120)
	}
	at := s.point()
	return fmath.Rect{Min: at, Max: at.Add(s.vec(-2, 70))}
}

func (s scene) color() gfx.Color {
	c := gfx.RGB(uint8(s.Int(256)), uint8(s.Int(256)), uint8(s.Int(256)))
	if s.oneIn(2) {
		c.A = []uint8{0, 127, 128, 254, uint8(s.Int(256)), uint8(s.Int(256))}[s.Int(6)]
	}
	return c
}

func (s scene) picture() *image.RGBA {
	img := image.NewRGBA(image.Rect(-3, 2, s.Int(40), 3+s.Int(20)))
	if s.oneIn(8) {
		img = image.NewRGBA(image.Rect(0, 0, 170, 70))
	}
	isOpaque := s.oneIn(3)
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			c := s.color()
			if isOpaque {
				c.A = 255
			}
			img.Set(x, y, c)
		}
	}
	return img
}

func (s scene) layer() gfx.Layer {
	l := gfx.Layer{Order: s.Int(4) - 1}
	if s.oneIn(3) {
		l.Offset = s.vec(-9, 9)
	}
	if s.oneIn(2) {
		l.Outline = gfx.Outline{Width: []int{1, 2, 2, 2, 3, s.Int(20) - 1}[s.Int(6)], Color: s.color()}
	}
	if s.oneIn(2) {
		l.Shadow = gfx.Shadow{Offset: image.Pt(4, 4), Color: gfx.Color{A: 128}}
	} else if s.oneIn(3) {
		l.Shadow = gfx.Shadow{Offset: image.Pt(s.Int(150)-75, s.Int(50)-25), Color: s.color(), Order: s.Int(4) - 1}
	}
	if s.oneIn(5) {
		l.Recolor = s.color()
	}
	return l
}

func (s scene) spriteOptions() (o gfx.SpriteOptions) {
	o.FlipX, o.FlipY, o.Smooth = s.oneIn(5), s.oneIn(5), s.oneIn(2)
	if s.oneIn(2) {
		o.Anchor = s.vec(0, 1)
	}
	if s.oneIn(3) {
		o.Angle = s.number(-4, 4)
	}
	if s.oneIn(3) {
		o.Scale = s.vec(-2, 5)
	}
	if s.oneIn(3) {
		o.Tint, o.Fade, o.Flash = s.color(), s.number(-1, 1), s.number(-1, 1)
	}
	return o
}

func (s scene) draw(c *gfx.Canvas) {
	sprite := func() { c.Sprite(gfx.NewSprite(s.picture()), s.point(), s.spriteOptions()) }
	calls := []func(){
		sprite, sprite, sprite, c.Push, c.Pop,
		func() { c.Use(s.layer()) },
		func() { c.Use(s.layer()) },
		func() { c.Clear(s.color()) },
		func() { c.Push(); c.Translate(s.vec(-20, 20)) },
		func() { c.Push(); c.Rotate(s.number(-0.7, 0.7)) },
		func() { c.Push(); c.Scale(s.vec(-0.2, 2.5)) },
		func() { c.Pop(); c.SetBlend(gfx.Blend(s.Int(4) / 3)) },
		func() { c.Rect(s.rect(), s.color()) },
		func() { c.RoundRect(s.rect(), s.number(-1, 20), s.color()) },
		func() { c.Circle(s.point(), s.number(-1, 30), s.color()) },
		func() { c.Ring(s.point(), s.number(-1, 30), s.number(-1, 9), s.color()) },
		func() { c.Line(s.point(), s.point(), s.number(-1, 6), s.color()) },
		func() { c.Capsule(s.point(), s.point(), s.number(-1, 9), s.color()) },
		func() {
			c.Polygon([]fmath.Vec{s.point(), s.point(), s.point(), s.point(), s.point()}[s.Int(4):], s.color())
		},
		func() { c.Gradient(s.rect(), s.color(), s.color()) },
		func() { c.Image(s.picture(), s.point()) },
		func() {
			c.Text("Zoë 42\nЖук 蛙", s.point(), gfx.TextOptions{Size: s.Int(14), Color: s.color(), Align: gfx.Align(s.Int(3)), Light: s.oneIn(3)})
		},
		func() { c.Push(); c.Clip(s.rect()) },
	}
	if s.all {
		calls = append(calls, s.laterCalls(c)...)
	}
	c.Use(s.layer())
	for range s.Int(30) {
		calls[s.Int(len(calls))]()
	}
}

func (s scene) laterCalls(c *gfx.Canvas) []func() {
	line := func() []fmath.Vec {
		a, b := s.point(), s.point()
		return []fmath.Vec{a, b, b, b.Add(s.vec(-1, 1)), s.point(), s.point(), a}[s.Int(3) : 3+s.Int(5)]
	}
	return []func(){
		func() { c.Polyline(line(), s.number(-1, 9), s.color()) },
		func() { c.Trail(line(), s.number(-1, 19), s.color()) },
		func() {
			c.Arc(s.point(), s.number(-1, 30), s.number(-4, 4), s.number(-4, 4), s.number(-1, 30), s.color())
		},
		func() { c.RadialGradient(s.point(), s.number(-1, 40), s.color(), s.color()) },
		func() { c.Glow(s.point(), s.number(-1, 40), s.color()) },
		func() { c.Push(); c.ClipCircle(s.point(), s.number(10, 60)) },
		func() { c.Push(); c.ClipRoundRect(s.rect(), s.number(-1, 20)) },
		func() {
			c.Sprite(gfx.NewSprite(s.picture()).Shrink(s.Int(20), s.Int(20)), s.point(), s.spriteOptions())
		},
		func() { // two shapes that abut
			a, b := s.point(), s.point()
			c.Polygon([]fmath.Vec{a, b, s.point()}, red)
			c.Polygon([]fmath.Vec{b, a, s.point()}, blue)
		},
		func() {
			if s.oneIn(2) {
				raster.Nest(c, image.Pt(s.Int(150), s.Int(60)), func() { s.frame(c) })
			}
		},
	}
}

func (s scene) frame(c *gfx.Canvas) {
	var cam gfx.Camera
	if s.oneIn(3) {
		cam = gfx.Camera{Offset: s.vec(-20, 20), Zoom: s.number(0.5, 4)}
		cam.Shake(s.number(0, 9), s.number(0, 1))
	}
	c.Begin(cam)
	s.draw(c)
}

func rounds(n int) int {
	if testing.Short() {
		return n / 20
	}
	return n
}

func checkAgainstSlow(t *testing.T, used *gfx.Canvas, seed int, wild bool) {
	t.Helper()
	fresh := used.Blank()
	for _, c := range []*gfx.Canvas{used, fresh} {
		s := newScene(seed)
		s.wild, s.all = wild, seed%2 == 0
		s.frame(c)
	}
	got, want := used.End(), fresh.EndSlowly()
	if at, differs := firstDifference(got, want); differs {
		t.Fatalf("seed %d: pixel %v is %v, want %v", seed, at, got.At(at.X, at.Y), want.At(at.X, at.Y))
	}
	if !got.Opaque() {
		t.Fatalf("seed %d: the frame is not opaque", seed)
	}
}

func firstDifference(a, b *image.RGBA) (image.Point, bool) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if a.RGBAAt(a.Rect.Min.X+x, a.Rect.Min.Y+y) != b.RGBAAt(b.Rect.Min.X+x, b.Rect.Min.Y+y) {
				return image.Pt(x, y), true
			}
		}
	}
	return image.Point{}, false
}

// The canvases are reused, so this also shows that nothing survives from the frame before.
func TestRandomScenesMatchTheSlowRenderer(t *testing.T) {
	canvases := []*gfx.Canvas{gfx.NewCanvas(131, 45), gfx.NewCanvas(64, 40), gfx.NewCanvas(3, 5)}
	for seed := range rounds(600) {
		checkAgainstSlow(t, canvases[seed%3], seed, seed%4 == 0)
	}
}

func TestRandomSmoothScenesMatchTheSlowRenderer(t *testing.T) {
	canvases := []*gfx.Canvas{gfx.NewSmoothCanvas(131, 45, 1), gfx.NewSmoothCanvas(49, 30, 2), gfx.NewSmoothCanvas(3, 5, 3)}
	for seed := range rounds(90) {
		checkAgainstSlow(t, canvases[seed%3], seed, seed%4 == 0)
	}
}

func FuzzScene(f *testing.F) {
	f.Add(1, true, uint8(70), uint8(30))
	f.Add(2, false, uint8(0), uint8(9))
	f.Fuzz(func(t *testing.T, seed int, wild bool, width, height uint8) {
		checkAgainstSlow(t, gfx.NewCanvas(int(width), int(height/4)), seed, wild)
		checkAgainstSlow(t, gfx.NewSmoothCanvas(int(width/2), int(height/8), 1+seed&1), seed, wild)
	})
}

func TestCameraMovesThePictureExactly(t *testing.T) {
	c := gfx.NewCanvas(131, 45)
	for seed := range rounds(400) {
		zoom := []float64{1, 1.25, 3, 64}[seed%4]
		shaken := gfx.Camera{Zoom: zoom, Offset: fmath.V(7/zoom, -3/zoom)}
		shaken.Shake(6, 1)
		var frames [2]*image.RGBA
		var origins [2]image.Point
		for i, cam := range []gfx.Camera{{Zoom: zoom}, shaken} {
			c.Begin(cam)
			newScene(seed).draw(c)
			frame := *c.End()
			frame.Pix = slices.Clone(frame.Pix)
			origin := cam.ToScreen(fmath.Vec{}, c.Size())
			frames[i], origins[i] = &frame, image.Pt(int(origin.X), int(origin.Y))
		}
		frames[1].Rect = frames[1].Rect.Add(origins[0].Sub(origins[1]))
		both := frames[0].Rect.Intersect(frames[1].Rect)
		a, _ := frames[0].SubImage(both).(*image.RGBA)
		b, _ := frames[1].SubImage(both).(*image.RGBA)
		if at, differs := firstDifference(a, b); differs || both.Dx() < 100 {
			t.Fatalf("seed %d: pixel %v of %v differs", seed, at, both)
		}
	}
}

// The same number on every CPU, with and without assembly.
func TestPixelsNeverChange(t *testing.T) {
	c, sum := gfx.NewCanvas(131, 45), crc32.NewIEEE()
	for seed := range 200 {
		s := newScene(seed)
		s.wild = seed%4 == 0
		s.frame(c)
		sum.Write(c.End().Pix)
	}
	if got, want := fmt.Sprintf("%08x", sum.Sum32()), "b677bf44"; got != want {
		t.Errorf("the checksum is %s, want %s", got, want)
	}
}

func TestLaterCallsAndSmoothPixelsNeverChange(t *testing.T) {
	for want, c := range map[string]*gfx.Canvas{"c641a19d": gfx.NewCanvas(131, 45), "1c6fa4ed": gfx.NewSmoothCanvas(131, 45, 3)} {
		sum := crc32.NewIEEE()
		for seed := range 200 {
			s := newScene(seed)
			s.wild, s.all = seed%4 == 0, true
			s.frame(c)
			sum.Write(c.End().Pix)
		}
		if got := fmt.Sprintf("%08x", sum.Sum32()); got != want {
			t.Errorf("at density %d the checksum is %s, want %s", c.Density(), got, want)
		}
	}
}
