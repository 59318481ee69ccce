package physics_test

import (
	"fmt"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/physics"
)

// A ball falls on a floor and bounces, half as fast each time.
func Example() {
	w := physics.NewWorld()
	w.Gravity = fmath.V(0, 400)
	ball, floor := w.Tag("ball"), w.Tag("floor")
	w.Collide(ball, floor)

	w.Add(physics.BodyDef{Kind: physics.Static}).
		AddShape(physics.ShapeDef{Geometry: physics.Box(fmath.R(0, 210, 200, 20)), Tag: floor})
	w.Add(physics.BodyDef{Position: fmath.V(100, 0)}).
		AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, 10), Tag: ball, Restitution: 0.5})

	for range 320 {
		w.Step(1.0 / 120)
		for _, c := range w.Contacts() {
			if c, ok := c.Between(ball, floor); ok && c.Begin {
				fmt.Printf("hit at %.0f, at %.0f px/s\n", c.Point, c.Speed)
			}
		}
	}
	// Output:
	// hit at {100 210}, at 400 px/s
	// hit at {100 210}, at 200 px/s
	// hit at {100 210}, at 100 px/s
}

func ExampleWorld_RayCast() {
	w := physics.NewWorld()
	wall := w.Tag("wall")
	w.Add(physics.BodyDef{Kind: physics.Static, Owner: 7}).
		AddShape(physics.ShapeDef{Geometry: physics.Box(fmath.R(50, 0, 10, 100)), Tag: wall})

	if hit, ok := w.RayCast(fmath.V(0, 20), fmath.V(200, 20), wall); ok {
		fmt.Println(hit.Shape.Body().Owner(), hit.Point, hit.Fraction)
	}
	// Output: 7 {50 20} 0.25
}
