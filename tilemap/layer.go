package tilemap

import (
	"fmt"
	"image"
	"iter"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/tiled"
)

// Layer is a layer of tiles, of objects, or of one picture. A nil Layer is an empty one.
type Layer struct {
	Name, Class string
	// Hidden keeps it from being drawn, but not from being solid.
	Hidden     bool
	Properties Properties

	art     *art
	laid    mapdraw.Layer
	stop    stop // what it makes of all its tiles and objects
	objects []*Object
	solids  []*Object // those of objects that stop things
}

func (a *art) newLayer(d *tiled.Layer, laid *mapdraw.Layer) (*Layer, error) {
	l := &Layer{Name: d.Name, Class: d.Class, Hidden: d.Hidden, Properties: Properties{d.Properties}, art: a, laid: *laid}
	l.laid.Grid, l.laid.Hidden, l.stop = a.grid, false, stopOf(l.Class, l.Properties)
	shown := make([]*mapdraw.Object, len(d.Objects))
	for i := range laid.Objects {
		shown[laid.Objects[i].Index] = &laid.Objects[i]
	}
	for i := range d.Objects {
		o, err := l.newObject(&d.Objects[i], d.Offset, shown[i])
		if err != nil {
			return nil, fmt.Errorf("object %d: %w", d.Objects[i].ID, err)
		}
		l.add(o)
	}
	return l, nil
}

func (l *Layer) add(o *Object) {
	if l.objects = append(l.objects, o); len(o.figures) > 0 {
		l.solids = append(l.solids, o)
	}
}

func (l *Layer) clone() *Layer {
	c := new(*l)
	c.laid.Cells, c.objects, c.solids = slices.Clone(l.laid.Cells), nil, nil
	for _, o := range l.objects {
		c.add(new(*o))
	}
	return c
}

// Draw draws the layer on the canvas's current layer, unless it is hidden, with its tiles animated
// for that many seconds. It draws only what the camera shows, and a layer with parallax lags behind that.
func (l *Layer) Draw(c *gfx.Canvas, seconds float64) {
	if l == nil || l.Hidden {
		return
	}
	view := mapdraw.NewView(c)
	view.Milliseconds = milliseconds(seconds)
	view.Sprite = func(picture int) *gfx.Sprite { return l.art.sprites[picture] }
	view.Skip = func(o *mapdraw.Object) bool { return l.objects[o.Index].Hidden }
	l.laid.Draw(c, &view)
}

func milliseconds(seconds float64) int64 {
	const longest, rounding = 1e12, 1e-6
	return int64(fmath.Mul(fmath.Clamp(seconds, 0, longest), 1000) + rounding)
}

// Objects returns the layer's objects, in the order of the file.
func (l *Layer) Objects() []*Object {
	if l == nil {
		return nil
	}
	return slices.Clone(l.objects)
}

func (l *Layer) has(cell image.Point) bool {
	return l != nil && l.laid.Cells != nil && cell.In(l.art.grid.Area)
}

// At returns the tile in a cell, or nil.
func (l *Layer) At(cell image.Point) *Tile {
	if !l.has(cell) {
		return nil
	}
	return l.art.tiles[l.laid.Cells[l.art.grid.Index(cell)]]
}

// Set puts a tile in a cell, or empties it for nil. It reports false, and does nothing, if the
// layer has no such cell or the tile is from another map. Use it on a [Map.Clone].
func (l *Layer) Set(cell image.Point, t *Tile) bool {
	if !l.has(cell) || t != nil && t.art != l.art {
		return false
	}
	var index uint32
	if t != nil {
		index = t.index
	}
	l.laid.Cells[l.art.grid.Index(cell)] = index
	return true
}

// Tiles yields each cell that holds a tile, row by row. The loop may call Set.
func (l *Layer) Tiles() iter.Seq2[image.Point, *Tile] {
	return func(yield func(image.Point, *Tile) bool) {
		if l != nil {
			l.within(l.art.grid.Area, yield)
		}
	}
}

func (l *Layer) within(cells image.Rectangle, yield func(image.Point, *Tile) bool) {
	for y := cells.Min.Y; l.laid.Cells != nil && y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if t := l.At(image.Pt(x, y)); t != nil && !yield(image.Pt(x, y), t) {
				return
			}
		}
	}
}
