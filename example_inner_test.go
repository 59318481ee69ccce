package retake_test

import (
	"context"
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/gfx"
)

func newRace(*retake.Run) retake.Game { return &race{} }

// show plays a race, and then its last second again at a quarter of the speed.
type show struct {
	run  *retake.Inner
	rate float64
}

func (s *show) Update(r *retake.Run) {
	race := retake.InnerOptions{Name: "race", Seed: 7, New: newRace}
	switch {
	case s.run == nil:
		s.run, s.rate = r.Inner(race), 1
	case s.run.Ended() && s.rate == 1:
		finish := s.run.Outcome().Ticks
		s.run.Close()
		s.run, s.rate = r.Inner(race), 0.25
		s.run.Skip(finish - retake.TickRate)
	case s.run.Ended():
		r.End()
	}
	s.run.Step(s.rate)
}

func (s *show) Draw(c *gfx.Canvas, v retake.View) {
	if s.run != nil {
		c.Use(gfx.Layer{Order: -1, Screen: true}) // below this run's own nodes
		s.run.Draw(c, v)
	}
}

func ExampleRun_Inner() {
	spec := retake.Spec{Name: "show", New: func(*retake.Run) retake.Game { return &show{} }}
	source, err := capture.Open(spec, capture.Config{})
	if err == nil {
		err = capture.Simulate(context.Background(), source, capture.SimOptions{}, func(o capture.Outcome) error {
			fmt.Println(o.Ticks/retake.TickRate, "seconds")
			return nil
		})
	}
	fmt.Println(err)
	// Output:
	// 6 seconds
	// <nil>
}

func (g *game) Glide(numbers func(...*float64)) { numbers(&g.shot.X, &g.shot.Y) }
