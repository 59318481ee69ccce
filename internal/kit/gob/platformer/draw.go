package platformer

import (
	"cmp"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/kit/gob/art"
)

// The layers, from the back.
const (
	mapOrder = iota - 1
	gobOrder
	heroOrder
)

// Draw draws the maps. Each gob's node draws the gob.
func (s *Stage) Draw(c *gfx.Canvas, _ retake.View) { s.level.drawMaps(c, &s.painter, s.frame) }

func (l *Level) drawMaps(c *gfx.Canvas, painter *art.Painter, frame int) {
	c.Clear(l.backdrop)
	c.Use(gfx.Layer{Order: mapOrder})
	view := mapdraw.NewView(c)
	view.Milliseconds = int64(frame) * 1000 / art.FrameRate
	for _, layer := range l.layers {
		view.Sprite = func(picture int) *gfx.Sprite {
			if layer.Pictures[picture] == nil {
				return nil
			}
			return painter.Sprite(layer.Pictures[picture], 0, frame)
		}
		layer.Draw(c, &view)
	}
}

func (g *Gob) draw(c *gfx.Canvas) {
	if g.start.Hero {
		c.Use(gfx.Layer{Order: heroOrder})
	}
	corner := g.canvas()
	for _, l := range g.pose().Limbs {
		// A limb that has a palette of its own keeps it.
		sprite := g.stage.painter.Sprite(l.Picture, cmp.Or(l.Palette, g.state.Palette, g.palette), g.stage.frame)
		c.Sprite(sprite, vec(corner.Add(l.Offset)), gfx.SpriteOptions{FlipX: l.FlipX, FlipY: l.FlipY})
	}
}
