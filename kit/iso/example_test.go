package iso_test

import (
	"fmt"
	"image"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/kit/iso"
	"github.com/retake-engine/retake/scene"
)

func Example() {
	world := iso.NewScene(scene.NewRoot("example", "")) // in a game: iso.NewScene(r.Root())
	world.Zoom = 4
	world.Add("floor", iso.Entity{Shape: iso.Shape{Kind: iso.Box, Size: iso.P(15, 15, 1), Color: gfx.RGB(90, 150, 80)}})
	world.Add("tower", iso.Entity{Position: iso.V(0, 0, -3), Shape: iso.Shape{Kind: iso.Cylinder, Size: iso.P(5, 5, 5)}})

	view := retake.View{Size: image.Pt(480, 270)}
	world.Draw(gfx.NewCanvas(480, 270), view)

	hit, _ := world.Pick(fmath.V(240, 91), view)
	fmt.Println(hit.Entity.Node().Name, hit.Voxel, hit.Normal)
	// Output: tower {0 0 -5} {0 0 -1}
}
