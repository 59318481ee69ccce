package render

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

// admission decides how many workers get a run of their own. Each run repeats
// the whole simulation, which in a heavy game can cost more than its share of the
// drawing saves. Groups are closed, so the choice changes no byte.
type admission struct {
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

func newAdmission(p plan) *admission {
	return &admission{
		pass: p.cost, groups: len(p.hashes), cores: runtime.GOMAXPROCS(0), timed: make(chan struct{}), sounding: true,
		heavy: p.cost > max(lightPass, lightFrame*time.Duration(p.frames)),
	}
}

// admit reports whether a worker should start a run. In a heavy game, all but the first wait to hear what drawing costs.
func (a *admission) admit(ctx context.Context) bool {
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
func (a *admission) worthAnother() bool {
	groups, done, runs := time.Duration(a.groups), time.Duration(a.done), time.Duration(a.runs)
	left, catchUp := a.drawing/done*(groups-done), a.pass*done/groups
	saved := (left/runs - catchUp) / (runs + 1)
	busy := a.runs
	if a.sounding {
		busy++
	}
	return busy < a.cores && saved*waitWorth >= a.pass
}

// soundDone notes that the sound no longer needs a core.
func (a *admission) soundDone() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.sounding = false
}

// record notes what drawing a group took.
func (a *admission) record(drawing time.Duration) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.done, a.drawing = a.done+1, a.drawing+drawing; a.done == 1 {
		close(a.timed)
	}
}
