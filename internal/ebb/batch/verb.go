//go:build !release

package batch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/cli"
)

// Verb returns `ebb batch`.
func Verb() cli.Verb {
	return cli.Verb{
		Name:     "batch",
		Summary:  "Make a folder of varied videos, with takes, thumbnails and suggested titles",
		Examples: []string{"batch --cast countries --count 20 --portrait -o out/", "batch --match league.toml --episodes -o season/", "batch --count 100 --shard 2/5 -o out/"},
		Define: func(flags *flag.FlagSet) cli.Action {
			b, render, search := &Batch{Shard: 1, Shards: 1}, cli.RenderFlags(flags), cli.SearchFlags(flags)
			flags.IntVar(&b.Count, "count", 10, "make `N` videos")
			flags.IntVar(&b.BestOf, "best-of", 200, "pick each from `N` seeds of its own")
			flags.BoolVar(&b.Episodes, "episodes", false, "make each tie of the --match a video: all of them, or the first --count")
			flags.Func("shard", "make only share `K/N` of the videos, such as 2/5", b.parseShard)
			return func(ctx context.Context, c *cli.Call) error {
				if c.Take() != "" {
					return errors.New("batch picks its own seeds; render repeats a take")
				}
				given := map[string]bool{}
				flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
				if b.SeedGiven = given["seed"]; b.Episodes && (given["best-of"] || given["length"]) {
					return errors.New("episodes share one seed; to pick each fight from several, write tries in the match file")
				} else if b.Episodes && !given["count"] {
					b.Count = 0
				}
				b.Folder, b.Seed, b.Options, b.Search, b.Render = cmp.Or(c.Output(), "out"), c.Seed(), c.Options(), *search, *render
				b.Render.Jobs, b.Render.Debug = c.Jobs(), c.Debug()
				b.Write, b.Note, b.Progress = c.WriteFile, c.Note, c.Progress
				b.Made = func(e Entry) error {
					if c.JSON() {
						return json.NewEncoder(c.Stdout()).Encode(e)
					}
					_, err := fmt.Fprintf(c.Stdout(), "%s: %.1f s, score %.0f: %s\n", b.path(e.Video), e.Seconds, e.Score, e.Title)
					return err
				}
				return b.Run(ctx)
			}
		},
	}
}

func (b *Batch) parseShard(text string) error {
	k, n, _ := strings.Cut(text, "/")
	b.Shard, _ = strconv.Atoi(k)
	b.Shards, _ = strconv.Atoi(n)
	if b.Shard < 1 || b.Shard > b.Shards {
		return errors.New("give K/N with K from 1 to N, such as 2/5")
	}
	return nil
}
