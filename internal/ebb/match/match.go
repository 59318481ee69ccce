// Package match says who fights, with what and by which numbers: the rules'
// tuning, a matchup such as "saw,boomerang", and match files.
//
// It imports only the engine's public packages, and theme.
package match

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// The number of fighters in a match.
const (
	MinFighters = 2
	MaxFighters = 8
)

// Match is all that a fight is made from. Runs share it, and never change it.
type Match struct {
	Title    string
	Fighters []Fighter
	Teams    []Team
	Rules    Rules
}

// Fighter is one ball. Only Weapon, HP and Team affect the outcome.
type Fighter struct {
	Name   string
	Face   Picture
	Color  gfx.Color
	Weapon Weapon
	HP     int
	Team   int
}

// Team is a side: several fighters, or one on its own under its own name.
type Team struct {
	Name    string
	Color   gfx.Color
	Members []int
}

// faces are the fighters of the built-in weapons.
var faces = map[string]string{"dagger": "🦊", "sword": "🐻", "bow": "🐸", "gun": "🐷", "saw": "🐼", "boomerang": "🐨"}

// Parse makes a free-for-all from a list of weapons, such as "saw,boomerang".
func Parse(matchup string, rules Rules) (*Match, error) {
	names := strings.FieldsFunc(strings.ToLower(matchup), func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	names = slices.DeleteFunc(names, func(name string) bool { return name == "vs" })
	m := &Match{Rules: rules}
	for _, name := range names {
		weapon, err := FindWeapon(rules.Weapons, name)
		if err != nil {
			return nil, fmt.Errorf("--matchup: %w", err)
		}
		m.add(Fighter{Weapon: weapon}, "")
	}
	if n := len(names); n < MinFighters || n > MaxFighters {
		return nil, fmt.Errorf("--matchup %q: give %d to %d weapons, such as saw,boomerang", matchup, MinFighters, MaxFighters)
	}
	m.finish()
	return m, nil
}

// Matchup returns the weapons' names in the form that Parse reads.
func (m *Match) Matchup() string {
	names := make([]string, len(m.Fighters))
	for i, f := range m.Fighters {
		names[i] = f.Weapon.Name
	}
	return strings.Join(names, ",")
}

// Label returns the teams' names, as in "Saw vs Boomerang".
func (m *Match) Label() string {
	names := make([]string, len(m.Teams))
	for i, t := range m.Teams {
		names[i] = t.Name
	}
	return strings.Join(names, " vs ")
}

// WeaponNames returns the weapons' names, in order.
func WeaponNames(weapons []Weapon) []string {
	names := make([]string, len(weapons))
	for i, w := range weapons {
		names[i] = w.Name
	}
	return names
}

// FindWeapon returns the weapon with a name, in any letter case.
func FindWeapon(weapons []Weapon, name string) (Weapon, error) {
	for _, w := range weapons {
		if strings.EqualFold(w.Name, strings.TrimSpace(name)) {
			return w, nil
		}
	}
	return Weapon{}, asset.Unknown("weapon", name, WeaponNames(weapons))
}

// add enters a fighter, for a named team or on its own, and fills in what it lacks.
func (m *Match) add(f Fighter, team string) {
	if f.Name == "" {
		letters := []rune(f.Weapon.Name)
		f.Name = strings.ToUpper(string(letters[:1])) + string(letters[1:])
	}
	if f.Face == nil {
		f.Face = emojiPicture(faces[f.Weapon.Base])
	}
	if f.HP == 0 {
		f.HP = m.Rules.HP
	}
	f.Team = slices.IndexFunc(m.Teams, func(t Team) bool { return team != "" && strings.EqualFold(t.Name, team) })
	if f.Team < 0 {
		f.Team = len(m.Teams)
		m.Teams = append(m.Teams, Team{Name: team})
	}
	t := &m.Teams[f.Team]
	t.Members = append(t.Members, len(m.Fighters))
	if t.Color == (gfx.Color{}) {
		t.Color = f.Color
	}
	m.Fighters = append(m.Fighters, f)
}

// finish names and colours the teams, and titles the match.
func (m *Match) finish() {
	for i := range m.Teams {
		if t := &m.Teams[i]; t.Color == (gfx.Color{}) {
			t.Color, _ = theme.ParseColor(t.Name) // the team "red" is red
		}
	}
	for i := range m.Teams {
		t := &m.Teams[i]
		if t.Color == (gfx.Color{}) {
			t.Color = m.freeColor()
		}
		if t.Name == "" {
			t.Name = m.Fighters[t.Members[0]].Name
		} else if strings.Trim(t.Name, "0123456789") == "" {
			t.Name = "Team " + t.Name
		}
		for _, member := range t.Members {
			if f := &m.Fighters[member]; f.Color == (gfx.Color{}) {
				f.Color = t.Color
			}
		}
	}
	if m.Title == "" && len(m.Teams) > 2 {
		m.Title = fmt.Sprintf("%d-way battle", len(m.Teams))
	} else if m.Title == "" {
		m.Title = m.Label()
	}
}

func (m *Match) freeColor() gfx.Color {
	for _, c := range theme.TeamColors() {
		if !slices.ContainsFunc(m.Teams, func(t Team) bool { return t.Color == c }) {
			return c
		}
	}
	return theme.OffWhite
}
