package retake_test

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/verify"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// host is an outer game with one inner run, which it starts in New.
type host struct {
	in     *retake.Inner
	update func(in *retake.Inner, r *retake.Run)
}

func (h *host) Update(r *retake.Run) { h.update(h.in, r) }

func (h *host) Draw(c *gfx.Canvas, v retake.View) {
	c.Use(gfx.Layer{Screen: true})
	h.in.Draw(c, v)
}

func hosting(inner retake.Spec, update func(*retake.Inner, *retake.Run)) retake.Spec {
	outer := inner
	outer.New = func(r *retake.Run) retake.Game {
		return &host{r.Inner(retake.InnerOptions{Name: "level", Seed: 7, New: inner.New}), update}
	}
	return outer
}

func at(rate float64) func(*retake.Inner, *retake.Run) {
	return func(in *retake.Inner, _ *retake.Run) { in.Step(rate) }
}

func begin(t *testing.T, spec retake.Spec) *loop.Run {
	t.Helper()
	return testgame.Start(t, testgame.Open(t, spec, session.Config{}), loop.Mode{})
}

// busy uses every random stream, and ends after 50 ticks.
func busy() retake.Spec {
	return testgame.Spec(func(g *testgame.Game, r *retake.Run) {
		g.State += r.Rand().Int(9)
		r.Audio().Play(audio.Thud(), audio.Options{Vary: 0.1})
		r.Event("beat", r.Root())
		r.Cosmetic(func(fx *retake.Cosmetics) {
			place := fmath.V(fx.Rand.Range(0, 16), fx.Rand.Range(0, 16))
			fx.Root.Add("dot", "effect").Draw = func(c *gfx.Canvas) { c.Circle(place, 1, gfx.RGB(9, 99, 255)) }
			fx.Camera.Shake(1, 0.1)
		})
		if r.Tick() == 49 {
			r.End()
		}
	}, nil)
}

func TestAnInnerRunIsTheRunThatItWouldBeAlone(t *testing.T) {
	alone := testgame.Start(t, testgame.Open(t, busy(), session.Config{Seed: new(uint64(7))}), loop.Mode{})
	testgame.Must(t, alone.StepTo(60))
	want, _ := alone.Outcome()
	picture, _ := alone.Frame(gfx.NewCanvas(16, 16), loop.View{}, 0)
	for _, way := range []struct {
		name          string
		update        func(*retake.Inner, *retake.Run)
		ticks, logged int
	}{
		{"full speed", at(1), 60, 60},
		{"a tenth", at(0.1), 600, 60},
		{"a third", at(1.0 / 3), 180, 60},
		{"double", at(2), 30, 60},
		{"skipped", func(in *retake.Inner, _ *retake.Run) { in.Skip(59); in.Step(1) }, 1, 1},
	} {
		var got, tried retake.Outcome
		run := begin(t, hosting(busy(), func(in *retake.Inner, r *retake.Run) {
			if way.update(in, r); r.Tick() == way.ticks-1 {
				got, tried = in.Outcome(), r.Try(retake.InnerOptions{Seed: 7, New: busy().New}, 0)
			}
		}))
		testgame.Must(t, run.StepTo(way.ticks))
		if !got.Ended || got.Ticks != 50 || got.StateHash != want.StateHash || got.Report.Score != want.Score || tried != got {
			t.Errorf("%s: outcome %+v, and %+v when tried; want %+v", way.name, got, tried, want)
		}
		if frame, _ := run.Frame(gfx.NewCanvas(16, 16), loop.View{}, 0); !slices.Equal(frame.Pix, picture.Pix) {
			t.Errorf("%s: the picture differs", way.name)
		}
		cues, events := run.Log().Records(), run.Events()
		if len(cues) != way.logged || len(events) != way.logged {
			t.Fatalf("%s: %d cues and %d events, want %d", way.name, len(cues), len(events), way.logged)
		}
		cue, event := alone.Log().Records()[59], take.Event{Tick: way.ticks - 1, Type: "beat", Node: "r1.1"}
		if cue.Tick = event.Tick; !reflect.DeepEqual(cues[way.logged-1], cue) || events[way.logged-1] != event {
			t.Errorf("%s: the log ends with %+v and %+v", way.name, cues[way.logged-1], events[way.logged-1])
		}
	}
}

func TestAGameWithInnerRunsVerifies(t *testing.T) {
	spec := hosting(hosting(busy(), at(0.7)), func(in *retake.Inner, r *retake.Run) {
		if in.Step(1.5); in.Ended() || r.Tick() == 40 {
			in.Close()
			r.End()
		}
	})
	_, err := verify.Run(t.Context(), testgame.Open(t, spec, session.Config{}), verify.Options{})
	testgame.Must(t, err)
}

func TestLoopsAndMusicOutlastASkip(t *testing.T) {
	var hum audio.Cue
	inner := testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
		if r.Tick() == 0 {
			hum = r.Audio().Play(audio.Thud(), audio.Options{Loop: true})
			r.Audio().Play(audio.Thud(), audio.Options{Loop: true}).Stop()
			r.Audio().Music(audio.Thud(), audio.MusicOptions{})
		}
		hum.SetPitch(float64(r.Tick()))
	}, nil)
	run := begin(t, hosting(hosting(inner, at(1)), func(in *retake.Inner, r *retake.Run) {
		switch r.Tick() {
		case 0:
			in.Skip(3)
		case 5, 6:
			in.Step(1)
		case 9:
			in.Close()
		}
	}))
	testgame.Must(t, run.StepTo(12))
	var got []string
	for _, c := range run.Log().Records() {
		got = append(got, fmt.Sprint(c.Tick, c.Music, c.Pitch, c.Changes))
	}
	if want := []string{"5 true 1 []", "5 false 3 [{6 4 <nil> <nil> false} {9 0 <nil> <nil> true}]"}; !slices.Equal(got, want) {
		t.Errorf("cues %q, want %q", got, want)
	}
}

func TestAnInnerRunSeesEachPressOnce(t *testing.T) {
	for _, rate := range []float64{0.25, 1, 3} {
		presses := 0
		run := begin(t, hosting(testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
			if r.Pressed("jump") {
				presses++
			}
		}, nil), at(rate)))
		for _, down := range []bool{true, false} {
			testgame.Must(t, errors.Join(run.Send(take.Input{Action: "jump", Down: &down}), run.Step()))
		}
		if testgame.Must(t, run.StepTo(20)); presses != 1 {
			t.Errorf("at rate %v it saw %d presses", rate, presses)
		}
	}
}

func TestAnEditInsideReachesTheOuterHashAndRepeats(t *testing.T) {
	s := testgame.Open(t, hosting(hosting(busy(), at(1)), at(1)), session.Config{})
	run := testgame.Start(t, s, loop.Mode{})
	testgame.Must(t, run.StepTo(5))
	before := run.Hash()
	testgame.Must(t, run.Edit("r1.r1.1", "state", "1000"))
	again := testgame.Start(t, s.WithScript(run.Script()), loop.Mode{Bare: true})
	if testgame.Must(t, again.StepTo(5)); run.Hash() == before || again.Hash() != run.Hash() {
		t.Errorf("hash %v before the edit, %v after it and %v in a repeat", before, run.Hash(), again.Hash())
	}
}

func TestAClosedRunIsFreedAndKeepsItsAnswers(t *testing.T) {
	var game weak.Pointer[testgame.Game]
	var handle *retake.Inner
	run := begin(t, hosting(testgame.Spec(func(g *testgame.Game, r *retake.Run) {
		game = weak.Make(g)
		r.Audio().Play(audio.Thud(), audio.Options{Loop: true})
	}, nil), func(in *retake.Inner, _ *retake.Run) {
		handle = in
		in.Step(2)
		in.Close()
	}))
	testgame.Must(t, run.StepTo(3))
	runtime.GC()
	if game.Value() != nil || run.Find("r1.1") != nil || handle.Tick() != 2 || handle.Outcome().Ticks != 2 {
		t.Errorf("game %v, node %v, tick %d", game.Value(), run.Find("r1.1"), handle.Tick())
	}
}

func TestAFailureInsideNamesItsPlace(t *testing.T) {
	failing := func(fail func(*retake.Run)) retake.Spec {
		return testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
			if r.Tick() == 6 {
				fail(r)
			}
		}, nil)
	}
	panics := failing(func(*retake.Run) { panic("ouch") })
	const place = `in the inner run "level", at its tick 6 of seed 7: `
	for want, spec := range map[string]retake.Spec{
		"the game panicked at tick 3 of seed 1: " + place + "ouch": hosting(panics, at(2)),
		"tick 0: " + place + "no exit": hosting(failing(func(r *retake.Run) { r.Fail(errors.New("no exit")) }), func(in *retake.Inner, _ *retake.Run) {
			for !in.Ended() {
				in.Skip(1)
			}
		}),
		`"try", at its tick 6 of seed 3: ouch`: failing(func(r *retake.Run) {
			var tries sync.WaitGroup
			for seed := range uint64(8) {
				tries.Go(func() { r.Try(retake.InnerOptions{Name: "try", Seed: 10 - seed, New: panics.New}, 100) })
			}
			tries.Wait()
		}),
		"Step was given the rate NaN": hosting(panics, at(math.NaN())),
		"Skip was given -1 ticks":     hosting(panics, func(in *retake.Inner, _ *retake.Run) { in.Skip(-1) }),
		"has no InnerOptions.New":     failing(func(r *retake.Run) { r.Inner(retake.InnerOptions{}) }),
		"is -1 by 16":                 failing(func(r *retake.Run) { r.Inner(retake.InnerOptions{New: panics.New, Width: -1}) }),
	} {
		if err := begin(t, spec).StepTo(10); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLongestLetsARunPassTenMinutes(t *testing.T) {
	spec := testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
		if r.Tick()+1 == 660*retake.TickRate {
			r.End()
		}
	}, nil)
	spec.Load = func(s *retake.Spec, _ retake.Setup) error { s.Longest = 900; return nil }
	source, err := capture.Open(spec, capture.Config{})
	testgame.Must(t, err)
	found, err := capture.Search(t.Context(), source, capture.SearchOptions{})
	testgame.Must(t, err)
	end, err := capture.Render(t.Context(), source, capture.RenderOptions{Path: filepath.Join(t.TempDir(), "end.rgba"), From: 661})
	if err != nil || !found[0].Ended || end.Frames != 60 {
		t.Errorf("found %+v, and rendered %+v with the error %v", found, end, err)
	}
	spec.Load, spec.Longest = nil, -1
	if _, err := session.Open(spec, session.Config{}); err == nil || !strings.Contains(err.Error(), "Spec.Longest is -1") {
		t.Errorf("got %v", err)
	}
}

// gliders has a thing of each kind that can glide, and one that jumps.
type gliders struct {
	Rows    []struct{ at fmath.Vec }
	Wrapped float64
	hidden  float64
	noded   float64
	ball    physics.Body
	seen    func(places ...float64)
}

func (g *gliders) Update(r *retake.Run) {
	g.Rows[0].at.X, g.hidden, g.noded, g.Wrapped = g.Rows[0].at.X+2, g.hidden+2, g.noded+2, float64((r.Tick()+1)%10*2)
	r.Camera().Follow(g.ball.Position().Add(fmath.V(8, 8)), 0)
}

func (g *gliders) Glide(numbers func(...*float64)) { numbers(&g.hidden, &g.hidden) }

func (g *gliders) Draw(c *gfx.Canvas, _ retake.View) {
	var outline []fmath.Vec
	for s := range g.ball.Shapes() {
		outline, _ = s.Outline()
	}
	g.seen(g.Wrapped, g.Rows[0].at.X, g.hidden, g.noded, g.ball.Position().X, outline[0].X-5, -raster.Placement(c).Origin.X)
}

func TestASlowedRunMovesInEveryFrameAndEndsTheSame(t *testing.T) {
	var seen []float64
	spec := hosting(retake.Spec{Name: "gliders", Width: 16, Height: 16, New: func(r *retake.Run) retake.Game {
		g := &gliders{Rows: make([]struct{ at fmath.Vec }, 1), seen: func(places ...float64) { seen = places }}
		g.ball = r.World().Add(physics.BodyDef{Velocity: fmath.V(240, 0)})
		g.ball.AddShape(physics.ShapeDef{Geometry: physics.Arc(fmath.Vec{}, 5, 0, 3, 1)})
		scene.Expose(r.Root().Add("thing", "thing"), "x", &g.noded)
		return g
	}}, at(0.3))
	drawn, unseen := begin(t, spec), begin(t, spec)
	for frame := 2; frame <= 60; frame++ {
		testgame.Must(t, drawn.StepTo(2*frame))
		_, err := drawn.Frame(gfx.NewSmoothCanvas(16, 16, 5), loop.View{}, 0)
		testgame.Must(t, err)
		ticks := 0.6 * float64(frame)
		for i, got := range seen[1:] {
			if want := 2 * (ticks - 1); math.Abs(got-want) > 1e-6 {
				t.Fatalf("frame %d: thing %d is drawn at %v, want %v", frame, i, got, want)
			}
		}
		if int(ticks+1e-9)%10 == 0 && seen[0] != 0 {
			t.Errorf("frame %d: a number that has wrapped round is drawn as %v", frame, seen[0])
		}
	}
	if testgame.Must(t, unseen.StepTo(120)); drawn.Hash() != unseen.Hash() {
		t.Error("drawing has changed the run")
	}
}
