package platformer

import (
	"fmt"
	"image"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/format/gobscript"
)

func TestGridAgreesWithTryingEveryPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		var c contacts
		owners := make([]Gob, 8)
		for range number(0, 60) {
			side := []int{20, 70, 600}[number(0, 2)]
			r := image.Rect(0, 0, number(1, side), number(1, side)).Add(image.Pt(number(-100, 100), number(-100, 100)))
			c.add(&owners[number(0, 7)], gobscript.Box{Test: number(0, 1) == 0, Rect: r, Mask: uint16(number(0, 7))})
		}
		got, want := map[[2]*ownedBox]int{}, map[[2]*ownedBox]int{}
		c.meet(func(test, area *ownedBox) { got[[2]*ownedBox{test, area}]++ })
		for i := range c.tests {
			c.meetEach(&c.tests[i], func(test, area *ownedBox) { want[[2]*ownedBox{test, area}]++ })
		}
		if !maps.Equal(got, want) {
			t.Fatalf("the grid finds %d pairs, and there are %d", len(got), len(want))
		}
	})
}

func TestATouchWaitsForItsPredicateAndIsThenSpent(t *testing.T) {
	tr := play(t, project(t, shelf, `anim0 = spr:0
		state0 :anim0 { test 3 (0,0)-(16,16) 0010 area 0 (0,0)-(16,16) 0010 }
		state1 :anim0 { area 1 (0,0)-(16,16) 0030 }
		state0->self on found3 [v9] (v8 ++ :8)
		state0->nil on hit0
		state1->self on hit1 (v8 ++ :8)
		gob0 :state0 (20,0) gob1 :state1 (35,0)`))
	a, b := tr.gobs[0], tr.gobs[1]
	counts := func(frames int) [2]int16 { tr.frames(frames); return [2]int16{a.env.Vars[8], b.env.Vars[8]} }
	same(t, "at first", counts(5), [2]int16{0, 1})
	tr.edit(a, "v9", "1")
	same(t, "once the predicate holds", counts(5), [2]int16{1, 1})
	tr.edit(b, "position.x", "36")
	same(t, "edge to edge", counts(5), [2]int16{1, 1})
	tr.edit(b, "position.x", "35")
	same(t, "a second touch", counts(5), [2]int16{2, 2})
	same(t, "overlap events", tr.count("overlap"), 4)
	same(t, "a gob does not meet itself", a.node.Alive(), true)
}

// BenchmarkGobs plays a frame of pacers that turn at walls and on meeting, ten to a shelf.
// The time for 1,000 should be at most 15 times that for 100.
func BenchmarkGobs(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			const perShelf, width = 10, 64
			air := strings.Repeat(".", width) + " "
			script := `input "blador.cmd" import state 0..1` + "\n"
			for i := range count {
				script += fmt.Sprintf("gob%d :state0 (%d,%d) gob%[1]d := (%[4]d ~ :0)\n", i, i%perShelf*48+i/perShelf%10, i/perShelf*24, 100+i%7*20)
			}
			plan := strings.Repeat(air+air+strings.Repeat("#", width)+" ", count/perShelf)
			level, err := Load(project(b, plan, script, "blador.cmd", strings.ReplaceAll(pacer, "(2,4)-(8,14) 0001", "(2,0)-(8,14) 0002")), "level.cmd", Options{})
			if err != nil {
				b.Fatal(err)
			}
			tr := start(b, level, loop.Mode{Bare: true})
			tr.frames(600)
			b.ReportAllocs()
			for b.Loop() {
				tr.frames(1)
			}
		})
	}
}
