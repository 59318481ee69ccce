// Package glide draws a slowed run between two of its ticks. It remembers where some numbers were
// before the last tick, and for the length of one Draw sets them part of the way back.
//
// It imports only fmath.
package glide

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// World is a *physics.World, which this package cannot name because physics imports it.
type World interface{ Len() int }

// Bodies visits the position and angle of each body that can move, and Place brings their shapes
// to where those now are. Package physics sets both, once, as it loads.
var (
	Bodies func(w World, visit func(*float64))
	Place  func(w World)
)

// Track is the past of some numbers. Its zero value has none.
type Track struct {
	entries, spare []entry
	places         map[*float64]int // in entries; made when their order changes
}

type entry struct {
	at     *float64
	before float64
	pace   float64 // the size of its last change before that, or below zero if none is known
}

// find returns a number's entry, which is usually the one at the same place in the list.
func (t *Track) find(at *float64, usual int) *entry {
	if usual < len(t.entries) && t.entries[usual].at == at {
		return &t.entries[usual]
	}
	if t.places == nil {
		t.places = make(map[*float64]int, len(t.entries))
		for i, e := range t.entries {
			t.places[e.at] = i
		}
	}
	if i, ok := t.places[at]; ok {
		return &t.entries[i]
	}
	return nil
}

// Record goes before a tick.
func (t *Track) Record(numbers func(visit func(*float64))) {
	now := t.spare[:0]
	numbers(func(at *float64) {
		e := entry{at, *at, -1}
		if old := t.find(at, len(now)); old != nil && *at == old.before {
			e.pace = max(old.pace, 0)
		} else if old != nil {
			e.pace = math.Abs(*at - old.before)
		}
		now = append(now, e)
	})
	t.entries, t.spare, t.places = now, t.entries, nil
}

// Rewind sets the numbers back by a share of the last tick, until restore is called.
func (t *Track) Rewind(share float64) (restore func()) {
	// A change far larger than the one before is a jump, such as an angle that wraps round. Half of it would be wrong.
	const speedUp, small = 4, 1
	type move struct {
		at         *float64
		now, shown float64
	}
	var moves []move
	for _, e := range t.entries {
		if change := math.Abs(*e.at - e.before); change > 0 && (e.pace < 0 || change <= fmath.Mul(e.pace, speedUp)+small) {
			moves = append(moves, move{e.at, *e.at, fmath.Lerp(*e.at, e.before, share)})
		}
	}
	// Only now, since a number may be listed twice.
	for _, m := range moves {
		*m.at = m.shown
	}
	return func() {
		for _, m := range moves {
			*m.at = m.now
		}
	}
}
