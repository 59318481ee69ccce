package platformer

import (
	"image"
	"math"
)

// bump is a set of things that stopped a move.
type bump uint8

const (
	bumpWall bump = 1 << iota
	bumpLedge
	bumpFloor
	bumpCeiling
	bumpStuck // every axis that had somewhere to go was stopped
)

// move carries the gob by its speeds, or by its animation's step. It goes one
// pixel at a time, so no speed can take it into a wall or through one.
func (g *Gob) move() bump {
	gait := g.state.gait
	g.waiting = false
	standing := gait&walks != 0 && g.stage.level.terrain.Holds(g.Box())
	if standing && (gait&falls == 0 || g.env.Vars[varSpeedY] >= 0) {
		g.env.Vars[varSpeedY], g.fraction.Y = 0, 0
		bumps := advance(&g.fraction.X, g.travel().X, g.walk)
		if gait&overLedges != 0 && !g.stage.level.terrain.Holds(g.Box()) {
			bumps |= bumpLedge
		}
		return bumps
	}
	if gait&(walks|falls) == walks {
		return bumpLedge
	}
	by := g.travel()
	across, down := advance(&g.fraction.X, by.X, g.slide), advance(&g.fraction.Y, by.Y, g.sink)
	if across|down != 0 && (across != 0 || by.X == 0) && (down != 0 || by.Y == 0) {
		return across | down | bumpStuck
	}
	return across | down
}

// advance goes a distance, in 256ths of a pixel, along one axis. Step tries one
// pixel one way, and makes that move if told to. A part of a pixel is only
// kept if the whole pixel is free, so a gob that is stopped lies flush.
func advance(fraction *int, distance int, step func(way int, commit bool) bump) bump {
	total := *fraction + distance
	*fraction = 0
	for range abs(total >> fractionBits) {
		if b := step(sign(distance), true); b != 0 {
			return b
		}
	}
	if distance > 0 && total&(pixel-1) != 0 {
		if b := step(1, false); b != 0 {
			return b
		}
	}
	*fraction = total & (pixel - 1)
	return 0
}

// beside returns the box one pixel to a side, and up a slope by as much as
// climb. Only the side that leads is tested, which lets a gob out of a wall that it was put in.
func (g *Gob) beside(way, climb int) (box image.Rectangle, free bool) {
	ground := g.stage.level.terrain
	box = g.Box().Add(image.Pt(way, 0))
	if !ground.Blocks(front(box, way)) {
		return box, true
	}
	foot := front(box, way)
	if ground.At(image.Pt(foot.Min.X, foot.Max.Y-1)).IsSlope() {
		for range climb {
			if box = box.Sub(image.Pt(0, 1)); !ground.Blocks(box) {
				return box, true
			}
		}
	}
	return box, false
}

// front returns the column of a box's pixels that leads when it goes one way.
func front(box image.Rectangle, way int) image.Rectangle {
	if way > 0 {
		box.Min.X = box.Max.X - 1
	} else {
		box.Max.X = box.Min.X + 1
	}
	return box
}

func (g *Gob) slide(way int, commit bool) bump {
	climb := 0
	if g.state.gait&falls != 0 {
		climb = g.stage.level.terrain.Climb()
	}
	box, free := g.beside(way, climb)
	if !free {
		return bumpWall
	}
	if commit {
		g.at = box.Min
	}
	return 0
}

func (g *Gob) sink(way int, commit bool) bump {
	ground, box := g.stage.level.terrain, g.Box()
	if way > 0 && ground.Holds(box) {
		return bumpFloor
	}
	if way < 0 && ground.Blocks(image.Rect(box.Min.X, box.Min.Y-1, box.Max.X, box.Min.Y)) {
		return bumpCeiling
	}
	if commit {
		g.at.Y += way
	}
	return 0
}

func (g *Gob) walk(way int, commit bool) bump {
	ground := g.stage.level.terrain
	box, free := g.beside(way, ground.Climb())
	if !free {
		return bumpWall
	}
	depth, held := ground.Drop(box, ground.Climb())
	box = box.Add(image.Pt(0, depth))
	// One that already hangs over the edge, as after a landing, may go on until nothing holds it.
	if g.state.gait&overLedges == 0 && (!held || !g.sureFooted(box, way) && g.sureFooted(g.Box(), way)) {
		return bumpLedge
	}
	if commit {
		g.at = box.Min
	}
	return 0
}

// sureFooted reports whether there is ground under the front of a box. On the way down a slope, it may be lower.
func (g *Gob) sureFooted(box image.Rectangle, way int) bool {
	ground, depth := g.stage.level.terrain, 0
	if ground.OnSlope(box) {
		depth = box.Dx() * ground.Climb()
	}
	_, held := ground.Drop(front(box, way), depth)
	return held
}

// travel returns how far the gob wants to go in this frame, in 256ths of a pixel.
//
// Under selfmove, an axis on which the animation has steps saves up its speed as
// credit, and moves only when a step is due and paid for. So the gob goes by
// one step at most, however long it has waited.
func (g *Gob) travel() image.Point {
	vars := &g.env.Vars
	by := image.Pt(int(vars[varSpeedX]), int(vars[varSpeedY]))
	if !g.state.SelfMove || g.anim.stride == (image.Point{}) {
		return by
	}
	x := stepper{&vars[varOwedX], by.X, g.anim.stride.X, g.anim.drift.X, g.pose().Step.X}
	y := stepper{&vars[varOwedY], by.Y, g.anim.stride.Y, g.anim.drift.Y, g.pose().Step.Y}
	// With no v1 to pay for them, steps up and down are free, so that a flyer can bob.
	bobs := by.Y == 0
	x.save()
	y.save()
	due := g.keyIsOver() && !g.ended
	g.waiting = due && (!x.affordable() || !bobs && !y.affordable())
	now := due && !g.waiting
	if bobs && now {
		return image.Pt(x.spend(now), y.step*pixel)
	}
	return image.Pt(x.spend(now), y.spend(now))
}

// stepper is one axis of a selfmove gob.
type stepper struct {
	credit                     *int16
	speed, stride, drift, step int
}

func (s stepper) save() {
	credit := int(*s.credit)
	if sign(credit) != sign(s.speed) {
		credit = 0
	}
	limit := min(s.stride*pixel+abs(s.speed), math.MaxInt16)
	if s.stride > 0 {
		*s.credit = int16(min(max(credit+s.speed, -limit), limit))
	}
}

func (s stepper) affordable() bool { return abs(int(*s.credit)) >= abs(s.step)*pixel }

// spend returns the distance for this frame. The speed decides the way, so steps that point against it are mirrored.
func (s stepper) spend(now bool) int {
	if s.stride == 0 {
		return s.speed
	}
	if !now {
		return 0
	}
	*s.credit -= int16(sign(s.speed) * abs(s.step) * pixel)
	if s.speed*s.drift < 0 {
		return -s.step * pixel
	}
	return s.step * pixel
}
