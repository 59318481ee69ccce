package stage

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// cards is the panel for two teams: one card each.
type cards [2]struct {
	box  fmath.Rect
	name Label
	kits []kit
}

func newCards(s *Stage) *cards {
	const tallHeight = 190
	var p cards
	for i := range p {
		card, team := &p[i], &s.Match.Teams[i]
		card.box = fmath.R([...]float64{leftColumn, rightColumn}[i], math.Floor(s.frame.Center().Y-tallHeight/2), columnWidth, tallHeight)
		if s.Portrait {
			card.box = fmath.R([...]float64{4, 138}[i], s.top, 128, panelHeight)
		}
		width := card.box.Size().X - 2*panelPad
		card.name, card.kits = s.Fit(team.Name, width-headcountWidth(team), 13), s.kits(team, width, width-32)
	}
	return &p
}

func (p *cards) draw(c *gfx.Canvas, v *view) {
	for team := range p {
		drawBox(c, p[team].box)
		c.Push()
		c.Translate(p[team].box.Min)
		if v.Portrait {
			p.drawWide(c, v, team)
		} else {
			p.drawTall(c, v, team)
		}
		c.Pop()
	}
	if v.Portrait {
		for team := range p {
			v.drawChampion(c, team, page(v, p[team].kits))
		}
	}
}

func (p *cards) drawName(c *gfx.Canvas, v *view, team int, y float64) {
	width, t := p[team].box.Size().X, &v.Match.Teams[team]
	p[team].name.Draw(c, fmath.V(math.Floor((width-headcountWidth(t))/2), y), gfx.AlignCenter, theme.InkOn(t.Color))
	Label{v.headcount(team), phoneText}.Draw(c, fmath.V(width-panelPad, y), gfx.AlignRight, theme.InkOn(t.Color))
}

// drawWide paints the card of an upright picture, which has rows only.
func (p *cards) drawWide(c *gfx.Canvas, v *view, team int) {
	width, k := p[team].box.Size().X, page(v, p[team].kits)
	// A weapon that has a name to show takes a row from the others.
	header, hp, hpSize, grows := 22.0, 33.0, 14, 53.0
	if slices.ContainsFunc(p[team].kits, func(k kit) bool { return k.named }) {
		header, hp, hpSize, grows = 17, 25, phoneText, 55
		k.name.Draw(c, fmath.V(panelPad, 40), gfx.AlignLeft, theme.OffWhite)
	}
	c.RoundRect(fmath.R(0, 0, width, header), panelRound, v.Match.Teams[team].Color)
	p.drawName(c, v, team, math.Floor(header/2))
	v.drawHPRow(c, &v.sides[team], fmath.R(panelPad, hp, width-2*panelPad, 0), hpSize)
	k.grows.Draw(c, fmath.V(panelPad, grows), gfx.AlignLeft, theme.Steel)
	v.drawGrown(c, k, fmath.V(width-panelPad, grows), hpSize)
}

// drawTall paints the card of a landscape picture.
func (p *cards) drawTall(c *gfx.Canvas, v *view, team int) {
	const header, first = 86, 114 // px; the weapons start at first
	width, color, kits := p[team].box.Size().X, v.Match.Teams[team].Color, p[team].kits
	c.RoundRect(fmath.R(0, 0, width, header), panelRound, color)
	c.Circle(fmath.V(width/2, 34), 30, gfx.Mix(color, theme.White, 0.5))
	v.drawFaces(c, team, fmath.V(width/2, 34), 27, width-8)
	p.drawName(c, v, team, header-11)
	v.drawHPRow(c, &v.sides[team], fmath.R(panelPad, header+14, width-2*panelPad, 0), 13)
	if len(kits) == 1 {
		k := kits[0]
		DrawIcon(c, k.icon, fmath.V(panelPad+21, first+18), 44, inside)
		v.drawGrown(c, k, fmath.V(width-panelPad-2, first+17), 20)
		k.grows.Draw(c, fmath.V(width-panelPad-2, first+41), gfx.AlignRight, theme.Steel)
		if k.named {
			k.name.Draw(c, fmath.V(width/2, first+57), gfx.AlignCenter, theme.OffWhite)
		}
		bar := fmath.R(panelPad, first+68, width-2*panelPad, 3)
		c.Rect(bar, theme.Slate)
		fillBar(c, bar, v.strongest(k).Arms[0].Weapon.Charge(), color)
		return
	}
	for row, k := range page(v, slices.Collect(slices.Chunk(kits, 2))) {
		y := float64(first + 8 + 36*row)
		k.name.Draw(c, fmath.V(panelPad, y), gfx.AlignLeft, theme.OffWhite)
		k.grows.Draw(c, fmath.V(panelPad, y+15), gfx.AlignLeft, theme.Steel)
		v.drawGrown(c, k, fmath.V(width-panelPad, y+15), 11)
	}
}

// drawChampion fills the top of an upright picture, where no text may go, with a team's face and weapon.
func (v *view) drawChampion(c *gfx.Canvas, team int, k kit) {
	const radius, y = 23, 34 // px
	layer, inward := theme.Interface(theme.OrderPanels), float64(1-2*team)
	c.Use(layer)
	c.Push()
	c.Translate(fmath.V(float64(v.Size().X/2)-mul(inward, 94), y))
	v.drawFaces(c, team, fmath.Vec{}, radius, 68)
	DrawIcon(c, k.icon, fmath.V(inward*58, 0), 44, layer)
	c.Pop()
}

// bossBars is the upright panel for a boss: one bar across the picture, and a row for those against it.
type bossBars struct {
	teams [2]int // the boss first
	names [2]Label
	kits  [2][]kit
}

const bossBarWidth = 262 // px

func newBossBars(s *Stage, boss int) *bossBars {
	p := &bossBars{teams: [2]int{boss, 1 - boss}}
	for row, i := range p.teams {
		team := &s.Match.Teams[i]
		p.names[row], p.kits[row] = s.Fit(team.Name, 126-headcountWidth(team), 13-row), s.kits(team, 122, 88)
	}
	return p
}

func (p *bossBars) draw(c *gfx.Canvas, v *view) {
	for row, team := range p.teams {
		box := fmath.R(4, v.top+float64(35*row), bossBarWidth, float64(34-4*row))
		drawBox(c, box)
		left, right, y := box.Min.X+panelPad, box.Max.X-panelPad, box.Min.Y+8
		name := p.names[row]
		name.Text += " " + v.headcount(team)
		name.Draw(c, fmath.V(left, y), gfx.AlignLeft, gfx.Mix(v.Match.Teams[team].Color, theme.White, 0.45))
		// The weapon's name and its number take turns.
		if k := page(v, p.kits[row]); k.named && v.fight.Run.Tick()/(pageTicks/2)%2 == 0 {
			k.name.Draw(c, fmath.V(right, y), gfx.AlignRight, theme.OffWhite)
		} else {
			k.grows.Draw(c, fmath.V(right-40, y), gfx.AlignRight, theme.Steel)
			v.drawGrown(c, k, fmath.V(right, y), phoneText)
		}
		v.drawHPRow(c, &v.sides[team], fmath.R(left, box.Max.Y-9+float64(row), right-left, 0), 14-2*row)
		v.drawChampion(c, team, page(v, p.kits[row]))
	}
}
