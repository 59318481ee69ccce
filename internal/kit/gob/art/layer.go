package art

import (
	"fmt"
	"image"
	"io/fs"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
)

// Layer is a grid of tiles to draw.
type Layer struct {
	Size, Cell image.Point // in cells, and in pixels
	// Cells holds indexes into Tiles, row by row.
	Cells []uint32
	// Tiles holds each tile, as it is flipped, with its offset from the cell's corner. One with no Picture is empty.
	Tiles []Limb
	// Reach is the rectangle, from a cell's corner, that holds every tile.
	Reach    image.Rectangle
	Offset   image.Point
	Parallax fmath.Vec // how fast it scrolls, with 1 for as fast as the camera
	Fade     float64
}

// TileSet is the blocks of a .spr file, for a native map to use.
type TileSet struct {
	Bank  *Bank
	name  string
	tiles []spr.Tile
}

// LoadTiles reads a .spr file.
func LoadTiles(fsys fs.FS, name string) (*TileSet, error) {
	f, err := spr.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	set := &TileSet{Bank: nativeBank(f), name: name}
	for _, tiles := range f.Tiles {
		if len(set.tiles) == 0 {
			set.tiles = tiles
		}
	}
	return set, nil
}

// Plane returns one plane of a native map. Tile 0 is always empty, as on the DS. The
// warning is about tiles that the set lacks. With a nil set, nothing is drawn.
func Plane(m *spr.Map, plane int, set *TileSet) (l *Layer, warning string) {
	const typeShift = 12 // below it, a cell says how it looks
	l = &Layer{
		Size: image.Pt(m.Width, m.Height), Cell: image.Pt(spr.TileSide, spr.TileSide),
		Tiles: make([]Limb, 1<<typeShift), Parallax: fmath.V(1, 1),
	}
	l.Reach.Max = l.Cell
	var pictures [spr.Addressable]*Picture
	for _, cell := range m.Planes[plane] {
		look, tile := uint32(cell)%(1<<typeShift), cell.Tile()
		l.Cells = append(l.Cells, look)
		switch {
		case tile == 0 || set == nil:
		case tile >= len(set.tiles):
			warning = fmt.Sprintf("the map uses tile %d, and %s has only %d", tile, set.name, len(set.tiles))
		default:
			if pictures[tile] == nil {
				pictures[tile] = nativePicture(set.Bank, l.Cell, set.tiles[tile][:])
			}
			l.Tiles[look].Picture = pictures[tile]
			l.Tiles[look].FlipX, l.Tiles[look].FlipY = cell.Flips()
		}
	}
	return l, warning
}

// PlaneTerrain returns the types of a native map's cells.
func PlaneTerrain(m *spr.Map, plane int) *terrain.Terrain {
	t := &terrain.Terrain{Size: image.Pt(m.Width, m.Height), Cell: image.Pt(spr.TileSide, spr.TileSide)}
	for _, cell := range m.Planes[plane] {
		t.Types = append(t.Types, terrain.Type(cell.Type()))
	}
	return t
}
