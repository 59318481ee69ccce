//go:build !release

// Package batch makes a folder of finished uploads: videos, takes, thumbnails and a manifest.
//
// What each video is depends only on its number and the flags, and whether it is
// done only on the folder. So a batch can be resumed, or split over machines.
//
// It imports only the engine's public packages, the game and a file lock.
package batch

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb/project"
)

const maxCount, maxBestOf = 10_000, 10_000_000

// Batch is a folder of videos to make. All of its functions are required.
type Batch struct {
	Folder        string
	Count, BestOf int
	// It makes only share Shard of Shards, counted from 1.
	Shard, Shards int
	Seed          uint64
	// Episodes makes each tie of a show a video. A Count of 0 is then all of them, and SeedGiven has Seed win over the file's.
	Episodes, SeedGiven bool
	// Options are the game's. One that is given is not varied.
	Options map[string]string
	Search  capture.SearchOptions
	Render  capture.RenderOptions

	// Write stores a file so that it appears only when complete.
	Write func(path string, data []byte) error
	Note  func(message string)
	// Progress returns a function that is told how far one step is.
	Progress func(label string) func(done, total int)
	// Made is told of each new video.
	Made func(Entry) error

	mix mix
	// rules and keys are as the folder began. Empty rules leave them to the match.
	rules string
	keys  bool
	// seen has the stems that were looked at, known those of them with a record, and held this batch's, by number.
	seen    map[string]bool
	known   map[string]*record
	held    map[int]*record
	digests map[string][]string // by path
	said    sync.Map
	// fights has the hashes of a season's, once they are needed.
	fights []string
}

func (b *Batch) check() error {
	switch {
	case b.Count < 1 && !b.Episodes || b.Count < 0 || b.Count > maxCount:
		return fmt.Errorf("--count %d: give a whole number from 1 to %d", b.Count, maxCount)
	case b.BestOf < 1 || b.BestOf > maxBestOf:
		return fmt.Errorf("--best-of %d: give a whole number from 1 to %d", b.BestOf, maxBestOf)
	case b.Seed > math.MaxUint64-uint64(b.Count)*uint64(b.BestOf):
		return fmt.Errorf("--seed %d leaves no room for %d seeds a video", b.Seed, b.BestOf)
	}
	return nil
}

// Run makes the files that are missing, and keeps the manifest up to date.
func (b *Batch) Run(ctx context.Context) error {
	leave, err := b.begin()
	if leave != nil {
		defer leave() //nolint:errcheck // the lock goes with the program anyway
	}
	if err != nil {
		return err
	}
	kept, dropped := 0, Dropped(os.DirFS(b.Folder))
	for number := b.Shard; number <= b.Count; number += min(b.Shards, maxCount) {
		had := b.held[number] != nil && b.hasVideo(b.held[number])
		if !had && slices.Contains(dropped, number) {
			continue
		}
		if err := b.make(ctx, number); err != nil {
			return err
		}
		if e, _ := parseLine(b.held[number].Line); had {
			kept++
		} else if err := b.Made(e); err != nil {
			return err
		}
	}
	if kept > 0 {
		b.Note(fmt.Sprintf("%d of the videos were already in %s", kept, b.Folder))
	}
	return nil
}

// begin looks at the folder, and marks it as in use.
func (b *Batch) begin() (leave func() error, err error) {
	b.seen, b.known, b.held, b.digests, b.keys = map[string]bool{}, map[string]*record{}, map[int]*record{}, map[string][]string{}, true
	if err := b.check(); err != nil {
		return nil, err
	}
	if !exists(b.Folder) { // a mistake leaves no folder behind
		b.rules = b.Options["rules"]
		if _, err := b.chooseMix(); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(b.recordPath(""), 0o777); err != nil {
		return nil, fmt.Errorf("-o: %w", err)
	}
	err = b.locked(func() error {
		records, err := b.unseen()
		if err != nil {
			return err
		}
		b.follow(records)
		if b.mix, err = b.chooseMix(); err != nil {
			return err
		}
		if leave, err = b.join(); err != nil {
			return err
		}
		if err := b.adopt(records); err != nil {
			return err
		}
		return b.writeManifest()
	})
	return leave, err
}

// make renders a video if any of its files is missing. It opens the game for that video only, so that memory does not grow with the count.
func (b *Batch) make(ctx context.Context, number int) error {
	r := b.held[number]
	if r != nil && r.Take.Options == nil { // nothing says how it was made
		if b.hasVideo(r) {
			return nil
		}
		r = nil
	}
	it, err := b.item(number, r)
	if err != nil {
		return err
	}
	endings := []string{".png", ".json", ".mp4"}
	if it.Show.Plan.Format != project.Fight {
		endings = slices.Insert(endings, 0, ".txt") // with its chapters
	}
	missing := slices.DeleteFunc(slices.Clone(endings), func(ending string) bool { return b.has(it.stem, ending) })
	switch {
	case r != nil && len(missing) == 0:
		return nil
	case r == nil && b.has(it.stem, ".mp4"):
		return fmt.Errorf("%s is not this batch's video; move it away, or use another folder", b.path(it.stem+".mp4"))
	}
	for _, ending := range missing {
		if name := b.path(it.stem + ending); exists(name) {
			b.Note(name + " is cut short, so it is made again")
		} else if !slices.Contains(missing, ".mp4") {
			b.Note(name + " is missing, so it is made again")
		}
	}
	hidden := b.path(fmt.Sprintf("%s%d-%d", hiddenPrefix, os.Getpid(), number))
	defer func() {
		for _, ending := range endings {
			_ = os.Remove(hidden + ending) // most have been moved
		}
	}()
	if err := b.render(ctx, it, r, hidden); err != nil {
		return err
	}
	if r == nil {
		r = &record{Flags: b.flags(), Keys: b.keys, Take: readTake(hidden + ".json"), number: number, stem: it.stem}
		if r.Take == nil {
			return fmt.Errorf("the take of %s cannot be read back", it.stem)
		}
		d := it.Show.Describe()
		if fights := fightsOf(hidden + ".json"); b.Episodes && len(fights) > 0 {
			r.Fights, d = hashes(fights), it.Show.DescribeEpisode(fights[len(fights)-1].Fighters)
		}
		r.Line = b.line(it, r.Take, d)
	}
	return b.locked(func() error {
		if err := b.place(r, hidden, endings); err != nil {
			return err
		}
		return b.writeManifest()
	})
}

// render makes a video's files under a stem. With no record, it first searches for the seed.
func (b *Batch) render(ctx context.Context, it item, r *record, stem string) error {
	source, err := capture.Open(b.hooks(nil).Spec(), capture.Config{Options: it.asked, Note: b.noteOnce})
	if err != nil {
		return err
	}
	if r != nil {
		source = source.WithSeed(r.Take.Seed)
	} else if b.Episodes {
		source = source.WithSeed(it.firstSeed)
	} else {
		search := b.Search
		search.Runs, search.Jobs, search.Progress = b.BestOf, b.Render.Jobs, b.Progress(it.stem+": searching")
		best, err := capture.Search(ctx, source.WithSeed(it.firstSeed), search)
		if err != nil {
			return fmt.Errorf("%s: %w", it.stem, err)
		}
		source = source.WithSeed(best[0].Seed)
	}
	o := b.Render
	o.Path, o.Thumbnail, o.Progress = stem+".mp4", stem+".png", b.Progress(it.stem+": rendering")
	if it.Show.Plan.Format != project.Fight {
		o.Description = stem + ".txt"
	}
	_, err = capture.Render(ctx, source, o)
	return err
}

func (b *Batch) noteOnce(message string) {
	if _, again := b.said.LoadOrStore(message, true); !again {
		b.Note(message)
	}
}

func (b *Batch) path(name string) string { return filepath.Join(b.Folder, name) }
