package sys4

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// MaxOperands is the limit on one opcode's operands.
const MaxOperands = 64

// Opcode is the shape of an instruction, which the file does not record.
type Opcode struct {
	Code     uint32
	Name     string
	Operands int
	// Targets and Arrays have bit i set if operand i is the offset of an instruction, or of an array.
	Targets, Arrays uint64
}

// CountOperands words the number of operands.
func (op *Opcode) CountOperands() string {
	if op.Operands == 1 {
		return "1 operand"
	}
	return fmt.Sprintf("%d operands", op.Operands)
}

var standard = [...]Opcode{
	{Code: 0x02, Name: "exit"},
	{Code: 0x03, Name: "call-script", Operands: 1},
	{Code: 0x05, Name: "ret"},
	{Code: 0x09, Name: "exit-script"},
	{Code: 0x50, Name: "add", Operands: 3},
	{Code: 0x51, Name: "sub", Operands: 3},
	{Code: 0x52, Name: "mul", Operands: 3},
	{Code: 0x53, Name: "div", Operands: 3},
	{Code: 0x54, Name: "mod", Operands: 3},
	{Code: 0x55, Name: "mov", Operands: 2},
	{Code: 0x56, Name: "and", Operands: 3},
	{Code: 0x57, Name: "or", Operands: 3},
	{Code: 0x58, Name: "sar", Operands: 3},
	{Code: 0x59, Name: "shl", Operands: 3},
	{Code: 0x5A, Name: "eq", Operands: 3},
	{Code: 0x5B, Name: "ne", Operands: 3},
	{Code: 0x5C, Name: "lt", Operands: 3},
	{Code: 0x5D, Name: "lte", Operands: 3},
	{Code: 0x5E, Name: "gr", Operands: 3},
	{Code: 0x5F, Name: "gre", Operands: 3},
	{Code: 0x61, Name: "lookup-array", Operands: 3},
	{Code: 0x64, Name: "copy-local-array", Operands: 2, Arrays: 0b10},
	{Code: 0x6E, Name: "show-text", Operands: 2},
	{Code: 0x6F, Name: "end-text-line", Operands: 1},
	{Code: 0x71, Name: "message-boundary", Operands: 1},
	{Code: 0x72, Name: "wait-for-input", Operands: 1},
	{Code: 0x8C, Name: "jmp", Operands: 1, Targets: 0b1},
	{Code: 0x8F, Name: "call", Operands: 1, Targets: 0b1},
	{Code: 0xA0, Name: "jcc", Operands: 3, Targets: 0b110},
	{Code: 0xBF, Name: "play-bgm", Operands: 1},
	{Code: 0xC4, Name: "play-voice", Operands: 1},
	{Code: 0xC8, Name: "sleep", Operands: 1},
	{Code: 0x12C, Name: "lookup-array-2d", Operands: 5},
	{Code: 0x135, Name: "bit-set", Operands: 2},
	{Code: 0x136, Name: "bit-reset", Operands: 2},
	{Code: 0x1F8, Name: "create-texture", Operands: 4},
	{Code: 0x1F9, Name: "set-texture", Operands: 3},
	{Code: 0x1FA, Name: "release-texture", Operands: 1},
	{Code: 0x1FB, Name: "draw-texture", Operands: 8},
	{Code: 0x208, Name: "get-texture-size", Operands: 3},
}

// Table is the opcodes that a game's scripts use.
type Table struct {
	byCode map[uint32]*Opcode
	byName map[string]*Opcode
}

// NewTable returns the standard opcodes.
func NewTable() *Table {
	t := &Table{map[uint32]*Opcode{}, map[string]*Opcode{}}
	for _, op := range standard {
		t.byCode[op.Code], t.byName[op.Name] = &op, &op
	}
	return t
}

// Add extends the table. An empty name means one like "op-1f4". An opcode that
// the table has may be given again with the same number of operands, and keeps its name.
func (t *Table) Add(code uint32, name string, operands int) error {
	name = cmp.Or(strings.ToLower(name), fmt.Sprintf("op-%x", code))
	old := t.byCode[code]
	switch {
	case old != nil && old.Operands != operands:
		return fmt.Errorf("opcode %#x is %s, which has %s, not %d", code, old.Name, old.CountOperands(), operands)
	case old != nil:
		return nil
	case operands < 0 || operands > MaxOperands:
		return fmt.Errorf("opcode %#x cannot have %d operands; give 0 to %d", code, operands, MaxOperands)
	case !regexp.MustCompile(`^[a-z][a-z0-9_-]*$`).MatchString(name):
		return fmt.Errorf("opcode %#x cannot be named %.60q; use a letter, then letters, digits and dashes", code, name)
	case t.byName[name] != nil:
		return fmt.Errorf("opcodes %#x and %#x are both named %s", t.byName[name].Code, code, name)
	}
	op := &Opcode{Code: code, Name: name, Operands: operands}
	t.byCode[code], t.byName[name] = op, op
	return nil
}

// Named returns the opcode of that name, in lower case, or nil.
func (t *Table) Named(name string) *Opcode { return t.byName[name] }

// Names returns every opcode's name, sorted.
func (t *Table) Names() []string { return slices.Sorted(maps.Keys(t.byName)) }
