package session

import (
	"context"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// Rehearser is a kit's game whose shots depend on how a run goes.
type Rehearser interface {
	// Rehearse steps the game's own run, no further than the tick stop unless that is 0, and lists its shots.
	Rehearse(ctx context.Context, run *loop.Run, stop int) []retake.Shot
}

// Shots returns the game's own shots, if it has any: its Spec's, or else those
// that it finds in an unseen run with this session's input.
func (s *Session) Shots(ctx context.Context) []retake.Shot {
	if len(s.spec.Shots) > 0 {
		return s.spec.Shots
	}
	// An error is left for the run that takes the shots to report.
	run, game, err := s.start(loop.Mode{Bare: true})
	if r, ok := game.(Rehearser); ok && err == nil {
		return r.Rehearse(ctx, run, s.stop)
	}
	return nil
}
