//go:build !release

package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

type item struct {
	Name     string    `json:"name"`
	Modified time.Time `json:"modified"`
	// Beside has the endings of the files that go with a video.
	Beside []string `json:"beside"`
}

type batchItem struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Made  int    `json:"made"`
}

// library is what the folder holds, with the newest first.
type library struct {
	Matches  []item      `json:"matches"`
	Channels []item      `json:"channels"`
	Videos   []item      `json:"videos"`
	Batches  []batchItem `json:"batches"`
}

func (s *studio) library(ctx context.Context, _ nothing) (library, error) {
	l, files := library{[]item{}, []item{}, []item{}, []batchItem{}}, s.folder.root.FS()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || err != nil) {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && !hidden && info.Mode().IsRegular() {
			s.shelve(&l, item{Name: name, Modified: info.ModTime(), Beside: []string{}})
		}
		return ctx.Err()
	})
	for _, list := range [][]item{l.Matches, l.Channels, l.Videos} {
		slices.SortStableFunc(list, func(a, b item) int { return b.Modified.Compare(a.Modified) })
	}
	orders, _ := fs.ReadDir(files, ordersFolder) // there is none before the first batch
	for _, entry := range orders {
		var o order
		name := strings.TrimSuffix(entry.Name(), ".json")
		if _, gone := s.folder.root.Stat(name); gone == nil && readJSON(s.folder, ordersFolder+"/"+entry.Name(), &o) == nil {
			l.Batches = append(l.Batches, batchItem{name, o.Count, s.finished(name)})
		}
	}
	return l, err
}

func (s *studio) shelve(l *library, it item) {
	if stem, isVideo := strings.CutSuffix(it.Name, ".mp4"); isVideo {
		for _, ending := range []string{".png", ".txt", ".json"} {
			if _, err := s.folder.root.Stat(stem + ending); err == nil {
				it.Beside = append(it.Beside, ending)
			}
		}
		l.Videos = append(l.Videos, it)
	} else if isTOML(it.Name) {
		// One that cannot be read is listed as a match, and opening it says why.
		text, unread := s.folder.text(it.Name)
		if values, err := tomledit.Parse(text); unread == nil && err == nil && values["fighter"] == nil {
			l.Channels = append(l.Channels, it)
		} else {
			l.Matches = append(l.Matches, it)
		}
	}
}

// savedTake is the part of a take that says what was rendered.
type savedTake struct {
	Seed    uint64
	Rules   int
	Options map[string]string
	Files   []struct{ Path, Text string }
}

func (t *savedTake) text(name string) string {
	for _, f := range t.Files {
		if f.Path == name {
			return f.Text
		}
	}
	return ""
}

// reopen makes a new match of a video's take, so that no later work on its files is lost.
func (s *studio) reopen(ctx context.Context, r ref) (*project, error) {
	var t savedTake
	if err := readJSON(s.folder, r.Name, &t); err != nil {
		return nil, err
	}
	with, from := settings{Seed: t.Seed, Flags: only(t.Options, pageFlags)}, path.Dir(r.Name)
	text, err := t.match()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name, err)
	}
	if channel := t.Options["channel"]; channel != "" {
		if with.Flags["channel"], err = s.restore(path.Join(from, channel), t.text(channel)); err != nil {
			return nil, err
		}
	}
	// It goes beside the file that it came from, since its pictures are found from there.
	stem := slug(strings.TrimSuffix(path.Base(r.Name), ".json"))
	if file := t.Options["match"]; file != "" && fs.ValidPath(path.Join(from, file)) {
		stem = path.Join(from, path.Dir(file), stem)
	}
	name, err := s.add(stem, text, with)
	if err != nil {
		return nil, err
	}
	return s.open(ctx, ref{Name: name})
}

// restore returns name if that file still has the text, and else a new file beside it that has.
func (s *studio) restore(name, text string) (string, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if now, err := s.folder.text(name); err == nil && now == text {
		return name, nil
	}
	name = s.folder.freeStem(strings.TrimSuffix(name, path.Ext(name)), ".toml") + ".toml"
	return name, s.folder.write(name, []byte(text))
}

// match returns a match file that gives the take's fight.
func (t *savedTake) match() (string, error) {
	o, text := t.Options, t.text(t.Options["match"])
	// A channel's song is in the take as its music too.
	ownMusic := o["music"] != "" && !strings.Contains(t.text(o["channel"]), path.Base(o["music"]))
	if ownMusic || o["sounds"] != "" || o["font"] != "" || cmp.Or(o["loudness"], "-14") != "-14" {
		return "", errors.New("this take has --music, --sounds, --font or --loudness, which the studio lacks; ebb render --take repeats it")
	}
	var edits []tomledit.Edit
	if values, _ := tomledit.Parse(text); values["rules"] != int64(max(t.Rules, 1)) {
		edits = append(edits, tomledit.Edit{Key: "rules", Value: max(t.Rules, 1)})
	}
	if o["arena"] != "" {
		edits = append(edits, tomledit.Edit{Key: "arenas"}, tomledit.Edit{Key: "arena", Value: o["arena"]})
	}
	if o["match"] != "" {
		return applyAll(text, edits)
	}
	var members []match.Member
	if slices.Contains(match.CastNames(), o["cast"]) {
		members, _ = match.Members(nil, o["cast"]) // it is built in
	}
	for part := range strings.SplitSeq(cmp.Or(o["tie"], o["matchup"]), ",") {
		fighter := map[string]any{"weapon": part}
		if o["cast"] != "" || part == "" {
			who, weapon, _ := strings.Cut(part, ":")
			i := findMember(members, who)
			if i < 0 || weapon == "" {
				return "", errors.New("the studio cannot make a match file of this take; ebb render --take repeats it")
			}
			maps.Copy(fighter, map[string]any{"name": t.say(members[i].Name), "face": members[i].Face, "weapon": weapon})
		}
		edits = append(edits, tomledit.Edit{Table: "fighter", Value: fighter})
	}
	return applyAll("", edits)
}

// say puts a cast's name in the language of the take's channel.
func (t *savedTake) say(name string) string {
	values, _ := tomledit.Parse(t.text(t.Options["channel"])) // it was read when the video was made
	words, _ := values["words"].(map[string]any)
	for phrase, own := range words {
		if strings.EqualFold(phrase, name) {
			return fmt.Sprint(own)
		}
	}
	return name
}

// findMember takes a name or a number from 1, as --tie does.
func findMember(members []match.Member, who string) int {
	for i, m := range members {
		if strings.EqualFold(m.Name, who) || fmt.Sprint(i+1) == who {
			return i
		}
	}
	return -1
}
