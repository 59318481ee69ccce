package art

import (
	"fmt"
	"image"
	"io/fs"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
)

// Layer is a layer of a map, with the pictures that its tiles number.
type Layer struct {
	*mapdraw.Layer
	Pictures []*Picture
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
	set := &TileSet{Bank: nativeBank(f, name), name: name}
	for _, list := range f.Tiles {
		if len(set.tiles) == 0 {
			set.tiles = list
		}
	}
	return set, nil
}

// Plane returns one plane of a native map. Tile 0 is always empty, as on the DS. The
// warning is about tiles that the set lacks. With a nil set, nothing is drawn.
func Plane(m *spr.Map, plane int, set *TileSet) (l *Layer, warning string) {
	const typeShift = 12 // below it, a cell says how it looks
	side := image.Pt(spr.TileSide, spr.TileSide)
	grid := &mapdraw.Grid{Area: image.Rect(0, 0, m.Width, m.Height), Cell: side, Tiles: make([]mapdraw.Tile, 1<<typeShift), Reach: image.Rectangle{Max: side}}
	l = &Layer{&mapdraw.Layer{Grid: grid, Parallax: fmath.V(1, 1)}, make([]*Picture, spr.Addressable)}
	for _, cell := range m.Planes[plane] {
		look, tile := uint32(cell)%(1<<typeShift), cell.Tile()
		l.Cells = append(l.Cells, look)
		switch {
		case tile == 0 || set == nil:
		case tile >= len(set.tiles):
			warning = fmt.Sprintf("the map uses tile %d, and %s has only %d", tile, set.name, len(set.tiles))
		default:
			if l.Pictures[tile] == nil {
				l.Pictures[tile] = nativePicture(set.Bank, side, set.tiles[tile][:])
			}
			flipX, flipY := cell.Flips()
			grid.Tiles[look] = mapdraw.Tile{Picture: tile, Box: grid.Reach, FlipX: flipX, FlipY: flipY}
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
