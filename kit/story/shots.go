package story

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/loop"
	"github.com/retake-engine/retake/internal/story/library"
	"github.com/retake-engine/retake/internal/story/vm"
	"github.com/retake-engine/retake/internal/take"
)

// The rehearsal stops at whichever of these comes first.
const (
	maxPageShots      = 999
	maxRehearsalSteps = 2 * vm.MaxWork
)

// pageShots rehearses the scene, unseen and without input, to find the tick at
// which each page is whole. Without autoplay that reaches only the first.
func pageShots(spec retake.Spec, l *library.Library, autoplay bool) (shots []retake.Shot) {
	config := loop.Config{Mode: loop.Mode{Bare: true}, Script: loop.Script{Seed: 1}}
	for _, action := range spec.Actions {
		config.Actions = append(config.Actions, action.Name)
	}
	var g *game
	run, err := loop.New(config, func(core *loop.Run) loop.Hooks {
		g = newGame((*retake.Run)(core), l, autoplay, func(string) {})
		return loop.Hooks{Update: func() { g.Update(g.run) }}
	})
	for err == nil && !run.Ended() && run.Tick() < take.MaxTicks-1 && g.machine.Steps < maxRehearsalSteps {
		if err = run.Step(); g.pages > len(shots) {
			shots = append(shots, retake.Shot{Label: fmt.Sprintf("page-%03d", g.pages), Tick: run.Tick()})
			if !autoplay || len(shots) == maxPageShots {
				break
			}
		}
	}
	// An error is left for the real run to report, so the shots must reach it.
	if err != nil || len(shots) == 0 {
		shots = append(shots, retake.Shot{Label: "end", Tick: run.Tick() + 1})
	}
	return shots
}
