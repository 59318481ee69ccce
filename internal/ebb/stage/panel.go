package stage

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// These are px.
const (
	panelPad, panelRound = 4, 4
	// A slot has a second line from the one height, and is a card from the other.
	twoLines, cardFrom = 29, 120
	rowFace            = 7 // a radius
)

// inside is the layer for what lies within a panel's outline, and so needs none worked out.
var inside = gfx.Layer{Order: theme.OrderPanels, Screen: true}

// onBar is the layer for what lies on a bar, partly over one colour and partly over another.
var onBar = gfx.Layer{Order: theme.OrderVeil, Screen: true, Outline: gfx.Outline{Width: 1, Color: theme.Black}}

// onPanel returns the colour of a panel's text, faint that of its labels, and accent that of its numbers.
func (s *Stage) onPanel() gfx.Color { return theme.InkOn(s.Theme.Panel) }
func (s *Stage) faint() gfx.Color   { return gfx.Mix(s.onPanel(), s.Theme.Panel, 0.3) }
func (s *Stage) accent() gfx.Color {
	if s.onPanel() == theme.White {
		return theme.Yellow
	}
	return theme.Red
}

// drawPanel gives each team a slot. If they are too many, it shows the leaders, and beside them those who have just fallen.
func (v *view) drawPanel(c *gfx.Canvas) {
	l := theme.Interface(theme.OrderPanels)
	if l.Outline.Width = 1; v.Theme.Glow {
		l.Outline.Color = gfx.Mix(v.Theme.Wall, v.Theme.Panel, 0.5)
	}
	c.Use(l)
	for _, box := range v.slots {
		c.RoundRect(box, panelRound, v.Theme.Panel)
	}
	c.Use(inside)
	for i, box := range v.slots {
		team := i
		if v.isRanked() {
			team = v.ranked[i]
		}
		// The fallen take the second column's rows in turn, so that each name holds still.
		if row, rows := i-len(v.slots)/2, len(v.slots)/2; v.listsFallen() && row >= 0 && row < len(v.fallen) {
			team = v.fallen[row+(len(v.fallen)-1-row)/rows*rows]
		}
		if box.Size().Y >= cardFrom {
			v.drawCard(c, team, box)
		} else {
			v.drawRows(c, team, box)
		}
	}
}

// isRanked reports whether the panel has the leader first.
func (v *view) isRanked() bool {
	return len(v.sides) > len(v.slots) || len(v.sides) > 2 && !v.goal.ByHP
}

// score returns a team's number, which in a ranking is as old as its place there.
func (v *view) score(team int) string {
	s := v.sides[team].Standing
	if v.isRanked() {
		s = v.sides[team].ranked
	}
	if s.Place > 0 {
		return "#" + strconv.Itoa(s.Place)
	}
	return Short(s.Has)
}

// listsFallen reports whether the panel calls the knockouts, which then come too fast for the news.
func (v *view) listsFallen() bool {
	return len(v.sides)-len(v.fallen) > min(len(v.slots), fewTeams) && len(v.sides) > len(v.slots) && !v.Channel.NoCaptions
}

// drawRows paints a team's bar, and under it as much about its weapons as there is room for.
func (v *view) drawRows(c *gfx.Canvas, team int, box fmath.Rect) {
	members, bar := v.members(team), box
	if box.Size().Y >= twoLines && !isBare(members) {
		bar.Max.Y = bar.Min.Y + min(math.Floor(box.Size().Y/2), rowHeight)
	}
	v.drawBar(c, team, members, bar)
	if bar == box {
		return
	}
	all := kits(members)
	k, rest := v.page(all), fmath.Rect{Min: fmath.V(box.Min.X+panelPad, bar.Max.Y), Max: fmath.V(box.Max.X-panelPad, box.Max.Y)}
	if len(members) > 1 && rest.Size().Y < 2*12 {
		DrawFace(c, k.Owner.Def, fmath.V(rest.Min.X+rowFace-2, math.Floor(rest.Center().Y)), rowFace-1, false)
		rest.Min.X += 2 * rowFace
	}
	if rounds := max(min(len(all), 4), 2); v.rulesInPanel() && v.fight.Run.Tick() < rounds*pageTicks && v.followed == nil {
		v.Fit(v.rule(k), rest.Size().X, 0).Draw(c, fmath.V(rest.Min.X, math.Floor(rest.Center().Y)), gfx.AlignLeft, v.accent())
		return
	}
	v.drawKit(c, k, len(members), rest)
}

// rulesInPanel reports whether that has room for them. If not, they are news.
func (v *view) rulesInPanel() bool { return len(v.sides) <= 2 && !v.Channel.NoCaptions }

// drawKit paints a weapon's name, its label and its number, in one line or two.
func (v *view) drawKit(c *gfx.Canvas, k kit, members int, room fmath.Rect) {
	name, label := v.kitName(k, members), v.say(k.Gear.Label)
	y, width := math.Floor(room.Center().Y), room.Size().X
	size := v.SmallText
	if tall := room.Size().Y >= float64(2*pitch(size)-2); tall && name != "" {
		v.Fit(name, width, 0).Draw(c, fmath.V(room.Min.X, y-6), gfx.AlignLeft, v.onPanel())
		name, y = "", y+6
	} else if tall && len(grown(k)) <= 3 && v.fits(label, width-44) {
		size = 16
	}
	// The number has the room of three figures, so that the label does not jump as it grows.
	width -= v.Width(Label{strings.Repeat("0", max(len(grown(k)), 3)), size}) + 6
	v.drawGrown(c, k, fmath.V(room.Max.X, y), size)
	if name != "" {
		l := v.Fit(name, width, 0)
		if l.Draw(c, fmath.V(room.Min.X, y), gfx.AlignLeft, v.onPanel()); !v.fits(label, width-v.Width(l)-8) {
			return
		}
	}
	if !v.fits(label, width) { // a long one takes the gap too
		width += 4
	}
	at, align := fmath.V(room.Min.X+width, y), gfx.AlignRight
	if name == "" && width < 100 {
		at.X, align = room.Min.X, gfx.AlignLeft
	}
	v.Fit(label, width, 0).Draw(c, at, align, v.faint())
}

// drawBar paints a team's faces, name and HP on a bar that is as long as its HP. The name comes first if there is no room for all.
func (v *view) drawBar(c *gfx.Canvas, team int, members []*world.Ball, bar fmath.Rect) {
	s, size := &v.sides[team], v.SmallText
	v.drawHealth(c, team, bar, gfx.Mix(v.Match.Teams[team].Color, v.Theme.Panel, 0.1))
	c.Use(onBar)
	defer c.Use(inside)
	name, y, color := v.teamName(team)+v.headcount(team), math.Floor(bar.Center().Y), theme.White
	left, right := bar.Min.X+2, bar.Max.X-3
	roomy := bar.Size().X > 200
	take := func(width float64) bool { return roomy || v.fits(name, right-left-width-1) }
	if s.Living == 0 {
		color = theme.Steel
	}
	if s.Living == 0 && len(v.sides) > 2 {
		c.Sprite(emoji.Must("❌", size), fmath.V(right, y), gfx.SpriteOptions{Anchor: fmath.V(1, 0.5)})
		right -= float64(size + 1)
	}
	most := 1
	if roomy && !v.Channel.NoCaptions {
		most = 5
	}
	for _, b := range members[:min(len(members), most)] {
		if take(2*rowFace + 1) {
			DrawFace(c, b.Def, fmath.V(left+rowFace-1, y), rowFace, b.Out && len(members) > 1)
			left += 2 * rowFace
		}
	}
	figures := len(Short(s.Full))
	if s.Place > 0 {
		figures = len(Short(len(v.sides))) + 1
	}
	if width := v.Width(Label{strings.Repeat("0", figures), size}) + 4; (s.Living > 0 || len(v.sides) == 2) && take(width) {
		Label{v.score(team), size}.Draw(c, fmath.V(right, y), gfx.AlignRight, color)
		right -= width
	}
	// With one line only, the weapon's number goes on the bar.
	if k := v.page(kits(members)); roomy && len(v.sides) > 2 && s.Living > 0 && v.goal.Armed && v.fits(name, right-left-40) {
		Label{grown(k), size}.Draw(c, fmath.V(right-6, y), gfx.AlignRight, theme.Yellow)
		if label := cmp.Or(v.kitName(k, 1), v.say(k.Gear.Label)); v.fits(name+label, right-left-50) {
			Label{label, size}.Draw(c, fmath.V(right-40, y), gfx.AlignRight, theme.OffWhite)
		}
	}
	v.Fit(name, right-left-1, 0).Draw(c, fmath.V(left+1, y), gfx.AlignLeft, color)
}

// drawHealth fills as much of a bar as a team has HP. What it has just lost stays lit for a moment.
func (v *view) drawHealth(c *gfx.Canvas, team int, bar fmath.Rect, color gfx.Color) {
	s := &v.sides[team]
	for i, share := range [...]float64{min(s.late/float64(s.Full), 1), s.Share()} {
		if share > 0 && (i == 1 || share > s.Share()) {
			c.Push()
			c.Clip(fmath.R(bar.Min.X, bar.Min.Y, max(math.Ceil(bar.Size().X*share), 2), bar.Size().Y))
			c.RoundRect(bar, panelRound, [...]gfx.Color{gfx.Mix(color, theme.White, 0.7), color}[i])
			c.Pop()
		}
	}
}

// headcount returns " ×12" for a team with copies or with more members than can be shown, and else nothing.
func (v *view) headcount(team int) string {
	members := v.Match.Teams[team].Members
	if len(members) <= 5 && !slices.ContainsFunc(members, func(i int) bool { return v.Match.Entrants[i].Copy > 0 }) {
		return ""
	}
	return " ×" + strconv.Itoa(v.sides[team].Living)
}
