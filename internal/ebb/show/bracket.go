package show

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// mostRounds is how many a bracket shows once the earlier ones are over, so that faces stay large.
const mostRounds = 4

// bracketView lays a bracket out from both edges toward the champion's place in the middle.
type bracketView struct {
	*knockout
	room  fmath.Rect
	first int // the first round shown
	// names is the px kept at each edge for the names of that round.
	names float64
}

func (b *bracketView) rows(round int) int { return max(len(b.places[round])/2, 1) }

func (b *bracketView) step() float64 {
	return (b.room.Size().X - b.names - b.names) / float64(2*(b.rounds()-b.first)+1)
}

func (b *bracketView) radius(round int) float64 {
	if round == b.rounds() {
		return min(b.room.Size().Y/9, 26)
	}
	return math.Floor(min(b.room.Size().Y/float64(2*b.rows(round))-1, b.step()*0.5, 24))
}

func (b *bracketView) at(round, place int) fmath.Vec {
	if round == b.rounds() {
		return b.room.Center().Sub(fmath.V(0, b.room.Size().Y*0.3))
	}
	rows := b.rows(round)
	in := b.names + mul(b.step(), float64(round-b.first)+0.5)
	y := b.room.Min.Y + b.room.Size().Y*(float64(place%rows)+0.5)/float64(rows)
	if place < rows {
		return fmath.V(math.Floor(b.room.Min.X+in), math.Floor(y))
	}
	return fmath.V(math.Ceil(b.room.Max.X-in), math.Floor(y))
}

// path returns the line from a place to the one that its winner takes.
func (b *bracketView) path(round, place int) [3]fmath.Vec {
	from, to := b.at(round, place), b.at(round+1, place/2)
	return [3]fmath.Vec{from, {X: to.X, Y: from.Y}, to}
}

func (d *director) drawBracket(c *gfx.Canvas, room fmath.Rect) {
	k, style := d.bracket(), d.show.Style
	b := &bracketView{knockout: k, room: room}
	if len(d.fights) > 0 { // the round of the last fight stays in sight
		b.first = max(min(slices.IndexFunc(d.boards.places, func(round []int) bool { return slices.Contains(round, undecided) })-1, k.rounds()-mostRounds), 0)
	}
	if !style.Portrait && b.rows(b.first) <= 16 {
		b.names = 84
	}
	lines := gfx.Mix(d.backing(), theme.White, 0.35)
	for round := b.first; round <= k.rounds(); round++ {
		for place, fighter := range k.places[round] {
			at, radius := b.at(round, place), b.radius(round)
			c.Use(gfx.Layer{Order: theme.OrderPanels, Screen: true})
			if round < k.rounds() && fighter != bye {
				path := b.path(round, place)
				c.Polyline(path[:], 2, lines)
				if fighter >= 0 && k.places[round+1][place/2] == fighter && (d.boards.places[round+1][place/2] == fighter || d.moved() == 1) {
					c.Use(gfx.Layer{Order: theme.OrderPanels + 1, Screen: true})
					c.Polyline(path[:], 2, theme.Yellow)
				}
			}
			c.Use(gfx.Layer{Order: theme.OrderCard, Screen: true})
			if round == k.rounds() {
				c.Sprite(emoji.Must("🏆", int(2*radius)), at, gfx.SpriteOptions{Anchor: gfx.Center()})
			} else if fighter != bye {
				c.Circle(at, radius*0.45, lines)
			}
			if fighter >= 0 {
				d.drawPlace(c, b, round, place)
			}
		}
	}
}

// drawPlace paints whoever holds a place. The last fight's winner is on its way there.
func (d *director) drawPlace(c *gfx.Canvas, b *bracketView, round, place int) {
	fighter, at, radius := b.places[round][place], b.at(round, place), b.radius(round)
	out, open := false, round < b.rounds() && b.places[round+1][place/2] == undecided
	for next, seat := round+1, place/2; next <= b.rounds() && !out; next, seat = next+1, seat/2 {
		ahead := b.places[next][seat]
		out = ahead >= 0 && ahead != fighter && (d.boards.places[next][seat] >= 0 || d.moved() > 0)
	}
	if round == b.first && b.names > 0 {
		color, side := theme.White, math.Copysign(1, at.X-b.room.Center().X)
		if out {
			color = theme.Steel
		}
		align := [...]gfx.Align{gfx.AlignRight, gfx.AlignLeft}[int(side+1)/2]
		d.show.Style.Fit(d.show.side(fighter).Name, b.names-6, 10).Draw(c, at.Add(fmath.V(side*(radius+6), 0)), align, color)
	}
	if d.boards.places[round][place] == undecided && round > b.first {
		path := b.path(round-1, 2*place+slices.Index(b.places[round-1][2*place:], fighter))
		moved := mul(d.moved(), 2)
		at = path[0].Lerp(path[1], min(moved, 1)).Lerp(path[2], max(moved-1, 0))
		radius = math.Floor(fmath.Lerp(b.radius(round-1), radius, d.moved()))
	}
	l := theme.Interface(theme.OrderCardText)
	if l.Outline.Width = 1; open && d.upNext(fighter) {
		l.Order, l.Outline, radius = l.Order+1, gfx.Outline{Width: 2, Color: theme.Yellow}, radius+math.Floor(3*d.pop(nextFrom))
	}
	c.Use(l)
	stage.DrawFace(c, d.show.entrant(fighter), at, radius, out)
}
