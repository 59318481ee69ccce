package scene_test

import (
	"fmt"

	"github.com/retake-engine/retake/scene"
)

func Example() {
	root := scene.NewRoot("level", "") // in a game, this is Run.Root
	door, height := root.Add("door", "prop"), 0.0
	scene.Expose(door, "height", &height)
	door.Tween(&height, 32, 1, nil).Then(func() { fmt.Println("open") })
	for range 2 {
		root.Step(0.5, 0.5)
		fmt.Println(height)
	}
	// Output:
	// 16
	// open
	// 32
}
