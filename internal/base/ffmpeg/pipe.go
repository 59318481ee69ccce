package ffmpeg

import (
	"context"
	"errors"
	"io"
	"os"
)

// A Pipe feeds frames to a running ffmpeg. It must be closed.
type Pipe struct {
	ctx     context.Context
	program string
	first   *process
	frames  io.WriteCloser
	later   [][]string // the arguments of the runs that follow the first
	scratch string     // a folder to remove, or ""
	closed  bool
	err     error
}

// Start starts writing job's file. Cancelling ctx kills ffmpeg. After any
// failure the caller removes what is at job.Path.
func Start(ctx context.Context, job Job) (*Pipe, error) {
	f, err := job.format()
	if err != nil {
		return nil, err
	}
	p := &Pipe{ctx: ctx}
	if p.program, err = Find(); err != nil {
		return nil, err
	}
	if f.needsScratch {
		if p.scratch, err = newScratch(); err != nil {
			return nil, err
		}
	}
	passes := f.passes(job, p.scratch)
	p.first, p.later = newProcess(ctx, p.program, passes[0]...), passes[1:]
	if p.frames, err = p.first.StdinPipe(); err == nil {
		err = p.first.Start()
	}
	if err != nil {
		return nil, errors.Join(p.explain(p.first, err), os.RemoveAll(p.scratch))
	}
	return p, nil
}

// Write sends the next bytes of the frames: rows of opaque RGBA pixels, unscaled.
// If ffmpeg has died, the error has its last words.
func (p *Pipe) Write(rgba []byte) (int, error) {
	n, err := p.frames.Write(rgba)
	if err != nil && !p.closed {
		p.later = nil
		if p.Close() == nil {
			p.err = p.explain(p.first, errors.New("it stopped reading frames"))
		}
	}
	if p.err != nil {
		return n, p.err
	}
	return n, err
}

// Close ends the frames and waits until the file is complete. Calling it again
// returns the same result.
func (p *Pipe) Close() error {
	if !p.closed {
		p.closed = true
		p.err = errors.Join(p.finish(), os.RemoveAll(p.scratch))
	}
	return p.err
}

func (p *Pipe) finish() error {
	_ = p.frames.Close() // Wait has the better account of any failure
	if err := p.explain(p.first, p.first.Wait()); err != nil {
		return err
	}
	for _, args := range p.later {
		next := newProcess(p.ctx, p.program, args...)
		if err := p.explain(next, next.Run()); err != nil {
			return err
		}
	}
	return nil
}

// explain returns what to report of a run that ended with err, which may be nil.
func (p *Pipe) explain(run *process, err error) error {
	switch {
	case p.ctx.Err() != nil:
		return p.ctx.Err()
	case err == nil && run.messages.lastWords() != "":
		// Only errors are logged, and some versions exit with 0 on a full disk.
		err = errors.New("it reported an error")
	case err == nil:
		return nil
	}
	return run.failure(err, writesWithout)
}
