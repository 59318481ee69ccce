package gfx_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// worstError returns how far the red of any pixel is from the true area of a
// shape, out of 255. The shape is given by where it crosses each upright line.
func worstError(img *image.RGBA, crossing func(x float64) (top, bottom float64)) (worst float64) {
	const slices = 1024
	for x := range img.Rect.Dx() {
		areas := make([]float64, img.Rect.Dy())
		for i := range slices {
			top, bottom := crossing(float64(x) + (float64(i)+0.5)/slices)
			for y := range areas {
				areas[y] += max(min(bottom, float64(y+1))-max(top, float64(y)), 0)
			}
		}
		for y, area := range areas {
			worst = max(worst, math.Abs(float64(img.RGBAAt(x, y).R)-fmath.Mul(area, 255.0/slices)))
		}
	}
	return worst
}

func TestCoverageIsTheTrueArea(t *testing.T) {
	c, rng := gfx.NewSmoothCanvas(20, 20, 2), fmath.NewRand(1, 0)
	var circles, edges float64
	for i := range 60 {
		radius, edge := []float64{0.3, 1, 2.5, 5.9, 6.01, 11, 40, 100, 250, 600, 3000, 1e6}[i%12], fmath.V(rng.Range(15, 25), rng.Range(15, 25))
		mid := edge.Add(fmath.Dir(rng.Range(0, 7)).Scale(radius))
		c.Begin(gfx.Camera{})
		c.Circle(mid.Scale(0.5), radius/2, white)
		circles = max(circles, worstError(c.End(), func(x float64) (top, bottom float64) {
			half := math.Sqrt(max(fmath.Mul(radius-(x-mid.X), radius+(x-mid.X)), 0))
			return mid.Y - half, mid.Y + half
		}))

		along := fmath.Dir(rng.Range(-1.56, 1.56))
		a, b, down := edge.Sub(along.Scale(999)), edge.Add(along.Scale(999)), fmath.V(0, 1e5)
		c.Begin(gfx.Camera{})
		c.Scale(fmath.V(0.5, 0.5))
		c.Polygon([]fmath.Vec{a, b, b.Add(down), a.Add(down)}, white)
		edges = max(edges, worstError(c.End(), func(x float64) (top, bottom float64) {
			if x < a.X || x > b.X {
				return 0, 0
			}
			return edge.Y + fmath.Mul(x-edge.X, along.Y/along.X), 99
		}))
	}
	if t.Logf("the worst errors: %.2f on circles, %.2f on edges", circles, edges); max(circles, edges) > 2 {
		t.Error("coverage is more than 2/255 from the true area")
	}
}

// The reference is a polygon of many corners, whose coverage is exact.
func TestARingWithAGapIsTrueAsItTurns(t *testing.T) {
	turning, rng := gfx.NewSmoothCanvas(100, 90, 3), fmath.NewRand(2, 0)
	for range 12 {
		mid, radius, width := fmath.V(rng.Range(30, 70), rng.Range(30, 60)), rng.Range(17, 45), []float64{0.2, 1, 11}[rng.Int(3)]
		from, sweep, mirror := rng.Range(-9, 9), math.Copysign(rng.Range(3.4, 6.28), rng.Range(-1, 1)), math.Copysign(1, rng.Range(-1, 1))
		for frame := range 6 {
			from, sweep = from+rng.Range(-0.3, 0.3), math.Copysign(min(math.Abs(sweep)+rng.Range(-0.02, 0.2), 6.283), sweep)
			const corners = 600
			var outline [2 * (corners + 1)]fmath.Vec
			for i := range corners + 1 {
				spoke := fmath.Dir(from + fmath.Mul(sweep, float64(i)/corners))
				outline[i], outline[len(outline)-1-i] = spoke.Scale(radius+fmath.Mul(width, 0.5)), spoke.Scale(radius-fmath.Mul(width, 0.5))
			}
			paint := func(c *gfx.Canvas, polygon bool) []byte {
				c.Begin(gfx.Camera{})
				c.Translate(mid)
				c.Scale(fmath.V(mirror, 1))
				if polygon {
					c.Polygon(outline[:], white)
				} else {
					c.Arc(fmath.Vec{}, radius, from, from+sweep, width, white)
				}
				return c.End().Pix
			}
			got := paint(turning, false)
			if !bytes.Equal(got, paint(gfx.NewSmoothCanvas(100, 90, 3), false)) {
				t.Fatalf("frame %d is not as on a fresh canvas", frame)
			}
			for i, want := range paint(gfx.NewSmoothCanvas(100, 90, 3), true) {
				if d := int(got[i]) - int(want); max(d, -d) > 2 {
					t.Fatalf("radius %v, width %v, sweep %v: byte %d is %d, want %d", radius, width, sweep, i, got[i], want)
				}
			}
		}
	}
}

func TestASnappedThingHasTheSamePixelsAnywhere(t *testing.T) {
	var first []byte
	for i := range 9 {
		c := gfx.NewSmoothCanvas(40, 40, 4)
		c.Translate(fmath.V(20, 20).Add(fmath.Dir(float64(i)).Scale(0.12)))
		c.Rotate(1)
		c.Snap()
		c.Circle(fmath.Vec{}, 9.3, white)
		if now := c.End().Pix; i == 0 {
			first = now
		} else if !bytes.Equal(now, first) {
			t.Fatalf("place %d has other pixels", i)
		}
	}
}

func whiteSquare(side int) *gfx.Sprite {
	c := gfx.NewCanvas(side, side)
	c.Clear(white)
	return gfx.NewSprite(c.End())
}

func TestShapesThatAbutShowNoSeams(t *testing.T) {
	art := whiteSquare(24)
	tiles := func(draw func(c *gfx.Canvas, r fmath.Rect)) func(*gfx.Canvas) {
		return func(c *gfx.Canvas) {
			for i := range 144 {
				draw(c, fmath.R(float64(i%12*6-36), float64(i/12*6-36), 6, 6))
			}
		}
	}
	for name, draw := range map[string]func(*gfx.Canvas){
		"rectangles": tiles(func(c *gfx.Canvas, r fmath.Rect) { c.Rect(r, white) }),
		"gradients":  tiles(func(c *gfx.Canvas, r fmath.Rect) { c.Gradient(r, white, white) }),
		"pixel art":  tiles(func(c *gfx.Canvas, r fmath.Rect) { c.Sprite(art, r.Min, gfx.SpriteOptions{Scale: gfx.ScaleBy(0.25)}) }),
		"photos":     tiles(func(c *gfx.Canvas, r fmath.Rect) { c.Sprite(art.Shrink(6, 6), r.Min, gfx.SpriteOptions{}) }),
		"triangles": tiles(func(c *gfx.Canvas, r fmath.Rect) {
			c.Polygon([]fmath.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max}, white)
			c.Polygon([]fmath.Vec{r.Min, {X: r.Min.X, Y: r.Max.Y}, r.Max}, white)
		}),
		"rings": func(c *gfx.Canvas) {
			c.Circle(fmath.Vec{}, 3, white)
			for i := range 9 {
				c.Ring(fmath.Vec{}, float64(5+4*i), 4, white)
			}
		},
		"slices": func(c *gfx.Canvas) {
			for i := range 7 {
				c.Arc(fmath.Vec{}, 20, fmath.Mul(float64(i), fmath.Tau/7), fmath.Mul(float64(i+1), fmath.Tau/7), 40, white)
			}
		},
	} {
		for _, angle := range []float64{0, 0.4} {
			c := gfx.NewSmoothCanvas(40, 40, 3)
			c.Begin(gfx.Camera{Zoom: 1.13})
			c.Use(gfx.Layer{Outline: gfx.Outline{Width: 1, Color: blue}})
			c.Translate(fmath.V(20.13, 19.71))
			c.Rotate(angle)
			draw(c)
			img := c.End()
			for i := 0; i < len(img.Pix); i += 4 {
				if img.Pix[i] != 255 {
					t.Errorf("%s at angle %v: pixel %d, %d has a red of %d", name, angle, i%img.Stride/4, i/img.Stride, img.Pix[i])
					break
				}
			}
		}
	}
}

func TestSmoothSpritesShowTheirSourceOrStayCrisp(t *testing.T) {
	draw := func(c *gfx.Canvas, s *gfx.Sprite, scale float64) *image.RGBA {
		c.Sprite(s, fmath.Vec{}, gfx.SpriteOptions{Scale: gfx.ScaleBy(scale)})
		return c.End()
	}
	small, large := emoji.Must("🦊", 24), emoji.Must("🦊", 96)
	art := gfx.NewSprite(small.Image())
	for name, c := range map[string]struct {
		small, large *gfx.Sprite
		scale        float64
	}{"an emoji": {small, large, 1}, "one shrunk twice": {large.Shrink(24, 24), large, 1}, "pixel art": {art, art, 4}} {
		if at, differs := firstDifference(draw(gfx.NewSmoothCanvas(24, 24, 4), c.small, 1), draw(gfx.NewCanvas(96, 96), c.large, c.scale)); differs {
			t.Errorf("%s: pixel %v differs", name, at)
		}
	}
}

func TestTheSmoothLookMovesByPartsOfAPixel(t *testing.T) {
	c := gfx.NewSmoothCanvas(2, 1, 4)
	c.End()
	c.Begin(gfx.Camera{Offset: fmath.V(-0.25, 0)})
	c.Rect(fmath.R(0.5, 0.25, 1, 0.5), white)
	if got, want := letters(c.End()), "........ ...WWWW. ...WWWW. ........"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := raster.HintsOf(c).Scroll; got != image.Pt(1, 0) {
		t.Errorf("the scroll is %v", got)
	}
}

func TestALineIsOneShape(t *testing.T) {
	half, rng := gfx.Color{R: 255, A: 128}, fmath.NewRand(2, 0)
	for round := range 40 {
		c := []*gfx.Canvas{gfx.NewCanvas(60, 60), gfx.NewSmoothCanvas(60, 60, 1)}[round%2]
		points, step := []fmath.Vec{{X: 30, Y: 30}}, rng.Range(0.2, 20)
		for range rng.Int(12) {
			points = append(points, points[len(points)-1].Add(fmath.Dir(rng.Range(0, 7)).Scale(step)))
		}
		if round%5 == 0 {
			points = append(points, points[0])
		}
		c.Polyline(points, 10, half)
		img := c.End()
		for i := range 60 * 60 {
			at, nearest := fmath.V(float64(i%60)+0.5, float64(i/60)+0.5), math.Inf(1)
			for j, b := range points {
				a := points[max(j-1, 0)]
				along := fmath.Clamp(at.Sub(a).Dot(b.Sub(a))/max(b.Sub(a).Dot(b.Sub(a)), 1e-9), 0, 1)
				nearest = min(nearest, a.Lerp(b, along).Sub(at).Len())
			}
			if got := img.Pix[4*i]; got > 128 || nearest < 4.2 && got != 128 || nearest > 5.8 && got != 0 {
				t.Fatalf("round %d: %v is %.2f from the line, and has a red of %d", round, at, nearest, got)
			}
		}
	}
}

func TestLaterShapes(t *testing.T) {
	all, mid := fmath.R(0, 0, 5, 5), fmath.V(2.5, 2.5)
	dot := whiteSquare(5)
	checkDrawings(t, []drawing{
		{"a quarter of a pie", ".... .... ..WW ..W.", func(c *gfx.Canvas) { c.Arc(fmath.V(2, 2), 1, 0, fmath.Tau/4, 2, white) }},
		{"and the other way", "..W. ..WW .... ....", func(c *gfx.Canvas) { c.Arc(fmath.V(2, 2), 1, 0, -fmath.Tau/4, 2, white) }},
		{"a trail widens", "....WWW. WWWWWWWW ....WWW.", func(c *gfx.Canvas) { c.Trail([]fmath.Vec{{Y: 1.5}, {X: 6, Y: 1.5}}, 3.1, white) }},
		{"a radial gradient", "..... .???. .?R?. .???. .....", func(c *gfx.Canvas) { c.RadialGradient(mid, 1.9, red, blue) }},
		{"a glow", "..... .???. .?W?. .???. .....", func(c *gfx.Canvas) { c.Glow(mid, 2, white) }},
		{"a round clip", ".WWW. WWWWW WWWWW WWWWW .WWW.", func(c *gfx.Canvas) { c.ClipCircle(mid, 2.5); c.Rect(all, white) }},
		{"on a sprite", ".WWW. WWWWW WWWWW WWWWW .WWW.", func(c *gfx.Canvas) { c.ClipRoundRect(all, 2); c.Sprite(dot, fmath.Vec{}, gfx.SpriteOptions{}) }},
		{"within another, until Pop", "R.WW. ..WWW ..WWW ..WWW ..WW.", func(c *gfx.Canvas) {
			c.Push()
			c.ClipCircle(mid, 2.5)
			c.ClipRoundRect(all.Add(fmath.V(2, 0)), 0)
			c.Circle(mid, 9, white)
			c.Pop()
			c.Rect(fmath.R(0, 0, 1, 1), red)
		}},
		{"scaled by nothing", "... ... ...", func(c *gfx.Canvas) {
			for _, o := range []gfx.SpriteOptions{{}, {Smooth: true}, {Angle: 1, Smooth: true}} {
				o.Scale, o.Anchor = gfx.ScaleBy(0), gfx.Center()
				c.Sprite(dot, fmath.V(1.5, 1.5), o)
				c.Sprite(dot, fmath.Vec{}, o)
			}
		}},
	})
}

func TestHSV(t *testing.T) {
	for _, c := range []struct {
		h, s, v float64
		want    gfx.Color
	}{
		{0, 1, 1, red}, {120, 1, 1, green}, {-120, 1, 1, blue}, {720 + 30, 1, 1, gfx.RGB(255, 128, 0)},
		{210, 0.5, 0.8, gfx.RGB(102, 153, 204)}, {77, -1, 9, white},
	} {
		if got := gfx.HSV(c.h, c.s, c.v); got != c.want {
			t.Errorf("HSV(%v, %v, %v) is %v, want %v", c.h, c.s, c.v, got, c.want)
		}
	}
}

func TestReadingASprite(t *testing.T) {
	img, faint := image.NewNRGBA(image.Rect(5, 5, 7, 6)), gfx.Color{R: 255, G: 85, A: 51}
	img.SetNRGBA(6, 5, faint)
	s := gfx.NewSprite(img)
	if got := [3]gfx.Color{s.At(1, 0), s.At(0, 0), s.At(2, -1)}; got != [3]gfx.Color{faint} {
		t.Errorf("At gives %v", got)
	}
	copied := s.Image()
	if got := copied.RGBAAt(1, 0); got != (color.RGBA{R: 51, G: 17, A: 51}) {
		t.Errorf("Image gives %v", got)
	}
	if clear(copied.Pix); s.At(1, 0) != faint {
		t.Error("changing the copy changed the sprite")
	}
}
