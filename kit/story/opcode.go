package story

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

// Opcode is an instruction of a game's own. One with a standard Code must have
// that opcode's number of operands, keeps its name, and replaces what it does.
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
// returns. Operands count from 0, and pointers are followed. A mistake, such as
// setting a constant, gives a zero and then stops the run with an error.
type Call vm.Step

func (c *Call) step() *vm.Step { return (*vm.Step)(c) }

// Run returns the run that the scene is playing in.
func (c *Call) Run() *retake.Run { return c.step().Host().(*game).run }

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
