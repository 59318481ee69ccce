package gfx_test

import (
	"fmt"
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// In a game the engine makes the canvas, and calls Begin and End round Draw.
func Example() {
	c := gfx.NewCanvas(160, 90)
	c.Begin(gfx.Camera{})
	c.Clear(gfx.RGB(135, 206, 235))
	c.Use(gfx.Layer{
		Outline: gfx.Outline{Width: 2, Color: gfx.RGB(0, 0, 0)},
		Shadow:  gfx.Shadow{Offset: image.Pt(4, 4), Color: gfx.Color{A: 128}},
	})
	c.Circle(fmath.V(80, 50), 20, gfx.RGB(253, 205, 86))
	c.Text("Hello", fmath.V(80, 8), gfx.TextOptions{Size: 12, Align: gfx.AlignCenter})
	frame := c.End()

	fmt.Println("ball   ", frame.At(80, 50))
	fmt.Println("outline", frame.At(101, 50))
	fmt.Println("shadow ", frame.At(104, 54))
	// Output:
	// ball    {253 205 86 255}
	// outline {0 0 0 255}
	// shadow  {67 103 117 255}
}
