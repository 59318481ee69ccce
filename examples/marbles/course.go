package main

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
)

const (
	middle  = width / 2
	tallest = 590 // px; of the sections
	rail    = 4   // px; half the thickness of ramps and blades
)

// world stands for the world itself in a joint.
var world physics.Body

// course builds the track from the top down. Every gap is either closed or wider
// than a marble, and every slope leads on.
type course struct {
	run           *retake.Run
	solid, marble physics.Tag
	top           float64   // of the section being built
	color         gfx.Color // of that section
	parts         []part
	bands         []band
}

// part is a body of the course, drawn as its shapes.
type part struct {
	body  physics.Body
	color gfx.Color
	top   float64 // of its section
}

// band is the backdrop of one section.
type band struct {
	top, bottom float64
	color       gfx.Color
}

// runParts switches off the moving parts that are not between two heights, where nobody sees or meets them.
func (k *course) runParts(top, bottom float64) {
	for _, p := range k.parts {
		if p.body.Kind() == physics.Dynamic {
			p.body.SetEnabled(p.top < bottom && p.top+tallest > top)
		}
	}
}

// A section adds its parts below k.top, and returns its height.
type section func(k *course) float64

func (k *course) add(s section) {
	k.color = gfx.HSV(float64(170+len(k.bands)*42), 0.62, 1)
	bottom := k.top + s(k)
	k.bands, k.top = append(k.bands, band{k.top, bottom, k.color}), bottom
}

// at returns a point of the section: across from its middle, and down from its top.
func (k *course) at(x, y float64) fmath.Vec { return fmath.V(middle+float64(x), k.top+float64(y)) }

// put makes a part, with shapes about its position.
func (k *course) put(kind string, def physics.BodyDef, bounce float64, shapes ...physics.Geometry) physics.Body {
	body, color := k.run.World().Add(def), k.color
	for _, g := range shapes {
		body.AddShape(physics.ShapeDef{Geometry: g, Tag: k.solid, Restitution: bounce, Friction: 0.2})
	}
	if def.Kind == physics.Dynamic {
		color = gfx.Mix(color, white, 0.6)
	}
	k.run.Root().Add(kind, kind).Attach(body)
	k.parts = append(k.parts, part{body, color, k.top})
	return body
}

func (k *course) fixed(kind string, at fmath.Vec, bounce float64, g physics.Geometry) {
	k.put(kind, physics.BodyDef{Kind: physics.Static, Position: at}, bounce, g)
}

// ramp adds a curve from one point to another, drawn toward a third.
func (k *course) ramp(from, toward, to fmath.Vec) {
	points := make([]fmath.Vec, 17)
	for i := range points {
		t := float64(i) / float64(len(points)-1)
		points[i] = from.Lerp(toward, t).Lerp(toward.Lerp(to, t), t)
	}
	k.fixed("ramp", fmath.Vec{}, 0, physics.Chain(rail, points...))
}

// cone adds two ramps from the walls to a mouth, which is half so wide.
func (k *course) cone(top, bottom, mouth float64) {
	for _, side := range [...]float64{-1, 1} {
		k.ramp(k.at(side*middle, top), k.at(side*fmath.Lerp(middle, mouth, 0.25), fmath.Lerp(top, bottom, 0.7)), k.at(side*mouth, bottom))
	}
}

func bar(reach float64, angle float64) physics.Geometry {
	end := fmath.Dir(angle).Scale(reach)
	return physics.Capsule(end.Scale(-1), end, rail)
}

func (k *course) spinner(at fmath.Vec, reach, speed float64) {
	def := physics.BodyDef{Position: at, Angle: k.run.Rand().Range(0, math.Pi), Mass: 4000}
	body := k.put("spinner", def, 0.4, bar(reach, 0), bar(reach, math.Pi/2))
	k.run.World().Hinge(world, body, at).SetMotor(speed, 3e8)
}

// trapdoor holds the marbles until the start.
func trapdoor(k *course) float64 {
	for _, side := range [...]float64{-1, 1} {
		pin := k.at(side*middle, 400) // so that it folds into the wall
		door := k.put("door", physics.BodyDef{Position: pin}, 0, physics.Capsule(fmath.Vec{}, fmath.V(-side*(middle-rail-1), 0), rail))
		hinge := k.run.World().Hinge(world, door, pin)
		hinge.SetLimits(0, 0)
		k.run.Root().After(countdown, func() {
			hinge.SetLimits(0, -side*math.Pi/2)
			hinge.SetMotor(-side*4, 1e10)
		})
	}
	return tallest
}

func pegs(k *course) float64 {
	const rows, across, down = 6, 72, 58
	for row := range rows {
		for x := -middle + row%2*across/2; x <= middle; x += across {
			at, radius := k.at(float64(x), float64(30+row*down)), 8.0
			switch x {
			case -middle + across/2, middle - across/2:
				continue // a peg so near the wall would wedge a marble
			case -middle, middle:
				radius = 15
			}
			k.fixed("peg", at, 0.6, physics.Circle(fmath.Vec{}, radius))
		}
	}
	return rows*down + 30
}

func funnel(k *course) float64 {
	k.cone(10, 170, 56)
	k.spinner(k.at(0, 255), 50, k.run.Rand().Sign()*1.8)
	return 340
}

func spinners(k *course) float64 {
	k.cone(0, 50, 130)
	for _, side := range [...]float64{-1, 1} {
		k.spinner(k.at(side*68, 142), 50, side*2)
		k.spinner(k.at(side*84, 372), 42, -side*2.6)
	}
	k.spinner(k.at(0, 265), 54, k.run.Rand().Sign()*1.6)
	return 440
}

func seesaws(k *course) float64 {
	k.cone(0, 60, 110)
	for _, p := range [...]fmath.Vec{{X: -72, Y: 125}, {X: 72, Y: 125}, {X: 0, Y: 215}, {X: -68, Y: 305}, {X: 68, Y: 305}, {X: 0, Y: 395}} {
		at := k.at(p.X, p.Y)
		plank := k.put("see-saw", physics.BodyDef{Position: at, Mass: 1400}, 0.2, bar(48, 0))
		hinge := k.run.World().Hinge(world, plank, at)
		hinge.SetLimits(-0.6, 0.6)
		hinge.SetSpring(k.run.Rand().Sign()*0.14, 0.45, 0.2) // never level, or a marble could rest on it
	}
	return 450
}

func chains(k *course) float64 {
	const links, length = 7, 18
	k.cone(0, 60, 120)
	w := k.run.World()
	for _, x := range [...]float64{-84, 0, 84} {
		last, pin := world, k.at(x, 95)
		step := fmath.Dir(math.Pi/2 + k.run.Rand().Range(-0.5, 0.5)).Scale(length)
		for range links {
			link := k.put("link", physics.BodyDef{Position: pin, Mass: 260}, 0.2, physics.Capsule(fmath.Vec{}, step, 3))
			w.Hinge(last, link, pin)
			last, pin = link, pin.Add(step)
		}
		w.Hinge(last, k.put("weight", physics.BodyDef{Position: pin}, 0.6, physics.Circle(fmath.Vec{}, 20)), pin)
	}
	k.cone(215, 330, 60)
	return 360
}

func slides(k *course) float64 {
	side := k.run.Rand().Sign()
	for i := range 2 {
		y := float64(i * 150)
		k.ramp(k.at(side*middle, y), k.at(side*110, y+95), k.at(-side*95, y+120))
		side = -side
	}
	return 330
}

func bumpers(k *course) float64 {
	k.cone(0, 50, 130)
	for _, p := range [...]fmath.Vec{{X: 0, Y: 100}, {X: -105, Y: 150}, {X: 105, Y: 150}, {X: -50, Y: 240}, {X: 50, Y: 240}, {X: -105, Y: 325}, {X: 0, Y: 335}, {X: 105, Y: 325}} {
		k.fixed("bumper", k.at(p.X, p.Y), 0.95, physics.Circle(fmath.Vec{}, 22))
	}
	return 390
}

// dam holds the leaders until the pack has caught up, or they have waited long enough.
func dam(k *course) float64 {
	const pack, wait = 20, 3.2 // marbles; seconds
	k.cone(10, 170, 62)
	w := k.run.World()
	var sliders []physics.Joint
	for _, side := range [...]float64{-1, 1} {
		gate := k.put("gate", physics.BodyDef{Position: k.at(side*36, 181), Mass: 4000}, 0, bar(31, 0))
		slider := w.Slider(world, gate, fmath.V(side, 0))
		slider.SetLimits(0, 0)
		sliders = append(sliders, slider)
	}
	pool, waited := physics.Box(fmath.R(0, k.top, width, 180)), 0.0
	keeper := k.run.Root().Add("dam", "dam")
	keeper.Every(0.1, func() {
		inside := len(w.Overlap(pool, k.marble))
		if inside > 0 {
			waited += 0.1
		}
		if inside >= pack || waited > wait {
			for _, slider := range sliders {
				slider.SetLimits(0, 62)
				slider.SetMotor(200, 1e8)
			}
			keeper.Remove()
		}
	})
	return 220
}

// straight leads to the finish line, at its foot.
func straight(k *course) float64 {
	for _, x := range [...]float64{-75, 0, 75} {
		k.fixed("peg", k.at(x, 60+math.Abs(x/2)), 0.6, physics.Circle(fmath.Vec{}, 10))
	}
	k.cone(110, 260, 54)
	return 320
}

func basin(k *course) float64 {
	k.fixed("basin", k.at(0, 10), 0, physics.Arc(fmath.Vec{}, middle, 0, math.Pi, 2*rail))
	return 330
}

// build lays the whole course, with the sections between the dams in a new order, and returns the finish line's height.
func (k *course) build() (finish float64) {
	mixed := []section{spinners, seesaws, chains, bumpers, slides, funnel}
	k.run.Rand().Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
	for _, s := range [...]section{trapdoor, pegs, mixed[0], mixed[1], dam, mixed[2], mixed[3], mixed[4], dam, mixed[5], pegs, straight} {
		k.add(s)
	}
	finish = k.top
	k.add(basin)
	for _, x := range [...]float64{0, width} {
		k.color = edge
		k.fixed("wall", fmath.V(x, 0), 0, physics.Capsule(fmath.Vec{}, fmath.V(0, k.top), rail))
	}
	return finish
}
