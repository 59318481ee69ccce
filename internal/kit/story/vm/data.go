package vm

import (
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/retake-engine/retake/internal/format/sys4"
)

// dataHandlers are those of rules 2 for numbers, text and arrays. The opcode, and not its operands, says whether it works in floats.
func dataHandlers() map[string]Handler {
	all := map[string]Handler{
		"mov": assign(func(s *Step) Value {
			if v := s.Get(1); v.Type == sys4.String && s.operand(0).Kind.IsVariable() && s.operand(0).Kind.Holds() == sys4.String {
				return v
			}
			return Int(s.Int(1))
		}),
		"add": arithmetic(add[int32], nil), "add-float": inFloats(add[float32]),
		"sub": arithmetic(sub[int32], nil), "sub-float": inFloats(sub[float32]),
		"mul": arithmetic(mul[int32], nil), "mul-float": inFloats(mul[float32]),
		"div": arithmetic(div[int32], nil), "div-float": inFloats(func(a, b float32) float32 { return a / b }),

		"mov-float": assign(func(s *Step) Value { return Float(s.Float(1)) }),
		"to-int":    assign(func(s *Step) Value { return Int(s.Int(1)) }),
		"parse-int": assign(func(s *Step) Value { return Int(s.Int(1)) }),
		"abs":       assign(absolute),
		"random":    random,

		"bit-set":   withBit(1, func(s *Step, bit int32) Value { return Int(s.Int(0) | bit) }),
		"bit-reset": withBit(1, func(s *Step, bit int32) Value { return Int(s.Int(0) &^ bit) }),
		"check-bit": withBit(2, func(s *Step, bit int32) Value { return truth(s.Int(1)&bit != 0) }),

		"set-string":  assign(func(s *Step) Value { return Text(s.text(1)) }),
		"to-string":   assign(func(s *Step) Value { return Text(Int(s.Int(1)).String()) }),
		"concat":      concat,
		"eq-string":   assign(func(s *Step) Value { return truth(s.text(1) == s.text(2)) }),
		"ne-string":   assign(func(s *Step) Value { return truth(s.text(1) != s.text(2)) }),
		"text-length": assign(func(s *Step) Value { return Int(int32(utf8.RuneCountInString(s.text(1)))) }),
		"byte-length": assign(byteLength),

		"take-address": func(s *Step) error { return lookup(s, 0) },
		"zero-array":   func(s *Step) error { return s.fillCells(0, s.Int(1), func(int32) Value { return Int(0) }) },
		"fill-array":   fillArray,
		"copy-array":   copyCells,
	}
	for name, holds := range orders() {
		all[name] = assign(func(s *Step) Value {
			if a, b := s.Get(1), s.Get(2); a.Type == sys4.String && b.Type == sys4.String {
				return truth(holds(cmp.Compare(a.Text, b.Text)))
			}
			return truth(holds(cmp.Compare(s.Int(1), s.Int(2))))
		})
		all[name+"-float"] = assign(func(s *Step) Value { return truth(holds(cmp.Compare(s.Float(1), s.Float(2)))) })
	}
	return all
}

// assign stores a result in the first operand.
func assign(result func(*Step) Value) Handler {
	return func(s *Step) error {
		s.Set(0, result(s))
		return nil
	}
}

func inFloats(operation func(a, b float32) float32) Handler {
	return assign(func(s *Step) Value { return Float(operation(s.Float(1), s.Float(2))) })
}

func absolute(s *Step) Value {
	if v := s.Get(1); v.Type == sys4.Float {
		return Float(max(v.Float, -v.Float))
	}
	return Int(max(s.Int(1), -s.Int(1)))
}

// random has the generator of Microsoft's C library, as the original does.
func random(s *Step) error {
	m, below := s.machine, s.Int(1)
	if below == 0 {
		return errors.New("there is no number below 0 to pick; give 1 or more")
	}
	m.random = m.random*214013 + 2531011
	s.Set(0, Int(int32(m.random>>16&0x7fff)%below))
	return nil
}

// withBit changes nothing unless the given operand is from 0 to 31.
func withBit(operand int, result func(s *Step, bit int32) Value) Handler {
	return func(s *Step) error {
		if index := uint32(s.Int(operand)); index < 32 {
			s.Set(0, result(s, 1<<index))
		}
		return nil
	}
}

func (s *Step) text(i int) string {
	text := s.Get(i).String()
	s.machine.work += len(text) / 4
	return text
}

func concat(s *Step) error {
	text := s.text(1) + s.text(2)
	if len(text) > sys4.MaxStringBytes {
		return fmt.Errorf("the string is longer than the limit of %d bytes", sys4.MaxStringBytes)
	}
	s.Set(0, Text(text))
	return nil
}

// byteLength counts as CP932 does, and two for any character that it lacks.
func byteLength(s *Step) Value {
	var n int32
	for _, r := range s.text(1) {
		if n++; r >= utf8.RuneSelf && (r < '｡' || r > 'ﾟ') {
			n++
		}
	}
	return Int(n)
}

// fillCells stores values in some variables in a row, from the one that an operand stands for.
func (s *Step) fillCells(operand int, count int32, value func(i int32) Value) (err error) {
	first, ok := s.place(operand)
	s.machine.work += int(max(count, 0))
	for i := int32(0); ok && i < count && err == nil; i++ {
		err = s.machine.store(first.add(i), value(i))
	}
	return err
}

func fillArray(s *Step) error {
	value := Int(s.Int(1))
	return s.fillCells(0, s.Int(2), func(int32) Value { return value })
}

func copyCells(s *Step) error {
	source, ok := s.place(0)
	if !ok {
		return nil
	}
	return s.fillCells(1, s.Int(2), func(i int32) Value { return source.add(i).value() })
}
