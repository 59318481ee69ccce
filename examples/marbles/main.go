// Marbles is a short lesson in joints: marbles fall on a wheel with a motor, a see-saw, a chain and a sprung tray.
//
//	go run ./examples/marbles play
//
// For a marble race, see ebb's --goal race.
package main

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
)

const width, height, radius, seconds = 320, 240, 6, 12

var game = retake.Spec{
	Name: "marbles", About: "marbles on four kinds of joint",
	Width: width, Height: height, Smooth: true,
	New:   newToy,
	Shots: []retake.Shot{{Label: "joints", Tick: 400}},
}

func main() { cli.Main(game) }

type toy struct {
	bars, marbles []physics.Body
	rope          physics.Joint
	solid         physics.Tag
}

func newToy(r *retake.Run) retake.Game {
	w := r.World()
	t := &toy{solid: w.Tag("solid")}
	w.Gravity = fmath.V(0, 300)
	w.Collide(t.solid, t.solid)
	add := func(x, y, half float64) physics.Body {
		b := w.Add(physics.BodyDef{Position: fmath.V(x, y)})
		b.AddShape(physics.ShapeDef{Geometry: physics.Capsule(fmath.V(-half, 0), fmath.V(half, 0), 3), Tag: t.solid})
		t.bars = append(t.bars, b)
		return b
	}
	var world physics.Body // in a joint, the zero Body is the world itself

	wheel := add(110, 60, 34)
	w.Hinge(world, wheel, wheel.Position()).SetMotor(2, 1e8)

	seesaw := add(210, 85, 44)
	w.Hinge(world, seesaw, seesaw.Position()).SetLimits(-0.4, 0.4)

	// A chain is hinges from each link to the next. This one hangs from both ends.
	last := world
	for x := 30.0; x < 150; x += 20 {
		link := add(x+10, 150, 10)
		w.Hinge(last, link, fmath.V(x, 150))
		last = link
	}
	t.rope = w.Rope(world, last, fmath.V(150, 130), fmath.V(150, 150), 45)

	tray := add(230, 170, 40)
	w.Slider(world, tray, fmath.V(0, 1)).SetSpring(0, 1, 0.2)
	return t
}

func (t *toy) Update(r *retake.Run) {
	if r.Tick()%15 == 0 {
		b := r.World().Add(physics.BodyDef{Position: fmath.V(r.Rand().Range(70, 250), -radius)})
		b.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, radius), Tag: t.solid, Restitution: 0.3})
		t.marbles = append(t.marbles, b)
	}
	if r.Tick() == seconds*retake.TickRate {
		r.End()
	}
}

func (t *toy) Draw(c *gfx.Canvas, _ retake.View) {
	c.Clear(gfx.RGB(28, 26, 48))
	for _, b := range t.bars {
		retake.DrawBody(c, b, gfx.RGB(230, 226, 214))
	}
	hook, end := t.rope.Anchors()
	c.Line(hook, end, 1, gfx.RGB(190, 150, 100))
	for i, b := range t.marbles {
		retake.DrawBody(c, b, gfx.HSV(float64(37*i), 0.6, 1))
	}
}
