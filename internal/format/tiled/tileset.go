package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/retake-engine/retake/asset"
)

// TileSet is a picture cut into tiles, or a collection of pictures.
type TileSet struct {
	Name  string
	First int
	// Image is the picture's resolved path. It is empty for a collection.
	Image string
	// Clear is a colour that stands for none, or zero.
	Clear color.NRGBA
	// Stretch makes each tile of a layer as large as its cell.
	Stretch         bool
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
	Frames     []Frame
	// Shapes are those of the collision editor, placed from the picture's top left corner.
	Shapes []Object
}

// Frame is one moment of an animated tile.
type Frame struct {
	TileID int `xml:"tileid,attr"`
	// Duration is in milliseconds. Zero stops the animation there.
	Duration int `xml:"duration,attr"`
}

// Source returns where a tile lies in the set's picture, which is that wide.
func (s *TileSet) Source(id, width int) image.Rectangle {
	pitch := s.Tile.Add(image.Pt(s.Spacing, s.Spacing))
	columns := max((width-s.Margin+s.Spacing)/pitch.X, 1)
	return image.Rectangle{Max: s.Tile}.Add(image.Pt(s.Margin+id%columns*pitch.X, s.Margin+id/columns*pitch.Y))
}

func (r *reader) addTileSets(docs []tileSetDocument) error {
	for _, d := range docs {
		set, from := &TileSet{First: d.FirstGID, Tiles: map[int]Tile{}}, r.name
		if d.Source != "" {
			from, d = asset.Resolve(r.name, d.Source), tileSetDocument{}
			set.file = from
			if err := decode(r.fsys, from, "tileset", &d); err != nil {
				return err
			}
		}
		set.Name, set.Image, set.Clear = d.Name, d.Image.path(from), opaque(cmp.Or(d.Image.Trans, d.TransparentColor))
		set.Stretch = d.TileRenderSize == "grid"
		set.Tile, set.Margin, set.Spacing = image.Pt(d.TileWidth, d.TileHeight), d.Margin, d.Spacing
		set.Offset, set.alignment = image.Pt(d.TileOffset.X, d.TileOffset.Y), d.ObjectAlignment
		if min(set.First, d.TileWidth, d.TileHeight) < 1 || min(d.Margin, d.Spacing) < 0 ||
			max(d.TileWidth, d.TileHeight, d.Margin, d.Spacing, set.Offset.X, set.Offset.Y) > maxSide || min(set.Offset.X, set.Offset.Y) < -maxSide {
			return fmt.Errorf("the tile set %.40q has an impossible first tile, size or spacing; save it again", d.Name)
		}
		if d.FillMode == "preserve-aspect-fit" {
			r.warn("the tile set %.40q is stretched to fit, as the Fill Mode Preserve Aspect Ratio is not supported", d.Name)
		}
		for _, t := range d.Tiles {
			set.Tiles[t.ID] = r.tile(set, from, &t)
		}
		r.TileSets = append(r.TileSets, set)
	}
	slices.SortStableFunc(r.TileSets, func(a, b *TileSet) int { return cmp.Compare(a.First, b.First) })
	return nil
}

func (r *reader) tile(set *TileSet, from string, d *tileDocument) Tile {
	tile := Tile{
		Class: cmp.Or(d.Class, d.Type), Image: d.Image.path(from), Part: image.Rect(d.X, d.Y, d.X+d.Width, d.Y+d.Height),
		Properties: Properties{}, Frames: d.Animation,
	}
	d.Properties.addTo(tile.Properties, from)
	for _, shape := range d.ObjectGroup.Objects {
		o, err := r.object(shape, from)
		if err != nil {
			r.warn("a collision shape of tile %d of %.40q is left out: %v", d.ID, set.Name, err)
			continue
		}
		tile.Shapes = append(tile.Shapes, o)
	}
	return tile
}

// path returns the picture's path, given the file that names it, or "" if there is none.
func (i imageDocument) path(from string) string {
	if i.Source == "" {
		return ""
	}
	return asset.Resolve(from, i.Source)
}
