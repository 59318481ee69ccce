package gfx_test

import (
	"bytes"
	"image"
	"image/draw"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// actor is one call or a few, which repeat exactly until it changes.
type actor struct {
	layer   gfx.Layer
	sprite  *gfx.Sprite
	picture *image.RGBA
	at      fmath.Vec
	options gfx.SpriteOptions
	color   gfx.Color
	kind    int
}

func (a *actor) draw(c *gfx.Canvas) {
	c.Use(a.layer)
	[]func(){
		func() { c.Sprite(a.sprite, a.at, a.options) },
		func() { c.Sprite(a.sprite, a.at, gfx.SpriteOptions{Tint: a.color}) },
		func() { c.Image(a.picture, a.at) },
		func() { c.Circle(a.at, float64(3+a.sprite.Size().X%5), a.color) },
		func() { c.Rect(fmath.R(a.at.X, a.at.Y, 90, 4), a.color) },
		func() { // its box stays put while its picture moves
			c.Push()
			c.Clip(fmath.R(a.at.X+3, a.at.Y, 2, 9))
			c.Sprite(a.sprite, a.at.Add(fmath.V(float64(a.color.R%3), 0)), gfx.SpriteOptions{})
			c.Pop()
		},
		func() { c.Ring(a.at, 60, 3, a.color) },
		func() { c.RadialGradient(a.at, 9, red, a.color) },
		func() { // only its clip changes
			c.Push()
			c.ClipRoundRect(fmath.R(a.at.X, a.at.Y, 20, 20), float64(a.color.R%10))
			c.Gradient(fmath.R(a.at.X, a.at.Y, 20, 20), red, blue)
			c.Pop()
		},
		func() {
			c.Push()
			c.Translate(a.at)
			c.ClipRoundRect(fmath.R(0, 0, 30, 20), float64(a.color.G%10))
			raster.Nest(c, image.Pt(30, 20), func() {
				c.Use(a.layer)
				c.Circle(fmath.V(4, 4), 5, red)
			})
			c.Pop()
		},
	}[a.kind]()
}

// Small changes from frame to frame are the ones for which only parts are repainted.
func TestAFrameNeverDependsOnTheOneBefore(t *testing.T) {
	t.Run("pixel", func(t *testing.T) { checkSequences(t, gfx.NewCanvas(260, 150), rounds(60)) })
	t.Run("smooth", func(t *testing.T) { checkSequences(t, gfx.NewSmoothCanvas(260, 150, 2), rounds(12)) })
}

func checkSequences(t *testing.T, used *gfx.Canvas, seeds int) {
	t.Helper()
	before := image.NewRGBA(used.End().Rect)
	copy(before.Pix, used.End().Pix)
	for seed := range seeds {
		s := newScene(seed)
		layers, background := []gfx.Layer{s.layer(), s.layer(), s.layer()}, s.color()
		newActor := func() actor {
			img := s.picture()
			return actor{layers[s.Int(3)], gfx.NewSprite(img), img, s.point().Scale(2), s.spriteOptions(), s.color(), s.Int(9 + seed%2)}
		}
		var camera gfx.Camera
		var cast []actor
		for range 40 {
			cast = append(cast, newActor())
		}
		for frame := range 30 {
			for range s.Int(3) {
				i := s.Int(len(cast))
				a, b := &cast[i], &cast[s.Int(len(cast))]
				changes := []func(){
					func() { a.at = a.at.Add(s.vec(-1, 1)) },
					func() { a.color = s.color() },
					func() { a.options.FlipX = !a.options.FlipX },
					func() { a.sprite = a.sprite.Shrink(3, 3).Shrink(a.sprite.Size().X, a.sprite.Size().Y) },
					func() { a.picture.Set(1, 2, s.color()) },
					func() { a.layer = b.layer },
					func() { a.sprite = b.sprite },
					func() { camera.Offset = s.vec(-2, 2) },
					func() { *a, *b = *b, *a },
					func() { cast = slices.Delete(cast, i, i+1) },
					func() { cast = slices.Insert(cast, i, newActor()) },
					func() { background = b.color },
				}
				changes[s.Int(len(changes))]()
			}
			fresh := used.Blank()
			for _, c := range []*gfx.Canvas{used, fresh} {
				c.Begin(camera)
				c.Clear(background)
				if seed%2 == 0 {
					c.Gradient(fmath.R(0, 0, 200, 150), red, blue)
				}
				for i := range cast {
					cast[i].draw(c)
				}
			}
			got := used.End()
			if !bytes.Equal(got.Pix, fresh.End().Pix) {
				t.Fatalf("seed %d: frame %d differs from a fresh canvas's", seed, frame)
			}
			for _, box := range raster.HintsOf(used).Changed {
				draw.Draw(before, box, got, box.Min, draw.Src)
			}
			if !bytes.Equal(before.Pix, got.Pix) {
				t.Fatalf("seed %d: frame %d changed outside its hints", seed, frame)
			}
		}
	}
}

func TestDrawingMayGoOnAfterEnd(t *testing.T) {
	checkDrawings(t, []drawing{{"both show", "RG", func(c *gfx.Canvas) {
		c.Rect(fmath.R(0, 0, 1, 1), red)
		c.End()
		c.Rect(fmath.R(1, 0, 1, 1), green)
		c.End()
	}}})
}
