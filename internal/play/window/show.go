//go:build !nowindow

package window

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"
)

// showScale is the least that Show enlarges by: enough to catch any filtering.
const showScale = 2

// Show sends pictures through the window as Run would, and returns what reached
// the screen, at their own size again. Call it as you would Run.
func Show(frames []*image.RGBA) ([]*image.RGBA, error) {
	if err := checkDisplay(); err != nil || len(frames) == 0 {
		return nil, err
	}
	s := &slideshow{frames: frames}
	for _, frame := range frames {
		s.size = image.Pt(max(s.size.X, showScale*frame.Rect.Dx()), max(s.size.Y, showScale*frame.Rect.Dy()))
	}
	if err := open("Retake", s.size, s); err != nil {
		return nil, err
	}
	if s.err == nil && len(s.shown) < len(frames) {
		s.err = fmt.Errorf("the window was closed after %d of %d pictures", len(s.shown), len(frames))
	}
	return s.shown, s.err
}

type slideshow struct {
	frames, shown []*image.RGBA
	size          image.Point
	texture       texture
	err           error
}

func (s *slideshow) done() bool { return s.err != nil || len(s.shown) == len(s.frames) }

func (s *slideshow) Update() error {
	if s.done() {
		return ebiten.Termination
	}
	return nil
}

func (s *slideshow) Layout(int, int) (int, int) { return s.size.X, s.size.Y }

func (s *slideshow) Draw(screen *ebiten.Image) {
	if s.done() {
		return
	}
	frame := s.frames[len(s.shown)]
	packed := image.NewRGBA(image.Rectangle{Max: frame.Rect.Size()})
	draw.Draw(packed, packed.Rect, frame, frame.Rect.Min, draw.Src)
	at := s.texture.present(screen, packed)
	large := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(large.Pix)
	small, err := shrink(large, at, at.Dx()/packed.Rect.Dx())
	s.shown, s.err = append(s.shown, small), err
}

// shrink undoes the enlargement of a part of the screen, which must have made plain squares.
func shrink(large *image.RGBA, part image.Rectangle, scale int) (*image.RGBA, error) {
	small := image.NewRGBA(image.Rectangle{Max: part.Size().Div(scale)})
	for y := range part.Dy() {
		for x := range part.Dx() {
			pixel := large.RGBAAt(part.Min.X+x, part.Min.Y+y)
			if x%scale == 0 && y%scale == 0 {
				small.SetRGBA(x/scale, y/scale, pixel)
			} else if pixel != small.RGBAAt(x/scale, y/scale) {
				return nil, fmt.Errorf("the graphics driver blurred the pixel at %d, %d when it enlarged the picture", x/scale, y/scale)
			}
		}
	}
	return small, nil
}
