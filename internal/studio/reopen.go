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
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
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
	text, err := t.match()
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
		if flags["channel"], err = s.restore(channelFile, channel, &made.Note); err != nil {
			return made, err
		}
	}
	edits := flags.keys(".", set...)
	if melody := flags["melody"]; melody != "" {
		edits = append(edits, tomledit.Edit{Key: "melody", Value: melody})
	}
	if track, _ := strconv.Atoi(flags["melody-track"]); track > 0 {
		edits = append(edits, tomledit.Edit{Key: "melody_track", Value: track})
	}
	if list, err := s.restoreCollections(t, newDocument("", text), &made.Note); err != nil {
		return made, err
	} else if list != nil {
		edits = append(edits, tomledit.Edit{Key: "weapons", Value: list})
	}
	if text, err = tomledit.Apply(text, edits...); err != nil {
		return made, fmt.Errorf("%s: %w", t.name, err)
	}
	name, err := s.add(slug(strings.TrimSuffix(stemOf(path.Base(t.name)), ".take")), text)
	if err != nil {
		return made, err
	}
	if made.opened, err = s.open(ctx, ref{Name: name}); err == nil && made.Problem == nil {
		var note string
		note, err = s.difference(ctx, t, made.matchFiles)
		made.Note = strings.TrimSpace(made.Note + note)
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
func (t savedTake) match() (text string, err error) {
	var d document
	var edits []tomledit.Edit
	switch {
	case t.flags["cast"] != "":
		d, edits, err = t.fromCast()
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
	if goal := t.flags["goal"]; goal != "" {
		edits = append(edits, tomledit.Edit{Key: "goals"}, tomledit.Edit{Key: "goal", Value: goal})
	}
	if text, err = tomledit.Apply(withoutStudioLine(d.Text), edits...); err != nil {
		return "", err
	}
	return newDocument(d.Name, text).movedTo(".")
}

// request has the game read the files that the take holds. Opening the new match says if a picture or a font is missing.
func (t savedTake) request() project.Request {
	held := fstest.MapFS{}
	for _, f := range t.Files {
		if f.Text != nil {
			held[t.resolve(f.Path)] = &fstest.MapFile{Data: []byte(*f.Text)}
		}
	}
	return project.Request{Rules: min(t.Rules, rules.Latest()), Goal: t.flags["goal"], Files: held, Weapons: t.flags["weapons"], Pictures: picture.Blank()}
}

func (t savedTake) fromMatchup() (edits []tomledit.Edit, err error) {
	plan, err := project.Parse(cmp.Or(t.flags["matchup"], ebb.DefaultMatchup), t.request())
	if err != nil {
		return nil, err
	}
	for _, e := range plan.Entries {
		edits = append(edits, tomledit.Edit{Table: "fighter", Value: map[string]any{"weapon": e.Gear.Name}})
	}
	return edits, nil
}

// fromCast returns the cast's file, and the edits that leave only those who met.
func (t savedTake) fromCast() (d document, edits []tomledit.Edit, err error) {
	cast, tie := t.flags["cast"], t.flags["tie"]
	var fighters []tomledit.Table
	var members []project.Member
	if slices.Contains(project.CastNames(), cast) {
		members, err = project.Members(nil, cast)
	} else {
		cast = t.resolve(cast)
		d, err = t.document(cast)
		fighters = d.Values.List("fighter")
		edits = slices.Repeat([]tomledit.Edit{{Table: "fighter"}}, len(fighters))
	}
	if err != nil {
		return d, nil, err
	}
	plan, err := project.ReadCast(cast, tie, t.request())
	if err != nil {
		return d, nil, err
	}
	for _, e := range plan.Entries {
		fighter := map[string]any{}
		if members != nil {
			fighter["name"], fighter["face"] = members[e.Member].Name, members[e.Member].Face
		} else {
			maps.Copy(fighter, fighters[e.Member])
		}
		if fighter["weapon"] = e.Gear.Name; tie != "" {
			delete(fighter, "team")
		}
		edits = append(edits, tomledit.Edit{Table: "fighter", Value: fighter})
	}
	for _, key := range []string{"title", "format", "first_to", "tries", "arenas", "themes", "fit", "eliminate", "goals"} {
		if tie != "" {
			edits = append(edits, tomledit.Edit{Key: key})
		}
	}
	return d, edits, err
}

// restoreCollections returns the names of files that say what the take's did, for a match at the top of the folder.
func (s *studio) restoreCollections(t savedTake, match document, note *string) (names []any, err error) {
	for _, name := range append(t.flags.paths("weapons"), match.collections()...) {
		d, err := t.document(name)
		if err == nil {
			name, err = s.restore(weaponsFile, d, note)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

// copyLine opens a file that stands for another as it once was.
var copyLine = regexp.MustCompile(`^# A copy of (.+), as it was for a video\.\n`)

// restore returns the name of a file that says the same. If the folder has none it makes one, and adds to a note if that is a fork.
func (s *studio) restore(kind file, d document, note *string) (name string, err error) {
	text, err := d.movedTo(".")
	if err != nil {
		return "", err
	}
	wanted := newDocument("", text).Values
	others, _ := fs.Glob(s.folder.root.FS(), "*.toml") // the pattern is good
	// A batch has copies of its own, of files at the top.
	original := s.original(d)
	if _, err := s.readOrder(path.Dir(original)); err == nil || !s.folder.has(original) {
		original = string(kind) + ".toml"
	}
	for _, other := range append([]string{original}, others...) {
		if now, err := s.document(other).movedTo("."); err == nil && name == "" && s.folder.has(other) && reflect.DeepEqual(newDocument("", now).Values, wanted) {
			name = other
		}
	}
	switch {
	case name != "":
	case !s.folder.has(original):
		return s.add(string(kind), text)
	default:
		name, err = s.add(string(kind), fmt.Sprintf("# A copy of %s, as it was for a video.\n%s", original, copyLine.ReplaceAllString(text, "")))
	}
	if err == nil && s.original(s.document(name)) != name {
		*note += fmt.Sprintf("%s has changed since that video was made, so this match alone uses %s, which has it as it was. ", original, name)
	}
	return name, err
}

// original returns the name of the file that one is a copy of, or else its own.
func (s *studio) original(d document) string {
	if found := copyLine.FindStringSubmatch(d.Text); found != nil && s.folder.has(found[1]) {
		return found[1]
	}
	return d.Name
}

// difference says what of a take its match does not repeat.
func (s *studio) difference(ctx context.Context, t savedTake, p *matchFiles) (note string, err error) {
	for _, f := range t.Files {
		if f.Text != nil || f.SystemFont || f.SHA256 == "" {
			continue
		}
		if data, err := s.folder.root.ReadFile(t.resolve(f.Path)); err == nil && !strings.EqualFold(f.SHA256, fmt.Sprintf("%x", sha256.Sum256(data))) {
			return t.resolve(f.Path) + " has changed since that video was made", nil
		}
	}
	if t.flags["episode"] != "" {
		return "that video is one episode, and this match is its whole show", nil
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
