package loop

import "github.com/retake-engine/retake/fmath"

// timeScale tracks hit-stops and slow motions. Each runs its own course, and the slowest one rules.
type timeScale struct {
	scale  float64
	spells []spell
}

type spell struct {
	scale float64
	ticks int
}

func (t *timeScale) advance() {
	t.scale = 1
	kept := t.spells[:0]
	for _, s := range t.spells {
		t.scale = min(t.scale, s.scale)
		if s.ticks--; s.ticks > 0 {
			kept = append(kept, s)
		}
	}
	t.spells = kept
}

// Slow scales time from the next tick on, for the given seconds of real time.
func (r *Run) Slow(scale, seconds float64) {
	if ticks := fmath.Round(seconds * TickRate); ticks > 0 {
		r.time.spells = append(r.time.spells, spell{fmath.Clamp(scale, 0, 1), ticks})
	}
}

// TimeScale returns the current tick's speed, from 0 to 1.
func (r *Run) TimeScale() float64 { return r.time.scale }

// Dt returns the current tick's time step in seconds.
func (r *Run) Dt() float64 { return fmath.Mul(r.time.scale, TickSeconds) }
