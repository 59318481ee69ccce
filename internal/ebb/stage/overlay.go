package stage

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

const (
	hookSeconds = 2.8
	// overlayOrder is above all that a fight or a show draws.
	overlayOrder = theme.OrderCardText + 10
)

// Overlay is a channel laid out for one style of picture.
type Overlay struct {
	logo        picture.Picture
	style       *Style
	handle      Label
	hook, outro []Label
}

// Lay fits a channel's lines to the style.
func (s *Style) Lay(ch *project.Channel) *Overlay {
	// In an upright picture they are in the lower half, where the right edge is covered.
	width := 212.0
	if s.Portrait {
		width = 160
	}
	o := &Overlay{logo: ch.Logo, style: s, handle: s.Fit(ch.Handle, width-20, 0)}
	if ch.Hook != "" {
		o.hook = s.Wrap(ch.Hook, width, 15, 4)
	}
	if ch.Outro != "" {
		o.outro = s.Wrap(ch.Outro, width, 12, 3)
	}
	return o
}

// Draw paints it over a frame. Ended is the ticks since the video's end, or less than zero before that.
func (o *Overlay) Draw(c *gfx.Canvas, v retake.View, ended int) {
	if v.Mode == ThumbnailMode {
		o.drawLogo(c, fmath.V(float64(v.Size.X-26), float64(v.Size.Y-26)), 40)
		return
	}
	at := fmath.V(float64(v.Size.X/2), o.style.Safe().Max.Y-4)
	if !o.style.Portrait {
		at.Y -= 10
	}
	if ended < 0 || o.outro == nil {
		o.drawMark(c, at.Sub(fmath.V(0, 6)))
	}
	if left := hookSeconds - float64(v.Tick)/retake.TickRate; left > 0 && ended < 0 {
		drawCaption(c, o.hook, at.Sub(fmath.V(0, 22)), fmath.Ramp(0, 0.2, left))
	} else if ended >= 0 {
		drawCaption(c, o.outro, at, fmath.Ramp(0.3, 0.55, float64(ended)/retake.TickRate))
	}
}

// drawMark paints the logo and the handle faintly, about a point.
func (o *Overlay) drawMark(c *gfx.Canvas, at fmath.Vec) {
	const logo = 18 // px
	width := o.style.Width(o.handle)
	if o.logo != nil {
		at.X += logo / 2
		o.drawLogo(c, at.Sub(fmath.V(math.Floor(width/2)+logo/2+2, 0)), logo)
	}
	c.Use(gfx.Layer{Order: overlayOrder, Screen: true})
	o.handle.Draw(c, at, gfx.AlignCenter, gfx.Fade(theme.White, 0.42))
}

func (o *Overlay) drawLogo(c *gfx.Canvas, at fmath.Vec, size float64) {
	if o.logo != nil {
		c.Use(gfx.Layer{Order: overlayOrder, Screen: true})
		c.Sprite(o.logo.Sprite(int(size)), at, gfx.SpriteOptions{Anchor: gfx.Center()})
	}
}

// drawCaption paints lines on a white card that stands on a point, and has popped up from 0 to 1.
func drawCaption(c *gfx.Canvas, lines []Label, foot fmath.Vec, pop float64) {
	if lines == nil || pop == 0 {
		return
	}
	size := fmath.V(0, float64(len(lines)*(lines[0].Size*4/3+1)+8))
	for _, l := range lines {
		size.X = max(size.X, float64(gfx.TextWidth(l.Text, gfx.TextOptions{Size: l.Size, Font: c.Font()})+10))
	}
	c.Push()
	c.Translate(foot.Sub(fmath.V(0, math.Floor(size.Y/2))))
	c.Scale(fmath.V(1, 1).Scale(fmath.EaseOutBack(pop)))
	c.Use(theme.Interface(overlayOrder))
	c.RoundRect(fmath.Rect{Min: size.Scale(-0.5), Max: size.Scale(0.5)}, 6, theme.White)
	c.Use(gfx.Layer{Order: overlayOrder + 1, Screen: true})
	DrawLines(c, lines, fmath.Vec{}, theme.Ink)
	c.Pop()
}
