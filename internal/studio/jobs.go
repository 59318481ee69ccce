//go:build !release

package studio

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/ebb/batch"
	"github.com/retake-engine/retake/internal/ebb/match"
)

// job is a save or a batch. It belongs to the program, so that it goes on through a reload.
type job struct {
	// ID counts from 1. Zero means that there has been no job.
	ID int `json:"id"`
	// State is "running", "done", "cancelled" or "failed".
	State string `json:"state"`
	// Target is the video or the folder that it makes.
	Target string `json:"target"`
	// Step says what it is doing, or why it failed.
	Step    string   `json:"step"`
	Share   float64  `json:"share"`
	Command string   `json:"command"`
	Notes   []string `json:"notes"`
}

// jobs runs one at a time.
type jobs struct {
	mu      sync.Mutex
	last    job
	cancel  context.CancelFunc
	running sync.WaitGroup
}

var errBusy = errors.New("a video is still being made; wait for it, or cancel it")

func (j *jobs) start(target, command string, work func(context.Context) error) (job, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.last.State == "running" {
		return job{}, errBusy
	}
	ctx, cancel := context.WithCancel(context.Background())
	j.last, j.cancel = job{ID: j.last.ID + 1, State: "running", Target: target, Command: command}, cancel
	j.running.Go(func() {
		defer cancel()
		err := work(ctx)
		j.update(func(last *job) {
			switch {
			case err == nil:
				last.State = "done"
			case ctx.Err() != nil:
				last.State = "cancelled"
			default:
				last.State, last.Step = "failed", err.Error()
			}
		})
	})
	return j.last, nil
}

func (j *jobs) update(change func(*job)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.last)
}

func (j *jobs) now() (now job) {
	j.update(func(last *job) { now = *last })
	return now
}

func (j *jobs) progress(step string) func(done, total int) {
	return func(done, total int) {
		j.update(func(last *job) { last.Step, last.Share = step, float64(done)/float64(max(total, 1)) })
	}
}

func (j *jobs) interrupt() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.cancel != nil {
		j.cancel()
	}
}

func (j *jobs) stop() {
	j.interrupt()
	j.running.Wait()
}

func (s *studio) cancel(context.Context, nothing) (nothing, error) {
	s.jobs.interrupt()
	return nothing{}, nil
}

type status struct {
	Job job `json:"job"`
	// Revision is that of the match asked about, or empty if it cannot be read.
	Revision string `json:"revision"`
}

func (s *studio) status(_ context.Context, r ref) (status, error) {
	now := status{Job: s.jobs.now()}
	now.Job.Step = s.folder.shorten(now.Job.Step)
	if p, err := s.read(r.Name); err == nil {
		now.Revision = p.Revision
	}
	return now, nil
}

const videoFolder = "videos"

func (s *studio) videoStem(p *project) string {
	stem := slug(strings.TrimSuffix(path.Base(p.Name), path.Ext(p.Name)))
	return s.folder.freeStem(videoFolder+"/"+stem, ".mp4", ".png", ".txt", ".json")
}

func (p *project) command(stem string) string {
	return commandLine("render", p.flags(), "--seed", fmt.Sprint(p.Settings.Seed), "--thumbnail", stem+".png", "--description", stem+".txt", "-o", stem+".mp4")
}

func (s *studio) save(_ context.Context, r ref) (job, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p, err := s.current(r)
	if err != nil {
		return job{}, err
	}
	g, err := s.load(p.flags(), p.Settings.Seed, false)
	if err != nil {
		return job{}, err
	}
	if err := s.folder.root.MkdirAll(videoFolder, 0o777); err != nil {
		return job{}, err
	}
	stem := s.videoStem(p)
	return s.jobs.start(stem+".mp4", p.command(stem), func(ctx context.Context) error {
		at := s.folder.path(stem)
		_, err := capture.Render(ctx, g.source, capture.RenderOptions{
			Path: at + ".mp4", Thumbnail: at + ".png", Description: at + ".txt", Jobs: s.workers, Progress: s.jobs.progress("Rendering"),
		})
		return err
	})
}

// order is all that a batch is made from. It is kept, so that the batch can resume after a restart.
type order struct {
	Count int               `json:"count"`
	Seed  uint64            `json:"seed"`
	Flags map[string]string `json:"flags"`
}

const (
	ordersFolder          = ownFolder + "/batches"
	batchBestOf, maxBatch = 200, 1000
)

type batchRequest struct {
	ref
	// Cast is a built-in one, or empty for the match itself.
	Cast  string  `json:"cast"`
	Count float64 `json:"count"`
}

func (s *studio) startBatch(ctx context.Context, r batchRequest) (job, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p, err := s.current(r.ref)
	if err != nil {
		return job{}, err
	}
	o := order{Count: int(r.Count), Seed: 1 + rand.Uint64N(1e9), Flags: only(p.Settings.Flags, append([]string{"channel"}, switches...))}
	switch {
	case o.Count < 1 || o.Count > maxBatch || float64(o.Count) != r.Count:
		return job{}, fmt.Errorf("give a whole number of videos from 1 to %d", maxBatch)
	case s.jobs.now().State == "running":
		return job{}, errBusy
	case r.Cast == "":
		o.Flags["match"] = p.Name
	default:
		o.Flags["cast"] = r.Cast
	}
	if err := s.checkOrder(o); err != nil {
		return job{}, err
	}
	name := s.folder.freeStem("batch", "")
	if err := writeJSON(s.folder, ordersFolder+"/"+name+".json", o); err != nil {
		return job{}, err
	}
	return s.resumeBatch(ctx, ref{Name: name})
}

// checkOrder loads its files once within the folder, since a batch reads the disk for itself.
func (s *studio) checkOrder(o order) error {
	if cast := o.Flags["cast"]; cast != "" && !slices.Contains(match.CastNames(), cast) {
		return fmt.Errorf("there is no cast %q", cast)
	}
	_, err := s.load(o.Flags, 1, false)
	return err
}

func (s *studio) resumeBatch(_ context.Context, r ref) (job, error) {
	var o order
	if err := readJSON(s.folder, ordersFolder+"/"+r.Name+".json", &o); err != nil {
		return job{}, err
	}
	o.Flags = only(o.Flags, append([]string{"match", "cast"}, pageFlags...))
	if err := s.checkOrder(o); err != nil {
		return job{}, err
	}
	if err := s.folder.root.MkdirAll(r.Name, 0o777); err != nil {
		return job{}, err
	}
	made := s.finished(r.Name)
	b := &batch.Batch{
		Folder: s.folder.path(r.Name), Count: o.Count, BestOf: batchBestOf, Shard: 1, Shards: 1, Seed: o.Seed,
		Options: s.folder.options(o.Flags), Render: capture.RenderOptions{Jobs: s.workers}, Write: atomicfile.Write,
		Note: func(note string) {
			s.jobs.update(func(last *job) { last.Notes = append(last.Notes, s.folder.shorten(note)) })
		},
		Progress: func(label string) func(done, total int) {
			_, doing, _ := strings.Cut(label, ": ")
			return s.jobs.progress(fmt.Sprintf("Video %d of %d: %s", min(made+1, o.Count), o.Count, doing))
		},
		Made: func(batch.Entry) error { made++; return nil },
	}
	return s.jobs.start(r.Name, commandLine("batch", o.Flags, "--count", fmt.Sprint(o.Count), "--seed", fmt.Sprint(o.Seed), "-o", r.Name), b.Run)
}

// finished counts the videos in a batch's manifest.
func (s *studio) finished(name string) int {
	manifest, _ := s.folder.text(name + "/manifest.jsonl") // there is none before the batch starts
	return strings.Count(manifest, "\n")
}
