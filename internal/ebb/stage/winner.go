package stage

import (
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// The winner's card, in px. It is narrow enough for the safe area of a phone.
const cardWidth, cardHeight = 164.0, 124.0

// drawWinner paints the card, which grows out of the winner's ball.
func (v *view) drawWinner(c *gfx.Canvas) {
	winner := v.fight.Balls[v.fight.Winner]
	size := fmath.V(cardWidth, cardHeight).Scale(v.card)
	at := v.fx.Camera.ToScreen(winner.At, v.Size).Lerp(v.frame.Center(), min(v.card, 1))
	c.Push()
	c.Translate(whole(v.keep(around(at, size), v.frame).Center()))
	c.Scale(gfx.ScaleBy(v.card))
	var faces []*world.Entrant
	for _, b := range v.members(winner.Team) {
		faces = append(faces, b.Def)
	}
	end := v.contest.Ending()
	v.DrawCard(c, Winner{v.teamName(winner.Team), v.Match.Teams[winner.Team].Color, faces, end.Lost}, v.Channel.Words.Count(end.Feat, end.Number))
	c.Pop()
}

// Winner is whom a card shows.
type Winner struct {
	Name  string
	Color gfx.Color
	Faces []*world.Entrant
	// Lost leaves the crown off.
	Lost bool
}

// DrawCard paints a team, crowned, with its name and a line below that, about the origin.
func (s *Style) DrawCard(c *gfx.Canvas, team Winner, line string) {
	c.Use(theme.Interface(theme.OrderCard))
	c.RoundRect(fmath.R(-cardWidth/2, -cardHeight/2+24, cardWidth, cardHeight-24), 8, theme.Ink)
	c.RoundRect(fmath.R(-cardWidth/2, 36, cardWidth, 26), 8, team.Color)
	s.Fit(line, cardWidth-8, phoneText).Draw(c, fmath.V(0, 49), gfx.AlignCenter, theme.InkOn(team.Color))
	s.Fit(team.Name, cardWidth-12, 20).Draw(c, fmath.V(0, 17), gfx.AlignCenter, theme.White)

	c.Use(theme.Interface(theme.OrderCardText))
	faces := team.Faces[:min(len(team.Faces), 4)]
	radius := min(32, cardWidth/float64(2*len(faces)))
	c.Push()
	c.Translate(fmath.V(-radius*float64(len(faces)-1), -36))
	for _, e := range faces {
		world.Pen{Canvas: c, Zoom: 1}.Ball(e, radius, 0)
		if !team.Lost {
			drawCrown(c, radius)
		}
		c.Translate(fmath.V(2*radius, 0))
	}
	c.Pop()
}

// drawCrown crowns a ball at the origin.
func drawCrown(c *gfx.Canvas, radius float64) {
	c.Sprite(emoji.Must("👑", fmath.Round(radius)), fmath.V(radius*0.3, -radius*0.8), gfx.SpriteOptions{Anchor: fmath.V(0.5, 0.9), Angle: 0.3, Smooth: true})
}
