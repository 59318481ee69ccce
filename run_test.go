package retake_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/physics"
)

func start(t *testing.T, mode loop.Mode, update func(*testgame.Game, *retake.Run)) *loop.Run {
	t.Helper()
	return testgame.Start(t, testgame.Open(t, testgame.Spec(update, nil), session.Config{}), mode)
}

func TestOverlappingSlowdownsEachRunTheirCourse(t *testing.T) {
	var scales []float64
	run := start(t, loop.Mode{}, func(_ *testgame.Game, r *retake.Run) {
		scales = append(scales, math.Round(r.Dt()*retake.TickRate*100)/100)
		switch r.Tick() {
		case 0:
			r.SlowMotion(0.5, 7.0/retake.TickRate)
		case 1:
			r.SlowMotion(0.25, 4.0/retake.TickRate)
		case 2:
			r.HitStop(2.0 / retake.TickRate)
			r.HitStop(1.0 / retake.TickRate)
		}
	})
	testgame.Must(t, run.StepTo(9))
	if want := []float64{1, 0.5, 0.25, 0, 0, 0.25, 0.5, 0.5, 1}; !slices.Equal(scales, want) {
		t.Errorf("time scales %v, want %v", scales, want)
	}
}

func TestACueAndAParticleDoNotMoveTheOutcome(t *testing.T) {
	rules := func(g *testgame.Game, r *retake.Run) {
		g.State += r.Rand().Int(10)
		r.Root().Add("rule", "thing")
	}
	dressed := func(g *testgame.Game, r *retake.Run) {
		r.Audio().Play(audio.Thud(), audio.Options{Vary: 0.05})
		r.Cosmetic(func(fx *retake.Cosmetics) {
			size := fx.Rand.Float()
			fx.Root.Add("particle", "spark").Tween(&size, 0, 1, nil)
			fx.Camera.Shake(3, 0.2)
		})
		rules(g, r)
	}
	plain := start(t, loop.Mode{}, rules)
	testgame.Must(t, plain.StepTo(50))
	for _, mode := range []loop.Mode{{}, {Muted: true}, {Bare: true}, {Debug: true}} {
		run := start(t, mode, dressed)
		testgame.Must(t, run.StepTo(50))
		if run.Hash() != plain.Hash() || run.Find("51") == nil || run.Find("52") != nil {
			t.Errorf("%+v: the hash or the rule nodes' ids moved", mode)
		}
		if particles := run.Find("c51") != nil; particles == mode.Bare {
			t.Errorf("%+v: has particles: %v", mode, particles)
		}
	}
}

// This spells out the definition in docs/architecture.md, so it also shows that each part moves the hash.
func TestStateHashIsAsDocumented(t *testing.T) {
	run := start(t, loop.Mode{}, func(g *testgame.Game, r *retake.Run) {
		g.State = -2
		r.World().Add(physics.BodyDef{Position: fmath.V(1, 2), Velocity: fmath.V(3, 4), Angle: 5, Spin: 6})
	})
	testgame.Must(t, run.Step())
	state := binary.LittleEndian.AppendUint64(nil, 1)
	state = binary.LittleEndian.AppendUint64(state, fmath.NewRand(1, 0).Uint64())
	for x := 1.0; x <= 6; x++ {
		state = binary.LittleEndian.AppendUint64(state, math.Float64bits(x))
	}
	state = binary.LittleEndian.AppendUint64(state, math.MaxUint64-1)
	sum := sha256.Sum256(state)
	if got, want := run.Hash().String(), fmt.Sprintf("%x", sum[:8]); got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
}

func TestInputEdges(t *testing.T) {
	var seen []string
	run := start(t, loop.Mode{}, func(_ *testgame.Game, r *retake.Run) {
		seen = append(seen, fmt.Sprint(r.Pressed("jump"), r.Held("jump"), r.Released("jump"), r.Axis("jump"), r.Pointer().X))
	})
	for _, inputs := range [][]take.Input{
		{{Action: "JUMP", Down: new(true)}}, nil, {{Action: "jump", Down: new(false)}},
		{{Action: "jump", Down: new(true)}, {Action: "jump", Down: new(false)}},
		{{Action: "jump", Value: new(-0.25)}, {Action: "pointer", X: new(7.0), Y: new(8.0)}},
	} {
		for _, in := range inputs {
			testgame.Must(t, run.Send(in))
		}
		testgame.Must(t, run.Step())
	}
	want := []string{"true true false 1 0", "false true false 1 0", "false false true 0 0", "true false true 0 0", "false false false -0.25 7"}
	if !slices.Equal(seen, want) {
		t.Errorf("saw %q, want %q", seen, want)
	}
}

func TestEditsReplayAndANewOneDropsTheFuture(t *testing.T) {
	s := testgame.Open(t, testgame.Spec(func(g *testgame.Game, _ *retake.Run) { g.State++ }, nil), session.Config{})
	first := testgame.Start(t, s, loop.Mode{})
	testgame.Must(t, errors.Join(first.StepTo(10), first.Edit("1", "state", "100"), first.StepTo(20), first.Edit("1", "state", "500")))
	again := testgame.Start(t, s.WithScript(first.Script()), loop.Mode{})
	if testgame.Must(t, again.StepTo(20)); again.Hash() != first.Hash() {
		t.Error("the replay differs")
	}
	branch := testgame.Start(t, s.WithScript(first.Script()), loop.Mode{})
	testgame.Must(t, errors.Join(branch.StepTo(15), branch.Edit("1", "state", "0"), branch.StepTo(25)))
	if got := property.Of(branch.Root()).Describe()[0].Value; got != "10" || first.Script().Edits[1].Value != "500" {
		t.Errorf("the branch has state %s, and the first run's edits are %v", got, first.Script().Edits)
	}
}

func TestTheOutcomeIsTheMomentOfTheEnd(t *testing.T) {
	run := start(t, loop.Mode{}, func(g *testgame.Game, r *retake.Run) {
		if g.State++; g.State >= 5 {
			r.End()
		}
	})
	testgame.Must(t, run.StepTo(30))
	if o, err := run.Outcome(); err != nil || !o.Ended || o.Ticks != 5 || string(o.Result) != "5" {
		t.Errorf("outcome %+v, %v", o, err)
	}
}

func TestAPanicNamesTheSeedAndTick(t *testing.T) {
	run := start(t, loop.Mode{}, func(_ *testgame.Game, r *retake.Run) {
		if r.Tick() == 3 {
			panic("boom")
		}
	})
	p, ok := errors.AsType[*fault.Panic](run.StepTo(10))
	if !ok || p.Tick != 3 || p.Seed != 1 || !strings.Contains(p.Stack, "run_test.go") || run.Step() == nil {
		t.Errorf("got %v", p)
	}
}

func TestDebugShapesLastTheirTimeAndShowOnlyWhenAsked(t *testing.T) {
	s := testgame.Open(t, testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
		if r.Tick() == 0 {
			r.Debug().Rect(fmath.R(0, 0, 1, 1), retake.DebugStyle{Filled: true})
			r.Debug().Rect(fmath.R(1, 0, 1, 1), retake.DebugStyle{Filled: true, Seconds: 4.0 / retake.TickRate})
		}
	}, nil), session.Config{})
	run := testgame.Start(t, s, loop.Mode{Debug: true})
	for _, c := range []struct {
		tick int
		mode string
		want [2]uint8
	}{{2, "", [2]uint8{0, 0}}, {2, "debug", [2]uint8{255, 255}}, {4, "debug", [2]uint8{0, 255}}, {6, "debug", [2]uint8{0, 0}}} {
		testgame.Must(t, run.StepTo(c.tick))
		frame, err := run.Frame(s.NewCanvas(), loop.View{Mode: c.mode}, 0)
		testgame.Must(t, err)
		if got := [2]uint8{frame.RGBAAt(0, 0).G, frame.RGBAAt(1, 0).G}; got != c.want {
			t.Errorf("tick %d, mode %q: green is %v, want %v", c.tick, c.mode, got, c.want)
		}
	}
}

func TestAnEventsDetailsAreKeysInTheTake(t *testing.T) {
	run := start(t, loop.Mode{}, func(_ *testgame.Game, r *retake.Run) {
		r.EventWith("hit", nil, retake.Detail{Key: "by", Node: r.Root()}, retake.Detail{Key: `a"b`, Text: "<é>\n"}, retake.Detail{Key: "damage", Number: 2.5})
		if r.Tick() == 1 {
			r.EventWith("hit", nil, retake.Detail{Key: "tick"})
		}
	})
	testgame.Must(t, run.Step())
	var got map[string]any
	data, err := json.Marshal(run.Events()[0])
	testgame.Must(t, errors.Join(err, json.Unmarshal(data, &got)))
	if want := (map[string]any{"tick": 0.0, "type": "hit", "by": "1", `a"b`: "<é>\n", "damage": 2.5}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if err := run.Step(); err == nil || !strings.Contains(err.Error(), "give it a key of its own") {
		t.Errorf("a detail named tick gives %v", err)
	}
}

func TestAnAxisThatSwingsAcrossIsPressedAgain(t *testing.T) {
	for engine, want := range map[int]string{2: "1 0", 3: "2 1"} {
		var presses, releases int
		spec := testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
			if r.Pressed("jump") {
				presses++
			}
			if r.Released("jump") {
				releases++
			}
		}, nil)
		spec.Engine = engine
		run := begin(t, spec)
		for _, value := range []float64{1, 0.8, -1} {
			testgame.Must(t, errors.Join(run.Send(take.Input{Action: "jump", Value: &value}), run.Step()))
		}
		if got := fmt.Sprint(presses, releases); got != want {
			t.Errorf("engine %d: presses and releases are %s, want %s", engine, got, want)
		}
	}
}
