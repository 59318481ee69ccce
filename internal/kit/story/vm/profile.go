package vm

import "github.com/retake-engine/retake/internal/format/sys4"

// Handler carries out an instruction.
type Handler func(*Step) error

// Profile is the opcodes of one game, and what they do. Once it is complete,
// any number of machines may share it.
type Profile struct {
	Table    *sys4.Table
	Rules    int
	handlers map[uint32]Handler
}

// Rules is the newest version of what the opcodes do.
const Rules = 2

// NewProfile returns the standard opcodes of a version of the rules.
func NewProfile(rules int) *Profile {
	p := &Profile{sys4.NewTable(rules), rules, map[uint32]Handler{}}
	sets := []map[string]Handler{firstHandlers()}
	if rules >= 2 {
		sets = append(sets, flowHandlers(), dataHandlers(), soundHandlers(), pictureHandlers())
	}
	for _, set := range sets {
		for name, handle := range set {
			p.handlers[p.Table.Named(name).Code] = handle
		}
	}
	return p
}

// Add extends the table as sys4.Table.Add does. A handler replaces any that the
// opcode has; a new opcode without one is a stub.
func (p *Profile) Add(code uint32, name string, operands int, handle Handler) error {
	old := p.Table.Coded(code)
	err := p.Table.Add(code, name, operands)
	if err == nil && (handle != nil || old != nil && old.Operands != operands) {
		p.handlers[code] = handle
	}
	return err
}
