package live

import (
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/session"
)

// inset shows a track at half its size, 20 pixels from the left.
type inset struct{ track *retake.Inner }

func (g *inset) Update(*retake.Run) { g.track.Step(1) }

func (g *inset) Draw(c *gfx.Canvas, v retake.View) {
	c.Translate(fmath.V(20, 0))
	c.Scale(fmath.V(0.5, 0.5))
	g.track.Draw(c, v)
}

func TestAnInnerRunCanBeInspected(t *testing.T) {
	spec := trackGame()
	spec.New = func(r *retake.Run) retake.Game {
		return &inset{r.Inner(retake.InnerOptions{Name: "heat", New: trackGame().New})}
	}
	r := newRig(t, newHost(t, spec, session.Config{}, Options{Inspecting: true}))
	r.expect(r.do("watch", "unwatch"), `{"type":"stats",*"nodes":6,*`,
		`{"type":"tree",*{"id":"r1.1","name":"heat","type":"root","parent":"1",*{"id":"r1.2",*"parent":"r1.1"*{"id":"r1.c1",*"parent":"r1.1"*{"id":"c1",*"parent":""*`)
	r.wait(1)
	r.expect(r.do("pick 22 52", "frame"), `{"type":"node","id":"r1.2",*`, `{"type":"pick","id":"r1.2"}`)
	r.expect(r.wait(1), `{"type":"frame",*"zoom":0.50,*"boxes":[{"rect":[20.00,50.00,25.00,55.00],"kind":"test"}]}`)
	r.expect(r.do("set R1.2 position 80, 100", "select"), `{"type":"set","ok":true,*`, `{"type":"node","id":"r1.2",*"80, 100"*`)
	r.expect(r.do("break overlap r1.2", "step 20"), `{"type":"break",*"node":"r1.3"}`, `{"type":"at",*`)
}
