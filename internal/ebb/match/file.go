package match

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// Limits on a match file.
const (
	maxWeapons       = 64
	minSize, maxSize = 0.5, 4
)

type file struct {
	Title       string         `toml:"title"`
	Rules       *int           `toml:"rules"`
	Arena       string         `toml:"arena"`
	SuddenDeath *float64       `toml:"sudden_death"`
	Fighters    []fighterTable `toml:"fighter"`
	Weapons     []weaponTable  `toml:"weapon"`
	showKeys
	flagKeys
	ChannelKeys
}

type fighterTable struct {
	Name   string     `toml:"name"`
	Face   string     `toml:"face"`
	Weapon string     `toml:"weapon"`
	HP     *int       `toml:"hp"`
	Team   label      `toml:"team"`
	Color  string     `toml:"color"`
	Size   *float64   `toml:"size"`
	Count  *int       `toml:"count"`
	Traits traitsList `toml:"traits"`
	// Zoom and Offset frame a face that is a photo.
	Zoom   *float64  `toml:"zoom"`
	Offset []float64 `toml:"offset"`
}

// label is a name that may be written as a bare number.
type label struct{ text string }

func (l *label) UnmarshalText(text []byte) error {
	l.text = string(text)
	return nil
}

// reader turns a file's tables into a plan under one version of the rules, and keeps the first error.
type reader struct {
	*source
	rules *fight.Rules
	err   error
}

// source is what the readers of each version share.
type source struct {
	Request
	files    fs.FS
	path     string
	lines    asset.Lines
	pictures map[framed]picture.Picture
}

// Read loads a match file.
func Read(files fs.FS, path string, req Request) (*Plan, error) {
	var f file
	lines, err := asset.TOML(files, path, &f)
	if err != nil {
		return nil, err
	}
	if f.Rules != nil {
		if newest := Newest().Version; *f.Rules < 1 || *f.Rules > newest {
			return nil, lines.Wrap("rules", fmt.Errorf("rules is %d, and this build knows 1 to %d", *f.Rules, newest))
		}
		req.Rules = cmp.Or(req.Rules, *f.Rules)
	}
	src := &source{req, files, path, lines, map[framed]picture.Picture{}}
	build := func(rules *fight.Rules) (*Plan, error) {
		p, err := newPlan(rules, req)
		if err != nil {
			return nil, err
		}
		f, r := f, &reader{source: src, rules: rules}
		if req.adapt != nil {
			if err := req.adapt(&f, rules); err != nil {
				return nil, err
			}
		}
		r.plan(p, &f)
		return p, r.err
	}
	if text, _ := asset.Text(files, path); req.Rules == 0 && req.adapt == nil && StudioLine.MatchString(text) {
		req.Rules = studioRules(&f, func() bool {
			_, err := build(Versions()[0])
			return err == nil
		})
	}
	return under(req.Rules, build)
}

func (r *reader) plan(p *Plan, f *file) {
	most := r.rules.MaxBalls
	if n := len(f.Fighters); n < MinFighters || n > most {
		r.fail(fmt.Sprintf("fighter[%d]", most), fmt.Errorf("a match needs %d to %d [[fighter]] tables, and this has %d", MinFighters, most, n))
	}
	p.Title = r.text("title", f.Title)
	if f.Arena != "" {
		place, err := findArena(f.Arena, p)
		if r.fail("arena", err); r.Arena == "" {
			p.Arena = place
		}
	}
	r.sinceRules2("", "sudden_death", f.SuddenDeath != nil)
	setNumber(r, "", "sudden_death", &p.SuddenDeath, f.SuddenDeath, earliestSuddenDeath, latestSuddenDeath)
	r.format(p, f)
	own, balls := r.weapons(f.Weapons), 0
	for i := 0; i < len(f.Fighters) && r.err == nil; i++ {
		key := fmt.Sprintf("fighter[%d].", i)
		if e := r.fighter(key, f.Fighters[i], own); r.err == nil {
			p.Add(e)
		}
		if balls += max(valueOf(f.Fighters[i].Count), 1); balls > most && (p.Format == Fight || p.Format == Series) {
			r.fail(key+"count", fmt.Errorf("this makes %d balls; a match holds up to %d", balls, most))
		}
	}
	if r.err == nil && p.Format != Fight {
		r.checkShow(p)
	}
	if r.err == nil && oneTeam(p.Entries) {
		r.fail("fighter[1].team", errors.New("every fighter is on one team; give some another, or leave team out for a free-for-all"))
	}
}

func valueOf(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}

func oneTeam(entries []Entry) bool {
	for _, e := range entries {
		if e.Side == "" || !strings.EqualFold(e.Side, entries[0].Side) {
			return false
		}
	}
	return true
}

func (r *reader) fail(key string, err error) {
	if r.err == nil && err != nil {
		r.err = r.lines.Wrap(key, err)
	}
}

// sinceRules2 refuses a key that is given under rules 1.
func (r *reader) sinceRules2(table, key string, given bool) {
	if given && r.rules.Version < 2 {
		r.fail(table+key, fmt.Errorf("there is no key %q", key))
	}
}

// text tidies a name or title, and makes sure that it can be drawn.
func (r *reader) text(key, s string) string {
	s, err := r.Pictures.Text(s)
	r.fail(key, err)
	return s
}

// picture loads an emoji or a file once, however many fighters have it.
func (r *reader) picture(key, value string, frame picture.Frame) picture.Picture {
	wanted := framed{strings.TrimSpace(value), frame}
	if wanted.value == "" {
		return nil
	}
	if r.pictures[wanted] == nil {
		pic, err := r.Pictures.Load(r.files, r.path, wanted.value, frame)
		r.fail(key, err)
		r.pictures[wanted] = pic
	}
	return r.pictures[wanted]
}

type framed struct {
	value string
	frame picture.Frame
}

func (r *reader) framing(key string, t fighterTable) (frame picture.Frame) {
	const closest = 10
	setNumber(r, key, "zoom", &frame.Zoom, t.Zoom, 1, closest)
	switch {
	case (t.Zoom != nil || t.Offset != nil) && !picture.IsFile(t.Face):
		r.fail(key+"face", errors.New("zoom and offset frame a picture from a file, and this face is not one"))
	case len(t.Offset) == 2:
		setNumber(r, key, "offset", &frame.Offset.X, &t.Offset[0], -0.5, 0.5)
		setNumber(r, key, "offset", &frame.Offset.Y, &t.Offset[1], -0.5, 0.5)
	case t.Offset != nil:
		r.fail(key+"offset", errors.New("write offset as [right, down], in shares of the picture's width and height, such as [0, -0.2]"))
	}
	return frame
}

func (r *reader) fighter(key string, t fighterTable, own []fight.Gear) (e Entry) {
	var err error
	e.Name, e.Side = r.text(key+"name", t.Name), r.text(key+"team", t.Team.text)
	if e.Gear, err = FindWeapon(r.rules, own, t.Weapon); t.Weapon == "" {
		err = fmt.Errorf("this fighter needs a weapon (%s)", listHint)
	}
	r.fail(key+"weapon", err)
	setNumber(r, key, "hp", &e.HP, t.HP, 1, fight.MaxHP)
	r.sinceRules2(key, "size", t.Size != nil)
	setNumber(r, key, "size", &e.Size, t.Size, minSize, maxSize)
	r.sinceRules2(key, "count", t.Count != nil)
	setNumber(r, key, "count", &e.Count, t.Count, 1, r.rules.MaxBalls-1)
	e.Traits = r.traits(key, t.Traits)
	e.Face = r.picture(key+"face", t.Face, r.framing(key, t))
	if t.Color != "" {
		e.Color, err = theme.ParseColor(t.Color)
		r.fail(key+"color", err)
	}
	return e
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
