// Paint makes the school's pictures, map and sounds, in the forms that Aseprite,
// Tiled and the GEDS editors save. Run it with go generate.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

func main() {
	for name, data := range paintAll() {
		if err := os.WriteFile(filepath.Join("level", name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// files holds what is made, by name.
type files map[string][]byte

func paintAll() files {
	out := files{}
	out.apple()
	out.sprites()
	out.desk()
	out.sounds()
	return out
}

func hex(rgb uint32) gfx.Color { return gfx.RGB(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb)) }

// The colours that several things share.
const (
	line  = 0x38203c
	white = 0xfffcf0
	gold  = 0xffd040
	amber = 0xe09020
)

// pen draws with whole numbers and colours in hex.
type pen struct{ *gfx.Canvas }

func at(x, y int) fmath.Vec { return fmath.V(float64(x), float64(y)) }

func (p pen) box(x, y, w, h int, rgb uint32) { p.round(x, y, w, h, 0, rgb) }

func (p pen) round(x, y, w, h int, radius float64, rgb uint32) {
	p.RoundRect(fmath.Rect{Min: at(x, y), Max: at(x+w, y+h)}, radius, hex(rgb))
}

// outlined gives what follows a dark edge.
func (p pen) outlined() { p.Use(gfx.Layer{Outline: gfx.Outline{Width: 1, Color: hex(line)}}) }

// picture returns what paint draws, on a clear ground.
func picture(w, h int, paint func(pen)) *image.NRGBA {
	key := hex(0xff00ff)
	c := gfx.NewCanvas(w, h)
	c.Clear(key)
	paint(pen{c})
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	draw.Draw(img, img.Rect, c.End(), image.Point{}, draw.Src)
	for i := range w * h {
		if img.NRGBAAt(i%w, i/w) == key {
			img.SetNRGBA(i%w, i/w, color.NRGBA{})
		}
	}
	return img
}

// sheet lays pictures of one size out in rows, as a PNG.
func sheet(pictures []*image.NRGBA, columns int) []byte {
	size := pictures[0].Rect.Size()
	img := image.NewNRGBA(image.Rect(0, 0, columns*size.X, (len(pictures)+columns-1)/columns*size.Y))
	for i, p := range pictures {
		draw.Draw(img, image.Rectangle{Max: size}.Add(image.Pt(i%columns*size.X, i/columns*size.Y)), p, p.Rect.Min, draw.Src)
	}
	return must(func() ([]byte, error) {
		var b bytes.Buffer
		err := png.Encode(&b, img)
		return b.Bytes(), err
	}())
}

func must(data []byte, err error) []byte {
	if err != nil {
		log.Fatal(err)
	}
	return data
}
