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
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/cli"
)

const maxCount, maxBestOf = 10_000, 10_000_000

type batch struct {
	call          *cli.Call
	folder        string
	count, bestOf int
	shard, shards int
	search        *capture.SearchOptions
	render        *capture.RenderOptions
}

// Verb returns `ebb batch`.
func Verb() cli.Verb {
	return cli.Verb{
		Name:     "batch",
		Summary:  "Make a folder of varied videos, with takes, thumbnails and suggested titles",
		Examples: []string{"batch --count 20 --best-of 200 --portrait -o out/", "batch --count 100 --shard 2/5 -o out/"},
		Define: func(flags *flag.FlagSet) cli.Action {
			b := &batch{shard: 1, shards: 1, render: cli.RenderFlags(flags), search: cli.SearchFlags(flags)}
			flags.IntVar(&b.count, "count", 10, "make `N` videos")
			flags.IntVar(&b.bestOf, "best-of", 200, "pick each from `N` seeds of its own")
			flags.Func("shard", "make only share `K/N` of the videos, such as 2/5", b.parseShard)
			return func(ctx context.Context, c *cli.Call) error {
				b.call, b.folder = c, cmp.Or(c.Output(), "out")
				return b.run(ctx)
			}
		},
	}
}

func (b *batch) parseShard(text string) error {
	k, n, _ := strings.Cut(text, "/")
	b.shard, _ = strconv.Atoi(k)
	b.shards, _ = strconv.Atoi(n)
	if b.shard < 1 || b.shard > b.shards {
		return errors.New("give K/N with K from 1 to N, such as 2/5")
	}
	return nil
}

func (b *batch) check() error {
	switch {
	case b.count < 1 || b.count > maxCount:
		return fmt.Errorf("--count %d: give a whole number from 1 to %d", b.count, maxCount)
	case b.bestOf < 1 || b.bestOf > maxBestOf:
		return fmt.Errorf("--best-of %d: give a whole number from 1 to %d", b.bestOf, maxBestOf)
	case b.call.Seed() > math.MaxUint64-uint64(b.count)*uint64(b.bestOf):
		return fmt.Errorf("--seed %d leaves no room for %d seeds a video", b.call.Seed(), b.bestOf)
	case b.call.Take() != "":
		return errors.New("batch picks its own seeds; render repeats a take")
	}
	return nil
}

func (b *batch) run(ctx context.Context) error {
	if err := b.check(); err != nil {
		return err
	}
	items, err := b.plan()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(b.folder, 0o777); err != nil {
		return fmt.Errorf("-o: %w", err)
	}
	if err := b.writeManifest(items); err != nil {
		return err
	}
	kept := 0
	for i := b.shard - 1; i < b.count; i += min(b.shards, maxCount) {
		if items[i].entry != nil {
			kept++
			continue
		}
		if err := b.make(ctx, &items[i]); err != nil {
			return err
		}
		if err := b.writeManifest(items); err != nil {
			return err
		}
		if err := b.announce(items[i].entry); err != nil {
			return err
		}
	}
	if kept > 0 {
		b.call.Note(fmt.Sprintf("%d of the videos were already in %s", kept, b.folder))
	}
	return nil
}

func (b *batch) make(ctx context.Context, it *item) error {
	search := *b.search
	search.Runs, search.Jobs, search.Progress = b.bestOf, b.call.Jobs(), b.call.Progress(it.stem+": searching")
	best, err := capture.Search(ctx, it.source.WithSeed(it.firstSeed), search)
	if err != nil {
		return fmt.Errorf("%s: %w", it.stem, err)
	}
	o := *b.render
	o.Path, o.Thumbnail = b.path(it.stem+".mp4"), b.path(it.stem+".png")
	o.Jobs, o.Debug, o.Progress = b.call.Jobs(), b.call.Debug(), b.call.Progress(it.stem+": rendering")
	made, err := capture.Render(ctx, it.source.WithSeed(best[0].Seed), o)
	if want := b.path(it.stem + ".json"); err == nil && made.Take != want {
		return fmt.Errorf("%s is not this batch's take, and was kept; move it away, and run the batch again", want)
	}
	return err
}

func (b *batch) announce(e *entry) error {
	if b.call.JSON() {
		return json.NewEncoder(b.call.Stdout()).Encode(e)
	}
	_, err := fmt.Fprintf(b.call.Stdout(), "%s: %.1f s, score %.0f: %s\n", b.path(e.Video), e.Seconds, e.Score, e.Title)
	return err
}

func (b *batch) path(name string) string { return filepath.Join(b.folder, name) }
