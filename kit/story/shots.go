package story

import (
	"cmp"
	"context"
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

// The rehearsal stops at whichever of these comes first.
const (
	maxPageShots      = 999
	maxRehearsalSteps = 2 * vm.MaxWork
)

// Rehearse finds the tick at which each page is whole, and makes the game a session.Rehearser.
func (g *game) Rehearse(ctx context.Context, run *loop.Run, stop int) (shots []retake.Shot) {
	lastInput := -1
	if inputs := run.Script().Inputs; len(inputs) > 0 {
		lastInput = inputs[len(inputs)-1].Tick
	}
	var err error
	for stop = cmp.Or(stop, take.MaxTicks-1); err == nil && ctx.Err() == nil && !run.Ended() && run.Tick() < stop; {
		if err = run.Step(); g.pages > len(shots) {
			shots = append(shots, retake.Shot{Label: fmt.Sprintf("page-%03d", g.pages), Tick: run.Tick()})
		}
		unattended := g.held > 0 && !g.autoplay && run.Tick() > lastInput
		if unattended || len(shots) == maxPageShots || g.machine.Steps >= maxRehearsalSteps {
			break
		}
	}
	// An error is left for the real run to report, so the shots must reach it.
	if err != nil || len(shots) == 0 {
		shots = append(shots, retake.Shot{Label: "end", Tick: run.Tick() + 1})
	}
	return shots
}
