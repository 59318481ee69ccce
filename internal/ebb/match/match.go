// Package match says who fights, with what, where and by which rules, from a
// matchup such as "saw,boomerang" or from a match file.
//
// It imports only the engine's public packages, and the game's rules.
package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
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
	// Arena, if set, replaces the file's.
	Arena string
	Words words.Words
	// Pictures loads the faces and the art.
	Pictures picture.Loader

	// adapt, if set, changes a file once it is parsed.
	adapt func(*file, *fight.Rules) error
}

// Plan is a matchup or a match file, once it is read.
type Plan struct {
	// Title is the user's own, or empty.
	Title   string
	Rules   *fight.Rules
	Entries []Entry
	Arena   *arena.Def
	// SuddenDeath is in seconds. Zero leaves it to follow from the HP.
	SuddenDeath float64
	Words       words.Words
	Format      Format
	Rounds
}

// Entry is one [[fighter]].
type Entry struct {
	fight.Entrant
	// Count is how many balls it makes, and Side the name of their team, or empty for a team of their own.
	Count int
	Side  string
}

// Parse makes a free-for-all from a list of weapons, such as "saw,boomerang".
func Parse(matchup string, req Request) (*Plan, error) {
	names := strings.FieldsFunc(asset.Fold(matchup), func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	names = slices.DeleteFunc(names, func(name string) bool { return name == "vs" })
	return under(req.Rules, func(rules *fight.Rules) (*Plan, error) {
		p, err := newPlan(rules, req)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			gear, err := FindWeapon(rules, nil, name)
			if err != nil {
				return nil, fmt.Errorf("--matchup: %w", err)
			}
			p.Add(Entry{Entrant: fight.Entrant{Gear: gear}})
		}
		if n := len(names); n < MinFighters || n > rules.MaxBalls {
			return nil, fmt.Errorf("--matchup %.60q: give %d to %d weapons, such as saw,boomerang", matchup, MinFighters, rules.MaxBalls)
		}
		return p, nil
	})
}

func newPlan(rules *fight.Rules, req Request) (p *Plan, err error) {
	p = &Plan{Rules: rules, Arena: arena.Box(), Words: req.Words, Format: Fight}
	if req.Arena != "" {
		if p.Arena, err = findArena(req.Arena, p); err != nil {
			return nil, fmt.Errorf("--arena: %w", err)
		}
	}
	return p, nil
}

// ArenaNames lists the arenas of a version of the rules.
func ArenaNames(rules *fight.Rules) []string {
	if rules.Version < 2 {
		return []string{arena.Box().Name}
	}
	return arena.Names()
}

func findArena(name string, p *Plan) (*arena.Def, error) {
	place, err := arena.Find(name)
	if err == nil && !slices.Contains(ArenaNames(p.Rules), place.Name) {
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
	if e.Name == "" {
		e.Name = words.Capital(p.Words.Say(e.Gear.Name))
	}
	if e.Face == nil {
		e.Face = picture.Emoji(e.Gear.Kind.Face)
	}
	e.HP, e.Size, e.Count = cmp.Or(e.HP, p.Rules.HP), cmp.Or(e.Size, 1), cmp.Or(e.Count, 1)
	p.Entries = append(p.Entries, e)
}

// Match returns the fight between some of the entries.
func (p *Plan) Match(entries []Entry, place *arena.Def) *fight.Match {
	m := &fight.Match{Title: p.Title, Rules: p.Rules, Arena: place}
	for _, e := range entries {
		e.Team = slices.IndexFunc(m.Teams, func(t fight.Team) bool { return e.Side != "" && strings.EqualFold(t.Name, e.Side) })
		if e.Team < 0 {
			e.Team = len(m.Teams)
			m.Teams = append(m.Teams, fight.Team{Name: e.Side})
		}
		t := &m.Teams[e.Team]
		e.Gear = e.Gear.In(place)
		t.Color = cmp.Or(t.Color, e.Color)
		for e.Copy = 0; e.Copy < e.Count; e.Copy++ {
			t.Members = append(t.Members, len(m.Entrants))
			m.Entrants = append(m.Entrants, e.Entrant)
		}
	}
	paint(m)
	names := make([]string, len(m.Teams))
	for i := range m.Teams {
		t := &m.Teams[i]
		if t.Name == "" {
			t.Name = m.Entrants[t.Members[0]].Name
		} else if strings.Trim(t.Name, "0123456789") == "" {
			t.Name = strings.ReplaceAll(p.Words.Say(words.Team), "{n}", t.Name)
		}
		names[i] = t.Name
	}
	if m.Title == "" && len(m.Teams) > 2 {
		m.Title = p.Words.Count(words.Battle, len(m.Teams))
	} else if m.Title == "" {
		m.Title = strings.Join(names, " "+p.Words.Say(words.Versus)+" ")
	}
	m.SuddenDeath = cmp.Or(p.SuddenDeath, usualSuddenDeath(m))
	return m
}

// usualSuddenDeath follows the square root of the HP, as the length of a fight that snowballs does.
func usualSuddenDeath(m *fight.Match) float64 {
	const earliest = 30 // seconds
	if m.Rules.Version < 2 {
		return m.Rules.SuddenDeath
	}
	most := slices.MaxFunc(m.Entrants, func(a, b fight.Entrant) int { return a.HP - b.HP }).HP
	return math.Floor(min(max(m.Rules.SuddenDeath*math.Sqrt(float64(most)/float64(m.Rules.HP)), earliest), latestSuddenDeath))
}

// paint gives each team a colour that no other has, and each ball without one its team's.
func paint(m *fight.Match) {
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
func freeColor(m *fight.Match, choices []gfx.Color) gfx.Color {
	const alike = 60 // the distance between two colours, below which they are confused
	for _, c := range choices {
		if !slices.ContainsFunc(m.Teams, func(t fight.Team) bool {
			r, g, b := int(c.R)-int(t.Color.R), int(c.G)-int(t.Color.G), int(c.B)-int(t.Color.B)
			return t.Color.A != 0 && r*r+g*g+b*b < alike*alike
		}) {
			return c
		}
	}
	return gfx.Color{}
}
