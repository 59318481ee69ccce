//go:build !release

package studio

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// reopened is the match that a take became.
type reopened struct {
	opened
	// Note says how it differs from the take, if it does.
	Note string `json:"note"`
}

// savedTake is a take, with its paths made relative to the folder.
type savedTake struct {
	*take.Take
	folder folder
	name   string
	flags  options
}

// reopen makes a new match of a take, so that no later work on its files is lost.
func (s *studio) reopen(ctx context.Context, r ref) (made reopened, err error) {
	t, err := s.readTake(r.Name)
	if err != nil {
		return made, err
	}
	channel, err := t.document(t.flags["channel"])
	if err != nil {
		return made, err
	}
	text, err := t.match(channel)
	if err != nil {
		return made, fmt.Errorf("%s: %w", t.name, err)
	}
	flags, set := maps.Clone(t.flags), keyFlags
	if flags["seed"] = fmt.Sprint(t.Seed); flags["loudness"] == fmt.Sprint(ebb.Spec().Loudness) {
		delete(flags, "loudness")
	}
	// The song of the match or the channel is in the take as its music too.
	if song := cmp.Or(newDocument("", text).song(), channel.song()); song == flags["music"] {
		set = slices.DeleteFunc(slices.Clone(set), func(flag string) bool { return flag == "music" })
	}
	if channel.Name != "" {
		if flags["channel"], err = s.restoreChannel(channel); err != nil {
			return made, err
		}
	}
	if text, err = tomledit.Apply(text, flags.keys(".", set...)...); err != nil {
		return made, fmt.Errorf("%s: %w", t.name, err)
	}
	name, err := s.add(slug(strings.TrimSuffix(stemOf(path.Base(t.name)), ".take")), text)
	if err != nil {
		return made, err
	}
	if made.opened, err = s.open(ctx, ref{Name: name}); err == nil && made.Problem == nil {
		made.Note, err = s.difference(ctx, t, made.project)
	}
	return made, err
}

func (s *studio) readTake(name string) (t savedTake, err error) {
	if t.name, _, err = s.folder.find(name); err != nil {
		return t, err
	}
	if t.Take, err = take.Read(s.folder.root.FS(), t.name); err != nil {
		return t, err
	}
	if game := ebb.Spec().Name; t.Game != "" && asset.Fold(t.Game) != game {
		return t, fmt.Errorf("%s is a take of the game %q, and this is %q", name, t.Game, game)
	}
	t.folder, t.flags = s.folder, options{}
	for option, value := range t.Options {
		t.flags[strings.ToLower(option)] = value
	}
	t.flags = t.flags.mapPaths(t.resolve)
	return t, nil
}

func (t savedTake) resolve(name string) string { return asset.Resolve(t.name, name) }

// document returns a file as the take holds it, or else as the folder does.
func (t savedTake) document(name string) (document, error) {
	if name == "" {
		return document{}, nil
	}
	for _, f := range t.Files {
		if f.Text != nil && t.resolve(f.Path) == name {
			return newDocument(name, *f.Text), nil
		}
	}
	text, err := t.folder.text(name)
	return newDocument(name, text), err
}

// match returns a file for the top of the folder that gives the take's fight.
func (t savedTake) match(channel document) (text string, err error) {
	var d document
	var edits []tomledit.Edit
	switch {
	case t.flags["cast"] != "":
		d, edits, err = t.fromCast(channel)
	case t.flags["match"] != "":
		d, err = t.document(t.flags["match"])
	default:
		edits, err = t.fromMatchup()
	}
	if err != nil {
		return "", err
	}
	if t.Rules > 0 && d.Values["rules"] != int64(t.Rules) {
		edits = append(edits, tomledit.Edit{Key: "rules", Value: t.Rules})
	}
	if place := t.flags["arena"]; place != "" {
		edits = append(edits, tomledit.Edit{Key: "arenas"}, tomledit.Edit{Key: "arena", Value: place})
	}
	if text, err = tomledit.Apply(withoutStudioLine(d.Text), edits...); err != nil {
		return "", err
	}
	return newDocument(d.Name, text).movedTo(".")
}

func (t savedTake) fromMatchup() (edits []tomledit.Edit, err error) {
	plan, err := match.Parse(cmp.Or(t.flags["matchup"], ebb.DefaultMatchup), match.Request{})
	if err != nil {
		return nil, err
	}
	for _, e := range plan.Entries {
		edits = append(edits, tomledit.Edit{Table: "fighter", Value: map[string]any{"weapon": e.Gear.Name}})
	}
	return edits, nil
}

// fromCast returns the cast's file, and the edits that leave only those who met.
func (t savedTake) fromCast(channel document) (d document, edits []tomledit.Edit, err error) {
	cast, tie := t.flags["cast"], t.flags["tie"]
	var fighters []tomledit.Table
	var members []match.Member
	if slices.Contains(match.CastNames(), cast) {
		members, err = match.Members(nil, cast)
		for _, m := range members {
			fighters = append(fighters, tomledit.Table{"name": wordsIn(channel).Say(m.Name), "face": m.Face})
		}
	} else {
		d, err = t.document(t.resolve(cast))
		fighters = d.Values.List("fighter")
		for _, f := range fighters {
			members = append(members, match.Member{Name: f.Text("name"), Weapon: f.Text("weapon")})
			edits = append(edits, tomledit.Edit{Table: "fighter"})
		}
	}
	if err != nil {
		return d, nil, err
	}
	drawn, err := match.Draw(members, tie, match.Newest())
	for _, one := range drawn {
		fighter := map[string]any{}
		maps.Copy(fighter, fighters[one.Member])
		if fighter["weapon"] = one.Weapon; tie != "" {
			delete(fighter, "team")
		}
		edits = append(edits, tomledit.Edit{Table: "fighter", Value: fighter})
	}
	for _, key := range []string{"title", "format", "first_to", "tries", "arenas", "themes"} {
		if tie != "" {
			edits = append(edits, tomledit.Edit{Key: key})
		}
	}
	return d, edits, err
}

// restoreChannel returns the name of a channel file that says the same, which is a new one if the folder has none.
func (s *studio) restoreChannel(d document) (string, error) {
	text, err := d.movedTo(".")
	if err != nil {
		return "", err
	}
	wanted := newDocument("", text).Values
	others, _ := fs.Glob(s.folder.root.FS(), "*.toml") // the pattern is good
	for _, name := range others {
		if other, err := s.folder.text(name); err == nil && reflect.DeepEqual(newDocument(name, other).Values, wanted) {
			return name, nil
		}
	}
	return s.add("channel", text)
}

// difference says what of a take its match does not repeat.
func (s *studio) difference(ctx context.Context, t savedTake, p *project) (note string, err error) {
	for _, f := range t.Files {
		if f.Text != nil || f.SystemFont || f.SHA256 == "" {
			continue
		}
		if data, err := s.folder.root.ReadFile(t.resolve(f.Path)); err == nil && !strings.EqualFold(f.SHA256, fmt.Sprintf("%x", sha256.Sum256(data))) {
			return t.resolve(f.Path) + " has changed since that video was made", nil
		}
	}
	if len(t.Edits) > 0 {
		return "that take was edited in the inspector, and a match file cannot hold those edits", nil
	}
	g, err := s.gameOf(p)
	if err != nil || g.isShow() || !t.Ended || t.StateHash == "" { // a show takes too long to check
		return "", err
	}
	err = capture.Simulate(ctx, g.source, capture.SimOptions{}, func(o capture.Outcome) error {
		if o.StateHash != t.StateHash {
			note = "this match does not give the fight that its take recorded"
		}
		return nil
	})
	return note, err
}
