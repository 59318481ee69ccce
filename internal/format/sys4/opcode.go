package sys4

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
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
	// Since is the first version of the kit's rules that knows it. It is 0 for a game's own.
	Since int
}

// CountOperands words the number of operands.
func (op *Opcode) CountOperands() string {
	if op.Operands == 1 {
		return "1 operand"
	}
	return fmt.Sprintf("%d operands", op.Operands)
}

//go:embed opcodes.txt
var catalogue string

var standard = sync.OnceValue(func() (all []Opcode) {
	for line := range strings.Lines(catalogue) {
		if line[0] == '#' {
			continue
		}
		fields := append(strings.Fields(line), "", "")
		code, _ := strconv.ParseUint(fields[0], 16, 32)
		op := Opcode{Code: uint32(code), Name: cmp.Or(strings.TrimPrefix(fields[3], "-"), plainName(uint32(code)))}
		op.Operands, _ = strconv.Atoi(fields[1])
		op.Since, _ = strconv.Atoi(fields[2])
		for i, role := range fields[4] {
			switch role {
			case 't':
				op.Targets |= 1 << i
			case 'a':
				op.Arrays |= 1 << i
			}
		}
		all = append(all, op)
	}
	return all
})

func plainName(code uint32) string { return fmt.Sprintf("op-%x", code) }

// Table is the opcodes that a game's scripts use.
type Table struct {
	byCode map[uint32]*Opcode
	byName map[string]*Opcode
}

// NewTable returns the opcodes that a version of the kit's rules knows.
func NewTable(rules int) *Table {
	t := &Table{map[uint32]*Opcode{}, map[string]*Opcode{}}
	for _, op := range standard() {
		if op.Since <= rules {
			t.byCode[op.Code], t.byName[op.Name] = &op, &op
		}
	}
	return t
}

// Add extends the table. An empty name means one like "op-1f4". An opcode of rules 1, or one that was added before, may be
// given again with the same number of operands, and keeps its name. Later ones give way, since games may have used their codes
// and names already: one with the same number of operands takes the name, and any other is replaced.
func (t *Table) Add(code uint32, name string, operands int) error {
	old, op := t.byCode[code], &Opcode{Code: code, Name: cmp.Or(strings.ToLower(name), plainName(code)), Operands: operands}
	namesake := t.byName[op.Name]
	switch {
	case old != nil && old.Operands == operands && (old.Since <= 1 || name == ""):
		return nil
	case old != nil && old.Since <= 1:
		return fmt.Errorf("opcode %#x is %s, which has %s, not %d", code, old.Name, old.CountOperands(), operands)
	case operands < 0 || operands > MaxOperands:
		return fmt.Errorf("opcode %#x cannot have %d operands; give 0 to %d", code, operands, MaxOperands)
	case !regexp.MustCompile(`^[a-z][a-z0-9_-]*$`).MatchString(op.Name):
		return fmt.Errorf("opcode %#x cannot be named %.60q; use a letter, then letters, digits and dashes", code, op.Name)
	case namesake != nil && namesake != old && (namesake.Since <= 1 || op.Name == plainName(namesake.Code)):
		return fmt.Errorf("opcodes %#x and %#x are both named %s", namesake.Code, code, op.Name)
	case namesake != nil && namesake != old:
		namesake.Name = plainName(namesake.Code)
		t.byName[namesake.Name] = namesake
	}
	if old != nil {
		delete(t.byName, old.Name)
	}
	if old != nil && old.Operands == operands {
		op.Targets = old.Targets
	}
	t.byCode[code], t.byName[op.Name] = op, op
	return nil
}

// Coded returns the opcode of that number, or nil.
func (t *Table) Coded(code uint32) *Opcode { return t.byCode[code] }

// Named returns the opcode of that name, in lower case, or nil. Each also answers to one like "op-1f4".
func (t *Table) Named(name string) *Opcode {
	if hex, ok := strings.CutPrefix(name, "op-"); ok && t.byName[name] == nil {
		if code, err := strconv.ParseUint(hex, 16, 32); err == nil {
			return t.byCode[uint32(code)]
		}
	}
	return t.byName[name]
}

// Names returns the names of the opcodes that have one of their own, sorted.
func (t *Table) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.byName)), func(name string) bool { return name == plainName(t.byName[name].Code) })
}
