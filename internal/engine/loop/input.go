package loop

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/scene"
)

type input struct {
	actions []action
	pointer fmath.Vec
	text    string // typed for this tick
	typing  bool   // the game asked for text in this tick
	done    int    // how many of the script's inputs are applied
}

type action struct {
	value             float64
	pressed, released bool
}

// heldFrom is how far an axis must move to count as a held button.
const heldFrom = 0.5

func (a action) held() bool { return math.Abs(a.value) >= heldFrom }

// FindAction returns the index of a named action, in any letter case.
func FindAction(actions []string, name string) (int, error) {
	i := slices.IndexFunc(actions, func(a string) bool { return strings.EqualFold(a, name) })
	if i < 0 && len(actions) == 0 {
		return i, fmt.Errorf("unknown action %.60q: this game declares none", name)
	} else if i < 0 {
		return i, asset.Unknown("action", name, actions)
	}
	return i, nil
}

// settle forgets what happened in a tick, and keeps what is held.
func (in *input) settle() {
	in.text = ""
	for i := range in.actions {
		in.actions[i].pressed, in.actions[i].released = false, false
	}
}

// follow takes on an outer run's input. Presses wait for a slowed run's next tick.
func (in *input) follow(outer *input) {
	in.pointer, in.text = outer.pointer, in.text+outer.text
	for i, a := range outer.actions {
		mine := &in.actions[i]
		*mine = action{a.value, a.pressed || mine.pressed, a.released || mine.released}
	}
}

func (r *Run) applyInputs() {
	state := &r.input
	state.settle()
	for ; state.done < len(r.config.Inputs) && r.config.Inputs[state.done].Tick <= r.tick; state.done++ {
		in := r.config.Inputs[state.done]
		if in.IsText() {
			state.text += string(in.Text)
			continue
		}
		if strings.EqualFold(in.Action, take.Pointer) {
			state.pointer = fmath.V(*in.X, *in.Y)
			continue
		}
		a := r.action(in.Action)
		was, before := a.held(), a.value
		switch {
		case in.Value != nil:
			a.value = fmath.Clamp(*in.Value, -1, 1)
		case *in.Down:
			a.value = 1
		default:
			a.value = 0
		}
		// An axis that swings across has passed through the middle.
		across := was && a.held() && a.value*before < 0 && r.config.Engine >= 3
		a.pressed = a.pressed || a.held() && !was || across
		a.released = a.released || was && !a.held() || across
	}
}

func (r *Run) action(name string) *action {
	i, err := FindAction(r.config.Actions, name)
	if err != nil {
		r.Fail(fmt.Errorf("tick %d: %w", r.tick, err))
		return &action{}
	}
	return &r.input.actions[i]
}

// HasAction reports whether the game declares an action.
func (r *Run) HasAction(name string) bool {
	_, err := FindAction(r.config.Actions, name)
	return err == nil
}

// Held reports whether an action is down.
func (r *Run) Held(name string) bool { return r.action(name).held() }

// Pressed reports whether an action went down in this tick.
func (r *Run) Pressed(name string) bool { return r.action(name).pressed }

// Released reports whether an action came up in this tick.
func (r *Run) Released(name string) bool { return r.action(name).released }

// Axis returns an action's value, from -1 to 1.
func (r *Run) Axis(name string) float64 { return r.action(name).value }

// Pointer returns the pointer's place in the picture.
func (r *Run) Pointer() fmath.Vec { return r.input.pointer }

// Typed returns this tick's text, and notes that the game wants more.
func (r *Run) Typed() string {
	r.input.typing = true
	return r.input.text
}

// Typing reports whether the game asked for text in the last tick.
func (r *Run) Typing() bool { return r.input.typing }

// Script returns what would repeat this run, including all that Send and Edit added.
func (r *Run) Script() Script { return r.config.Script }

// Send logs an input for the next tick, whatever its Tick says, and drops the script's future.
func (r *Run) Send(in take.Input) error {
	if in.IsAction() {
		i, err := FindAction(r.config.Actions, in.Action)
		if err != nil {
			return err
		}
		in.Action = r.config.Actions[i]
	}
	r.branch()
	in.Tick = r.tick
	r.config.Inputs = append(r.config.Inputs, in)
	return nil
}

// Edit sets a node's property now, logs that, and drops the script's future.
// A refused edit changes nothing.
func (r *Run) Edit(node, name, value string) error {
	return r.Make(take.Edit{Node: node, Property: name, Value: take.Text(value)})
}

// Make is Edit for an edit as the take holds it, whatever its Tick says.
func (r *Run) Make(e take.Edit) (err error) {
	defer r.catch(&err)
	e.Tick = r.tick
	if err := r.Apply(e); err != nil {
		return err
	}
	r.branch()
	r.config.Edits = append(r.config.Edits, e)
	r.edited++
	return nil
}

// branch forgets what the script holds for later ticks.
func (r *Run) branch() {
	end := r.input.done
	for end < len(r.config.Inputs) && r.config.Inputs[end].Tick <= r.tick {
		end++
	}
	r.config.Inputs, r.config.Edits, r.config.Expect = cut(r.config.Inputs, end), cut(r.config.Edits, r.edited), nil
}

// cut shortens a list so that an append cannot overwrite the rest, which other runs may share.
func cut[T any](list []T, length int) []T {
	if length == len(list) {
		return list
	}
	return slices.Clip(list[:length])
}

func (r *Run) applyEdits() {
	r.applyHolds()
	for ; r.edited < len(r.config.Edits) && r.config.Edits[r.edited].Tick <= r.tick; r.edited++ {
		e := r.config.Edits[r.edited]
		cosmetic := strings.HasPrefix(e.Node[strings.LastIndex(e.Node, ".")+1:], "c")
		// An edit can lose its node when the run has another seed, option or script than it was made under.
		if err := r.Apply(e); err != nil && !cosmetic {
			r.Note(fmt.Sprintf("the edit at tick %d was left out: %v", e.Tick, err))
		}
	}
}

// Apply makes an edit now, and logs nothing.
func (r *Run) Apply(e take.Edit) error {
	err := r.set(e)
	if err == nil {
		r.noteHold(e)
	}
	return err
}

func (r *Run) set(e take.Edit) error {
	node := r.Find(e.Node)
	if node == nil {
		return fmt.Errorf("there is no node %.40q", e.Node)
	}
	// Every node has two switches besides, which are no part of its state.
	var all property.List
	property.Declare(&all, "enabled", node.Enabled, node.SetEnabled)
	property.Declare(&all, "visible", func() bool { return !node.Hidden }, func(on bool) { node.Hidden = !on })
	all = slices.Concat(*property.Of(node), all, property.EditingOf(node).Orders)
	return all.Set(e.Property, string(e.Value))
}

// Owner returns the run that a node id belongs to: an open run inside this one, or else this one.
func (r *Run) Owner(id string) *Run {
	for inner := range r.Inners() {
		if strings.HasPrefix(id, inner.config.prefix) {
			return inner.Owner(id)
		}
	}
	return r
}

// Find returns the living node with an id, in either tree of this run or of one inside it, or nil.
func (r *Run) Find(id string) *scene.Node {
	owner := r.Owner(id)
	for _, root := range []*scene.Node{owner.root, owner.fx.Root} {
		for node := range root.All() {
			if node.ID() == id {
				return node
			}
		}
	}
	return nil
}
