//go:build !release

package batch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/retake-engine/retake/internal/ebb/contest"
)

// recordFolder holds a record for each video, and the locks.
const recordFolder = ".batch"

// record is all that is known of a video, so that the user may tidy away any of its files.
type record struct {
	// Flags are those that decide it, and that its take does not hold.
	Flags map[string]string `json:"flags"`
	// Keys says that the keys of its match file were read as flags. The first two releases had none.
	Keys bool       `json:"keys"`
	Take *savedTake `json:"take"`
	// Line is its line of the manifest.
	Line string `json:"line"`
	// Fights has the state hashes of an episode's, and of all before them.
	Fights []string `json:"fights,omitempty"`
	// Wrote has each of its files as it was made, by ending.
	Wrote map[string]written `json:"wrote,omitempty"`

	number int
	stem   string
	// released marks one that was pieced together from a folder of the first two releases, and stray one that has only a take to show for it.
	released, stray bool
}

type written struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// savedTake is the part of a take that a batch looks at.
type savedTake struct {
	Game    string            `json:"game"`
	Rules   int               `json:"rules"`
	Seed    uint64            `json:"seed"`
	Ended   bool              `json:"ended"`
	Options map[string]string `json:"options"`
	Files   []struct {
		Path       string  `json:"path"`
		SHA256     string  `json:"sha256"`
		Text       *string `json:"text,omitempty"`
		SystemFont bool    `json:"system_font,omitempty"`
	} `json:"files"`
	Score  float64         `json:"score"`
	Result *contest.Result `json:"result,omitempty"`
	Video  struct {
		FPS        int `json:"fps"`
		Frames     int `json:"frames"`
		FirstFrame int `json:"first_frame"`
	} `json:"video"`
}

// readTake returns nil for a file that is not the take of a video of this game.
func readTake(path string) *savedTake {
	t := &savedTake{}
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, t) != nil || t.Game != "ebb" || t.Video.FPS == 0 {
		return nil
	}
	for i, f := range t.Files {
		if f.Text != nil {
			t.Files[i].Text = new("") // its digest is enough
		}
	}
	return t
}

// flags returns those that decide a video and that its take does not hold.
func (b *Batch) flags() map[string]string {
	r, s := b.Render, b.Search
	return map[string]string{
		"--seed": fmt.Sprint(b.Seed), "--best-of": fmt.Sprint(b.BestOf), "--length": fmt.Sprint(s.MinSeconds, "-", s.MaxSeconds),
		"--from": fmt.Sprint(r.From), "--to": fmt.Sprint(r.To), "--tail": fmt.Sprint(cmp.Or(r.Tail, 2)), "--scale": fmt.Sprint(r.Scale),
		"--encoder": cmp.Or(r.Encoder, "retake"), "--quality": cmp.Or(r.Quality, "good"), "--max-size": fmt.Sprint(r.MaxSize), "--debug": fmt.Sprint(r.Debug),
	}
}

func (b *Batch) recordPath(name string) string { return b.path(filepath.Join(recordFolder, name)) }

// readRecord returns nil if nothing says that a stem is a batch's video. Lines are the manifest's, by stem.
func (b *Batch) readRecord(number int, stem string, lines map[string]string) (*record, error) {
	r, name := &record{number: number, stem: stem}, b.recordPath(stem+".json")
	text, missing := os.ReadFile(name)
	if missing == nil {
		if err := json.Unmarshal(text, r); err == nil && r.Take != nil {
			return r, nil
		} else if err != nil || json.Unmarshal(text, &r.Flags) != nil { // the second release stored only the flags
			return nil, fmt.Errorf("%s is damaged; delete it to go on", name)
		}
	}
	r.released, r.Take, r.Line = true, readTake(b.path(stem+".json")), lines[stem]
	r.stray = missing != nil && r.Line == ""
	if e, listed := parseLine(r.Line); listed && r.Take == nil {
		r.Take = &savedTake{Rules: 2, Seed: e.Seed}
		if e.Seed-b.Seed < maxCount*uint64(b.BestOf) {
			r.Take.Rules = 1 // whose seeds counted up from --seed
		}
	}
	if r.Take == nil {
		return nil, nil
	}
	return r, nil
}

func (b *Batch) writeRecord(r *record) error {
	r.Take.Result = nil // the line has what was wanted of it
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return b.Write(b.recordPath(r.stem+".json"), append(text, '\n'))
}

// DropMark returns the name of the empty file, in a batch's folder, which says that one of its videos is not to be made again.
func DropMark(video string) string {
	return fmt.Sprintf("%s/%03d.dropped", recordFolder, numberOf(video))
}

// Dropped returns the numbers of the videos that have such a mark.
func Dropped(folder fs.FS) (numbers []int) {
	marks, _ := fs.Glob(folder, recordFolder+"/*.dropped") // the pattern is good
	for _, mark := range marks {
		numbers = append(numbers, numberOf(strings.TrimSuffix(path.Base(mark), ".dropped")))
	}
	return numbers
}
