package loop

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/base/statehash"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
)

// End marks this tick as the game's last. Later calls do nothing.
func (r *Run) End() { r.ending = true }

// Ended reports whether End has been called.
func (r *Run) Ended() bool { return r.ending }

// Quit ends the game, and asks a player to stop.
func (r *Run) Quit() { r.ending, r.quitting = true, true }

// Quitting reports whether Quit has been called.
func (r *Run) Quitting() bool { return r.quitting }

// Hash returns the state hash, as docs/architecture.md defines it.
func (r *Run) Hash() statehash.Hash {
	peek := *r.rand
	b := binary.LittleEndian.AppendUint64(r.scratch[:0], uint64(r.tick))
	b = binary.LittleEndian.AppendUint64(b, peek.Uint64())
	if r.world != nil {
		for body := range r.world.Bodies() {
			p, v := body.Position(), body.Velocity()
			b = statehash.AppendFloats(b, p.X, p.Y, v.X, v.Y, body.Angle(), body.Spin())
		}
	}
	for node := range r.root.All() {
		b = property.Of(node).AppendState(b)
	}
	b = r.camera.appendState(b)
	for _, in := range r.inners {
		b = binary.BigEndian.AppendUint64(b, uint64(in.run.Hash()))
		b = binary.LittleEndian.AppendUint64(b, uint64(in.owed))
	}
	r.scratch = b
	return statehash.Sum(b)
}

// Outcome describes the moment the game ended or, if it has not, this moment.
// A run that failed halfway through a tick has no state to describe, only a length.
func (r *Run) Outcome() (outcome take.Outcome, err error) {
	outcome = take.Outcome{Seed: r.config.Seed, Ticks: r.tick}
	if r.outcome != nil {
		return *r.outcome, r.failure
	}
	if r.failure != nil {
		return outcome, r.failure
	}
	defer r.catch(&err)
	outcome = r.describe(false)
	return outcome, r.failure
}

func (r *Run) describe(ended bool) take.Outcome {
	o := take.Outcome{Seed: r.config.Seed, Ended: ended, Ticks: r.tick, StateHash: r.Hash().String()}
	if r.hooks.Report == nil {
		return o
	}
	report := r.hooks.Report()
	r.report = report
	result, err := json.Marshal(report.Result)
	if err != nil {
		r.Fail(fmt.Errorf("seed %d: the game's Result cannot be written as JSON: %w", o.Seed, err))
	} else if math.IsNaN(report.Score) || math.IsInf(report.Score, 0) {
		r.Fail(fmt.Errorf("seed %d: the game's Score is %v", o.Seed, report.Score))
	} else {
		o.Score, o.Result, o.Verdict, o.Why = report.Score, result, report.Verdict, report.Why
	}
	return o
}

// checkExpected compares the run with its take, once it has ended or reached the take's last tick.
func (r *Run) checkExpected() {
	want := r.config.Expect
	if r.tick < want.Ticks && r.outcome == nil {
		return
	}
	r.config.Expect = nil
	hash := r.Hash().String()
	if r.outcome != nil {
		hash = r.outcome.StateHash
	}
	if !strings.EqualFold(hash, want.StateHash) {
		advice := `the game or the take has changed; remove "state_hash" from the take to run it anyway`
		if want.Seed >= take.ExactSeeds {
			advice = take.RoundedSeed + "\notherwise " + advice
		}
		r.Fail(fault.Differs("%s no longer repeats: it has state_hash %s at tick %d, and this run has %s at tick %d\n%s",
			r.config.Source, want.StateHash, want.Ticks, hash, r.tick, advice))
	}
}
