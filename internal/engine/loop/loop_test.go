package loop

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/scene"
)

// start makes a run with the action "jump", whose update is the function that build returns.
func start(t *testing.T, config Config, build func(*Run) func()) *Run {
	t.Helper()
	config.Actions, config.Engine = []string{"jump"}, version.Newest
	r, err := New(config, func(r *Run) Hooks { return Hooks{Update: build(r)} })
	must(t, err)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func jump(tick int, down bool) take.Input { return take.Input{Tick: tick, Action: "jump", Down: &down} }

func TestATickGoesInOrder(t *testing.T) {
	for bare, want := range map[bool]string{false: "input physics game rule cosmetic update", true: "input physics game rule update"} {
		var order []string
		observe := func(p Phase) { order = append(order, [...]string{"input", "physics", "update"}[p]) }
		r := start(t, Config{Mode: Mode{Bare: bare, Observe: observe}}, func(r *Run) func() {
			r.fx.Root.Update = func(float64) { order = append(order, "cosmetic") }
			r.Root().Update = func(float64) { order = append(order, "rule") }
			return func() { order = append(order, "game") }
		})
		if must(t, r.Step()); strings.Join(order, " ") != want {
			t.Errorf("bare %v: got %v, want %s", bare, order, want)
		}
	}
}

func TestTheSlowestTimeScaleRulesAndEachEndsOnItsOwn(t *testing.T) {
	var scales []float64
	r := start(t, Config{}, func(r *Run) func() {
		return func() {
			if scales = append(scales, r.TimeScale()); r.Tick() == 0 {
				r.Slow(0.5, 4*TickSeconds)
				r.Slow(0, 2*TickSeconds)
			}
		}
	})
	if must(t, r.StepTo(6)); !slices.Equal(scales, []float64{1, 0, 0, 0.5, 0.5, 1}) {
		t.Errorf("got %v", scales)
	}
}

func TestATapWithinOneTickIsSeen(t *testing.T) {
	var seen []string
	inputs := []take.Input{jump(1, true), jump(1, false), jump(2, true)}
	r := start(t, Config{Script: Script{Inputs: inputs}}, func(r *Run) func() {
		return func() { seen = append(seen, fmt.Sprint(r.Pressed("JUMP"), r.Held("jump"), r.Released("jump"))) }
	})
	must(t, r.StepTo(4))
	if want := []string{"false false false", "true false true", "true true false", "false true false"}; !slices.Equal(seen, want) {
		t.Errorf("got %q", seen)
	}
}

func TestNewInputDropsTheFutureOfThisRunAlone(t *testing.T) {
	shared := []take.Input{jump(1, true), jump(9, false)}
	r := start(t, Config{Script: Script{Inputs: shared}}, func(*Run) func() { return func() {} })
	must(t, errors.Join(r.StepTo(5), r.Send(jump(0, false))))
	if got := r.Script().Inputs; len(got) != 2 || got[1].Tick != 5 || shared[1].Tick != 9 {
		t.Errorf("the run has %v, and the others %v", got, shared)
	}
}

func counter(r *Run) func() {
	count := 0
	scene.Expose(r.Root(), "count", &count)
	return func() {
		if count++; count == 10 {
			r.End()
		}
	}
}

func TestTheOutcomeIsFixedAtTheEndAndAnEditRepeats(t *testing.T) {
	r := start(t, Config{}, counter)
	must(t, errors.Join(r.StepTo(2), r.Edit("1", "count", "6"), r.StepTo(50)))
	outcome, err := r.Outcome()
	if err != nil || !outcome.Ended || outcome.Ticks != 6 || outcome.StateHash == r.Hash().String() {
		t.Fatalf("got %+v, %v", outcome, err)
	}
	script := r.Script()
	script.Expect = &outcome
	must(t, start(t, Config{Script: script}, counter).Finish(t.Context(), Patience))
	script.Edits = nil
	if _, ok := errors.AsType[fault.Difference](start(t, Config{Script: script}, counter).Finish(t.Context(), Patience)); !ok {
		t.Error("the run without the edit passes for the same")
	}
}

func TestAPanicEndsTheRunAtItsTick(t *testing.T) {
	r := start(t, Config{Script: Script{Seed: 7}}, func(r *Run) func() {
		return func() {
			if r.Tick() == 3 {
				panic("oops")
			}
		}
	})
	for range 2 {
		if p, ok := errors.AsType[*fault.Panic](r.StepTo(9)); !ok || p.Tick != 3 || p.Seed != 7 || r.Tick() != 3 {
			t.Errorf("got %v at tick %d", p, r.Tick())
		}
	}
}
