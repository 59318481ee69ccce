//go:build !release

package studio

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

var (
	// lookFlags suit any match, so a new one and a batch take them over from the one that is open.
	lookFlags = slices.Concat(project.Switches, project.PathFlags, []string{"loudness"})
	// keyFlags are all the flags that a match file has keys for.
	keyFlags = slices.Concat([]string{"seed", "theme", "story"}, lookFlags)
)

func keyOf(flag string) string { return strings.ReplaceAll(flag, "-", "_") }

// keys returns the edits that make a match file in dir stand for some of the options. One that is not given is removed.
func (o options) keys(dir string, flags ...string) (edits []tomledit.Edit) {
	o = o.mapPaths(func(name string) string { return pathFrom(dir, name) })
	for _, flag := range flags {
		e := tomledit.Edit{Key: keyOf(flag), Value: o[flag]}
		switch n, err := strconv.ParseInt(o[flag], 10, 64); {
		case o[flag] == "" || o[flag] == "false":
			e.Value = nil
		case slices.Contains(project.Switches, flag):
			e.Value = true
		case len(o.paths(flag)) > 1:
			e.Value = listOf(o.paths(flag))
		case err == nil && o.paths(flag) == nil:
			e.Value = n
		}
		edits = append(edits, e)
	}
	return edits
}

func listOf(texts []string) (list []any) {
	for _, text := range texts {
		list = append(list, text)
	}
	return list
}

// look returns the lookFlags that a project stands for.
func (s *studio) look(p *matchFiles) options {
	all, _ := project.Settings(s.folder.root.FS(), p.Match.Name) // opening it says what is wrong
	o := options{}
	for _, flag := range lookFlags {
		o[flag] = all[flag]
	}
	o["music"], o["channel"] = cmp.Or(p.Match.song(), o["music"]), s.original(p.Channel)
	return o
}

// upgrade turns the comment in which the first studio stored a match's flags into keys. It waits until the game can read the file.
func (s *studio) upgrade(name string) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	p := s.read(name)
	if !project.StudioLine.MatchString(p.Match.Text) {
		return nil
	}
	g, err := s.gameOf(p)
	if err != nil {
		return nil //nolint:nilerr // opening it says what is wrong
	}
	old, err := project.StudioFlags(p.Match.Text)
	if err != nil {
		return err
	}
	flags := slices.DeleteFunc(slices.Clone(keyFlags), func(flag string) bool {
		return old[flag] == "" || p.Match.Values[keyOf(flag)] != nil || flag == "music" && s.channelHasSong(old)
	})
	edits := append([]tomledit.Edit{{Key: "rules", Value: g.plan.Rules.Number}}, options(old).keys(path.Dir(name), flags...)...)
	text, err := tomledit.Apply(withoutStudioLine(p.Match.Text), edits...)
	if err != nil {
		return err
	}
	return s.folder.write(name, text)
}

// channelHasSong reports whether the options' music is only their channel's, which has its start and volume.
func (s *studio) channelHasSong(o options) bool {
	text, _ := s.folder.text(o["channel"]) // with none, there is no song
	return newDocument(o["channel"], text).song() == o["music"]
}

func withoutStudioLine(text string) string {
	return strings.TrimLeft(project.StudioLine.ReplaceAllString(text, ""), "\n")
}
