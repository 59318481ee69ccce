package vm

import (
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/retake-engine/retake/internal/format/sys4"
)

// Value is a number or some text.
type Value struct {
	// Type is sys4.Immediate, Float or String, and says which field counts.
	Type  sys4.Kind
	Int   int32
	Float float32
	Text  string
}

// Int makes a whole number.
func Int(n int32) Value { return Value{Int: n} }

// Float makes a float. A NaN becomes 0, because its bits differ between CPUs.
func Float(f float32) Value {
	if math.IsNaN(float64(f)) {
		f = 0
	}
	return Value{Type: sys4.Float, Float: f}
}

// Text makes a string.
func Text(s string) Value { return Value{Type: sys4.String, Text: s} }

func (v Value) String() string {
	switch v.Type {
	case sys4.String:
		return v.Text
	case sys4.Float:
		return strconv.FormatFloat(float64(v.Float), 'g', -1, 32)
	}
	return strconv.Itoa(int(v.Int))
}

// as converts a value. Floats lose their fraction, and stop at the ends of the range.
func (v Value) as(to sys4.Kind) (Value, error) {
	switch {
	case v.Type == to:
		return v, nil
	case to == sys4.String:
		return Text(v.String()), nil
	case v.Type == sys4.String:
		return Value{Type: to}, fmt.Errorf("%.40q is text, where a number is needed", v.Text)
	case to == sys4.Float:
		return Float(float32(v.Int)), nil
	}
	return Int(int32(min(max(float64(v.Float), math.MinInt32), math.MaxInt32))), nil
}

// Variable is one that has been given a value. All others are zero or empty.
type Variable struct {
	Name   sys4.Operand
	Value  Value
	target place // of a pointer
}

// Target returns the variable that a pointer stands for.
func (v *Variable) Target() sys4.Operand { return v.target.name }

// Variables is the globals, or one script's locals. Scripts use indexes in the
// hundreds of thousands and few of them, so the storage is sparse.
type Variables struct {
	// All lists them in the order that they were first set.
	All    []*Variable
	byName map[uint64]*Variable
}

// place is where a variable lives, whether or not it has been set.
type place struct {
	in   *Variables
	name sys4.Operand
}

func (p place) key() uint64 { return uint64(p.name.Kind)<<32 | uint64(p.name.Value) }

func (p place) find() *Variable { return p.in.byName[p.key()] }

func (p place) value() Value {
	if v := p.find(); v != nil {
		return v.Value
	}
	return Value{Type: p.name.Kind.Holds()}
}

func (p place) add(index int32) place {
	p.name.Value += uint32(index)
	return p
}

func (m *Machine) variable(p place) (*Variable, error) {
	if v := p.find(); v != nil {
		return v, nil
	}
	if m.variables++; m.variables > MaxVariables {
		return nil, fmt.Errorf("more than %d variables are in use", MaxVariables)
	}
	if p.in.byName == nil {
		p.in.byName = map[uint64]*Variable{}
	}
	v := &Variable{Name: p.name, Value: Value{Type: p.name.Kind.Holds()}}
	p.in.byName[p.key()], p.in.All = v, append(p.in.All, v)
	return v, nil
}

func (m *Machine) store(p place, value Value) error {
	v, err := m.variable(p)
	if err == nil {
		v.Value, err = value.as(v.Value.Type)
	}
	return err
}

var leadingNumber = regexp.MustCompile(`^\s*(([-+]?\d*)(\.\d*)?)`)

// read converts a value as rules 2 reads an operand. Text gives the number that it starts with, or 0.
func (v Value) read(to sys4.Kind) Value {
	switch {
	case v.Type == to:
		return v
	case v.Type == sys4.String && to == sys4.Float:
		f, _ := strconv.ParseFloat(leadingNumber.FindStringSubmatch(v.Text)[1], 32)
		return Float(float32(f))
	case v.Type == sys4.String:
		n, _ := strconv.ParseInt(leadingNumber.FindStringSubmatch(v.Text)[2], 10, 32) // out of range, it gives the nearest
		return Int(int32(n))
	case v.Type == sys4.Float && to == sys4.Immediate && v.Float >= math.MaxInt32:
		return Int(math.MinInt32)
	}
	v, _ = v.as(to)
	return v
}
