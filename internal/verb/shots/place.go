package shots

import (
	"context"
	"fmt"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

// isPlaced reports whether a shot's Tick counts from something that happens in the run.
func isPlaced(s retake.Shot) bool { return s.Event != "" || s.AtEnd }

// landmarks finds when things happen, in a run of its own that goes no further than it must.
type landmarks struct {
	session *session.Session
	run     *loop.Run
}

// tickOf returns how many ticks are done when a placed shot is taken.
func (l *landmarks) tickOf(ctx context.Context, shot retake.Shot) (_ int, err error) {
	if l.run == nil {
		if l.run, err = l.session.Start(loop.Mode{Muted: true}); err != nil {
			return 0, err
		}
	}
	run, limit := l.run, l.session.Limit()
	for seen := 0; ; {
		events := run.Events()[seen:]
		if i := slices.IndexFunc(events, func(e take.Event) bool { return !shot.AtEnd && asset.Fold(e.Type) == asset.Fold(shot.Event) }); i >= 0 {
			return within(events[i].Tick+1, shot.Tick)
		}
		if seen += len(events); run.Ended() || run.Tick() >= limit {
			break
		}
		if err := run.Finish(ctx, min(run.Tick()+loop.TickRate, limit)); err != nil {
			return 0, err
		}
	}
	switch {
	case shot.AtEnd && (run.Ended() || l.session.Stop() > 0):
		return within(run.Tick(), shot.Tick)
	case shot.AtEnd:
		return 0, wrong("at_end", "the run has not ended by tick %d; if the game needs input, name a take", run.Tick())
	}
	var logged []string
	for _, e := range run.Events() {
		logged = append(logged, e.Type)
	}
	if slices.Sort(logged); len(logged) == 0 {
		return 0, wrong("event", "the run logs no event, %.60q or any other, up to tick %d; if the game needs input, name a take", shot.Event, run.Tick())
	}
	return 0, wrong("event", "up to tick %d of this run: %w", run.Tick(), asset.Unknown("event", shot.Event, slices.Compact(logged)))
}

func within(landmark, after int) (int, error) {
	if tick := landmark + after; tick >= 0 && tick <= take.MaxTicks {
		return tick, nil
	}
	return 0, wrong("tick", "%d ticks from tick %d is outside the run", after, landmark)
}

// noteIfLate tells of a shot whose tick was probably chosen for a longer run.
func noteIfLate(s *session.Session, run *loop.Run, p *photo) {
	end := s.Stop()
	if run.Ended() {
		outcome, _ := run.Outcome()
		end = outcome.Ticks
	}
	if end > 0 && p.Tick > end && !isPlaced(p.Shot) {
		s.Note(fmt.Sprintf("the shot %q is at tick %d, after the run's end at %d; if that is meant, place it at the end, with a tick of %d", p.Label, p.Tick, end, p.Tick-end))
	}
}
