package sprtool

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/spr"
)

// The measures of a labelled sheet, in pixels.
const (
	labelZoom   = 3
	labelGap    = 6
	labelLine   = 12
	labelNarrow = 48 // the least room that a block's label needs
	labelRow    = 660
)

// label draws each block enlarged, over its number in hex, as a script writes it,
// and its first tile. Blocks that the DS cannot show are red.
func label(f *spr.File, pages []int, colors color.Palette) (image.Image, error) {
	size := image.Pt(0, labelGap)
	tops := map[int]int{}
	for _, page := range pages {
		p := f.Pages[page]
		columns, pitch := labelGrid(p)
		tops[page] = size.Y
		size = image.Pt(max(size.X, labelGap+columns*pitch.X), size.Y+labelLine+labelGap+divideUp(len(p.Blocks), columns)*pitch.Y)
	}
	if err := checkArea(size); err != nil {
		return nil, err
	}
	at := func(x, y int) fmath.Vec { return fmath.V(float64(x), float64(y)) }
	c := gfx.NewCanvas(size.X, size.Y)
	c.Clear(gfx.RGB(28, 30, 40))
	for _, page := range pages {
		p := f.Pages[page]
		columns, pitch := labelGrid(p)
		c.Text(fmt.Sprintf("page %d: %s, in the set of %s (block: first tile)", page, sizeText(p), spr.SetNames()[p.Set]), at(labelGap, tops[page]), gfx.TextOptions{})
		for block, first := range p.Blocks {
			if first == spr.NoBlock {
				continue
			}
			ground, ink := gfx.RGB(70, 76, 96), gfx.RGB(190, 200, 220)
			if p.Unreachable(block) {
				ground, ink = gfx.RGB(150, 30, 40), gfx.RGB(255, 110, 110)
			}
			corner := at(labelGap+block%columns*pitch.X, tops[page]+labelLine+block/columns*pitch.Y)
			frame := fmath.Rect{Max: at(p.Size().X*labelZoom, p.Size().Y*labelZoom)}.Add(corner)
			picture := &image.Paletted{Pix: f.Block(p, block), Stride: p.Size().X, Rect: image.Rectangle{Max: p.Size()}, Palette: colors}
			c.Rect(frame, ground)
			c.Sprite(gfx.NewSprite(picture), corner, gfx.SpriteOptions{Scale: at(labelZoom, labelZoom)})
			c.Text(fmt.Sprintf("%x: %d", block, first), fmath.V(corner.X, frame.Max.Y+3), gfx.TextOptions{Color: ink})
		}
	}
	return c.End(), nil
}

func labelGrid(p spr.Page) (columns int, pitch image.Point) {
	pitch = image.Pt(max(p.Size().X*labelZoom, labelNarrow)+labelGap, p.Size().Y*labelZoom+labelLine+labelGap)
	return max(labelRow/pitch.X, 1), pitch
}
