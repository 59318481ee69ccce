//go:build !release

package studio

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/ebb/batch"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/show"
)

const (
	// orderFile, in a batch's folder, has the command that makes it. Resuming reads that.
	orderFile, orderStart = "command.txt", "ebb batch "
	castBestOf, maxBatch  = 200, 1000
)

// order is all that a batch is made from.
type order struct {
	count, bestOf int
	// flags has the rest, with the seed.
	flags flagValues
}

func (o order) command(dir string) string {
	return commandLine("batch", o.flags.with(flagValues{"count": fmt.Sprint(o.count), "best-of": fmt.Sprint(o.bestOf), "output": dir}))
}

func (s *studio) readOrder(dir string) (o order, err error) {
	name := path.Join(dir, orderFile)
	text, err := s.folder.text(name)
	if err != nil {
		return o, err
	}
	line, isOrder := strings.CutPrefix(text, orderStart)
	if !isOrder {
		return o, fmt.Errorf("%s does not start with %q", name, orderStart)
	}
	ownFlags := append([]string{"match", "cast"}, matchFlags...)
	flags, err := parseFlags(line, append([]string{"count", "best-of", "output"}, ownFlags...))
	if err != nil {
		return o, fmt.Errorf("%s: %w", name, err)
	}
	// The batch refuses the zero that stands for no number.
	o.count, _ = strconv.Atoi(flags["count"])
	o.bestOf, _ = strconv.Atoi(flags["best-of"])
	o.flags = flags.only(ownFlags)
	return o, nil
}

type batchRequest struct {
	ref
	// Cast is a built-in one, or empty for the match itself.
	Cast string `json:"cast"`
	// Count is as it was typed.
	Count string `json:"count"`
}

func (s *studio) startBatch(ctx context.Context, r batchRequest) (job, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p, g, err := s.currentGame(r.ref)
	if err := cmp.Or(err, checkCast(r.Cast)); err != nil {
		return job{}, err
	}
	o := order{bestOf: castBestOf, flags: p.Flags.only(lookFlags).with(flagValues{"seed": fmt.Sprint(1 + rand.N(1_000_000_000))})}
	switch o.count, _ = strconv.Atoi(asset.Fold(r.Count)); {
	case o.count < 1 || o.count > maxBatch:
		return job{}, fmt.Errorf("give a whole number of videos from 1 to %d", maxBatch)
	case s.jobs.now().State == "running":
		return job{}, errBusy
	case r.Cast != "":
		o.flags["cast"] = r.Cast
	case g.isShow(): // it picks each of its fights already
		o.bestOf = 1
	default:
		o.bestOf = g.searchRuns()
	}
	// It gets copies of its files, so that later work on them does not stop it.
	dir, copies := s.folder.freeName("batch", ""), map[string]document{}
	if r.Cast == "" {
		copies["match"] = newDocument(p.Match.Name, withoutFlags(p.Match.Text))
	}
	if p.Channel.Name != "" {
		copies["channel"] = p.Channel
	}
	for flag, d := range copies {
		o.flags[flag] = dir + "/" + flag + ".toml"
		text, err := d.movedTo(dir)
		if err == nil {
			err = s.folder.write(o.flags[flag], text)
		}
		if err != nil {
			return job{}, err
		}
	}
	if err := s.folder.write(dir+"/"+orderFile, o.command(dir)+"\n"); err != nil {
		return job{}, err
	}
	return s.resumeBatch(ctx, ref{Name: dir})
}

// checkCast takes only the built-in ones, which name no files.
func checkCast(cast string) error {
	if cast == "" || slices.Contains(match.CastNames(), cast) {
		return nil
	}
	return asset.Unknown("cast", cast, match.CastNames())
}

func (s *studio) resumeBatch(_ context.Context, r ref) (job, error) {
	o, err := s.readOrder(r.Name)
	if err != nil {
		return job{}, err
	}
	// A batch uses the disk for itself, so all that it will read and write is first checked here.
	probe := o.flags
	if probe["cast"] != "" {
		if err := checkCast(probe["cast"]); err != nil {
			return job{}, err
		}
		probe = probe.with(flagValues{"tie": "1,2"})
	}
	if _, err := s.load(probe, func(*show.Show) {}); err != nil {
		return job{}, err
	}
	if err := s.folder.checkTree(r.Name); err != nil {
		return job{}, err
	}
	seed, _ := o.flags.seed() // it has loaded
	made := len(s.finishedIn(r.Name))
	b := &batch.Batch{
		Folder: s.folder.path(r.Name), Count: o.count, BestOf: o.bestOf, Shard: 1, Shards: 1, Seed: seed,
		Options: s.folder.options(o.flags), Render: capture.RenderOptions{Jobs: s.workers}, Write: atomicfile.Write,
		Note: s.notesTo(s.jobs.note),
		Progress: func(label string) func(done, total int) {
			const steps = 100 // in each video
			tell := s.jobs.progress(fmt.Sprintf("Video %d of %d", min(made+1, o.count), o.count))
			return func(done, total int) {
				if !strings.HasSuffix(label, "rendering") {
					done = 0
				}
				tell(made*steps+done*steps/max(total, 1), o.count*steps)
			}
		},
		Made: func(batch.Entry) error { made++; return nil },
	}
	return s.jobs.start(r.Name, o.command(r.Name), b.Run)
}

// finishedIn returns the videos in a batch's manifest that are still there, by name.
func (s *studio) finishedIn(dir string) map[string]batch.Entry {
	finished := map[string]batch.Entry{}
	manifest, _ := s.folder.text(dir + "/manifest.jsonl") // there is none before a batch starts
	for line := range strings.Lines(manifest) {
		var entry batch.Entry
		if json.Unmarshal([]byte(line), &entry) == nil && s.folder.has(path.Join(dir, entry.Video)) {
			finished[entry.Video] = entry
		}
	}
	return finished
}
