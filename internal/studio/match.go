//go:build !release

package studio

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// matchFiles is a match file with its channel, as the folder has them now.
type matchFiles struct {
	Match   document `json:"match"`
	Channel document `json:"channel"`
	// Revision changes whenever one of those does, or a file that they name.
	Revision string `json:"revision"`
	// Contest leaves out the keys for flags, none of which changes who is likely to win.
	Contest string `json:"contest"`
	// Stamp changes only when a picture or a song does.
	Stamp string `json:"stamp"`
	// unread is why the match file cannot be read.
	unread error
}

// ref is a project as a page last saw it.
type ref struct {
	Name     string `json:"name"`
	Revision string `json:"revision"`
}

func digest(parts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

func (s *studio) read(name string) *matchFiles {
	p, text, channel := &matchFiles{unread: fmt.Errorf("%q is not a match file", name)}, "", ""
	if isTOML(name) {
		text, p.unread = s.folder.text(name)
	}
	p.Match = newDocument(name, text)
	if own := p.Match.Values.Text("channel"); strings.TrimSpace(own) != "" {
		p.Channel.Name = p.Match.resolve(own)
	}
	if isTOML(p.Channel.Name) {
		channel, _ = s.folder.text(p.Channel.Name) // loading it reports why it cannot be read
	}
	p.Channel = newDocument(p.Channel.Name, channel)
	contest := maps.Clone(p.Match.Values)
	for _, flag := range keyFlags {
		delete(contest, keyOf(flag))
	}
	p.Stamp = digest(s.stamps(p))
	p.Contest = digest(name, fmt.Sprint(contest), channel, p.Stamp)
	p.Revision = digest(p.Contest, text, fmt.Sprint(p.unread))
	return p
}

func (s *studio) stamps(p *matchFiles) (all string) {
	for _, key := range append(p.Match.files("."), p.Channel.files(".")...) {
		for _, name := range key.paths {
			if _, info, err := s.folder.find(name); err == nil && key.Key != "channel" {
				all += fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return all
}

var errChanged = errors.New("this match was changed in another tab or program; look at the newer one, and try again")

// current refuses a project that has changed since the page saw it.
func (s *studio) current(r ref) (*matchFiles, error) {
	p := s.read(r.Name)
	if p.unread == nil && p.Revision != r.Revision {
		return nil, errChanged
	}
	return p, p.unread
}

func (p *matchFiles) options() options { return options{"match": p.Match.Name} }

// opened is a project, with what the game makes of it.
type opened struct {
	*matchFiles
	Language string `json:"language"`
	// Unread says that the file itself cannot be had, so that there is nothing to edit.
	Unread bool `json:"unread"`
	// Problem is why the game refuses it. The rest is filled in only if there is none.
	Problem  *problem  `json:"problem"`
	Title    string    `json:"title"`
	Command  string    `json:"command"`
	Fighters []fighter `json:"fighters"`
	// Weapons has the numbers of each of the file's own that a fighter holds, by name.
	Weapons     map[string]world.Numbers `json:"weapons"`
	Rules       int                      `json:"rules"`
	SuddenDeath float64                  `json:"suddenDeath"`
}

// fighter is what the game gives one of the file's, whether the file says it or not.
type fighter struct {
	Color string `json:"color"`
	Side  int    `json:"side"`
}

func (s *studio) open(_ context.Context, r ref) (opened, error) {
	_ = s.upgrade(r.Name) // a file that cannot be changed plays as it is
	p := s.read(r.Name)
	o := opened{matchFiles: p, Language: languageOf(p.Channel), Unread: p.unread != nil, Weapons: map[string]world.Numbers{}}
	g, err := s.gameOf(p)
	if err != nil {
		o.Problem = p.locate(s.folder.shorten(err.Error()))
		return o, nil
	}
	o.Title, o.Rules, o.SuddenDeath = g.title, g.plan.Rules.Number, g.field.SuddenDeath
	o.Command = p.options().command("render")
	for _, e := range g.plan.Entries {
		o.Weapons[e.Gear.Name] = e.Gear.Numbers
	}
	for _, e := range g.field.Entrants {
		if e.Copy == 0 {
			o.Fighters = append(o.Fighters, fighter{hex(e.Color), e.Team})
		}
	}
	return o, nil
}

func hex(c gfx.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
