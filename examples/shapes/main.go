// Shapes shows the nine shapes of kit/iso, with a hollow one that is cut open
// and a chequered one that rolls round them.
package main

import (
	"image"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/kit/iso"
)

const (
	spacing = 26 // voxels between shapes
	orbit   = 50 // voxels from the middle to the ball
	lap     = 8 * retake.TickRate
)

var shapes = []iso.Shape{
	{Kind: iso.Box, Size: iso.P(12, 12, 12), Color: gfx.RGB(204, 84, 76)},
	{Kind: iso.Sphere, Size: iso.P(16, 16, 16), Color: gfx.RGB(204, 138, 60)},
	{Kind: iso.Cylinder, Size: iso.P(14, 14, 14), Color: gfx.RGB(198, 182, 70)},
	{Kind: iso.Cone, Size: iso.P(17, 17, 18), Color: gfx.RGB(110, 178, 84)},
	{Kind: iso.Ellipsoid, Size: iso.P(20, 11, 12), Color: gfx.RGB(66, 176, 156)},
	{Kind: iso.Torus, Size: iso.P(20, 20, 5), Color: gfx.RGB(72, 146, 204)},
	{Kind: iso.Wedge, Size: iso.P(14, 12, 12), Color: gfx.RGB(112, 112, 204)},
	{Kind: iso.TaperedBox, Size: iso.P(15, 15, 14), Color: gfx.RGB(164, 100, 198)},
	{Kind: iso.CurvedPanel, Size: iso.P(18, 8, 12), Color: gfx.RGB(204, 102, 156)},
}

// place stands shape i on the floor, whose top is at z = 0.
func place(i int) iso.Vec {
	return iso.V(float64((1-i%3)*spacing), float64((1-i/3)*spacing), -float64((shapes[i].Size.Z+1)/2))
}

type gallery struct {
	scene *iso.Scene
	ball  *iso.Entity
}

func newGallery(r *retake.Run) retake.Game {
	s := iso.NewScene(r.Root())
	s.Subdivision = 8
	s.Add("floor", iso.Entity{Position: iso.V(0, 0, 1), Shape: iso.Shape{Kind: iso.Box, Size: iso.P(112, 112, 2), Color: gfx.RGB(150, 154, 166)}})
	for i, shape := range shapes {
		s.Add(shape.Kind.String(), iso.Entity{Position: place(i), Shape: shape})
	}
	bowl := iso.NewModel(iso.P(-10, -10, 0), iso.P(10, 10, 10)) // room for the lower half only
	bowl.Stamp(iso.P(0, 0, 0), iso.Shape{Kind: iso.Sphere, Size: iso.P(17, 17, 17), Color: gfx.RGB(196, 190, 170), Hollow: true})
	s.Add("hollow", iso.Entity{Position: iso.V(45, -45, -9), Model: bowl})
	ball := s.Add("checker", iso.Entity{Shape: iso.Shape{Kind: iso.Sphere, Size: iso.P(7, 7, 7), Color: gfx.RGB(204, 204, 204), Checker: true}})
	return &gallery{s, ball}
}

func (g *gallery) Update(r *retake.Run) {
	at := fmath.Dir(fmath.Tau * (0.55 + float64(r.Tick())/lap)).Scale(orbit)
	g.ball.Position = iso.V(at.X, at.Y, -4)
	if r.Tick() == lap-1 {
		r.End()
	}
}

func (g *gallery) Draw(c *gfx.Canvas, v retake.View) {
	c.Clear(gfx.RGB(36, 40, 54))
	g.scene.Draw(c, v)
}

// shots is the standard table, and a close look at each shape.
func shots() []retake.Shot {
	table := iso.Shots()
	for i, shape := range shapes {
		var aim iso.Scene
		aim.LookAt(place(i))
		label := strings.ReplaceAll(shape.Kind.String(), " ", "_")
		table = append(table, retake.Shot{Label: label, Zoom: 2, Camera: aim.Camera, Crop: image.Rect(170, 65, 310, 205)})
	}
	return table
}

var game = retake.Spec{Name: "shapes", About: "The nine isometric shapes.", New: newGallery, Modes: iso.Modes(), Shots: shots()}

func main() { cli.Main(game) }
