// Package tilemap plays maps from the Tiled editor: it loads and draws them, tells
// a game what is where, and makes their walls solid, for boxes or for physics.
//
// Load a map once, in the Spec's Load. Runs may share it; one that changes it,
// to open a door or hide a coin, first takes a [Map.Clone]. Positions are in the
// pixels of the editor. Names, classes and properties match in any letter case or width.
//
// It imports asset, fmath, gfx and physics.
package tilemap

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/tiled"
)

// Map is a Tiled map. It is safe for concurrent use while nobody changes it.
type Map struct {
	// Bounds is the part of the world that the cells cover. Only in an infinite map can it start elsewhere than (0, 0).
	Bounds fmath.Rect
	// Background is the map's colour, for [gfx.Canvas.Clear]. It is zero if the map has none.
	Background gfx.Color
	Properties Properties
	// Layers are in order from the back. The layers of a group stand in its place, and inherit its settings and properties.
	Layers []*Layer
	// Warnings names what the map has that will not be as it is in the editor. Pass each to the Setup's Note.
	Warnings []string

	art *art
}

// art is what a map shares with its clones.
type art struct {
	grid    *mapdraw.Grid
	sprites []*gfx.Sprite // by the number of the picture
	tiles   []*Tile       // as in grid, so the first is nil
	// reach is the rectangle, from a cell's corner, that holds every tile's figures.
	reach image.Rectangle
}

// Load reads an orthogonal map, as .tmx or .tmj, with its tile sets, templates and pictures.
func Load(fsys fs.FS, name string) (*Map, error) {
	laid, err := mapdraw.Load(fsys, name)
	if err != nil {
		return nil, err
	}
	if len(laid.Missing) > 0 {
		return nil, laid.Missing[0]
	}
	for _, err := range addClassedTiles(laid) {
		laid.Doc.Warnings = append(laid.Doc.Warnings, fmt.Sprintf("%s: a tile that the map does not use is incomplete: %v", name, err))
	}
	m := &Map{
		Bounds:     mapdraw.Rect(image.Rectangle{Min: laid.Corner(laid.Area.Min), Max: laid.Corner(laid.Area.Max)}),
		Background: laid.Doc.Background, Properties: Properties{laid.Doc.Properties}, Warnings: laid.Doc.Warnings,
		art: &art{grid: new(laid.Grid), sprites: []*gfx.Sprite{nil}, tiles: []*Tile{nil}, reach: image.Rectangle{Max: laid.Cell}},
	}
	for _, p := range laid.Pictures[1:] {
		m.art.sprites = append(m.art.sprites, newSprite(laid.Files[p.File], p))
	}
	for range laid.Tiles[1:] {
		if err := m.art.addTile(laid); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	for i, d := range laid.Doc.Layers {
		l, err := m.art.newLayer(d, laid.Layers[i])
		if err != nil {
			return nil, fmt.Errorf("%s: layer %.40q: %w", name, d.Name, err)
		}
		m.Layers = append(m.Layers, l)
	}
	return m, nil
}

// addClassedTiles loads the tiles that [Map.Tile] can be asked for, though the map may not use them.
func addClassedTiles(laid *mapdraw.Map) (failures []error) {
	for _, set := range laid.Doc.TileSets {
		for _, id := range slices.Sorted(maps.Keys(set.Tiles)) {
			cell := tiled.Cell(set.First + id)
			if holder, _ := laid.Doc.Find(cell); holder != set || set.Tiles[id].Class == "" {
				continue
			}
			if _, err := laid.Tile(cell); err != nil {
				failures = append(failures, err)
			}
		}
	}
	if err := laid.Animate(); err != nil {
		failures = append(failures, err)
	}
	return failures
}

func newSprite(file mapdraw.File, p mapdraw.Picture) *gfx.Sprite {
	img := image.NewNRGBA(image.Rectangle{Max: p.Size()})
	for y := range p.Part.Dy() {
		for x := range p.Part.Dx() {
			switch c := file.Pixels.NRGBAAt(p.Part.Min.X+x, p.Part.Min.Y+y); {
			case c == file.Clear:
			case p.Transposed:
				img.SetNRGBA(y, x, c)
			default:
				img.SetNRGBA(x, y, c)
			}
		}
	}
	return gfx.NewSprite(img)
}

// Clone returns a copy whose layers, cells and objects a run may change. The pictures are shared.
func (m *Map) Clone() *Map {
	m = new(*m)
	m.Layers = slices.Clone(m.Layers)
	for i, l := range m.Layers {
		m.Layers[i] = l.clone()
	}
	return m
}

// Draw draws the layers that are not hidden, on the canvas's current layer. See [Layer.Draw].
func (m *Map) Draw(c *gfx.Canvas, seconds float64) {
	for _, l := range m.Layers {
		l.Draw(c, seconds)
	}
}

// Layer returns the first layer with that name, or nil.
func (m *Map) Layer(name string) *Layer {
	return first(m.Layers, func(l *Layer) bool { return sameName(l.Name, name) })
}

// Object returns the first object with that name, or nil.
func (m *Map) Object(name string) *Object {
	return first(m.Objects(""), func(o *Object) bool { return sameName(o.Name, name) })
}

// Objects returns the objects of a class, or all for "": from the back layer to the front, and hidden ones too.
func (m *Map) Objects(class string) (found []*Object) {
	for _, l := range m.Layers {
		for _, o := range l.objects {
			if class == "" || sameName(o.Class, class) {
				found = append(found, o)
			}
		}
	}
	return found
}

// Tile returns the first tile of a class in the map's tile sets, for [Layer.Set], or nil.
func (m *Map) Tile(class string) *Tile {
	var found *Tile
	for _, t := range m.art.tiles[1:] {
		// Flips are the high bits, so the least is not flipped.
		if sameName(t.Class, class) && (found == nil || t.source < found.source) {
			found = t
		}
	}
	return found
}

// CellAt returns the column and row that hold a point.
func (m *Map) CellAt(p fmath.Vec) image.Point { return m.art.grid.CellAt(p) }

// CellBounds returns the part of the world that a cell covers.
func (m *Map) CellBounds(cell image.Point) fmath.Rect {
	return mapdraw.Rect(image.Rectangle{Max: m.art.grid.Cell}.Add(m.art.grid.Corner(cell)))
}

func sameName(a, b string) bool { return asset.Fold(a) == asset.Fold(b) }

func first[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}
