package session

import (
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/engine/take"
)

func TestATakeThatWouldBeTooLargeToReadLosesOnlyItsLogs(t *testing.T) {
	long := take.Take{Events: make([]take.Event, 100), Sounds: make([]mix.Record, 1000), Inputs: []take.Input{{Action: "jump"}}}
	for limit, want := range map[int]int{1 << 20: 0, 5000: 1, 1000: 2} {
		notes := 0
		data, err := (&Session{note: func(string) { notes++ }}).marshal(long, limit)
		if err != nil || len(data) > limit || notes != want || !strings.Contains(string(data), "jump") {
			t.Errorf("limit %d: %d bytes and %d notes, %v", limit, len(data), notes, err)
		}
	}
}
