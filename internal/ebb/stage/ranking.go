package stage

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// ranking is the panel for three teams or more: a row each, the leader first, for as many as there is room for.
type ranking struct {
	rows   int // in each of the two columns
	size   fmath.Vec
	pitch  float64 // px from one row to the next
	top    float64
	lefts  [2]float64
	hpRoom float64 // px
	// Labels are made to fit when a team is first shown, so that one that never is gets no note.
	teams []func() rankedTeam
}

type rankedTeam struct {
	name Label
	// faced reports that the name leaves room for a face.
	faced bool
	kits  []kit
}

// twoLines is the height in px of a row that also shows the weapon.
const twoLines = 30

func newRanking(s *Stage) *ranking {
	p := &ranking{rows: min((len(s.Match.Teams)+1)/2, 11), lefts: [2]float64{leftColumn, rightColumn}}
	p.pitch = float64(min(228/p.rows, 40))
	p.size, p.top = fmath.V(columnWidth, p.pitch-4), math.Floor(s.frame.Center().Y-mul(p.pitch, float64(p.rows)/2))
	if s.Portrait {
		p.rows, p.lefts, p.top = min(p.rows, 4), [2]float64{4, 138}, s.top
		p.pitch = float64((panelHeight + 2) / p.rows)
		p.size = fmath.V(128, p.pitch-2)
	}
	most := 0
	for _, team := range s.Match.Teams {
		full := 0
		for _, i := range team.Members {
			full += s.Match.Entrants[i].HP
		}
		most = max(most, full)
	}
	p.hpRoom = s.Width(Label{strings.Repeat("0", min(len(strconv.Itoa(most)), 5)), s.SmallText()}) + 2
	for i := range s.Match.Teams {
		p.teams = append(p.teams, sync.OnceValue(func() (r rankedTeam) {
			team, room := &s.Match.Teams[i], p.size.X-6-p.hpRoom
			r.name = s.Fit(team.Name, room, 0)
			r.faced = s.Width(r.name) <= room-rowFace
			if p.size.Y >= twoLines {
				r.kits = s.kits(team, p.size.X-40, math.Inf(1))
				for i, k := range r.kits {
					// Rather than repeat the team's name, say what the number beside it is.
					if !k.named && s.Width(k.grows) <= p.size.X-40 {
						r.kits[i].name = k.grows
					}
				}
			} else if slices.ContainsFunc(team.Members, func(i int) bool { return custom(&s.Match.Entrants[i].Gear) }) {
				r.kits = s.kits(team, room, math.Inf(1))
			}
			return r
		}))
	}
	return p
}

func custom(g *world.Gear) bool { return !strings.EqualFold(g.Name, g.Origin) }

// rowFace is the px that a face takes in a row.
const rowFace = 16

func (p *ranking) draw(c *gfx.Canvas, v *view) {
	for _, team := range slices.Backward(v.ranked[:min(len(v.ranked), 2*p.rows)]) {
		// A row slides within its column, and jumps from one to the other.
		rank := slices.Index(v.ranked, team)
		column := rank / p.rows
		row := fmath.Clamp(v.sides[team].place-float64(column*p.rows), 0, float64(p.rows-1))
		c.Push()
		c.Translate(fmath.V(p.lefts[column], p.top+math.Floor(row*p.pitch)))
		p.drawRow(c, v, team)
		c.Pop()
	}
	if v.Portrait {
		v.drawPodium(c)
	}
}

func (p *ranking) drawRow(c *gfx.Canvas, v *view, team int) {
	s, t, r := &v.sides[team], &v.Match.Teams[team], p.teams[team]()
	drawBox(c, fmath.Rect{Max: p.size})
	// Boxes lie below all that is in them, so a row that slides over another must hide that one's text itself.
	c.RoundRect(fmath.Rect{Max: p.size}, panelRound, theme.Ink)
	line, text := fmath.Rect{Max: p.size}, theme.White
	if p.size.Y >= twoLines {
		line.Max.Y = math.Floor(p.size.Y/2) + 1
	}
	// The row itself is the HP bar, dark enough for white text.
	c.Push()
	c.Clip(fmath.R(0, 0, math.Ceil(p.size.X*s.Share()), line.Max.Y))
	c.RoundRect(line, panelRound, gfx.Mix(t.Color, theme.Ink, 0.42))
	c.Pop()
	if s.Has == 0 {
		text = gfx.Mix(theme.Steel, theme.Slate, 0.5)
	}
	middle, left := math.Floor(line.Center().Y), 3.0
	Number(s.ranked, v.SmallText()).Draw(c, fmath.V(p.size.X-3, middle), gfx.AlignRight, text)
	if r.kits != nil {
		k := page(v, r.kits)
		if p.size.Y >= twoLines {
			y := math.Floor((line.Max.Y + p.size.Y) / 2)
			k.name.Draw(c, fmath.V(3, y), gfx.AlignLeft, theme.Steel)
			v.drawGrown(c, k, fmath.V(p.size.X-3, y), v.SmallText())
		} else if v.fight.Run.Tick()/(pageTicks/2)%3 == 2 { // with one line, a weapon of the user's own takes its turn
			k.name.Draw(c, fmath.V(3, middle), gfx.AlignLeft, theme.Yellow)
			return
		}
	}
	if r.faced {
		c.Push()
		c.Translate(fmath.V(rowFace/2+1, middle))
		world.Pen{Canvas: c, Zoom: 1}.Ball(&v.Match.Entrants[t.Members[0]], 7, 0)
		c.Pop()
		left += rowFace
	}
	r.name.Draw(c, fmath.V(left, middle), gfx.AlignLeft, text)
}

// drawPodium fills the top of an upright picture, where no text may go, with the three that lead.
func (v *view) drawPodium(c *gfx.Canvas) {
	c.Use(theme.Interface(theme.OrderPanels))
	middle := float64(v.Size().X / 2)
	for rank, at := range [...]fmath.Vec{{X: middle, Y: 39}, {X: middle - 62, Y: 42}, {X: middle + 62, Y: 44}} {
		v.drawFaces(c, v.ranked[rank], at, float64(20-3*rank), 58)
	}
	c.Push()
	c.Translate(fmath.V(middle, 39))
	DrawCrown(c, 20)
	c.Pop()
}
