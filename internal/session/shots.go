package session

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/retake-engine/retake/internal/kit"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
)

// Shots returns the game's own shots, if it has any: its Spec's, or else those
// that it finds in an unseen run with this session's input.
func (s *Session) Shots(ctx context.Context) []retake.Shot {
	if len(s.spec.Shots) > 0 {
		return s.spec.Shots
	}
	// An error is left for the run that takes the shots to report.
	run, game, err := s.start(loop.Mode{Bare: true})
	if r, ok := game.(kit.Rehearser); ok && err == nil {
		return r.Rehearse(&rehearsal{ctx: ctx, run: run, stop: cmp.Or(s.stop, take.MaxTicks-1)})
	}
	return nil
}

// Replaying returns the session for a take that a shot names, unless the user has named one.
func (s *Session) Replaying(ctx context.Context, name string) (*Session, error) {
	if name == "" || s.config.Take != "" {
		return s, nil
	}
	config := s.config
	config.Take, config.Note = filepath.FromSlash(name), s.note
	other, err := Open(s.blank, config)
	if err != nil {
		return nil, err
	}
	return other, other.Confirm(ctx)
}

// rehearsal implements kit.Rehearsal.
type rehearsal struct {
	ctx  context.Context
	run  *loop.Run
	stop int
	err  error
}

func (r *rehearsal) Step() bool {
	if r.err != nil || r.ctx.Err() != nil || r.run.Ended() || r.run.Tick() >= r.stop {
		return false
	}
	r.err = r.run.Step()
	return true
}

func (r *rehearsal) Failed() bool { return r.err != nil }

func (r *rehearsal) InputLeft() bool {
	inputs := r.run.Script().Inputs
	return len(inputs) > 0 && inputs[len(inputs)-1].Tick >= r.run.Tick()
}
