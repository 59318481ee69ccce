package show

import (
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// size returns that of the picture.
func (d *director) size() fmath.Vec {
	return fmath.V(float64(d.show.Style.Size().X), float64(d.show.Style.Size().Y))
}

// pop returns how far something that starts at some seconds into the scene has popped up.
func (d *director) pop(from float64) float64 {
	return fmath.EaseOutBack(fmath.Ramp(from, from+0.3, d.seconds()))
}

// drawHeading paints some lines at the top of the picture, and returns where they end.
func (d *director) drawHeading(c *gfx.Canvas, text string, size, lines int, color gfx.Color) float64 {
	style := d.show.Style
	labels := style.Wrap(text, d.size().X-16, size, lines)
	half := float64(len(labels) * (labels[0].Size*4/3 + 1) / 2)
	c.Use(theme.Interface(theme.OrderCardText))
	stage.DrawLines(c, labels, fmath.V(d.size().X/2, style.Safe().Min.Y+2+half), color)
	return style.Safe().Min.Y + 2 + half + half
}

// drawFace paints a fighter's ball about a point. One that is out is greyed.
func (d *director) drawFace(c *gfx.Canvas, fighter int, at fmath.Vec, radius float64, out bool) {
	c.Push()
	c.Translate(at)
	if (world.Pen{Canvas: c, Zoom: 1}).Ball(d.show.entrant(fighter), radius, 0); out {
		c.Circle(fmath.Vec{}, radius, gfx.Fade(theme.Ink, 0.68))
	}
	c.Pop()
}

// drawOpening brings the fighters on one by one, under the title.
func (d *director) drawOpening(c *gfx.Canvas, _ retake.View) {
	size, t, count := d.size(), d.show.themeOf(0), len(d.show.Plan.Entries)
	stage.DrawRays(c, size.Scale(0.5), 0, fmath.Tau, 24, t.Backdrop, theme.Ink)
	top := d.drawHeading(c, d.show.field.Title, 26, 3, theme.Yellow) + 8
	room := fmath.Rect{Min: fmath.V(10, top), Max: fmath.V(size.X-10, min(size.Y-10, 420))}
	places, radius := stage.Grid(count, room)
	c.Use(theme.Interface(theme.OrderCard))
	for i, at := range places {
		c.Push()
		c.Translate(at)
		// The first is there from the first frame, which is the one that a feed shows.
		c.Scale(gfx.ScaleBy(d.pop(1.2*float64(i)/float64(count) - 0.3)))
		d.drawFace(c, i, fmath.Vec{}, radius, false)
		c.Pop()
	}
}

// drawFinal is a poster of the two who meet, which slams into place.
func (d *director) drawFinal(c *gfx.Canvas, _ retake.View) {
	m, t := d.show.match(d.tie), d.show.themeOf(d.round)
	m.Title = strings.ToUpper(d.tie.name)
	c.Push()
	c.Translate(d.size().Scale(0.5))
	c.Scale(gfx.ScaleBy(fmath.Lerp(1.5, 1, fmath.EaseOut(fmath.Ramp(0, 0.35, d.seconds())))))
	c.Translate(d.size().Scale(-0.5))
	d.show.Style.DrawPoster(c, m, &t, 2)
	c.Pop()
}

func (d *director) drawChampion(c *gfx.Canvas, _ retake.View) {
	s, size := d.show, d.size()
	team := s.side(d.schedule.champion())
	middle := fmath.V(size.X/2, min((size.Y+16)/2, 232))
	stage.DrawRays(c, middle, 0, fmath.Tau, 24, team.Color, theme.White)
	d.drawHeading(c, s.field.Title, 20, 2, theme.White)
	c.Push()
	c.Translate(middle)
	c.Use(theme.Interface(theme.OrderPanels))
	for _, side := range [...]float64{-1, 1} {
		c.Sprite(emoji.Must("🏆", 52), fmath.V(side*82, -56), gfx.SpriteOptions{Anchor: gfx.Center(), Angle: side * 0.2, Scale: gfx.ScaleBy(d.pop(0.4)), Smooth: true})
	}
	c.Scale(gfx.ScaleBy(d.pop(0.1)))
	s.Style.DrawCard(c, s.field, team, strings.ToUpper(s.Plan.Words.Say(words.Champion)))
	c.Pop()
	d.boards.dust.Draw(c, fmath.Rect{Max: size})
}
