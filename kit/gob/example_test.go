package gob_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/kit/gob"
)

// This controller flies toward the hero, and reports once it is there. The level
// says "using chase(128)", and "state1->self on event0 lose".
func Example() {
	chase := func(args string) (gob.Controller, error) {
		speed, err := strconv.ParseInt(args, 10, 16)
		if err != nil {
			return nil, errors.New("give a speed, as in chase(128)")
		}
		return func(g *gob.Gob) gob.Result {
			hero := g.Hero()
			switch {
			case hero == nil:
				return gob.Fail
			case hero.Box().Overlaps(g.Box()):
				return gob.Report
			case hero.Box().Min.X < g.Box().Min.X:
				g.SetVar(0, int16(-speed))
			default:
				g.SetVar(0, int16(speed))
			}
			return gob.Continue
		}, nil
	}
	game := gob.Spec(gob.Options{
		Files: os.DirFS("testdata"), Level: "chase.cmd",
		Controllers: map[string]func(string) (gob.Controller, error){"chase": chase},
	})

	// A program would call cli.Main(game).
	source, err := capture.Open(game, capture.Config{})
	if err != nil {
		log.Fatal(err)
	}
	err = capture.Simulate(context.Background(), source, capture.SimOptions{}, func(run capture.Outcome) error {
		fmt.Println(run.Verdict, "after", run.Ticks, "ticks")
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: lost after 260 ticks
}
