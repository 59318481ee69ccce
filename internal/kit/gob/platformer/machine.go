package platformer

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/kit/gob/art"
)

// These bound the transitions of all states and the poses of all animations, as one line can stand for thousands.
const maxLinks, maxKeys = 1 << 18, 1 << 18

// machine is the states and animations of one file.
type machine struct {
	file        string
	anims       map[int]*anim
	states      map[int]*state // by their numbers in this file, imported ones too
	own         []*state       // those that it defines, in order
	transitions []*transition
	sprites     *art.SpriteSet // the last that it had
}

// anim is an animation with what the rules need to know about its steps.
type anim struct {
	*art.Anim
	def *gobscript.Anim
	// drift is the sum of its steps, and stride the largest on each axis.
	drift, stride image.Point
	meetings      events // of its keys' boxes
	blank         bool   // no sprite set was loaded
}

type state struct {
	*gobscript.State
	name        string // the debug name
	machine     *machine
	anim        *anim
	controllers []Controller
	gait        gait
	transitions []*transition // in the order of the script
	listens     events
}

type transition struct {
	*gobscript.Transition
	to    *state // nil for nil and self
	anim  *anim
	sound *audio.Sound
	// created has the state of each of Creates.
	created []*state
}

// events is a set of events.
type events uint64

func only(e gobscript.Event) events { return 1 << e }

func (k *linker) newMachine(file string) *machine {
	m := &machine{file: file, anims: map[int]*anim{}, states: map[int]*state{}}
	k.machines = append(k.machines, m)
	return m
}

// linkMachine links a file's behaviour. A name may be used above its definition.
func (k *linker) linkMachine(m *machine, statements []gobscript.Statement) error {
	var input *machine
	for _, statement := range statements {
		var err error
		switch s := statement.(type) {
		case *gobscript.Sprites:
			err = k.loadSprites(s)
		case *gobscript.Color, *gobscript.Cycle, *gobscript.Recolor:
			err = k.recolorSprites(s)
		case *gobscript.Print:
			k.Log = append(k.Log, s.Text)
		case *gobscript.Anim:
			err = k.defineAnim(m, s)
		case *gobscript.State:
			m.own = append(m.own, &state{State: s, name: debugName(m.file, s.Number), machine: m})
			err = m.number(s.Pos, s.Number, m.own[len(m.own)-1])
		case *gobscript.Input:
			input, err = k.input(s)
		case *gobscript.Import:
			err = m.importFrom(input, s)
		}
		if err != nil {
			return err
		}
	}
	m.sprites = k.sprites
	for _, s := range m.own {
		if err := k.linkState(s); err != nil {
			return err
		}
	}
	for _, statement := range statements {
		if t, ok := statement.(*gobscript.Transition); ok {
			if err := k.linkTransition(m, t); err != nil {
				return err
			}
		}
	}
	return nil
}

func (k *linker) input(in *gobscript.Input) (*machine, error) {
	text, err := open(k, in.Pos, in.Path, asset.Text)
	if err != nil {
		return nil, err
	}
	name := Locate(k.fsys, in.File, in.Path)
	statements, err := gobscript.Parse(name, text)
	if err != nil {
		return nil, err
	}
	for _, statement := range statements {
		if !BelongsInBehaviour(statement) {
			return nil, statement.At().Errorf("this statement belongs in a level, and this file is read as behaviour by %v", in.Pos)
		}
	}
	// A sprite set that the file loads for itself ends with it.
	defer func(outer *art.SpriteSet) { k.sprites = outer }(k.sprites)
	m := k.newMachine(name)
	if k.sprites == nil {
		if err := k.firstSprites(statements); err != nil {
			return nil, err
		}
	}
	return m, k.linkMachine(m, statements)
}

// BelongsInBehaviour reports whether a behaviour file may have a statement.
func BelongsInBehaviour(statement gobscript.Statement) bool {
	switch s := statement.(type) {
	case *gobscript.Anim, *gobscript.State, *gobscript.Transition, *gobscript.Sprites, *gobscript.Recolor, *gobscript.Print:
		return true
	case *gobscript.Color:
		return s.Sprites
	case *gobscript.Cycle:
		return s.Sprites
	}
	return false
}

func (m *machine) number(at gobscript.Pos, number int, s *state) error {
	if old := m.states[number]; old != nil {
		return at.Errorf("state %d is already %s of %v; only the number tells states apart, so pick another", number, old.Text, old.Pos)
	}
	m.states[number] = s
	return nil
}

func (m *machine) importFrom(input *machine, s *gobscript.Import) error {
	if input == nil {
		return s.Errorf(`there is nothing to import from; put input "FILE" above this`)
	}
	for number := s.First; number <= s.Last; number++ {
		imported := input.states[number-s.First]
		if imported == nil {
			return s.Errorf("this imports states 0 to %d of %s, which has no state %d", s.Last-s.First, input.file, number-s.First)
		}
		if err := m.number(s.Pos, number, imported); err != nil {
			return err
		}
	}
	return nil
}

func (k *linker) defineAnim(m *machine, def *gobscript.Anim) (err error) {
	if old := m.anims[def.Number]; old != nil {
		return def.Errorf("%s is already defined on line %d", def.Text, old.def.Line)
	}
	a := &anim{def: def, blank: k.sprites == nil}
	if def.Like != nil {
		model, err := m.anim(*def.Like)
		if err != nil {
			return err
		}
		a.Anim = model.Vary(def)
	} else if a.Anim, err = art.Build(def, k.sprites); err != nil {
		return err
	}
	if k.keys += len(a.Keys); k.keys > maxKeys {
		return def.Errorf("the level is over the limit of %d poses in all its animations", maxKeys)
	}
	for _, key := range a.Keys {
		a.drift = a.drift.Add(key.Step)
		a.stride = image.Pt(max(a.stride.X, abs(key.Step.X)), max(a.stride.Y, abs(key.Step.Y)))
		for _, box := range key.Boxes {
			a.meetings |= only(box.Event())
		}
	}
	m.anims[def.Number] = a
	return nil
}

// lookUp finds a numbered thing, or suggests one.
func lookUp[T any](kind string, ref gobscript.Ref, table map[int]*T, name func(int, *T) string) (*T, error) {
	if found := table[ref.Number]; found != nil {
		return found, nil
	}
	var names []string
	for _, number := range slices.Sorted(maps.Keys(table)) {
		names = append(names, name(number, table[number]))
	}
	if len(names) == 0 {
		return nil, ref.Errorf("unknown %s %q; this file has none yet", kind, ref.Text)
	}
	return nil, ref.Errorf("%w", asset.Unknown(kind, ref.Text, names))
}

func (m *machine) anim(ref gobscript.Ref) (*anim, error) {
	return lookUp("animation", ref, m.anims, func(_ int, a *anim) string { return a.def.Text })
}

func (m *machine) state(ref gobscript.Ref) (*state, error) {
	return lookUp("state", ref, m.states, func(number int, s *state) string {
		if s.machine == m {
			return s.Text
		}
		return fmt.Sprint("state", number)
	})
}

func (k *linker) linkState(s *state) (err error) {
	if s.anim, err = s.machine.anim(s.Anim); err != nil {
		return err
	}
	for _, using := range s.Using {
		build := k.controllers[asset.Fold(using.Name)]
		if build == nil {
			return using.Errorf("%w", asset.Unknown("controller", using.Name, slices.Sorted(maps.Keys(k.controllers))))
		}
		c, err := build(using.Args)
		if err != nil {
			return using.Errorf("%s(%.40s): %w", using.Name, using.Args, err)
		}
		s.controllers, s.gait = append(s.controllers, c), s.gait|c.gait
	}
	return nil
}

func (k *linker) linkTransition(m *machine, def *gobscript.Transition) (err error) {
	t := &transition{Transition: def}
	var sources []*state
	for ref := def.Ref; ref.Number <= def.Last; ref.Number, ref.Text = ref.Number+1, fmt.Sprint("state", ref.Number+1) {
		from, err := m.state(ref)
		if err != nil {
			return err
		}
		if def.On == gobscript.Done && from.anim.Loops {
			return def.OnPos.Errorf("%s is never done, because %s loops; %s", from.Text, from.Anim.Text, from.anim.howToEnd())
		}
		sources = append(sources, from)
	}
	if def.To.Number >= 0 {
		t.to, err = m.state(def.To)
	}
	if def.Anim != nil && err == nil {
		t.anim, err = m.anim(*def.Anim)
	}
	if def.Sound != nil && err == nil {
		t.sound, err = k.sound(def.Sound)
	}
	t.created = make([]*state, len(def.Creates))
	for i := 0; i < len(def.Creates) && err == nil; i++ {
		t.created[i], err = m.state(def.Creates[i].State)
	}
	switch k.links += len(sources); {
	case err != nil:
		return err
	case k.links > maxLinks:
		return def.Errorf("the level is over the limit of %d transitions", maxLinks)
	case def.To.Number == gobscript.Nil && t.anim != nil && t.anim.Loops:
		return def.Anim.Errorf("the gob would never be gone, because %s loops; %s", def.Anim.Text, t.anim.howToEnd())
	}
	for _, from := range sources {
		from.transitions, from.listens = append(from.transitions, t), from.listens|only(def.On)
	}
	m.transitions = append(m.transitions, t)
	k.reviewTransition(t, sources)
	return nil
}

func (a *anim) howToEnd() string {
	if a.def.Ops != nil {
		return `end it with "done" in place of "loop"`
	}
	return fmt.Sprintf(`add "once" to its definition on line %d`, a.def.Line)
}

// reach returns the states that can be got to or created from some, those included.
func reach(from ...*state) (all []*state, set map[*state]bool) {
	set = map[*state]bool{}
	add := func(s *state) {
		if s != nil && !set[s] {
			all, set[s] = append(all, s), true
		}
	}
	for _, s := range from {
		add(s)
	}
	for i := 0; i < len(all); i++ {
		for _, t := range all[i].transitions {
			add(t.to)
			for _, s := range t.created {
				add(s)
			}
		}
	}
	return all, set
}

// meetings returns the events of the boxes that the state or its animation has.
func (s *state) meetings() events {
	set := s.anim.meetings
	for _, box := range s.Boxes {
		set |= only(box.Event())
	}
	for _, t := range s.transitions {
		if t.anim != nil {
			set |= t.anim.meetings
		}
	}
	return set
}

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return min(max(n, -1), 1) }
