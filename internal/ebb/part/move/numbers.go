package move

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Readable lists the numbers that a move can name besides its own and its weapon's.
func Readable() []Choice {
	return []Choice{
		{"size", "The ball's size"}, {"speed", "That of the weapon's shots or dashes. For one that has none it is the ball's own, from 200"},
		{"hits", "How many it has landed"}, {"hp", "What it has now"}, {"missing", "The HP that it lacks"}, {"dealt", "The damage of the hit that the move answers"},
	}
}

// numbers returns all that the scope can name, by name. Its own hide any other.
func (s Scope) numbers(growing bool) (all []Value) {
	for i, n := range s.Set.Numbers {
		all = append(all, Value{of: own, index: i, Name: n.Name})
	}
	stats := []world.Stat{world.Damage, world.Reach, world.Spin}
	if s.Gear != nil {
		stats = s.Gear.Has()
	}
	for _, st := range stats {
		all = append(all, Value{of: stat, index: int(st), Name: world.Stats[st].Key})
		if g := s.Gear; g != nil && st == world.Amount { // which the panel has a name for
			all = append(all, Value{of: stat, index: int(st), Name: g.Base.Label})
		}
	}
	for i, c := range Readable() {
		if of := ballSize + source(i); !growing || of < hits {
			all = append(all, Value{of: of, Name: c.Name})
		}
	}
	return all
}

// NumberNames lists those that a move can read, or only those that it can change.
func (s Scope) NumberNames(growing bool) (names []string) {
	for _, v := range s.numbers(growing) {
		if !slices.Contains(names, v.Name) {
			names = append(names, v.Name)
		}
	}
	return names
}

// Own returns the value of one of the set's own numbers.
func (s *Set) Own(index int) Value {
	return Value{given: true, times: 1, of: own, index: index, Name: s.Numbers[index].Name}
}

// named returns the number with a name.
func (s Scope) named(key, name string, growing bool) (Value, error) {
	for _, v := range s.numbers(growing) {
		if v.Name == name {
			v.given, v.times = true, 1
			return v, nil
		}
	}
	return Value{}, fmt.Errorf("%s: %w; a number of its own goes in numbers = { %.40s = 1 }", key, unknown("number", name, s.NumberNames(growing)), name)
}

// value reads a number, the name of one, or a name and a number with * or / between.
func (r *reader) value(k Key, given any) Value {
	v := Value{given: true, times: 1}
	switch given := given.(type) {
	case int64:
		v.times = float64(given)
	case float64:
		v.times = given
	case string:
		text, divisor, divides := strings.Cut(strings.ReplaceAll(asset.Fold(given), "×", "*"), "/")
		for factor := range strings.SplitSeq(text, "*") {
			factor = strings.TrimSpace(factor)
			if x, err := strconv.ParseFloat(factor, 64); err == nil {
				v.times *= x
			} else if v.of != constant || strings.ContainsAny(factor, "+-()^") && !slices.Contains(r.NumberNames(false), factor) {
				r.fail(k.Name, fmt.Errorf(`%s is %.40q; give a number, the name of one, or a product such as "damage * 2"`, k.Name, given))
			} else {
				named, err := r.named(k.Name, factor, false)
				r.fail(k.Name, err)
				named.times = v.times
				v = named
			}
		}
		if by, err := strconv.ParseFloat(strings.TrimSpace(divisor), 64); divides && (err != nil || by == 0) {
			r.fail(k.Name, fmt.Errorf(`%s is %.40q; divide by a number, as in "damage / 2"`, k.Name, given))
		} else if divides {
			v.times /= by
		}
	default:
		r.fail(k.Name, fmt.Errorf("%s must be a number, or the name of one in quotes", k.Name))
	}
	if v.of == dealt && r.When.moment != world.Hit && r.When.moment != world.Hurt {
		r.fail(k.Name, fmt.Errorf(`nothing is dealt for when = %q; only "hit" and "hurt" have that`, r.When.Name))
	}
	r.checkRange(k, v)
	return v
}

func (r *reader) checkRange(k Key, v Value) {
	if v.of != constant {
		k.Least, k.Most = -Largest, Largest
	}
	if inRange := v.times >= k.Least && v.times <= k.Most; !inRange { // NaN is in none
		plain := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
		r.fail(k.Name, fmt.Errorf("%s is %v; give a number from %s to %s", k.Name, v.times, plain(k.Least), plain(k.Most)))
	}
}
