package vec

import (
	"fmt"
	"math"
)

// Int is 64 bits in a general register.
type Int struct {
	k *Kernel
	r *register
}

// Number is an Int or an int.
type Number any

// Int64 returns a number in a register.
func (k *Kernel) Int64(n Number) Int {
	if x, ok := n.(Int); ok {
		return x
	}
	return k.scalar(fmt.Sprintf("%s $%d, %%s", k.choose("MOVQ", "MOVD"), n.(int)))
}

// Var returns a variable.
func (k *Kernel) Var(start Number) Int {
	v := Int{k, &register{variable: true}}
	v.Set(start)
	return v
}

// Set changes a variable.
func (x Int) Set(n Number) {
	if !x.r.variable {
		panic("vec: only a variable can be set")
	}
	x.k.move(x.r, x.k.Int64(n).r)
}

// scalar emits an instruction whose last operand is a new Int.
func (k *Kernel) scalar(text string, operands ...operand) Int {
	to := Int{k, &register{}}
	k.emit(text, append(operands, out(to.r))...)
	return to
}

// small returns a number that can stand in an instruction.
func small(n Number) (int, bool) {
	c, ok := n.(int)
	return c, ok && c >= math.MinInt32 && c <= math.MaxInt32
}

// binary emits one whose amd64 form changes its second operand.
func (x Int) binary(amd, arm string, n Number) Int {
	k := x.k
	text, operands := "%s, ", []operand(nil)
	if c, ok := small(n); ok {
		text = fmt.Sprintf("$%d, ", c)
	} else {
		operands = append(operands, in(k.Int64(n).r))
	}
	if k.arm {
		return k.scalar(arm+" "+text+"%s, %s", append(operands, in(x.r))...)
	}
	to := k.copyOf(x.r)
	k.emit(amd+" "+text+"%s", append(operands, both(to))...).folds = operands != nil
	return Int{k, to}
}

func (x Int) shift(amd, arm string, n Number) Int {
	if by, ok := n.(Int); ok && !x.k.arm {
		return x.k.scalar(amd+"XQ %s, %s, %s", in(by.r), in(x.r))
	}
	return x.binary(amd+"Q", arm, n)
}

// Add returns x + n.
func (x Int) Add(n Number) Int { return Mem{base: x}.Bytes(n).Address() }

// AddTimes returns x + y*scale.
func (x Int) AddTimes(y Int, scale int) Int { return Mem{base: x}.Scaled(y, scale).Address() }

// Sub returns x - n.
func (x Int) Sub(n Number) Int { return x.binary("SUBQ", "SUB", n) }

// Mul returns x * n.
func (x Int) Mul(n Number) Int { return x.binary("IMULQ", "MUL", x.k.Int64(n)) }

// And returns x & n.
func (x Int) And(n Number) Int { return x.binary("ANDQ", "AND", n) }

// Or returns x | n.
func (x Int) Or(n Number) Int { return x.binary("ORQ", "ORR", n) }

// Xor returns x ^ n.
func (x Int) Xor(n Number) Int { return x.binary("XORQ", "EOR", n) }

// Shl returns x << (n % 64).
func (x Int) Shl(n Number) Int { return x.shift("SHL", "LSL", n) }

// Shr returns x >> (n % 64), for an x without a sign.
func (x Int) Shr(n Number) Int { return x.shift("SHR", "LSR", n) }

// Sar is Shr for an x with one.
func (x Int) Sar(n Number) Int { return x.shift("SAR", "ASR", n) }

// LeadingZeros counts those of the low 32 bits.
func (x Int) LeadingZeros() Int { return x.k.scalar(x.k.choose("LZCNTL", "CLZW")+" %s, %s", in(x.r)) }

// TrailingZeros counts them.
func (x Int) TrailingZeros() Int {
	if x.k.arm {
		return x.k.scalar("CLZ %s, %s", in(x.k.scalar("RBIT %s, %s", in(x.r)).r))
	}
	return x.k.scalar("TZCNTQ %s, %s", in(x.r))
}

// Ones counts the bits that are set.
func (x Int) Ones() Int {
	k := x.k
	if !k.arm {
		return k.scalar("POPCNTQ %s, %s", in(x.r))
	}
	sum := k.neon(word{0x0e31b800, "addv"}, k.neon(word{0x0e205800, "cnt"}, k.Low(U64, x).r[0]))
	return Vec{k, U8, halves{sum, sum}}.Lane(0)
}

// LowBits returns the lowest n bits, for an n below 64.
func (x Int) LowBits(n Int) Int {
	if x.k.arm {
		return x.k.scalar("BIC %s, %s, %s", in(x.k.Int64(-1).Shl(n).r), in(x.r))
	}
	return x.k.scalar("BZHIQ %s, %s, %s", in(n.r), in(x.r))
}

// WithoutLowest clears the lowest bit that is set.
func (x Int) WithoutLowest() Int {
	if x.k.arm {
		return x.And(x.Sub(1))
	}
	return x.k.scalar("BLSRQ %s, %s", in(x.r))
}

// Min returns the lesser.
func (x Int) Min(n Number) Int { return x.Is(">", n).Choose(n, x) }

// Max returns the greater.
func (x Int) Max(n Number) Int { return x.Is("<", n).Choose(n, x) }

// Cond is a comparison. It is made where it is used.
type Cond struct {
	k *Kernel
	// code is the CPUs' name for it, which is the same on both.
	code    string
	compare func()
	// zero, if set, is what is being compared with 0.
	zero *register
}

// Is compares with signs. The relation is as in Go; "&" asks whether they share a bit.
func (x Int) Is(relation string, n Number) Cond {
	k := x.k
	c := Cond{k: k, code: map[string]string{"==": "EQ", "!=": "NE", "&": "NE", "<": "LT", "<=": "LE", ">": "GT", ">=": "GE"}[relation]}
	if n == 0 {
		c.zero = x.r
	}
	c.compare = func() {
		other, operands := "%s", []operand{in(x.r)}
		if value, ok := small(n); ok {
			other = fmt.Sprint("$", value)
		} else if k.arm || relation == "&" {
			operands = []operand{in(k.Int64(n).r), in(x.r)}
		} else {
			operands = append(operands, in(k.Int64(n).r))
		}
		text := k.choose("CMPQ %s, "+other, "CMP "+other+", %s")
		if relation == "&" {
			text = k.choose("TESTQ ", "TST ") + other + ", %s"
		}
		k.emit(text, operands...).effect = true
	}
	return c
}

// Not returns the opposite.
func (c Cond) Not() Cond {
	c.code = map[string]string{"EQ": "NE", "NE": "EQ", "LT": "GE", "GE": "LT", "GT": "LE", "LE": "GT"}[c.code]
	return c
}

func (c Cond) jumpIf(label string) {
	k := c.k
	if short, ok := map[string]string{"EQ": "CBZ %s,", "NE": "CBNZ %s,"}[c.code]; ok && k.arm && c.zero != nil {
		k.jump(short, label, in(c.zero))
		return
	}
	c.compare()
	k.jump(k.choose("J", "B")+c.code, label)
}

// Choose returns one of two numbers, without a branch.
func (c Cond) Choose(then, otherwise Number) Int {
	k := c.k
	a, b := k.Int64(then), k.Int64(otherwise)
	if c.compare(); k.arm {
		return k.scalar("CSEL "+c.code+", %s, %s, %s", in(a.r), in(b.r))
	}
	to := k.copyOf(b.r)
	k.emit("CMOVQ"+c.code+" %s, %s", in(a.r), both(to))
	return Int{k, to}
}
