package session

import (
	"context"
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// Describe returns the game's own words for its run, as of its end or of some ticks. With 0 it only finds out whether the game has any.
func (s *Session) Describe(ctx context.Context, ticks int) (retake.Description, error) {
	run, game, err := s.start(loop.Mode{Bare: true})
	if err != nil {
		return retake.Description{}, err
	}
	describer, ok := game.(retake.Describer)
	if !ok {
		return retake.Description{}, fmt.Errorf("--description: the game %q writes none; it would need a Describe method", s.spec.Name)
	}
	if err := run.Finish(ctx, ticks); err != nil || ticks == 0 {
		return retake.Description{}, err
	}
	return describer.Describe(), nil
}
