package retake_test

import (
	"context"
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// race ends when a runner, who takes steps of random length, has crossed the picture.
type race struct{ X int }

func (g *race) Update(r *retake.Run) {
	if g.X += r.Rand().Int(4); g.X >= 480 {
		r.End()
	}
}

func (g *race) Draw(c *gfx.Canvas, _ retake.View) {
	c.Circle(fmath.V(float64(g.X), 135), 10, gfx.RGB(255, 172, 51))
}

func Example() {
	game := retake.Spec{Name: "race", New: func(*retake.Run) retake.Game { return &race{} }}
	// A program would now call cli.Main(game). This runs seed 1 twice instead.
	source, err := capture.Open(game, capture.Config{})
	for i := 0; i < 2 && err == nil; i++ {
		err = capture.Simulate(context.Background(), source, capture.SimOptions{}, func(o capture.Outcome) error {
			fmt.Println(o.Ticks, "ticks")
			return nil
		})
	}
	// Output:
	// 322 ticks
	// 322 ticks
}
