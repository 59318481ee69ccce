package art

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/tiled"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
)

// TiledMap is a map from the Tiled editor, ready to use.
type TiledMap struct {
	Bank *Bank
	// Layers has every tile layer, from the back. A hidden one has a Fade of 1.
	Layers   []*Layer
	Terrain  *terrain.Terrain
	Objects  []tiled.Object
	Warnings []string
}

// IsTiled reports whether a map's name is one that Tiled gives.
func IsTiled(name string) bool {
	return slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(name)))
}

// tileCutter makes each tile of a Tiled map once.
type tileCutter struct {
	fsys    fs.FS
	doc     *tiled.Map
	bank    *Bank
	images  map[string]*Picture
	indexes map[tiled.Cell]uint32
	tiles   []Limb
	types   []terrain.Type
	pixels  int
}

// LoadTiled reads a map and its pictures. A cell has the type of its frontmost
// tile that is not air, in the layers that stand still: hidden ones too.
func LoadTiled(fsys fs.FS, name string) (*TiledMap, error) {
	doc, err := tiled.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	m := &TiledMap{Bank: &Bank{}, Objects: doc.Objects}
	m.Terrain = &terrain.Terrain{Size: doc.Size, Cell: doc.Cell}
	cutter := tileCutter{fsys, doc, m.Bank, map[string]*Picture{}, map[tiled.Cell]uint32{0: 0}, []Limb{{}}, []terrain.Type{terrain.Air}, 0}
	if len(doc.Layers) == 0 {
		return nil, fmt.Errorf("%s: the map has no tile layer", name)
	}
	m.Terrain.Types = make([]terrain.Type, doc.Size.X*doc.Size.Y)
	for _, d := range doc.Layers {
		l := &Layer{
			Size: doc.Size, Cell: doc.Cell, Cells: make([]uint32, len(d.Cells)), Fade: 1 - d.Opacity,
			Offset: image.Pt(fmath.Round(d.OffsetX), fmath.Round(d.OffsetY)), Parallax: fmath.V(d.ParallaxX, d.ParallaxY),
		}
		if d.Hidden {
			l.Fade = 1
		}
		for i, cell := range d.Cells {
			if l.Cells[i], err = cutter.index(cell); err != nil {
				return nil, fmt.Errorf("%s: layer %.40q, cell (%d, %d): %w", name, d.Name, i%doc.Size.X, i/doc.Size.X, err)
			}
			if l.Parallax == fmath.V(1, 1) {
				m.Terrain.Types[i] = cmp.Or(cutter.types[l.Cells[i]], m.Terrain.Types[i])
			}
		}
		m.Layers = append(m.Layers, l)
	}
	var reach image.Rectangle
	for _, tile := range cutter.tiles[1:] {
		reach = reach.Union(tile.Bounds())
	}
	for _, l := range m.Layers {
		l.Tiles, l.Reach = cutter.tiles, reach
	}
	m.Bank.Palettes[0][0] = parseColor(doc.Background)
	for _, layer := range doc.Skipped {
		m.Warnings = append(m.Warnings, fmt.Sprintf("%s: the image layer %.40q is not drawn; use a tile layer", name, layer))
	}
	return m, nil
}

// parseColor reads Tiled's "#rrggbb" or "#aarrggbb" as an opaque colour. Anything else is the zero colour.
func parseColor(text string) color.NRGBA {
	rgb, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 32)
	if err != nil {
		return color.NRGBA{}
	}
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}

func (c *tileCutter) index(cell tiled.Cell) (uint32, error) {
	if index, ok := c.indexes[cell]; ok || cell.Number() == 0 {
		return index, nil
	}
	set, id := c.doc.Find(cell)
	if set == nil {
		return 0, fmt.Errorf("tile %d is in no tile set", cell.Number())
	}
	picture, err := c.cut(set, id)
	if err != nil {
		return 0, err
	}
	kind, err := tileType(set.Tiles[id])
	if err != nil {
		return 0, fmt.Errorf("tile %d of %.40q: %w", id, set.Name, err)
	}
	if cell&tiled.FlipDiagonal != 0 {
		picture = picture.transposed()
	}
	// A tile that is larger than a cell stands on the cell's bottom left corner.
	offset := set.Offset.Add(image.Pt(0, c.doc.Cell.Y-picture.Size.Y))
	c.indexes[cell] = uint32(len(c.tiles))
	c.tiles = append(c.tiles, Limb{Picture: picture, Offset: offset, FlipX: cell&tiled.FlipX != 0, FlipY: cell&tiled.FlipY != 0})
	c.types = append(c.types, flipType(kind, cell))
	return c.indexes[cell], nil
}

func (c *tileCutter) cut(set *tiled.TileSet, id int) (picture *Picture, err error) {
	name := cmp.Or(set.Tiles[id].Image, set.Image)
	if name == "" {
		return nil, fmt.Errorf("the tile set %.40q has no picture for tile %d", set.Name, id)
	}
	if c.images[name] == nil {
		if c.images[name], err = c.bank.readPicture(c.fsys, name, parseColor(set.Clear)); err != nil {
			return nil, err
		}
	}
	whole := c.images[name]
	source := whole.bounds()
	if name == set.Image {
		source = set.Source(id, whole.Size.X)
	} else if part := set.Tiles[id].Part; !part.Empty() {
		source = part
	}
	if !source.In(whole.bounds()) {
		return nil, fmt.Errorf("tile %d lies outside %s", id, name)
	}
	if c.pixels += source.Dx() * source.Dy(); c.pixels > maxPixels {
		return nil, fmt.Errorf("the tiles are over the limit of %d pixels in all", maxPixels)
	}
	return whole.crop(source), nil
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
	if number, err := strconv.Atoi(text); err == nil && number >= 0 && number <= lastType {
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
