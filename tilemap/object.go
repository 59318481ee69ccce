package tilemap

import (
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/pasted"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/tiled"
)

// Object is something placed in an object layer. It inherits from its template and its tile.
// Of its fields, only a change to Hidden has any effect on the map.
type Object struct {
	// ID is what a property that refers to it holds.
	ID          int
	Name, Class string
	// Hidden keeps it from being drawn, and from being solid.
	Hidden bool
	// Bounds is the upright box round it. That of a point has no size.
	Bounds fmath.Rect
	// Angle is how far it is turned, in radians, clockwise. Bounds and Points allow for it.
	Angle float64
	// Points are its corners in the world, or the points of its line. Curves are cut into short sides.
	Points []fmath.Vec
	// Tile is the one that it shows, or nil.
	Tile *Tile
	// Text is what a text object says.
	Text       string
	Properties Properties

	stop    stop
	figures []figure // nil unless it stops something
}

func (l *Layer) newObject(d *tiled.Object, offset fmath.Vec, shown *mapdraw.Object) (o *Object, err error) {
	o = &Object{
		ID: d.ID, Name: strings.TrimSpace(d.Name), Class: strings.TrimSpace(d.Class), Hidden: d.Hidden,
		Angle: mapdraw.Radians(d.Degrees), Text: d.Text, Properties: Properties{d.Properties},
	}
	box, at := fmath.Rect{Max: d.Size}, d.Position.Add(offset)
	if shown != nil {
		box, o.Tile = shown.Box, l.art.tiles[shown.Tile]
	}
	o.Points = outline(d, box, at)
	o.Bounds = newFigure(o.Points...).bounds
	shaped := o.Tile != nil && o.Tile.shapes != nil
	switch o.stop = l.stopFor(stopOf(o.Class, o.Properties), shaped); {
	case o.stop == stopsNothing:
	case shaped:
		for _, f := range o.Tile.placed(box) {
			o.figures = append(o.figures, f.mapped(placer(d, at)))
		}
	default:
		o.figures, err = figuresOf(d, o.Points)
	}
	return o, err
}

// Properties are the custom properties of a map, a layer, a tile or an object.
// The member of a class is named like "stats.speed".
type Properties struct{ values tiled.Properties }

// Has reports whether there is such a property.
func (p Properties) Has(name string) bool {
	_, ok := p.values[asset.Fold(name)]
	return ok
}

// Text returns a property of any type as text, or "". That of a file is a path for the file system that the map came from.
func (p Properties) Text(name string) string { return p.values[asset.Fold(name)] }

// Bool reports whether a property is ticked.
func (p Properties) Bool(name string) bool { return sameName(p.Text(name), "true") }

// Int returns a whole number or an object's ID, or otherwise if the property is missing or is not one.
func (p Properties) Int(name string, otherwise int) int {
	if n, ok := pasted.Whole(p.Text(name)); ok {
		return int(n)
	}
	return otherwise
}

// Float returns a number, or otherwise if the property is missing or is not one.
func (p Properties) Float(name string, otherwise float64) float64 {
	if x, ok := pasted.Number(p.Text(name)); ok {
		return x
	}
	return otherwise
}

// Color returns a colour, or otherwise if the property is missing or is not one.
func (p Properties) Color(name string, otherwise gfx.Color) gfx.Color {
	if c, ok := tiled.ParseColor(p.Text(name)); ok {
		return c
	}
	return otherwise
}
