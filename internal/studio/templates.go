//go:build !release

package studio

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// template is a kind of match, which each use fills with other fighters.
type template struct {
	Name  string `json:"name"`
	Face  string `json:"face"`
	About string `json:"about"`

	cast string
	// top is the lines above the fighters.
	top string
	// fighters has the lines that each has besides its name, face and weapon.
	fighters []string
}

var templates = []template{
	{"Duel", "⚔️", "One against one", "animals", "", make([]string, 2)},
	{"Cup", "🏆", "Eight countries, one champion", "countries", "title = \"World Cup\"\nformat = \"knockout\"\ntries = 10\n", make([]string, 8)},
	{"Boss", "👹", "A giant against a swarm", "animals", "", []string{"size = 2.5\nhp = 400\n", "count = 5\nhp = 60\n"}},
	{"Teams", "🤝", "Two against two", "foods", "", []string{"team = \"Red\"\n", "team = \"Red\"\n", "team = \"Blue\"\n", "team = \"Blue\"\n"}},
	{"Royale", "👑", "Twelve, each for itself", "countries", "", make([]string, 12)},
}

func (t template) fill() (stem, text string, err error) {
	members, err := match.Members(nil, t.cast)
	if err != nil {
		return "", "", err
	}
	weapons, arenas := match.WeaponNames(match.Newest()), arena.Names()
	who, with := rand.Perm(len(members)), rand.Perm(len(weapons))
	text = fmt.Sprintf("rules = %d\n%sarena = %q\n", match.Newest().Version, t.top, arenas[rand.N(len(arenas))])
	for i, more := range t.fighters {
		m := members[who[i]]
		text += fmt.Sprintf("\n[[fighter]]\nname = %q\nface = \"%s\"\nweapon = %q\n%s", m.Name, m.Face, weapons[with[i]], more)
	}
	if len(t.fighters) == 2 {
		return slug(members[who[0]].Name + " vs " + members[who[1]].Name), text, nil
	}
	return strings.ToLower(t.Name), text, nil
}

type creation struct {
	Template string `json:"template"`
	// Flags carries the layout, look and channel over from the match that was open.
	Flags map[string]string `json:"flags"`
}

// create writes a new match, and picks a good fight for it.
func (s *studio) create(ctx context.Context, c creation) (*project, error) {
	i := slices.IndexFunc(templates, func(t template) bool { return t.Name == c.Template })
	if i < 0 {
		return nil, fmt.Errorf("there is no template %q", c.Template)
	}
	stem, text, err := templates[i].fill()
	if err != nil {
		return nil, err
	}
	p := &project{Settings: settings{Seed: 1, Flags: only(c.Flags, pageFlags)}}
	p.Settings.Flags["theme"] = theme.Names()[rand.N(len(theme.Names()))]
	if p.Name, err = s.add(stem, text, p.Settings); err != nil {
		return nil, err
	}
	// Open reports a match that does not load.
	if g, err := s.load(p.flags(), 1, false); err == nil && g.plan.Format == match.Fight {
		best, err := capture.Search(ctx, g.source, capture.SearchOptions{SimOptions: capture.SimOptions{Runs: g.searchRuns() / 4, Jobs: s.workers}})
		if err != nil {
			return nil, err
		}
		p.Settings.Seed = best[0].Seed
		if err := writeJSON(s.folder, settingsName(p.Name), p.Settings); err != nil {
			return nil, err
		}
	}
	return s.open(ctx, ref{Name: p.Name})
}

// add writes a match under a free name.
func (s *studio) add(stem, text string, with settings) (name string, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	name = s.folder.freeStem(stem, ".toml") + ".toml"
	if err := s.folder.write(name, []byte(text)); err != nil {
		return "", err
	}
	return name, writeJSON(s.folder, settingsName(name), with)
}
