// Package painting is shared by the programs that make the examples' art. The games themselves do not need it.
package painting

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Hex returns the colour 0xRRGGBB.
func Hex(rgb uint32) gfx.Color { return gfx.RGB(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb)) }

// At returns the corner of a pixel.
func At(x, y int) fmath.Vec { return fmath.V(float64(x), float64(y)) }

// Pen draws with whole numbers and colours in hex.
type Pen struct{ *gfx.Canvas }

// Box fills a rectangle.
func (p Pen) Box(x, y, w, h int, rgb uint32) { p.Round(x, y, w, h, 0, rgb) }

// Round fills a rectangle with round corners.
func (p Pen) Round(x, y, w, h int, radius float64, rgb uint32) {
	p.RoundRect(fmath.Rect{Min: At(x, y), Max: At(x+w, y+h)}, radius, Hex(rgb))
}

// Outlined gives what follows an edge.
func (p Pen) Outlined(rgb uint32) { p.Use(gfx.Layer{Outline: gfx.Outline{Width: 1, Color: Hex(rgb)}}) }

// Picture returns what paint draws, on a clear ground.
func Picture(w, h int, paint func(Pen)) *image.NRGBA {
	key := Hex(0xff00ff)
	c := gfx.NewCanvas(w, h)
	c.Clear(key)
	paint(Pen{c})
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	draw.Draw(img, img.Rect, c.End(), image.Point{}, draw.Src)
	for i := range w * h {
		if img.NRGBAAt(i%w, i/w) == key {
			img.SetNRGBA(i%w, i/w, color.NRGBA{})
		}
	}
	return img
}

// Sheet lays pictures of one size out in rows, as a PNG file.
func Sheet(pictures []*image.NRGBA, columns int) []byte {
	size := pictures[0].Rect.Size()
	img := image.NewNRGBA(image.Rect(0, 0, columns*size.X, (len(pictures)+columns-1)/columns*size.Y))
	for i, p := range pictures {
		draw.Draw(img, image.Rectangle{Max: size}.Add(image.Pt(i%columns*size.X, i/columns*size.Y)), p, p.Rect.Min, draw.Src)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		log.Fatal(err)
	}
	return file.Bytes()
}
