package match

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/trait"
)

type weaponTable struct {
	Name     string     `toml:"name"`
	Base     string     `toml:"base"`
	Emoji    string     `toml:"emoji"`
	Angle    *float64   `toml:"angle"`
	Damage   *int       `toml:"damage"`
	Growth   *float64   `toml:"growth"`
	Reach    *float64   `toml:"reach"`
	Spin     *float64   `toml:"spin"`
	Cooldown *float64   `toml:"cooldown"`
	Speed    *float64   `toml:"speed"`
	Amount   *float64   `toml:"amount"`
	Heft     *float64   `toml:"heft"`
	Grows    string     `toml:"grows"`
	Label    string     `toml:"label"`
	Traits   traitsList `toml:"traits"`
}

// traitsList is whatever TOML holds there: one name, a list of names, or a table of strengths.
type traitsList any

// borrowedHeft is the least heft of a weapon that grows a number which its base does not, so that it still snowballs.
const borrowedHeft = 0.3

func (r *reader) weapons(tables []weaponTable) (own []fight.Gear) {
	if len(tables) > maxWeapons {
		r.fail(fmt.Sprintf("weapon[%d]", maxWeapons), fmt.Errorf("the limit is %d [[weapon]] tables", maxWeapons))
	}
	for i := 0; i < len(tables) && r.err == nil; i++ {
		key := fmt.Sprintf("weapon[%d].", i)
		g := r.weapon(key, tables[i])
		if slices.ContainsFunc(own, func(other fight.Gear) bool { return strings.EqualFold(other.Name, g.Name) }) {
			r.fail(key+"name", fmt.Errorf("there is already a weapon named %q", g.Name))
		}
		own = append(own, g)
	}
	return own
}

func (r *reader) weapon(key string, t weaponTable) fight.Gear {
	name := r.text(key+"name", t.Name)
	g, err := FindWeapon(r.rules, nil, t.Base)
	if name == "" {
		r.fail(key+"name", errors.New("this weapon needs a name"))
	} else if t.Base == "" {
		if g, err = FindWeapon(r.rules, nil, name); err != nil { // a built-in name retunes that weapon
			err = fmt.Errorf("this weapon needs a base (%s)", listHint)
		} else if !strings.EqualFold(name, g.Name) {
			name = g.Name // or a fighter that spells it plainly would miss the retuning
		}
	}
	if r.fail(key+"base", err); r.err != nil {
		return g
	}
	g.Name = name
	if g.Art = r.picture(key+"emoji", t.Emoji, picture.Frame{}); g.Art != nil {
		g.ArtAngle = picture.TipAngle(g.Art)
	}
	if t.Angle != nil {
		setNumber(r, key, "angle", &g.ArtAngle, t.Angle, -360, 360)
		g.ArtAngle = fmath.Mul(g.ArtAngle-90, math.Pi/180)
	}
	r.sinceRules2(key, "grows", t.Grows != "")
	r.sinceRules2(key, "label", t.Label != "")
	r.sinceRules2(key, "amount", t.Amount != nil)
	r.sinceRules2(key, "heft", t.Heft != nil)
	if t.Grows != "" {
		r.fail(key+"grows", grow(&g, t.Grows))
	}
	g.Label, g.Traits = cmp.Or(r.text(key+"label", t.Label), g.Label), r.traits(key, t.Traits)
	r.numbers(key, t, &g)
	return g
}

func (r *reader) numbers(key string, t weaponTable, g *fight.Gear) {
	n, damage := &g.Numbers, int(g.Numbers.Damage)
	setNumber(r, key, "damage", &damage, t.Damage, 1, fight.MaxHP)
	n.Damage = float64(damage)
	setNumber(r, key, "growth", &n.Growth, t.Growth, 0, 100)
	if t.Growth != nil || t.Heft != nil {
		g.Pace = nil
	}
	if n.Growth == 0 {
		n.Heft = 0 // a weapon that is told not to grow
	}
	setNumber(r, key, "heft", &n.Heft, t.Heft, 0, 100)
	for _, number := range []struct {
		stat   fight.Stat
		given  *float64
		lo, hi float64
	}{
		{fight.Reach, t.Reach, 10, 70}, {fight.Spin, t.Spin, 0.1, 4.5}, {fight.Cooldown, t.Cooldown, 0.1, 60},
		{fight.Speed, t.Speed, 100, 1200}, {fight.Amount, t.Amount, min(g.Kind.Numbers.Amount, 1), g.Kind.Most},
	} {
		name := fight.Stats[number.stat].Key
		if number.given != nil && r.rules.Version >= 2 && !slices.Contains(Growable(g.Kind), number.stat) {
			r.fail(key+name, fmt.Errorf("a %s has no %s", g.Kind.Name, name))
		}
		setNumber(r, key, name, n.Of(number.stat), number.given, number.lo, number.hi)
	}
}

// Growable returns the numbers that a weapon has.
func Growable(k *fight.Kind) (stats []fight.Stat) {
	for i := range fight.Stats {
		if stat := fight.Stat(i); *k.Numbers.Of(stat) != 0 || stat == k.Grows {
			stats = append(stats, stat)
		}
	}
	return stats
}

// grow makes a weapon grow the number with a name: its key, or what the panel calls it.
func grow(g *fight.Gear, name string) error {
	var names []string
	for _, stat := range Growable(g.Kind) {
		info := fight.Stats[stat]
		if stat == g.Kind.Grows {
			info.Label = g.Kind.Label
		}
		names = append(names, cmp.Or(info.Label, info.Key))
		if typed := asset.Fold(name); typed != asset.Fold(info.Key) && typed != asset.Fold(info.Label) {
			continue
		}
		if stat != g.Grows {
			g.Grows, g.Label, g.Decimals, g.Numbers.Growth = stat, info.Label, info.Decimals, info.Growth
			if g.Numbers.Heft = max(g.Numbers.Heft, borrowedHeft); stat == fight.Damage {
				g.Numbers.Heft = 0
			}
		}
		return nil
	}
	return fmt.Errorf("a %s cannot grow that: %w", g.Kind.Name, asset.Unknown("number", name, names))
}

func (r *reader) traits(table string, given traitsList) (doses []fight.Dose) {
	r.sinceRules2(table, "traits", given != nil)
	key := table + "traits"
	add := func(name string, strength *float64) {
		t, err := trait.Find(name)
		if r.fail(key, err); err != nil {
			return
		}
		if slices.ContainsFunc(doses, func(d fight.Dose) bool { return d.Trait == t }) {
			r.fail(key, fmt.Errorf("the trait %s is given twice", t.Name))
		}
		dose := fight.Dose{Trait: t, Strength: t.Usual}
		setNumber(r, key+".", t.Name, &dose.Strength, strength, 0, t.Most)
		doses = append(doses, dose)
	}
	wrong := errors.New(`write traits as ["poison", "crit"], or with strengths as { poison = 2, crit = 0.5 }`)
	switch given := given.(type) {
	case nil:
	case string:
		for _, name := range strings.FieldsFunc(asset.Fold(given), func(r rune) bool { return r == ',' || r == ' ' }) {
			add(name, nil)
		}
	case []any:
		for _, item := range given {
			if name, ok := item.(string); ok {
				add(name, nil)
			} else {
				r.fail(key, wrong)
			}
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(given)) {
			switch strength := given[name].(type) {
			case int64:
				add(name, new(float64(strength)))
			case float64:
				add(name, &strength)
			case string:
				if x, err := strconv.ParseFloat(asset.Fold(strength), 64); err == nil {
					add(name, &x)
				} else {
					r.fail(key, wrong)
				}
			default:
				r.fail(key, wrong)
			}
		}
	default:
		r.fail(key, wrong)
	}
	// The order in which they are written must not change a fight.
	slices.SortFunc(doses, func(a, b fight.Dose) int {
		return slices.Index(trait.All(), a.Trait) - slices.Index(trait.All(), b.Trait)
	})
	return doses
}
