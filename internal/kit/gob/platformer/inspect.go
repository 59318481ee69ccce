package platformer

import (
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/kit/gob/art"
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
	scene.ExposeFunc(n, "palette", func() int { return g.palette }, func(p int) { g.palette = min(max(p, 0), gobscript.Palettes-1) })
	const names = "v0v1v2v3v4v5v6v7v8v9vavbvcvdvevf"
	for i := range g.env.Vars {
		scene.Expose(n, names[2*i:][:2], &g.env.Vars[i])
	}
	scene.ExposeFunc(n, "solid", func() fmath.Rect { return rect(g.Box()) }, g.setSolid)
	for i := range 2 * gobscript.MaxBoxes {
		if which := (gobscript.Box{Test: i < gobscript.MaxBoxes, Number: i % gobscript.MaxBoxes}); boxes&only(which.Event()) != 0 {
			scene.ExposeFunc(n, boxProperty(which),
				func() fmath.Rect { return rect(g.box(which.Event()).Rect) },
				func(r fmath.Rect) { g.setBox(which.Event(), r) })
		}
	}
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
}

// setState takes a debug name, or a name or number in the file of the gob's state. It ignores anything else.
func (g *Gob) setState(text string) {
	m := g.state.machine
	number, isNumber := gobscript.StateNumber(text)
	to := m.states[number]
	if !isNumber {
		to = nil
		for _, m := range append([]*machine{m}, g.stage.level.machines...) {
			if i := slices.IndexFunc(m.own, func(s *state) bool { return strings.EqualFold(s.name, strings.TrimSpace(text)) }); i >= 0 && to == nil {
				to = m.own[i]
			}
		}
	}
	if to != nil {
		g.leaving = false
		g.enter(to)
		g.fit()
	}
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
	}
}

// setSolid moves the solid box of the gob's animation, and leaves the picture where it is.
func (g *Gob) setSolid(to fmath.Rect) {
	corner := g.canvas()
	if r, ok := pixels(to, corner); ok {
		if g.stage.solidEdits == nil {
			g.stage.solidEdits = map[*anim]image.Rectangle{}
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

// source returns the lines that would start the gob as it is now, and those of the boxes that were edited.
func (g *Gob) source() string {
	var b strings.Builder
	top, name := g.stage.level.machines[0], g.start.Text
	number := g.start.State.Number
	for _, n := range slices.Sorted(maps.Keys(top.states)) {
		if top.states[n] == g.state {
			number = n
		}
	}
	cast := ""
	if g.start.Hero {
		cast = " h"
	} else if g.start.Evil {
		cast = " e"
	}
	origin := place(g.start.Pos)
	if g.start.Line == 0 {
		origin += "; move that object here, or delete it and add this to the level"
	}
	fmt.Fprintf(&b, "# %s\n%s :state%d (%d, %d)%s\n", origin, name, number, g.at.X, g.at.Y, cast)
	var sets []string
	for i, value := range g.env.Vars {
		switch {
		case i == varButtons || i >= varOwedX:
		case value > 0:
			sets = append(sets, fmt.Sprintf("%d :%x", value, i))
		case value < 0:
			sets = append(sets, fmt.Sprintf("%d ~ :%x", -int(value), i))
		}
	}
	if len(sets) > 0 {
		fmt.Fprintf(&b, "%s := (%s)\n", name, strings.Join(sets, " "))
	}
	if g.palette != 0 {
		fmt.Fprintf(&b, "%s.palette = %d\n", name, g.palette)
	}
	g.writeEdits(&b)
	return b.String()
}

func (g *Gob) writeEdits(b *strings.Builder) {
	m := g.state.machine
	for _, s := range m.own {
		for e := gobscript.Hit; e < gobscript.Found+gobscript.MaxBoxes; e++ {
			if box, edited := g.stage.boxEdits[boxKey{s, e}]; edited {
				fmt.Fprintf(b, "# %s, in %s\n%v\n", place(s.Pos), s.Text, box)
			}
		}
	}
	for _, number := range slices.Sorted(maps.Keys(m.anims)) {
		a := m.anims[number]
		if r, edited := g.stage.solidEdits[a]; edited {
			if a.def.Flip { // a script gives the box as it is before the flip
				r = art.Mirror(r, a.Solid)
			}
			fmt.Fprintf(b, "# %s, in %s\nbbox %d %d %d %d\n", place(a.def.Pos), a.def.Text, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
		}
	}
}

func place(at gobscript.Pos) string {
	if at.Line == 0 {
		return path.Base(at.File)
	}
	return fmt.Sprintf("%s:%d", path.Base(at.File), at.Line)
}

func rect(r image.Rectangle) fmath.Rect { return fmath.Rect{Min: vec(r.Min), Max: vec(r.Max)} }

// pixels rounds a rectangle and measures it from a corner. It is ok if a script could hold it.
func pixels(r fmath.Rect, from image.Point) (rounded image.Rectangle, ok bool) {
	const reach = gobscript.MaxReach
	rounded = image.Rect(fmath.Round(r.Min.X), fmath.Round(r.Min.Y), fmath.Round(r.Max.X), fmath.Round(r.Max.Y)).Sub(from)
	return rounded, !rounded.Empty() && rounded.In(image.Rect(-reach, -reach, reach, reach))
}
