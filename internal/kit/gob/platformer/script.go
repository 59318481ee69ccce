package platformer

import (
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/tiled"
)

// script is a stage's edits, as changes to the level's files. It is a property.Script.
type script struct{ *Stage }

// Changes implements property.Script.
func (s script) Changes() (all []property.Change) {
	for _, g := range s.everyGob {
		all = append(all, g.changes()...)
	}
	return all
}

// Origins implements property.Script.
func (s script) Origins() map[string]property.Origin {
	origins := map[string]property.Origin{}
	for _, g := range s.everyGob {
		later := g.start.level != s.everyGob[0].start.level
		origins[g.node.ID()] = property.Origin{Name: g.start.origin(), Added: later || g.edits != nil && g.edits.added != ""}
	}
	return origins
}

// origin does not use the number of a map's gob, which changes when another is taken out.
func (p *placement) origin() string {
	if p.object != nil {
		return p.File
	}
	return fmt.Sprint(p.level.file, " gob", p.Number)
}

// gobEdits is what edits have done to a gob's start.
type gobEdits struct {
	start   placement       // but for its position
	box     image.Rectangle // the solid box, whose feet it starts at
	moved   bool
	set     []string // the properties that start has a place for
	added   string   // the order that made it
	removed bool
}

// edit notes that a property was edited, and returns the gob's edits.
func (g *Gob) edit(name string) *gobEdits {
	if g.edits == nil {
		g.edits = &gobEdits{start: *g.start, box: image.Rectangle{Max: g.start.state.anim.Solid.Size()}.Add(g.start.Position)}
	}
	if name != "" && !slices.Contains(g.edits.set, name) {
		g.edits.set = append(g.edits.set, name)
	}
	return g.edits
}

// corner returns where a solid box of some size lies at the start.
func (e *gobEdits) corner(size image.Point) image.Point {
	return e.box.Min.Add(image.Pt(e.box.Dx()/2-size.X/2, e.box.Dy()-size.Y))
}

// planned returns the gob's start as its edits would have it.
func (g *Gob) planned() placement {
	p, box := g.edits.start, g.edits.box
	size := g.stage.solid(p.state.anim).Size()
	if g.edits.moved || size != box.Size() {
		p.written = g.edits.corner(size)
	}
	p.Position = p.written
	return p
}

// changes returns one for the gob's start, and one for each box that it was the last to move.
func (g *Gob) changes() (all []property.Change) {
	switch e := g.edits; {
	case e == nil:
	case e.removed:
		all = append(all, g.removal())
	default:
		all = append(all, g.restart())
	}
	for _, moved := range g.stage.movedBoxes {
		if moved.by[len(moved.by)-1].Node == g.node.ID() {
			all = append(all, g.stage.boxChange(moved, g.start.level))
		}
	}
	return all
}

func (g *Gob) settings() (all []property.Setting) {
	for _, name := range g.edits.set {
		all = append(all, property.Setting{Node: g.node.ID(), Property: name})
	}
	if g.edits.added != "" {
		all = append(all, property.Setting{Node: g.stage.run.Root().ID(), Property: property.AddOrder, Value: g.edits.added})
	}
	return all
}

func (g *Gob) title() string { return fmt.Sprintf("%s (%s)", g.start.Text, g.start.state.name) }

func (g *Gob) restart() property.Change {
	p, old := g.planned(), g.start
	var parts []string
	if p.written != old.written {
		parts = append(parts, fmt.Sprintf("at (%d, %d)", p.written.X, p.written.Y))
	}
	if p.state != old.state {
		parts = append(parts, "in "+p.state.name)
	}
	for i, value := range p.env.Vars {
		if value != old.env.Vars[i] {
			parts = append(parts, fmt.Sprintf("with v%x = %d", i, value))
		}
	}
	if p.palette != old.palette {
		parts = append(parts, fmt.Sprint("with palette ", p.palette))
	}
	about := fmt.Sprintf("%s starts %s", g.title(), strings.Join(parts, ", "))
	if g.edits.added != "" {
		about, old = fmt.Sprintf("%s is added at (%d, %d)", g.title(), p.written.X, p.written.Y), &placement{}
	} else if len(parts) == 0 {
		about += "as it did"
	}
	return property.Change{
		About: about, Text: p.source(), Edits: g.settings(),
		Write: func(open Opener) error { return p.level.writeStart(open, old, &p) },
		In: func(other property.Script) bool {
			// A map's gob that was copied into the script is known by its number.
			return slices.ContainsFunc(p.level.in(other).placements, func(q *placement) bool {
				return (q.origin() == p.origin() || q.Number == p.Number) && q.written == p.written &&
					q.State.Number == p.State.Number && q.env.Vars == p.env.Vars && q.palette == p.palette
			})
		},
	}
}

// in returns the level as another version of the script has it.
func (l *Level) in(other property.Script) *Level {
	if s, ok := other.(script); ok && s.level.family[l.file] != nil {
		return s.level.family[l.file]
	}
	return &Level{}
}

// writeStart writes what differs between two starts of a gob. The script has the last word over a map, so what it says is changed there.
func (l *Level) writeStart(open Opener, old, p *placement) error {
	file, err := open(l.machines[0].file)
	if err != nil {
		return err
	}
	level := gobscript.Editor{File: file}
	scriptVars, scriptPalette := level.Says(p.Number)
	if p.object == nil {
		level.Place(p.Gob)
		scriptVars, scriptPalette = true, true
	}
	var properties [][2]string
	if p.State.Number != old.State.Number {
		properties = append(properties, [...]string{"state", strconv.Itoa(p.State.Number)})
	}
	if p.cast() != old.cast() {
		properties = append(properties, [...]string{"cast", p.cast()})
	}
	action := ""
	for i, value := range p.env.Vars {
		switch {
		case value == old.env.Vars[i]:
		case scriptVars:
			level.SetVar(p.Number, i, value)
		case action == "":
			action = gobscript.Assign(p.object.init, i, value)
		default:
			action = gobscript.Assign(action, i, value)
		}
	}
	if action != "" {
		properties = append(properties, [...]string{"init", action})
	}
	if p.palette != old.palette && scriptPalette {
		level.SetPalette(p.Number, p.palette)
	} else if p.palette != old.palette {
		properties = append(properties, [...]string{"palette", strconv.Itoa(p.palette)})
	}
	if p.object == nil {
		return nil
	}
	object, err := p.object.editor(open)
	if err == nil {
		err = object.Move(p.written.Sub(old.written))
	}
	for i := 0; err == nil && i < len(properties); i++ {
		err = object.SetProperty(properties[i][0], properties[i][1])
	}
	return err
}

// cast returns the word that a Tiled object has for it.
func (p *placement) cast() string {
	if p.Hero {
		return "hero"
	} else if p.Evil {
		return "evil"
	}
	return ""
}

// mapObject is where in a Tiled map a gob comes from.
type mapObject struct {
	file  string
	id    int
	named bool // it has its number from its name
	init  string
}

func (o *mapObject) editor(open Opener) (tiled.Editor, error) {
	file, err := open(o.file)
	return tiled.Editor{File: file, ID: o.id}, err
}

func (g *Gob) removal() property.Change {
	p, l := g.start, g.start.level
	c := property.Change{
		About: g.title() + " is removed",
		Edits: append(g.settings(), property.Setting{Node: g.node.ID(), Property: property.RemoveOrder}),
		Write: func(open Opener) error { return l.writeRemoval(open, p) },
		In: func(other property.Script) bool {
			return !slices.ContainsFunc(p.level.in(other).placements, func(q *placement) bool { return q.origin() == p.origin() })
		},
	}
	if g.edits.added != "" {
		c.About, c.Write = g.title()+" was added and removed", func(Opener) error { return nil }
		c.Edits = append(c.Edits, property.Setting{Node: g.node.ID()})
	} else {
		c.Text = fmt.Sprintf("# %s: delete %s\n", place(p.Pos), p.Text)
	}
	return c
}

func (l *Level) writeRemoval(open Opener, p *placement) error {
	file, err := open(l.machines[0].file)
	if err != nil {
		return err
	}
	level := gobscript.Editor{File: file}
	level.Remove(p.Number)
	mentioned := level.Gobs()
	for _, q := range l.placements {
		if q.Number > p.Number && q.object != nil && !q.object.named && slices.Contains(mentioned, q.Number) {
			return fmt.Errorf("%s would get another number, and %s calls it %s; first give the object that name in Tiled", place(q.Pos), path.Base(file.Name), q.Text)
		}
	}
	if p.object == nil {
		return nil
	}
	object, err := p.object.editor(open)
	if err != nil {
		return err
	}
	return object.Remove()
}

// movedBox is a state's box or, with anim set, an animation's solid one.
type movedBox struct {
	key  boxKey
	anim *anim
	by   []property.Setting // the last is the latest
}

func (g *Gob) noteBox(key boxKey, a *anim, name string) {
	s, by := g.stage, property.Setting{Node: g.node.ID(), Property: name}
	i := slices.IndexFunc(s.movedBoxes, func(m *movedBox) bool { return m.key == key && m.anim == a })
	if i < 0 {
		i, s.movedBoxes = len(s.movedBoxes), append(s.movedBoxes, &movedBox{key: key, anim: a})
	}
	m := s.movedBoxes[i]
	m.by = append(slices.DeleteFunc(m.by, func(other property.Setting) bool { return other == by }), by)
}

func (s *Stage) boxChange(m *movedBox, l *Level) property.Change {
	c := property.Change{Edits: m.by}
	var at gobscript.Ref
	var line string
	var write func(gobscript.Editor) error
	var in func(*machine) bool
	if m.anim != nil {
		r := m.anim.writtenSolid(s.solidEdits[m.anim])
		at, line = m.anim.def.Ref, gobscript.BBox(r)
		write = func(e gobscript.Editor) error { return e.SetSolid(at.Number, r) }
		in = func(o *machine) bool { return o.anims[at.Number] != nil && o.anims[at.Number].def.Solid == r }
	} else {
		box := s.boxEdits[m.key]
		at, line = m.key.state.Ref, box.String()
		write = func(e gobscript.Editor) error { return e.SetBox(at.Number, box) }
		in = func(o *machine) bool {
			return o.states[at.Number] != nil && slices.Contains(o.states[at.Number].Boxes, box)
		}
	}
	c.About = fmt.Sprintf("%s of %s has %s", at.Text, path.Base(at.File), line)
	c.Text = fmt.Sprintf("# %s, in %s\n%s\n", place(at.Pos), at.Text, line)
	c.Write = func(open Opener) error {
		file, err := open(at.File)
		if err != nil {
			return err
		}
		return write(gobscript.Editor{File: file})
	}
	c.In = func(other property.Script) bool {
		return slices.ContainsFunc(l.in(other).machines, func(o *machine) bool { return o.file == at.File && in(o) })
	}
	return c
}

// numberOf returns the lowest number that the level gives a state.
func (l *Level) numberOf(s *state) (number int, ok bool) {
	states := l.machines[0].states
	for _, number := range slices.Sorted(maps.Keys(states)) {
		if states[number] == s {
			return number, true
		}
	}
	return 0, false
}

// source returns the script text for the gob's edits or, if it has none, the lines that would start it as it is now.
func (g *Gob) source() string {
	if g.isCreated() {
		return ""
	}
	changes := g.changes()
	if len(changes) == 0 {
		now := placement{Gob: g.start.Gob, object: g.start.object, env: g.env, palette: g.palette}
		now.Position = g.at
		for i := range now.env.Vars {
			if !isStartValue(i) {
				now.env.Vars[i] = 0
			}
		}
		if number, ok := g.stage.level.numberOf(g.state); ok {
			now.State.Number = number
		}
		return now.source()
	}
	var b strings.Builder
	for _, c := range changes {
		b.WriteString(c.Text)
	}
	return b.String()
}

// isStartValue is false for the variables that the engine writes before a script could read them.
func isStartValue(variable int) bool { return variable != varButtons && variable < varOwedX }

func (p *placement) source() string {
	origin := place(p.Pos)
	if p.object != nil {
		origin += "; move that object here, or delete it and add this to the level"
	}
	text, action := fmt.Sprintf("# %s\n%v\n", origin, p.Gob), ""
	for i, value := range p.env.Vars {
		if value != 0 {
			action = gobscript.Assign(action, i, value)
		}
	}
	if action != "" {
		text += fmt.Sprintf("%s := (%s)\n", p.Text, action)
	}
	if p.palette != 0 {
		text += fmt.Sprintf("%s.palette = %d\n", p.Text, p.palette)
	}
	return text
}

func place(at gobscript.Pos) string {
	if at.Line == 0 {
		return path.Base(at.File)
	}
	return fmt.Sprintf("%s:%d", path.Base(at.File), at.Line)
}
