package match

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// Limits on a match file.
const (
	MaxHP         = 9999
	maxTextLength = 200
	maxWeapons    = 64
)

type file struct {
	Title    string         `toml:"title"`
	Fighters []fighterTable `toml:"fighter"`
	Weapons  []weaponTable  `toml:"weapon"`
}

type fighterTable struct {
	Name   string `toml:"name"`
	Face   string `toml:"face"`
	Weapon string `toml:"weapon"`
	HP     *int   `toml:"hp"`
	Team   label  `toml:"team"`
	Color  string `toml:"color"`
}

type weaponTable struct {
	Name     string   `toml:"name"`
	Base     string   `toml:"base"`
	Emoji    string   `toml:"emoji"`
	Angle    *float64 `toml:"angle"`
	Damage   *int     `toml:"damage"`
	Growth   *float64 `toml:"growth"`
	Reach    *float64 `toml:"reach"`
	Spin     *float64 `toml:"spin"`
	Cooldown *float64 `toml:"cooldown"`
	Speed    *float64 `toml:"speed"`
}

// label is a name that may be written as a bare number.
type label struct{ text string }

func (l *label) UnmarshalText(text []byte) error {
	l.text = string(text)
	return nil
}

// reader turns a file's tables into a match, and keeps the first error.
type reader struct {
	files fs.FS
	path  string
	lines asset.Lines
	err   error
}

// Read loads a match file.
func Read(files fs.FS, path string, rules Rules) (*Match, error) {
	var f file
	lines, err := asset.TOML(files, path, &f)
	if err != nil {
		return nil, err
	}
	r := &reader{files: files, path: path, lines: lines}
	if n := len(f.Fighters); n < MinFighters || n > MaxFighters {
		r.fail(fmt.Sprintf("fighter[%d]", MaxFighters), fmt.Errorf("a match needs %d to %d [[fighter]] tables, and this has %d", MinFighters, MaxFighters, n))
	}
	if len(f.Weapons) > maxWeapons {
		r.fail(fmt.Sprintf("weapon[%d]", maxWeapons), fmt.Errorf("the limit is %d [[weapon]] tables", maxWeapons))
	}
	if r.err != nil {
		return nil, r.err
	}
	var own []Weapon
	for i, table := range f.Weapons {
		key := fmt.Sprintf("weapon[%d].", i)
		w := r.weapon(key, table, rules.Weapons)
		if _, err := FindWeapon(own, w.Name); err == nil {
			r.fail(key+"name", fmt.Errorf("there is already a weapon named %q", w.Name))
		}
		own = append(own, w)
	}
	m := &Match{Title: r.text("title", f.Title), Rules: rules}
	for i, table := range f.Fighters {
		key := fmt.Sprintf("fighter[%d].", i)
		fighter, team := r.fighter(key, table, slices.Concat(own, rules.Weapons)), r.text(key+"team", table.Team.text)
		if r.err != nil {
			return nil, r.err
		}
		m.add(fighter, team)
	}
	if len(m.Teams) < 2 {
		return nil, lines.Wrap("fighter[1].team", errors.New("every fighter is on one team; give some another, or leave team out for a free-for-all"))
	}
	m.finish()
	return m, nil
}

func (r *reader) fail(key string, err error) {
	if r.err == nil && err != nil {
		r.err = r.lines.Wrap(key, err)
	}
}

// text tidies a name or title, and makes sure that it can be drawn.
func (r *reader) text(key, s string) string {
	s = strings.Join(strings.Fields(s), " ")
	if n := utf8.RuneCountInString(s); n > maxTextLength {
		r.fail(key, fmt.Errorf("this text has %d characters; the limit is %d", n, maxTextLength))
	} else if bad := gfx.Undrawable(s); len(bad) > 0 {
		r.fail(key, fmt.Errorf("cannot draw %q (%U) in %q; text can be Latin, Greek, Cyrillic or Japanese, and an emoji goes in face", bad[0], bad[0], s))
	}
	return s
}

func (r *reader) fighter(key string, t fighterTable, weapons []Weapon) (f Fighter) {
	var err error
	f.Name = r.text(key+"name", t.Name)
	if f.Weapon, err = FindWeapon(weapons, t.Weapon); t.Weapon == "" {
		err = fmt.Errorf("this fighter needs a weapon (choose from: %s)", strings.Join(WeaponNames(weapons), ", "))
	}
	r.fail(key+"weapon", err)
	setNumber(r, key, "hp", &f.HP, t.HP, 1, MaxHP)
	if face := strings.TrimSpace(t.Face); face != "" {
		f.Face, err = loadPicture(r.files, r.path, face)
		r.fail(key+"face", err)
	}
	if t.Color != "" {
		f.Color, err = theme.ParseColor(t.Color)
		r.fail(key+"color", err)
	}
	return f
}

func (r *reader) weapon(key string, t weaponTable, builtIn []Weapon) Weapon {
	name := r.text(key+"name", t.Name)
	w, err := FindWeapon(builtIn, t.Base)
	if name == "" {
		r.fail(key+"name", errors.New("this weapon needs a name"))
	} else if t.Base == "" {
		if w, err = FindWeapon(builtIn, name); err != nil { // a built-in name retunes that weapon
			err = fmt.Errorf("this weapon needs a base (choose from: %s)", strings.Join(WeaponNames(builtIn), ", "))
		}
	}
	r.fail(key+"base", err)
	w.Name = name
	if art := strings.TrimSpace(t.Emoji); art != "" {
		w.Art, err = loadPicture(r.files, r.path, art)
		if r.fail(key+"emoji", err); err == nil {
			w.ArtAngle = tipAngle(w.Art)
		}
	}
	if t.Angle != nil {
		setNumber(r, key, "angle", &w.ArtAngle, t.Angle, -360, 360)
		w.ArtAngle = fmath.Mul(w.ArtAngle-90, math.Pi/180)
	}
	setNumber(r, key, "damage", &w.Damage, t.Damage, 1, MaxHP)
	setNumber(r, key, "growth", &w.Growth, t.Growth, 0, 100)
	setNumber(r, key, "reach", &w.Reach, t.Reach, 10, 70)
	setNumber(r, key, "spin", &w.Spin, t.Spin, 0.1, 4.5)
	setNumber(r, key, "cooldown", &w.Cooldown, t.Cooldown, 0.1, 60)
	setNumber(r, key, "speed", &w.Speed, t.Speed, 100, 1200)
	return w
}

func setNumber[T int | float64](r *reader, table, key string, into, given *T, lo, hi T) {
	if given == nil {
		return
	}
	*into = *given
	if inRange := *given >= lo && *given <= hi; !inRange { // NaN is in none
		r.fail(table+key, fmt.Errorf("%s is %v; give a number from %v to %v", key, *given, lo, hi))
	}
}
