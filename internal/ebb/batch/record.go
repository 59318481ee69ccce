//go:build !release

package batch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// record returns the flags that decide a video and that its take does not hold.
func (b *Batch) record() map[string]string {
	r, s := b.Render, b.Search
	return map[string]string{
		"--seed": fmt.Sprint(b.Seed), "--best-of": fmt.Sprint(b.BestOf), "--length": fmt.Sprint(s.MinSeconds, "-", s.MaxSeconds),
		"--from": fmt.Sprint(r.From), "--to": fmt.Sprint(r.To), "--tail": fmt.Sprint(cmp.Or(r.Tail, 2)), "--scale": fmt.Sprint(r.Scale),
		"--encoder": cmp.Or(r.Encoder, "retake"), "--quality": cmp.Or(r.Quality, "good"), "--max-size": fmt.Sprint(r.MaxSize), "--debug": fmt.Sprint(r.Debug),
	}
}

func (b *Batch) recordPath(stem string) string {
	return b.path(filepath.Join(recordFolder, stem+".json"))
}

// hasRecord reports whether a video has one, or with "" whether any has. Those of older releases have none.
func (b *Batch) hasRecord(stem string) bool {
	name := b.recordPath(stem)
	if stem == "" {
		name = filepath.Dir(name)
	}
	_, err := os.Stat(name)
	return err == nil
}

// claim records how a video is about to be made, unless another batch has meanwhile begun in the folder.
func (b *Batch) claim(it item) error {
	if err := b.survey(); err != nil {
		return err
	}
	text, err := json.Marshal(b.record())
	if err != nil {
		return err
	}
	return b.Write(b.recordPath(it.stem), append(text, '\n'))
}

// checkRecord refuses a video that was made, or is being made, with other flags.
func (b *Batch) checkRecord(_ int, stem string) error {
	if _, err := os.Stat(b.path(stem + ".mp4")); err != nil && !b.underWay() {
		return nil // it was deleted, or never finished
	}
	var then map[string]string
	if text, err := os.ReadFile(b.recordPath(stem)); err != nil || json.Unmarshal(text, &then) != nil {
		return fmt.Errorf("%s is damaged; delete it to go on", b.recordPath(stem))
	}
	now := b.record()
	for _, flag := range slices.Backward(slices.Sorted(maps.Keys(now))) {
		if old, known := then[flag]; known && old != now[flag] {
			return b.foreign(stem, flag)
		}
	}
	return nil
}

// underWay reports whether some program is writing a file in the folder.
func (b *Batch) underWay() bool {
	files, _ := os.ReadDir(b.Folder)
	return slices.ContainsFunc(files, func(f fs.DirEntry) bool { return strings.HasPrefix(f.Name(), ".retake-") })
}
