//go:build !release

// Package batch makes a folder of finished uploads: videos, takes, thumbnails and a manifest.
//
// What each video is depends only on its number and the flags, and whether it is
// done only on the folder. So a batch can be resumed, or split over machines,
// with nothing to coordinate.
//
// It imports only the engine's public packages, and the game.
package batch

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/match"
)

const maxCount, maxBestOf = 10_000, 10_000_000

// Batch is a folder of videos to make. All of its functions are required.
type Batch struct {
	Folder        string
	Count, BestOf int
	// It makes only share Shard of Shards, counted from 1.
	Shard, Shards int
	Seed          uint64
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

	mix     mix
	entries map[int]Entry       // of the finished videos, by number
	digests map[string][]string // by path
	said    sync.Map
}

func (b *Batch) check() error {
	switch {
	case b.Count < 1 || b.Count > maxCount:
		return fmt.Errorf("--count %d: give a whole number from 1 to %d", b.Count, maxCount)
	case b.BestOf < 1 || b.BestOf > maxBestOf:
		return fmt.Errorf("--best-of %d: give a whole number from 1 to %d", b.BestOf, maxBestOf)
	case b.Seed > math.MaxUint64-uint64(b.Count)*uint64(b.BestOf):
		return fmt.Errorf("--seed %d leaves no room for %d seeds a video", b.Seed, b.BestOf)
	}
	return nil
}

// Run makes the videos that are missing, and keeps the manifest up to date.
func (b *Batch) Run(ctx context.Context) (err error) {
	if err := b.check(); err != nil {
		return err
	}
	b.entries, b.digests = map[int]Entry{}, map[string][]string{}
	if b.mix, err = b.chooseMix(); err != nil {
		return err
	}
	if err := os.MkdirAll(b.Folder, 0o777); err != nil {
		return fmt.Errorf("-o: %w", err)
	}
	if err := b.writeManifest(); err != nil {
		return err
	}
	kept := 0
	for number := b.Shard; number <= b.Count; number += min(b.Shards, maxCount) {
		if _, done := b.entries[number]; done {
			kept++
			continue
		}
		if err := b.make(ctx, number); err != nil {
			return err
		}
		if err := b.writeManifest(); err != nil {
			return err
		}
		if err := b.Made(b.entries[number]); err != nil {
			return err
		}
	}
	if kept > 0 {
		b.Note(fmt.Sprintf("%d of the videos were already in %s", kept, b.Folder))
	}
	return nil
}

// make opens the game for one video only, so that memory does not grow with the count.
func (b *Batch) make(ctx context.Context, number int) error {
	it, err := b.item(number)
	if err != nil {
		return err
	}
	source, err := capture.Open(ebb.Spec(), capture.Config{Options: b.mix.options(number), Note: b.noteOnce})
	if err != nil {
		return err
	}
	search := b.Search
	search.Runs, search.Jobs, search.Progress = b.BestOf, b.Render.Jobs, b.Progress(it.stem+": searching")
	best, err := capture.Search(ctx, source.WithSeed(it.firstSeed), search)
	if err != nil {
		return fmt.Errorf("%s: %w", it.stem, err)
	}
	// The record goes first, so that another batch in this folder sees it before it can replace the video.
	if err := b.claim(it); err != nil {
		return err
	}
	o := b.Render
	o.Path, o.Thumbnail, o.Progress = b.path(it.stem+".mp4"), b.path(it.stem+".png"), b.Progress(it.stem+": rendering")
	if it.show.Plan.Format != match.Fight {
		o.Description = b.path(it.stem + ".txt") // with its chapters
	}
	made, err := capture.Render(ctx, source.WithSeed(best[0].Seed), o)
	if want := b.path(it.stem + ".json"); err == nil && made.Take != want {
		return fmt.Errorf("%s is not this batch's take, and was kept; move it away, and run the batch again", want)
	}
	return err
}

func (b *Batch) noteOnce(message string) {
	if _, again := b.said.LoadOrStore(message, true); !again {
		b.Note(message)
	}
}

func (b *Batch) path(name string) string { return filepath.Join(b.Folder, name) }
