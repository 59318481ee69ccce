//go:build !release

package studio

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/internal/studio/tomledit"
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

func (t template) fill(say words.Words) (text string, err error) {
	members, err := project.Members(nil, t.cast)
	if err != nil {
		return "", err
	}
	weapons, arenas := rules.Newest().Roster, arena.Names()
	who, with := rand.Perm(len(members)), rand.Perm(len(weapons))
	text = fmt.Sprintf("rules = %d\n%sarena = %q\n", rules.Latest(), t.top, arenas[rand.N(len(arenas))])
	for i, more := range t.fighters {
		m := members[who[i]]
		text += fmt.Sprintf("\n[[fighter]]\nname = %s\nface = \"%s\"\nweapon = %q\n%s", tomledit.Format(say.Say(m.Name)), m.Face, weapons[with[i]], more)
	}
	return text, nil
}

type creation struct {
	Template string `json:"template"`
	// Like is the match that was open, if any was.
	Like string `json:"like"`
}

// create writes a new match, and picks a good fight for it.
func (s *studio) create(ctx context.Context, c creation) (opened, error) {
	i := slices.IndexFunc(templates, func(t template) bool { return t.Name == c.Template })
	if i < 0 {
		return opened{}, fmt.Errorf("there is no template %q", c.Template)
	}
	look, like := options{"portrait": "true", "smooth": "true"}, s.read(c.Like)
	if like.unread == nil {
		look = s.look(like)
	}
	look["theme"], look["seed"] = theme.Names()[rand.N(len(theme.Names()))], "1"
	text, err := templates[i].fill(wordsIn(like.Channel))
	if err == nil {
		text, err = tomledit.Apply(text, look.keys(".", keyFlags...)...)
	}
	if err != nil {
		return opened{}, err
	}
	name, err := s.add(slug(c.Template), text)
	if err != nil {
		return opened{}, err
	}
	p := s.read(name)
	g, err := s.gameOf(p)
	if err != nil || g.isShow() { // opening it reports the error
		return s.open(ctx, ref{Name: name})
	}
	const haste = 4 // the user is waiting
	best, err := capture.Search(ctx, g.source, capture.SearchOptions{SimOptions: capture.SimOptions{Runs: g.searchRuns() / haste, Jobs: s.workers}})
	if err != nil {
		return opened{}, err
	}
	return s.edit(ctx, change{ref: ref{name, p.Revision}, Match: []tomledit.Edit{{Key: "seed", Value: best[0].Seed}}})
}

// add writes a match or a channel under a free name.
func (s *studio) add(stem, text string) (name string, err error) {
	if name, err = s.folder.claim(stem, ".toml"); err != nil {
		return "", err
	}
	return name, s.folder.write(name, text)
}
