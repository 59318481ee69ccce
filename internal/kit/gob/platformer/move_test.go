package platformer

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const pacer = `anim1 = spr:0
anim2 = spr:3
statL0 :anim1 { using walker selfmove test 0 (2,4)-(8,14) 0001 area 0 (0,0)-(8,4) 000A }
statR1 :anim2 { using walker selfmove test 0 (2,4)-(8,14) 0001 area 0 (0,0)-(8,4) 000A }
statL0->statR1 on fail (100 :0)
statR1->statL0 on fail (100 ~ :0)
statL0->statR1 on hit0 (100 :0)
statR1->statL0 on hit0 (100 ~ :0)
end`

const (
	shelf = `
		............
		............
		#...........
		#...........
		########....
		............`
	startPacer = `input "blador.cmd" import state 0..1 gob1 :state0 (32,16) e gob1 := (100 ~ :0)` + "\n"
)

func TestPacerTurnsAtAWallAndALedge(t *testing.T) {
	tr := play(t, project(t, shelf, startPacer, "blador.cmd", pacer))
	g := tr.gobs[0]
	same(t, "name", g.node.Name, "BL0")
	tr.until("it turns right", func() bool { return g.node.Name == "BL1" })
	same(t, "at the wall", g.Box(), image.Rect(8, 16, 24, 32))
	same(t, "frames for 24 pixels at 100", tr.frame, 24*pixel/100+1)
	tr.until("it turns left", func() bool { return g.node.Name == "BL0" })
	same(t, "at the ledge", g.Box(), image.Rect(48, 16, 64, 32))
	same(t, "transitions", tr.count("transition"), 2)
}

func TestPacerTurnsOnceWhenStompedWithItsMask(t *testing.T) {
	for mask, want := range map[string]string{"0002": "BL1", "0008": "BL1", "0005": "BL0"} {
		boot := `anim0 = spr:0 state2 :anim0 { test 0 (0,0)-(16,18) ` + mask + ` } gob0 :state2 (28,0)`
		tr := play(t, project(t, shelf, startPacer+boot, "blador.cmd", pacer))
		for range 6 { // they overlap throughout
			tr.frames(1)
			same(t, "mask "+mask, tr.gobs[1].node.Name, want)
		}
	}
}

func TestWalkerFollowsSlopes(t *testing.T) {
	const hill = `
		..............
		..............
		...../##\.....
		..../####\....
		##############`
	tr := play(t, project(t, hill, startPacer+"gob1 := (300 :0) gob2 :state1 (0,14) gob2 := (300 :0)", "blador.cmd", pacer))
	g, top := tr.gobs[1], 99
	same(t, "it is set down on the floor", g.at.Y, 16)
	tr.until("it turns", func() bool {
		same(t, "on the ground", tr.level.terrain.Holds(g.Box()), true)
		top = min(top, g.at.Y)
		return g.node.Name == "BL0"
	})
	same(t, "highest point", top, 0)
	same(t, "turning point", g.at, image.Pt(96, 16))
}

func TestJumpThroughAFloor(t *testing.T) {
	tr := play(t, project(t, ".... .... .... .... ---- .... .... .... ####", `anim0 = spr:0
		state0 :anim0 { using gravity } state1 :anim0
		state0->state1 on fail [floor] (v1 :8)
		gob0 :state0 (0,48) gob0 := (800 ~ :1)`))
	g := tr.gobs[0]
	tr.until("it lands", func() bool { return g.state.Number == 1 })
	same(t, "feet", g.Box().Max.Y, 32)
	same(t, "the transition saw the impact", g.env.Vars[8] > 0, true)
	same(t, "v1", g.env.Vars[varSpeedY], 0)
}

func TestGravityFailsAtACeilingAndAPitDestroys(t *testing.T) {
	tr := play(t, project(t, "#### .... .... .... ....", `anim0 = spr:0 state0 :anim0 { using gravity }
		state0->self on fail [ceiling] (v8 ++ :8)
		gob0 :state0 (0,20) h gob0 := (2000 ~ :1)`))
	g := tr.gobs[0]
	tr.until("the level ends", tr.run.Ended)
	same(t, "bumps", g.env.Vars[8], 1)
	same(t, "outcome", tr.outcome, lost)
}

func TestWalkerOverLedges(t *testing.T) {
	tr := play(t, project(t, shelf, `anim0 = spr:0 state0 :anim0 { using walker(over) } state1 :anim0
		state0->state1 on fail [ledge] (0 :0) gob0 :state0 (32,16) gob0 := (256 :0)`))
	tr.frames(60)
	same(t, "where it fails", tr.gobs[0].at, image.Pt(64, 16))
}

func TestButtonsMomentumAndFreemove(t *testing.T) {
	tr := play(t, project(t, strings.Repeat("...... ", 5)+"######", `anim0 = spr:0
		state0 :anim0 { using dpad(f1) using momentum(x to 512) using momentum(y to 256 by 256) using freemove }
		state0->self on event0 (v8 ++ :8 v9 pressed | :9)
		state0->self on fail (1 :a)
		gob0 :state0 (0,20)`))
	g := tr.gobs[0]
	for _, action := range []string{"right", "down", "b"} {
		tr.press(action, true)
	}
	tr.frames(16)
	same(t, "v3", g.env.Vars[varButtons], buttonRight|buttonDown)
	same(t, "v0", g.env.Vars[varSpeedX], 512)
	same(t, "it slides along the floor", [...]int{g.at.Y, int(g.env.Vars[0xa])}, [...]int{24, 0})
	tr.until("it fails", func() bool { return g.env.Vars[0xa] == 1 })
	same(t, "corner", g.at, image.Pt(32, 24))
	tr.press("a", true) // within one tick
	tr.press("a", false)
	tr.frames(2)
	same(t, "changes", g.env.Vars[8], 3)
	same(t, "a was pressed", g.env.Vars[9]&1, 1)
}

func TestSelfMoveKeepsToTheSlowerOfSpeedAndAnimation(t *testing.T) {
	plan := strings.Repeat(strings.Repeat(".", 20)+" ", 2) + strings.Repeat("#", 20)
	for _, pose := range []string{"spr0 0 delay 3 move 2 0 ", "spr0 0 move 2 0 delay 3 "} {
		for speed, want := range map[int]int{0: 0, 64: 20, 128: 40, 2000: 40, -2000: -40} {
			tr := play(t, project(t, plan, fmt.Sprintf(`anim0 0 { %s loop }
				state0 :anim0 { using walker selfmove } gob0 :state0 (64,0) gob0 := (%d :0)`, pose+pose, speed)))
			tr.frames(81)
			same(t, fmt.Sprint(pose, "at ", speed), tr.gobs[0].at.X-64, want)
		}
	}
}

func TestASolidBoxGrowsFromTheFeetWhereItFits(t *testing.T) {
	tr := play(t, project(t, "###... ###... ...... ######", `
		anim0 0 { spr0 0 bbox 0 0 8 8 } anim1 = spr:0
		state0 :anim0 { using walker } state1 :anim1 { using walker } state0->state1 on done
		gob0 :state0 (0,16) gob0 := (128 :0)`))
	g := tr.gobs[0]
	tr.frames(4)
	same(t, "in the tunnel", g.size, image.Pt(8, 8))
	tr.until("it grows", func() bool { return g.size.Y == 16 })
	same(t, "box", g.Box(), image.Rect(24, 8, 40, 24))
}

// randomPlan returns a closed room with walls, floors and slopes in it, and a ledge that is free to stand on.
func randomPlan(t *rapid.T) string {
	const w, h = 16, 8
	cells := rapid.SliceOfN(rapid.SampledFrom([]byte(`......#-/\`)), w*h, w*h).Draw(t, "cells")
	var rows []string
	for y := range h {
		row := cells[y*w:][:w]
		copy(row[5:], map[int]string{2: "......", 3: "......", 4: "######"}[y])
		rows = append(rows, string(row))
	}
	return strings.Join(append(rows, strings.Repeat("#", w)), " ")
}

func TestNoGobOutrunsItsStepsOrEntersAWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		var script strings.Builder
		largest := 0
		for i := range 2 {
			fmt.Fprintf(&script, "anim%d 0 { spr0 0", i)
			for n := range number(1, 4) {
				step := number(1, 12) * (2*i - 1)
				if n > 0 {
					step = number(-12, 12)
				}
				largest = max(largest, abs(step))
				fmt.Fprintf(&script, []string{" delay %d move %d 0", " spr0 1 move %[2]d 0 delay %[1]d"}[number(0, 1)], number(0, 40), step)
			}
			using := rapid.SampledFrom([]string{"walker", "walker using gravity", "walker(over) using gravity", "gravity", "freemove"}).Draw(t, "using")
			fmt.Fprintf(&script, " loop }\nstate%d :anim%[1]d { using %s selfmove }\n", i, using)
			fmt.Fprintf(&script, "state%d->%s on fail (%d :0 %d :1)\n", i, []string{"state0", "state1", "self"}[number(0, 2)], number(-32768, 32767), number(-3000, 3000))
		}
		tr := play(t, project(t, randomPlan(t), script.String()+"gob0 :state0 (56,16)"))
		g := tr.gobs[0]
		for range 20 {
			g.env.Vars[varSpeedX] = int16(number(-32768, 32767) >> number(0, 8))
			for range number(1, 40) {
				before := g.at.X*pixel + g.fraction.X
				if tr.frames(1); abs(g.at.X*pixel+g.fraction.X-before) > largest*pixel {
					t.Fatalf("it went from %d to %d, and its largest step is %d", before/pixel, g.at.X, largest)
				}
				if tr.level.terrain.Blocks(g.Box()) {
					t.Fatalf("%v is inside a wall", g.Box())
				}
			}
		}
	})
}

func TestNoSpeedOrChangeOfSizeEntersAWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		using := rapid.SampledFrom([]string{"", "using walker", "using gravity", "using freemove"})
		tr := play(t, project(t, randomPlan(t), fmt.Sprintf(`
			anim0 0 { spr0 0 delay 5 } anim1 0 { spr0 0 bbox 0 0 %d %d delay 5 }
			state0 :anim0 { %s } state1 :anim1 { %s } state0->state1 on done state1->state0 on done
			gob0 :state0 (56,16)`, number(1, 30), number(1, 30), using.Draw(t, ""), using.Draw(t, ""))))
		g := tr.gobs[0]
		for range 100 {
			g.env.Vars[varSpeedX], g.env.Vars[varSpeedY] = int16(number(-32768, 32767)), int16(number(-32768, 32767))
			if tr.frames(1); tr.level.terrain.Blocks(g.Box()) {
				t.Fatalf("%v is inside a wall", g.Box())
			}
		}
	})
}
