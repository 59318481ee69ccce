package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Limits on a match file.
const (
	minSize, maxSize = 0.5, 4
)

type file struct {
	Title       string                `toml:"title"`
	Rules       *int                  `toml:"rules"`
	Arena       string                `toml:"arena"`
	SuddenDeath *float64              `toml:"sudden_death"`
	Fighters    []fighterTable        `toml:"fighter"`
	Weapons     []weapons.Table       `toml:"weapon"`
	Pickups     []weapons.PickupTable `toml:"pickup"`
	Obstacles   []arena.Obstacle      `toml:"obstacle"`
	// Collections are paths, and Named the names of pickups.
	Collections textList `toml:"weapons"`
	Named       textList `toml:"pickups"`
	goalKeys
	showKeys
	flagKeys
	ChannelKeys
}

type fighterTable struct {
	Name   string   `toml:"name"`
	Face   string   `toml:"face"`
	Weapon string   `toml:"weapon"`
	HP     *int     `toml:"hp"`
	Team   label    `toml:"team"`
	Color  string   `toml:"color"`
	Size   *float64 `toml:"size"`
	Count  *int     `toml:"count"`
	// Zoom and Offset frame a face that is a photo.
	Zoom   *float64  `toml:"zoom"`
	Offset []float64 `toml:"offset"`
	weapons.Abilities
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
	*weapons.Reader
	version *rules.Version
}

// source is what the readers of each version share.
type source struct {
	Request
	path     string
	lines    asset.Lines
	pictures map[framed]picture.Picture
}

func (s *source) reader(v *rules.Version, known []*world.Gear) *reader {
	return &reader{s, &weapons.Reader{
		Catalog: v, Lines: s.lines, Known: known, Text: s.Pictures.Text,
		Picture: func(value string) (picture.Picture, error) { return s.picture(value, picture.Frame{}) },
	}, v}
}

// Read loads a match file.
func Read(path string, req Request) (*Plan, error) { return read(req.Files, path, req) }

func read(files fs.FS, path string, req Request) (*Plan, error) {
	var f file
	lines, err := asset.TOML(files, path, &f)
	if err != nil {
		return nil, err
	}
	if f.Rules != nil {
		if newest := rules.Latest(); *f.Rules < 1 || *f.Rules > newest {
			return nil, lines.Wrap("rules", fmt.Errorf("rules is %d, and this build knows 1 to %d", *f.Rules, newest))
		}
		req.Rules = cmp.Or(req.Rules, *f.Rules)
	}
	src := &source{Request: req, path: path, lines: lines}
	build := func(v *rules.Version) (*Plan, error) {
		p, err := newPlan(v, req)
		if err != nil {
			return nil, err
		}
		f, r := f, src.reader(v, nil)
		if req.adapt != nil {
			if err := req.adapt(&f, v); err != nil {
				return nil, err
			}
		}
		r.Needs(weapons.Moves, "", "weapons", f.Collections != nil)
		paths := r.paths("weapons", f.Collections)
		if len(paths) > maxCollections {
			r.Fail("weapons", fmt.Errorf("the limit is %d files", maxCollections))
		}
		if r.Err != nil {
			return nil, r.Err
		}
		c, err := req.collect(v, paths)
		if err != nil {
			return nil, err
		}
		r.Known = c.weapons
		r.plan(p, &f)
		p.Own, p.Pickups = r.Known, r.pickups(&f, c.pickups)
		return p, r.Err
	}
	if text, _ := asset.Text(files, path); req.Rules == 0 && req.adapt == nil && StudioLine.MatchString(text) {
		req.Rules = studioRules(&f, func() bool {
			_, err := build(rules.Get(1))
			return err == nil
		})
	}
	return under(req.Rules, build)
}

func (r *reader) plan(p *Plan, f *file) {
	most := r.version.World().MaxBalls
	r.format(p, f)
	r.goals(p, f)
	if n := len(f.Fighters); n < p.fewest() || n > most {
		r.Fail(fmt.Sprintf("fighter[%d]", most), fmt.Errorf("a match needs %d to %d [[fighter]] tables, and this has %d", p.fewest(), most, n))
	}
	p.Title = r.Tidy("title", r.Words.Given(f.Title))
	if f.Arena != "" {
		place, err := findArena(f.Arena, r.version)
		if r.Fail("arena", err); r.Arena == "" {
			p.Arena = place
		}
	}
	r.Needs(rules.Crowds, "", "sudden_death", f.SuddenDeath != nil)
	weapons.SetNumber(r.Reader, "", "sudden_death", &p.SuddenDeath, f.SuddenDeath, earliestSuddenDeath, latestSuddenDeath)
	r.obstacles(p, f.Obstacles)
	r.Weapons(f.Weapons)
	balls := 0
	for i := 0; i < len(f.Fighters) && r.Err == nil; i++ {
		key := fmt.Sprintf("fighter[%d].", i)
		t := f.Fighters[i]
		if t.Weapon == "" && !needsWeapons(r.version, r.Goal, f) {
			t.Weapon = rules.Unarmed
		}
		if e := r.fighter(key, t); r.Err == nil {
			p.Add(e)
		}
		if balls += max(valueOf(f.Fighters[i].Count), 1); balls > most && (p.Format == Fight || p.Format == Series || p.Format == Heats) {
			r.Fail(key+"count", fmt.Errorf("this makes %d balls; a match holds up to %d", balls, most))
		}
	}
	if r.Err == nil && p.Format != Fight {
		r.checkShow(p)
	}
	if r.Err == nil && oneTeam(p.Entries) && p.fewest() > 1 {
		r.Fail("fighter[1].team", errors.New("every fighter is on one team; give some another, or leave team out for a free-for-all"))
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

// picture loads an emoji or a file once, however many fighters have it.
func (s *source) picture(value string, frame picture.Frame) (pic picture.Picture, err error) {
	wanted := framed{strings.TrimSpace(value), frame}
	if pic = s.pictures[wanted]; pic != nil || wanted.value == "" {
		return pic, nil
	}
	if pic, err = s.Pictures.Load(s.Files, s.path, wanted.value, frame); s.pictures == nil {
		s.pictures = map[framed]picture.Picture{}
	}
	s.pictures[wanted] = pic
	return pic, err
}

type framed struct {
	value string
	frame picture.Frame
}

func (r *reader) framing(key string, t fighterTable) (frame picture.Frame) {
	const closest = 10
	weapons.SetNumber(r.Reader, key, "zoom", &frame.Zoom, t.Zoom, 1, closest)
	switch {
	case (t.Zoom != nil || t.Offset != nil) && !picture.IsFile(t.Face):
		r.Fail(key+"face", errors.New("zoom and offset frame a picture from a file, and this face is not one"))
	case len(t.Offset) == 2:
		weapons.SetNumber(r.Reader, key, "offset", &frame.Offset.X, &t.Offset[0], -0.5, 0.5)
		weapons.SetNumber(r.Reader, key, "offset", &frame.Offset.Y, &t.Offset[1], -0.5, 0.5)
	case t.Offset != nil:
		r.Fail(key+"offset", errors.New("write offset as [right, down], in shares of the picture's width and height, such as [0, -0.2]"))
	}
	return frame
}

func (r *reader) fighter(key string, t fighterTable) (e Entry) {
	if r.Words.Has(t.Name) && inCast(t.Name, t.Face) {
		t.Name = r.Words.Say(t.Name)
	}
	e.Name, e.Side = r.Tidy(key+"name", t.Name), r.Tidy(key+"team", t.Team.text)
	gear, err := r.Find(t.Weapon)
	if t.Weapon == "" {
		err = fmt.Errorf("this fighter needs a weapon (%s)", weapons.ListHint)
	}
	if r.Fail(key+"weapon", err); r.Err != nil {
		return e
	}
	e.Gear = *gear
	weapons.SetNumber(r.Reader, key, "hp", &e.HP, t.HP, 1, r.version.World().MaxHP)
	r.Needs(rules.Crowds, key, "size", t.Size != nil)
	weapons.SetNumber(r.Reader, key, "size", &e.Size, t.Size, minSize, maxSize)
	r.Needs(rules.Crowds, key, "count", t.Count != nil)
	weapons.SetNumber(r.Reader, key, "count", &e.Count, t.Count, 1, r.version.World().MaxBalls-1)
	r.Fighter(key, t.Abilities, &e.Entrant)
	e.Face, err = r.picture(t.Face, r.framing(key, t))
	r.Fail(key+"face", err)
	if t.Color != "" {
		e.Color, err = theme.ParseColor(t.Color)
		r.Fail(key+"color", err)
	}
	return e
}
