package tilemap

import (
	"fmt"
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/tiled"
)

// Tile is a tile of a tile set, flipped as it was placed. Clones share it, so it must not be changed.
type Tile struct {
	// Set is the name of its tile set.
	Set string
	// ID is its number there.
	ID         int
	Class      string
	Properties Properties
	// FlipX and FlipY say how its Sprite is mirrored where it was placed.
	FlipX, FlipY bool

	art    *art
	index  uint32
	source tiled.Cell
	stop   stop
	// shapes are those of the collision editor, or a slope's, with the tile as flipped running from (0, 0) to (1, 1).
	shapes []figure
	// figures are what it stops things with if it is solid, from its cell's corner.
	figures []figure
}

// addTile adds the next of a map's tiles.
func (a *art) addTile(laid *mapdraw.Map) error {
	shown := laid.Tiles[len(a.tiles)]
	set, id := laid.Doc.Find(shown.Source)
	d := set.Tiles[id]
	t := &Tile{
		Set: set.Name, ID: id, Class: d.Class, Properties: Properties{d.Properties}, FlipX: shown.FlipX, FlipY: shown.FlipY,
		art: a, index: uint32(len(a.tiles)), source: shown.Source, stop: stopOf(d.Class, Properties{d.Properties}),
	}
	size := mapdraw.Vec(laid.Pictures[shown.Picture].Part.Size())
	for _, shape := range d.Shapes {
		figures, err := figuresOf(&shape, outline(&shape, fmath.Rect{Max: shape.Size}, shape.Position))
		if err != nil {
			return fmt.Errorf("a collision shape of tile %d of %.40q: %w", id, set.Name, err)
		}
		for _, f := range figures {
			t.shapes = append(t.shapes, f.mapped(func(p fmath.Vec) fmath.Vec { return t.flip(mapdraw.Over(p, size)) }))
		}
	}
	if slope := slopeOf(t.Class, t.Properties); slope != nil && t.shapes == nil {
		t.shapes = []figure{newFigure(slope...).mapped(t.flip)}
	}
	// Without shapes it fills its cell, however far its picture reaches.
	t.figures = []figure{boxFigure(fmath.Rect{Max: mapdraw.Vec(laid.Cell)})}
	if t.shapes != nil {
		t.figures = t.placed(mapdraw.Rect(shown.Box))
	}
	for _, f := range t.figures {
		r := f.bounds
		a.reach = a.reach.Union(image.Rect(fmath.Floor(r.Min.X), fmath.Floor(r.Min.Y), fmath.Floor(r.Max.X)+1, fmath.Floor(r.Max.Y)+1))
	}
	a.tiles = append(a.tiles, t)
	return nil
}

// flip follows a point of the unit square through the tile's flips.
func (t *Tile) flip(p fmath.Vec) fmath.Vec {
	if t.source&tiled.FlipDiagonal != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if t.source&tiled.FlipX != 0 {
		p.X = 1 - p.X
	}
	if t.source&tiled.FlipY != 0 {
		p.Y = 1 - p.Y
	}
	return p
}

// placed returns the tile's shapes for when its picture covers box.
func (t *Tile) placed(box fmath.Rect) (figures []figure) {
	for _, f := range t.shapes {
		figures = append(figures, f.mapped(func(p fmath.Vec) fmath.Vec { return tidy(box.Min.Add(mapdraw.Times(p, box.Size()))) }))
	}
	return figures
}

// Sprite returns the tile's picture after that many seconds, for a game that moves it about.
func (t *Tile) Sprite(seconds float64) *gfx.Sprite {
	return t.art.sprites[t.art.grid.Shown(t.index, milliseconds(seconds)).Picture]
}
