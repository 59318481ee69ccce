package render

import (
	"runtime/metrics"
	"testing"
)

func garbagePercent() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestTheLastOfOverlappingRendersRestoresTheCollector(t *testing.T) {
	t.Setenv("GOGC", "")
	usual := garbagePercent()
	restore := collectSooner()
	if garbagePercent() != usual {
		t.Error("a render that is called as a library has changed the collector")
	}
	restore()
	OwnProcess()
	defer collector.ours.Store(false)
	first, second := collectSooner(), collectSooner()
	first()
	if got := garbagePercent(); got != smoothGarbagePercent {
		t.Errorf("with one render left, the collector is at %d%%, want %d%%", got, smoothGarbagePercent)
	}
	second()
	if got := garbagePercent(); got != usual {
		t.Errorf("after both, the collector is at %d%%, want %d%%", got, usual)
	}
}

func TestGOGCIsLeftAlone(t *testing.T) {
	t.Setenv("GOGC", "200")
	OwnProcess()
	defer collector.ours.Store(false)
	usual := garbagePercent()
	defer collectSooner()()
	if got := garbagePercent(); got != usual {
		t.Errorf("the collector went from %d%% to %d%%", usual, got)
	}
}
