package gfx_test

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

var (
	white = gfx.RGB(255, 255, 255)
	red   = gfx.RGB(255, 0, 0)
	green = gfx.RGB(0, 255, 0)
	blue  = gfx.RGB(0, 0, 255)
)

// letters spells a frame: a dot for black, the initial of a pure colour, and ? for any other.
func letters(img *image.RGBA) string {
	names := map[color.RGBA]byte{{A: 255}: '.', color.RGBA(white): 'W', color.RGBA(red): 'R', color.RGBA(green): 'G', color.RGBA(blue): 'B'}
	var rows []string
	for y := range img.Rect.Dy() {
		row := []byte(strings.Repeat("?", img.Rect.Dx()))
		for x := range row {
			if name, ok := names[img.RGBAAt(x, y)]; ok {
				row[x] = name
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

// drawing is a case whose picture is spelled out, its rows apart by spaces.
type drawing struct {
	name, want string
	draw       func(c *gfx.Canvas)
}

func checkDrawings(t *testing.T, cases []drawing) {
	t.Helper()
	for _, d := range cases {
		rows := strings.Fields(d.want)
		c := gfx.NewCanvas(len(rows[0]), len(rows))
		d.draw(c)
		if got := letters(c.End()); got != d.want {
			t.Errorf("%s:\ngot  %s\nwant %s", d.name, got, d.want)
		}
	}
}

func TestEdgesAndExtremes(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	checkDrawings(t, []drawing{
		{"centres on the top and left are in", "WW. WW. ...", func(c *gfx.Canvas) { c.Rect(fmath.R(0.5, 0.5, 2, 2), white) }},
		{"so too for a capsule", ".WWW. WWWWW .....", func(c *gfx.Canvas) { c.Capsule(fmath.V(1.2, 1.5), fmath.V(3.8, 1.5), 1, white) }},
		{"a circle is symmetric", "..... .WWW. .WWW. .WWW. .....", func(c *gfx.Canvas) { c.Circle(fmath.V(2.5, 2.5), 2, white) }},
		{"a thin line on the grid is one pixel", "WWW ...", func(c *gfx.Canvas) { c.Line(fmath.V(0, 1), fmath.V(3, 1), 1, white) }},
		{"an endless rectangle", "WW WW", func(c *gfx.Canvas) { c.Rect(fmath.Rect{Min: fmath.V(-inf, -inf), Max: fmath.V(inf, 1e300)}, white) }},
		{"a huge circle", "WW WW", func(c *gfx.Canvas) { c.Circle(fmath.Vec{}, 1e15, white) }},
		{"a long line", "W.. .W. ..W", func(c *gfx.Canvas) { c.Line(fmath.V(-1e10, -1e10), fmath.V(1e10, 1e10), 1, white) }},
		{"nothing", ".. ..", func(c *gfx.Canvas) {
			c.Rect(fmath.R(2, 2, -2, -2), white)
			c.Rect(fmath.R(nan, 0, 2, 2), white)
			c.Circle(fmath.V(1, 1), nan, white)
			c.Circle(fmath.V(1, 1), -5, white)
			c.Line(fmath.V(1, 1), fmath.V(1, 1), 3, white)
			c.Polygon([]fmath.Vec{{}, {X: 9}, {X: nan, Y: 9}}, white)
			c.Polygon(nil, white)
			c.Sprite(nil, fmath.Vec{}, gfx.SpriteOptions{})
			c.Sprite(spell("WW"), fmath.V(nan, 0), gfx.SpriteOptions{})
			c.Text("W", fmath.V(0, nan), gfx.TextOptions{})
			c.Pop()
		}},
		{"clips nest and pop", "..... .RBR. G....", func(c *gfx.Canvas) {
			c.Push()
			c.Translate(fmath.V(1, 1))
			c.Clip(fmath.R(0, 0, 3, 1))
			c.Circle(fmath.Vec{}, 9, red)
			c.Clip(fmath.R(1, -5, 1, 10))
			c.Rect(fmath.R(-9, -9, 20, 20), blue)
			c.Pop()
			c.Rect(fmath.R(0, 2, 1, 1), green)
		}},
	})
}

func segmentDistance(p, a, b fmath.Vec) float64 {
	along := b.Sub(a)
	return p.Sub(a.Lerp(b, fmath.Clamp(p.Sub(a).Dot(along)/along.Dot(along), 0, 1))).Len()
}

// roundBoxDistance is negative inside.
func roundBoxDistance(p, half fmath.Vec, radius float64) float64 {
	x, y := math.Abs(p.X)-half.X+radius, math.Abs(p.Y)-half.Y+radius
	return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
}

// randomTransform sets one on c, and returns its inverse.
func randomTransform(c *gfx.Canvas, rng *fmath.Rand) func(x, y int) fmath.Vec {
	move, first, second := fmath.V(rng.Range(10, 50), rng.Range(10, 40)), rng.Range(-4, 4), rng.Range(-4, 4)
	scale := fmath.V(rng.Range(0.5, 2)*rng.Sign(), rng.Range(0.5, 2))
	if rng.Int(3) == 0 {
		first, second = 0, 0
	}
	c.Translate(move)
	c.Rotate(first)
	c.Scale(scale)
	c.Rotate(second)
	return func(x, y int) fmath.Vec {
		p := fmath.V(float64(x)+0.5, float64(y)+0.5).Sub(move).Turn(fmath.Dir(-first))
		return fmath.V(p.X/scale.X, p.Y/scale.Y).Turn(fmath.Dir(-second))
	}
}

func TestAPixelIsInsideIfItsCentreIs(t *testing.T) {
	c := gfx.NewCanvas(60, 50)
	for seed := range rounds(800) {
		rng := fmath.NewRand(uint64(seed), 1)
		point := func() fmath.Vec { return fmath.V(rng.Range(-25, 25), rng.Range(-25, 25)) }
		a, b, radius, width := point(), point(), rng.Range(0.2, 15), rng.Range(0.2, 9)
		box := fmath.R(a.X, a.Y, rng.Range(0.2, 30), rng.Range(0.2, 30))
		half := box.Size().Scale(0.5)
		polygon := []fmath.Vec{a, b, point(), point(), point(), point(), point()}
		shapes := []struct {
			draw     func()
			distance func(p fmath.Vec) float64
		}{
			{func() { c.Rect(box, white) }, func(p fmath.Vec) float64 { return roundBoxDistance(p.Sub(box.Center()), half, 0) }},
			{func() { c.Gradient(box, white, white) }, func(p fmath.Vec) float64 { return roundBoxDistance(p.Sub(box.Center()), half, 0) }},
			{func() { c.RoundRect(box, radius, white) }, func(p fmath.Vec) float64 {
				return roundBoxDistance(p.Sub(box.Center()), half, min(radius, half.X, half.Y))
			}},
			{func() { c.Circle(a, radius, white) }, func(p fmath.Vec) float64 { return p.Sub(a).Len() - radius }},
			{func() { c.Ring(a, radius, width, white) }, func(p fmath.Vec) float64 { return math.Abs(p.Sub(a).Len()-radius) - width/2 }},
			{func() { c.Capsule(a, b, radius, white) }, func(p fmath.Vec) float64 { return segmentDistance(p, a, b) - radius }},
			{func() { c.Line(a, b, width, white) }, func(p fmath.Vec) float64 {
				along := b.Sub(a)
				return roundBoxDistance(p.Sub(a.Lerp(b, 0.5)).Turn(fmath.Dir(-along.Angle())), fmath.V(along.Len()/2, width/2), 0)
			}},
			{func() { c.Polygon(polygon, white) }, func(p fmath.Vec) float64 {
				turned := 0.0
				for i, v := range polygon {
					from, to := v.Sub(p), polygon[(i+1)%len(polygon)].Sub(p)
					turned += math.Atan2(from.Cross(to), from.Dot(to))
				}
				return math.Pi - math.Abs(turned)
			}},
		}
		c.Begin(gfx.Camera{})
		back, shape := randomTransform(c, rng), shapes[seed%len(shapes)]
		shape.draw()
		frame := c.End()
		for i := range 60 * 50 {
			x, y := i%60, i/60
			if d := shape.distance(back(x, y)); math.Abs(d) > 1e-6 && (d < 0) != (frame.RGBAAt(x, y).R == 255) {
				t.Fatalf("seed %d: pixel %d,%d at distance %g is %v", seed, x, y, d, frame.At(x, y))
			}
		}
	}
}

func TestGradientFollowsItsRectangle(t *testing.T) {
	c := gfx.NewCanvas(60, 50)
	for seed := range 12 {
		c.Begin(gfx.Camera{})
		back := randomTransform(c, fmath.NewRand(uint64(seed), 2))
		c.Gradient(fmath.R(-200, -150, 400, 300), red, blue)
		frame := c.End()
		for i := range 60 * 50 {
			want := (back(i%60, i/60).Y + 150) / 300 * 255
			if got := frame.RGBAAt(i%60, i/60); math.Abs(float64(got.B)-want) > 1 || math.Abs(float64(got.R)-255+want) > 1 {
				t.Fatalf("seed %d: pixel %d is %v, want blue %.1f", seed, i, got, want)
			}
		}
	}
}
