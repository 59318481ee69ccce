package render

import (
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// smoothGarbagePercent is how far the heap may outgrow what is in use during a smooth
// render. Go's usual 100 would double its full-size pictures over a long video, and
// they hold no pointers, so collecting more often costs little.
const smoothGarbagePercent = 30

// The collector's setting is the whole process's, and renders may overlap.
var collector struct {
	sync.Mutex
	renders, usualPercent int
	// ours says that the process is Retake's own command line, and not a program that calls it as a library.
	ours atomic.Bool
}

// OwnProcess lets renders tune the garbage collector.
func OwnProcess() { collector.ours.Store(true) }

// collectSooner holds garbage down until restore is called. GOGC has the last word.
func collectSooner() (restore func()) {
	if !collector.ours.Load() || os.Getenv("GOGC") != "" {
		return func() {}
	}
	collector.Lock()
	defer collector.Unlock()
	if collector.renders++; collector.renders == 1 {
		collector.usualPercent = debug.SetGCPercent(smoothGarbagePercent)
	}
	return func() {
		collector.Lock()
		defer collector.Unlock()
		if collector.renders--; collector.renders == 0 {
			debug.SetGCPercent(collector.usualPercent)
		}
	}
}
