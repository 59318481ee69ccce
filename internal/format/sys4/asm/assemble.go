// Package asm converts between SYS4 scripts and assembly text. Any script that
// sys4.Parse accepts comes back from its disassembly byte for byte.
//
// It imports sys4, asset and pasted.
package asm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/pasted"
	"github.com/retake-engine/retake/internal/format/sys4"
)

type assembler struct {
	table   *sys4.Table
	line    int
	code    []uint32
	lines   map[sys4.Offset]int
	labels  map[string]sys4.Offset
	defines map[string]operand
	jumps   []reference
	data    []reference // to strings and arrays, in the order of the code
	size    int         // of the data so far, in bytes
	header  sys4.Header // Locals are those that the code uses
	locals  *[6]uint32  // from .locals
	listed  [3][]uint32
	layout  *layout
}

// reference is an operand whose value is known only at the end.
type reference struct {
	operand
	word, line int
}

// Assemble builds a script from text whose lines end in "\n". Errors start with name and the line.
// If the text is not valid, it is tried again without what pasting and input methods have done to it.
func Assemble(name, text string, table *sys4.Table) (*sys4.Script, error) {
	script, err := build(name, text, table)
	if err == nil {
		return script, nil
	}
	tidied := pasted.Script(text, func(line string) bool {
		tokens, _ := split(line)
		return len(tokens) > 0 && (line[0] == '.' || table.Named(strings.ToLower(tokens[0])) != nil || len(tokens) == 2 && tokens[1] == ":")
	})
	if tidied == text {
		return nil, err
	}
	return build(name, tidied, table)
}

func build(name, text string, table *sys4.Table) (*sys4.Script, error) {
	a := &assembler{table: table, lines: map[sys4.Offset]int{}, labels: map[string]sys4.Offset{}, defines: map[string]operand{}}
	a.header.Version = sys4.UsualVersion
	data, err := a.assemble(text)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, a.line, err)
	}
	script, err := sys4.Parse(data, table)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	script.Name, script.Lines = name, a.lines
	for _, ref := range a.data {
		if ref.wide == "" {
			continue
		}
		if script.Wide == nil {
			script.Wide = map[sys4.Offset]string{}
		}
		script.Wide[sys4.Offset(a.code[ref.word])] = ref.wide
	}
	return script, nil
}

// CheckStorable says why a script's bytes would not make a whole .bin file, if they would not.
func CheckStorable(script *sys4.Script) error {
	for in := range script.Instructions() {
		for i := range in.Op.Operands {
			o := in.Operand(i)
			for _, r := range script.Wide[sys4.Offset(o.Value)] {
				if o.Kind == sys4.String && sys4.EncodeRune(r) == nil {
					return fmt.Errorf("%s:%d: a .bin file cannot hold %q (%U), because its strings are CP932; play the text itself", script.Name, script.Lines[in.Offset], r, r)
				}
			}
		}
	}
	return nil
}

func (a *assembler) assemble(text string) ([]byte, error) {
	for line := range strings.Lines(text) {
		a.line++
		tokens, err := split(line)
		if err != nil {
			return nil, err
		}
		if err := a.statement(tokens); err != nil {
			return nil, err
		}
		// Under a layout, data may overlap, and so add up to more than the file.
		if a.here().Address() > sys4.MaxBytes || a.size > maxInlineBytes {
			return nil, fmt.Errorf("the script is larger than the limit of %d MB", sys4.MaxBytes>>20)
		}
	}
	for _, jump := range a.jumps {
		to, ok := a.labels[jump.label]
		if !ok {
			a.line = jump.line
			return nil, asset.Unknown("name", jump.label, slices.Concat(slices.Sorted(maps.Keys(a.labels)), slices.Sorted(maps.Keys(a.defines))))
		}
		a.code[jump.word] = uint32(to)
	}
	if a.locals != nil {
		a.header.Locals = *a.locals
	}
	if a.layout != nil {
		a.line = a.layout.line
		return a.layOutAsTold()
	}
	return a.layOut(), nil
}

func (a *assembler) here() sys4.Offset { return sys4.Offset(len(a.code)) }

func (a *assembler) statement(tokens []string) error {
	for ; len(tokens) > 1 && tokens[1] == ":"; tokens = tokens[2:] {
		if !isName(tokens[0]) { // an address, which is only there to be read
			if _, err := number(tokens[0]); err != nil {
				return err
			}
			continue
		}
		name, err := a.newName(tokens[0])
		if err != nil {
			return err
		}
		a.labels[name] = a.here()
	}
	if len(tokens) == 0 {
		return nil
	}
	name := strings.ToLower(tokens[0])
	if name[0] == '.' {
		return a.directive(name, tokens[1:])
	}
	op := a.table.Named(name)
	if op == nil {
		return asset.Unknown("instruction", tokens[0], a.table.Names())
	}
	return a.instruction(op, tokens[1:])
}

func (a *assembler) newName(token string) (string, error) {
	name := strings.ToLower(token)
	_, isLabel := a.labels[name]
	if _, isDefined := a.defines[name]; isLabel || isDefined {
		return "", fmt.Errorf("the name %.60q is already taken", token)
	}
	return name, nil
}

func (a *assembler) instruction(op *sys4.Opcode, tokens []string) error {
	operands, err := a.operands(tokens)
	if err != nil {
		return err
	}
	if len(operands) != op.Operands {
		return fmt.Errorf("%s takes %s, not %d", op.Name, op.CountOperands(), len(operands))
	}
	for i, code := range sys4.Listed() {
		if code == op.Code {
			a.listed[i] = append(a.listed[i], uint32(a.here()))
		}
	}
	a.lines[a.here()] = a.line
	a.code = append(a.code, op.Code)
	for i, o := range operands {
		a.code = append(a.code, uint32(o.Kind), o.Value)
		ref := reference{o, len(a.code) - 1, a.line}
		switch {
		case o.label != "":
			a.jumps = append(a.jumps, ref)
		case o.data != nil && o.Kind != sys4.String && op.Arrays>>i&1 == 0:
			return fmt.Errorf("operand %d of %s cannot be an array", i+1, op.Name)
		case o.data != nil:
			a.data, a.size = append(a.data, ref), a.size+len(o.data)
		case o.Kind.IsLocal():
			cells := uint32(1)
			if op.Arrays>>(i+1)&1 != 0 && !o.Kind.IsPointer() { // the array after it is copied here
				cells = uint32(max(len(operands[i+1].data)/4-1, 1))
			}
			count := &a.header.Locals[o.Kind-sys4.LocalInt]
			*count = max(*count, o.Value+cells)
		}
	}
	return nil
}

func (a *assembler) directive(name string, tokens []string) error {
	directives := map[string]func([]string) error{
		".define": a.define, ".locals": a.setLocals, ".word": a.words, ".version": a.setVersion,
		".layout": a.beginLayout, ".place": a.place, ".bytes": a.bytes,
	}
	read, ok := directives[name]
	if !ok {
		return asset.Unknown("directive", name, slices.Sorted(maps.Keys(directives)))
	}
	return read(tokens)
}

func (a *assembler) define(tokens []string) error {
	usage := errors.New(".define takes a name and one operand, as in .define width (local-int 0)")
	if len(tokens) < 2 || !isName(tokens[0]) {
		return usage
	}
	operands, err := a.operands(tokens[1:])
	if err != nil {
		return err
	}
	if len(operands) != 1 {
		return usage
	}
	name, err := a.newName(tokens[0])
	if err == nil {
		a.defines[name] = operands[0]
	}
	return err
}

func (a *assembler) setLocals(tokens []string) error {
	counts, err := numbers(tokens)
	if err != nil || len(counts) != len(a.header.Locals) {
		return errors.New(".locals takes six counts: int, float, string, and a pointer kind of each")
	}
	a.locals = (*[6]uint32)(counts)
	return nil
}

func (a *assembler) setVersion(tokens []string) error {
	version, err := numbers(tokens)
	if err != nil || len(version) != 1 || version[0]/1000 != 4 {
		return errors.New(".version takes the number in a script's signature, from 4000 to 4999, as in .version 4433")
	}
	a.header.Version = int(version[0])
	return nil
}

func (a *assembler) words(tokens []string) error {
	words, err := numbers(tokens)
	a.lines[a.here()] = a.line
	a.code = append(a.code, words...)
	return err
}
