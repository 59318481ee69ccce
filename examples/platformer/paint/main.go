// Paint makes the platformer's tiles. Run it with go generate.
package main

import (
	"image"

	"github.com/retake-engine/retake/examples/internal/painting"
	"github.com/retake-engine/retake/fmath"
)

func main() {
	const earth, grass, wood = 0x8a5a3c, 0x58b848, 0xc08850
	ground := func(left, right int) func(painting.Pen) {
		return func(p painting.Pen) {
			for i, color := range []uint32{grass, earth} {
				p.Polygon([]fmath.Vec{painting.At(0, left+4*i), painting.At(16, right+4*i), painting.At(16, 32), painting.At(0, 32)}, painting.Hex(color))
			}
		}
	}
	var tiles []*image.NRGBA
	for _, paint := range []func(painting.Pen){ground(-4, -4), ground(0, 0), ground(16, 0), ground(0, 16), ground(8, 8), func(p painting.Pen) { p.Box(0, 0, 16, 4, wood) }} {
		tiles = append(tiles, painting.Picture(16, 16, paint))
	}
	painting.Save("art", map[string][]byte{"tiles.png": painting.Sheet(tiles, len(tiles))})
}
