package weapons

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// borrowedHeft is the least heft of a weapon that grows a number which its base does not, so that it still snowballs.
const borrowedHeft = 0.3

// name returns a weapon's. One that retunes a built-in weapon is spelt as that is, or a fighter that spells it plainly would miss it.
func (r *Reader) name(key string, t PartTable) string {
	name := r.Tidy(key+"name", t.Name)
	if name == "" {
		r.Fail(key+"name", errors.New("this weapon needs a name"))
	}
	for _, builtIn := range r.Catalog.Names() {
		if t.Base == "" && asset.Fold(name) == builtIn && !strings.EqualFold(name, builtIn) {
			return builtIn
		}
	}
	return name
}

// base returns what a weapon is made from.
func (r *Reader) base(t PartTable, name string) (*world.Gear, error) {
	switch {
	case t.Base != "":
		return r.find(t.Base, true)
	case t.Part != "":
		return r.fromPart(t)
	}
	var same *world.Gear
	if r.Parts == nil && slices.Contains(r.Catalog.Names(), asset.Fold(name)) {
		same = r.Catalog.Weapon(asset.Fold(name))
	}
	// A weapon with moves of its own is the user's idea, even if a built-in one that is only moves has its name.
	switch {
	case same != nil && (t.Moves == nil || same.Base == same):
		return same, nil
	case t.Moves != nil && r.Catalog.Has(Moves):
		return r.find("nothing", true)
	}
	return nil, fmt.Errorf("this weapon needs a base (%s)", ListHint)
}

// fromPart starts one of the game's own weapons, whose numbers are not held to a user's ranges.
func (r *Reader) fromPart(t PartTable) (*world.Gear, error) {
	i := slices.IndexFunc(r.Parts, func(p *world.Part) bool { return p.Name == t.Part })
	if i < 0 {
		return nil, fmt.Errorf("there is no part %q", t.Part)
	}
	g := &world.Gear{Part: r.Parts[i], Decimals: t.Decimals, Most: t.Most, MostDamage: float64(r.Catalog.World().MaxHP), Power: 1}
	g.Grows = world.Stat(max(slices.IndexFunc(world.Stats[:], func(s world.StatInfo) bool { return s.Key == t.Grows }), 0))
	n := &g.Numbers
	for _, number := range [...][2]*float64{{&n.Growth, t.Growth}, {&n.Heft, t.Heft}, {&n.Reach, t.Reach}, {&n.Spin, t.Spin}, {&n.Cooldown, t.Cooldown}, {&n.Speed, t.Speed}, {&n.Amount, t.Amount}} {
		if number[1] != nil {
			*number[0] = *number[1]
		}
	}
	n.Damage = float64(*t.Damage)
	return g, nil
}

// weapon fills in g, which has only its name.
func (r *Reader) weapon(key string, t PartTable, g *world.Gear) {
	power := r.power(key, t.Abilities)
	base, err := r.base(t, g.Name)
	if r.Fail(key+"base", err); r.Err != nil {
		return
	}
	name := g.Name
	if *g = *base; t.Part != "" {
		g.Base = g
	}
	g.Name, g.Power = name, fmath.Mul(g.Power, power)
	r.art(key, t.Table, g)
	r.Needs(Tuning, key, "grows", t.Grows != "" && t.Part == "")
	r.Needs(Tuning, key, "label", t.Label != "" && t.Part == "")
	if t.Part == "" {
		r.Needs(Tuning, key, "amount", t.Amount != nil)
		r.Needs(Tuning, key, "heft", t.Heft != nil)
		if t.Grows != "" {
			r.Fail(key+"grows", grow(g, t.Grows))
		}
		r.numbers(key, t.Table, g)
	}
	if t.Traits != nil {
		g.Traits = slices.Concat(g.Traits, r.traits(key, t.Traits))
	}
	if t.Moves != nil || t.Numbers != nil {
		r.addMoves(key, t, g)
	}
	if t.Moves != nil || t.Grows != "" { // its base's rule is no longer the whole truth
		g.Rule = ""
	}
	const longestRule = 28 // characters that surely fit
	if about := r.Tidy(key+"about", t.About); about != "" && utf8.RuneCountInString(about) <= longestRule {
		g.Rule = about
	}
	g.Rule = cmp.Or(r.Tidy(key+"rule", t.Rule), g.Rule)
	g.Label, g.About = cmp.Or(r.Tidy(key+"label", t.Label), g.Label), cmp.Or(r.Tidy(key+"about", t.About), g.About)
}

func (r *Reader) art(key string, t Table, g *world.Gear) {
	if t.Face != "" {
		if g.Face = strings.TrimSpace(t.Face); picture.IsFile(g.Face) {
			r.Fail(key+"face", errors.New("a weapon's face is an emoji; give a picture to the fighter"))
		}
		r.picture(key+"face", t.Face)
	}
	if art := r.picture(key+"emoji", t.Emoji); art != nil {
		if g.Art = art; t.Angle == nil {
			g.ArtAngle = picture.TipAngle(art)
		}
	}
	if t.Angle != nil {
		SetNumber(r, key, "angle", &g.ArtAngle, t.Angle, -360, 360)
		g.ArtAngle = fmath.Mul(g.ArtAngle-90, math.Pi/180)
	}
}

// addMoves also has the panel show the table's first number, or else the first that its moves grow.
func (r *Reader) addMoves(key string, t PartTable, g *world.Gear) {
	set := r.set(key, t.Abilities, g.Moves)
	inherited := len(set.Moves)
	g.Moves = set
	r.moves(key, r.scope(set, g), t.Moves)
	if r.Err != nil {
		return
	}
	var shown *move.Value
	for _, m := range slices.Backward(set.Moves[inherited:]) {
		if v, grows := m.Grows(); grows && t.Grows == "" {
			shown = &v
		}
	}
	if own := r.Lines.Keys(key + "numbers"); len(own) > 0 && t.Grows == "" {
		shown = new(set.Own(slices.IndexFunc(set.Numbers, func(n move.Number) bool { return n.Name == asset.Fold(own[0]) })))
	}
	if shown != nil {
		if set.Shown, g.Label, g.Decimals = shown, shown.Name, 1; set.Whole(*shown) {
			g.Decimals = 0
		}
	}
	if t.Part == "" {
		g.About = cmp.Or(set.Sentence(inherited), g.About)
	}
}

func (r *Reader) numbers(key string, t Table, g *world.Gear) {
	n, damage := &g.Numbers, int(g.Numbers.Damage)
	SetNumber(r, key, "damage", &damage, t.Damage, 1, r.Catalog.World().MaxHP)
	n.Damage = float64(damage)
	SetNumber(r, key, "growth", &n.Growth, t.Growth, 0, 100)
	if t.Growth != nil || t.Heft != nil {
		g.Pace = nil
	}
	if n.Growth == 0 && t.Growth != nil {
		n.Heft = 0 // a weapon that is told not to grow
	}
	SetNumber(r, key, "heft", &n.Heft, t.Heft, 0, 100)
	for _, number := range []struct {
		stat   world.Stat
		given  *float64
		lo, hi float64
	}{
		{world.Reach, t.Reach, 10, 70}, {world.Spin, t.Spin, 0.1, 4.5}, {world.Cooldown, t.Cooldown, 0.1, 60},
		{world.Speed, t.Speed, 100, 1200}, {world.Amount, t.Amount, min(g.Base.Numbers.Amount, 1), g.Most},
	} {
		name := world.Stats[number.stat].Key
		// The first rules took these keys for any weapon, and ignored those that it had no use for.
		if number.given != nil && r.Catalog.Has(Tuning) && !slices.Contains(g.Has(), number.stat) {
			r.Fail(key+name, fmt.Errorf("a %s has no %s", g.Base.Name, name))
		}
		SetNumber(r, key, name, n.Of(number.stat), number.given, number.lo, number.hi)
	}
}

// grow makes a weapon grow the number with a name: its key, or what the panel calls it.
func grow(g *world.Gear, name string) error {
	var names []string
	for _, stat := range g.Has() {
		info := world.Stats[stat]
		if stat == g.Base.Grows {
			info.Label = g.Base.Label
		}
		names = append(names, cmp.Or(info.Label, info.Key))
		if typed := asset.Fold(name); typed != asset.Fold(info.Key) && typed != asset.Fold(info.Label) {
			continue
		}
		if stat != g.Grows {
			g.Grows, g.Label, g.Decimals, g.Numbers.Growth = stat, info.Label, info.Decimals, info.Growth
			if g.Numbers.Heft = max(g.Numbers.Heft, borrowedHeft); stat == world.Damage {
				g.Numbers.Heft = 0
			}
		}
		return nil
	}
	return fmt.Errorf("a %s cannot grow that: %w", g.Base.Name, asset.Unknown("number", name, names))
}

// Forms returns the other weapons that one can become.
func Forms(g *world.Gear) (forms []*world.Gear) {
	for todo := []*world.Gear{g}; len(todo) > 0; todo = todo[1:] {
		if set, ok := todo[0].Moves.(*move.Set); ok {
			for _, m := range set.Moves {
				if next := m.Weapon(); next != nil && m.Do.Name == "become" && next != g && !slices.Contains(forms, next) {
					forms, todo = append(forms, next), append(todo, next)
				}
			}
		}
	}
	return forms
}

// IsNamedBy reports whether a move of an earlier one of some weapons summons or becomes g.
func IsNamedBy(g *world.Gear, all []*world.Gear) bool {
	return slices.ContainsFunc(all[:slices.Index(all, g)], func(other *world.Gear) bool {
		set, ok := other.Moves.(*move.Set)
		return ok && slices.ContainsFunc(set.Moves, func(m *move.Move) bool { return m.Weapon() == g })
	})
}
