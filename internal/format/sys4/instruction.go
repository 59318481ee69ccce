package sys4

import (
	"encoding/binary"
	"fmt"
)

// Kind is the type of an operand.
type Kind uint32

// The kinds of operand. The format skips 7.
const (
	Immediate Kind = iota
	Float
	String
	GlobalInt
	GlobalFloat
	GlobalString
	GlobalPointer
	_
	GlobalStringPointer
	LocalInt
	LocalFloat
	LocalString
	LocalPointer
	LocalFloatPointer
	LocalStringPointer
)

var kinds = [...]struct {
	name    string
	holds   Kind
	pointer bool
}{
	GlobalInt:           {"global-int", Immediate, false},
	GlobalFloat:         {"global-float", Float, false},
	GlobalString:        {"global-string", String, false},
	GlobalPointer:       {"global-ptr", Immediate, true},
	GlobalStringPointer: {"global-string-ptr", String, true},
	LocalInt:            {"local-int", Immediate, false},
	LocalFloat:          {"local-float", Float, false},
	LocalString:         {"local-string", String, false},
	LocalPointer:        {"local-ptr", Immediate, true},
	LocalFloatPointer:   {"local-float-ptr", Float, true},
	LocalStringPointer:  {"local-string-ptr", String, true},
}

// IsVariable reports whether the operand's value is the index of a variable.
func (k Kind) IsVariable() bool { return k <= LocalStringPointer && kinds[k].name != "" }

// IsLocal reports whether it is a variable of one script.
func (k Kind) IsLocal() bool { return k >= LocalInt && k <= LocalStringPointer }

// IsPointer reports whether it is a variable that stands for another.
func (k Kind) IsPointer() bool { return k.IsVariable() && kinds[k].pointer }

// Holds returns the type of a variable's value: Immediate, Float or String.
func (k Kind) Holds() Kind { return kinds[k].holds }

// String returns a variable's kind by name, and any other as its number.
func (k Kind) String() string {
	if k.IsVariable() {
		return kinds[k].name
	}
	return fmt.Sprintf("%#x", uint32(k))
}

// Operand is one argument of an instruction.
type Operand struct {
	Kind  Kind
	Value uint32
}

// String returns the operand as assembly text, without looking up what it refers to.
func (o Operand) String() string {
	if o.Kind == Immediate {
		return fmt.Sprintf("%#x", o.Value)
	}
	return fmt.Sprintf("(%v %#x)", o.Kind, o.Value)
}

// Instruction is an opcode and its operands, at a place in a script.
type Instruction struct {
	Op       *Opcode
	Offset   Offset
	operands []byte
}

// Next returns where the following instruction starts.
func (in Instruction) Next() Offset { return in.Offset + 1 + 2*Offset(in.Op.Operands) }

// Operand returns operand i, counted from 0.
func (in Instruction) Operand(i int) Operand {
	b := in.operands[8*i:]
	return Operand{Kind(binary.LittleEndian.Uint32(b)), binary.LittleEndian.Uint32(b[4:])}
}

// IsTarget reports whether operand i is the offset of an instruction.
func (in Instruction) IsTarget(i int) bool {
	return in.Op.Targets>>i&1 != 0 && in.Operand(i).Kind == Immediate
}

// IsArray reports whether operand i is the offset of an array.
func (in Instruction) IsArray(i int) bool {
	return in.Op.Arrays>>i&1 != 0 && in.Operand(i).Kind == Immediate
}
