package gfx_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// spell is the inverse of letters, with a dot for transparent.
func spell(picture string) *gfx.Sprite {
	rows := strings.Fields(picture)
	img := image.NewNRGBA(image.Rect(5, 5, 5+len(rows[0]), 5+len(rows)))
	for y, row := range rows {
		for x, name := range row {
			img.SetNRGBA(5+x, 5+y, map[rune]gfx.Color{'W': white, 'R': red, 'G': green, 'B': blue}[name])
		}
	}
	return gfx.NewSprite(img)
}

func TestSpritePlacement(t *testing.T) {
	s := spell("RG BW")
	with := func(x, y float64, o gfx.SpriteOptions) func(*gfx.Canvas) {
		return func(c *gfx.Canvas) { c.Sprite(s, fmath.V(x, y), o) }
	}
	checkDrawings(t, []drawing{
		{"snaps, even if smooth", ".RG .BW", with(0.7, 0.3, gfx.SpriteOptions{Smooth: true})},
		{"partly off screen", "W. ..", with(-1, -1, gfx.SpriteOptions{})},
		{"anchor", ".RG .BW", with(3, 2, gfx.SpriteOptions{Anchor: fmath.V(1, 1)})},
		{"flips in place", "GR. WB.", with(0.2, 0, gfx.SpriteOptions{FlipX: true, Smooth: true})},
		{"flips upside down", "BW RG", with(0, 0, gfx.SpriteOptions{FlipY: true})},
		{"turns clockwise", "BR WG", with(1, 1, gfx.SpriteOptions{Anchor: gfx.Center(), Angle: math.Pi / 2})},
		{"scales", "RRGG. BBWW.", with(0, 0, gfx.SpriteOptions{Scale: fmath.V(2, 1)})},
		{"tint", "R. .R", with(0, 0, gfx.SpriteOptions{Tint: red})},
		{"flash", "WW. WW.", with(0, 0, gfx.SpriteOptions{Flash: 1})},
		{"a net scale of 1 snaps", "RG BW", func(c *gfx.Canvas) {
			c.Begin(gfx.Camera{Zoom: 1.25})
			c.Sprite(s, fmath.V(0.1, 0.1), gfx.SpriteOptions{Scale: fmath.V(0.8, 0.8), Smooth: true})
		}},
		{"Sub keeps out its neighbours", "GG.. WW..", func(c *gfx.Canvas) {
			c.Sprite(s.Sub(image.Rect(1, 0, 9, 9)), fmath.Vec{}, gfx.SpriteOptions{Scale: fmath.V(2, 1)})
		}},
		{"one pixel stretched far", ".RR", func(c *gfx.Canvas) {
			c.Sprite(spell("R"), fmath.V(1, -1e5), gfx.SpriteOptions{Scale: fmath.V(1e7, 1e7)})
		}},
	})
}

func TestTilesLeaveNoSeams(t *testing.T) {
	c, tile := gfx.NewCanvas(40, 30), spell("WWW WWW WWW")
	for _, zoom := range []float64{1, 1.1, 1.25, 1.5, 2.5, 7, 64} {
		c.Begin(gfx.Camera{Zoom: zoom, Offset: fmath.V(3.3, 4.5)})
		for i := range 400 {
			c.Sprite(tile, fmath.V(float64(i%20*3), float64(i/20*3)), gfx.SpriteOptions{FlipX: i%3 == 0})
		}
		if got := letters(c.End()); strings.Trim(got, "W ") != "" {
			t.Errorf("zoom %g: %s", zoom, got)
		}
	}
}

// The picture's red and green are its own coordinates, so each pixel drawn shows where it was sampled.
func TestSamplingFollowsTheTransform(t *testing.T) {
	const side, step = 16, 16
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		img.SetRGBA(i%side, i/side, color.RGBA{uint8(i % side * step), uint8(i / side * step), 255, 255})
	}
	c := gfx.NewCanvas(60, 50)
	for seed := range rounds(200) {
		smooth := seed%2 == 0
		c.Begin(gfx.Camera{})
		back := randomTransform(c, fmath.NewRand(uint64(seed), 3))
		c.Sprite(gfx.NewSprite(img), fmath.Vec{}, gfx.SpriteOptions{Smooth: smooth})
		frame := c.End()
		for i := range 60 * 50 {
			p, got := back(i%60, i/60), frame.RGBAAt(i%60, i/60)
			outside := roundBoxDistance(p.Sub(fmath.V(side/2, side/2)), fmath.V(side/2, side/2), 0)
			miss := max(math.Abs(float64(got.R)/step+0.5-p.X), math.Abs(float64(got.G)/step+0.5-p.Y))
			if outside > 0.71 && got.B != 0 || outside < -0.5 && (got.B != 255 || miss > 0.501 || smooth && miss > 0.05) {
				t.Fatalf("seed %d: pixel %d is %v, want the colour at %v", seed, i, got, p)
			}
		}
	}
}

func TestImageDrawsLikeASprite(t *testing.T) {
	a, b := gfx.NewCanvas(60, 50), gfx.NewCanvas(60, 50)
	for seed := range rounds(300) {
		s := newScene(seed)
		img, at := s.picture(), s.vec(-40, 40)
		img, _ = img.SubImage(img.Rect.Inset(seed % 2)).(*image.RGBA)
		for _, c := range []*gfx.Canvas{a, b} {
			c.Begin(gfx.Camera{})
			if seed%3 > 0 {
				randomTransform(c, fmath.NewRand(uint64(seed), 4))
			}
		}
		a.Image(img, at)
		b.Sprite(gfx.NewSprite(img), at, gfx.SpriteOptions{})
		if !bytes.Equal(a.End().Pix, b.End().Pix) {
			t.Fatalf("seed %d differs", seed)
		}
	}
}

func TestBitmapsBeyondTheKeptPixelsStillMatch(t *testing.T) {
	c, img := gfx.NewCanvas(200, 150), image.NewRGBA(image.Rect(0, 0, 9, 9))
	img.Set(4, 4, gfx.Fade(red, 0.6))
	c.Use(gfx.Layer{Outline: gfx.Outline{Width: 2, Color: blue}})
	for i := range 40 {
		c.Sprite(gfx.NewSprite(img), fmath.V(float64(60+2*i), 75), gfx.SpriteOptions{Anchor: gfx.Center(), Angle: float64(i), Scale: fmath.V(40, 40)})
	}
	if fast := bytes.Clone(c.End().Pix); !bytes.Equal(fast, c.EndSlowly().Pix) {
		t.Error("the frames differ")
	}
}

func TestAbuttingSpritesLeaveNoCrackAtAnyZoom(t *testing.T) {
	white := image.NewRGBA(image.Rect(0, 0, 10, 10))
	for i := range white.Pix {
		white.Pix[i] = 255
	}
	tile := gfx.NewSprite(white)
	for _, c := range []*gfx.Canvas{gfx.NewCanvas(200, 120), gfx.NewSmoothCanvas(200, 120, 3)} {
		for percent := 95; percent < 300; percent += 5 {
			c.Begin(gfx.Camera{Zoom: float64(percent) / 100})
			for i := range 24 * 16 {
				c.Sprite(tile, fmath.V(float64(i%24*10-20), float64(i/24*10-20)), gfx.SpriteOptions{Smooth: percent%15 == 10, FlipX: i%3 == 0})
			}
			if i := slices.IndexFunc(c.End().Pix, func(b uint8) bool { return b != 255 }); i >= 0 {
				t.Errorf("density %d, zoom %d%%: a crack at pixel %d", c.Density(), percent, i/4)
			}
		}
	}
}

func TestWhatFadesToNothingStaysGone(t *testing.T) {
	black := gfx.RGB(0, 0, 0)
	for _, gone := range []gfx.Color{gfx.Fade(black, 0), gfx.Mix(red, gfx.Color{}, 1)} {
		c := gfx.NewCanvas(20, 20)
		c.Clear(blue)
		c.Sprite(gfx.NewSprite(gfx.NewCanvas(9, 9).End()), fmath.Vec{}, gfx.SpriteOptions{Tint: gone})
		c.Text("M", fmath.V(10, 10), gfx.TextOptions{Color: gone})
		if picture := c.End(); !slices.Equal(picture.Pix, slices.Repeat([]uint8{blue.R, blue.G, blue.B, 255}, 400)) {
			t.Errorf("%v draws something", gone)
		}
	}
}
