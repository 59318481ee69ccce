package story

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/kit"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

// The rehearsal stops at whichever of these comes first.
const (
	maxPageShots      = 999
	maxRehearsalSteps = 2 * vm.MaxWork
)

var _ kit.Rehearser = (*game)(nil)

// Rehearse finds the tick at which each page is whole, and at which each choice appears.
func (g *game) Rehearse(r kit.Rehearsal) (shots []retake.Shot) {
	for pages := 0; r.Step(); {
		if g.pages > pages {
			pages = g.pages
			shots = append(shots, retake.Shot{Label: fmt.Sprintf("page-%03d", g.pages), Tick: g.run.Tick()})
		} else if g.open == 1 {
			shots = append(shots, retake.Shot{Label: fmt.Sprintf("choice-%03d", len(g.made)+1), Tick: g.run.Tick()})
		}
		unattended := (g.held > 0 || g.open > 0 && g.answer == 0) && !g.autoplay && !r.InputLeft()
		if unattended || len(shots) == maxPageShots || g.machine.Steps >= maxRehearsalSteps {
			break
		}
	}
	// An error is left for the real run to report, so the shots must reach it.
	if r.Failed() || len(shots) == 0 {
		shots = append(shots, retake.Shot{Label: "end", Tick: g.run.Tick() + 1})
	}
	return shots
}
