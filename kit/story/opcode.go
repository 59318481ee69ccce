package story

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/kit/story/compose"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

// Opcode is an instruction of a game's own. One with a standard Code replaces what that does.
// With one of the 40 that docs/story.md lists first, it must have that opcode's number of operands, and keeps its name.
type Opcode struct {
	Code uint32
	// Name is its name in assembly text. Empty means one like "op-1f4".
	Name string
	// Operands is how many it has, which a script does not record.
	Operands int
	// Run carries it out, in any number of runs at once. An error stops the run,
	// with the script and offset. A new opcode without a Run is a stub, which is
	// skipped and counted.
	Run func(c *Call) error
}

func (op Opcode) handler() vm.Handler {
	if op.Run == nil {
		return nil
	}
	return func(s *vm.Step) error { return op.Run((*Call)(s)) }
}

// Call is one instruction being carried out, valid until its [Opcode.Run]
// returns, or its Wait is over. Operands count from 0, and pointers are followed. A mistake, such as
// setting a constant, gives a zero and then stops the run with an error.
type Call vm.Step

func (c *Call) step() *vm.Step { return (*vm.Step)(c) }

func (c *Call) game() *game { return c.step().Host().(*game) }

// Run returns the run that the scene is playing in.
func (c *Call) Run() *retake.Run { return c.game().run }

// Int returns an operand as a whole number.
func (c *Call) Int(operand int) int32 { return c.step().Int(operand) }

// Float returns an operand as a float.
func (c *Call) Float(operand int) float32 { return c.step().Float(operand) }

// Text returns an operand as text. A number is written in decimal.
func (c *Call) Text(operand int) string { return c.step().Get(operand).String() }

// SetInt stores a whole number in an operand's variable.
func (c *Call) SetInt(operand int, value int32) { c.step().Set(operand, vm.Int(value)) }

// SetFloat stores a float in an operand's variable.
func (c *Call) SetFloat(operand int, value float32) { c.step().Set(operand, vm.Float(value)) }

// SetText stores text in an operand's variable, which must be a string.
func (c *Call) SetText(operand int, value string) { c.step().Set(operand, vm.Text(value)) }

// Wait holds the script after this instruction, until done reports true. That is asked once in each tick, and may change the game's state.
func (c *Call) Wait(done func() bool) {
	c.step().Yield()
	c.game().Await(done, nil)
}

// Slot returns the picture in a slot, or nil.
func (c *Call) Slot(number int) *gfx.Sprite {
	if !c.isSlot(number) {
		return nil
	}
	return c.game().sprite(number)
}

// SetSlot puts a picture in a slot. Nil empties it.
func (c *Call) SetSlot(number int, picture *gfx.Sprite) {
	t := texture{key: -1, sprite: picture}
	if picture != nil {
		t.size = picture.Size()
	}
	if c.isSlot(number) {
		c.step().Fail(c.game().put(number, t))
	}
}

func (c *Call) isSlot(number int) bool {
	err := vm.CheckSlot(number)
	c.step().Fail(err)
	return err == nil
}

// Handle shows part of a slot. A point p of To is drawn at Anchor + Offset, plus its way from Anchor, scaled and then turned.
type Handle struct {
	Slot int
	// From is the point of the slot that is shown at the top left corner of To.
	From           fmath.Vec
	To             fmath.Rect
	Anchor, Offset fmath.Vec
	Scale          fmath.Vec
	Angle          float64
	// Tint multiplies the picture, and its alpha is the opacity.
	Tint gfx.Color
}

// Handle returns a handle as it is drawn now. If there is none, it returns false and one that is as new: unscaled, white and of no size.
func (c *Call) Handle(number int) (_ Handle, exists bool) {
	model := c.game().model
	h := model.Find(number)
	if exists = h != nil; !exists {
		h = new(compose.NewHandle(number))
	}
	at := func(p compose.Part) compose.Value { return h.Tracks[p].At(compose.Picture, model.Now) }
	return Handle{h.Slot, h.From, h.To, h.Anchor, at(compose.Offset).Vec(), at(compose.Scale).Vec(), at(compose.Angle)[0], colorOf(at(compose.Tint))}, exists
}

// SetHandle makes or replaces a handle, which ends its motions. Start from what [Call.Handle] returns.
func (c *Call) SetHandle(number int, h Handle) {
	model, made := c.game().model, compose.NewHandle(number)
	made.Bound, made.Slot, made.From, made.To, made.Anchor = true, h.Slot, h.From, h.To, h.Anchor
	for p, v := range [...]compose.Value{
		compose.Offset: {h.Offset.X, h.Offset.Y}, compose.Scale: {h.Scale.X, h.Scale.Y}, compose.Angle: {h.Angle},
		compose.Tint: {float64(h.Tint.R), float64(h.Tint.G), float64(h.Tint.B), float64(h.Tint.A)},
	} {
		made.Tracks[p].Set(model.Now, v)
	}
	if c.isSlot(h.Slot) {
		c.step().Fail(model.Put(number, made))
	}
}

// EraseHandle removes a handle.
func (c *Call) EraseHandle(number int) { c.game().model.Erase(compose.Range{First: number, Count: 1}) }
