// Package tiled reads the orthogonal maps of the Tiled editor, as XML (.tmx) or
// JSON (.tmj), with their tile sets. It imports asset, fmath, jsonfile and pasted.
package tiled

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake/fmath"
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

// Map is a map with its groups flattened.
type Map struct {
	// Area is in cells. It starts at (0, 0), unless the map is infinite: then it just holds the tiles.
	Area image.Rectangle
	// Cell is the size of a cell, in pixels.
	Cell image.Point
	// Background is opaque, or zero if there is none.
	Background color.NRGBA
	// Leftward and Upward say in which order cells are drawn.
	Leftward, Upward bool
	// ParallaxOrigin is where the view's centre is when no layer lags.
	ParallaxOrigin fmath.Vec
	Properties     Properties
	TileSets       []*TileSet // by First
	Layers         []*Layer   // from the back
	// Warnings names what the map has that will not be as it is in the editor.
	Warnings []string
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
	r := reader{fsys: fsys, name: name, infinite: doc.Infinite, templates: map[string]*objectDocument{}}
	if err := r.read(&doc); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r.Map, nil
}

// reader fills in a map.
type reader struct {
	*Map
	fsys      fs.FS
	name      string
	infinite  bool
	templates map[string]*objectDocument
	chunks    [][]chunk // of each tile layer
	cells     int       // in those chunks
}

func (r *reader) read(d *mapDocument) error {
	if d.Infinite { // its size means nothing, and other programs write 0
		d.Width, d.Height = max(d.Width, 1), max(d.Height, 1)
	}
	if err := d.check(); err != nil {
		return err
	}
	order := strings.ToLower(d.RenderOrder)
	r.Map = &Map{
		Area: image.Rect(0, 0, d.Width, d.Height), Cell: image.Pt(d.TileWidth, d.TileHeight), Background: opaque(d.BackgroundColor),
		Leftward: strings.HasPrefix(order, "left"), Upward: strings.HasSuffix(order, "up"),
		ParallaxOrigin: fmath.V(d.ParallaxOriginX, d.ParallaxOriginY), Properties: Properties{},
	}
	propertyList(d.Properties).addTo(r.Properties, r.name)
	if err := r.addTileSets(d.TileSets); err != nil {
		return err
	}
	if err := r.addLayers(d.Layers, &Layer{Opacity: 1, Parallax: fmath.V(1, 1), Tint: white()}, 0); err != nil {
		return err
	}
	return r.joinChunks()
}

func (r *reader) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, r.name+": "+fmt.Sprintf(format, args...))
}

func (d *mapDocument) check() error {
	switch {
	case d.Orientation != "" && !strings.EqualFold(d.Orientation, "orthogonal"):
		return fmt.Errorf("the map is %.20s; in Map Properties, set Orientation to Orthogonal", d.Orientation)
	case !near(d.ParallaxOriginX, d.ParallaxOriginY):
		return errors.New("its parallax origin is out of range")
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
