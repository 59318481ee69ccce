package platformer

import (
	"image"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/kit/gob/art"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
	"github.com/retake-engine/retake/scene"
)

// A position or a speed has this many bits of fraction.
const (
	fractionBits = 8
	pixel        = 1 << fractionBits
)

// Gob is one actor in one run. It has no exported field, because gob.Gob shares its layout.
type Gob struct {
	stage   *Stage
	start   *placement
	node    *scene.Node
	state   *state
	env     gobscript.Env
	palette int
	edits   *gobEdits // nil unless its start was edited

	// at is the top left corner of the solid box, and fraction the 256ths of a pixel beyond it.
	at, fraction image.Point
	size         image.Point

	playback
	leaving bool // it plays a last animation, and is then gone
	dropped bool // an edit has moved it, so it has yet to find its floor
	touches []touch
	touched []uint64 // the keys of this frame's touches
}

// playback is how far a gob is in an animation.
type playback struct {
	anim      *anim
	key       int
	age       int  // how many frames the key has been shown
	waiting   bool // for the credit to take the key's step
	ended     bool
	interlude bool // the animation is a transition's, and the state's own follows
}

// Var returns a pointer to variable i, from 0 to 15.
func (g *Gob) Var(i int) *int16 { return &g.env.Vars[i] }

// Box returns the solid box, in pixels.
func (g *Gob) Box() image.Rectangle { return image.Rectangle{Min: g.at, Max: g.at.Add(g.size)} }

// Tile returns the type of the cell at a pixel.
func (g *Gob) Tile(p image.Point) terrain.Type { return g.stage.level.terrain.At(p) }

// Rand returns the rules' random stream.
func (g *Gob) Rand() *fmath.Rand { return g.stage.run.Rand() }

// Hero returns the first hero that is left, or nil.
func (g *Gob) Hero() *Gob { return g.stage.hero }

func (g *Gob) pose() *art.Key { return &g.anim.Keys[g.key] }

// think runs one frame, up to the collisions.
func (g *Gob) think() {
	if g.leaving {
		g.animate()
		return
	}
	g.fit()
	if g.dropped && g.state.gait&walks != 0 {
		g.at.Y += g.stage.level.settle(g.Box())
	}
	g.dropped = false
	var raised events
	var failsOn bump
	for i, c := range g.state.controllers {
		if failsOn |= c.failsOn; c.Think == nil {
			continue
		}
		switch c.Think(g) {
		case Report:
			raised |= only(gobscript.Report + gobscript.Event(i))
		case Fail:
			raised |= only(gobscript.Fail)
		}
	}
	bumps := g.move()
	if bumps&failsOn != 0 {
		raised |= only(gobscript.Fail)
	}
	g.env.Senses[gobscript.Wall] = gobscript.Truth(bumps&bumpWall != 0)
	g.env.Senses[gobscript.Ledge] = gobscript.Truth(bumps&bumpLedge != 0)
	g.env.Senses[gobscript.Ceiling] = gobscript.Truth(bumps&bumpCeiling != 0)
	// A transition sees the speed of the impact, and may turn it into a bounce.
	impact, stops := g.env.Vars[varSpeedY], g.state.gait&falls != 0 && bumps&(bumpFloor|bumpCeiling) != 0
	if g.react(raised); stops && g.env.Vars[varSpeedY] == impact {
		g.env.Vars[varSpeedY] = 0
	}
	if g.at.Y >= g.stage.level.terrain.Pixels().Y {
		g.node.Remove()
	} else if g.node.Alive() {
		g.animate()
	}
}

// react takes the first transition, in the script's order, that waits for one of the events and holds.
func (g *Gob) react(raised events) *transition {
	if raised&g.state.listens == 0 {
		return nil
	}
	g.sense()
	var taken *transition
	for _, t := range g.state.transitions {
		if raised&only(t.On) != 0 && t.Predicate.Run(&g.env) {
			taken = t
			g.take(t)
			break
		}
	}
	if g.env.Marked {
		g.env.Marked = false
		g.stage.run.Event("breakpoint", g.node)
	}
	return taken
}

func (g *Gob) sense() {
	ground := g.stage.level.terrain
	inside := ground.At(g.at.Add(g.size.Div(2)))
	g.env.Senses[gobscript.Floor] = gobscript.Truth(ground.Holds(g.Box()))
	g.env.Senses[gobscript.Water] = gobscript.Truth(inside == terrain.Water)
	g.env.Senses[gobscript.Rope] = gobscript.Truth(inside == terrain.Rope)
	g.env.Senses[gobscript.Pressed] = g.stage.pressed
}

func (g *Gob) take(t *transition) {
	run := g.stage.run
	if t.to != nil {
		g.enter(t.to)
	}
	if t.anim != nil {
		g.play(t.anim, true)
	}
	t.Action.Run(&g.env)
	g.fit()
	run.Event("transition", g.node)
	for i, c := range t.Creates {
		g.create(t.created[i], c)
	}
	if t.sound != nil {
		run.Audio().Play(t.sound, audio.Options{})
	}
	if t.To.Number == gobscript.Nil {
		if g.leaving = true; t.anim == nil {
			g.node.Remove()
		}
	}
	if t.Win {
		g.stage.end(won)
	} else if t.Lose {
		g.stage.end(lost)
	}
}

// create starts a gob that no script has a line for. It first moves in the next frame.
func (g *Gob) create(in *state, c gobscript.Create) {
	s := g.stage
	if len(s.gobs) >= gobscript.MaxGobs {
		s.run.Fail(c.State.Errorf("this would pass the limit of %d gobs at once; have those that are created go to nil in time", gobscript.MaxGobs))
		return
	}
	p := &placement{level: s.level, state: in, palette: g.palette, env: gobscript.Env{Vars: g.env.Vars}}
	p.Ref = gobscript.Ref{Pos: c.State.Pos, Number: gobscript.MaxGobs + s.created, Text: "a created gob"}
	p.Position, p.env.Vars[varOwedX], p.env.Vars[varOwedY] = g.at.Add(c.Offset), 0, 0
	c.Action.Run(&p.env)
	s.created++
	created := s.add(p)
	created.dropped = true
	s.run.Event("create", created.node)
}

// isCreated reports whether another gob made it.
func (g *Gob) isCreated() bool { return g.start.Number >= gobscript.MaxGobs }

func (g *Gob) enter(s *state) {
	g.state, g.node.Name = s, s.name
	g.play(s.anim, false)
}

// play starts an animation. Credit that was saved for the steps of the last one is dropped.
func (g *Gob) play(a *anim, interlude bool) {
	g.playback = playback{anim: a, interlude: interlude}
	g.env.Vars[varOwedX], g.env.Vars[varOwedY] = 0, 0
}

func (g *Gob) keyIsOver() bool { return g.age >= g.pose().Frames }

func (g *Gob) animate() {
	switch {
	case g.waiting || g.ended:
		return
	case !g.keyIsOver():
	case g.key+1 < len(g.anim.Keys) || g.anim.Loops:
		g.key, g.age = (g.key+1)%len(g.anim.Keys), 0
	case g.leaving:
		g.node.Remove()
	case g.interlude:
		g.play(g.state.anim, false)
		g.fit()
	default:
		g.ended = true
		g.react(only(gobscript.Done))
	}
	g.age++
}

// maxNudge is how many pixels a gob is pushed aside to make room for a larger solid box.
const maxNudge = 16

// fit gives the gob its animation's solid box, with its feet where they were.
// Where that box does not fit, the gob keeps the old one for now.
func (g *Gob) fit() {
	size := g.stage.solid(g.anim).Size()
	if size == g.size {
		return
	}
	ground, old := g.stage.level.terrain, g.Box()
	box := image.Rectangle{Max: size}.Add(g.footing(size))
	for distance := range maxNudge + 1 {
		for _, way := range [...]image.Point{{0, -1}, {1, 0}, {-1, 0}, {0, 1}} {
			nudged := box.Add(way.Mul(distance))
			if !nudged.Overlaps(old) || ground.Blocks(nudged) && !ground.Blocks(old) {
				continue
			}
			if ground.Holds(old) { // a narrower box stands lower on a slope
				depth, _ := ground.Drop(nudged, min(abs(old.Dx()-size.X)*ground.Climb(), maxNudge))
				nudged.Min.Y += depth
			}
			g.at, g.size, g.fraction = nudged.Min, size, image.Point{}
			return
		}
	}
}

// footing returns the corner of a box of that size whose feet are where the gob's are.
func (g *Gob) footing(size image.Point) image.Point {
	return g.at.Add(image.Pt(g.size.X/2-size.X/2, g.size.Y-size.Y))
}

// canvas returns where the top left corner of the animation's canvas lies in the level.
func (g *Gob) canvas() image.Point {
	solid := g.stage.solid(g.anim)
	return g.footing(solid.Size()).Sub(solid.Min)
}
