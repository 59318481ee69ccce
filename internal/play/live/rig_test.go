package live

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/play/player"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/scene"
)

// track is a game in which a runner (node 2) moves a pixel a tick towards a post (node 3) at 100.
type track struct {
	Jumps   int
	Title   string
	PanicAt int
	FailAt  int
	EndAt   int
	runner  fmath.Vec
}

func trackGame() retake.Spec {
	return retake.Spec{
		Name: "track", Width: 240, Height: 120,
		Actions: []retake.Action{{Name: "jump", Keys: []string{"Space"}}},
		New:     func(r *retake.Run) retake.Game { return newTrack(r) },
	}
}

func newTrack(r *retake.Run) *track {
	g := &track{runner: fmath.V(0, 100), PanicAt: -1, FailAt: -1, EndAt: -1}
	runner := r.Root().Add("runner", "ball")
	scene.Expose(runner, "position", &g.runner)
	runner.Update = func(float64) {
		if g.runner.X++; g.runner.X == 1000 {
			runner.Remove()
		}
	}
	runner.Boxes = func() []scene.Box { return []scene.Box{{Rect: g.body(), Kind: "test"}} }
	runner.Source = func() string { return "runner " + property.Of(runner).Describe()[0].Value }
	post := r.Root().Add("post", "post")
	post.Boxes = func() []scene.Box { return []scene.Box{{Rect: fmath.R(100, 95, 20, 20), Kind: "area"}} }
	lane := 0 // which it keeps going back to
	scene.ExposeFunc(post, "lane", func() int { return lane }, func(n int) { lane = min(n, 3) })
	post.Update = func(float64) { lane = 0 }
	return g
}

func (g *track) body() fmath.Rect { return fmath.R(0, 0, 10, 10).Add(g.runner) }

func (g *track) Update(r *retake.Run) {
	if r.Pressed("jump") {
		g.Jumps++
	}
	r.Debug().Rect(fmath.R(200, 100, 10, 10), retake.DebugStyle{Filled: true})
	switch tick := r.Tick(); {
	case tick == g.PanicAt:
		panic("tripped")
	case tick == g.FailAt:
		r.Fail(errors.New("track.txt:3: no such lane"))
	case tick == g.EndAt:
		r.End()
	case tick%50 == 40:
		r.Event("lap", nil)
	}
}

func (g *track) Draw(c *gfx.Canvas, _ retake.View) {
	c.Clear(gfx.RGB(200, 200, 200))
	c.Rect(g.body(), gfx.RGB(255, 255, 255))
}

// rig is a paused host with one client, and a clock that the test turns.
type rig struct {
	testing.TB
	*Host
	client *Client
	now    time.Time
}

func newHost(t testing.TB, spec retake.Spec, config session.Config, o Options) *Host {
	t.Helper()
	s, err := session.Open(spec, config)
	if err != nil {
		t.Fatal(err)
	}
	p, err := player.New(s)
	if err != nil {
		t.Fatal(err)
	}
	p.Pause()
	o.Note = func(string) {}
	return NewHost(p, o)
}

func newRig(t testing.TB, h *Host) *rig {
	r := &rig{TB: t, Host: h, client: h.Connect(Editor), now: time.Now()}
	r.do()
	r.wait(1)
	return r
}

func trackRig(t testing.TB) *rig {
	return newRig(t, newHost(t, trackGame(), session.Config{}, Options{}))
}

// do carries out commands without letting time pass, and returns the replies.
func (r *rig) do(lines ...string) []string {
	for _, line := range append([]string{""}, lines...) {
		r.client.Do(line)
		for len(r.requests) > 0 {
			r.serve(context.Background(), <-r.requests)
		}
	}
	return r.replies()
}

// wait lets frames pass, and returns what was sent meanwhile.
func (r *rig) wait(frames int) []string {
	for range frames {
		r.now = r.now.Add(frameTime)
		r.Frame(context.Background(), r.now)
	}
	return r.replies()
}

func (r *rig) replies() (all []string) {
	for reply, ok := r.client.take(); ok; reply, ok = r.client.take() {
		if !json.Valid(reply.Data) || !strings.HasPrefix(string(reply.Data), `{"type":"`) || slices.Contains(reply.Data, '\n') {
			r.Fatalf("a reply is not one line of JSON with a type: %s", reply.Data)
		}
		all = append(all, string(reply.Data))
	}
	return all
}

// expect checks that there is one reply for each pattern, in which * stands for anything.
func (r *rig) expect(replies []string, patterns ...string) {
	r.Helper()
	if !slices.EqualFunc(replies, patterns, matches) {
		r.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(replies, "\n\t"), strings.Join(patterns, "\n\t"))
	}
}

func matches(text, pattern string) bool {
	head, tail, more := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, head)
	if !ok || !more {
		return ok && text == ""
	}
	for i := range len(text) + 1 {
		if matches(text[i:], tail) {
			return true
		}
	}
	return false
}

func count(replies []string, kind string) (n int) {
	for _, reply := range replies {
		if strings.HasPrefix(reply, `{"type":"`+kind+`"`) {
			n++
		}
	}
	return n
}
