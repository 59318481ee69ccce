// Package tiled reads the orthogonal maps of the Tiled editor, as XML (.tmx) or
// JSON (.tmj), with their tile sets. It imports asset and jsonfile.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
)

const (
	maxCells     = 1 << 24 // in all layers together
	maxLayers    = 256
	maxTileSets  = 256
	maxTemplates = 1024
	maxInherited = 256 // properties of a template
	maxDepth     = 32  // of groups
	maxSide      = 1 << 15
	minTileSide  = 2
	maxTileSide  = 1024
	maxPixels    = 1 << 20 // of an offset or a position
)

// Map is a map with its groups flattened and its hidden objects left out.
type Map struct {
	Size       image.Point // in cells
	Cell       image.Point // in pixels
	Background string      // "#rrggbb", "#aarrggbb" or empty
	TileSets   []*TileSet  // by First
	Layers     []Layer     // the tile layers, from the back
	Objects    []Object
	// Skipped names the image layers.
	Skipped []string
}

// Layer is a grid of tiles.
type Layer struct {
	Name                 string
	Cells                []Cell
	Hidden               bool
	Opacity              float64
	OffsetX, OffsetY     float64
	ParallaxX, ParallaxY float64
}

// Cell is a tile's number among all the map's tile sets, and its flips. Zero is no tile.
type Cell uint32

// The flips of a cell. The diagonal one, which swaps x and y, comes first.
const (
	FlipX Cell = 1 << (31 - iota)
	FlipY
	FlipDiagonal

	numberMask = 1<<28 - 1
)

// Number returns the tile's number, without its flips.
func (c Cell) Number() int { return int(c & numberMask) }

// Properties holds custom properties as text, by their names in lower case.
type Properties map[string]string

// Find returns the tile set that holds a cell's tile, and the tile's number in it. The set is nil if there is none.
func (m *Map) Find(c Cell) (*TileSet, int) {
	for _, set := range slices.Backward(m.TileSets) {
		if set.First <= c.Number() {
			return set, c.Number() - set.First
		}
	}
	return nil, 0
}

// Read reads a map, and the tile sets that it names. It goes by content, not by extension.
func Read(fsys fs.FS, name string) (*Map, error) {
	var doc mapDocument
	if err := decode(fsys, name, "map", &doc); err != nil {
		return nil, err
	}
	m := &Map{Size: image.Pt(doc.Width, doc.Height), Cell: image.Pt(doc.TileWidth, doc.TileHeight), Background: doc.BackgroundColor}
	err := doc.check()
	if err == nil {
		err = m.addTileSets(fsys, name, doc.TileSets)
	}
	if err == nil {
		r := reader{m, fsys, name, map[string]*objectDocument{}}
		err = r.addLayers(doc.Layers, Layer{Opacity: 1, ParallaxX: 1, ParallaxY: 1}, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// reader fills in a map's layers and objects.
type reader struct {
	*Map
	fsys      fs.FS
	name      string
	templates map[string]*objectDocument
}

func (d *mapDocument) check() error {
	switch {
	case d.Orientation != "" && !strings.EqualFold(d.Orientation, "orthogonal"):
		return fmt.Errorf("the map is %.20s; in Map Properties, set Orientation to Orthogonal", d.Orientation)
	case d.Infinite:
		return errors.New("the map is infinite; in Map Properties, untick Infinite")
	case d.Width == 0 && d.Height == 0:
		return errors.New("this is not a Tiled map: it has no width and height")
	case min(d.Width, d.Height) < 1 || max(d.Width, d.Height) > maxSide:
		return fmt.Errorf("the map is %dx%d tiles, and a side must be from 1 to %d", d.Width, d.Height, maxSide)
	case min(d.TileWidth, d.TileHeight) < minTileSide || max(d.TileWidth, d.TileHeight) > maxTileSide:
		return fmt.Errorf("the tiles are %dx%d, and a side must be from %d to %d", d.TileWidth, d.TileHeight, minTileSide, maxTileSide)
	case len(d.TileSets) > maxTileSets:
		return fmt.Errorf("the map is over the limit of %d tile sets", maxTileSets)
	}
	return nil
}

func or(value *float64, otherwise float64) float64 {
	if value == nil {
		return otherwise
	}
	return *value
}

// near reports whether every number is a usable length. NaN is not.
func near(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !(math.Abs(x) <= maxPixels) })
}

// addLayers adds the children of a group, which passes its own settings on to them.
func (r *reader) addLayers(docs []layerDocument, group Layer, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("the groups are over the limit of %d deep", maxDepth)
	}
	for _, d := range docs {
		l := Layer{
			Name: d.Name, Hidden: group.Hidden || d.hidden(), Opacity: group.Opacity * or(d.Opacity, 1),
			OffsetX: group.OffsetX + d.OffsetX, OffsetY: group.OffsetY + d.OffsetY,
			ParallaxX: group.ParallaxX * or(d.ParallaxX, 1), ParallaxY: group.ParallaxY * or(d.ParallaxY, 1),
		}
		var err error
		switch kind := cmp.Or(d.XMLName.Local, d.Type); {
		case !near(l.Opacity, l.OffsetX, l.OffsetY, l.ParallaxX, l.ParallaxY):
			err = errors.New("its offset, parallax or opacity is out of range")
		case kind == "layer" || kind == "tilelayer":
			err = r.addTiles(l, &d)
		case kind == "objectgroup" && !l.Hidden:
			err = r.addObjects(l, d.Objects)
		case kind == "imagelayer" && !l.Hidden:
			r.Skipped = append(r.Skipped, l.Name)
		case kind == "group":
			if err := r.addLayers(d.Layers, l, depth+1); err != nil {
				return err
			}
		}
		if err != nil {
			return fmt.Errorf("layer %.40q: %w", d.Name, err)
		}
	}
	return nil
}

func (m *Map) addTiles(l Layer, d *layerDocument) (err error) {
	count := m.Size.X * m.Size.Y
	if len(m.Layers) == maxLayers || count > maxCells/(len(m.Layers)+1) {
		return fmt.Errorf("the map is over the limit of %d layers or %d cells in all", maxLayers, maxCells)
	}
	if l.Cells, err = d.cells(count); err != nil {
		return err
	}
	m.Layers = append(m.Layers, l)
	return nil
}

// TileSet is a picture cut into tiles, or a collection of pictures.
type TileSet struct {
	Name  string
	First int
	// Image is the picture's resolved path. It is empty for a collection.
	Image string
	// Clear is a colour that stands for none, as "rrggbb" or "#rrggbb".
	Clear           string
	Tile            image.Point
	Margin, Spacing int
	Offset          image.Point
	// Tiles holds those that have something to say about themselves.
	Tiles map[int]Tile

	file      string // empty if it is embedded
	alignment string // of the objects that show its tiles
}

// Tile is what a tile set says about one tile.
type Tile struct {
	Class string
	Image string
	// Part is the part of Image that it shows, or empty for all.
	Part       image.Rectangle
	Properties Properties
}

// Source returns where a tile lies in the set's picture, which is that wide.
func (s *TileSet) Source(id, width int) image.Rectangle {
	pitch := s.Tile.Add(image.Pt(s.Spacing, s.Spacing))
	columns := max((width-s.Margin+s.Spacing)/pitch.X, 1)
	return image.Rectangle{Max: s.Tile}.Add(image.Pt(s.Margin+id%columns*pitch.X, s.Margin+id/columns*pitch.Y))
}

func (m *Map) addTileSets(fsys fs.FS, mapName string, docs []tileSetDocument) error {
	for _, d := range docs {
		set, from := &TileSet{First: d.FirstGID, Tiles: map[int]Tile{}}, mapName
		if d.Source != "" {
			from, d = asset.Resolve(mapName, d.Source), tileSetDocument{}
			set.file = from
			if err := decode(fsys, from, "tileset", &d); err != nil {
				return err
			}
		}
		resolve := func(i imageDocument) string {
			if i.Source == "" {
				return ""
			}
			return asset.Resolve(from, i.Source)
		}
		set.Name, set.Image, set.Clear = d.Name, resolve(d.Image), cmp.Or(d.Image.Trans, d.TransparentColor)
		set.Tile, set.Margin, set.Spacing = image.Pt(d.TileWidth, d.TileHeight), d.Margin, d.Spacing
		set.Offset, set.alignment = image.Pt(d.TileOffset.X, d.TileOffset.Y), d.ObjectAlignment
		if min(set.First, d.TileWidth, d.TileHeight) < 1 || min(d.Margin, d.Spacing) < 0 ||
			max(d.TileWidth, d.TileHeight, d.Margin, d.Spacing, set.Offset.X, set.Offset.Y) > maxSide || min(set.Offset.X, set.Offset.Y) < -maxSide {
			return fmt.Errorf("the tile set %.40q has an impossible first tile, size or spacing; save it again", d.Name)
		}
		for _, t := range d.Tiles {
			tile := Tile{cmp.Or(t.Class, t.Type), resolve(t.Image), image.Rect(t.X, t.Y, t.X+t.Width, t.Y+t.Height), Properties{}}
			t.Properties.addTo(tile.Properties)
			set.Tiles[t.ID] = tile
		}
		m.TileSets = append(m.TileSets, set)
	}
	slices.SortStableFunc(m.TileSets, func(a, b *TileSet) int { return cmp.Compare(a.First, b.First) })
	return nil
}
