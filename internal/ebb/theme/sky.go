package theme

import (
	"image"
	"math"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Sky is what lies behind the arena. It does not move with the camera.
type Sky struct {
	theme   *Theme
	size    fmath.Vec
	horizon float64
	// stills holds all that never moves, as one picture for each density.
	stills sync.Map
	clouds []drifter
	flakes []drifter
}

// drifter crosses the picture at a steady speed, and comes round again.
type drifter struct {
	start, velocity fmath.Vec
	size            float64
}

const cloudCount, cloudMargin = 3, 45.0

// NewSky lays out a theme's sky for a picture whose ground begins at the horizon.
// It does not depend on the seed, so that runs can share it.
func NewSky(t *Theme, size image.Point, horizon float64) *Sky {
	s := &Sky{theme: t, size: fmath.V(float64(size.X), float64(size.Y)), horizon: horizon}
	rng := fmath.NewRand(uint64(len(t.Name)), 0)
	// Each cloud has a band of its own, and the golden ratio spreads them evenly across.
	for i := 0; i < cloudCount && t.Clouds && t.Backdrop == nil; i++ {
		x := math.Mod(fmath.Mul(float64(i), math.Phi), 1) * (s.size.X + 2*cloudMargin)
		y := fmath.Lerp(14, 74, float64(i)/cloudCount)
		s.clouds = append(s.clouds, drifter{fmath.V(x, math.Floor(y)), fmath.V(rng.Range(2, 6), 0), rng.Range(0.7, 1.3)})
	}
	for range t.Snowflakes {
		s.flakes = append(s.flakes, drifter{fmath.V(rng.Range(0, s.size.X), rng.Range(0, s.size.Y)), fmath.V(rng.Range(3, 8), rng.Range(10, 20)), 2})
	}
	return s
}

func (s *Sky) still(density int) *gfx.Sprite {
	made, _ := s.stills.LoadOrStore(density, sync.OnceValue(func() *gfx.Sprite {
		c := gfx.NewCanvas(int(s.size.X), int(s.size.Y))
		if density > 1 {
			c = gfx.NewSmoothCanvas(int(s.size.X), int(s.size.Y), density)
		}
		s.paint(c)
		return gfx.NewSprite(c.End()).Shrink(int(s.size.X), int(s.size.Y))
	}))
	return made.(func() *gfx.Sprite)()
}

func (s *Sky) paint(c *gfx.Canvas) {
	t := s.theme
	c.Clear(t.Horizon)
	if t.Backdrop != nil && t.Backdrop() != nil {
		// It covers the picture, and loses what is over at two sides.
		picture := t.Backdrop()
		whole := fmath.V(float64(picture.Size().X), float64(picture.Size().Y))
		kept := s.size.Scale(min(whole.X/s.size.X, whole.Y/s.size.Y))
		part := image.Rectangle{Max: image.Pt(max(int(kept.X), 1), max(int(kept.Y), 1))}
		part = part.Add(picture.Size().Sub(part.Max).Div(2))
		c.Scale(fmath.V(1, 1).Scale(1 / float64(c.Density())))
		c.Sprite(picture.Sub(part).Shrink(int(s.size.X)*c.Density(), int(s.size.Y)*c.Density()), fmath.Vec{}, gfx.SpriteOptions{})
	} else if !t.HasGround() {
		c.Gradient(fmath.Rect{Max: s.size}, t.Sky, t.Horizon)
	} else {
		s.paintStill(c)
		s.paintGround(c)
	}
}

// HasGround reports whether the arena stands on something.
func (t *Theme) HasGround() bool { return t.Scenery != "flat" && t.Backdrop == nil }

func (s *Sky) paintGround(c *gfx.Canvas) {
	const turf = 7 // px
	t := s.theme
	c.Use(Outlined(1, 2))
	c.Rect(fmath.R(-4, s.horizon, s.size.X+8, s.size.Y), t.Ground)
	c.Rect(fmath.R(-4, s.horizon, s.size.X+8, turf), t.Turf)
	for i := range int(s.size.X)/20 + 1 {
		x := float64(20 * i)
		c.RoundRect(fmath.R(x, s.horizon+turf-2, 10, 4), 2, t.Turf)
		for row := range 3 {
			c.RoundRect(fmath.R(x+float64((i*7+row*5)%13), s.horizon+float64(16+row*32+i*i*11%29), float64(4+i%3*2), 2), 1, t.Pebbles)
		}
	}
}

func (s *Sky) paintStill(c *gfx.Canvas) {
	t, rng, horizon := s.theme, fmath.NewRand(uint64(len(s.theme.Name)), 1), s.horizon
	c.Gradient(fmath.R(0, 0, s.size.X, horizon), t.Sky, t.Horizon)
	for range t.Stars {
		side := float64(1 + rng.Int(4)/3)
		c.Rect(fmath.R(rng.Range(0, s.size.X), rng.Range(0, fmath.Mul(horizon, 0.7)), side, side), gfx.Fade(White, rng.Range(0.4, 1)))
	}
	sun := fmath.V(s.size.X*0.87, 26)
	c.Circle(sun, 26, gfx.Fade(t.Sun, 0.25))
	c.Circle(sun, 17, t.Sun)
	if t.Scenery == "peaks" {
		s.paintPeaks(c, rng, horizon)
	} else {
		c.Polygon(s.hills(1, horizon-58, 24, 95), t.Far)
	}
	c.Polygon(s.hills(4, horizon-24, 14, 70), t.Near)
}

func (s *Sky) hills(seed uint64, level, height, width float64) []fmath.Vec {
	outline := []fmath.Vec{s.size, {Y: s.size.Y}}
	for x := 0.0; x < s.size.X+2; x += 2 {
		outline = append(outline, fmath.V(x, level+fmath.Mul(height, fmath.Noise(seed, x/width))))
	}
	return outline
}

func (s *Sky) paintPeaks(c *gfx.Canvas, rng *fmath.Rand, horizon float64) {
	for x := 10.0; x < s.size.X+60; x += rng.Range(55, 90) {
		height := rng.Range(60, 105)
		top := fmath.V(x, horizon-height)
		left, right := fmath.V(-height, height), fmath.V(height, height)
		c.Polygon([]fmath.Vec{top, top.Add(left), top.Add(right)}, s.theme.Far)
		c.Polygon([]fmath.Vec{top, top.Add(fmath.V(height*0.25, height)), top.Add(right)}, gfx.Mix(s.theme.Far, Ink, 0.12))
		c.Polygon([]fmath.Vec{top, top.Add(fmath.V(-20, 20)), top.Add(fmath.V(-8, 15)), top.Add(fmath.V(0, 23)), top.Add(fmath.V(9, 15)), top.Add(fmath.V(19, 19))}, s.theme.Caps)
	}
}

// Draw paints the sky as it is after some seconds.
func (s *Sky) Draw(c *gfx.Canvas, seconds float64) {
	c.Use(gfx.Layer{Order: OrderSky, Screen: true})
	c.Sprite(s.still(c.Density()), fmath.Vec{}, gfx.SpriteOptions{})
	density := float64(c.Density())
	for _, cloud := range s.clouds {
		c.Push()
		c.Translate(cloud.at(seconds, s.size, cloudMargin, density))
		c.Scale(fmath.V(cloud.size, cloud.size))
		c.RoundRect(fmath.R(-26, 0, 54, 12), 6, s.theme.Cloud)
		c.Circle(fmath.V(-9, 1), 9, s.theme.Cloud)
		c.Circle(fmath.V(6, -1), 12, s.theme.Cloud)
		c.Pop()
	}
	for _, flake := range s.flakes {
		if at := flake.at(seconds, s.size, 0, density); density > 1 {
			c.Circle(at, flake.size*0.6, White)
		} else {
			c.Rect(fmath.R(at.X, at.Y, flake.size, flake.size), White)
		}
	}
}

// at returns whole pixels of the output, so that a drifter keeps its shape and most frames leave it alone.
func (d drifter) at(seconds float64, picture fmath.Vec, margin, density float64) fmath.Vec {
	p := d.start.Add(d.velocity.Scale(seconds))
	p = fmath.V(math.Mod(p.X, picture.X+margin+margin)-margin, math.Mod(p.Y, picture.Y)).Scale(density)
	return fmath.V(math.Floor(p.X)/density, math.Floor(p.Y)/density)
}
