package show

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// table is the columns of one, in px. Numbers end at their column, and the weapon comes last, where a phone allows no text.
type table struct {
	pitch, radius         float64
	size                  int
	name, nameEnd         float64
	score, margin, weapon float64
}

func (d *director) newTable(room fmath.Rect, rows int) table {
	const thinnest = 19
	style := d.show.Style
	t := table{pitch: math.Floor(max(room.Size().Y/float64(rows), thinnest)), size: style.SmallText}
	t.radius, t.margin = min(math.Floor(t.pitch/2)-3, math.Floor(room.Size().X/14)), min(style.Right(room), room.Max.X-30)-2
	if !style.Portrait {
		t.size, t.margin = int(fmath.Clamp(t.pitch/2.6, 10, 18)), room.Max.X-60
	}
	t.name, t.score, t.weapon = room.Min.X+8+t.radius+t.radius, t.margin, (t.margin+room.Max.X)/2
	figures := "00000"
	if d.show.Plan.Format == project.League {
		t.score -= style.Width(stage.Label{Text: "+0000", Size: t.size})
	}
	if d.show.Plan.Format != project.Gauntlet {
		figures = "00"
	}
	t.nameEnd = t.score - style.Width(stage.Label{Text: figures, Size: t.size}) - 2
	return t
}

// drawTable paints a row for each fighter, or for as many as fit, under words that say what ranks them.
func (d *director) drawTable(c *gfx.Canvas, room fmath.Rect) {
	const header = 16 // px
	style, rows, say := d.show.Style, d.rows(), d.show.Plan.Words.Say
	room.Min.Y += header
	t := d.newTable(room, len(rows))
	c.Use(gfx.Layer{Order: theme.OrderPanels, Screen: true})
	score, y := words.Wins, room.Min.Y-header/2
	switch p := d.show.Plan; p.Format {
	case project.Gauntlet:
		score = words.HP
	case project.Heats:
		score = words.Place
	case project.League:
		unit := ""
		if p.Goal.About().ByHP && len(p.Goals) == 0 {
			unit = say(words.HP)
		}
		style.Fit("±"+unit, t.margin-t.score-4, 0).Draw(c, fmath.V(t.margin, y), gfx.AlignRight, theme.Steel)
	}
	style.Fit(say(score), t.score-t.name, 0).Draw(c, fmath.V(t.score, y), gfx.AlignRight, theme.Steel)

	shown, first := min(fmath.Floor(room.Size().Y/t.pitch), len(rows)), 0
	if g, ok := d.schedule.(*gauntlet); ok {
		first = min(max(g.beaten-shown/2, 0), len(rows)-shown)
	}
	for rank, r := range rows {
		// Rows that change places turn over, since sliding would take them through each other.
		// Each starts a little after the one above, so that the table is never blank.
		delay := 0.6 * float64(rank) / float64(len(rows))
		turned, moved := 1.0, fmath.Ramp(delay, delay+0.4, d.moved())
		if rank >= len(d.boards.rows) { // a ladder has gained one
			turned = max(mul(2, moved)-1, 0)
		} else if before := d.boards.rows[rank]; before.fighter != r.fighter {
			turned = math.Abs(mul(2, moved) - 1)
		}
		if moved < 0.5 && rank < len(d.boards.rows) {
			r = d.boards.rows[rank]
		}
		// A gauntlet's runner keeps the top row.
		place := rank
		if rank > 0 {
			place -= first
		}
		if place < min(rank, 1) || place >= shown {
			continue
		}
		c.Push()
		c.Translate(fmath.V(0, room.Min.Y+math.Floor(t.pitch*(float64(place)+0.5))))
		c.Scale(fmath.V(1, turned))
		d.drawRow(c, t, r, fmath.R(room.Min.X, 2-math.Floor(t.pitch/2), room.Size().X, t.pitch-4))
		c.Pop()
	}
}

// drawRow paints one whose middle is at a height of 0.
func (d *director) drawRow(c *gfx.Canvas, t table, r row, box fmath.Rect) {
	side, e := d.show.side(r.fighter), d.show.entrant(r.fighter)
	fill, text := gfx.Mix(side.Color, d.backing(), 0.55), theme.White
	if d.upNext(r.fighter) {
		c.RoundRect(box.Grow(2), 7, theme.Yellow)
	} else if r.out {
		fill, text = gfx.Mix(d.backing(), theme.White, 0.06), gfx.Mix(theme.Steel, theme.Slate, 0.5)
	}
	c.RoundRect(box, 5, fill)
	stage.DrawFace(c, e, fmath.V(box.Min.X+4+t.radius, 0), t.radius, r.out)
	lines := d.show.Style.Wrap(side.Name, fmath.V(t.nameEnd-t.name, box.Size().Y), t.size)
	for i, l := range lines {
		l.Draw(c, fmath.V(t.name, float64((2*i+1-len(lines))*(l.Size+4)/2)), gfx.AlignLeft, text)
	}
	stage.Label{Text: r.score, Size: t.size}.Draw(c, fmath.V(t.score, 0), gfx.AlignRight, text)
	stage.Label{Text: r.margin, Size: t.size}.Draw(c, fmath.V(t.margin, 0), gfx.AlignRight, gfx.Mix(text, fill, 0.25))
	stage.DrawIcon(c, world.Model(e, 0), fmath.V(t.weapon, 0), min(box.Size().Y, box.Max.X-t.margin-4), gfx.Layer{Order: theme.OrderPanels, Screen: true})
}
