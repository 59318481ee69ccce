package stage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// pageTicks is how long a panel shows one of several things that share a place.
const pageTicks = 2 * retake.TickRate

// kit is one weapon of a fighter, as the strongest of that fighter's copies has it.
type kit struct{ *world.Arm }

// members returns a ball for each of a team's fighters: the living copy whose weapon has grown most, or else the first.
func (v *view) members(team int) (balls []*world.Ball) {
	for _, i := range v.Match.Teams[team].Members {
		b := v.fight.Balls[i]
		if v.Match.Entrants[i].Copy == 0 {
			balls = append(balls, b)
		} else if best := &balls[len(balls)-1]; !b.Out && ((*best).Out || b.Hits > (*best).Hits) {
			*best = b
		}
	}
	return balls
}

// kits returns the weapons of those who are still in, or of all if none is.
func kits(members []*world.Ball) (all []kit) {
	for _, out := range [...]bool{false, true} {
		for _, b := range members {
			for i := 0; i < len(b.Arms) && b.Out == out; i++ {
				all = append(all, kit{b.Arms[i]})
			}
		}
		if all != nil {
			break
		}
	}
	return all
}

// isBare reports whether none of some balls has a weapon.
func isBare(balls []*world.Ball) bool {
	return !slices.ContainsFunc(balls, func(b *world.Ball) bool { return !b.Def.Gear.Bare() })
}

// page returns the one of some kits whose turn it is.
func (v *view) page(all []kit) kit { return all[v.fight.Run.Tick()/pageTicks%len(all)] }

// teamName follows a lone fighter that becomes something else.
func (v *view) teamName(team int) string {
	t := &v.Match.Teams[team]
	if first := t.Members[0]; len(t.Members) == 1 && t.Name == v.Match.Entrants[first].Name {
		return v.fight.Balls[first].Def.Name
	}
	return t.Name
}

// kitName says whose weapon it is, or which. It is empty where the team's name has said both.
func (v *view) kitName(k kit, members int) string {
	weapon, def := k.Gear.Name, k.Owner.Def
	if k.Gear.IsPlainFusion() {
		weapon = k.Gear.First
	}
	switch weapon = v.Channel.Words.Capital(v.say(weapon)); {
	case members > 1 && !v.Channel.NoCaptions:
		return def.Name
	case strings.EqualFold(weapon, v.teamName(k.Owner.Team)):
		return ""
	}
	return weapon
}

// rule says what a weapon does, in a few words.
func (v *view) rule(k kit) string {
	return cmp.Or(v.Channel.Words.Capital(v.say(k.Gear.Rule)), v.Channel.Words.Name(words.Grows, v.say(k.Gear.Label)))
}

// grown returns a weapon's growing number.
func grown(k kit) string {
	if k.Gear.Decimals == 0 || k.Number() >= 100 {
		return Short(fmath.Floor(k.Number() + 1e-9))
	}
	return strconv.FormatFloat(k.Number(), 'f', k.Gear.Decimals, 64)
}

// drawGrown paints that number, ending at a point. It lights up with each hit.
func (v *view) drawGrown(c *gfx.Canvas, k kit, at fmath.Vec, size int) {
	Label{grown(k), size}.Draw(c, at, gfx.AlignRight, gfx.Mix(v.accent(), v.onPanel(), v.sides[k.Owner.Team].grown))
}

// DrawIcon paints a ball's weapon, slanted, in a square about a point. The two of a fusion are crossed.
func DrawIcon(c *gfx.Canvas, model *world.Ball, at fmath.Vec, size float64, layer gfx.Layer) {
	for i, a := range model.Arms {
		if a.Gear.Bare() {
			continue
		}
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

// DrawFace paints a fighter's ball about a point. One that is out is greyed.
func DrawFace(c *gfx.Canvas, e *world.Entrant, at fmath.Vec, radius float64, out bool) {
	c.Push()
	c.Translate(at)
	if (world.Pen{Canvas: c, Zoom: 1}).Ball(e, radius, 0); out {
		c.Circle(fmath.Vec{}, radius, gfx.Fade(theme.Ink, 0.65))
	}
	c.Pop()
}
