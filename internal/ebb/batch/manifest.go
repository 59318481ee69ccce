//go:build !release

package batch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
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

// writeManifest lists every finished video in the folder. Another shard may
// finish one meanwhile, so it goes on until a look finds nothing new.
func (b *Batch) writeManifest() error {
	for written := -1; ; {
		if err := b.survey(); err != nil || len(b.entries) == written {
			return err
		}
		lines := bytes.NewBuffer([]byte{})
		for _, number := range slices.Sorted(maps.Keys(b.entries)) {
			if err := json.NewEncoder(lines).Encode(b.entries[number]); err != nil {
				return err
			}
		}
		if err := b.Write(b.path("manifest.jsonl"), lines.Bytes()); err != nil {
			return err
		}
		written = len(b.entries)
	}
}

func (b *Batch) entry(it item, t *savedTake) Entry {
	plan, d := it.show.Plan, it.show.Describe()
	e := Entry{
		Index: it.number, Title: d.Title, Video: it.stem + ".mp4", Take: it.stem + ".json", Thumbnail: it.stem + ".png",
		Matchup: plan.Matchup(), Theme: t.Options["theme"], Seed: t.Seed, Seconds: float64(t.Video.Frames*100/t.Video.FPS) / 100, Score: t.Score,
		Arena: plan.Arena.Name, Story: t.Options["story"], Description: d.Text, Tags: d.Tags,
	}
	// The user's own title stands as it is, and the hooks are in English only.
	if plan.Title == "" && plan.Format == match.Fight && len(plan.Words) == 0 {
		e.Title = plan.Match(plan.Entries, plan.Arena).Title + ": " + hook(it.number, t.Result)
		if b.Options["match"]+b.Options["matchup"]+b.Options["tie"] != "" {
			e.Title += fmt.Sprintf(" (round %d)", it.number)
		}
	}
	return e
}

// hook suggests an end for a title that is true of the fight, and does not give the winner away.
func hook(number int, r fight.Result) string {
	const narrow, seesaw, manyParries = 9, 3, 30 // HP, lead changes, parries
	hooks := []string{"who wins?", "every hit makes them stronger"}
	if r.Winner >= 0 && r.Winner < len(r.HP) && r.HP[r.Winner] <= narrow {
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
	return hooks[number%len(hooks)]
}
