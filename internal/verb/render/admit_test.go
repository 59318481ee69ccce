package render

import (
	"context"
	"testing"
	"time"

	"github.com/retake-engine/retake/internal/base/statehash"
)

func TestAHeavyGameGetsFewerRuns(t *testing.T) {
	for _, c := range []struct {
		pass, drawing time.Duration // of 30 groups
		cores, want   int
	}{
		{2 * time.Millisecond, time.Second, 2, 8},
		{5 * time.Second, 2 * time.Second, 8, 1},
		{5 * time.Second, 12 * time.Second, 8, 3},
		{time.Second, time.Minute, 8, 7},
		{time.Second, time.Minute, 2, 1},
	} {
		a := newAdmission(plan{cost: c.pass, frames: 3600, hashes: make([]statehash.Hash, 30)})
		a.cores = c.cores
		a.record(c.drawing / 30)
		runs := 0
		for range 8 {
			if a.admit(t.Context()) {
				runs++
			}
		}
		if runs != c.want {
			t.Errorf("%+v: %d runs", c, runs)
		}
		if a.soundDone(); a.admit(t.Context()) != (c.pass <= time.Second) {
			t.Errorf("%+v: the sound's worker should join only where drawing outweighs simulation", c)
		}
	}
}

func TestNoWorkerWaitsForOneThatFailed(t *testing.T) {
	a := newAdmission(plan{cost: time.Second, frames: 60, hashes: make([]statehash.Hash, 2)})
	ctx, fail := context.WithCancel(t.Context())
	first := a.admit(ctx)
	if fail(); !first || a.admit(ctx) {
		t.Error("only the first worker should be admitted")
	}
}
