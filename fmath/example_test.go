package fmath_test

import (
	"fmt"

	"github.com/retake-engine/retake/fmath"
)

func Example() {
	position, velocity := fmath.V(10, 20), fmath.Dir(fmath.Tau/4).Scale(60)
	position = position.Add(velocity.Scale(0.5))
	fmt.Printf("%.1f, %.1f\n", position.X, position.Y)
	// Output: 10.0, 50.0
}
