package player

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
)

// takeOverFrom is how far a stick must be pushed to interrupt a replay.
const takeOverFrom = 0.5

// controls turns keys, buttons and sticks into a game's actions.
type controls struct {
	actions []retake.Action
	values  map[string]float64 // by control, in lower case
	held    map[string]float64 // by action, in lower case: what Hold has down
	// inCharge says that the run's actions follow the controls. After a seek they
	// follow the log instead, until something is pressed.
	inCharge bool
	// mouse is where the mouse went while the game was paused or replaying, until the run is told.
	mouse *fmath.Vec
}

func (c *controls) bind(actions []retake.Action) {
	c.actions = actions
	if c.values == nil {
		c.values = map[string]float64{}
	}
}

// Binding splits one of an action's Keys into the control's name and the sign that it counts with.
func Binding(key string) (control string, sign float64) {
	if control, ok := strings.CutPrefix(key, "-"); ok {
		return control, -1
	}
	return key, 1
}

func uses(a retake.Action, control string) bool {
	return slices.ContainsFunc(a.Keys, func(key string) bool {
		name, _ := Binding(key)
		return strings.EqualFold(name, control)
	})
}

func (c *controls) value(a retake.Action) float64 {
	sum := c.held[strings.ToLower(a.Name)]
	for _, key := range a.Keys {
		control, sign := Binding(key)
		sum += fmath.Mul(sign, c.values[strings.ToLower(control)])
	}
	return fmath.Clamp(sum, -1, 1)
}

// Control gives a key, button or stick a new value, and reports whether the game uses it.
func (p *Player) Control(name string, value float64) bool {
	c := &p.controls
	if !slices.ContainsFunc(c.actions, func(a retake.Action) bool { return uses(a, name) }) {
		return false
	}
	c.values[strings.ToLower(name)] = value
	takesOver := !c.inCharge && (math.Abs(value) >= takeOverFrom || !p.replaying())
	if p.err != nil || !c.inCharge && !takesOver {
		return true
	}
	c.inCharge = true
	for _, a := range c.actions {
		// Taking over also lets go of whatever the log was holding down.
		if value := c.value(a); (takesOver || uses(a, name)) && value != p.logged(a.Name) {
			_ = p.Act(a.Name, value) // it is one of the game's own actions
		}
	}
	return true
}

// logged returns the value that an action will have in the next tick.
func (p *Player) logged(action string) float64 {
	for _, in := range slices.Backward(p.run.Script().Inputs) {
		switch {
		case in.Tick > p.run.Tick() || in.IsText() || !strings.EqualFold(in.Action, action):
		case in.Value != nil:
			return *in.Value
		case in.Down != nil && *in.Down:
			return 1
		default:
			return 0
		}
	}
	return 0
}

// Hold gives an action a value as one more control would, so that the others do not undo it. It lasts until a seek.
func (p *Player) Hold(action string, value float64) error {
	err := p.Act(action, value)
	if err == nil {
		p.controls.held[strings.ToLower(action)] = value
	}
	return err
}

// Act gives an action a value from the next tick on, and logs that in the take.
func (p *Player) Act(action string, value float64) error {
	if _, err := loop.FindAction(p.Actions(), action); err != nil {
		return err
	}
	in := take.Input{Action: action, Value: &value}
	if value == 0 || value == 1 {
		in = take.Input{Action: action, Down: new(value == 1)}
	}
	p.sendPointer()
	return p.send(in)
}

func (p *Player) send(in take.Input) error {
	if p.BeforeInput != nil {
		p.BeforeInput()
	}
	p.branch(p.run.Tick())
	return p.run.Send(in)
}

// Type gives the game some text for the next tick, and logs that in the take.
// It reports false, and does neither, unless the game is asking for text.
func (p *Player) Type(text string) bool {
	if !p.run.Typing() || p.err != nil {
		return false
	}
	if text != "" {
		// A take is UTF-8, and must hold exactly what the run saw.
		_ = p.send(take.Input{Text: take.Text(strings.ToValidUTF8(text, "\ufffd"))}) // text needs no action
	}
	return true
}

// Actions returns the names of the game's actions.
func (p *Player) Actions() (names []string) {
	for _, a := range p.controls.actions {
		names = append(names, a.Name)
	}
	return names
}

// Point moves the pointer to a pixel of the picture. A mouse is easily nudged, so
// in a replay the move waits for a press, and in a pause for a press or a step.
func (p *Player) Point(at image.Point) {
	p.controls.mouse = new(fmath.V(float64(at.X), float64(at.Y)))
	if !p.paused && !p.replaying() {
		p.sendPointer()
	}
}

func (p *Player) sendPointer() {
	at := p.controls.mouse
	if p.controls.mouse = nil; at == nil || *at == p.run.Pointer() {
		return
	}
	_ = p.send(take.Input{Action: take.Pointer, X: &at.X, Y: &at.Y}) // every game has a pointer
}

// replaying reports whether the log says anything about later ticks.
func (p *Player) replaying() bool {
	return p.run.Script().Expect != nil || p.Logged() > p.run.Tick()
}
