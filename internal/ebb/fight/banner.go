package fight

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// The winner's card, in px. It is narrow enough for the safe area of a phone.
const cardWidth, cardHeight = 160.0, 118.0

func (s *show) drawInterface(c *gfx.Canvas, tick int) {
	f := s.fight
	for _, b := range f.fighters {
		s.drawPanel(c, b)
	}
	c.Use(theme.Interface(theme.OrderCardText))
	title, color := f.stage.labels().title, theme.White
	if f.suddenDeath() && f.winner == nobody {
		title, color = label{"SUDDEN DEATH", 15}, theme.Yellow
		if f.alarmOn(tick) {
			color = theme.Red
		}
	}
	title.draw(c, fmath.V(float64(f.stage.Size.X/2), f.stage.titleTop+7), gfx.AlignCenter, color)

	const countdown, shown = 3, 1.5 // seconds before sudden death, and after it begins
	middle := f.stage.camera.ToScreen(arena().Center(), f.stage.Size)
	switch since := float64(tick)/retake.TickRate - f.rules.SuddenDeath; {
	case s.card > 0:
		s.drawCard(c, middle)
	case f.winner != nobody && !f.run.Ended():
		label{"K.O.", 34}.draw(c, s.knockoutAt, gfx.AlignCenter, theme.Red)
	case f.winner != nobody:
	case since >= -countdown && since < 0:
		label{fmt.Sprint(-fmath.Floor(since)), 30}.draw(c, middle.Sub(fmath.V(0, 66)), gfx.AlignCenter, theme.Red)
	case since >= 0 && since < shown:
		c.Text("SUDDEN\nDEATH", middle.Sub(fmath.V(0, 70)), gfx.TextOptions{Size: 22, Align: gfx.AlignCenter, Color: theme.Red})
	}
}

func (s *show) drawCard(c *gfx.Canvas, middle fmath.Vec) {
	f := s.fight
	winner := f.fighters[f.winner]
	team := f.stage.Match.Teams[winner.def.Team]
	c.Push()
	c.Translate(middle)
	c.Scale(fmath.V(s.card, s.card))
	c.Use(theme.Interface(theme.OrderCard))
	c.RoundRect(fmath.R(-cardWidth/2, -cardHeight/2+22, cardWidth, cardHeight-22), 8, theme.Ink)
	c.RoundRect(fmath.R(-cardWidth/2, 33, cardWidth, 26), 8, team.Color)
	left := 0
	for _, i := range team.Members {
		left += f.fighters[i].hp
	}
	label{fmt.Sprintf("wins with %d HP", left), phoneText}.draw(c, fmath.V(0, 46), gfx.AlignCenter, inkOn(team.Color))
	f.stage.labels().winners[winner.def.Team].draw(c, fmath.V(0, 14), gfx.AlignCenter, theme.White)

	c.Use(theme.Interface(theme.OrderCardText))
	count := float64(len(team.Members))
	radius := min(30, cardWidth/count/2)
	c.Translate(fmath.V(-radius*(count-1), -38))
	for _, i := range team.Members {
		drawBall(c, f.fighters[i], radius, 1, 0)
		c.Sprite(emoji.Must("👑", fmath.Round(radius)), fmath.V(radius*0.3, -radius*0.8), gfx.SpriteOptions{Anchor: fmath.V(0.5, 0.9), Angle: 0.3, Smooth: true})
		c.Translate(fmath.V(2*radius, 0))
	}
	c.Pop()
}
