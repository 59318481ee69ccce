package verify_test

import (
	"os"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
)

var leaked int

// faults are things that a game might do at tick 40.
var faults = map[string]func(*testgame.Game, *retake.Run){
	"none": func(*testgame.Game, *retake.Run) {},
	"map": func(g *testgame.Game, _ *retake.Run) {
		for n := range map[int]bool{1: true, 2: true, 3: true, 4: true, 5: true, 6: true} {
			g.State = g.State*7 + n
		}
	},
	"clock":    func(g *testgame.Game, _ *retake.Run) { g.State += int(time.Now().UnixNano() % 1e9) },
	"global":   func(g *testgame.Game, _ *retake.Run) { leaked++; g.State += leaked },
	"cosmetic": func(g *testgame.Game, r *retake.Run) { r.Cosmetic(func(*retake.Cosmetics) { g.State++ }) },
	"panic":    func(*testgame.Game, *retake.Run) { panic("boom") },
}

var drawFaults = map[string]func(*testgame.Game, *gfx.Canvas){
	"draw": func(g *testgame.Game, _ *gfx.Canvas) {
		if g.State >= 42 {
			g.State++
		}
	},
	"flicker": func(_ *testgame.Game, c *gfx.Canvas) {
		leaked++
		c.Rect(fmath.R(float64(leaked%2), 0, 1, 1), gfx.RGB(0, 0, 255))
	},
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"game": func() {
		name := os.Getenv("FAULT")
		cli.Main(testgame.Spec(func(g *testgame.Game, r *retake.Run) {
			if g.State++; r.Tick() == 40 && faults[name] != nil {
				faults[name](g, r)
			}
			if r.Tick() == 99 && os.Getenv("ENDLESS") == "" {
				r.End()
			}
		}, drawFaults[name]))
	}})
}

func TestEachFaultIsFoundAndNamed(t *testing.T) {
	testenv.Heavy(t)
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}
