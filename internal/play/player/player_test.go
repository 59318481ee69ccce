package player

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

const frame = time.Second / 60

// drummer makes a sound now and then, and counts its jumps.
type drummer struct{ Jumps int }

func (d *drummer) Update(r *retake.Run) {
	if r.Tick()%25 == 3 {
		r.Audio().Play(audio.Thud(), audio.Options{Vary: 0.1})
	}
	if r.Pressed("jump") {
		d.Jumps++
	}
}

func (*drummer) Draw(*gfx.Canvas, retake.View) {}

func newPlayer(t *testing.T, inputs ...take.Input) *Player {
	t.Helper()
	s, err := session.Open(retake.Spec{
		Name: "drummer", New: func(*retake.Run) retake.Game { return &drummer{} },
		Actions: []retake.Action{
			{Name: "jump", Keys: []string{"Space", "PadA"}},
			{Name: "move", Keys: []string{"-ArrowLeft", "ArrowRight", "PadLeftX"}},
		},
	}, session.Config{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := New(s.WithScript(loop.Script{Seed: 1, Inputs: inputs}))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func log(p *Player) string {
	var entries []string
	for _, in := range p.Run().Script().Inputs {
		switch {
		case in.Down != nil:
			entries = append(entries, fmt.Sprint(in.Tick, ":", in.Action, "=", *in.Down))
		case in.Value != nil:
			entries = append(entries, fmt.Sprint(in.Tick, ":", in.Action, "=", *in.Value))
		default:
			entries = append(entries, fmt.Sprint(in.Tick, ":", in.Action, "=", *in.X, ",", *in.Y))
		}
	}
	return strings.Join(entries, " ")
}

func TestClockKeepsTimeOnAnyScreen(t *testing.T) {
	for _, hertz := range []float64{24, 50, 59.94, 60, 75, 144, 240} {
		for _, speed := range []float64{0.1, 1, 2} {
			var c clock
			start, ticks, frames := time.Now(), 0, int(hertz*20)
			for i := 0; i <= frames; i++ {
				due := c.due(start.Add(time.Duration(float64(i)/hertz*float64(time.Second))), speed)
				if ticks += due; due < 0 {
					t.Fatalf("%v Hz: %d ticks are due", hertz, due)
				}
			}
			if off := float64(ticks) - float64(frames)/hertz*speed*loop.TickRate; off < -1.01 || off > 1.01 {
				t.Errorf("%v Hz at speed %v: %.2f ticks off after 20 s", hertz, speed, off)
			}
		}
	}
}

func TestClockIsSteadyUnderJitter(t *testing.T) {
	var c clock
	start, random := time.Now(), rand.New(rand.NewPCG(1, 2))
	c.due(start, 1)
	for i := 1; i < 1000; i++ {
		jitter := time.Duration(random.Int64N(int64(4*time.Millisecond))) - 2*time.Millisecond
		if due := c.due(start.Add(time.Duration(i)*frame+jitter), 1); due != 2 {
			t.Fatalf("frame %d ran %d ticks", i, due)
		}
	}
}

func TestAStallIsForgotten(t *testing.T) {
	p, now := newPlayer(t), time.Now()
	p.Advance(now)
	p.Advance(now.Add(time.Hour))
	p.Advance(now.Add(time.Hour + frame))
	if got := p.Run().Tick(); got != 12+2 {
		t.Errorf("a stall and a frame ran %d ticks, want 12 and 2", got)
	}
}

func TestPauseFinishesTheFrame(t *testing.T) {
	p, now := newPlayer(t), time.Now()
	p.Advance(now)
	p.Advance(now.Add(3 * frame / 2))
	p.Pause()
	p.Advance(now.Add(5 * frame))
	if got := p.Run().Tick(); got != 4 {
		t.Errorf("paused at tick %d, want 4", got)
	}
}

func TestLiveSoundIsTheRenderedSound(t *testing.T) {
	p, now := newPlayer(t), time.Now()
	var heard []float32
	p.Speaker = func(samples []float32) { heard = append(heard, samples...) }
	for i := range 100 {
		now = now.Add(time.Duration(i%5) * 7 * time.Millisecond)
		p.Advance(now)
	}
	want := make([]float32, len(heard))
	mix.NewMixer(p.Run().Log(), mix.Settings{}).Read(want)
	if late := p.Run().Tick() - len(heard)/2/loop.SamplesPerTick; late > 3 || slices.Max(heard) < 0.05 || !slices.Equal(heard, want) {
		t.Errorf("the live sound differs from the mix, is silent, or is %d ticks late", late)
	}
	p.Seek(t.Context(), 5000)
	p.Advance(now.Add(frame))
	if extra := len(heard) - len(want); extra > 2*2*loop.SamplesPerTick {
		t.Errorf("a seek played %d samples of what it passed over", extra)
	}
}

func TestControlsBecomeActions(t *testing.T) {
	p := newPlayer(t)
	for _, c := range []struct {
		name  string
		value float64
	}{{"Space", 1}, {"PadA", 1}, {"space", 0}, {"PadA", 0}, {"ArrowLeft", 1}, {"ArrowRight", 1}, {"ArrowLeft", 0}, {"ArrowRight", 0}, {"PadLeftX", 0.25}} {
		if !p.Control(c.name, c.value) {
			t.Errorf("%s is not used", c.name)
		}
		p.Step(t.Context(), 1)
	}
	if p.Control("KeyP", 1) {
		t.Error("KeyP is used")
	}
	if got, want := log(p), "0:jump=true 6:jump=false 8:move=-1 10:move=false 12:move=true 14:move=false 16:move=0.25"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyAPressTakesOverAReplay(t *testing.T) {
	p := newPlayer(t, take.Input{Tick: 0, Action: "move", Down: new(true)}, take.Input{Tick: 50, Action: "move", Down: new(false)})
	replay := log(p)
	p.Seek(t.Context(), 20)
	p.Point(image.Pt(3, 4))
	p.Control("Space", 0)
	p.Control("PadLeftX", 0.1)
	p.Control("PadLeftX", 0)
	if log(p) != replay {
		t.Fatalf("a nudge changed the replay to %s", log(p))
	}
	p.Control("Space", 1)
	if got, want := log(p), "0:move=true 20:pointer=3,4 20:jump=true 20:move=false"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if p.Restart(); log(p) != replay || p.Run().Tick() != 0 {
		t.Errorf("a restart gave %s at tick %d", log(p), p.Run().Tick())
	}
}

func TestThePointerOfAPausedGameWaitsForAPressOrAStep(t *testing.T) {
	p := newPlayer(t)
	p.Pause()
	p.Point(image.Pt(1, 2))
	p.Point(image.Pt(3, 4))
	if log(p) != "" {
		t.Fatalf("a nudge logged %s", log(p))
	}
	p.Control("Space", 1)
	p.Step(t.Context(), 1)
	p.Point(image.Pt(5, 6))
	p.Step(t.Context(), 2)
	p.Seek(t.Context(), 0)
	p.Point(image.Pt(7, 8))
	p.Step(t.Context(), 1) // through a replay
	if got, want := log(p), "0:pointer=3,4 0:jump=true 2:pointer=5,6"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
