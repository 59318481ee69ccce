package stage

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// drawCard paints a team that has a whole column: its name, its fighters, its HP, and their weapons in turn.
func (v *view) drawCard(c *gfx.Canvas, team int, box fmath.Rect) {
	s, members, color := &v.sides[team], v.members(team), v.Match.Teams[team].Color
	y := box.Min.Y
	row := func(height float64) fmath.Rect {
		y += height
		return fmath.R(box.Min.X+panelPad, y-height, box.Size().X-2*panelPad, height)
	}
	const header = 80 // px
	c.RoundRect(fmath.R(box.Min.X, y, box.Size().X, header), panelRound, color)
	if name := v.teamName(team) + v.headcount(team); len(members) > 1 && !v.Channel.NoCaptions {
		v.Write(c, name, row(20), 13, theme.InkOn(color))
		v.drawMembers(c, members, row(header-20), theme.InkOn(color))
	} else {
		at := whole(row(header - 26).Center()).Add(fmath.V(0, 2))
		c.Circle(at, 26, gfx.Mix(color, theme.White, 0.5))
		DrawFace(c, members[0].Def, at, 24, s.Living == 0)
		v.Write(c, name, row(26), 13, theme.InkOn(color))
	}

	bar := row(24)
	bar.Min.Y, bar.Max.Y = bar.Min.Y+4, bar.Max.Y-2
	c.RoundRect(bar, panelRound, gfx.Mix(v.Theme.Panel, v.onPanel(), 0.15))
	health := gfx.RGB(44, 140, 60)
	if !v.goal.ByHP {
		health = color
	} else if s.Share() <= lowHP {
		health = theme.Red
	} else if s.Share() <= 0.5 {
		health = gfx.RGB(190, 120, 10)
	}
	v.drawHealth(c, team, bar, health)
	c.Use(onBar)
	Label{v.score(team), 12}.Draw(c, whole(bar.Center()), gfx.AlignCenter, theme.White)
	c.Use(inside)

	if isBare(members) {
		return
	}
	k := v.page(kits(members))
	v.drawKit(c, k, len(members), row(28))
	if rest := row(box.Max.Y - y - 2); v.rulesInPanel() {
		v.Write(c, v.rule(k), rest, 10, v.onPanel())
	} else {
		DrawIcon(c, world.Model(k.Owner.Def, 0), whole(rest.Center()), rest.Size().Y, inside)
	}
}

// drawMembers lists a few fighters by name, and shows more by their faces alone.
func (v *view) drawMembers(c *gfx.Canvas, members []*world.Ball, room fmath.Rect, ink gfx.Color) {
	const named, most = 4, 24
	if len(members) > named {
		members = members[:min(len(members), most)]
		places, radius := Grid(len(members), room)
		for i, b := range members {
			DrawFace(c, b.Def, whole(places[i]), radius, b.Out)
		}
		return
	}
	height := min(int(room.Size().Y-4)/len(members), 24)
	radius := float64(height / 2)
	for i, b := range members {
		y, color := math.Floor(room.Center().Y)+float64((2*i+1-len(members))*height/2), ink
		if b.Out {
			color = gfx.Fade(ink, 0.4)
		}
		c.Circle(fmath.V(room.Min.X+radius-1, y), radius, theme.Ink)
		DrawFace(c, b.Def, fmath.V(room.Min.X+radius-1, y), radius-1, b.Out)
		v.Fit(b.Def.Name, room.Size().X-radius-radius-1, 0).Draw(c, fmath.V(room.Min.X+radius+radius+1, y), gfx.AlignLeft, color)
	}
}
