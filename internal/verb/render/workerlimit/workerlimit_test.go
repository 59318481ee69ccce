package workerlimit

import (
	"context"
	"testing"
	"time"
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
		a := New(c.pass, 3600, 30)
		a.cores = c.cores
		a.Record(c.drawing / 30)
		runs := 0
		for range 8 {
			if a.MayStart(t.Context()) {
				runs++
			}
		}
		if runs != c.want {
			t.Errorf("%+v: %d runs", c, runs)
		}
		if a.SoundDone(); a.MayStart(t.Context()) != (c.pass <= time.Second) {
			t.Errorf("%+v: the sound's worker should join only where drawing outweighs simulation", c)
		}
	}
}

func TestNoWorkerWaitsForOneThatFailed(t *testing.T) {
	a := New(time.Second, 60, 2)
	ctx, fail := context.WithCancel(t.Context())
	first := a.MayStart(ctx)
	if fail(); !first || a.MayStart(ctx) {
		t.Error("only the first worker should start")
	}
}
