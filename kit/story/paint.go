package story

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// maxPaintedSide keeps a slot's pixels within what one product can count.
const maxPaintedSide = 16384

// sprite returns what a slot shows, or nil.
func (st *stage) sprite(number int) *gfx.Sprite {
	s := st.slots[number]
	if s == nil {
		return nil
	}
	if s.sprite == nil && s.painted != nil {
		s.sprite = gfx.NewSprite(s.painted)
	}
	return s.sprite
}

// pixelsOf returns a slot's pixels. Those of an empty one have no size.
func (st *stage) pixelsOf(number int) (*image.RGBA, error) {
	s := st.slots[number]
	switch {
	case s == nil || min(s.size.X, s.size.Y) <= 0:
		return &image.RGBA{}, nil
	case s.painted != nil:
	case s.sprite != nil:
		s.painted = s.sprite.Image()
	case max(s.size.X, s.size.Y) > maxPaintedSide:
		return nil, fmt.Errorf("slot %d is %dx%d; one that is painted on has at most %d pixels a side", number, s.size.X, s.size.Y, maxPaintedSide)
	default:
		blank := s.texture
		blank.painted = &image.RGBA{} // counted before it is made
		if err := st.put(number, blank); err != nil {
			return nil, err
		}
		s.painted = image.NewRGBA(image.Rectangle{Max: s.size})
	}
	return s.painted, nil
}

// paint replaces part of a slot.
func (st *stage) paint(number int, area image.Rectangle, source image.Image, from image.Point) error {
	pixels, err := st.pixelsOf(number)
	if err == nil && !pixels.Rect.Empty() {
		draw.Draw(pixels, area, source, from, draw.Src)
		st.slots[number].sprite = nil
	}
	return err
}

func (st *stage) Fill(slot int, area image.Rectangle, c color.NRGBA) error {
	return st.paint(slot, area, image.NewUniform(c), image.Point{})
}

func (st *stage) Copy(from, to int, area image.Rectangle, at image.Point) error {
	source, err := st.pixelsOf(from)
	if err != nil {
		return err
	}
	return st.paint(to, area.Add(at.Sub(area.Min)), source, area.Min)
}

func (st *stage) Capture(slot int) error {
	held := st.sprite(slot)
	picture := st.drawAside(1, append([]step{func(c *gfx.Canvas) { c.Sprite(held, fmath.Vec{}, gfx.SpriteOptions{}) }}, st.steps(1)...))
	return st.paint(slot, picture.Rect, picture, image.Point{})
}
