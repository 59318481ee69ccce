package stage

import (
	"math"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// The winner's card, in px. It is narrow enough for the safe area of a phone.
const cardWidth, cardHeight = 164.0, 124.0

func (v *view) drawBanners(c *gfx.Canvas, tick int) {
	f := v.fight
	c.Use(theme.Interface(theme.OrderCardText))
	title, color := v.title, theme.White
	sudden := strings.ToUpper(v.Words.Say(words.SuddenDeath))
	if f.SuddenDeath() && f.Winner == world.Nobody {
		title, color = []Label{v.Fit(sudden, float64(v.Size().X-14), 14)}, theme.Yellow
		if v.alarmOn(tick) {
			color = theme.Red
		}
	}
	titleY := (v.frame.Min.Y - wallWidth) / 2
	if v.Portrait {
		titleY = (phoneTop + v.top - 1) / 2
	}
	DrawLines(c, title, fmath.V(float64(v.Size().X/2), math.Floor(titleY)), color)

	const countdown, shown = 3, 1.5 // seconds before sudden death, and after it begins
	top := fmath.V(v.frame.Center().X, v.frame.Min.Y+45)
	if v.followed != nil {
		v.Fit(strings.ToUpper(v.Words.Say(words.Replay)), 200, phoneText).Draw(c, v.frame.Min.Add(fmath.V(2, 9)), gfx.AlignLeft, theme.Yellow)
	}
	switch since := float64(tick)/retake.TickRate - f.Match.SuddenDeath; {
	case v.card > 0:
		v.drawCard(c)
	case f.Winner != world.Nobody && !f.Run.Ended():
		v.Fit(v.Words.Say(words.Knockout), 96, 34).Draw(c, v.knockoutAt, gfx.AlignCenter, theme.Yellow)
	case f.Winner != world.Nobody:
	case since >= -countdown && since < 0:
		Number(-fmath.Floor(since), 30).Draw(c, top, gfx.AlignCenter, theme.Red)
	case since >= 0 && since < shown:
		DrawLines(c, v.Wrap(sudden, 150, 26, 2), top, theme.Red)
	case len(v.sides) > 4 && v.followed == nil:
		left := 0
		for i := range v.sides {
			left += min(v.sides[i].Living, 1)
		}
		v.Fit(v.Words.Count(words.Left, left), 200, phoneText).Draw(c, top.Sub(fmath.V(0, 35)), gfx.AlignCenter, theme.Yellow)
	}
}

func (v *view) cardCenter() fmath.Vec {
	return fmath.V(v.frame.Center().X, min(v.frame.Center().Y, v.Safe().Max.Y-cardHeight/2-4))
}

func (v *view) drawCard(c *gfx.Canvas) {
	winner := v.fight.Balls[v.fight.Winner]
	team := &v.Match.Teams[winner.Team]
	c.Push()
	// It grows out of the winner's ball.
	c.Translate(v.camera.ToScreen(winner.At, v.Size()).Lerp(v.cardCenter(), min(v.card, 1)))
	c.Scale(fmath.V(v.card, v.card))
	v.DrawCard(c, v.Match, team, v.Words.Count(words.WinsWith, v.contest.Margin()))
	c.Pop()
}

// DrawCard paints a team, crowned, with its name and a line below that, about the origin.
func (s *Style) DrawCard(c *gfx.Canvas, m *contest.Match, team *world.Team, line string) {
	c.Use(theme.Interface(theme.OrderCard))
	c.RoundRect(fmath.R(-cardWidth/2, -cardHeight/2+24, cardWidth, cardHeight-24), 8, theme.Ink)
	c.RoundRect(fmath.R(-cardWidth/2, 36, cardWidth, 26), 8, team.Color)
	s.Fit(line, cardWidth-8, phoneText).Draw(c, fmath.V(0, 49), gfx.AlignCenter, theme.InkOn(team.Color))
	s.Fit(team.Name, cardWidth-12, 20).Draw(c, fmath.V(0, 17), gfx.AlignCenter, theme.White)

	c.Use(theme.Interface(theme.OrderCardText))
	faces := distinct(m, team, 4)
	radius := min(32, cardWidth/float64(2*len(faces)))
	c.Push()
	c.Translate(fmath.V(-radius*float64(len(faces)-1), -36))
	for _, i := range faces {
		world.Pen{Canvas: c, Zoom: 1}.Ball(&m.Entrants[i], radius, 0)
		DrawCrown(c, radius)
		c.Translate(fmath.V(2*radius, 0))
	}
	c.Pop()
}

// DrawCrown crowns a ball at the origin.
func DrawCrown(c *gfx.Canvas, radius float64) {
	c.Sprite(emoji.Must("👑", fmath.Round(radius)), fmath.V(radius*0.3, -radius*0.8), gfx.SpriteOptions{Anchor: fmath.V(0.5, 0.9), Angle: 0.3, Smooth: true})
}

// distinct returns up to so many of a team's balls, leaving out copies.
func distinct(m *contest.Match, team *world.Team, most int) (balls []int) {
	for _, i := range team.Members {
		if m.Entrants[i].Copy == 0 && len(balls) < most {
			balls = append(balls, i)
		}
	}
	return balls
}
