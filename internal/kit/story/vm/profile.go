package vm

import "github.com/retake-engine/retake/internal/format/sys4"

// Handler carries out an instruction.
type Handler func(*Step) error

// Profile is the opcodes of one game, and what they do. Once it is complete,
// any number of machines may share it.
type Profile struct {
	Table    *sys4.Table
	handlers map[uint32]Handler
}

// NewProfile returns the standard opcodes.
func NewProfile() *Profile {
	p := &Profile{sys4.NewTable(), map[uint32]Handler{}}
	for name, handle := range standardHandlers() {
		p.handlers[p.Table.Named(name).Code] = handle
	}
	return p
}

// Add extends the table as sys4.Table.Add does. A handler replaces any that the
// opcode has; a new opcode without one is a stub.
func (p *Profile) Add(code uint32, name string, operands int, handle Handler) error {
	err := p.Table.Add(code, name, operands)
	if err == nil && handle != nil {
		p.handlers[code] = handle
	}
	return err
}
