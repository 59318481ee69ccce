//go:build !release

package studio

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

const (
	trashFolder = "trash"
	// deepest is how many folders down the library looks, in case it is opened on a whole disk.
	deepest = 4
)

type matchItem struct {
	Name     string    `json:"name"`
	Modified time.Time `json:"modified"`
	Title    string    `json:"title"`
	// Fighters has the first few, each with a face.
	Fighters []tomledit.Table `json:"fighters"`
	// Names has all of their names and weapons, for a search.
	Names   string `json:"names"`
	Channel string `json:"channel"`
}

// videoItem is the files that share a stem. Any may be empty, but not both the video and the take.
type videoItem struct {
	Stem        string    `json:"stem"`
	Modified    time.Time `json:"modified"`
	Video       string    `json:"video"`
	Take        string    `json:"take"`
	Thumbnail   string    `json:"thumbnail"`
	Description string    `json:"description"`
	// Words is what a batch's manifest suggests for the upload.
	Words string `json:"words"`
	// Command makes the video again from its take.
	Command []pastable `json:"command"`
}

type batchItem struct {
	Name    string     `json:"name"`
	Count   int        `json:"count"`
	Made    int        `json:"made"`
	Command []pastable `json:"command"`
}

// library is what the folder holds, with the newest first.
type library struct {
	Matches  []matchItem `json:"matches"`
	Channels []string    `json:"channels"`
	Videos   []videoItem `json:"videos"`
	Batches  []batchItem `json:"batches"`
}

func (s *studio) library(ctx context.Context, _ nothing) (library, error) {
	l := library{[]matchItem{}, []string{}, []videoItem{}, []batchItem{}}
	err := s.shelve(ctx, &l, ".", 0)
	// A channel that has been emptied could be anything, but for the matches that name it.
	named := map[string]bool{}
	for _, m := range l.Matches {
		named[m.Channel] = true
	}
	l.Matches = slices.DeleteFunc(l.Matches, func(m matchItem) bool {
		if named[m.Name] && len(m.Fighters) == 0 {
			l.Channels = append(l.Channels, m.Name)
			return true
		}
		return false
	})
	slices.SortStableFunc(l.Matches, func(a, b matchItem) int { return b.Modified.Compare(a.Modified) })
	slices.SortStableFunc(l.Videos, func(a, b videoItem) int { return b.Modified.Compare(a.Modified) })
	return l, err
}

func (s *studio) shelve(ctx context.Context, l *library, dir string, depth int) error {
	entries, err := fs.ReadDir(s.folder.root.FS(), dir)
	if err != nil && depth == 0 { // one below that cannot be read has nothing to show
		return err
	}
	o, err := s.readOrder(dir)
	isBatch, finished := err == nil, s.finishedIn(dir)
	if isBatch {
		l.Batches = append(l.Batches, batchItem{dir, s.countOf(o), s.doneIn(dir, finished), s.folder.commands(o.words(dir)...)})
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		info, err := s.folder.root.Stat(name)
		switch {
		case err != nil || strings.HasPrefix(entry.Name(), ".") || name == trashFolder:
		case entry.IsDir() && depth < deepest:
			if err := s.shelve(ctx, l, name, depth+1); err != nil {
				return err
			}
		case !info.Mode().IsRegular() || info.Size() == 0 && !isTOML(name): // which only holds a name
		case !isTOML(name):
			if it, found := s.videoAt(name); found {
				it.Modified = info.ModTime()
				if e, listed := finished[entry.Name()]; listed {
					it.Words = e.Title + "\n\n" + e.Description + "\n\n" + strings.Join(e.Tags, ", ")
				}
				l.Videos = append(l.Videos, it)
			}
		case !isBatch: // whose copies are its own
			s.shelveTOML(l, name, info.ModTime())
		}
	}
	return ctx.Err()
}

// kindOf tells what a file is by its keys, even if it has a mistake in it.
func kindOf(name, text string) file {
	names := tomledit.Names(text)
	has := func(keys ...string) bool {
		return slices.ContainsFunc(names, func(key string) bool { return slices.Contains(keys, key) })
	}
	switch {
	case has("fighter", "rules", "seed", "title", "format", "arena", "goal") || project.StudioLine.MatchString(text):
		return matchFile
	case has("weapon", "pickup") || names == nil && strings.HasPrefix(path.Base(name), "weapons"):
		return weaponsFile
	case has(project.ChannelKeyNames()...) || names == nil && strings.Contains(name, "channel"):
		return channelFile
	}
	return matchFile
}

// shelveTOML lists a file that cannot be read as a match, and opening it says why.
func (s *studio) shelveTOML(l *library, name string, modified time.Time) {
	const shownFaces = 4
	d := s.document(name)
	if kind := kindOf(name, d.Text); kind != matchFile {
		if kind == channelFile {
			l.Channels = append(l.Channels, name)
		}
		return
	}
	it, fighters := matchItem{Name: name, Modified: modified, Title: d.Values.Text("title"), Fighters: []tomledit.Table{}}, d.Values.List("fighter")
	if channel := d.Values.Text("channel"); channel != "" {
		it.Channel = d.resolve(channel)
	}
	for _, f := range fighters {
		it.Names += f.Text("name") + " " + f.Text("weapon") + " "
	}
	var names []string
	for _, f := range fighters[:min(len(fighters), shownFaces)] {
		face := f.Text("face")
		if gear := rules.Newest().Weapon(asset.Fold(f.Text("weapon"))); gear != nil {
			face = cmp.Or(face, gear.Face)
		}
		it.Fighters = append(it.Fighters, tomledit.Table{"face": cmp.Or(face, "❔"), "zoom": f["zoom"], "offset": f["offset"]})
		names = append(names, cmp.Or(f.Text("name"), words.Words{}.Capital(f.Text("weapon"))))
	}
	if len(fighters) == 2 {
		it.Title = cmp.Or(it.Title, strings.Join(names, " vs "))
	} else if len(fighters) > 2 {
		it.Title = cmp.Or(it.Title, fmt.Sprint(len(fighters), " fighters"))
	}
	l.Matches = append(l.Matches, it)
}

var videoEndings = []string{".mp4", ".webm", ".mov", ".mkv"}

// videoAt returns the item that a file stands for: a video, or a take that has none beside it.
func (s *studio) videoAt(name string) (it videoItem, found bool) {
	it.Stem = stemOf(name)
	beside := func(ending string) string {
		if s.folder.has(it.Stem + ending) {
			return it.Stem + ending
		}
		return ""
	}
	switch ending := endingOf(name); {
	case slices.Contains(videoEndings, ending):
		it.Video = name
	case ending != ".json" || slices.ContainsFunc(videoEndings, func(ending string) bool { return beside(ending) != "" }):
		return it, false
	}
	if take := beside(".json"); s.isTake(take) {
		it.Take, it.Command = take, s.folder.commands(options{"take": take, "output": it.Stem + "-again.mp4"}.words("render")...)
	}
	it.Thumbnail, it.Description = beside(".png"), beside(".txt")
	return it, it.Video != "" || it.Take != ""
}

var takeStart = regexp.MustCompile(`"format"\s*:\s*\d`)

// isTake reads only a file's start, since a show's take is megabytes long.
func (s *studio) isTake(name string) bool {
	if info, err := s.folder.root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := s.folder.root.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()                                              //nolint:errcheck // it was only read
	start, _ := io.ReadAll(io.LimitReader(file, 4096))              // what was read is enough to judge by
	return takeStart.Match(bytes.ReplaceAll(start, []byte{0}, nil)) // which makes ASCII of UTF-16
}

// matchesNaming returns the matches in the library that have a file as their channel, or list it as a collection.
func (s *studio) matchesNaming(name string) (all []document) {
	l, _ := s.library(context.Background(), nothing{}) // a folder that cannot be read has none
	for _, m := range l.Matches {
		if d := s.document(m.Name); m.Channel == name || slices.Contains(d.collections(), name) {
			all = append(all, d)
		}
	}
	return all
}
