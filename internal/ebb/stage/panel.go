package stage

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// panel shows the teams' names, HP and weapons. Which one a stage has follows from who fights.
type panel interface {
	draw(c *gfx.Canvas, v *view)
}

const (
	// panelHeight is the px that any panel takes in an upright picture, so that the arena keeps its size.
	panelHeight = 64
	panelPad    = 4.0
	panelRound  = 4
	// pageTicks is how long a panel shows one of several things that share a place.
	pageTicks = 5 * retake.TickRate / 2
	// The columns to either side of a landscape arena, in px.
	columnWidth, leftColumn, rightColumn = 112, 4, 364
)

func (s *Stage) choosePanel() panel {
	if len(s.Match.Teams) > 2 {
		return newRanking(s)
	}
	if boss := s.boss(); boss != world.Nobody && s.Portrait {
		return newBossBars(s, boss)
	}
	return newCards(s)
}

// boss returns which of two teams is one ball that is far larger or tougher than any on the other, or Nobody.
func (s *Stage) boss() int {
	for i, team := range s.Match.Teams {
		one := &s.Match.Entrants[team.Members[0]]
		rival := func(member int) bool { e := &s.Match.Entrants[member]; return 1.5*e.Size > one.Size && 3*e.HP > one.HP }
		if len(team.Members) == 1 && !slices.ContainsFunc(s.Match.Teams[1-i].Members, rival) {
			return i
		}
	}
	return world.Nobody
}

// kit is one of a team's weapons, with its labels made to fit.
type kit struct {
	ball, arm   int // the first that has it, and which of a fusion's two it is
	name, grows Label
	// named reports that the team's name does not already say which weapon it is.
	named bool
	icon  *world.Ball
}

// kits returns a team's weapons, for a row of some width.
func (s *Stage) kits(team *world.Team, nameWidth, growsWidth float64) (kits []kit) {
	for _, i := range distinct(s.Match, team, len(team.Members)) {
		e := &s.Match.Entrants[i]
		model := world.Model(e, 0)
		for n, a := range model.Arms {
			name := s.Words.Say(a.Gear.Name)
			if a.Gear.IsPlainFusion() {
				name = s.Words.Say(a.Gear.First)
			}
			named := !strings.EqualFold(e.Gear.Say(s.Words.Say), team.Name)
			kits = append(kits, kit{i, n, s.Fit(name, nameWidth, 0), s.Fit(s.Words.Say(a.Gear.Label), growsWidth, 0), named, model})
		}
	}
	return kits
}

// page returns the one of some things whose turn it is.
func page[T kit | []kit](v *view, things []T) T {
	return things[v.fight.Run.Tick()/pageTicks%len(things)]
}

// strongest returns the living copy of a kit's ball whose weapon has grown most, or else the ball itself.
func (v *view) strongest(k kit) *world.Ball {
	best := v.fight.Balls[k.ball]
	for _, b := range v.fight.Entrants()[k.ball+1:] {
		if b.Def.Copy == 0 {
			break
		}
		if !b.Out && (best.Out || b.Hits > best.Hits) {
			best = b
		}
	}
	return best
}

// drawGrown paints a weapon's growing number, ending at a point. It swells for a moment with each hit.
func (v *view) drawGrown(c *gfx.Canvas, k kit, at fmath.Vec, size int) {
	b := v.strongest(k)
	a := b.Arms[min(k.arm, len(b.Arms)-1)]
	pop, text := v.sides[b.Team].grown, strconv.FormatFloat(a.Number(), 'f', a.Gear.Decimals, 64)
	if a.Gear.Decimals == 0 || a.Number() >= 100 {
		text = Short(fmath.Floor(a.Number() + 1e-9))
	}
	Label{text, size + fmath.Round(2*pop)}.Draw(c, at, gfx.AlignRight, gfx.Mix(theme.Yellow, theme.White, pop))
}

// DrawIcon paints a ball's weapon as it starts, slanted, in a square about a point. The two of a fusion are crossed.
func DrawIcon(c *gfx.Canvas, model *world.Ball, at fmath.Vec, size float64, layer gfx.Layer) {
	for i, a := range model.Arms {
		length := a.Weapon.Tip() - world.FullRadius
		c.Push()
		c.Translate(at)
		c.Rotate(mul(-fmath.Tau/8, float64(1+2*i)))
		p := world.Pen{Canvas: c, Zoom: 1, Solid: layer, Light: layer}.Scaled(min(size/max(length, 28), 1.3))
		c.Translate(fmath.V(-world.FullRadius-mul(length, 0.5), 0))
		p.Held(a)
		c.Pop()
	}
}

// inside is the layer for what lies within a panel's outline, and so needs none worked out.
var inside = gfx.Layer{Order: theme.OrderPanels, Screen: true}

func drawBox(c *gfx.Canvas, box fmath.Rect) {
	c.Use(theme.Interface(theme.OrderPanels))
	c.RoundRect(box, panelRound, theme.Ink)
	c.Use(inside)
}

func drawHPBar(c *gfx.Canvas, s *side, bar fmath.Rect) {
	color := gfx.RGB(110, 214, 90)
	if health := s.Share(); health <= lowHP {
		color = theme.Red
	} else if health <= 0.5 {
		color = theme.Star
	}
	c.Rect(bar, theme.Slate)
	fillBar(c, bar, s.late/float64(s.Full), theme.White)
	fillBar(c, bar, s.Share(), color)
}

// fillBar fills a share of a bar in whole pixels, and at least two for any share above nothing.
func fillBar(c *gfx.Canvas, bar fmath.Rect, share float64, color gfx.Color) {
	if share > 0 {
		bar.Max.X = bar.Min.X + float64(max(fmath.Round(bar.Size().X*min(share, 1)), 2))
		c.Rect(bar, color)
	}
}

// drawHPRow paints a heart, the number and a bar along a row.
func (v *view) drawHPRow(c *gfx.Canvas, s *side, row fmath.Rect, size int) {
	middle, color := math.Floor(row.Center().Y), theme.White
	if s.Share() <= lowHP {
		color = lowColor
	}
	c.Sprite(emoji.Must("❤️", size+1), fmath.V(row.Min.X, middle), gfx.SpriteOptions{Anchor: fmath.V(0, 0.5)})
	left := row.Min.X + float64(size+3)
	Number(s.Has, size).Draw(c, fmath.V(left, middle), gfx.AlignLeft, color)
	left += float64(min(len(strconv.Itoa(s.Full)), 5)*(size*5/6) + 4)
	drawHPBar(c, s, fmath.Rect{Min: fmath.V(left, middle-float64(size/2-1)), Max: fmath.V(row.Max.X, middle+float64(size/2-1))})
}

// drawFaces paints some of a team's balls side by side, about a point. A beaten one is greyed.
func (v *view) drawFaces(c *gfx.Canvas, team int, at fmath.Vec, radius, width float64) {
	faces := distinct(v.Match, &v.Match.Teams[team], 4)
	radius = min(radius, width/(0.5+mul(1.5, float64(len(faces)))))
	for place, i := range faces {
		c.Push()
		c.Translate(at.Add(fmath.V(math.Floor(0.75*radius*float64(2*place+1-len(faces))), 0)))
		world.Pen{Canvas: c, Zoom: 1}.Ball(&v.Match.Entrants[i], radius, 0)
		if v.strongest(kit{ball: i}).Out {
			c.Circle(fmath.Vec{}, radius, gfx.Fade(theme.Slate, 0.75))
		}
		c.Pop()
	}
}

// headcount returns "×12" for a team of several, and else nothing.
func (v *view) headcount(team int) string {
	if len(v.Match.Teams[team].Members) == 1 {
		return ""
	}
	return "×" + strconv.Itoa(v.sides[team].Living)
}

// headcountWidth returns the room to keep for a team's headcount, at the size of a name.
func headcountWidth(team *world.Team) float64 {
	if len(team.Members) == 1 {
		return 0
	}
	return float64(12 + 10*len(strconv.Itoa(len(team.Members))))
}
