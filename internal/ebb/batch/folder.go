//go:build !release

package batch

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/fight"
)

// recordFolder holds, for each video, the flags that its take does not.
const recordFolder = ".batch"

// savedTake is the part of a take that a batch looks at.
type savedTake struct {
	Game    string
	Rules   int
	Seed    uint64
	Ended   bool
	Options map[string]string
	Files   []struct {
		Path, SHA256 string
		Text         *string
	}
	Score  float64
	Result fight.Result
	Video  struct {
		FPS, Frames int
		FirstFrame  int `json:"first_frame"`
	}
}

// survey gives an entry to each finished video in the folder, and refuses one that this batch would not have made.
func (b *Batch) survey() error {
	for _, dir := range []string{recordFolder, "."} {
		files, _ := os.ReadDir(b.path(dir)) // it need not exist yet
		for _, f := range files {
			stem, isJSON := strings.CutSuffix(f.Name(), ".json")
			digits, _, _ := strings.Cut(stem, "-")
			number, _ := strconv.Atoi(digits)
			if !isJSON || number < 1 || number > maxCount || digits != fmt.Sprintf("%03d", number) || b.entries[number].Take == f.Name() {
				continue
			}
			look := b.lookAt
			if dir == recordFolder {
				look = b.checkRecord
			}
			if err := look(number, stem); err != nil {
				return err
			}
		}
	}
	return nil
}

// lookAt takes a video for a batch's only if it has a take of this game and a thumbnail beside it.
func (b *Batch) lookAt(number int, stem string) error {
	for _, ending := range []string{".mp4", ".json", ".png"} {
		if info, err := os.Stat(b.path(stem + ending)); err != nil || info.Size() == 0 {
			return nil
		}
	}
	text, err := os.ReadFile(b.path(stem + ".json"))
	if err != nil {
		return err
	}
	it, err := b.item(number)
	if err != nil {
		return err
	}
	t := &savedTake{}
	ours := json.Unmarshal(text, t) == nil && t.Game == "ebb" && t.Video.FPS != 0
	switch {
	case !ours && stem == it.stem:
		return fmt.Errorf("%s is damaged; delete it to have that video made again", b.path(stem+".json"))
	case !ours || stem != it.stem && number > b.Count && !b.hasRecord(stem) && b.hasRecord(""):
		return nil // the user's own
	case stem != it.stem:
		return b.foreign(stem, "--seed or match")
	}
	if what := b.disagreement(it, t); what != "" {
		return b.foreign(stem, what)
	}
	if !wholeMP4(b.path(stem + ".mp4")) {
		b.noteOnce(b.path(stem+".mp4") + " is cut short, so it does not count as done")
		return nil
	}
	b.entries[number] = b.entry(it, t)
	return nil
}

func (b *Batch) foreign(stem, what string) error {
	return fmt.Errorf("%s was made with another %s; use the same flags and files, or another folder", b.path(stem+".mp4"), what)
}

// pathOptions name files, which are compared by their contents.
var pathOptions = []string{"match", "cast", "channel", "music", "sounds", "font"}

// disagreement names what a finished video was not made with, as far as its take shows.
func (b *Batch) disagreement(it item, t *savedTake) string {
	for _, name := range slices.Sorted(maps.Keys(it.options)) {
		then, now := strings.TrimSuffix(t.Options[name], "false"), strings.TrimSuffix(it.options[name], "false")
		if !slices.Contains(pathOptions, name) || now == "" || then == "" {
			if then != now {
				return "--" + name
			}
		} else if !b.sameFiles(it, t, then, now) {
			return "--" + name + ", or before that file was changed"
		}
	}
	for _, f := range t.Files {
		if now := b.digest(it, asset.Resolve(filepath.ToSlash(b.path("take")), f.Path)); f.Text == nil && now != nil && !slices.Contains(now, f.SHA256) {
			return "version of " + f.Path
		}
	}
	fps := cmp.Or(b.Render.FPS, 60)
	switch {
	case t.Rules != it.show.Plan.Rules.Version:
		return "--rules"
	case t.Seed < it.firstSeed || t.Seed-it.firstSeed >= uint64(b.BestOf):
		return "--seed or --best-of"
	case t.Video.FPS != fps:
		return "--fps"
	case t.Video.FirstFrame != fmath.Round(b.Render.From*float64(fps)):
		return "--from"
	case b.Render.To == 0 && !t.Ended:
		return "--to"
	}
	return ""
}

// sameFiles reports whether the take was made from the files that an option names now, one on each line.
func (b *Batch) sameFiles(it item, t *savedTake, then, now string) bool {
	for _, name := range strings.Split(now, "\n") {
		digests := b.digest(it, name)
		if digests == nil { // a folder, or a word such as none
			return path.Base(then) == path.Base(now)
		}
		found := false
		for _, f := range t.Files {
			found = found || slices.Contains(digests, f.SHA256)
		}
		if !found {
			return false
		}
	}
	return true
}

// digest returns what a take would list for a file: the SHA-256 of its bytes, or of its text. It is nil for no file.
func (b *Batch) digest(it item, name string) []string {
	if _, known := b.digests[name]; !known {
		b.digests[name] = nil
		if data, err := fs.ReadFile(it.files, name); err == nil && len(data) > 0 {
			text, _ := asset.Text(it.files, name)
			b.digests[name] = []string{fmt.Sprintf("%x", sha256.Sum256(data)), fmt.Sprintf("%x", sha256.Sum256([]byte(text)))}
		}
	}
	return b.digests[name]
}

// wholeMP4 reports whether a file's boxes end exactly where it does, with the samples among them.
func wholeMP4(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	end, _ := file.Seek(0, io.SeekEnd)
	at, found := int64(0), 0
	for at < end {
		var header [16]byte
		n, _ := file.ReadAt(header[:], at)
		size := int64(binary.BigEndian.Uint32(header[:]))
		if size == 1 {
			size = int64(binary.BigEndian.Uint64(header[8:]))
		}
		if n < 8 || size < 8 || size > end-at {
			return false
		}
		if kind := string(header[4:8]); kind == "moov" || kind == "mdat" {
			found++
		}
		at += size
	}
	return found >= 2
}
