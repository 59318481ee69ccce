package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"maps"

	"github.com/retake-engine/retake/fmath"
)

// Kind says what a layer holds.
type Kind int

// The kinds of layer.
const (
	TileLayer Kind = iota
	ObjectLayer
	ImageLayer
)

// Layer is one layer, with the settings of the groups that it is in worked into its own.
type Layer struct {
	Kind        Kind
	Name, Class string
	Hidden      bool
	Opacity     float64
	// Tint multiplies its colours. White changes nothing.
	Tint   color.NRGBA
	Offset fmath.Vec
	// Parallax is how fast it scrolls, with 1 for as fast as the view.
	Parallax   fmath.Vec
	Properties Properties

	// Cells fills the map's Area, row by row.
	Cells []Cell

	// Objects are in the order of the file.
	Objects []Object
	// TopDown draws them by their Y, and not in that order.
	TopDown bool

	// Image is the resolved path of an image layer's picture, if it has one.
	Image string
	// Clear is a colour of Image that stands for none, or zero.
	Clear            color.NRGBA
	RepeatX, RepeatY bool
}

// addLayers adds the children of a group.
func (r *reader) addLayers(docs []layerDocument, group *Layer, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("the groups are over the limit of %d deep", maxDepth)
	}
	for i := range docs {
		d := &docs[i]
		l, kind := group.child(d, r.name), cmp.Or(d.XMLName.Local, d.Type)
		if d.Mode != "" && d.Mode != "normal" && !l.Hidden {
			r.warn("layer %.40q is blended normally, as the mode %.20q is not supported", d.Name, d.Mode)
		}
		var err error
		switch {
		case !near(l.Opacity, l.Offset.X, l.Offset.Y, l.Parallax.X, l.Parallax.Y):
			err = errors.New("its offset, parallax or opacity is out of range")
		case kind != "group":
			err = r.addLayer(l, kind, d)
		default:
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

func (r *reader) addLayer(l *Layer, kind string, d *layerDocument) (err error) {
	switch kind {
	case "layer", "tilelayer":
		if len(r.chunks) == maxLayers {
			return errTooManyCells()
		}
		var chunks []chunk
		chunks, err = r.readChunks(d)
		r.chunks = append(r.chunks, chunks)
	case "objectgroup":
		l.Kind, l.TopDown = ObjectLayer, d.DrawOrder != "index"
		err = r.addObjects(l, d.Objects)
	case "imagelayer":
		l.Kind, l.Image, l.Clear = ImageLayer, d.Image.path(r.name), opaque(cmp.Or(d.Image.Trans, d.TransparentColor))
		l.RepeatX, l.RepeatY = d.RepeatX, d.RepeatY
	case "editorsettings", "properties":
		return nil
	default:
		r.warn("%.40q is left out, as %.20q is no kind of layer that is known", d.Name, kind)
		return nil
	}
	r.Layers = append(r.Layers, l)
	return err
}

// child returns a layer of the group, as yet empty.
func (group *Layer) child(d *layerDocument, from string) *Layer {
	l := &Layer{
		Name: d.Name, Class: d.Class, Hidden: group.Hidden || d.hidden(), Opacity: group.Opacity * or(d.Opacity, 1),
		Offset: group.Offset.Add(fmath.V(d.OffsetX, d.OffsetY)), Tint: group.Tint, Properties: Properties{},
		Parallax: fmath.V(group.Parallax.X*or(d.ParallaxX, 1), group.Parallax.Y*or(d.ParallaxY, 1)),
	}
	if tint, ok := ParseColor(d.TintColor); ok {
		times := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
		l.Tint = color.NRGBA{R: times(l.Tint.R, tint.R), G: times(l.Tint.G, tint.G), B: times(l.Tint.B, tint.B), A: times(l.Tint.A, tint.A)}
	}
	maps.Copy(l.Properties, group.Properties)
	propertyList(d.Properties).addTo(l.Properties, from)
	return l
}
