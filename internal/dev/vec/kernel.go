// Package vec writes a kernel for AVX2 and for NEON from one description in Go.
//
// A kernel is a function that is run once for each CPU, and whose calls emit instructions. So Go's own
// loops unroll, and its functions inline. [Kernel.Loop] and [Kernel.If] are the ones that remain.
// A [Vec] has 32 bytes in two halves: one AVX2 register, or two NEON ones. Most operations
// keep to each half, and on NEON a half that nothing needs is never computed.
//
// A value never changes, unless it is an argument or comes from Var. Nothing checks bounds.
//
// It imports nothing of Retake's, and only tests import it.
package vec

import (
	"fmt"
	"reflect"
	"regexp"
)

// Kernel is one function, as far as it has been written.
type Kernel struct {
	name    string
	arm     bool
	file    *file
	code    []*instruction
	params  []string
	results []string
	// homed are the arguments and the constants, which are in memory at the start.
	homed     []*register
	constants map[string]*register
	depth     int // of loops
	labels    int
}

// register stands for one until it is given one.
type register struct {
	vector, variable bool
	// home is where it is in memory, if it is an argument or a constant, or has been spilled.
	home    string
	spilled bool
	// brief marks one that only carries a spilled value for one instruction.
	brief bool
	// number is the CPU's own, for instructions from to to.
	number, from, to int
}

type role int

const (
	reads role = 1 << iota
	writes
)

// operand is a register, or else memory at a register or a name.
type operand struct {
	*register
	role role
	// view is the letter of a vector register's name, which says how much of it is meant.
	view string

	memory        bool
	index         *register
	scale, offset int
	name          string
}

func in(r *register) operand   { return operand{register: r, role: reads, view: "Y"} }
func out(r *register) operand  { return operand{register: r, role: writes, view: "Y"} }
func both(r *register) operand { return operand{register: r, role: reads | writes, view: "Y"} }

func (o operand) as(view string) operand {
	o.view = view
	return o
}

type instruction struct {
	// text has a %s for each operand. Without text it is a word of NEON, whose operands are at bits 0, 5 and 16.
	text     string
	word     word
	operands []operand
	depth    int
	// effect keeps it even if nothing needs what it writes.
	effect bool
	// label starts a block, and jump ends one.
	label, jump string
	// move and load say that it only copies its first operand to its second.
	move, load bool
	// folds lets its first operand be memory, and commutes lets the first two change places.
	folds, commutes bool
}

func (k *Kernel) emit(text string, operands ...operand) *instruction {
	i := &instruction{text: text, operands: operands, depth: k.depth}
	k.code = append(k.code, i)
	return i
}

func (k *Kernel) choose(amd, arm string) string {
	if k.arm {
		return arm
	}
	return amd
}

func (k *Kernel) newMove(to, from *register) *instruction {
	i := &instruction{text: k.choose("MOVQ %s, %s", "MOVD %s, %s"), operands: []operand{in(from), out(to)}, move: true, depth: k.depth}
	if to.vector && k.arm {
		i.text, i.operands = "VMOV %s.B16, %s.B16", []operand{in(from).as("V"), out(to).as("V")}
	} else if to.vector {
		i.text = "VMOVDQA %s, %s"
	}
	return i
}

func (k *Kernel) move(to, from *register) { k.code = append(k.code, k.newMove(to, from)) }

// copyOf returns a register that an instruction can both read and write.
func (k *Kernel) copyOf(r *register) *register {
	to := &register{vector: r.vector}
	k.move(to, r)
	return to
}

func (k *Kernel) argument(name, typ string) Int {
	r := &register{variable: true, home: fmt.Sprintf("%s+%d(FP)", name, 8*len(k.params))}
	k.params, k.homed = append(k.params, name+" "+typ), append(k.homed, r)
	return Int{k, r}
}

// Int declares the next argument, an int.
func (k *Kernel) Int(name string) Int { return k.argument(name, "int") }

var packageName = regexp.MustCompile(`\w+\.`)

// Pointer declares the next argument, a *T.
func Pointer[T any](k *Kernel, name string) Mem {
	t := reflect.TypeFor[T]()
	return Mem{base: k.argument(name, "*"+packageName.ReplaceAllString(t.String(), ""))}.of(t)
}

// Return declares the next result, an int, and sets it. All arguments must have been declared.
func (k *Kernel) Return(name string, x Int) {
	place := fmt.Sprintf("%s+%d(FP)", name, 8*(len(k.params)+len(k.results)))
	k.results = append(k.results, name+" int")
	k.emit(k.choose("MOVQ", "MOVD")+" %s, "+place, in(x.r)).effect = true
}

func (k *Kernel) newLabel() string {
	k.labels++
	return fmt.Sprint("L", k.labels)
}

func (k *Kernel) place(label string) {
	i := k.emit(label + ":")
	i.label, i.effect = label, true
}

func (k *Kernel) jump(text, label string, operands ...operand) {
	i := k.emit(text+" "+label, operands...)
	i.jump, i.effect = label, true
}

// Loop runs its body, and again for as long as that returns a condition that holds.
func (k *Kernel) Loop(body func() Cond) {
	top := k.newLabel()
	k.depth++
	k.place(top)
	body().jumpIf(top)
	k.depth--
}

// While is Loop with the test first.
func (k *Kernel) While(test func() Cond, body func()) {
	k.If(test(), func() { k.Loop(func() Cond { body(); return test() }) })
}

// Repeat runs its body so many times, and at least once. It uses up a count that is an argument.
func (k *Kernel) Repeat(count Number, body func()) {
	left := k.Var(count)
	k.Loop(func() Cond {
		body()
		left.Set(left.Sub(1))
		return left.Is(">", 0)
	})
}

// If runs something if a condition holds, and else what follows it.
func (k *Kernel) If(c Cond, then func(), otherwise ...func()) {
	skip, end := k.newLabel(), k.newLabel()
	c.Not().jumpIf(skip)
	if then(); otherwise == nil {
		k.place(skip)
		return
	}
	k.jump("JMP", end)
	k.place(skip)
	otherwise[0]()
	k.place(end)
}
