package mapdraw

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// View is how a map is seen.
type View struct {
	// Seen holds all of the world that can be seen.
	Seen fmath.Rect
	// Center is the point of the world by which layers with parallax lag.
	Center fmath.Vec
	// Milliseconds is how long tiles have been animated for.
	Milliseconds int64
	// Sprite returns the sprite for a Tile's Picture, or for a Layer's Image. Nil draws nothing.
	Sprite func(picture int) *gfx.Sprite
	// Skip, if set, says which objects not to draw, in place of their own settings.
	Skip func(o *Object) bool
}

// NewView returns what the canvas shows now, through its camera and its transform.
func NewView(c *gfx.Canvas) View {
	back, half := raster.FromPicture(c), Vec(c.Size()).Scale(0.5)
	center, x, y := back.Apply(half), back.X.Scale(half.X+1), back.Y.Scale(half.Y+1)
	reach := fmath.V(math.Abs(x.X)+math.Abs(y.X), math.Abs(x.Y)+math.Abs(y.Y))
	return View{Seen: fmath.Rect{Min: center.Sub(reach), Max: center.Add(reach)}.Grow(1), Center: center}
}

// Draw draws the part of the layer that is seen, unless it is hidden.
func (l *Layer) Draw(c *gfx.Canvas, v *View) {
	if l.Hidden || l.Fade >= 1 {
		return
	}
	// A layer lags by whole pixels of the picture, so that all of it moves at once.
	const rounding = 1e-6
	density := float64(c.Density())
	lag := Times(v.Center.Sub(l.Grid.ParallaxOrigin), fmath.V(1, 1).Sub(l.Parallax)).Scale(density).Add(fmath.V(rounding, rounding))
	origin := Vec(l.Offset).Add(fmath.V(float64(fmath.Floor(lag.X))/density, float64(fmath.Floor(lag.Y))/density))
	if l.Cells != nil {
		l.drawCells(c, v, origin)
	}
	if l.Image != 0 {
		l.drawImage(c, v, origin)
	}
	for i := range l.Objects {
		if o := &l.Objects[i]; v.Skip == nil && !o.Hidden || v.Skip != nil && !v.Skip(o) {
			l.drawObject(c, v, o, origin.Add(o.Position))
		}
	}
}

func (l *Layer) drawCells(c *gfx.Canvas, v *View, origin fmath.Vec) {
	g := l.Grid
	cells := g.Near(v.Seen.Add(origin.Scale(-1)), g.Reach)
	for y := range cells.Dy() {
		for x := range cells.Dx() {
			cell := cells.Min.Add(image.Pt(x, y))
			if g.Leftward {
				cell.X = cells.Max.X - 1 - x
			}
			if g.Upward {
				cell.Y = cells.Max.Y - 1 - y
			}
			tile := g.Shown(l.Cells[g.Index(cell)], v.Milliseconds)
			if tile.Picture == 0 {
				continue
			}
			sprite, o := v.Sprite(tile.Picture), l.options(tile)
			if sprite != nil && sprite.Size() != tile.Box.Size() {
				o.Scale = Over(Vec(tile.Box.Size()), Vec(sprite.Size()))
			}
			c.Sprite(sprite, origin.Add(Vec(g.Corner(cell).Add(tile.Box.Min))), o)
		}
	}
}

func (l *Layer) options(tile *Tile) gfx.SpriteOptions {
	return gfx.SpriteOptions{FlipX: tile.FlipX, FlipY: tile.FlipY, Tint: l.Tint, Fade: l.Fade}
}

func (l *Layer) drawImage(c *gfx.Canvas, v *View, origin fmath.Vec) {
	sprite := v.Sprite(l.Image)
	if sprite == nil {
		return
	}
	// The copies of the picture are the cells of a grid, which has one row or column unless they repeat.
	const far = 1 << 24
	copies := Grid{Area: image.Rect(0, 0, 1, 1), Cell: sprite.Size()}
	if l.RepeatX {
		copies.Area.Min.X, copies.Area.Max.X = -far, far
	}
	if l.RepeatY {
		copies.Area.Min.Y, copies.Area.Max.Y = -far, far
	}
	seen := copies.Near(v.Seen.Add(origin.Scale(-1)), image.Rectangle{Max: copies.Cell})
	if seen.Dx()*seen.Dy() > far { // more copies than any picture has pixels: it is scaled to nothing
		return
	}
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			c.Sprite(sprite, origin.Add(Vec(copies.Corner(image.Pt(x, y)))), gfx.SpriteOptions{Tint: l.Tint, Fade: l.Fade})
		}
	}
}

// drawObject draws an object with its Position at some point.
func (l *Layer) drawObject(c *gfx.Canvas, v *View, o *Object, at fmath.Vec) {
	tile := l.Grid.Shown(o.Tile, v.Milliseconds)
	sprite, options := v.Sprite(tile.Picture), l.options(tile)
	if sprite == nil {
		return
	}
	options.Angle, options.Scale = Radians(o.Degrees), Over(o.Box.Size(), Vec(sprite.Size()))
	options.Fade = 1 - fmath.Mul(1-l.Fade, o.Opacity)
	c.Sprite(sprite, at.Add(o.Box.Min.Turn(fmath.Dir(options.Angle))), options)
}
