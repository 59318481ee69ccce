package render

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

// endingAt opens a game that ends once so many ticks are done; with 0, never.
func endingAt(t *testing.T, ticks int, config session.Config) *session.Session {
	return testgame.Open(t, testgame.Spec(func(g *testgame.Game, r *retake.Run) {
		if g.State++; g.State == ticks {
			r.End()
		}
	}, nil), config)
}

func TestPlan(t *testing.T) {
	for _, c := range []struct {
		ticks int
		o     Options
		want  string
	}{
		{600, Options{}, "first 0, frames 420, groups 4, end 600"},
		{601, Options{Tail: -1}, "first 0, frames 301, groups 3, end 601"},
		{600, Options{FPS: 24, Tail: 1}, "first 0, frames 144, groups 3, end 600"},
		{600, Options{From: 1, To: 3.5}, "first 60, frames 150, groups 2, end 0"},
		{600, Options{From: 6, To: 99}, "first 360, frames 60, groups 1, end 600"},
		{0, Options{To: 2}, "first 0, frames 120, groups 1, end 0"},
		{600, Options{From: 8}, "--from 8 is past the end: this run lasts 7.00 s"},
		{0, Options{}, "has not ended after 10 minutes"},
	} {
		s := endingAt(t, c.ticks, session.Config{})
		testgame.Must(t, c.o.settle())
		p, err := makePlan(t.Context(), s, c.o)
		got := fmt.Sprintf("first %d, frames %d, groups %d, end %d", p.first, p.frames, len(p.hashes), p.endTicks)
		if err != nil {
			got, p.hashes = err.Error(), nil
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%d ticks, %+v: got %q, want %q", c.ticks, c.o, got, c.want)
		}
		run := testgame.Start(t, s, loop.Mode{})
		for group, hash := range p.hashes {
			if testgame.Must(t, run.StepTo(min(p.first*p.span+(group+1)*groupTicks, p.lastTick()))); run.Hash() != hash {
				t.Errorf("%d ticks, %+v: group %d has another tick's hash", c.ticks, c.o, group)
			}
		}
	}
}

func TestTheStartOfALongRunDoesNotMeasureAllOfIt(t *testing.T) {
	const second = loop.TickRate
	for _, c := range []struct {
		seconds int
		o       Options
		want    int
	}{
		{100, Options{To: 5}, 102}, {300, Options{To: 5}, 60}, {300, Options{From: 70, To: 75}, 302}, {300, Options{}, 302},
	} {
		s := endingAt(t, c.seconds*second, session.Config{})
		testgame.Must(t, c.o.settle())
		p, err := makePlan(t.Context(), s, c.o)
		testgame.Must(t, err)
		if got := (&job{session: s, plan: p}).wholeRunTicks(t.Context()); got != c.want*second {
			t.Errorf("%d s, %+v: the loudness is that of %d s, want %d", c.seconds, c.o, got/second, c.want)
		}
	}
}

func contents(t *testing.T, names ...string) (all string) {
	t.Helper()
	for _, name := range names {
		data, err := os.ReadFile(name)
		testgame.Must(t, err)
		all += string(data)
	}
	return all
}

func TestATakeIsNotReplacedByALesserOne(t *testing.T) {
	t.Chdir(t.TempDir())
	const recording = `{"format": 1, "inputs": [{"tick": 3, "action": "jump", "down": true}]}`
	testgame.Must(t, os.WriteFile("rec.json", []byte(recording), 0o666))
	for _, c := range []struct {
		ticks int
		o     Options
		want  string
	}{
		{120, Options{Path: "rec.rgba"}, "rec.take.json"},
		{120, Options{Path: "a.rgba"}, "a.json"},
		{120, Options{Path: "a.wav", To: 0.5}, "a.take.json"},
		{120, Options{Path: "a/", From: 2.9}, "a.take.json"},
		{60, Options{Path: "b.rgba"}, "b.json"},
		{120, Options{Path: "b.rgba"}, "b.json"},
		{0, Options{Path: "c.rgba", To: 2}, "c.json"},
		{0, Options{Path: "c.wav", To: 1}, "c.take.json"},
		{0, Options{Path: "c.wav", To: 3}, "c.json"},
	} {
		result, err := Render(t.Context(), endingAt(t, c.ticks, session.Config{}), c.o)
		if err != nil || result.Take != c.want {
			t.Errorf("%+v: the take is %q, want %q (%v)", c.o, result.Take, c.want, err)
		}
	}
	if contents(t, "rec.json") != recording {
		t.Error("the recording has changed")
	}
}

func TestAVideoThatCannotTakeItsNameLeavesTheRestAsItWas(t *testing.T) {
	t.Chdir(t.TempDir())
	s, o := endingAt(t, 12, session.Config{}), Options{Path: "a.rgba", Thumbnail: "a.png"}
	_, err := Render(t.Context(), endingAt(t, 40, session.Config{Seed: new(uint64(2))}), o)
	testgame.Must(t, err)
	before := contents(t, "a.json", "a.png")
	for _, stem := range []string{"a", "new"} {
		o := Options{Path: stem + ".rgba", Thumbnail: stem + ".png"}
		// No system can rename a file over a folder.
		o.Progress = func(int, int) { _, _ = os.Remove(o.Path), os.MkdirAll(filepath.Join(o.Path, "held"), 0o777) }
		if _, err := Render(t.Context(), s, o); err == nil || !strings.Contains(err.Error(), "cannot write "+o.Path) {
			t.Fatalf("got %v", err)
		}
	}
	left, _ := filepath.Glob("*")
	if got := strings.Join(left, " "); got != "a.json a.png a.rgba new.rgba" || contents(t, "a.json", "a.png") != before {
		t.Errorf("the take or the thumbnail has changed; the folder holds %s", got)
	}
}

func TestSmoothFramesAreFullSize(t *testing.T) {
	s, path := endingAt(t, 4, session.Config{Options: map[string]string{"smooth": "true"}}), filepath.Join(t.TempDir(), "a.rgba")
	for scale, density := range map[int]int{0: 4, 3: 3} {
		r, err := Render(t.Context(), s, Options{Path: path, Scale: scale, Tail: -1})
		testgame.Must(t, err)
		if want := s.Size().Mul(density); r.Width != want.X || r.Height != want.Y || r.Bytes != int64(2*4*want.X*want.Y) {
			t.Errorf("--scale %d: got %+v, want 2 frames of %v", scale, r, want)
		}
	}
}
