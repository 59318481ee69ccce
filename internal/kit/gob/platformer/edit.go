package platformer

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/rewrite"
	"github.com/retake-engine/retake/internal/kit/gob/art"
)

// Opener returns the same File each time for a name.
type Opener = func(name string) (*rewrite.File, error)

func (l *Level) placement(number int) (*placement, error) {
	if i := slices.IndexFunc(l.placements, func(p *placement) bool { return p.Number == number }); i >= 0 {
		return l.placements[i], nil
	}
	return nil, fmt.Errorf("%s has no gob%d", l.file, number)
}

// Place changes how a gob starts, or adds one if its number is negative.
func (l *Level) Place(open Opener, s Start) (err error) {
	old := &placement{level: l}
	if s.Number >= 0 {
		old, err = l.placement(s.Number)
	}
	p := *old
	if p.state = l.machines[0].states[s.State]; err != nil || p.state == nil {
		return errors.Join(err, errors.New("the level has no such gob or state"))
	}
	if n := len(l.placements); s.Number < 0 && n > 0 {
		p.Number = l.placements[n-1].Number + 1
	}
	if s.At != old.Position || s.Number < 0 {
		if p.written = s.At; p.state.gait&walks != 0 {
			p.written.Y += l.settle(image.Rectangle{Max: p.state.anim.Solid.Size()}.Add(s.At))
		}
	}
	p.Text, p.State.Number, p.Position = fmt.Sprint("gob", p.Number), s.State, p.written
	p.Hero, p.Evil, p.palette, p.env.Vars = s.Hero, s.Evil, s.Palette, s.Vars
	return l.writeStart(open, old, &p)
}

// Remove takes a gob out of the level.
func (l *Level) Remove(open Opener, number int) error {
	p, err := l.placement(number)
	if err != nil {
		return err
	}
	return l.writeRemoval(open, p)
}

func (l *Level) anim(script, number int) (*anim, error) {
	if script < 0 || script >= len(l.machines) || l.machines[script].anims[number] == nil {
		return nil, fmt.Errorf("there is no anim%d", number)
	}
	return l.machines[script].anims[number], nil
}

// writtenSolid returns a solid box as the script gives it, which is before any flip.
func (a *anim) writtenSolid(r image.Rectangle) image.Rectangle {
	if a.def.Flip {
		return art.Mirror(r, a.Solid)
	}
	return r
}

// SetSolid changes the solid box of an animation, in one of the Outline's scripts.
func (l *Level) SetSolid(open Opener, script, number int, r image.Rectangle) error {
	a, err := l.anim(script, number)
	if err != nil || r == a.Solid && !a.def.Solid.Empty() {
		return err
	}
	file, err := open(a.def.File)
	if err != nil {
		return err
	}
	return gobscript.Editor{File: file}.SetSolid(number, a.writtenSolid(r))
}

// Moment is one frame of a walk: the pose, and how far the gob has come.
type Moment struct {
	Pose int         `json:"pose"`
	At   image.Point `json:"at"`
}

// Walk plays an animation on a gob that has a speed and nothing in its way, until that ends or for some frames.
func (l *Level) Walk(script, number int, speed int16, selfMove bool, frames int) (walk []Moment, err error) {
	a, err := l.anim(script, number)
	if err != nil {
		return nil, err
	}
	g := &Gob{state: &state{State: &gobscript.State{SelfMove: selfMove}}}
	g.play(a, false)
	g.env.Vars[varSpeedX] = speed
	for len(walk) < frames && !g.ended {
		g.waiting = false
		g.fraction = g.fraction.Add(g.travel())
		g.animate()
		walk = append(walk, Moment{g.key, image.Pt(g.fraction.X>>fractionBits, g.fraction.Y>>fractionBits)})
	}
	return walk, nil
}
