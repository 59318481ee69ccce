package vec

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Kind is that of the numbers in a vector's lanes.
type Kind int

// The kinds.
const (
	U8 Kind = iota + 1
	S8
	U16
	S16
	U32
	S32
	U64
	F32
	F64
)

func (t Kind) size() int      { return [...]int{0, 1, 1, 2, 2, 4, 4, 8, 4, 8}[t] }
func (t Kind) order() uint32  { return uint32(bits.TrailingZeros(uint(t.size()))) }
func (t Kind) letter() string { return "BWDQ"[t.order():][:1] }
func (t Kind) signed() bool   { return t == S8 || t == S16 || t == S32 }

// halves has a NEON register for each, which may be the same one. AVX2 uses only the first.
type halves [2]*register

// Vec is 32 bytes, in lanes of one kind.
type Vec struct {
	k    *Kernel
	kind Kind
	r    halves
}

// Lanes is a Vec, or else an int or a float64 for every lane.
type Lanes any

func (k *Kernel) newVec(kind Kind) Vec {
	return Vec{k, kind, halves{{vector: true}, {vector: true}}}
}

// As returns the same bytes in other lanes.
func (v Vec) As(kind Kind) Vec { return Vec{v.k, kind, v.r} }

// Var returns a variable.
func (v Vec) Var() Vec {
	to := v.k.newVec(v.kind)
	to.r[0].variable, to.r[1].variable = true, true
	to.Set(v)
	return to
}

// Set changes a variable.
func (v Vec) Set(to Lanes) {
	if !v.r[0].variable {
		panic("vec: only a variable can be set")
	}
	from := v.like(to)
	if v.k.move(v.r[0], from.r[0]); v.k.arm {
		v.k.move(v.r[1], from.r[1])
	}
}

// like returns lanes of v's kind.
func (v Vec) like(x Lanes) Vec {
	if other, ok := x.(Vec); ok {
		return other.As(v.kind)
	}
	return v.k.Const(v.kind, x)
}

// Const returns some numbers, repeated to fill a vector.
func (k *Kernel) Const(kind Kind, numbers ...Lanes) Vec {
	var data []byte
	for i := 0; len(data) < 32; i++ {
		whole, isWhole := numbers[i%len(numbers)].(int)
		x, _ := numbers[i%len(numbers)].(float64)
		if isWhole {
			x = float64(whole)
		}
		lane := map[Kind]uint64{F32: uint64(math.Float32bits(float32(x))), F64: math.Float64bits(x)}[kind]
		if kind < F32 {
			lane = uint64(numbers[i%len(numbers)].(int))
		}
		data = append(data, binary.LittleEndian.AppendUint64(nil, lane)[:kind.size()]...)
	}
	if k.arm {
		return Vec{k, kind, halves{k.constant(data[:16]), k.constant(data[16:])}}
	}
	return Vec{k, kind, halves{k.constant(data)}}
}

// Table returns a constant with a number for each lane.
func (k *Kernel) Table(kind Kind, number func(lane int) int) Vec {
	numbers := make([]Lanes, 32/kind.size())
	for i := range numbers {
		numbers[i] = number(i)
	}
	return k.Const(kind, numbers...)
}

func (k *Kernel) constant(data []byte) *register {
	if k.constants[string(data)] == nil {
		r := &register{vector: true, home: k.file.place(data)}
		k.constants[string(data)], k.homed = r, append(k.homed, r)
	}
	return k.constants[string(data)]
}

// avx emits an instruction whose last operand is a new Vec.
func (k *Kernel) avx(kind Kind, text string, operands ...operand) Vec {
	to := k.newVec(kind)
	k.emit(text, append(operands, out(to.r[0]))...)
	return to
}

// word is an instruction of NEON without its registers, and the name that a disassembler must give it.
type word struct {
	code uint32
	name string
}

// sized returns the word for lanes of a kind.
func (w word) sized(kind Kind) word { return word{w.code | kind.order()<<22, w.name} }

// upper returns the form that works on the upper 8 bytes.
func (w word) upper() word { return word{w.code | 1<<30, w.name + "2"} }

func (k *Kernel) emitWord(w word, operands ...operand) *instruction {
	i := k.emit("", operands...)
	i.word = w
	return i
}

// neon emits a word that writes a new register.
func (k *Kernel) neon(w word, from ...*register) *register {
	operands := []operand{out(&register{vector: true})}
	for _, r := range from {
		operands = append(operands, in(r))
	}
	k.emitWord(w, operands...)
	return operands[0].register
}

// onto emits one that also reads what it writes.
func (k *Kernel) onto(start *register, w word, from ...*register) *register {
	to := k.copyOf(start)
	k.neon(w, from...)
	k.code[len(k.code)-1].operands[0] = both(to)
	return to
}

// eachHalf makes a Vec on NEON from the same halves of others, and only once if those are alike.
func (k *Kernel) eachHalf(kind Kind, do func(r ...*register) *register, from ...Vec) Vec {
	var low, high []*register
	alike := true
	for _, v := range from {
		low, high, alike = append(low, v.r[0]), append(high, v.r[1]), alike && v.r[0] == v.r[1]
	}
	first := do(low...)
	if alike {
		return Vec{k, kind, halves{first, first}}
	}
	return Vec{k, kind, halves{first, do(high...)}}
}

// simple is an operation that is one instruction on each CPU.
type simple struct {
	avx  string
	neon word
}

func (v Vec) unary(op simple) Vec {
	if !v.k.arm {
		return v.k.avx(v.kind, op.avx+" %s, %s", in(v.r[0]))
	}
	return v.k.eachHalf(v.kind, func(r ...*register) *register { return v.k.neon(op.neon, r...) }, v)
}

func (v Vec) binary(op simple, x Lanes, commutes bool) Vec {
	k, other := v.k, v.like(x)
	if op.avx == "" {
		panic("vec: there is no such operation for these lanes")
	} else if k.arm {
		return k.eachHalf(v.kind, func(r ...*register) *register { return k.neon(op.neon, r...) }, v, other)
	}
	to := k.avx(v.kind, op.avx+" %s, %s, %s", in(other.r[0]), in(v.r[0]))
	last := k.code[len(k.code)-1]
	last.folds, last.commutes = true, commutes
	return to
}
