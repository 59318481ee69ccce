package weapons

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/world"
)

func (r *Reader) findTrait(name string) (*world.Trait, error) {
	var names []string
	for _, t := range r.Catalog.AllTraits() {
		if names = append(names, t.Name); t.Name == asset.Fold(name) {
			return t, nil
		}
	}
	return nil, asset.Unknown("trait", name, names)
}

func (r *Reader) traits(table string, given any) (levels []world.TraitLevel) {
	r.Needs(Tuning, table, "traits", given != nil)
	key := table + "traits"
	add := func(name string, strength *float64) {
		t, err := r.findTrait(name)
		if r.Fail(key, err); err != nil {
			return
		}
		if slices.ContainsFunc(levels, func(d world.TraitLevel) bool { return d.Trait == t }) {
			r.Fail(key, fmt.Errorf("the trait %s is given twice", t.Name))
		}
		level := world.TraitLevel{Trait: t, Strength: t.Usual}
		SetNumber(r, key+".", t.Name, &level.Strength, strength, 0, t.Most)
		levels = append(levels, level)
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
				r.Fail(key, wrong)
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
					r.Fail(key, wrong)
				}
			default:
				r.Fail(key, wrong)
			}
		}
	default:
		r.Fail(key, wrong)
	}
	// The order in which they are written must not change a fight.
	slices.SortFunc(levels, func(a, b world.TraitLevel) int {
		return slices.Index(r.Catalog.AllTraits(), a.Trait) - slices.Index(r.Catalog.AllTraits(), b.Trait)
	})
	return levels
}
