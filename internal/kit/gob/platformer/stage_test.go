package platformer

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
)

func TestDelayHoldsOneFrameMoreAndDoneFollows(t *testing.T) {
	tr := play(t, project(t, shelf, `anim0 0 { spr0 0 delay 2 spr0 1 delay 0 done } anim1 0 { spr0 400 delay 1 done }
		state0 :anim0 state0->state0 on done [v8 0 =] (1 :8 B) :anim1
		state0->nil on done :anim1 sound thud win
		gob0 :state0 (40,0)`))
	var seen string
	for range 14 {
		tr.frames(1)
		seen += map[gfx.Color]string{red: "r", green: "g", blue: "b", gfx.RGB(0, 0, 0): "."}[tr.pixel(44, 4)]
	}
	same(t, "pictures", seen, "rrrgbbrrrgbb..")
	same(t, "outcome", tr.outcome, won)
	same(t, "breakpoints", tr.count("breakpoint"), 1)
	same(t, "sound", fmt.Sprint(tr.core.Log().Records()[0].Name, tr.core.Log().Records()[0].Tick), "thud21")
}

func TestTheFirstTransitionThatHoldsWins(t *testing.T) {
	tr := play(t, project(t, "..|. ..|. ..~. ####", `anim0 0 { spr0 0 } state0 :anim0 state1 :anim0 state2 :anim0 state3 :anim0
		state0->state1 on done [water] state0->state2 on done [rope] state0->state3 on done
		gob0 :state0 (8,0) gob1 :state0 (8,8) gob2 :state0 (0,0) timeout 1`))
	tr.until("time is up", tr.run.Ended)
	same(t, "states", tr.gobs[0].node.Name+tr.gobs[1].node.Name+tr.gobs[2].node.Name, "LE2LE1LE3")
	same(t, "end", fmt.Sprint(tr.outcome, tr.core.Tick()), "time up120")
}

func TestACompoundGobStandsOnItsSolidBox(t *testing.T) {
	tr := play(t, project(t, shelf, `anim0 0 { spr0 0 spr1 4000 at 20 -4 bbox 4 6 8 10 } anim1 = anim0 flip
		state0 :anim0 state1 :anim1 gob0 :state0 (24,12) gob1 :state1 (140,12)`))
	same(t, "box", tr.gobs[0].node.Boxes()[0].Rect, fmath.R(24, 12, 8, 10))
	same(t, "limb 0", tr.pixel(20, 6), green)
	same(t, "limb 1, flipped", tr.pixel(55, 2), green)
	same(t, "limb 0 of the mirror image", tr.pixel(151, 6), green)
	same(t, "limb 1 of the mirror image", tr.pixel(116, 2), green)
}

func TestPalettes(t *testing.T) {
	tr := play(t, project(t, shelf, `anim0 0 { spr0 0 } state0 :anim0 state1 :anim0 { palette 2 }
		spr.palette 2 (ff0000->ffff00) spr.color 769 ff00ff color 0 102030 color 3 ffffff cycle 2..3 every 4
		gob0 :state0 (20,0) gob0.palette = 1 gob1 :state1 (40,0) gob2 :state0 (60,0) gob2.palette = 3 gob3 :state0 (80,0)`))
	same(t, "colours", [...]gfx.Color{tr.pixel(25, 5), tr.pixel(45, 5), tr.pixel(65, 5), tr.pixel(85, 5), tr.pixel(200, 5)},
		[...]gfx.Color{blue, gfx.RGB(255, 255, 0), gfx.RGB(255, 0, 255), red, gfx.RGB(16, 32, 48)})
	for _, want := range []gfx.Color{green, gfx.RGB(255, 255, 255), green} {
		same(t, "the wall", tr.pixel(0, 16), want)
		same(t, "a sprite with the same index", tr.pixel(80, 0), green)
		tr.frames(4)
	}
}

func TestCameraFollowsWithinTheMap(t *testing.T) {
	tr := play(t, project(t, strings.Repeat(strings.Repeat(".", 40)+" ", 4), `screen 64 32 anim0 = spr:0 state0 :anim0
		gob0 :state0 (0,0) h gob1 :state0 (100,0) gob1 := (512 :0) focus = gob1`))
	fx, _ := tr.core.Cosmetics()
	same(t, "at first", fx.Camera.Offset, fmath.V(76, 0))
	same(t, "its gob", tr.pixel(24, 0), green)
	tr.frames(200)
	same(t, "at the edge", fx.Camera.Offset, fmath.V(256, 0))
}

func TestEditsShowAtOnceAndComeOutAsScript(t *testing.T) {
	files := project(t, shelf, startPacer+"gob2 :state0 (48,16)", "blador.cmd", pacer)
	tr := play(t, files)
	g, other := tr.gobs[0], tr.gobs[1]
	for _, edit := range [][2]string{{"state", "BL1"}, {"state", "0"}, {"area0", "31, 14, 42, 20"}, {"solid", "34, 20, 46, 32"}, {"position.x", "20"}, {"v8", "-5"}, {"palette", "1"}} {
		before := tr.core.Hash()
		tr.edit(g, edit[0], edit[1])
		same(t, edit[0]+" moves the hash", tr.core.Hash() != before, true)
	}
	same(t, "the picture stays put round a new solid box", g.canvas(), image.Pt(18, 16))
	same(t, "another gob in the state", other.node.Boxes()[2].Rect, fmath.R(47, 14, 11, 6))
	same(t, "a new run", start(t, tr.level, loop.Mode{}).gobs[1].node.Boxes()[2].Rect, fmath.R(48, 16, 8, 4))
	same(t, "source", g.node.Source(), `# level.cmd:2
gob1 :state0 (20, 20) e
gob1 := (100 ~ :0 5 ~ :8)
gob1.palette = 1
# blador.cmd:3, in statL0
area 0 (-1,-2)-(10,4) 000A
# blador.cmd:1, in anim1
bbox 2 4 12 12
`)
	same(t, "controllers", g.controllerNames(), "walker, selfmove")
	tr.edit(g, "enabled", "false")
	tr.frames(30)
	same(t, "a disabled gob", g.position(), fmath.V(20, 20))
}
