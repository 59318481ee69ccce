package gfx

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// Sprite is a picture ready to draw. It never changes, so runs may share it.
type Sprite raster.Bitmap

// NewSprite copies a picture into a sprite.
func NewSprite(img image.Image) *Sprite { return (*Sprite)(raster.FromImage(img)) }

func (s *Sprite) bitmap() *raster.Bitmap { return (*raster.Bitmap)(s) }

// Size returns the width and height in pixels.
func (s *Sprite) Size() image.Point { return s.bitmap().Size() }

// At returns the colour of one pixel, counted from the top left. Outside the sprite it is transparent.
func (s *Sprite) At(x, y int) Color {
	if !image.Pt(x, y).In(image.Rectangle{Max: s.Size()}) {
		return Color{}
	}
	return s.bitmap().Row(y)[x].Straight()
}

// Image returns a copy of the pixels, such as to change them for [NewSprite].
func (s *Sprite) Image() *image.RGBA { return s.bitmap().Image() }

// Sub returns the part of s that lies within r, counted from its top left
// corner. It copies the pixels, so cut a sheet up once and keep the pieces.
func (s *Sprite) Sub(r image.Rectangle) *Sprite { return (*Sprite)(s.bitmap().Crop(r)) }

// Shrink returns s resized to w by h, each pixel the mean of the area that it
// covers. That keeps far more detail than drawing s at a small Scale. A smooth
// canvas draws the result at the same size, but with the detail of s.
func (s *Sprite) Shrink(w, h int) *Sprite {
	return (*Sprite)(s.bitmap().Shrink(image.Pt(max(w, 0), max(h, 0))))
}

// SpriteOptions says how to draw a sprite. The zero value draws it as it is.
type SpriteOptions struct {
	// Anchor is the point that lies at the position given, and about which the
	// sprite turns and grows: from (0, 0), the top left, to (1, 1). See [Center].
	Anchor       fmath.Vec
	Angle        float64
	Scale        fmath.Vec // zero means (1, 1); to animate it, see [ScaleBy]
	FlipX, FlipY bool      // mirror the picture where it stands
	Tint         Color     // multiplies the colours; zero means none
	Fade         float64   // from 0, opaque, to 1, gone
	Flash        float64   // from 0, its own colours, to 1, white
	Smooth       bool      // when turned or scaled, blend pixels and do not pick the nearest
}

// Center returns the Anchor for the middle of a sprite.
func Center() fmath.Vec { return fmath.V(0.5, 0.5) }

// ScaleBy returns the Scale that makes a sprite k times its size. At 0 the sprite
// vanishes, where a Scale of (0, 0) would mean its full size.
func ScaleBy(k float64) fmath.Vec {
	if k == 0 {
		k = math.SmallestNonzeroFloat64
	}
	return fmath.V(k, k)
}

// Sprite draws s, unless it is nil. A sprite that ends up neither turned nor
// scaled snaps to whole pixels.
func (c *Canvas) Sprite(s *Sprite, at fmath.Vec, o SpriteOptions) {
	if s == nil || o.Fade >= 1 {
		return
	}
	size := vec(s.Size())
	var m raster.Matrix
	m.SetTranslation(at)
	m.Rotate(o.Angle)
	if o.Scale != (fmath.Vec{}) {
		m.Scale(o.Scale)
	}
	m.Translate(fmath.V(-o.Anchor.X*size.X, -o.Anchor.Y*size.Y))
	if o.FlipX {
		m.Translate(fmath.V(size.X, 0))
		m.Scale(fmath.V(-1, 1))
	}
	if o.FlipY {
		m.Translate(fmath.V(0, size.Y))
		m.Scale(fmath.V(1, -1))
	}
	usual := c.pen.Tone
	if o.Tint != (Color{}) || o.Flash > 0 || o.Fade > 0 {
		c.pen.Tone = c.finish(o.tone())
	}
	c.frame.Bitmap(&c.pen, s.bitmap(), &m, o.Smooth)
	c.pen.Tone = usual
}

func (o *SpriteOptions) tone() raster.Tone {
	t := raster.Plain()
	if o.Tint != (Color{}) {
		t.Mul = raster.Premultiply(o.Tint)
	}
	t = t.Toward(Fade(white(), o.Flash))
	if o.Fade > 0 {
		t = t.Times(raster.Premultiply(Fade(white(), 1-o.Fade)))
	}
	return t
}

// Image draws pixels that change between frames, with their top left corner
// at the position given. They must stay unchanged until End.
func (c *Canvas) Image(img *image.RGBA, at fmath.Vec) {
	if img != nil {
		var m raster.Matrix
		m.SetTranslation(at)
		c.frame.Image(&c.pen, img, &m)
	}
}
