//go:build !release

package studio

import (
	"context"
	"errors"
	"slices"
	"sync"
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
	Step  string   `json:"step"`
	Share float64  `json:"share"`
	Notes []string `json:"notes"`
}

// jobs runs one at a time.
type jobs struct {
	mu      sync.Mutex
	last    job
	cancel  context.CancelFunc
	running sync.WaitGroup
}

var errBusy = errors.New("a video is still being made; wait for it, or cancel it")

func (j *jobs) start(target string, work func(context.Context) error) (job, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.last.State == "running" {
		return job{}, errBusy
	}
	ctx, cancel := context.WithCancel(context.Background())
	j.last, j.cancel = job{ID: j.last.ID + 1, State: "running", Target: target}, cancel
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

func (j *jobs) note(notes ...string) {
	j.update(func(last *job) { last.Notes = slices.Concat(last.Notes, notes) })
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
	// Revision is that of the match asked about.
	Revision string `json:"revision"`
}

func (s *studio) status(_ context.Context, r ref) (status, error) {
	now := status{s.jobs.now(), s.read(r.Name).Revision}
	now.Job.Step = s.folder.shorten(now.Job.Step)
	return now, nil
}
