package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
)

// Shape is the kind of figure that an object is.
type Shape int

// The shapes. An object that shows a tile or text is a Rectangle.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
)

// Object is something placed in an object layer, or drawn on a tile.
type Object struct {
	ID          int
	Name, Class string
	// Hidden is its own setting, whatever its layer's.
	Hidden bool
	Shape  Shape
	// Position is the point about which it turns, before its layer's offset.
	Position fmath.Vec
	// Size may be zero for a tile, which then has its own.
	Size fmath.Vec
	// Anchor is where Position lies in it, from (0, 0), the top left, to (1, 1).
	Anchor fmath.Vec
	// Degrees is how far it is turned, clockwise.
	Degrees float64
	Opacity float64
	// Points are the corners of a polygon or a polyline, from Position.
	Points []fmath.Vec
	// Tile is the one that it shows, or zero.
	Tile Cell
	// Text is what a text object says.
	Text       string
	Properties Properties
}

func (r *reader) addObjects(l *Layer, docs []objectDocument) error {
	for _, d := range docs {
		o, err := r.object(d, r.name)
		switch {
		case err == nil:
			l.Objects = append(l.Objects, o)
		case l.Hidden || o.Hidden: // as a level may be played without it
			r.warn("the hidden object %d is left out: %v", d.ID, err)
		default:
			return fmt.Errorf("object %d: %w", d.ID, err)
		}
	}
	if !l.Hidden && slices.ContainsFunc(l.Objects, func(o Object) bool { return o.Text != "" && !o.Hidden }) {
		r.warn("the text in layer %.40q is not drawn; hide it, or make it a picture", l.Name)
	}
	return nil
}

// object reads an object of the file from. Even with an error, it tells whether the object is hidden.
func (r *reader) object(d objectDocument, from string) (o Object, err error) {
	if d.Template != "" {
		model, err := r.template(asset.Resolve(from, d.Template))
		if err != nil {
			return Object{Hidden: d.hidden()}, err
		}
		d.inherit(model)
	}
	o = Object{
		ID: d.ID, Name: d.Name, Class: cmp.Or(d.Class, d.Type), Hidden: d.hidden(), Tile: d.GID, Properties: Properties{},
		Position: fmath.V(d.X, d.Y), Size: fmath.V(d.Width, d.Height), Degrees: or(d.Rotation, 0), Opacity: or(d.Opacity, 1),
	}
	if set, id := r.Find(d.GID); d.GID != 0 && set != nil {
		o.Anchor, o.Class = set.anchor(), cmp.Or(o.Class, set.Tiles[id].Class)
		maps.Copy(o.Properties, set.Tiles[id].Properties)
	}
	d.Properties.addTo(o.Properties, from)
	switch {
	case d.Polygon != nil:
		o.Shape = Polygon
		o.Points, err = d.Polygon.points()
	case d.Polyline != nil:
		o.Shape = Polyline
		o.Points, err = d.Polyline.points()
	case d.Text != nil:
		o.Text = d.Text.Text
	case bool(d.Point):
		o.Shape = Point
	case bool(d.Ellipse):
		o.Shape = Ellipse
	case bool(d.Capsule):
		o.Shape = Capsule
	}
	if !near(d.X, d.Y, d.Width, d.Height, o.Degrees, o.Opacity) || slices.ContainsFunc(o.Points, func(p fmath.Vec) bool { return !near(p.X, p.Y) }) {
		err = fmt.Errorf("it is over the limit of %d pixels from the corner", maxPixels)
	}
	return o, err
}

// points reads the list once, as the objects of a template share it.
func (p *pointList) points() ([]fmath.Vec, error) {
	if p.list != nil {
		return p.list, nil
	}
	var list []fmath.Vec
	for pair := range strings.FieldsSeq(p.Text) {
		left, right, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(left, 64)
		y, errY := strconv.ParseFloat(right, 64)
		if errX != nil || errY != nil {
			return nil, fmt.Errorf("its point %d is %.20q, which is not like 3,4", len(list), pair)
		}
		list = append(list, fmath.V(x, y))
	}
	p.list = list
	return list, nil
}

// anchor returns the point by which an object that shows one of the set's tiles is placed.
func (s *TileSet) anchor() fmath.Vec {
	if s.alignment == "" || s.alignment == "unspecified" {
		return fmath.V(0, 1)
	}
	along := func(near, far string) float64 {
		switch {
		case strings.Contains(s.alignment, near):
			return 0
		case strings.Contains(s.alignment, far):
			return 1
		}
		return 0.5
	}
	return fmath.V(along("left", "right"), along("top", "bottom"))
}

// template reads a template's object, with its tile numbered as in the map.
func (r *reader) template(name string) (*objectDocument, error) {
	if model := r.templates[name]; model != nil {
		return model, nil
	}
	if len(r.templates) == maxTemplates {
		return nil, fmt.Errorf("the map is over the limit of %d templates", maxTemplates)
	}
	var doc templateDocument
	if err := decode(r.fsys, name, "template", &doc); err != nil {
		return nil, err
	}
	model := &doc.Object
	if len(model.Properties) > maxInherited {
		return nil, fmt.Errorf("%s is over the limit of %d properties", name, maxInherited)
	}
	if model.GID != 0 {
		file := asset.Resolve(name, doc.TileSet.Source)
		i := slices.IndexFunc(r.TileSets, func(s *TileSet) bool { return strings.EqualFold(s.file, file) })
		if i < 0 {
			return nil, fmt.Errorf("%s shows a tile of %s, which the map lacks; save the map again from Tiled", name, file)
		}
		model.GID = model.GID&^numberMask | Cell(model.GID.Number()-doc.TileSet.FirstGID+r.TileSets[i].First)
	}
	for i := range model.Properties {
		model.Properties[i].from = name
	}
	r.templates[name] = model
	return model, nil
}

// inherit takes from a template whatever the object does not say itself.
func (d *objectDocument) inherit(model *objectDocument) {
	d.Name, d.Class = cmp.Or(d.Name, model.Name), cmp.Or(d.Class, d.Type, model.Class, model.Type)
	d.GID, d.Visible = cmp.Or(d.GID, model.GID), cmp.Or(d.Visible, model.Visible)
	d.Width, d.Height = cmp.Or(d.Width, model.Width), cmp.Or(d.Height, model.Height)
	d.Rotation, d.Opacity = cmp.Or(d.Rotation, model.Rotation), cmp.Or(d.Opacity, model.Opacity)
	d.shapeDocument = cmp.Or(d.shapeDocument, model.shapeDocument)
	d.Properties = slices.Concat(model.Properties, d.Properties)
}
