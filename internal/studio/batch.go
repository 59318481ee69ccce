//go:build !release

package studio

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/ebb/batch"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/show"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

const (
	// orderFile, in a batch's folder, has the command that makes it. Resuming reads that.
	orderFile, orderStart = "command.txt", "ebb batch "
	episodesFlag          = "--episodes"
	castBestOf, maxBatch  = 200, 1000
)

// order is all that a batch is made from.
type order struct {
	count, bestOf int
	seed          uint64
	options       options
	episodes      bool
}

func (o order) words(dir string) []string {
	all := options{"count": fmt.Sprint(o.count), "best-of": fmt.Sprint(o.bestOf), "seed": fmt.Sprint(o.seed), "output": dir}
	maps.Copy(all, o.options)
	if !o.episodes {
		return all.words("batch")
	}
	// The show has its own seed and its own number of them.
	return append(options{"match": all["match"], "output": dir}.words("batch"), episodesFlag)
}

func (s *studio) writeOrder(dir string, o order) error {
	return s.folder.write(dir+"/"+orderFile, "ebb "+posix.join(o.words(dir)...)+"\n")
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
	line, o.episodes = strings.CutSuffix(strings.TrimSpace(line), episodesFlag)
	if o.options, err = project.ParseFlags(line, "count", "best-of", "output", "match", "cast", "rules"); err == nil {
		o.seed, err = strconv.ParseUint(cmp.Or(o.options["seed"], "1"), 10, 64)
	}
	if err != nil {
		return o, fmt.Errorf("%s: %w", name, err)
	}
	// The batch refuses the zero that stands for no number.
	o.count, _ = strconv.Atoi(o.options["count"])
	o.bestOf, _ = strconv.Atoi(o.options["best-of"])
	for _, flag := range []string{"count", "best-of", "seed", "output"} {
		delete(o.options, flag)
	}
	if o.episodes {
		o.bestOf = 1
	}
	return o, nil
}

type batchRequest struct {
	ref
	// Cast is a built-in one, or empty for the match itself.
	Cast string `json:"cast"`
	// Count is as it was typed.
	Count string `json:"count"`
	// Episodes makes each tie of the match a video, in place of those.
	Episodes bool `json:"episodes"`
}

func (s *studio) startBatch(ctx context.Context, r batchRequest) (job, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p, g, err := s.currentGame(r.ref)
	if err := cmp.Or(err, checkCast(r.Cast)); err != nil {
		return job{}, err
	}
	o := order{bestOf: castBestOf, seed: 1 + rand.Uint64N(1_000_000_000), options: options{"rules": fmt.Sprint(g.plan.Rules.Number)}}
	switch o.count, _ = strconv.Atoi(asset.Fold(r.Count)); {
	case s.jobs.now().State == "running":
		return job{}, errBusy
	case r.Episodes:
		o.episodes, r.Cast = true, ""
		if _, err := g.show.Episodes(); err != nil {
			return job{}, err
		}
	case o.count < 1 || o.count > maxBatch:
		return job{}, fmt.Errorf("give a whole number of videos from 1 to %d", maxBatch)
	case r.Cast != "":
		o.options = s.look(p)
		o.options["cast"], o.options["rules"] = r.Cast, fmt.Sprint(rules.Latest())
	case g.isShow(): // it picks each of its fights already
		o.bestOf = 1
	default:
		o.bestOf = g.searchRuns()
	}
	// It gets copies of its files, so that later work on them does not stop it.
	dir, err := s.folder.claim("batch", "")
	if err != nil {
		return job{}, err
	}
	var edits []tomledit.Edit
	if !o.episodes {
		edits = options{}.keys(dir, "seed") // which the batch chooses
	}
	var collections []any
	for i, name := range p.Match.collections() {
		if name, err = s.copyInto(dir, fmt.Sprint("weapons-", i+1), s.document(name)); err != nil {
			return job{}, err
		}
		collections = append(collections, path.Base(name))
		edits = append(edits, tomledit.Edit{Key: "weapons", Value: collections})
	}
	if p.Channel.Name != "" {
		name, err := s.copyInto(dir, "channel", p.Channel)
		if err != nil {
			return job{}, err
		}
		if edits = append(edits, tomledit.Edit{Key: "channel", Value: path.Base(name)}); r.Cast != "" {
			o.options["channel"] = name
		}
	}
	if r.Cast == "" {
		if o.options["match"], err = s.copyInto(dir, "match", p.Match, edits...); err != nil {
			return job{}, err
		}
	}
	if err := s.writeOrder(dir, o); err != nil {
		return job{}, err
	}
	return s.resumeBatch(ctx, ref{Name: dir})
}

func (s *studio) copyInto(dir, stem string, d document, edits ...tomledit.Edit) (name string, err error) {
	text, err := d.movedTo(dir)
	if err == nil {
		text, err = tomledit.Apply(text, edits...)
	}
	if name = dir + "/" + stem + ".toml"; err == nil {
		err = s.folder.write(name, text)
	}
	return name, err
}

// checkCast takes only the built-in ones, which name no files.
func checkCast(cast string) error {
	if cast == "" || slices.Contains(project.CastNames(), cast) {
		return nil
	}
	return asset.Unknown("cast", cast, project.CastNames())
}

func (s *studio) resumeBatch(_ context.Context, r ref) (job, error) {
	o, err := s.readOrder(r.Name)
	if err != nil {
		return job{}, err
	}
	// A batch uses the disk for itself, so all that it will read and write is first checked here.
	probe := maps.Clone(o.options)
	if probe["cast"] != "" {
		if err := checkCast(probe["cast"]); err != nil {
			return job{}, err
		}
		probe["tie"] = "1,2"
	}
	g, err := s.load(probe, func(*show.Show) {})
	if err == nil && o.episodes {
		o.count, err = g.show.Episodes()
	}
	if err != nil {
		return job{}, err
	}
	if err := s.folder.checkTree(r.Name); err != nil {
		return job{}, err
	}
	made := s.doneIn(r.Name, s.finishedIn(r.Name))
	b := &batch.Batch{
		Folder: s.folder.path(r.Name), Count: o.count, BestOf: o.bestOf, Shard: 1, Shards: 1, Seed: o.seed, Episodes: o.episodes,
		Options: s.folder.fromRoot(o.options), Render: capture.RenderOptions{Jobs: s.workers}, Write: atomicfile.Write,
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
	return s.jobs.start(r.Name, b.Run)
}

// finishedIn returns the videos in a batch's manifest that are still there, by name.
func (s *studio) finishedIn(dir string) map[string]batch.Entry {
	files, _ := fs.Sub(s.folder.root.FS(), path.Clean(dir)) // a name that is refused has no videos
	if files == nil {
		return nil
	}
	finished := batch.Listed(files)
	maps.DeleteFunc(finished, func(video string, _ batch.Entry) bool { return !s.folder.has(path.Join(dir, video)) })
	return finished
}

// doneIn counts a batch's videos that are finished, with those that the user has since removed or renamed.
func (s *studio) doneIn(dir string, finished map[string]batch.Entry) int {
	numbers := map[int]bool{}
	for _, e := range finished {
		numbers[e.Index] = true
	}
	if files, err := fs.Sub(s.folder.root.FS(), path.Clean(dir)); err == nil {
		for _, number := range batch.Dropped(files) {
			numbers[number] = true
		}
	}
	return len(numbers)
}

// countOf returns how many videos a batch is to have.
func (s *studio) countOf(o order) int {
	if !o.episodes {
		return o.count
	}
	p, err := project.Read(o.options["match"], project.Request{Files: s.folder.root.FS(), Pictures: picture.Blank()})
	if err != nil {
		return 0
	}
	count, _ := (&show.Show{Plan: p}).Episodes() // resuming it says why there are none
	return count
}
