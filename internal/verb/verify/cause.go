package verify

import (
	"context"

	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/base/statehash"
	"github.com/retake-engine/retake/internal/engine/loop"
)

const (
	causeGlobal    = "a global variable, or data from Load, that runs change; keep all state in the Game"
	causeMap       = "the order of a range over a map (sort its keys, or use a slice), or else math/rand"
	causeClock     = "the clock (time.Now) or math/rand, or else the order of a large map; use Run.Tick and Run.Rand (`retake vet` finds the calls)"
	causeDraw      = "Draw changes state; move that change to Update"
	causeCosmetics = "the rules read something that Run.Cosmetic, a cosmetic node or the sound changes"
	causeAny       = "reads the clock, math/rand or a global variable, or ranges over a map"
)

func (v *verifier) differs(tick int, symptom, cause string) error {
	return fault.Differs("seed %d does not repeat: %s, first at tick %d\nlikely cause: %s", v.session.Script().Seed, symptom, tick, cause)
}

// unrepeatable tells apart the reasons why one run after another differs at a tick.
func (v *verifier) unrepeatable(ctx context.Context, tick int) error {
	const symptom = "a second run differs"
	if v.freshProcessesAgree(min(tick+1+loop.TickRate, len(v.reference.states))) {
		return v.differs(tick, symptom, causeGlobal)
	}
	// A small map has few orders, so its outcomes come back. A clock, however coarse, only moves on.
	const samples = 64
	left, last := map[statehash.Hash]bool{}, statehash.Hash(0)
	for range samples {
		run, err := v.session.Start(loop.Mode{Muted: true})
		if err == nil {
			err = run.Finish(ctx, tick+1)
		}
		if err != nil {
			return err
		}
		if hash := run.Hash(); left[hash] {
			return v.differs(tick, symptom, causeMap)
		} else if hash != last {
			left[last], last = true, hash
		}
	}
	return v.differs(tick, symptom, causeClock)
}

// freshProcessesAgree reports whether the first run of a process always gives the same state.
func (v *verifier) freshProcessesAgree(ticks int) bool {
	const processes = 16
	if v.Fresh == nil {
		return false
	}
	var first string
	for i := range processes {
		hash, err := v.Fresh(ticks)
		if err != nil || i > 0 && hash != first {
			return false
		}
		first = hash
	}
	return true
}
