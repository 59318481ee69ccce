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
	"github.com/retake-engine/retake/internal/ebb/world"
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
	score   string
	out     bool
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
			rows = append(rows, row{i, strconv.Itoa(s.points[i]), false})
		}
	case *series:
		for i, wins := range s.tie.wins {
			rows = append(rows, row{i, strconv.Itoa(wins), false})
		}
		if len(rows) > 2 {
			slices.SortStableFunc(rows, func(a, b row) int { return s.tie.wins[b.fighter] - s.tie.wins[a.fighter] })
		}
	case *gauntlet:
		rows = append(rows, row{0, stage.Short(s.plan.Entries[0].HP - s.wounds), s.fallen})
		for i := 1; i <= s.ties(); i++ {
			if beaten := i <= s.beaten; beaten {
				rows = append(rows, row{i, "0", true})
			} else {
				rows = append(rows, row{i, stage.Short(s.plan.Entries[i].HP), false})
			}
		}
	}
	return rows
}

// moved returns how far the board has gone from the old standings to the new.
func (d *director) moved() float64 { return fmath.EaseInOut(fmath.Ramp(moveFrom, moveTo, d.seconds())) }

// upNext reports whether a fighter is in the next fight, once the board has come to that.
func (d *director) upNext(fighter int) bool {
	return d.tie != nil && d.seconds() >= nextFrom && slices.Contains(d.tie.fighters, fighter)
}

func (d *director) drawBoard(c *gfx.Canvas, _ retake.View) {
	s, size := d.show, d.size()
	back := s.themeOf(d.round).Backdrop
	c.Use(gfx.Layer{Screen: true})
	c.Gradient(fmath.Rect{Max: size}, gfx.Mix(back, theme.Ink, 0.7), back)
	heading, line := s.field.Title, ""
	if t := d.tie; t != nil && d.seconds() >= nextFrom {
		heading = t.name
		if between := s.Plan.Words.Say(words.Versus); len(t.fighters) == 2 && s.Plan.Format != project.Series {
			if slices.Max(t.wins) > 0 {
				between = fmt.Sprintf("%d–%d", t.wins[0], t.wins[1])
			}
			line = s.side(t.fighters[0]).Name + "  " + between + "  " + s.side(t.fighters[1]).Name
		} else {
			line = s.Plan.Words.Count(words.FirstTo, s.Plan.FirstTo)
		}
	}
	// Two lines are kept for the heading, whatever it says, so that the board does not move.
	top := s.Style.Safe().Min.Y + 46
	if line == "" {
		d.drawHeading(c, heading, 16, 2, theme.White)
	} else {
		d.drawHeading(c, heading, 18, 1, theme.Yellow)
		s.Style.Fit(line, size.X-12, 14).Draw(c, fmath.V(size.X/2, top-11), gfx.AlignCenter, theme.White)
	}
	room := fmath.Rect{Min: fmath.V(6, top+2), Max: size.Sub(fmath.V(6, 6))}
	switch {
	case d.bracket() != nil:
		room.Max.Y = min(room.Max.Y, 440)
		d.drawBracket(c, room)
	case s.Plan.Format == project.Series && len(s.Plan.Entries) == 2:
		d.drawScore(c, room)
	default:
		room.Max.Y = min(room.Max.Y, s.Style.Safe().Max.Y)
		d.drawTable(c, room)
	}
}

// drawScore paints a series of two: their faces, and the score in large figures.
func (d *director) drawScore(c *gfx.Canvas, room fmath.Rect) {
	style, apart := d.show.Style, min(room.Size().X/4, 90)
	for i, now := range d.rows() {
		at := fmath.V(room.Center().X+mul(apart, float64(2*i-1)), room.Min.Y+56)
		c.Use(theme.Interface(theme.OrderCard))
		d.drawFace(c, i, at, 44, false)
		c.Use(theme.Interface(theme.OrderCardText))
		style.Fit(d.show.side(i).Name, 2*apart-8, 15).Draw(c, at.Add(fmath.V(0, 60)), gfx.AlignCenter, theme.White)
		score, size := d.boards.rows[i].score, 48
		if score != now.score && d.moved() > 0.5 {
			score, size = now.score, fmath.Round(fmath.Lerp(80, 48, fmath.Ramp(0.5, 1, d.moved())))
		}
		// The figures stand nearer the middle, clear of what covers a phone's lower right.
		stage.Label{Text: score, Size: size}.Draw(c, fmath.V(room.Center().X+mul(apart*0.75, float64(2*i-1)), at.Y+116), gfx.AlignCenter, theme.Yellow)
	}
	stage.Label{Text: "–", Size: 30}.Draw(c, fmath.V(room.Center().X, room.Min.Y+170), gfx.AlignCenter, theme.White)
}

// drawTable paints a row for each fighter, or for as many as fit round those who fight next.
func (d *director) drawTable(c *gfx.Canvas, room fmath.Rect) {
	const thinnest, thickest = 20, 36 // px
	style, rows := d.show.Style, d.rows()
	pitch := math.Floor(fmath.Clamp(room.Size().Y/float64(len(rows)), thinnest, thickest))
	shown, first := min(fmath.Floor(room.Size().Y/pitch), len(rows)), 0
	if g, ok := d.schedule.(*gauntlet); ok {
		first = min(max(g.beaten-shown/2, 0), len(rows)-shown)
	}
	width := min(room.Size().X, 300)
	left, radius := room.Center().X-mul(width, 0.5), math.Floor(pitch/2)-3
	scoreEnd := left + width - 46 // the weapon comes after it, where a phone allows no text
	for rank, r := range slices.Backward(rows) {
		before := slices.IndexFunc(d.boards.rows, func(old row) bool { return old.fighter == r.fighter })
		if d.moved() < 0.5 {
			r = d.boards.rows[before]
		}
		// A gauntlet's runner keeps the top row.
		place := fmath.Lerp(float64(before), float64(rank), d.moved())
		if rank > 0 && first > 0 {
			if place -= float64(first); place < 1 {
				continue
			}
		}
		if place > float64(shown-1) {
			continue
		}
		box, text := fmath.R(left, math.Floor(room.Min.Y+mul(place, pitch)), width, pitch-3), theme.White
		fill := gfx.Mix(d.show.side(r.fighter).Color, theme.Ink, 0.6)
		c.Use(gfx.Layer{Order: theme.OrderPanels, Screen: true})
		if d.upNext(r.fighter) {
			c.RoundRect(box.Grow(2), 7, theme.Yellow)
		} else if r.out {
			fill, text = theme.Ink, gfx.Mix(theme.Steel, theme.Slate, 0.5)
		}
		c.RoundRect(box, 5, fill)
		y := math.Floor(box.Center().Y)
		d.drawFace(c, r.fighter, fmath.V(left+4+radius, y), radius, r.out)
		nameLeft := left + 10 + radius + radius
		style.Fit(d.show.side(r.fighter).Name, scoreEnd-nameLeft-44, 13).Draw(c, fmath.V(nameLeft, y), gfx.AlignLeft, text)
		stage.Label{Text: r.score, Size: 13}.Draw(c, fmath.V(scoreEnd, y), gfx.AlignRight, text)
		stage.DrawIcon(c, world.Model(d.show.entrant(r.fighter), 0), fmath.V(left+width-22, y), pitch-4, gfx.Layer{Order: theme.OrderPanels, Screen: true})
	}
}
