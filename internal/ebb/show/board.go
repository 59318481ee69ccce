package show

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
)

// A board first shows how things stood, then moves to how they stand, then points at what comes next. These are seconds.
const moveFrom, moveTo, nextFrom = 0.35, 1.1, 1.2

// boards holds how things stood before the last fight, for the board to move on from.
type boards struct {
	dust   *effect.System
	rows   []row
	places [][]int
}

// row is one fighter's line in a table.
type row struct {
	fighter int
	// score ranks it, and margin parts those who are level.
	score, margin string
	out           bool
}

func (b *boards) note(d *director) {
	if b.rows, b.places = d.rows(), nil; d.bracket() != nil {
		for _, round := range d.bracket().places {
			b.places = append(b.places, slices.Clone(round))
		}
	}
}

func (d *director) bracket() *knockout {
	k, _ := d.schedule.(*knockout)
	return k
}

// rows returns the table of a format that has one.
func (d *director) rows() (rows []row) {
	switch s := d.schedule.(type) {
	case *league:
		for _, i := range s.table() {
			rows = append(rows, row{i, strconv.Itoa(s.points[i]), signed(s.margins[i]), false})
		}
	case *series:
		for i, wins := range s.tie.wins {
			rows = append(rows, row{i, strconv.Itoa(wins), "", false})
		}
		if len(rows) > 2 {
			slices.SortStableFunc(rows, func(a, b row) int { return s.tie.wins[b.fighter] - s.tie.wins[a.fighter] })
		}
	case *heats:
		for place, i := range s.order {
			rows = append(rows, row{i, strconv.Itoa(place + 1), "", place >= s.left})
		}
	case *ladder:
		// Those who are still to come after the next are left out, so that adding more changes no episode.
		for i, wins := range s.streaks[:min(s.played+2, len(s.streaks))] {
			rows = append(rows, row{i, strconv.Itoa(wins), "", i != s.holder && i <= s.played})
		}
		rank := func(r row) int {
			if !r.out {
				return math.MaxInt32 - r.fighter
			}
			return s.streaks[r.fighter]
		}
		slices.SortStableFunc(rows, func(a, b row) int { return rank(b) - rank(a) })
	case *gauntlet:
		rows = append(rows, row{0, stage.Short(s.plan.FullHP(d.show.sides[0]) - s.wounds), "", s.fallen})
		for i := 1; i <= s.ties(); i++ {
			if beaten := i <= s.beaten; beaten {
				rows = append(rows, row{i, "0", "", true})
			} else {
				rows = append(rows, row{i, stage.Short(s.plan.FullHP(d.show.sides[i])), "", false})
			}
		}
	}
	return rows
}

func signed(n int) string {
	if n > 0 {
		return "+" + stage.Short(n)
	}
	return stage.Short(n)
}

// boardTime is the seconds of a board, which run faster in a quick show.
func (d *director) boardTime() float64 {
	return mul(d.seconds(), min(boardSeconds/d.show.pace.board, 1.6))
}

// moved returns how far the board has gone from the old standings to the new.
func (d *director) moved() float64 {
	return fmath.EaseInOut(fmath.Ramp(moveFrom, moveTo, d.boardTime()))
}

// upNext reports whether a fighter is in the next fight, once the board has come to that.
func (d *director) upNext(fighter int) bool {
	return d.tie != nil && d.tie.places <= 1 && d.boardTime() >= nextFrom && slices.Contains(d.tie.fighters, fighter)
}

func (d *director) drawBoard(c *gfx.Canvas, v retake.View) stage.Heading {
	s, t := d.show, d.show.themeOf(d.round)
	room := s.Style.Board
	s.Style.Sky(t, room.Max.Y+6).Draw(c, float64(v.Tick)/retake.TickRate)
	title, billing := s.field.Title, ""
	if next := d.tie; next != nil && d.boardTime() >= nextFrom {
		if title, billing = next.name, d.billing(); d.episodeIsOver() {
			title = s.Plan.Words.Name(words.Next, title)
		}
	}
	c.Use(theme.Interface(theme.OrderCardText))
	s.Style.Write(c, billing, s.Style.Billing, 14, theme.Yellow)
	switch {
	case d.bracket() != nil:
		if s.Style.Portrait { // it has no text, so it may go where a phone allows none
			room = fmath.Rect{Min: fmath.V(5, room.Min.Y), Max: d.size().Sub(fmath.V(5, 30))}
		}
		d.drawBacking(c, room)
		d.drawBracket(c, room.Grow(-2))
	case s.Plan.Format == project.Series && len(s.sides) == 2:
		d.drawBacking(c, room)
		d.drawScore(c, room)
	default:
		d.drawBacking(c, room)
		d.drawTable(c, room.Grow(-3))
	}
	return d.heading(title)
}

// billing says who fights next, or for what.
func (d *director) billing() string {
	s, t := d.show, d.tie
	if t.places > 1 {
		return s.Plan.Words.Cut(len(t.fighters) - t.places)
	}
	if len(t.fighters) > 2 || s.Plan.Format == project.Series {
		return s.Plan.Words.Count(words.FirstTo, s.Plan.FirstTo)
	}
	between := s.Plan.Words.Say(words.Versus)
	if slices.Max(t.wins) > 0 {
		between = fmt.Sprintf("%d–%d", t.wins[0], t.wins[1])
	}
	return words.Join(" "+between+" ", s.side(t.fighters[0]).Name, s.side(t.fighters[1]).Name)
}

// backing returns the colour that a board stands on. It is dark whatever the theme, for the fighters' own colours to show.
func (d *director) backing() gfx.Color {
	if panel := d.show.themeOf(d.round).Panel; theme.InkOn(panel) == theme.White {
		return panel
	}
	return theme.Ink
}

func (d *director) drawBacking(c *gfx.Canvas, room fmath.Rect) {
	c.Use(theme.Interface(theme.OrderBackdrop))
	c.RoundRect(room, 8, d.backing())
}

// drawScore paints a series of two: their faces, and the score in large figures.
func (d *director) drawScore(c *gfx.Canvas, room fmath.Rect) {
	style, apart := d.show.Style, min(room.Size().X/4, 90)
	figures := room.Max.Y - math.Floor(room.Size().Y/5)
	for i, now := range d.rows() {
		at := fmath.V(room.Center().X+mul(apart, float64(2*i-1)), room.Center().Y-29)
		c.Use(theme.Interface(theme.OrderCard))
		stage.DrawFace(c, d.show.entrant(i), at, 40, false)
		c.Use(theme.Interface(theme.OrderCardText))
		style.Fit(d.show.side(i).Name, 2*apart-8, 15).Draw(c, at.Sub(fmath.V(0, 54)), gfx.AlignCenter, theme.White)
		score, size := d.boards.rows[i].score, 48
		if score != now.score && d.moved() > 0.5 {
			score, size = now.score, fmath.Round(fmath.Lerp(64, 48, fmath.Ramp(0.5, 1, d.moved())))
		}
		// The figures stand nearer the middle, clear of what covers a phone's lower right.
		stage.Label{Text: score, Size: size}.Draw(c, fmath.V(room.Center().X+mul(apart*0.85, float64(2*i-1)), figures), gfx.AlignCenter, theme.Yellow)
	}
	c.Rect(fmath.R(room.Center().X-9, figures-2, 18, 6), theme.White)
}
