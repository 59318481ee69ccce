package platformer

import (
	"cmp"
	"image"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/kit/gob/art"
)

// The layers, from the back.
const (
	mapOrder = iota - 1
	gobOrder
	heroOrder
)

// Draw draws the maps. Each gob's node draws the gob.
func (s *Stage) Draw(c *gfx.Canvas, v retake.View) {
	c.Clear(s.level.backdrop)
	c.Use(gfx.Layer{Order: mapOrder})
	camera := gfx.Camera{Offset: vec(s.camera).Add(v.Camera), Zoom: v.Zoom}
	seen := image.Rectangle{
		Min: floor(camera.ToWorld(fmath.Vec{}, v.Size)),
		Max: floor(camera.ToWorld(vec(v.Size), v.Size)),
	}.Inset(-1)
	for _, l := range s.level.layers {
		if l.Fade < 1 {
			lag := fmath.V(fmath.Mul(camera.Offset.X, 1-l.Parallax.X), fmath.Mul(camera.Offset.Y, 1-l.Parallax.Y))
			s.drawLayer(c, l, l.Offset.Add(floor(lag)), seen)
		}
	}
}

func (s *Stage) drawLayer(c *gfx.Canvas, l *art.Layer, corner image.Point, seen image.Rectangle) {
	seen = seen.Sub(corner)
	first, last := seen.Min.Sub(l.Reach.Max), seen.Max.Sub(l.Reach.Min)
	for row := max(first.Y/l.Cell.Y, 0); row <= min(last.Y/l.Cell.Y, l.Size.Y-1); row++ {
		for column := max(first.X/l.Cell.X, 0); column <= min(last.X/l.Cell.X, l.Size.X-1); column++ {
			if tile := &l.Tiles[l.Cells[row*l.Size.X+column]]; tile.Picture != nil {
				s.drawLimb(c, tile, corner.Add(image.Pt(column*l.Cell.X, row*l.Cell.Y)), 0, l.Fade)
			}
		}
	}
}

func (g *Gob) draw(c *gfx.Canvas) {
	if g.start.Hero {
		c.Use(gfx.Layer{Order: heroOrder})
	}
	corner := g.canvas()
	for i := range g.pose().Limbs {
		g.stage.drawLimb(c, &g.pose().Limbs[i], corner, cmp.Or(g.state.Palette, g.palette), 0)
	}
}

// drawLimb draws a limb or a tile. One that has a palette of its own keeps it.
func (s *Stage) drawLimb(c *gfx.Canvas, l *art.Limb, corner image.Point, palette int, fade float64) {
	sprite := s.painter.Sprite(l.Picture, cmp.Or(l.Palette, palette), s.frame)
	c.Sprite(sprite, vec(corner.Add(l.Offset)), gfx.SpriteOptions{FlipX: l.FlipX, FlipY: l.FlipY, Fade: fade})
}

func floor(v fmath.Vec) image.Point { return image.Pt(fmath.Floor(v.X), fmath.Floor(v.Y)) }
