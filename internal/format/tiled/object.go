package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
)

// Object is something placed in an object layer.
type Object struct {
	ID          int
	Name, Class string
	// Corner is its top left corner, in pixels.
	Corner     image.Point
	Properties Properties
}

func (r *reader) addObjects(l Layer, docs []objectDocument) error {
	for _, d := range docs {
		if d.Template != "" {
			model, err := r.template(asset.Resolve(r.name, d.Template))
			if err != nil {
				return fmt.Errorf("object %d: %w", d.ID, err)
			}
			d.inherit(model)
		}
		if d.hidden() {
			continue
		}
		o := Object{ID: d.ID, Name: d.Name, Class: cmp.Or(d.Class, d.Type), Properties: Properties{}}
		x, y := d.X+l.OffsetX, d.Y+l.OffsetY
		if set, id := r.Find(d.GID); d.GID != 0 && set != nil {
			left, top := set.anchor(d.Width, d.Height)
			x, y = x-left, y-top
			o.Class = cmp.Or(o.Class, set.Tiles[id].Class)
			maps.Copy(o.Properties, set.Tiles[id].Properties)
		}
		if !near(x, y) {
			return fmt.Errorf("object %d is over the limit of %d pixels from the corner", d.ID, maxPixels)
		}
		o.Corner = image.Pt(int(math.Round(x)), int(math.Round(y)))
		d.Properties.addTo(o.Properties)
		r.Objects = append(r.Objects, o)
	}
	return nil
}

// anchor returns the point by which an object that shows one of the set's tiles is placed.
func (s *TileSet) anchor(width, height float64) (x, y float64) {
	if s.alignment == "" || s.alignment == "unspecified" {
		return 0, height
	}
	along := func(near, far string, length float64) float64 {
		switch {
		case strings.Contains(s.alignment, near):
			return 0
		case strings.Contains(s.alignment, far):
			return length
		}
		return float64(length / 2)
	}
	return along("left", "right", width), along("top", "bottom", height)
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
		model.GID = Cell(model.GID.Number() - doc.TileSet.FirstGID + r.TileSets[i].First)
	}
	r.templates[name] = model
	return model, nil
}

// inherit takes from a template whatever the object does not say itself.
func (d *objectDocument) inherit(model *objectDocument) {
	d.Name, d.Class = cmp.Or(d.Name, model.Name), cmp.Or(d.Class, d.Type, model.Class, model.Type)
	d.GID, d.Visible = cmp.Or(d.GID, model.GID), cmp.Or(d.Visible, model.Visible)
	d.Width, d.Height = cmp.Or(d.Width, model.Width), cmp.Or(d.Height, model.Height)
	d.Properties = slices.Concat(model.Properties, d.Properties)
}
