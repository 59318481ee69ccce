//go:build !release

package studio

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

//go:embed templates.toml
var templateFile embed.FS

// template is a kind of match, which each use fills with other fighters. The file explains its keys.
type template struct {
	Name  string `json:"name" toml:"name"`
	Face  string `json:"face" toml:"face"`
	About string `json:"about" toml:"about"`

	Cast    string     `json:"-" toml:"cast"`
	Tops    []string   `json:"-" toml:"tops"`
	Count   int        `json:"-" toml:"count"`
	Lineups [][]string `json:"-" toml:"lineups"`
}

var templates = sync.OnceValue(func() []template {
	var f struct {
		All []template `toml:"template"`
	}
	if _, err := asset.TOML(templateFile, "templates.toml", &f); err != nil {
		panic(err) // a test would have found it
	}
	return f.All
})

func anyOf[T any](all []T) (one T) {
	if len(all) == 0 {
		return one
	}
	return all[rand.N(len(all))]
}

func lines(keys string) string {
	return strings.TrimPrefix(strings.ReplaceAll(keys, "; ", "\n")+"\n", "\n")
}

// fill draws a match. Fighters have their names in English, which the game puts into the channel's language.
func (t template) fill(lineup []string) (text string, err error) {
	members, err := project.Members(nil, t.Cast)
	if err != nil {
		return "", err
	}
	text = fmt.Sprintf("rules = %d\n%s", rules.Latest(), lines(anyOf(t.Tops)))
	top := newDocument("", text).Values
	goal, err := rules.Newest().Goal(top.Text("goal"))
	if err != nil {
		return "", err
	}
	if goal.About().Arena == nil && top["arena"] == nil && top["arenas"] == nil {
		text += fmt.Sprintf("arena = %q\n", anyOf(arena.Names()))
	}
	weapons := rules.Newest().Roster
	who, with := rand.Perm(len(members)), rand.Perm(len(weapons))
	for i, more := range append(make([]string, t.Count), lineup...) {
		m := members[who[i]]
		text += fmt.Sprintf("\n[[fighter]]\nname = %s\nface = \"%s\"\n", tomledit.Format(m.Name), m.Face)
		if goal.About().Armed && !strings.Contains(more, "weapon") {
			text += fmt.Sprintf("weapon = %q\n", weapons[with[i]])
		}
		text += lines(more)
	}
	return text, nil
}

type creation struct {
	Template string `json:"template"`
	// Like is the match that was open, if any was.
	Like string `json:"like"`
}

// create writes a new match, and picks a good fight for it. It draws again if one of two sides would nearly always win.
func (s *studio) create(ctx context.Context, c creation) (opened, error) {
	i := slices.IndexFunc(templates(), func(t template) bool { return t.Name == c.Template })
	if i < 0 {
		return opened{}, fmt.Errorf("there is no template %q", c.Template)
	}
	t, look := templates()[i], options{"portrait": "true", "smooth": "true"}
	if like := s.read(c.Like); like.unread == nil {
		look = s.look(like)
	}
	name, err := s.folder.claim(slug(c.Template), ".toml")
	if err != nil {
		return opened{}, err
	}
	const mostDraws = 12
	for n, even := 0, false; n < mostDraws && !even && err == nil; n++ {
		even, err = s.draw(ctx, name, t, look)
	}
	if err != nil {
		s.folder.unclaim(name)
		return opened{}, err
	}
	return s.open(ctx, ref{Name: name})
}

// draw writes one match from a template, and reports whether it is even enough.
func (s *studio) draw(ctx context.Context, name string, t template, look options) (even bool, err error) {
	lineup := anyOf(t.Lineups)
	text, err := t.fill(lineup)
	if err != nil {
		return false, err
	}
	d := newDocument(name, text)
	edits := append(look.keys(".", lookFlags...), tomledit.Edit{Key: "seed", Value: 1})
	if d.Values["theme"] == nil && d.Values["themes"] == nil && s.document(look["channel"]).Values["theme"] == nil {
		edits = append(edits, tomledit.Edit{Key: "theme", Value: anyOf(theme.Names())})
	}
	if err := errors.Join(d.apply(edits...), s.folder.write(name, d.Text)); err != nil {
		return false, err
	}
	g, err := s.gameOf(s.read(name))
	if err != nil || g.isShow() {
		return true, nil //nolint:nilerr // opening it says what is wrong
	}
	const haste, mostLead = 4, 0.12 // the user is waiting
	runs, inDoubt := g.searchRuns()/haste, len(g.field.Teams) == 2 && !strings.Contains(strings.Join(lineup, ""), "power")
	if inDoubt {
		runs = max(runs, 48)
	}
	best, wins := capture.Outcome{Score: -1}, 0
	err = capture.Simulate(ctx, g.source, capture.SimOptions{Runs: runs, Jobs: s.workers}, func(run capture.Outcome) error {
		winner, err := g.winner(run)
		if winner == 0 {
			wins++
		}
		if run.Score > best.Score {
			best = run
		}
		return err
	})
	if err != nil {
		return false, err
	}
	even = !inDoubt || math.Abs(float64(wins)/float64(runs)-0.5) <= mostLead
	return even, errors.Join(d.apply(tomledit.Edit{Key: "seed", Value: best.Seed}), s.folder.write(name, d.Text))
}

// add writes a match or a channel under a free name.
func (s *studio) add(stem, text string) (name string, err error) {
	if name, err = s.folder.claim(stem, ".toml"); err != nil {
		return "", err
	}
	return name, s.folder.write(name, text)
}
