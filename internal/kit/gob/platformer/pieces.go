package platformer

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"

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
			s.add(p, boxesFrom(p.state)).edit("").added = order
			s.findHero()
		}
	})
	property.SetEditing(s.run.Root(), e)
}

// newPlacement reads "STATE X Y", where the point is the middle of the solid box. The gob takes after
// the level's first in that state or, failing that, is cast like the first from the same file.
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
	p := &placement{state: top.states[number]}
	if i := slices.IndexFunc(l.placements, func(q *placement) bool { return q.state == p.state }); i >= 0 {
		*p = *l.placements[i]
	} else if i := slices.IndexFunc(l.placements, func(q *placement) bool { return q.state.machine == p.state.machine }); i >= 0 && p.state.machine != top {
		p.Hero, p.Evil = l.placements[i].Hero, l.placements[i].Evil
	}
	p.Ref, p.object = gobscript.Ref{Pos: gobscript.Pos{File: top.file}}, nil
	if n := len(s.everyGob); n > 0 {
		p.Number = s.everyGob[n-1].start.Number + 1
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
