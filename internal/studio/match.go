//go:build !release

package studio

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/retake-engine/retake/gfx"
)

// matchFiles is a match file with its channel and its collection of weapons, as the folder has them now.
type matchFiles struct {
	Match   document `json:"match"`
	Channel document `json:"channel"`
	// Weapons is the first collection that the match lists, or else the folder's own.
	Weapons document `json:"weapons"`
	// Revision changes whenever one of those does, or a file that they name.
	Revision string `json:"revision"`
	// Video leaves out a collection that the match does not list, and Contest the keys for flags too, none of which changes who is likely to win.
	Video   string `json:"video"`
	Contest string `json:"contest"`
	// Stamp changes only when a picture or a song does.
	Stamp string `json:"stamp"`
	// unread is why the match file cannot be read.
	unread error
}

// file names one of the three.
type file string

const matchFile, channelFile, weaponsFile file = "match", "channel", "weapons"

// allFiles has the match last, since it is best written after what it names.
var allFiles = []file{weaponsFile, channelFile, matchFile}

// collectionName is where the studio keeps the weapons that it makes.
const collectionName = "weapons.toml"

func (p *matchFiles) file(f file) *document {
	switch f {
	case channelFile:
		return &p.Channel
	case weaponsFile:
		return &p.Weapons
	default:
		return &p.Match
	}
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
	s.reading.RLock()
	defer s.reading.RUnlock()
	p, text := &matchFiles{unread: fmt.Errorf("%q is not a match file", name)}, ""
	if isTOML(name) {
		text, p.unread = s.folder.text(name)
	}
	p.Match = newDocument(name, text)
	if own := p.Match.Values.Text("channel"); strings.TrimSpace(own) != "" {
		p.Channel.Name = p.Match.resolve(own)
	}
	p.Channel, p.Weapons = s.document(p.Channel.Name), s.document(append(p.Match.collections(), collectionName)[0])
	s.history.identify(&p.Match)
	s.history.identify(&p.Weapons)
	contest, listed := maps.Clone(p.Match.Values), ""
	for _, flag := range keyFlags {
		delete(contest, keyOf(flag))
	}
	if p.Match.collections() != nil {
		listed = p.Weapons.Text
	}
	p.Stamp = digest(s.stamps(p))
	p.Contest = digest(name, fmt.Sprint(contest), p.Channel.Text, listed, p.Stamp)
	p.Video = digest(p.Contest, text, fmt.Sprint(p.unread))
	p.Revision = digest(p.Video, p.Weapons.Text, fmt.Sprint(p.Match.IDs, p.Weapons.IDs))
	s.history.saw(p)
	return p
}

// document is empty for a file that cannot be read. Loading it says why.
func (s *studio) document(name string) document {
	text := ""
	if isTOML(name) {
		text, _ = s.folder.text(name)
	}
	return newDocument(name, text)
}

func (s *studio) stamps(p *matchFiles) (all string) {
	for _, key := range slices.Concat(p.Match.files("."), p.Channel.files("."), p.Weapons.files(".")) {
		for _, name := range key.paths {
			if _, info, err := s.folder.find(name); err == nil && key.Key != "channel" && name != p.Weapons.Name {
				all += fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return all
}

var errChanged = errors.New("this match was changed in another tab or program; look at the newer one, and try again")

// current refuses a project whose video has changed since the page saw it.
func (s *studio) current(r ref) (*matchFiles, error) {
	p := s.read(r.Name)
	if seen := s.history.version(r); p.unread == nil && (seen == nil || seen.Video != p.Video) {
		return nil, errChanged
	}
	return p, p.unread
}

func (p *matchFiles) options() options { return options{"match": p.Match.Name} }

// opened is a project, with what the game makes of it.
type opened struct {
	*matchFiles
	// Language is a built-in one, "own" for a channel with words of its own, or else empty. Tag is its code.
	Language string `json:"language"`
	Tag      string `json:"tag"`
	// Unread says that the file itself cannot be had, so that there is nothing to edit.
	Unread bool `json:"unread"`
	// Problem is why the game refuses it. The rest is filled in only if there is none.
	Problem  *problem   `json:"problem"`
	Title    string     `json:"title"`
	Command  []pastable `json:"command"`
	Fighters []fighter  `json:"fighters"`
	// Own names the weapons in the file and in all of its collections.
	Own         []string `json:"own"`
	Rules       int      `json:"rules"`
	SuddenDeath float64  `json:"suddenDeath"`
}

// fighter is what the game gives one of the file's, whether the file says it or not.
type fighter struct {
	Name  string `json:"name"`
	Color string `json:"color"`
	Side  int    `json:"side"`
}

func (s *studio) open(_ context.Context, r ref) (opened, error) {
	_ = s.upgrade(r.Name) // a file that cannot be changed plays as it is
	p := s.read(r.Name)
	o := opened{matchFiles: p, Language: languageOf(p.Channel), Tag: wordsIn(p.Channel).Tag.String(), Unread: p.unread != nil}
	g, err := s.gameOf(p)
	if err != nil {
		o.Problem = p.locate(s.folder.shorten(err.Error()))
		return o, nil
	}
	o.Title, o.Rules, o.SuddenDeath = g.title, g.plan.Rules.Number, g.field.SuddenDeath
	o.Command = s.folder.commands(p.options().words("render")...)
	for _, own := range g.plan.Own {
		o.Own = append(o.Own, own.Name)
	}
	for _, e := range g.field.Entrants {
		if e.Copy == 0 {
			o.Fighters = append(o.Fighters, fighter{e.Name, hex(e.Color), e.Team})
		}
	}
	return o, nil
}

func hex(c gfx.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
