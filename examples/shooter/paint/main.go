// Paint makes the shooter's sprites and maps, in the forms that Aseprite exports
// and Tiled saves. Run it with go generate.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// cell is the side of a tile and of a sprite.
const cell = 16

func main() {
	for name, data := range paintAll() {
		if err := os.WriteFile(filepath.Join("art", name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// files holds what is made, by name.
type files map[string][]byte

func paintAll() files {
	out := files{}
	out.sprites()
	out.maps()
	return out
}

// pen draws with whole numbers and colours in hex.
type pen struct{ *gfx.Canvas }

func (p pen) box(x, y, w, h int, rgb uint32) { p.round(x, y, w, h, 0, rgb) }

func (p pen) round(x, y, w, h int, radius float64, rgb uint32) {
	p.RoundRect(fmath.R(float64(x), float64(y), float64(w), float64(h)), radius, gfx.RGB(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb)))
}

// strip returns a PNG of some cells in a row, on a clear ground.
func strip(count int, paint func(p pen, i int)) []byte {
	key := gfx.RGB(255, 0, 255)
	c := gfx.NewCanvas(count*cell, cell)
	c.Clear(key)
	for i := range count {
		paint(pen{c}, i)
		c.Translate(fmath.V(cell, 0))
	}
	painted := c.End()
	picture := image.NewRGBA(painted.Rect)
	for i := range count * cell * cell {
		if pixel := painted.RGBAAt(i/cell, i%cell); pixel != color.RGBA(key) {
			picture.SetRGBA(i/cell, i%cell, pixel)
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		log.Fatal(err)
	}
	return file.Bytes()
}
