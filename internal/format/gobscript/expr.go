package gobscript

import (
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/pasted"
)

const (
	// Variables is how many variables a gob has.
	Variables = 16

	stackDepth = 16
	maxTokens  = 1024
)

// Sense is something about a gob's situation that an expression can read by name.
type Sense uint8

// The senses. Pressed holds button bits, and each of the others is 0 or 1.
const (
	Wall Sense = iota
	Ledge
	Floor
	Ceiling
	Water
	Rope
	Pressed
)

var senseNames = [...]string{"wall", "ledge", "floor", "ceiling", "water", "rope", "pressed"}

// Env is what an expression reads and writes.
type Env struct {
	Vars   [Variables]int16
	Senses [len(senseNames)]int16
	// Marked is set when a breakpoint marker is run.
	Marked bool
}

// Expr is an expression whose use of the stack has been checked. A nil one does nothing.
type Expr []instruction

type instruction struct {
	op  opcode
	arg int16
}

type opcode uint8

const (
	opNumber opcode = iota
	opLoad
	opStore
	opCopy
	opSense
	opMark
	opOperator // arg is an index into operators
)

// operator pops its operands and pushes one result. With one operand, a and b are both it.
type operator struct {
	token    string
	operands int
	apply    func(a, b int16) int16
}

// operators lists longer tokens before those that they start with.
var operators = [...]operator{
	{"++", 1, func(a, _ int16) int16 { return a + 1 }},
	{"--", 1, func(a, _ int16) int16 { return a - 1 }},
	{"!&", 2, func(a, b int16) int16 { return a &^ b }},
	{"!=", 2, func(a, b int16) int16 { return Truth(a != b) }},
	{"!?", 2, func(a, b int16) int16 { return Truth(a&b != b) }},
	{"<=", 2, func(a, b int16) int16 { return Truth(a <= b) }},
	{">=", 2, func(a, b int16) int16 { return Truth(a >= b) }},
	{"==", 2, func(a, b int16) int16 { return Truth(a == b) }},
	{"+", 2, func(a, b int16) int16 { return a + b }},
	{"-", 2, func(a, b int16) int16 { return a - b }},
	{"*", 2, func(a, b int16) int16 { return a * b }},
	{"/", 2, quotient},
	{"%", 2, remainder},
	{"~", 1, func(a, _ int16) int16 { return -a }},
	{"!", 1, func(a, _ int16) int16 { return ^a }},
	{"m", 2, func(a, b int16) int16 { return min(a, b) }},
	{"M", 2, func(a, b int16) int16 { return max(a, b) }},
	{"&", 2, func(a, b int16) int16 { return a & b }},
	{"|", 2, func(a, b int16) int16 { return a | b }},
	{"^", 2, func(a, b int16) int16 { return a ^ b }},
	{"=", 2, func(a, b int16) int16 { return Truth(a == b) }},
	{"<", 2, func(a, b int16) int16 { return Truth(a < b) }},
	{">", 2, func(a, b int16) int16 { return Truth(a > b) }},
	{"?", 2, func(a, b int16) int16 { return Truth(a&b == b) }},
}

// Truth returns 1 or 0.
func Truth(b bool) int16 {
	if b {
		return 1
	}
	return 0
}

func quotient(a, b int16) int16 {
	if b == 0 {
		return 0
	}
	return a / b
}

func remainder(a, b int16) int16 {
	if b == 0 {
		return 0
	}
	return a % b
}

// effect returns how many values must be on the stack, and how their number changes.
func (in instruction) effect() (needs, change int) {
	switch in.op {
	case opStore:
		return 1, -1
	case opCopy:
		return int(in.arg) + 1, 1
	case opMark:
		return 0, 0
	case opOperator:
		return operators[in.arg].operands, 1 - operators[in.arg].operands
	}
	return 0, 1
}

// Run runs the expression, and reports whether it holds: the top of the stack is
// not zero. One that leaves nothing holds.
func (e Expr) Run(env *Env) bool {
	var space [stackDepth]int16
	stack := space[:0]
	for _, in := range e {
		top := len(stack) - 1
		switch in.op {
		case opNumber:
			stack = append(stack, in.arg)
		case opLoad:
			stack = append(stack, env.Vars[in.arg])
		case opStore:
			env.Vars[in.arg], stack = stack[top], stack[:top]
		case opCopy:
			stack = append(stack, stack[in.arg])
		case opSense:
			stack = append(stack, env.Senses[in.arg])
		case opMark:
			env.Marked = true
		case opOperator:
			o := &operators[in.arg]
			first := len(stack) - o.operands
			stack = append(stack[:first], o.apply(stack[first], stack[top]))
		}
	}
	return len(stack) == 0 || stack[len(stack)-1] != 0
}

// Sets returns the value that the expression leaves in a variable, if that is always the same.
func (e Expr) Sets(variable int) (value int16, constant bool) {
	var known [Variables]bool
	var stack []bool
	for _, in := range e {
		switch in.op {
		case opNumber, opSense:
			stack = append(stack, in.op == opNumber)
		case opLoad:
			stack = append(stack, known[in.arg])
		case opStore:
			known[in.arg], stack = stack[len(stack)-1], stack[:len(stack)-1]
		case opCopy:
			stack = append(stack, stack[in.arg])
		case opOperator:
			first := len(stack) - operators[in.arg].operands
			stack = append(stack[:first], !slices.Contains(stack[first:], false))
		}
	}
	var env Env
	e.Run(&env)
	return env.Vars[variable], known[variable]
}

// expression reads up to and including a closing bracket, and returns how many values are left.
func (s *scanner) expression(start Pos, closer string) (e Expr, depth int) {
	for !s.accept(closer) {
		at := s.here()
		if s.rest == "" || strings.ContainsRune("()[]{}", rune(s.rest[0])) || s.seesState() {
			s.fail(start, "this expression lacks its closing %s", closer)
			return nil, 0
		}
		before := s.rest
		in := s.instruction()
		token := before[:len(before)-len(s.rest)]
		needs, change := in.effect()
		switch {
		case s.err != nil:
		case depth < needs:
			s.fail(at, "stack underflow: %q needs %d on the stack, which holds %d; values come first, as in (v0 1 + :0)", token, needs, depth)
		case depth+change > stackDepth:
			s.fail(at, "stack overflow: the stack holds at most %d values", stackDepth)
		case len(e) == maxTokens:
			s.fail(start, "the expression is over the limit of %d tokens", maxTokens)
		}
		e, depth = append(e, in), depth+change
	}
	return e, depth
}

func (s *scanner) instruction() instruction {
	at, first := s.here(), s.rest[0]
	if s.seesNumber() && first != '+' && !s.sees("--") && !s.sees("-+") {
		return instruction{opNumber, int16(s.number("a number", math.MinInt16, math.MaxUint16))}
	}
	letters := s.rest[:span(s.rest, isLetter)]
	if i := slices.Index(senseNames[:], strings.ToLower(letters)); i >= 0 {
		s.take(len(letters))
		return instruction{opSense, int16(i)}
	}
	if i := strings.IndexByte("vV:@", first); i >= 0 {
		s.take(1)
		if digits := span(s.rest, isHex); digits == 0 || span(s.rest[1:], isDigit) > 0 {
			s.fail(at, "%c takes one hex digit, from %[1]c0 to %[1]cf", first)
			return instruction{}
		}
		digit := strings.Index("0123456789abcdef", strings.ToLower(s.take(1)))
		return instruction{[...]opcode{opLoad, opLoad, opStore, opCopy}[i], int16(digit)}
	}
	const longestRun = 3 // of letters that are tokens of their own, as in "mva"
	if len(letters) <= longestRun {
		if i := strings.IndexByte("fFtTB", first); i >= 0 {
			s.take(1)
			return [...]instruction{{opNumber, 0}, {opNumber, 0}, {opNumber, 1}, {opNumber, 1}, {opMark, 0}}[i]
		}
		for i, o := range operators {
			if strings.HasPrefix(s.rest, o.token) {
				s.take(len(o.token))
				return instruction{opOperator, int16(i)}
			}
		}
	}
	if letters == "" {
		s.expected("a number, a variable or an operator")
	} else {
		s.fail(at, "%w", asset.Unknown("word", letters, senseNames[:]))
	}
	return instruction{}
}

// action reads "(…)".
func (s *scanner) action() Expr {
	at := s.here()
	s.expect("(")
	e, _ := s.expression(at, ")")
	return e
}

// ParseAction parses an expression from outside a script, with or without its brackets.
func ParseAction(text string, at Pos) (Expr, error) {
	if text = strings.TrimSpace(strings.Map(pasted.Rune, text)); !strings.HasPrefix(text, "(") {
		text = "(" + text + "\n)"
	}
	s := &scanner{rest: text, pos: at}
	e := s.action()
	if !s.atEnd() {
		s.expected("nothing after the expression")
	}
	return e, s.err
}
