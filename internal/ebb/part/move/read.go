package move

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Table is a move as TOML decodes it, with its keys in lower case.
type Table = map[string]any

// Scope is what the moves of one weapon, fighter or pickup can name.
type Scope struct {
	Set *Set
	// Gear is the weapon that they use the numbers of. It is nil for a pickup, which is made by any.
	Gear *world.Gear
	// Fighter says that they are a fighter's, which does not have its weapon's cooldown.
	Fighter bool
	// Ours says that the file is one of the game's own.
	Ours bool
	// Weapon finds one by name. It may not be filled in yet.
	Weapon  func(name string) (*world.Gear, error)
	Picture func(value string) (picture.Picture, error)
	// Text checks what is to be drawn.
	Text func(string) (string, error)
}

// Mistake is an error at one key of one move.
type Mistake struct {
	Move int
	Key  string
	Err  error
}

func (m *Mistake) Error() string { return m.Err.Error() }

// Read adds moves to the scope's set.
func (s Scope) Read(tables []Table) *Mistake {
	first := len(s.Set.Moves)
	for i, t := range tables {
		r := reader{Scope: s, table: t, Move: &Move{BuiltIn: s.Ours}}
		if len(s.Set.Moves) >= MaxMoves {
			r.fail("", fmt.Errorf("the limit is %d moves", MaxMoves))
		}
		if r.read(); r.mistake != nil {
			r.mistake.Move = i
			return r.mistake
		}
		s.Set.Moves = append(s.Set.Moves, r.Move)
	}
	for i, m := range s.Set.Moves[first:] {
		if names := s.names(m.When.moment != world.Hit); m.Of != "" && !slices.Contains(names, m.Of) {
			err := errors.New("nothing here has a name for it to ask for; give a shoot move a name")
			if names != nil {
				err = unknown("of", m.Of, names)
			}
			return &Mistake{i, "of", err}
		}
	}
	return nil
}

// names returns what of can ask for.
func (s Scope) names(shotsOnly bool) (names []string) {
	add := func(set *Set) {
		for _, m := range set.Moves {
			if m.Do.prepare != nil || m.Do.chains && !shotsOnly {
				names = append(names, m.Name)
			}
		}
	}
	add(s.Set)
	for g := s.Gear; g != nil; g = g.Second {
		if set, ok := g.Moves.(*Set); ok {
			add(set)
		}
		names = append(names, g.Part.Shots...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// reader reads one move, and keeps its first mistake.
type reader struct {
	Scope
	*Move
	table   Table
	mistake *Mistake
}

func (r *reader) fail(key string, err error) {
	if r.mistake == nil && err != nil {
		r.mistake = &Mistake{Key: key, Err: err}
	}
}

// unknown is asset.Unknown, with the choices listed even if they are many.
func unknown(key, name string, choices []string) error {
	message, _, _ := strings.Cut(asset.Unknown(key, name, choices).Error(), " (choose from")
	return fmt.Errorf("%s (choose from: %s)", message, strings.Join(choices, ", "))
}

// pick returns the item that a key names.
func pick[T any](r *reader, key string, value any, items []T, nameOf func(T) string) (item T) {
	var names []string
	for _, it := range items {
		if names = append(names, nameOf(it)); nameOf(it) == asset.Fold(fmt.Sprint(value)) {
			return it
		}
	}
	if value == nil {
		r.fail(key, fmt.Errorf("this move needs the key %s (choose from: %s)", key, strings.Join(names, ", ")))
	} else {
		r.fail(key, unknown(key, fmt.Sprint(value), names))
	}
	return item
}

func (r *reader) read() {
	when := r.table["when"]
	if r.Gear == nil && when == nil {
		when = "start"
	}
	r.When = pick(r, "when", when, triggers, func(t *Trigger) string { return t.Name })
	r.Do = pick(r, "do", r.table["do"], actions, func(a *Action) string { return a.Name })
	if r.mistake != nil {
		return
	}
	uses := slices.Concat(r.When.Keys, r.Do.Keys, Common())
	names := []string{"when", "do"}
	for _, u := range uses {
		names = append(names, u.Name)
	}
	for _, key := range slices.Sorted(maps.Keys(r.table)) {
		if !slices.Contains(names, key) {
			r.fail(key, fmt.Errorf("for when = %q and do = %q: %w", r.When.Name, r.Do.Name, unknown("key", key, names)))
		}
	}
	r.once = r.Do.Name == "revive"
	for _, u := range uses {
		value, given := r.table[u.Name]
		if !given && u.Usual == (Needed{}) {
			r.missing(u)
		} else if given {
			r.key(u.Key(), value)
		} else if u.Usual != nil {
			r.key(u.Key(), u.Usual)
		}
	}
	if r.mistake == nil {
		r.settle()
	}
}

func (r *reader) missing(u Use) {
	if k := u.Key(); k.Kind == ChoiceKind {
		pick(r, u.Name, nil, k.Choices(), func(c Choice) string { return c.Name })
	} else if u.Name == "number" {
		r.fail(u.Name, fmt.Errorf("this move needs the key number (choose from: %s)", strings.Join(r.NumberNames(true), ", ")))
	}
	r.fail(u.Name, fmt.Errorf("this move needs the key %s: %s", u.Name, strings.ToLower(u.About[:1])+u.About[1:]))
}

func (r *reader) key(k Key, value any) {
	text, isText := value.(string)
	switch k.Kind {
	case NumberKind:
		r.values[k.slot] = r.value(k, value)
	case SwitchKind:
		on, err := strconv.ParseBool(asset.Fold(fmt.Sprint(value)))
		if err != nil {
			r.fail(k.Name, fmt.Errorf("%s must be true or false", k.Name))
		}
		*map[string]*bool{"once": &r.once, "keep": &r.keep, "follows": &r.follows}[k.Name] = on
	case ChoiceKind:
		r.choice(k.Name, value)
	case TextKind, PictureKind:
		if text = strings.TrimSpace(text); !isText || text == "" {
			r.fail(k.Name, fmt.Errorf("%s must be text in quotes", k.Name))
		} else {
			r.fail(k.Name, r.word(k.Name, text))
		}
	}
}

func (r *reader) choice(key string, value any) {
	switch key {
	case "target":
		r.target = pick(r, key, value, targets, func(t *target) string { return t.Name })
		_, r.aims = r.table[key]
	case "status":
		r.status = pick(r, key, value, statuses(), func(s *status) string { return s.Name })
	case "path":
		r.path = pick(r, key, value, paths, func(p *path) string { return p.Name })
	case "look":
		r.look = pick(r, key, value, weapon.Looks(), func(l *weapon.Look) string { return l.Name })
	case "sound":
		r.sound = pick(r, key, value, sound.All(), func(e *sound.Effect) string { return e.Name })
	}
}

func (r *reader) word(key, text string) (err error) {
	folded := asset.Fold(text)
	switch {
	case key == "of":
		r.Of = folded
	case key == "name" && r.Do.Name == "become":
		r.Name, err = r.Text(text)
	case key == "name":
		r.Name = folded
	case key == "caption":
		r.caption, err = r.Text(text)
	case key == "text":
		err = r.callOut(text)
	case key == "number":
		r.number, err = r.named(key, folded, true)
	case key == "color":
		r.color, err = theme.ParseColor(text)
	case key == "weapon" && (folded == "other" || folded == "self"):
		r.copies, r.ownWeapon = folded == "other", folded == "self"
	case key == "weapon":
		r.weapon, err = r.Scope.Weapon(text)
	case key == "face" && folded == "other":
		r.otherFace = true
	case key == "face":
		r.face, err = r.Picture(text)
	case key == "emoji":
		r.emoji, err = r.Picture(text)
	}
	return err
}

var braces = regexp.MustCompile(`\{[^{}]*\}`)

func (r *reader) callOut(text string) (err error) {
	if text, err = r.Text(text); err != nil {
		return err
	}
	names := braces.FindAllString(text, -1)
	for i, part := range braces.Split(text, -1) {
		p := phrase{text: part}
		if i < len(names) {
			v, err := r.named("number", asset.Fold(strings.Trim(names[i], "{}")), false)
			if p.number = &v; err != nil {
				return err
			}
		}
		r.text = append(r.text, p)
	}
	return nil
}

// settle fills in what follows from several keys, and refuses what could never happen.
func (r *reader) settle() {
	has := func(key string) bool { _, given := r.table[key]; return given }
	refuse := func(wrong bool, key, message string) {
		if wrong {
			r.fail(key, errors.New(message))
		}
	}
	refuse(r.Gear == nil && r.When.Name != "start", "when", "a pickup's moves are made when it is touched; leave when out")
	if r.When.byCooldown && r.Gear != nil {
		refuse(r.Fighter, "when", `that cooldown is the weapon's; give a fighter when = "every"`)
		refuse(!r.Gear.Part.Idle, "when", fmt.Sprintf(`a %s uses its cooldown itself; write when = "every"`, r.Gear.Base.Name))
		refuse(r.Gear.Numbers.Cooldown == 0, "when", fmt.Sprintf(`a %s has no cooldown; write when = "every"`, r.Gear.Base.Name))
	}
	refuse(r.target == otherTarget && r.When.Other == "", "target", fmt.Sprintf(`there is no other ball for when = %q; write target = "nearest"`, r.When.Name))
	refuse(r.Do.Name == "revive" && r.When.Name != "out", "when", `a ball can come back only as it falls; write when = "out"`)
	refuse(r.Do.Name == "grow" && !has("add") && !has("times"), "do", "grow needs the key add or times")
	refuse(r.Do.Name == "become" && !has("weapon") && !has("face") && !has("name") && !has("size"), "do", "become needs the key weapon, face, name or size")
	refuse(r.keep && !has("weapon"), "keep", "keep is for a new weapon; give that too")
	refuse(r.values[angle].given && r.emoji == nil, "angle", "angle is for an emoji; give that too")
	refuse(r.path != nil && r.path.Name != "orbit" && has("radius"), "radius", `radius is for path = "orbit"; a shot's own is size`)
	helps := r.Do.helps
	if s := r.status; s != nil {
		refuse(has("life") && s.trait == nil, "life", fmt.Sprintf("life is for a trait; the amount of %s says how much of it there is", s.Name))
		if helps = !s.harms; !has("amount") {
			r.values[amount] = Value{given: true, times: s.usual}
		}
		r.checkRange(Key{Name: "amount", Most: s.most}, r.values[amount])
	}
	if most := map[string]float64{"become": 4, "summon": 2}[r.Do.Name]; most > 0 && has("size") {
		r.checkRange(Key{Name: "size", Least: numberKeys[size].Least, Most: most}, r.values[size])
	}
	switch {
	case r.target != nil:
	case helps:
		r.target = selfTarget
	case r.When.Other != "" && r.When.Name != "knockout":
		r.target = otherTarget
	default:
		r.target = nearestTarget
	}
	switch {
	case r.Name != "" || !r.Do.chains:
	case r.look == weapon.Looks()[0]:
		r.Name = "shot"
	case r.look != nil:
		r.Name = r.look.Name
	case r.Do.Name == "summon":
		r.Name = "helper"
	default:
		r.Name = r.Do.Name
	}
}
