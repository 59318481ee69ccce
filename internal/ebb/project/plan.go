// Package project reads what a user writes: a matchup such as "saw,boomerang", and match, cast, weapon
// and channel files. From those it makes a plan of who fights, with what, where and by which rules.
//
// It imports only the engine's public packages, rules and what that imports.
package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Limits on a match.
const (
	MinFighters = 2
	// The seconds at which sudden death may begin.
	earliestSuddenDeath, latestSuddenDeath = 1, 480
)

// Request is what the command line adds to a matchup or a file.
type Request struct {
	// Rules is the version asked for. Zero means the file's, or else the newest.
	Rules int
	// Arena and Goal, if set, replace the file's.
	Arena, Goal string
	// Files has all that is read, and Weapons is the path of a collection there, or empty.
	Files   fs.FS
	Weapons string
	// Hold is told of a file that a take should hold, and Note of a limit that a move has met. Either may be nil.
	Hold, Note func(string)
	Words      words.Words
	// Pictures loads the faces and the art.
	Pictures picture.Loader

	// adapt, if set, changes a file once it is parsed.
	adapt func(*file, *rules.Version) error
}

// Plan is a matchup or a match file, once it is read.
type Plan struct {
	// Title is the user's own, or empty.
	Title   string
	Rules   *rules.Version
	Entries []Entry
	Arena   *arena.Def
	Goal    contest.Goal
	// Clock, if it is not 0, is the seconds that a side on its own has.
	Clock float64
	// SuddenDeath is in seconds. Zero leaves it to follow from the HP.
	SuddenDeath float64
	Words       words.Words
	Format      Format
	Pickups     []*world.Pickup
	Melody      *world.Melody
	// Own are the user's weapons: the file's, and then those of collections.
	Own []*world.Gear
	Rounds

	note func(string)
}

// Entry is one [[fighter]].
type Entry struct {
	world.Entrant
	// Count is how many balls it makes, and Side the name of their team, or empty for a team of their own.
	Count int
	Side  string
	// Member is its number in the cast that it was drawn from, from 0.
	Member int
}

// Parse makes a free-for-all from a list of weapons, such as "saw,boomerang".
func Parse(matchup string, req Request) (*Plan, error) {
	return under(req.Rules, func(v *rules.Version) (*Plan, error) {
		p, err := newPlan(v, req)
		if err != nil {
			return nil, err
		}
		if err := p.checkPlace(req.Arena != "", "--arena"); err != nil {
			return nil, err
		}
		c, err := req.collect(v, nil)
		if err != nil {
			return nil, err
		}
		finder := weapons.Reader{Catalog: v, Known: c.weapons}
		names := split(matchup, func(name string) bool { _, err := finder.Find(name); return err == nil })
		if n := len(names); n > v.World().MaxBalls {
			names = nil
		}
		for _, name := range names {
			gear, err := finder.Find(name)
			if err != nil {
				return nil, fmt.Errorf("--matchup: %w", err)
			}
			p.Add(Entry{Entrant: world.Entrant{Gear: *gear}})
		}
		if p.Own = c.weapons; len(names) < p.fewest() {
			return nil, fmt.Errorf("--matchup %.60q: give %d to %d weapons, such as saw,boomerang", matchup, p.fewest(), v.World().MaxBalls)
		}
		return p, nil
	})
}

var (
	separator = regexp.MustCompile(`[,;]|(?:^| )vs(?: |$)`)
	plus      = regexp.MustCompile(` ?\+ ?`)
)

// split cuts a matchup into names. A space parts two as well, unless they are one weapon's name together.
func split(matchup string, known func(string) bool) (names []string) {
	for _, part := range separator.Split(asset.Fold(matchup), -1) {
		if part = strings.TrimSpace(part); strings.Contains(part, " ") && known(part) {
			names = append(names, part)
		} else {
			names = append(names, strings.Fields(plus.ReplaceAllString(part, "+"))...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "vs" })
}

func newPlan(v *rules.Version, req Request) (p *Plan, err error) {
	p = &Plan{Rules: v, Arena: arena.Box(), Words: req.Words, Format: Fight, note: req.Note}
	if p.Goal, err = v.Goal(req.Goal); err != nil {
		return nil, fmt.Errorf("--goal: %w", err)
	}
	if req.Arena != "" {
		if p.Arena, err = findArena(req.Arena, v); err != nil {
			return nil, fmt.Errorf("--arena: %w", err)
		}
	}
	return p, nil
}

func findArena(name string, v *rules.Version) (*arena.Def, error) {
	place, err := arena.Find(name)
	if err == nil && !slices.Contains(v.Arenas, place) {
		return nil, fmt.Errorf("there is no arena %q", place.Name)
	}
	return place, err
}

// Matchup returns the weapons' names, in the form that Parse reads.
func (p *Plan) Matchup() string {
	names := make([]string, len(p.Entries))
	for i, e := range p.Entries {
		names[i] = e.Gear.Name
	}
	return strings.Join(names, ",")
}

// Add enters a fighter, and fills in what it lacks.
func (p *Plan) Add(e Entry) {
	if e.Name == "" && e.Gear.Bare() {
		e.Name = p.Words.Count(words.Ball, len(p.Entries)+1)
	} else if e.Name == "" {
		e.Name = e.Gear.Say(func(name string) string { return p.Words.Capital(p.Words.Say(name)) })
	}
	if e.Face == nil {
		e.Face = picture.Emoji(e.Gear.Face)
	}
	e.HP, e.Size, e.Count = cmp.Or(e.HP, p.Rules.World().HP), cmp.Or(e.Size, 1), cmp.Or(e.Count, 1)
	p.Entries = append(p.Entries, e)
}

// Match returns the fight between some of the entries.
func (p *Plan) Match(entries []Entry, place *arena.Def) *contest.Match {
	return p.MatchFor(p.Goal, entries, place)
}

// MatchFor is Match with any goal. One that has an arena of its own is held there.
func (p *Plan) MatchFor(goal contest.Goal, entries []Entry, place *arena.Def) *contest.Match {
	about := goal.About()
	m := &contest.Match{Goal: goal, Story: cmp.Or(about.Story, p.Rules.Story), Clock: p.Clock, Match: world.Match{Title: p.Title, Rules: p.Rules.World(), Arena: cmp.Or(about.Arena, place), Pickups: p.Pickups, Melody: p.Melody, Note: p.note}}
	for _, e := range entries {
		e.Team = slices.IndexFunc(m.Teams, func(t world.Team) bool { return e.Side != "" && strings.EqualFold(t.Name, e.Side) })
		if e.Team < 0 {
			e.Team = len(m.Teams)
			m.Teams = append(m.Teams, world.Team{Name: e.Side})
		}
		t := &m.Teams[e.Team]
		t.Color = cmp.Or(t.Color, e.Color)
		for e.Copy = 0; e.Copy < e.Count; e.Copy++ {
			t.Members = append(t.Members, len(m.Entrants))
			m.Entrants = append(m.Entrants, e.Entrant)
		}
	}
	paint(&m.Match)
	for i := range m.Teams {
		t := &m.Teams[i]
		if t.Name == "" {
			t.Name = m.Entrants[t.Members[0]].Name
		} else if strings.Trim(t.Name, "0123456789") == "" {
			t.Name = strings.ReplaceAll(p.Words.Say(words.Team), "{n}", t.Name)
		} else {
			t.Name = p.Words.Given(t.Name)
		}
	}
	m.Title = cmp.Or(m.Title, p.usualTitle(m))
	m.SuddenDeath = cmp.Or(p.SuddenDeath, p.usualSuddenDeath(m))
	return m
}

// usualSuddenDeath follows the square root of the HP, as the length of a fight that snowballs does.
func (p *Plan) usualSuddenDeath(m *contest.Match) float64 {
	const earliest = 30 // seconds
	if !p.Rules.Has(rules.Crowds) || !m.Goal.About().ByHP {
		return max(m.Rules.SuddenDeath, m.Clock+earliest)
	}
	most := slices.MaxFunc(m.Entrants, func(a, b world.Entrant) int { return a.HP - b.HP }).HP
	return math.Floor(min(max(m.Rules.SuddenDeath*math.Sqrt(float64(most)/float64(m.Rules.HP)), earliest), latestSuddenDeath))
}

// paint gives each team a colour that no other has, and each ball without one its team's.
func paint(m *world.Match) {
	for i := range m.Teams {
		if t := &m.Teams[i]; t.Color == (gfx.Color{}) {
			t.Color, _ = theme.ParseColor(t.Name) // the team "red" is red
		}
	}
	// Flags choose first, since they have only their own colours to choose from.
	for _, flags := range [...]bool{true, false} {
		for i := range m.Teams {
			t := &m.Teams[i]
			if t.Color != (gfx.Color{}) {
				continue
			}
			if own := picture.Colors(m.Entrants[t.Members[0]].Face); flags && len(own) > 0 {
				t.Color = cmp.Or(freeColor(m, own), own[0])
			} else if all := theme.TeamColors(); !flags {
				t.Color = cmp.Or(freeColor(m, all), gfx.Mix(all[i%8], all[(i/8+i+1)%8], 0.4))
			}
		}
	}
	for i := range m.Entrants {
		e := &m.Entrants[i]
		e.Color = cmp.Or(e.Color, m.Teams[e.Team].Color)
	}
}

// freeColor returns the first of some colours that is not like any team's, or else none.
func freeColor(m *world.Match, choices []gfx.Color) gfx.Color {
	const alike = 60 // the distance between two colours, below which they are confused
	for _, c := range choices {
		if !slices.ContainsFunc(m.Teams, func(t world.Team) bool {
			r, g, b := int(c.R)-int(t.Color.R), int(c.G)-int(t.Color.G), int(c.B)-int(t.Color.B)
			return t.Color.A != 0 && r*r+g*g+b*b < alike*alike
		}) {
			return c
		}
	}
	return gfx.Color{}
}
