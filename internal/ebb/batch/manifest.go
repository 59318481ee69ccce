//go:build !release

package batch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/retake-engine/retake/internal/ebb/fight"
)

// entry is a line of manifest.jsonl. Its paths are relative to that file.
type entry struct {
	Index     int     `json:"index"`
	Title     string  `json:"title"`
	Video     string  `json:"video"`
	Take      string  `json:"take"`
	Thumbnail string  `json:"thumbnail"`
	Matchup   string  `json:"matchup"`
	Theme     string  `json:"theme"`
	Seed      uint64  `json:"seed"`
	Seconds   float64 `json:"seconds"`
	Score     float64 `json:"score"`
}

// savedTake is the part of a take that the manifest is made from.
type savedTake struct {
	Seed    uint64
	Ended   bool
	Options map[string]string
	Score   float64
	Result  fight.Result
	Video   struct{ FPS, Frames int }
}

// writeManifest lists every finished video in the folder. Another shard may
// finish one meanwhile, so it goes on until a look finds nothing new.
func (b *batch) writeManifest(items []item) error {
	for written := -1; ; {
		lines, count := bytes.NewBuffer([]byte{}), 0
		for i := range items {
			if err := b.lookFor(&items[i]); err != nil {
				return err
			}
			if e := items[i].entry; e != nil {
				count++
				if err := json.NewEncoder(lines).Encode(e); err != nil {
					return err
				}
			}
		}
		if count == written {
			return nil
		}
		if err := b.call.WriteFile(b.path("manifest.jsonl"), lines.Bytes()); err != nil {
			return err
		}
		written = count
	}
}

// lookFor gives an item its entry, if all its files are in the folder.
func (b *batch) lookFor(it *item) error {
	if it.entry != nil {
		return nil
	}
	e := entry{Index: it.number, Video: it.stem + ".mp4", Take: it.stem + ".json", Thumbnail: it.stem + ".png", Matchup: it.match.Matchup()}
	for _, name := range []string{e.Video, e.Take, e.Thumbnail} {
		if info, err := os.Stat(b.path(name)); err != nil || info.Size() == 0 {
			return nil
		}
	}
	text, err := os.ReadFile(b.path(e.Take))
	if err != nil {
		return err
	}
	var t savedTake
	if json.Unmarshal(text, &t) != nil || t.Video.FPS == 0 {
		return fmt.Errorf("%s is damaged; delete it to have that video made again", b.path(e.Take))
	}
	if flag := b.disagreement(it, t); flag != "" {
		return b.foreign(e.Video, flag)
	}
	e.Theme, e.Seed, e.Score = t.Options["theme"], t.Seed, t.Score
	e.Seconds, e.Title = float64(t.Video.Frames*100/t.Video.FPS)/100, title(it, t.Result)
	if given := b.call.Options(); given["match"]+given["matchup"] != "" {
		e.Title += fmt.Sprintf(" (round %d)", it.number)
	}
	it.entry = &e
	return nil
}

// disagreement names a flag that a finished video was not made with.
func (b *batch) disagreement(it *item, t savedTake) string {
	for _, name := range []string{"theme", "portrait", "loudness"} {
		if t.Options[name] != it.options[name] {
			return "--" + name
		}
	}
	if t.Seed < it.firstSeed || t.Seed-it.firstSeed >= uint64(b.bestOf) {
		return "--seed or --best-of"
	}
	if cmp.Or(b.render.FPS, 60) != t.Video.FPS {
		return "--fps"
	}
	if b.render.To == 0 && !t.Ended {
		return "--to"
	}
	return ""
}

// title suggests one that is true of the fight, and does not give the winner away.
func title(it *item, r fight.Result) string {
	const narrow, seesaw, manyParries = 9, 3, 30 // HP, lead changes, parries
	hooks := []string{"who wins?", "every hit makes them stronger"}
	if r.Winner >= 0 && r.HP[r.Winner] <= narrow {
		hooks = append(hooks, fmt.Sprintf("it comes down to %d HP", r.HP[r.Winner]), "it could not be closer")
	}
	if r.LeadChanges >= seesaw {
		hooks = append(hooks, fmt.Sprintf("the lead changes %d times", r.LeadChanges))
	}
	if r.Parries >= manyParries {
		hooks = append(hooks, fmt.Sprintf("%d parries, one winner", r.Parries))
	}
	if r.SuddenDeath {
		hooks = append(hooks, "it goes to sudden death")
	}
	return it.match.Title + ": " + hooks[it.number%len(hooks)]
}
