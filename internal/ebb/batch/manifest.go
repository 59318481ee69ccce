//go:build !release

package batch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/project"
)

// Entry is a line of manifest.jsonl. Its paths are relative to that file.
type Entry struct {
	Index       int      `json:"index"`
	Title       string   `json:"title"`
	Video       string   `json:"video"`
	Take        string   `json:"take"`
	Thumbnail   string   `json:"thumbnail"`
	Matchup     string   `json:"matchup"`
	Theme       string   `json:"theme"`
	Seed        uint64   `json:"seed"`
	Seconds     float64  `json:"seconds"`
	Score       float64  `json:"score"`
	Arena       string   `json:"arena"`
	Story       string   `json:"story"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
}

// parseLine reports whether a line is one that a batch could have written.
func parseLine(line string) (e Entry, ok bool) {
	ok = json.Unmarshal([]byte(line), &e) == nil && e.Index > 0 && e.Index == numberOf(e.Video) && e.Take == e.stem()+".json"
	return e, ok
}

func (e Entry) stem() string { return strings.TrimSuffix(e.Video, ".mp4") }

// manifestName returns manifest.jsonl for 1, and then manifest-2.jsonl and so on.
func manifestName(n int) string {
	if n == 1 {
		return "manifest.jsonl"
	}
	return fmt.Sprintf("manifest-%d.jsonl", n)
}

// manifestLines yields the lines of a folder's manifests, the first of which the user may have changed.
func manifestLines(files fs.FS) iter.Seq2[string, Entry] {
	return func(yield func(string, Entry) bool) {
		for n := 1; ; n++ {
			text, err := fs.ReadFile(files, manifestName(n))
			if err != nil {
				return
			}
			for line := range strings.Lines(string(text)) {
				if e, ok := parseLine(line); ok && !yield(strings.TrimSpace(line), e) {
					return
				}
			}
		}
	}
}

// Listed returns the videos that a folder's manifests list, by name.
func Listed(folder fs.FS) map[string]Entry {
	all := map[string]Entry{}
	for _, e := range manifestLines(folder) {
		if _, again := all[e.Video]; !again {
			all[e.Video] = e
		}
	}
	return all
}

// listed returns the manifests' lines, by stem.
func (b *Batch) listed() map[string]string {
	all := map[string]string{}
	for line, e := range manifestLines(os.DirFS(b.Folder)) {
		all[e.stem()] = cmp.Or(all[e.stem()], line)
	}
	return all
}

// writeManifest lists every video in the folder, with those that other shards have finished. The caller has it locked.
func (b *Batch) writeManifest() error {
	records, err := b.unseen()
	if err = cmp.Or(err, b.adopt(records)); err != nil {
		return err
	}
	lines := []byte{}
	for _, number := range slices.Sorted(maps.Keys(b.held)) {
		if r := b.held[number]; exists(b.path(r.stem + ".mp4")) {
			lines = append(append(lines, r.Line...), '\n')
		}
	}
	n := 1
	for !b.mayReplace(manifestName(n)) {
		n++
	}
	if n > 1 {
		b.noteOnce(fmt.Sprintf("%s has lines of your own, so the videos are listed in %s", b.path(manifestName(1)), manifestName(n)))
	}
	return b.Write(b.path(manifestName(n)), lines)
}

// mayReplace reports whether a manifest has only lines as a batch wrote them.
func (b *Batch) mayReplace(name string) bool {
	text, err := os.ReadFile(b.path(name))
	if err != nil {
		return !exists(b.path(name))
	}
	for line := range strings.Lines(string(text)) {
		e, ok := parseLine(line)
		if !ok && !strings.HasSuffix(line, "\n") && strings.HasPrefix(line, `{"index":`) {
			continue // it was cut short
		}
		if r := b.known[e.stem()]; !ok || r != nil && r.Line != strings.TrimSpace(line) {
			return false
		}
	}
	return true
}

// line returns a video's line of the manifest.
func (b *Batch) line(it item, t *savedTake, d retake.Description) string {
	plan := it.Show.Plan
	// The user's own title stands as it is, and the hooks are in English only.
	if plan.Title == "" && plan.Format == project.Fight && !plan.Words.Any() && t.Result != nil {
		more := hook(it.number, plan.Match(plan.Entries, plan.Arena), *t.Result)
		if b.Options["match"]+b.Options["matchup"]+b.Options["tie"] != "" {
			more += fmt.Sprintf(" (round %d)", it.number)
		}
		d.Title = it.Show.Headline(more)
	}
	d = d.ForUpload(b.noteOnce)
	e := Entry{
		Index: it.number, Title: d.Title, Video: it.stem + ".mp4", Take: it.stem + ".json", Thumbnail: it.stem + ".png",
		Matchup: plan.Matchup(), Theme: t.Options["theme"], Seed: t.Seed, Seconds: float64(t.Video.Frames*100/t.Video.FPS) / 100, Score: t.Score,
		Arena: it.Show.Field().Arena.Name, Story: t.Options["story"], Description: d.Text, Tags: d.Tags,
	}
	text, _ := json.Marshal(e) // it has only text and finite numbers
	return string(text)
}
