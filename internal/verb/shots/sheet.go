package shots

import (
	"fmt"
	"image"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/session"
)

// The contact sheet's measures, in pixels.
const (
	sheetMargin   = 20
	sheetHeader   = 54
	captionHeight = 44
	cardPadding   = 6
	narrowestCell = 120
	largestCell   = 480
	widestSheet   = 3840
)

// contactSheet lays the shots out in a grid, each with its label and its view.
func contactSheet(s *session.Session, photos []photo, entries []Entry) *image.RGBA {
	var (
		paper, card, well = gfx.RGB(18, 20, 27), gfx.RGB(33, 37, 49), gfx.RGB(11, 12, 17)
		ink, faint, alarm = gfx.RGB(236, 238, 244), gfx.RGB(146, 154, 175), gfx.RGB(255, 77, 141)
	)
	columns := 1
	for columns*columns < len(photos) {
		columns++
	}
	rows := (len(photos) + columns - 1) / columns
	side := max(narrowestCell, min(largestCell, widestSheet/columns))
	cell := fitted(s.Size(), image.Pt(side, side))
	cell.X = max(cell.X, narrowestCell)
	cardSize := cell.Add(image.Pt(2*cardPadding, cardPadding+captionHeight))
	pitch := cardSize.Add(image.Pt(sheetMargin, sheetMargin))
	c := gfx.NewCanvas(sheetMargin+columns*pitch.X, sheetHeader+rows*pitch.Y)
	c.Begin(gfx.Camera{})
	c.Clear(paper)
	write(c, subject(s), image.Pt(sheetMargin, sheetMargin), c.Size().X-2*sheetMargin, gfx.TextOptions{Size: 14, Color: ink})
	for i, p := range photos {
		corner := image.Pt(sheetMargin+i%columns*pitch.X, sheetHeader+i/columns*pitch.Y)
		label := gfx.TextOptions{Size: 10, Color: ink}
		notes := p.caption()
		if len(entries[i].Failures) > 0 {
			c.RoundRect(box(corner.Sub(image.Pt(2, 2)), cardSize.Add(image.Pt(4, 4))), 8, alarm)
			label.Color, notes = alarm, "FAILED, "+notes
		}
		c.RoundRect(box(corner, cardSize), 6, card)
		corner = corner.Add(image.Pt(cardPadding, cardPadding))
		c.Rect(box(corner, cell), well)
		sprite, size := gfx.NewSprite(p.picture), fitted(p.picture.Rect.Max, cell)
		if size.X < sprite.Size().X || size.Y < sprite.Size().Y {
			sprite = sprite.Shrink(size.X, size.Y)
		}
		scale := float64(size.X / sprite.Size().X)
		c.Sprite(sprite, vec(corner.Add(cell.Sub(size).Div(2))), gfx.SpriteOptions{Scale: fmath.V(scale, scale)})
		write(c, p.Label, corner.Add(image.Pt(2, cell.Y+9)), cell.X-4, label)
		write(c, notes, corner.Add(image.Pt(2, cell.Y+27)), cell.X-4, gfx.TextOptions{Size: 8, Color: faint, Light: true})
	}
	return c.End()
}

// fitted returns a size enlarged a whole number of times, or else shrunk, to fit in room.
func fitted(size, room image.Point) image.Point {
	if times := min(room.X/size.X, room.Y/size.Y); times >= 1 {
		return size.Mul(times)
	}
	if size.X*room.Y > size.Y*room.X {
		return image.Pt(room.X, max(1, size.Y*room.X/size.X))
	}
	return image.Pt(max(1, size.X*room.Y/size.Y), room.Y)
}

func (p photo) caption() string {
	parts := []string{fmt.Sprint("tick ", p.Tick)}
	if p.Zoom != 0 {
		parts = append(parts, fmt.Sprint("zoom ", p.Zoom))
	}
	if p.Camera != (fmath.Vec{}) {
		parts = append(parts, fmt.Sprintf("camera %g,%g", p.Camera.X, p.Camera.Y))
	}
	if p.Mode != "" {
		parts = append(parts, p.Mode)
	}
	return strings.Join(append(parts, fmt.Sprintf("%dx%d", p.Crop.Dx(), p.Crop.Dy())), ", ")
}

// write draws one line, cut short if it is wider than width.
func write(c *gfx.Canvas, text string, at image.Point, width int, o gfx.TextOptions) {
	for kept := []rune(text); len(kept) > 0 && gfx.TextWidth(text, o) > width; {
		kept = kept[:len(kept)-1]
		text = string(kept) + "..."
	}
	c.Text(text, vec(at), o)
}

func vec(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }

func box(corner, size image.Point) fmath.Rect {
	return fmath.R(float64(corner.X), float64(corner.Y), float64(size.X), float64(size.Y))
}
