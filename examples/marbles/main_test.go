package main

import (
	"flag"
	"fmt"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/retaketest"
)

var seeds = flag.Int("seeds", 2, "how many races TestEveryMarbleFinishes runs")

func TestShots(t *testing.T) {
	testenv.Heavy(t)
	retaketest.Shots(t, game, retaketest.Options{})
}

// wholeRace is a race that lasts until the last marble is home.
type wholeRace struct{ *race }

func (g wholeRace) Update(r *retake.Run) {
	g.race.Update(r)
	for _, m := range g.order[:g.Finished] {
		m.body.SetEnabled(false) // the heap in the basin would only cost time
	}
	if g.Finished == len(g.marbles) {
		r.End()
	}
}

func (g wholeRace) Report() retake.Report {
	last := g.order[len(g.order)-1].body.Position()
	for _, m := range g.order {
		if at := m.body.Position(); at.X < 0 || at.X > width {
			return retake.Report{Why: fmt.Sprintf("%s left the course, and is at %.0f", m.name, at)}
		}
	}
	if g.Finished < len(g.order) {
		return retake.Report{Why: fmt.Sprintf("%d finished, and the last is at %.0f", g.Finished, last)}
	}
	return retake.Report{}
}

// After a change to the course, run this with -seeds 1000.
func TestEveryMarbleFinishes(t *testing.T) {
	testenv.Heavy(t)
	spec := retake.Spec{Name: "race", Width: width, Height: height, New: func(r *retake.Run) retake.Game { return wholeRace{newRace(r)} }}
	source, err := capture.Open(spec, capture.Config{})
	if err != nil {
		t.Fatal(err)
	}
	longest := 0
	err = capture.Simulate(t.Context(), source, capture.SimOptions{Runs: *seeds, To: 90}, func(o capture.Outcome) error {
		if longest = max(longest, o.Ticks); o.Why != "" {
			t.Errorf("seed %d: %s", o.Seed, o.Why)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("the slowest marble of %d races took %d s", *seeds, longest/retake.TickRate)
}
