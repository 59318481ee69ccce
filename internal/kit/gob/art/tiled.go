package art

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/pasted"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/tiled"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
)

// TiledMap is a map from the Tiled editor, ready to use.
type TiledMap struct {
	Bank *Bank
	// Layers has every layer, from the back.
	Layers []*Layer
	// Planes has the tile layers alone, which a script can name by number.
	Planes  []*Layer
	Terrain *terrain.Terrain
	// Objects has those that are not hidden.
	Objects  []Object
	Warnings []string
}

// Object is an object of a Tiled map.
type Object struct {
	*tiled.Object
	// Corner is its top left corner in the level.
	Corner image.Point
}

// IsTiled reports whether a map's name is one that Tiled gives.
func IsTiled(name string) bool {
	return slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(name)))
}

// LoadTiled reads a map and its pictures.
func LoadTiled(fsys fs.FS, name string) (*TiledMap, error) {
	laid, err := mapdraw.Load(fsys, name)
	if err != nil {
		return nil, err
	}
	m := &TiledMap{Bank: &Bank{File: name}, Warnings: laid.Doc.Warnings}
	for _, err := range laid.Missing {
		m.Warnings = append(m.Warnings, fmt.Sprintf("%v; it is not drawn", err))
	}
	pictures, err := m.cutPictures(fsys, laid)
	if err != nil {
		return nil, err
	}
	m.Bank.Palettes[0][0] = laid.Doc.Background
	// A level starts at (0, 0), so an infinite map that reaches above or left of there is moved.
	start := image.Pt(min(laid.Area.Min.X, 0), min(laid.Area.Min.Y, 0))
	shift := laid.Corner(start.Mul(-1))
	laid.ParallaxOrigin = laid.ParallaxOrigin.Add(mapdraw.Vec(shift))
	for i, l := range laid.Layers {
		l.Offset = l.Offset.Add(shift)
		if m.Layers = append(m.Layers, &Layer{l, pictures}); l.Cells != nil {
			m.Planes = append(m.Planes, m.Layers[i])
		}
		m.addObjects(laid.Doc.Layers[i], shift)
	}
	if m.Terrain, err = newTerrain(laid, start); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

func (m *TiledMap) cutPictures(fsys fs.FS, laid *mapdraw.Map) ([]*Picture, error) {
	wholes := make([]*Picture, len(laid.Files))
	for i, file := range laid.Files {
		if i == 0 {
			m.Bank.start(IndexedColors(fsys, file.Name))
		}
		var err error
		if wholes[i], err = m.Bank.addPicture(file); err == nil {
			continue
		} else if i < laid.CellFiles {
			return nil, err
		}
		// A level can be played without its backdrop, which may be a photograph.
		m.Warnings = append(m.Warnings, fmt.Sprintf("%v; it is not drawn", err))
	}
	pictures := make([]*Picture, len(laid.Pictures))
	for i, p := range laid.Pictures {
		if i == 0 || wholes[p.File] == nil {
			continue
		}
		if pictures[i] = wholes[p.File].crop(p.Part); p.Transposed {
			pictures[i] = pictures[i].transposed()
		}
	}
	return pictures, nil
}

func (m *TiledMap) addObjects(l *tiled.Layer, shift image.Point) {
	for i := range l.Objects {
		if o := &l.Objects[i]; !l.Hidden && !o.Hidden {
			corner := o.Position.Add(l.Offset).Sub(mapdraw.Times(o.Anchor, o.Size))
			m.Objects = append(m.Objects, Object{o, image.Pt(int(math.Round(corner.X)), int(math.Round(corner.Y))).Add(shift)})
		}
	}
}

// newTerrain gives each cell, from start on, the type of its frontmost tile that
// is not air, in the layers that stand still: hidden ones too.
func newTerrain(laid *mapdraw.Map, start image.Point) (*terrain.Terrain, error) {
	const maxCells = 1 << 24
	t := &terrain.Terrain{Size: laid.Area.Max.Sub(start), Cell: laid.Cell}
	if t.Size.X > maxCells/t.Size.Y {
		return nil, fmt.Errorf("from (0, 0) to its last tile it is over the limit of %d cells; move the tiles nearer", maxCells)
	}
	t.Types = make([]terrain.Type, t.Size.X*t.Size.Y)
	types := map[uint32]terrain.Type{0: terrain.Air}
	for layer, l := range laid.Layers {
		for i, index := range l.Cells {
			cell := laid.Area.Min.Add(image.Pt(i%laid.Area.Dx(), i/laid.Area.Dx()))
			if _, known := types[index]; !known {
				source := laid.Tiles[index].Source
				set, id := laid.Doc.Find(source)
				kind, err := tileType(set.Tiles[id])
				if err != nil {
					return nil, fmt.Errorf("layer %.40q, cell (%d, %d): tile %d of %.40q: %w", laid.Doc.Layers[layer].Name, cell.X, cell.Y, id, set.Name, err)
				}
				types[index] = flipType(kind, source)
			}
			if at := (cell.Y-start.Y)*t.Size.X + cell.X - start.X; l.Parallax == fmath.V(1, 1) {
				t.Types[at] = cmp.Or(types[index], t.Types[at])
			}
		}
	}
	return t, nil
}

// tileType reads the property "type". Without one, the tile's class counts, if it is the name of a type.
func tileType(tile tiled.Tile) (terrain.Type, error) {
	const lastType = 15
	names := []string{"air", "water", "solid", "floor", "slope/", `slope\`, "rope", "/", `\`, "oneway", "ladder"}
	types := []terrain.Type{
		terrain.Air, terrain.Water, terrain.Solid, terrain.Floor, terrain.Rising, terrain.Falling, terrain.Rope,
		terrain.Rising, terrain.Falling, terrain.Floor, terrain.Rope,
	}
	text := cmp.Or(tile.Properties["type"], tile.Class)
	if number, ok := pasted.Whole(text); ok && number >= 0 && number <= lastType {
		return terrain.Type(number), nil
	}
	if i := slices.Index(names, strings.Join(splitWords(text), "")); i >= 0 {
		return types[i], nil
	}
	if tile.Properties["type"] == "" {
		return terrain.Air, nil
	}
	return terrain.Air, asset.Unknown("type", text, names)
}

// flipType follows a slope's solid corner through a cell's flips. One that ends up hanging from above is solid.
func flipType(t terrain.Type, cell tiled.Cell) terrain.Type {
	if !t.IsSlope() {
		return t
	}
	right, bottom := t == terrain.Rising, true
	if cell&tiled.FlipDiagonal != 0 {
		right, bottom = bottom, right
	}
	switch {
	case bottom == (cell&tiled.FlipY != 0):
		return terrain.Solid
	case right == (cell&tiled.FlipX != 0):
		return terrain.Falling
	}
	return terrain.Rising
}
