package platformer

import (
	"image"
	"slices"

	"github.com/retake-engine/retake/internal/format/gobscript"
)

// review warns of what is legal, and yet probably a mistake.
func (k *linker) review() {
	for _, set := range k.spriteSets {
		k.Warnings = append(k.Warnings, set.Warnings...)
	}
	var starts []*state
	for _, p := range k.placements {
		starts = append(starts, p.state)
		k.reviewPlacement(p)
	}
	from := "any gob of the level; add a transition to it, or remove it"
	if len(starts) == 0 {
		from = "the file's first state; add a transition to it, unless a level starts a gob there"
		for _, m := range k.machines {
			if len(m.own) > 0 {
				starts = append(starts, m.own[0])
			}
		}
	}
	_, reached := reach(starts...)
	for _, m := range k.machines {
		for _, s := range m.own {
			if !reached[s] {
				k.warn(s.Pos, "%s cannot be reached from %s", s.Text, from)
			}
		}
	}
}

func (k *linker) reviewPlacement(p *placement) {
	box := image.Rectangle{Max: p.state.anim.Solid.Size()}.Add(p.Position)
	switch {
	case !box.In(image.Rectangle{Max: k.bounds}):
		k.warn(p.Pos, "%s, whose solid box is %v, is outside the level, which is %dx%d", p.Text, box, k.bounds.X, k.bounds.Y)
	case k.terrain.Blocks(box):
		k.warn(p.Pos, "%s starts inside a wall; its solid box is %v", p.Text, box)
	case p.state.gait&(walks|overLedges|falls) == walks && !k.terrain.Holds(box):
		k.warn(p.Pos, "%s walks, and has no floor under its solid box %v, so it fails at once", p.Text, box)
	}
	k.reviewSpeed(p.Pos, p.state, int(p.env.Vars[varSpeedX]))
}

func (k *linker) reviewSpeed(at gobscript.Pos, s *state, speed int) {
	if s.gait&walks != 0 && sign(speed)*sign(s.anim.drift.X) < 0 {
		ways := map[int]string{-1: "left", 1: "right"}
		k.warn(at, "speed and animation point opposite ways: v0 is %d, to the %s, and %s of %s steps to the %s",
			speed, ways[sign(speed)], s.Anim.Text, s.Text, ways[-sign(speed)])
	}
}

func (k *linker) reviewTransition(t *transition, sources []*state) {
	if speed, constant := t.Action.Sets(varSpeedX); constant && t.to != nil {
		k.reviewSpeed(t.Pos, t.to, int(speed))
	} else if constant && t.To.Number == gobscript.Self {
		k.reviewSpeed(t.Pos, sources[0], int(speed))
	}
	if slices.ContainsFunc(sources, func(s *state) bool { return s.canRaise(t.On) }) {
		return
	}
	const never = "this never happens: %s has no %s %d"
	switch name := sources[0].Text; {
	case t.On >= gobscript.Found:
		k.warn(t.OnPos, never, name, "test", t.On-gobscript.Found)
	case t.On >= gobscript.Hit:
		k.warn(t.OnPos, never, name, "area", t.On-gobscript.Hit)
	default:
		k.warn(t.OnPos, never+"; they count from 0", name, "controller", t.On-gobscript.Report)
	}
}

func (s *state) canRaise(e gobscript.Event) bool {
	if e >= gobscript.Hit {
		// Without its sheet, there is no telling what slices an animation has.
		return s.meetings()&only(e) != 0 || s.anim.blank && s.anim.def.Ops == nil
	}
	return e < gobscript.Report || int(e-gobscript.Report) < len(s.controllers)
}
