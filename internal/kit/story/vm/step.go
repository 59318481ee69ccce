package vm

import (
	"fmt"
	"image"
	"math"

	"github.com/retake-engine/retake/internal/format/sys4"
)

// Step is the instruction being run. Its methods count operands from 0. After a
// mistake they return zeros, and the machine stops when the handler returns.
type Step struct {
	machine *Machine
	frame   *Frame
	in      sys4.Instruction
	err     error
}

// Host returns the machine's host.
func (s *Step) Host() Host { return s.machine.host }

// Yield ends Resume after this instruction, for a wait whose length the script cannot know.
func (s *Step) Yield() {
	const longerThanAnyMotion = 1 << 30 // ticks
	s.machine.pause(longerThanAnyMotion)
}

// Fail records an error, if it is the first and not nil.
func (s *Step) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// Get returns an operand's value, through any pointer.
func (s *Step) Get(i int) Value {
	switch o := s.operand(i); o.Kind {
	case sys4.Immediate:
		return Int(int32(o.Value))
	case sys4.Float:
		return Float(math.Float32frombits(o.Value))
	case sys4.String:
		if text, ok := s.frame.Script.Wide[sys4.Offset(o.Value)]; ok {
			s.machine.work += len(text) / 4
			return Text(text)
		}
		text, err := s.frame.Script.String(sys4.Offset(o.Value))
		s.Fail(err)
		s.machine.work += len(text) / 4
		return Text(sys4.DecodeText(text))
	}
	p, ok := s.place(i)
	if !ok {
		return Value{}
	}
	return p.value()
}

// Int returns an operand as a whole number.
func (s *Step) Int(i int) int32 { return s.convert(s.Get(i), sys4.Immediate).Int }

// Float returns an operand as a float.
func (s *Step) Float(i int) float32 { return s.convert(s.Get(i), sys4.Float).Float }

// Set stores a value in an operand, through any pointer, converted to its type.
func (s *Step) Set(i int, v Value) {
	if p, ok := s.place(i); ok {
		s.Fail(s.machine.store(p, v))
	}
}

func (s *Step) convert(v Value, to sys4.Kind) Value {
	if m := s.machine; m.profile.Rules >= 2 {
		read := v.read(to)
		if name := s.in.Op.Name; v.Type == sys4.Float && read.Type != v.Type && float32(read.Int) != v.Float && m.Rounded == "" && m.profile.Table.Named(name+"-float") != nil {
			m.Rounded = fmt.Sprintf("%s: %s works in whole numbers, so it read %v as %v; %[2]s-float keeps the fraction", s.frame.Script.Where(s.in.Offset), name, v, read)
		}
		return read
	}
	v, err := v.as(to)
	s.Fail(err)
	return v
}

func (s *Step) operand(i int) sys4.Operand {
	if i < 0 || i >= s.in.Op.Operands {
		s.Fail(fmt.Errorf("its handler asked for index %d of %d operands", i, s.in.Op.Operands))
		return sys4.Operand{}
	}
	return s.in.Operand(i)
}

// named returns the variable that an operand names, even if that is a pointer.
func (s *Step) named(i int) (place, bool) {
	o := s.operand(i)
	switch {
	case o.Kind.IsLocal():
		return place{&s.frame.Locals, o}, true
	case o.Kind.IsVariable():
		return place{&s.machine.Globals, o}, true
	case o.Kind <= sys4.String:
		s.Fail(fmt.Errorf("operand %d is a constant, where a variable is needed", i+1))
	default:
		s.Fail(fmt.Errorf("operand %d is of the unknown type %v", i+1, o.Kind))
	}
	return place{}, false
}

// place returns the variable that an operand stands for.
func (s *Step) place(i int) (place, bool) {
	p, ok := s.named(i)
	if !ok || !p.name.Kind.IsPointer() {
		return p, ok
	}
	if pointer := p.find(); pointer != nil {
		return pointer.target, true
	}
	s.Fail(fmt.Errorf("the pointer %v is used before a lookup-array sets it", p.name))
	return place{}, false
}

func (s *Step) int(i int) int { return int(s.Int(i)) }

// id returns the resource, which is always the first operand.
func (s *Step) id() ID { return ID(uint32(s.Int(0))) }

func (s *Step) point(i int) image.Point { return image.Pt(s.int(i), s.int(i+1)) }

func (s *Step) slot(i int) int {
	slot := s.int(i)
	if err := CheckSlot(slot); err != nil {
		s.Fail(err)
		return 0
	}
	return slot
}

// CheckSlot says why a number is not a slot's, if it is not.
func CheckSlot(slot int) error {
	if slot < 0 || slot >= Slots {
		return fmt.Errorf("there is no slot %d; they run from 0 to %d", slot, Slots-1)
	}
	return nil
}
