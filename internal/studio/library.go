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
	Command string `json:"command"`
}

type batchItem struct {
	Name    string `json:"name"`
	Count   int    `json:"count"`
	Made    int    `json:"made"`
	Command string `json:"command"`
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
		l.Batches = append(l.Batches, batchItem{dir, o.count, len(finished), o.command(dir)})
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

var channelKey = regexp.MustCompile(`(?im)^\W*(logo|handle|hook|outro|music|language|words)\b`)

// shelveTOML lists a file that cannot be read as a match, and opening it says why.
func (s *studio) shelveTOML(l *library, name string, modified time.Time) {
	const shownFaces = 4
	text, unread := s.folder.text(name)
	d := newDocument(name, text)
	isEmpty := unread == nil && d.Values != nil && len(d.Values) == 0 && !project.StudioLine.MatchString(text)
	if d.Values["fighter"] == nil && (d.Values["weapon"] != nil || d.Values["pickup"] != nil) && d.Values["rules"] == nil && d.Values["seed"] == nil {
		return // a collection, which matches name
	}
	if d.Values["fighter"] == nil && (isEmpty || channelKey.MatchString(text)) {
		l.Channels = append(l.Channels, name)
		return
	}
	it, fighters := matchItem{name, modified, d.Values.Text("title"), []tomledit.Table{}}, d.Values.List("fighter")
	var names []string
	for _, f := range fighters[:min(len(fighters), shownFaces)] {
		face := f.Text("face")
		if gear := rules.Newest().Weapon(asset.Fold(f.Text("weapon"))); gear != nil {
			face = cmp.Or(face, gear.Face)
		}
		it.Fighters = append(it.Fighters, tomledit.Table{"face": cmp.Or(face, "❔"), "zoom": f["zoom"], "offset": f["offset"]})
		names = append(names, cmp.Or(f.Text("name"), words.Capital(f.Text("weapon"))))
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
		it.Take, it.Command = take, options{"take": take, "output": it.Stem + "-again.mp4"}.command("render")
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

// discard moves a match, or a video with the files beside it, to the trash folder.
func (s *studio) discard(_ context.Context, r ref) (nothing, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	name, _, err := s.folder.find(r.Name)
	if err != nil {
		return nothing{}, err
	}
	files := []string{name}
	if it, found := s.videoAt(name); found {
		files = slices.DeleteFunc([]string{it.Video, it.Take, it.Thumbnail, it.Description}, func(file string) bool { return file == "" })
	} else if !isTOML(name) {
		return nothing{}, fmt.Errorf("%s is neither a match nor a video", name)
	}
	var endings []string
	for _, file := range files {
		endings = append(endings, path.Ext(file))
	}
	first, err := s.folder.claim(path.Join(trashFolder, stemOf(name)), endings[0], endings[1:]...)
	stem := stemOf(first)
	for i := 0; i < len(files) && err == nil; i++ {
		err = s.folder.root.Rename(files[i], stem+endings[i])
	}
	return nothing{}, err
}
