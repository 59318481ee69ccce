package stage

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

const (
	hookSeconds, outroAfter = 2.8, 0.3
	// overlayOrder is above all that a fight or a show draws.
	overlayOrder = theme.OrderCardText + 10
)

// Heading is a scene's title, and where it goes.
type Heading struct {
	Title string
	Place fmath.Rect
	Theme *theme.Theme
}

// Heading returns the fight's.
func (g *Game) Heading() Heading {
	return Heading{g.stage.Match.Title, g.stage.Heading, g.stage.Theme}
}

// DrawOverlay paints a scene's heading and the channel's marks. Ended is the ticks since the video's end, or less than zero before that.
func (s *Style) DrawOverlay(c *gfx.Canvas, v retake.View, h Heading, ended int) {
	if v.Mode == ThumbnailMode {
		s.drawLogo(c, fmath.V(float64(v.Size.X-20), float64(v.Size.Y-20)), 32)
		return
	}
	s.drawHandle(c, h.Theme)
	text, color := h.Title, h.Theme.Text
	c.Use(h.Theme.Writing(overlayOrder))
	if own := s.ownLine(v.Tick, ended); own != "" {
		text, color = own, theme.Yellow
		c.Use(theme.Interface(overlayOrder))
	}
	s.Write(c, text, h.Place, 20, color)
}

// ownLine returns the hook or the outro, while that takes the title's place.
func (s *Style) ownLine(tick, ended int) string {
	switch {
	case ended >= outroAfter*retake.TickRate:
		return s.Channel.Outro
	case ended < 0 && tick < hookSeconds*retake.TickRate:
		return s.Channel.Hook
	}
	return ""
}

func (s *Style) drawHandle(c *gfx.Canvas, t *theme.Theme) {
	const logo = 16 // px
	at, room, beside := whole(s.Handle.Center()), s.Handle.Size().X, s.Channel.Logo != nil && s.Logo == fmath.Rect{}
	if beside {
		at.X, room = at.X+logo/2+1, room-logo-2
	}
	handle := s.remembered(fitKey{s.Channel.Handle, fmath.V(room, 0), s.smallHandle, s.SmallText}, s.fitLine)[0]
	if beside {
		s.drawLogo(c, at.Sub(fmath.V(math.Floor(s.Width(handle)/2)+logo/2+2, 0)), logo)
	} else {
		s.drawLogo(c, whole(s.Logo.Center()), logo)
	}
	l := t.Writing(overlayOrder)
	l.Outline.Width = 1
	c.Use(l)
	handle.Draw(c, at, gfx.AlignCenter, t.Text)
}

func (s *Style) drawLogo(c *gfx.Canvas, at fmath.Vec, size int) {
	if s.Channel.Logo != nil {
		c.Use(gfx.Layer{Order: overlayOrder, Screen: true})
		c.Sprite(s.Channel.Logo.Sprite(size), at, gfx.SpriteOptions{Anchor: gfx.Center()})
	}
}
