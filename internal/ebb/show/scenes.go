package show

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
)

// size returns that of the picture.
func (d *director) size() fmath.Vec {
	return fmath.V(float64(d.show.Style.Size.X), float64(d.show.Style.Size.Y))
}

// pop returns how far something that starts at some seconds into the scene has popped up.
func (d *director) pop(from float64) float64 {
	return fmath.EaseOutBack(fmath.Ramp(from, from+0.3, d.boardTime()))
}

// heading returns that of a scene with no fight in it.
func (d *director) heading(title string) stage.Heading {
	return stage.Heading{Title: title, Place: d.show.Style.BoardHeading, Theme: d.show.themeOf(d.round)}
}

// drawCut opens each scene but the first behind a slanted wipe.
func (d *director) drawCut(c *gfx.Canvas, v retake.View) {
	const seconds, slant = 0.22, 80
	if gone := d.seconds() / seconds; gone < 1 && v.Tick > d.age {
		width, height := float64(v.Size.X), float64(v.Size.Y)
		left := fmath.Lerp(-slant, width, fmath.EaseOut(gone))
		c.Use(gfx.Layer{Order: theme.OrderCardText + 5, Screen: true})
		c.Polygon([]fmath.Vec{{X: left + slant}, {X: width + slant}, {X: width + slant, Y: height}, {X: left, Y: height}}, theme.Ink)
	}
}

// drawPoster shows the whole field, as the thumbnail does.
func (d *director) drawPoster(c *gfx.Canvas, v retake.View) stage.Heading {
	if s := d.show; d.episode != nil {
		m := s.match(d.episode)
		m.Title = s.episodeName()
		s.Style.DrawPoster(c, m, s.themeOf(d.episode.round), uint64(s.Episode))
	} else if v.Mode == stage.ThumbnailMode {
		s.Style.DrawPoster(c, s.billed(), s.themeOf(0), d.run.Seed())
	} else {
		s.Style.DrawBill(c, s.field, s.themeOf(0))
	}
	return d.heading(d.show.field.Title)
}

// drawFinal shows the two who meet.
func (d *director) drawFinal(c *gfx.Canvas, _ retake.View) stage.Heading {
	d.show.Style.DrawBill(c, d.show.match(d.tie), d.show.themeOf(d.round))
	return d.heading(d.show.Plan.Words.Upper(d.tie.name))
}

// feat says what the champion has done.
func (d *director) feat() string {
	w := d.show.Plan.Words
	switch g, ok := d.schedule.(*gauntlet); {
	case ok && g.fallen:
		return w.Name(words.Stops, d.show.side(0).Name)
	case ok && g.beaten > 1:
		return w.Count(words.BeatsAll, g.beaten)
	}
	if l, ok := d.schedule.(*ladder); ok && l.streaks[l.holder] > 1 {
		return w.Count(words.Streak, l.streaks[l.holder])
	}
	return w.Upper(w.Say(words.Champion))
}

func (d *director) drawChampion(c *gfx.Canvas, _ retake.View) stage.Heading {
	s, champion := d.show, d.schedule.champion()
	team, middle := s.side(champion), s.Style.Board.Center()
	stage.DrawRays(c, middle, 0, fmath.Tau, 24, team.Color, theme.White)
	c.Push()
	c.Translate(middle)
	c.Use(theme.Interface(theme.OrderPanels))
	for _, side := range [...]float64{-1, 1} {
		c.Sprite(emoji.Must("🏆", 52), fmath.V(side*82, -56), gfx.SpriteOptions{Anchor: gfx.Center(), Angle: side * 0.2, Scale: gfx.ScaleBy(d.pop(0.4)), Smooth: true})
	}
	c.Scale(gfx.ScaleBy(min(d.pop(0.1), 1.04)))
	s.Style.DrawCard(c, stage.Winner{Name: team.Name, Color: team.Color, Faces: s.faces(champion)}, d.feat())
	c.Pop()
	d.boards.dust.Draw(c, fmath.Rect{Max: d.size()}, s.themeOf(d.round))
	return d.heading(s.field.Title)
}
