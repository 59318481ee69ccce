package platformer

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/scene"
)

// farthest is how many pixels from the level's corner an edit may put a gob.
const farthest = 1 << 20

// boxKey names one box of a state, by the event that it raises.
type boxKey struct {
	state *state
	event gobscript.Event
}

func boxProperty(box gobscript.Box) string { return fmt.Sprint(box.Kind(), box.Number) }

// boxesFrom returns the events of all the boxes that a gob in a state may come to have.
func boxesFrom(first *state) (set events) {
	all, _ := reach(first)
	for _, s := range all {
		set |= s.meetings()
	}
	return set
}

// expose declares the gob's state, for the state hash and the inspector.
func (g *Gob) expose(boxes events) {
	n := g.node
	scene.ExposeFunc(n, "number", func() int { return g.start.Number }, nil)
	scene.ExposeFunc(n, "position", g.position, g.setPosition)
	scene.ExposeFunc(n, "state", func() string { return g.state.name }, g.setState)
	scene.ExposeFunc(n, "controllers", g.controllerNames, nil)
	scene.ExposeFunc(n, "frame", func() int { return g.key }, nil)
	scene.ExposeFunc(n, "palette", func() int { return g.palette }, g.setPalette)
	const names = "v0v1v2v3v4v5v6v7v8v9vavbvcvdvevf"
	for i := range g.env.Vars {
		name := names[2*i:][:2]
		scene.ExposeFunc(n, name, func() int16 { return g.env.Vars[i] }, func(value int16) {
			if g.env.Vars[i] = value; isStartValue(i) {
				g.edit(name).start.env.Vars[i] = value
			}
		})
	}
	scene.ExposeFunc(n, "solid", func() fmath.Rect { return rect(g.Box()) }, g.setSolid)
	for i := range 2 * gobscript.MaxBoxes {
		if which := (gobscript.Box{Test: i < gobscript.MaxBoxes, Number: i % gobscript.MaxBoxes}); boxes&only(which.Event()) != 0 {
			scene.ExposeFunc(n, boxProperty(which),
				func() fmath.Rect { return rect(g.box(which.Event()).Rect) },
				func(r fmath.Rect) { g.setBox(which.Event(), r) })
		}
	}
	editing := property.Editing{Check: g.check}
	property.Declare(&editing.Orders, property.RemoveOrder, func() bool { return false }, func(remove bool) {
		if remove {
			g.edit("").removed = true
			n.Remove()
		}
	})
	property.SetEditing(n, editing)
	n.Source = g.source
	n.Boxes = func() []scene.Box {
		list := []scene.Box{{Rect: rect(g.Box()), Kind: "solid", Property: "solid"}}
		for box := range g.boxes() {
			list = append(list, scene.Box{Rect: rect(box.Rect), Kind: box.Kind(), Property: boxProperty(box)})
		}
		return list
	}
}

func (g *Gob) position() fmath.Vec { return vec(g.at).Add(vec(g.fraction).Scale(1.0 / pixel)) }

func (g *Gob) setPosition(p fmath.Vec) {
	x := fmath.Round(fmath.Clamp(p.X, -farthest, farthest) * pixel)
	y := fmath.Round(fmath.Clamp(p.Y, -farthest, farthest) * pixel)
	g.at, g.fraction = image.Pt(x>>fractionBits, y>>fractionBits), image.Pt(x&(pixel-1), y&(pixel-1))
	g.dropped = true
	e := g.edit("position")
	e.box, e.moved = g.Box(), true
}

func (g *Gob) setPalette(palette int) {
	g.palette = min(max(palette, 0), gobscript.Palettes-1)
	g.edit("palette").start.palette = g.palette
}

// findState takes a debug name, or a name or number in the file of the gob's state.
func (g *Gob) findState(text string) (*state, error) {
	own, text := g.state.machine, strings.TrimSpace(text)
	if number, ok := gobscript.StateNumber(text); ok {
		if own.states[number] == nil {
			return nil, fmt.Errorf("%s has no state %d", path.Base(own.file), number)
		}
		return own.states[number], nil
	}
	var names []string
	for _, m := range append([]*machine{own}, g.stage.level.machines...) {
		for _, s := range m.own {
			if strings.EqualFold(s.name, text) {
				return s, nil
			}
			names = append(names, s.name)
		}
	}
	return nil, asset.Unknown("state", text, names[len(own.own):])
}

func (g *Gob) setState(text string) {
	to, err := g.findState(text)
	if err != nil {
		return
	}
	g.leaving = false
	g.enter(to)
	g.fit()
	if number, ok := g.stage.level.numberOf(to); ok {
		start := &g.edit("state").start
		start.state, start.State.Number = to, number
	} else if g.edits != nil { // no gob can start there
		g.edits.start.state, g.edits.start.State = g.start.state, g.start.State
		g.edits.set = slices.DeleteFunc(g.edits.set, func(name string) bool { return name == "state" })
	}
}

// check names the values that the setters ignore. They cannot refuse them, since stored takes may hold such edits.
func (g *Gob) check(name, value string) error {
	corner := g.at
	switch {
	case name == "state":
		_, err := g.findState(value)
		return err
	case name == "solid":
		corner = g.canvas()
	case !strings.HasPrefix(name, "test") && !strings.HasPrefix(name, "area") || property.Of(g.node).Get(name) == "":
		return nil
	case !slices.ContainsFunc(slices.Collect(g.boxes()), func(b gobscript.Box) bool { return boxProperty(b) == name }):
		return fmt.Errorf("the state %s has no such box just now", g.state.name)
	}
	r, err := property.Parse[fmath.Rect](value)
	if _, ok := pixels(r, corner); err == nil && !ok {
		return fmt.Errorf("a box is left, top, right, bottom: at least a pixel each way, and within %d of its gob", gobscript.MaxReach)
	}
	return err
}

func (g *Gob) controllerNames() string {
	var names []string
	for _, using := range g.state.Using {
		names = append(names, strings.TrimSuffix(using.Name+"("+using.Args+")", "()"))
	}
	if g.state.SelfMove {
		names = append(names, "selfmove")
	}
	return strings.Join(names, ", ")
}

// box returns one of the gob's boxes, which is empty if its state lacks it.
func (g *Gob) box(e gobscript.Event) gobscript.Box {
	for box := range g.boxes() {
		if box.Event() == e {
			return box
		}
	}
	return gobscript.Box{}
}

// setBox moves a box of the gob's state, and so of every gob in that state, as an edit of the script would.
func (g *Gob) setBox(e gobscript.Event, to fmath.Rect) {
	box := g.box(e)
	if r, ok := pixels(to, g.at); ok && !box.Rect.Empty() {
		if box.Rect = r; g.stage.boxEdits == nil {
			g.stage.boxEdits = map[boxKey]gobscript.Box{}
		}
		g.stage.boxEdits[boxKey{g.state, e}] = box
		g.noteBox(boxKey{g.state, e}, nil, boxProperty(box))
	}
}

// setSolid moves the solid box of the gob's animation, and leaves the picture where it is.
func (g *Gob) setSolid(to fmath.Rect) {
	corner := g.canvas()
	if r, ok := pixels(to, corner); ok {
		if g.stage.solidEdits == nil {
			g.stage.solidEdits = map[*anim]image.Rectangle{}
		}
		g.noteBox(boxKey{}, g.anim, "solid")
		// A gob starts where its solid box is, so the start must move with the box for the picture to stay put.
		if g.edits == nil && g.start.state.anim == g.anim || g.edits != nil && g.edits.start.state.anim == g.anim {
			e := g.edit("")
			e.box, e.moved = r.Add(e.corner(g.stage.solid(g.anim).Size()).Sub(g.stage.solid(g.anim).Min)), true
		}
		g.stage.solidEdits[g.anim], g.at, g.size = r, r.Min.Add(corner), r.Size()
	}
}

func (s *Stage) solid(a *anim) image.Rectangle {
	if r, edited := s.solidEdits[a]; edited {
		return r
	}
	return a.Solid
}

func rect(r image.Rectangle) fmath.Rect { return fmath.Rect{Min: vec(r.Min), Max: vec(r.Max)} }

// pixels rounds a rectangle and measures it from a corner. It is ok if a script could hold it.
func pixels(r fmath.Rect, from image.Point) (rounded image.Rectangle, ok bool) {
	const reach = gobscript.MaxReach
	rounded = image.Rect(fmath.Round(r.Min.X), fmath.Round(r.Min.Y), fmath.Round(r.Max.X), fmath.Round(r.Max.Y)).Sub(from)
	return rounded, !rounded.Empty() && rounded.In(image.Rect(-reach, -reach, reach, reach))
}
