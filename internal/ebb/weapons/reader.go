package weapons

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Reader reads the tables of one file under one version of the rules, and keeps the first error.
type Reader struct {
	Catalog Catalog
	Lines   asset.Lines
	// Known are the user's weapons so far. The first of a name wins.
	Known []*world.Gear
	// Text checks what is to be drawn, and Picture loads an emoji or a file.
	Text    func(string) (string, error)
	Picture func(value string) (picture.Picture, error)
	// Parts, if set, says that the file is the game's own, and has what it may name.
	Parts []*world.Part
	Err   error

	// unread has how to fill in each of Known that is not yet. Reading marks those on the way there.
	unread  map[*world.Gear]func()
	reading []*world.Gear
}

// Fail keeps an error at a key, unless there is one already.
func (r *Reader) Fail(key string, err error) {
	if r.Err == nil && err != nil {
		r.Err = r.Lines.Wrap(key, err)
	}
}

// Needs refuses a key that is given under rules that lack a feature.
func (r *Reader) Needs(feature, table, key string, given bool) {
	if given && !r.Catalog.Has(feature) {
		r.Fail(table+key, fmt.Errorf("there is no key %q", key))
	}
}

// Tidy puts a name or a title on one line, and makes sure that it can be drawn.
func (r *Reader) Tidy(key, text string) string {
	text, err := r.Text(text)
	r.Fail(key, err)
	return text
}

// SetNumber stores a number if it is given, and refuses one outside a range.
func SetNumber[T int | float64](r *Reader, table, key string, into, given *T, lo, hi T) {
	if given == nil {
		return
	}
	*into = *given
	if inRange := *given >= lo && *given <= hi; !inRange { // NaN is in none
		r.Fail(table+key, fmt.Errorf("%s is %v; give a number from %v to %v", key, *given, lo, hi))
	}
}

// Find returns the weapon with a name, in any letter case: one of the user's, or else a built-in one, or else a fusion of two.
func (r *Reader) Find(name string) (*world.Gear, error) { return r.find(name, false) }

// find looks among the built-in weapons first for a base, so that a weapon may be named after its own.
func (r *Reader) find(name string, isBase bool) (*world.Gear, error) {
	if g := r.lookUp(name, isBase); g != nil {
		return g, r.fill(g)
	}
	names := strings.Split(asset.Fold(name), "+")
	switch {
	case len(names) == 1:
		names = nil
		for _, g := range r.Known {
			names = append(names, g.Name)
		}
		message, _, _ := strings.Cut(asset.Unknown("weapon", name, append(names, r.Catalog.Names()...)).Error(), " (choose from")
		return nil, fmt.Errorf("%s (%s)", message, ListHint)
	case !r.Catalog.Has(Moves):
		return nil, fmt.Errorf("there is no fusion such as %.60q", name)
	}
	var both []*world.Gear
	for _, one := range names {
		g, err := r.find(strings.TrimSpace(one), isBase)
		if err != nil {
			return nil, err
		}
		if both = append(both, g); len(both) > 2 || g.Second != nil {
			return nil, fmt.Errorf("a fusion is of two weapons, and %.60q has more", name)
		}
	}
	return new(both[0].Fuse(*both[1], r.Catalog.World().Fusion)), nil
}

func (r *Reader) lookUp(name string, builtInFirst bool) *world.Gear {
	// The spelling as typed comes first: a file may have both "ｓｗｏｒｄ" and "sword".
	for _, same := range []func(string) bool{
		func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(name)) },
		func(known string) bool { return asset.Fold(known) == asset.Fold(name) },
	} {
		own := slices.IndexFunc(r.Known, func(g *world.Gear) bool { return same(g.Name) })
		if i := slices.IndexFunc(r.Catalog.Names(), same); i >= 0 && (own < 0 || builtInFirst) {
			return r.Catalog.Weapon(r.Catalog.Names()[i])
		} else if own >= 0 && (!builtInFirst || r.Catalog.Has(Moves)) {
			return r.Known[own]
		}
	}
	return nil
}

// fill reads one of the file's weapons, if that is still to be done.
func (r *Reader) fill(g *world.Gear) error {
	if slices.Contains(r.reading, g) {
		return fmt.Errorf("the weapon %q is made from itself", g.Name)
	}
	if read := r.unread[g]; read != nil {
		delete(r.unread, g)
		r.reading = append(r.reading, g)
		read()
		r.reading = r.reading[:len(r.reading)-1]
	}
	if g.Part == nil {
		return fmt.Errorf("the weapon %q has a mistake in it", g.Name)
	}
	return nil
}

// Weapons reads a user's tables, and puts them before those that are Known.
func (r *Reader) Weapons(tables []Table) []*world.Gear {
	all := make([]PartTable, len(tables))
	for i := range tables {
		all[i].Table = tables[i]
	}
	return r.PartWeapons(all)
}

// PartWeapons is Weapons for the game's own files. All get their names first, so that moves can name any of them.
func (r *Reader) PartWeapons(tables []PartTable) (own []*world.Gear) {
	if len(tables) > MaxWeapons {
		r.Fail(fmt.Sprintf("weapon[%d]", MaxWeapons), fmt.Errorf("the limit is %d [[weapon]] tables", MaxWeapons))
		return nil
	}
	r.unread = map[*world.Gear]func(){}
	for i, t := range tables {
		key := fmt.Sprintf("weapon[%d].", i)
		g := &world.Gear{Name: r.name(key, t)}
		if slices.ContainsFunc(own, func(other *world.Gear) bool { return strings.EqualFold(other.Name, g.Name) }) {
			r.Fail(key+"name", fmt.Errorf("there is already a weapon named %q", g.Name))
		}
		own, r.unread[g] = append(own, g), func() { r.weapon(key, t, g) }
	}
	r.Known = slices.Concat(own, r.Known)
	for i := 0; i < len(own) && r.Err == nil; i++ {
		r.Fail(fmt.Sprintf("weapon[%d]", i), r.fill(own[i]))
	}
	return own
}

// scope returns what some moves can name.
func (r *Reader) scope(set *move.Set, g *world.Gear) move.Scope {
	return move.Scope{
		Set: set, Gear: g, Ours: r.Parts != nil, Picture: r.Picture, Text: r.Text,
		Weapon: func(name string) (*world.Gear, error) {
			if g := r.lookUp(name, false); g != nil { // which may be the one that is being read
				return g, nil
			}
			return r.Find(name)
		},
	}
}

func (r *Reader) moves(table string, scope move.Scope, tables []move.Table) {
	if r.Err != nil {
		return
	}
	if m := scope.Read(tables); m != nil {
		r.Fail(strings.TrimSuffix(fmt.Sprintf("%smove[%d].%s", table, m.Move, m.Key), "."), m.Err)
	}
}

// set returns the moves of a base, if it has any, with a table's own numbers.
func (r *Reader) set(table string, a Abilities, base world.Moves) *move.Set {
	set := &move.Set{}
	if old, ok := base.(*move.Set); ok {
		*set = move.Set{Numbers: slices.Clone(old.Numbers), Moves: slices.Clone(old.Moves), Shown: old.Shown}
	}
	for _, key := range r.Lines.Keys(table + "numbers") {
		name, start := asset.Fold(key), a.Numbers[key]
		SetNumber(r, table+"numbers.", key, &start, &start, -move.Largest, move.Largest)
		if _, err := strconv.ParseFloat(name, 64); err == nil || name == "" || strings.ContainsAny(name, "*/{}") {
			r.Fail(table+"numbers", fmt.Errorf("%.40q will not do as the name of a number; give it a word", key))
		}
		if i := slices.IndexFunc(set.Numbers, func(n move.Number) bool { return n.Name == name }); i >= 0 {
			set.Numbers[i].Start = start
		} else if set.Numbers = append(set.Numbers, move.Number{Name: r.Tidy(table+"numbers", name), Start: start}); len(set.Numbers) > move.MaxNumbers {
			r.Fail(table+"numbers", fmt.Errorf("the limit is %d numbers", move.MaxNumbers))
		}
	}
	return set
}

// power refuses the keys of a table that the rules lack, and returns its power.
func (r *Reader) power(table string, a Abilities) float64 {
	if r.Parts == nil {
		r.Needs(Moves, table, "move", a.Moves != nil)
	}
	r.Needs(Moves, table, "numbers", a.Numbers != nil)
	r.Needs(Moves, table, "power", a.Power != nil)
	power := 1.0
	SetNumber(r, table, "power", &power, a.Power, LeastPower, MostPower)
	return power
}

// Fighter gives an entrant, which has its weapon, the abilities of a [[fighter]].
func (r *Reader) Fighter(table string, a Abilities, e *world.Entrant) {
	if e.Traits, e.Power = r.traits(table, a.Traits), r.power(table, a); a.Moves == nil && a.Numbers == nil {
		return
	}
	set := r.set(table, a, nil)
	scope := r.scope(set, &e.Gear)
	scope.Fighter, e.Moves = true, set
	r.moves(table, scope, a.Moves)
}

// Pickups reads a file's tables.
func (r *Reader) Pickups(tables []PickupTable) (all []*world.Pickup) {
	if r.Needs(Moves, "", "pickup", tables != nil); len(tables) > MaxPickups {
		r.Fail(fmt.Sprintf("pickup[%d]", MaxPickups), fmt.Errorf("the limit is %d [[pickup]] tables", MaxPickups))
	}
	for i := 0; i < len(tables) && r.Err == nil; i++ {
		key, t, set := fmt.Sprintf("pickup[%d].", i), tables[i], &move.Set{}
		p := &world.Pickup{Name: r.Tidy(key+"name", t.Name), Seconds: 8, Moves: set}
		switch {
		case p.Name == "":
			r.Fail(key+"name", errors.New("this pickup needs a name"))
		case t.Moves == nil:
			r.Fail(key+"move", errors.New("this pickup needs a [[pickup.move]]"))
		case slices.ContainsFunc(all, func(other *world.Pickup) bool { return asset.Fold(other.Name) == asset.Fold(p.Name) }):
			r.Fail(key+"name", fmt.Errorf("there is already a pickup named %q", p.Name))
		}
		SetNumber(r, key, "seconds", &p.Seconds, t.Seconds, 0.5, 600)
		p.Art = r.picture(key+"emoji", cmp.Or(t.Emoji, "🎁"))
		r.moves(key, r.scope(set, nil), t.Moves)
		p.About, all = cmp.Or(r.Tidy(key+"about", t.About), set.Sentence(0)), append(all, p)
	}
	return all
}

func (r *Reader) picture(key, value string) picture.Picture {
	if value = strings.TrimSpace(value); value == "" {
		return nil
	}
	pic, err := r.Picture(value)
	r.Fail(key, err)
	return pic
}
