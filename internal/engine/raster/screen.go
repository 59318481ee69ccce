package raster

import (
	"bytes"
	"image"
	"unsafe"
)

// changeCell is the side of the squares in which two pictures with effects are compared.
const changeCell = 16

// Effect is a change to a part of the finished picture.
type Effect struct {
	Apply   func(picture *image.RGBA, density int)
	Bounds  image.Rectangle
	Density int
}

// screen applies a frame's effects. They work on a copy, since the frame's own
// picture is only ever repainted in part.
type screen struct {
	effects   []Effect
	now, last image.RGBA
	active    bool              // the last picture had effects
	changed   []image.Rectangle // in the last picture
}

// AddEffect queues an effect for this frame.
func (f *Frame) AddEffect(e Effect) { f.screen.effects = append(f.screen.effects, e) }

// DropEffects forgets the effects of the frame being drawn, and reports whether it had any.
func DropEffects(c Canvas) bool {
	s := &c.handle().frame.screen
	had := len(s.effects) > 0
	s.effects = s.effects[:0]
	return had
}

// Picture paints the frame and applies its effects. The result is valid until the next call.
func (f *Frame) Picture() *image.RGBA {
	s, picture := &f.screen, f.Render()
	wasActive := s.active
	s.active, s.changed = len(s.effects) > 0 && !picture.Rect.Empty(), s.changed[:0]
	if s.active != wasActive {
		s.changed = append(s.changed, picture.Rect)
	} else if !s.active {
		s.changed = append(s.changed, f.damage.boxes...)
	}
	if !s.active {
		return picture
	}
	s.now, s.last = image.RGBA{Pix: append(s.last.Pix[:0], picture.Pix...), Stride: picture.Stride, Rect: picture.Rect}, s.now
	for _, e := range s.effects {
		e.Apply(s.now.SubImage(e.Bounds).(*image.RGBA), e.Density)
	}
	if wasActive {
		s.compare()
	}
	for _, box := range s.changed { // the rest equals the last picture, which was opaque
		for y := box.Min.Y; y < box.Max.Y; y++ {
			row := rowOf(&s.now, y)[box.Min.X:box.Max.X]
			for x := range row {
				row[x] |= opaque
			}
		}
	}
	return &s.now
}

// compare lists the runs of cells that differ from the last picture. An effect may change any pixel for any reason.
func (s *screen) compare() {
	whole := s.now.Rect
	for y := 0; y < whole.Max.Y; y += changeCell {
		if s.same(image.Rect(0, y, whole.Max.X, y+changeCell).Intersect(whole)) {
			continue
		}
		for x := 0; x < whole.Max.X; x += changeCell {
			cell := image.Rect(x, y, x+changeCell, y+changeCell).Intersect(whole)
			if s.same(cell) {
				continue
			}
			if n := len(s.changed) - 1; n >= 0 && s.changed[n].Max == image.Pt(x, cell.Max.Y) {
				s.changed[n].Max = cell.Max
			} else {
				s.changed = append(s.changed, cell)
			}
		}
	}
}

func (s *screen) same(box image.Rectangle) bool {
	at, length := s.now.PixOffset(box.Min.X, box.Min.Y), 4*box.Dx()
	for range box.Dy() {
		if !bytes.Equal(s.now.Pix[at:at+length], s.last.Pix[at:at+length]) {
			return false
		}
		at += s.now.Stride
	}
	return true
}

// rowOf returns a row of a picture that is not empty, counting from its top.
func rowOf(picture *image.RGBA, y int) []Pixel {
	row := picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()]
	return unsafe.Slice((*Pixel)(unsafe.Pointer(unsafe.SliceData(row))), len(row)/4)
}

// ScanLines scales every second row of the game's pixels by keep/255.
func ScanLines(picture *image.RGBA, density int, keep uint8) {
	for y := range picture.Rect.Dy() {
		if y/density%2 == 1 {
			row := rowOf(picture, y)
			for x, p := range row {
				row[x] = p.times(keep) | opaque
			}
		}
	}
}
