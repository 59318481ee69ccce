package platformer

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/format/gobscript"
)

// makeEditable lets an editor add gobs, and save its edits in the level's files.
func (s *Stage) makeEditable() {
	e := property.Editing{Script: script{s}, Check: func(name, value string) (err error) {
		if name == property.AddOrder {
			_, err = s.newPlacement(value)
		}
		return err
	}}
	property.Declare(&e.Orders, property.AddOrder, func() string { return "" }, func(order string) {
		if p, err := s.newPlacement(order); err == nil {
			g := s.add(p)
			g.edit("").added = order
			if s.findHero(); p.Hero && (s.focus == nil || !s.focus.node.Alive()) {
				s.focus = g
			}
		}
	})
	property.SetEditing(s.run.Root(), e)
}

// newPlacement reads "STATE X Y", where the point is the middle of the solid box.
func (s *Stage) newPlacement(order string) (*placement, error) {
	var name string
	var at image.Point
	if _, err := fmt.Sscan(order, &name, &at.X, &at.Y); err != nil || !at.In(image.Rect(-farthest/2, -farthest/2, farthest/2, farthest/2)) {
		return nil, errors.New("give a state and a place in the level, such as: state3 120 64")
	}
	l, top := s.level, s.level.machines[0]
	number, ok := gobscript.StateNumber(name)
	if !ok || top.states[number] == nil {
		return nil, fmt.Errorf("the level has no state %.40q; pieces lists those that it has", name)
	}
	p := l.model(top.states[number])
	for _, g := range s.everyGob {
		if g.start.level == l {
			p.Number = max(p.Number, g.start.Number+1)
		}
	}
	if p.Number >= gobscript.MaxGobs {
		return nil, fmt.Errorf("the level is at the limit of %d gobs", gobscript.MaxGobs)
	}
	size := s.solid(p.state.anim).Size()
	p.Text, p.State.Number, p.Position = fmt.Sprint("gob", p.Number), number, at.Sub(size.Div(2))
	if p.state.gait&walks != 0 {
		p.Position.Y += l.settle(image.Rectangle{Max: size}.Add(p.Position))
	}
	p.written = p.Position
	return p, nil
}

// model returns a new gob, as yet with no number or place. It takes after the level's first in that state. Failing that, it
// is cast like the first from the same file or is a hero if it reads the buttons, and has the speed that a transition to the state gives.
func (l *Level) model(st *state) *placement {
	p, top := &placement{level: l, state: st}, l.machines[0]
	twin := slices.IndexFunc(l.placements, func(q *placement) bool { return q.state == st })
	kin := slices.IndexFunc(l.placements, func(q *placement) bool { return q.state.machine == st.machine && st.machine != top })
	switch {
	case twin >= 0:
		*p = *l.placements[twin]
	case kin >= 0:
		p.Hero, p.Evil = l.placements[kin].Hero, l.placements[kin].Evil
	case l.rules >= 2:
		p.Hero = slices.ContainsFunc(st.Using, func(u gobscript.Using) bool { return asset.Fold(u.Name) == "dpad" })
	}
	for _, t := range slices.Backward(st.machine.transitions) {
		if speed, constant := t.Action.Sets(varSpeedX); constant && t.to == st && twin < 0 && l.rules >= 2 {
			p.env.Vars[varSpeedX] = speed
		}
	}
	p.Ref, p.object = gobscript.Ref{Pos: gobscript.Pos{File: top.file}}, nil
	return p
}

// Pieces implements property.Script.
func (s script) Pieces() (all []property.Piece) {
	states := s.level.machines[0].states
	for _, number := range slices.Sorted(maps.Keys(states)) {
		st := states[number]
		label := fmt.Sprintf("%s, %s", path.Base(st.machine.file), st.Text)
		all = append(all, property.Piece{Name: fmt.Sprint("state", number), Label: label, Picture: s.portrait(st)})
	}
	return all
}

// portrait draws the first pose of a state.
func (s *Stage) portrait(st *state) image.Image {
	const largest = 256
	limbs, bounds := st.anim.Keys[0].Limbs, st.anim.Solid
	for _, l := range limbs {
		bounds = bounds.Union(l.Bounds())
	}
	c := gfx.NewCanvas(min(bounds.Dx(), largest), min(bounds.Dy(), largest))
	c.Begin(gfx.Camera{})
	c.Clear(s.level.backdrop)
	for _, l := range limbs {
		sprite := s.painter.Sprite(l.Picture, cmp.Or(l.Palette, st.Palette), s.frame)
		c.Sprite(sprite, vec(l.Offset.Sub(bounds.Min)), gfx.SpriteOptions{FlipX: l.FlipX, FlipY: l.FlipY})
	}
	return c.End()
}
