// Paint makes the shooter's sprites and maps, in the forms that Aseprite exports
// and Tiled saves. Run it with go generate.
package main

import (
	"image"

	"github.com/retake-engine/retake/examples/internal/painting"
)

// cell is the side of a tile and of a sprite.
const cell = 16

func main() { painting.Save("art", paintAll()) }

// files holds what is made, by name.
type files map[string][]byte

func paintAll() files {
	out := files{}
	out.sprites()
	out.maps()
	return out
}

// strip returns a PNG of some cells in a row, on a clear ground.
func strip(count int, paint func(p painting.Pen, i int)) []byte {
	cells := make([]*image.NRGBA, count)
	for i := range cells {
		cells[i] = painting.Picture(cell, cell, func(p painting.Pen) { paint(p, i) })
	}
	return painting.Sheet(cells, count)
}
