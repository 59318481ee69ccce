package platformer

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/pasted"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/kit/gob/art"
)

// settleReach is how many pixels a walker is moved, up or down, to start on the floor.
const settleReach = 16

// placeGobs places the script's gobs and the map's, and then sets them up.
func (k *linker) placeGobs(top *machine, statements []gobscript.Statement) error {
	for _, statement := range statements {
		if g, ok := statement.(*gobscript.Gob); ok {
			if _, err := k.place(top, *g); err != nil {
				return err
			}
		}
	}
	if err := k.placeObjects(top); err != nil {
		return err
	}
	for _, statement := range statements {
		var err error
		switch s := statement.(type) {
		case *gobscript.Init:
			err = k.withGob(s.Ref, func(p *placement) { s.Expr.Run(&p.env) })
		case *gobscript.Swap:
			err = k.withGob(s.Ref, func(p *placement) { p.palette = s.Palette })
		case *gobscript.Focus:
			err = k.withGob(s.Ref, func(p *placement) { k.focus = p })
		}
		if err != nil {
			return err
		}
	}
	slices.SortFunc(k.placements, func(a, b *placement) int { return cmp.Compare(a.Number, b.Number) })
	if hero := slices.IndexFunc(k.placements, func(p *placement) bool { return p.Hero }); hero >= 0 && k.focus == nil {
		k.focus = k.placements[hero]
	}
	return nil
}

func (k *linker) withGob(ref gobscript.Ref, change func(*placement)) error {
	p, err := lookUp("gob", ref, k.gobs, func(_ int, p *placement) string { return p.Text })
	if err == nil {
		change(p)
	}
	return err
}

func (k *linker) place(top *machine, g gobscript.Gob) (*placement, error) {
	if old := k.gobs[g.Number]; old != nil {
		return nil, g.Errorf("%s is already placed by %v; remove one, or give this one another number", g.Text, old.Pos)
	}
	if g.Number >= gobscript.MaxGobs {
		return nil, g.Errorf("the level is over the limit of %d gobs", gobscript.MaxGobs)
	}
	s, err := top.state(g.State)
	if err != nil {
		return nil, err
	}
	if s.anim.blank {
		k.warn(g.Pos, `%s is drawn as a grey block, as no sprites are loaded; add spr.load "FILE"`, g.Text)
	}
	p := &placement{Gob: g, level: k.Level, state: s, written: g.Position}
	if s.gait&walks != 0 {
		p.Position.Y += k.settle(image.Rectangle{Max: s.anim.Solid.Size()}.Add(p.Position))
	}
	k.gobs[g.Number], k.placements = p, append(k.placements, p)
	return p, nil
}

// settle returns how far down a box must go to stand on the nearest floor, or 0 if none is near.
func (l *Level) settle(box image.Rectangle) int {
	for lift := range settleReach + 1 {
		if lifted := box.Sub(image.Pt(0, lift)); !l.terrain.Blocks(lifted) {
			depth, _ := l.terrain.Drop(lifted, settleReach)
			return depth - lift
		}
	}
	return 0
}

// placeObjects places a gob for each object of a Tiled map that names a state.
// One that is named like "gob3" has that number, and the others take the numbers that are left.
func (k *linker) placeObjects(top *machine) error {
	front := k.backgrounds[0]
	if front.tiled == nil {
		return nil
	}
	next := 0
	for _, named := range []bool{true, false} {
		for _, o := range front.tiled.Objects {
			digits, isGob := strings.CutPrefix(asset.Fold(o.Name), "gob")
			number, err := strconv.Atoi(digits)
			if isGob = isGob && err == nil && number >= 0; isGob != named {
				continue
			}
			if !named {
				for k.gobs[next] != nil {
					next++
				}
				number = next
			}
			if err := k.placeObject(top, o, number, named); err != nil {
				return err
			}
		}
	}
	return nil
}

func (k *linker) placeObject(top *machine, o art.Object, number int, named bool) error {
	at := gobscript.Pos{File: fmt.Sprintf("%s: object %d", k.backgrounds[0].path, o.ID)}
	stateName := o.Properties["state"]
	for _, label := range []string{o.Class, o.Name} {
		if _, ok := gobscript.StateNumber(label); ok && stateName == "" && strings.HasPrefix(asset.Fold(label), "stat") {
			stateName = label
		}
	}
	if stateName == "" && !named {
		return nil
	}
	stateNumber, ok := gobscript.StateNumber(stateName)
	if !ok {
		return at.Errorf(`its property "state" must be like state0 or 0, not %.40q`, stateName)
	}
	g := gobscript.Gob{
		Ref:   gobscript.Ref{Pos: at, Number: number, Text: fmt.Sprint("gob", number)},
		State: gobscript.Ref{Pos: at, Number: stateNumber, Text: fmt.Sprint("state", stateNumber)}, Position: o.Corner,
	}
	cast := asset.Fold(o.Properties["cast"])
	if g.Hero, g.Evil = cast == "h" || cast == "hero", cast == "e" || cast == "evil"; cast != "" && !g.Hero && !g.Evil {
		return at.Errorf("%w", asset.Unknown("cast", cast, []string{"hero", "evil"}))
	}
	p, err := k.place(top, g)
	if err != nil {
		return err
	}
	p.object = &mapObject{k.backgrounds[0].path, o.ID, named, o.Properties["init"]}
	o.Hidden = true // the gob is drawn in place of its tile
	if asset.Fold(o.Properties["focus"]) == "true" {
		k.focus = p
	}
	palette, ok := pasted.Whole(cmp.Or(o.Properties["palette"], "0"))
	if p.palette = int(palette); !ok || palette < 0 || palette >= gobscript.Palettes {
		return at.Errorf(`its property "palette" must be from 0 to %d`, gobscript.Palettes-1)
	}
	expr, err := gobscript.ParseAction(o.Properties["init"], gobscript.Pos{File: at.File + ": init", Line: 1})
	if err == nil {
		expr.Run(&p.env)
	}
	return err
}
