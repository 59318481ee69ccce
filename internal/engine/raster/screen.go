package raster

import (
	"image"
	"slices"

	"unsafe"

	"github.com/retake-engine/retake/internal/base/large"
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
	now, last sheet
	above     int               // how many passes of the last frame lay over its effects
	overlaid  bool              // those are being painted, on what is there
	active    bool              // the last picture had effects
	changed   []image.Rectangle // in the last picture
	marks     []uint8           // for a row of cells
}

// sheet is a picture with the margins that painting needs.
type sheet struct {
	image.RGBA
	pix []Pixel // the picture starts at pix[guard]
}

func newSheet(size image.Point) sheet {
	n := size.X * size.Y
	pix := large.Make[Pixel](guard + n + vector)
	return sheet{image.RGBA{Pix: bytesOf(pix[guard:][:n]), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}, pix}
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
	if s.now.Pix == nil {
		s.now, s.last = newSheet(f.size), newSheet(f.size)
	}
	s.now, s.last = s.last, s.now
	copy(s.now.Pix, picture.Pix)
	for _, e := range s.effects {
		e.Apply(s.now.SubImage(e.Bounds).(*image.RGBA), e.Density)
	}
	if s.above > 0 {
		f.paintAbove()
	}
	s.compare()
	return &s.now.RGBA
}

// belowEffects returns how many passes are painted before the effects.
func (f *Frame) belowEffects(passes []pass) int {
	if len(f.screen.effects) > 0 {
		if i := slices.IndexFunc(passes, func(p pass) bool { return !p.shadow && f.layers[p.layer].AboveEffects }); i >= 0 {
			return i
		}
	}
	return len(passes)
}

// paintAbove paints the last passes over the picture that the effects have made.
func (f *Frame) paintAbove() {
	s, own := &f.screen, f.pix
	above := f.passes[len(f.passes)-s.above:]
	if f.damage.setTotal(); f.smooth {
		f.dirty.add(f.image.Rect)
		f.dirty.finish()
	}
	f.selectLive()
	for i := range f.layers {
		l := &f.layers[i]
		if !slices.ContainsFunc(above, func(p pass) bool { return p.layer == i || p.shadow && f.layers[p.layer].Shadow == l.Shadow }) {
			l.live = l.live[:0]
		}
	}
	f.pix, s.overlaid = s.now.pix, true
	f.paintPasses(f.passes, above)
	f.pix, s.overlaid = own, false
}

// compare makes the picture opaque, and lists the runs of cells that differ from the last one. An effect may change any pixel for any reason.
func (s *screen) compare() {
	whole := s.now.Rect
	for top := 0; top < whole.Max.Y; top += changeCell {
		s.marks = zeroed(s.marks, (whole.Max.X+changeCell-1)/changeCell)
		for y := top; y < min(top+changeCell, whole.Max.Y); y++ {
			markChanges(s.marks, rowOf(&s.now.RGBA, y), rowOf(&s.last.RGBA, y))
		}
		for x, mark := range s.marks {
			cell := image.Rect(x*changeCell, top, (x+1)*changeCell, top+changeCell).Intersect(whole)
			if n := len(s.changed) - 1; mark != 0 && n >= 0 && s.changed[n].Max == image.Pt(cell.Min.X, cell.Max.Y) {
				s.changed[n].Max = cell.Max
			} else if mark != 0 {
				s.changed = append(s.changed, cell)
			}
		}
	}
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
			toneRow(rowOf(picture, y), Tone{Mul: Pack(keep, keep, keep, 255)})
		}
	}
}
