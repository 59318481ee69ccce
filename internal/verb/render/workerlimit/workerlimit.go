// Package workerlimit times a render's work, and decides from that how many workers get a
// run. It is the only part of a render that reads the clock, and it sees no frame.
//
// It imports only the standard library.
package workerlimit

import (
	"context"
	"runtime"
	"sync"
	"time"
)

const (
	// A simulation is heavy if a pass takes longer than both of these.
	lightPass  = 50 * time.Millisecond
	lightFrame = 100 * time.Microsecond
	// waitWorth is how many seconds of CPU are worth spending to end a second sooner.
	waitWorth = 4
)

// Gate decides how many workers get a run of their own. Each run repeats
// the whole simulation, which in a heavy game can cost more than its share of the
// drawing saves. Groups are closed, so the choice changes no byte.
type Gate struct {
	pass   time.Duration // of the simulation, from the first pass
	groups int
	cores  int
	heavy  bool
	timed  chan struct{} // closed once a group has been drawn

	mutex    sync.Mutex
	runs     int
	sounding bool          // the sound has a core, and a run of its own
	done     int           // groups
	drawing  time.Duration // of those, with encoding and without simulation
}

// Stopwatch returns a function that says how long ago it was made.
func Stopwatch() func() time.Duration {
	began := time.Now()
	return func() time.Duration { return time.Since(began) }
}

// New returns the gate for a render whose first pass took so long.
func New(pass time.Duration, frames, groups int) *Gate {
	return &Gate{
		pass: pass, groups: groups, cores: runtime.GOMAXPROCS(0), timed: make(chan struct{}), sounding: true,
		heavy: pass > max(lightPass, lightFrame*time.Duration(frames)),
	}
}

// MayStart reports whether a worker should start a run. In a heavy game, all but the first wait to hear what drawing costs.
func (a *Gate) MayStart(ctx context.Context) bool {
	if !a.heavy {
		return true
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.runs > 0 {
		a.mutex.Unlock()
		select {
		case <-a.timed:
		case <-ctx.Done():
		}
		if a.mutex.Lock(); ctx.Err() != nil || !a.worthAnother() {
			return false
		}
	}
	a.runs++
	return true
}

// worthAnother weighs one more run, which must first catch up, against the time that it would save.
func (a *Gate) worthAnother() bool {
	groups, done, runs := time.Duration(a.groups), time.Duration(a.done), time.Duration(a.runs)
	left, catchUp := a.drawing/done*(groups-done), a.pass*done/groups
	saved := (left/runs - catchUp) / (runs + 1)
	busy := a.runs
	if a.sounding {
		busy++
	}
	return busy < a.cores && saved*waitWorth >= a.pass
}

// SoundDone notes that the sound no longer needs a core.
func (a *Gate) SoundDone() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.sounding = false
}

// Record notes what drawing a group took.
func (a *Gate) Record(drawing time.Duration) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.done, a.drawing = a.done+1, a.drawing+drawing; a.done == 1 {
		close(a.timed)
	}
}
