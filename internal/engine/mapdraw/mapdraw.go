// Package mapdraw lays out and draws tile maps, for package tilemap and for the
// GobScript kit. It says which picture goes where, and leaves it to its caller
// to make sprites of the pictures, as the kit's change with its palettes.
//
// It imports gfx, raster and the reader of Tiled's files.
package mapdraw

import (
	"image"
	"image/color"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/tiled"
)

// Grid is what the layers of a map share.
type Grid struct {
	// Area is in cells.
	Area image.Rectangle
	// Cell is the size of a cell, in pixels.
	Cell image.Point
	// Tiles starts with the empty tile.
	Tiles []Tile
	// Reach is the rectangle, from a cell's corner, that holds every tile.
	Reach image.Rectangle
	// Leftward and Upward say in which order cells are drawn.
	Leftward, Upward bool
	// ParallaxOrigin is where the view's centre is when no layer lags.
	ParallaxOrigin fmath.Vec
}

// Index returns where a cell of the Area is in a layer's Cells.
func (g *Grid) Index(cell image.Point) int {
	return (cell.Y-g.Area.Min.Y)*g.Area.Dx() + cell.X - g.Area.Min.X
}

// Corner returns the top left pixel of a cell.
func (g *Grid) Corner(cell image.Point) image.Point {
	return image.Pt(cell.X*g.Cell.X, cell.Y*g.Cell.Y)
}

// Near returns the cells of the Area from which something that lies within reach of a cell's corner may touch r.
func (g *Grid) Near(r fmath.Rect, reach image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: g.CellAt(r.Min.Sub(Vec(reach.Max))), Max: g.CellAt(r.Max.Sub(Vec(reach.Min))).Add(image.Pt(1, 1))}.Intersect(g.Area)
}

// CellAt returns the cell that holds a point.
func (g *Grid) CellAt(p fmath.Vec) image.Point {
	return image.Pt(fmath.Floor(p.X/float64(g.Cell.X)), fmath.Floor(p.Y/float64(g.Cell.Y)))
}

// Tile is a tile as a cell shows it.
type Tile struct {
	// Picture is a number for the caller to make a sprite of. Zero is none.
	Picture int
	// Box is what it covers, from its cell's top left corner.
	Box          image.Rectangle
	FlipX, FlipY bool
	// Source is its number and flips in a Tiled map.
	Source tiled.Cell
	frames []frame
}

// frame is one moment of an animated tile.
type frame struct {
	tile uint32
	// until is the millisecond at which it ends.
	until int64
}

// Shown returns the tile that stands for another at some millisecond.
func (g *Grid) Shown(index uint32, milliseconds int64) *Tile {
	tile := &g.Tiles[index]
	if len(tile.frames) == 0 {
		return tile
	}
	milliseconds %= tile.frames[len(tile.frames)-1].until
	i := 0
	for tile.frames[i].until <= milliseconds {
		i++
	}
	return &g.Tiles[tile.frames[i].tile]
}

// Layer is tiles, objects or a picture to draw.
type Layer struct {
	Grid   *Grid
	Hidden bool
	Fade   float64
	// Tint multiplies its colours, unless it is zero.
	Tint   gfx.Color
	Offset image.Point
	// Parallax is how fast it scrolls, with 1 for as fast as the view.
	Parallax fmath.Vec

	// Cells holds indexes into the grid's Tiles, row by row. It is nil in other kinds of layer.
	Cells []uint32
	// Objects are in the order of drawing.
	Objects []Object
	// Image is the picture of an image layer. Zero is none.
	Image            int
	RepeatX, RepeatY bool
}

// Object is an object that shows a tile.
type Object struct {
	*tiled.Object
	// Index is its place among all the objects of its layer in the file.
	Index int
	// Tile is an index into the grid's Tiles.
	Tile uint32
	// Box is what it covers before it is turned, from its Position.
	Box fmath.Rect
}

// File is an image that a map names.
type File struct {
	Name string
	// Clear is a colour that stands for none, or zero.
	Clear  color.NRGBA
	Pixels *image.NRGBA
}

// Picture is a part of a file.
type Picture struct {
	// File is an index into the map's Files.
	File int
	Part image.Rectangle
	// Transposed swaps its rows with its columns.
	Transposed bool
}

// Size returns the picture's size, once it is transposed.
func (p Picture) Size() image.Point {
	if p.Transposed {
		return image.Pt(p.Part.Dy(), p.Part.Dx())
	}
	return p.Part.Size()
}

// Vec converts a point.
func Vec(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }

// Rect converts a rectangle.
func Rect(r image.Rectangle) fmath.Rect { return fmath.Rect{Min: Vec(r.Min), Max: Vec(r.Max)} }

// Times multiplies two vectors, axis by axis.
func Times(a, b fmath.Vec) fmath.Vec { return fmath.V(fmath.Mul(a.X, b.X), fmath.Mul(a.Y, b.Y)) }

// Over divides a vector by another, axis by axis.
func Over(a, b fmath.Vec) fmath.Vec { return fmath.V(a.X/b.X, a.Y/b.Y) }

// Radians converts an object's angle.
func Radians(degrees float64) float64 { return fmath.Mul(degrees/360, fmath.Tau) }
