package vec

import "fmt"

// The operations in this file treat each lane by itself.

// family is one operation for each kind of lane. AVX2's names lack the letter of the size.
type family struct{ unsigned, signed, float simple }

func (f family) of(kind Kind) simple {
	switch op := f.unsigned; {
	case kind >= F32 && f.float.avx != "":
		return simple{f.float.avx + [...]string{"PS", "PD"}[kind-F32], word{f.float.neon.code | uint32(kind-F32)<<22, f.float.neon.name}}
	case kind.signed() && f.signed.avx != "":
		op = f.signed
		fallthrough
	case op.avx != "" && kind < F32:
		return simple{op.avx + kind.letter(), op.neon.sized(kind)}
	}
	return simple{}
}

func op(avx string, code uint32, name string) simple { return simple{avx, word{code, name}} }

var (
	add     = family{unsigned: op("VPADD", 0x4e208400, "add"), float: op("VADD", 0x4e20d400, "fadd")}
	sub     = family{unsigned: op("VPSUB", 0x6e208400, "sub"), float: op("VSUB", 0x4ea0d400, "fsub")}
	mul     = family{unsigned: op("VPMULL", 0x4e209c00, "mul"), float: op("VMUL", 0x6e20dc00, "fmul")}
	div     = family{float: op("VDIV", 0x6e20fc00, "fdiv")}
	addUpTo = family{unsigned: op("VPADDUS", 0x6e200c00, "uqadd"), signed: op("VPADDS", 0x4e200c00, "sqadd")}
	subDown = family{unsigned: op("VPSUBUS", 0x6e202c00, "uqsub")}
	least   = family{op("VPMINU", 0x6e206c00, "umin"), op("VPMINS", 0x4e206c00, "smin"), op("VMIN", 0x4ea0f400, "fmin")}
	most    = family{op("VPMAXU", 0x6e206400, "umax"), op("VPMAXS", 0x4e206400, "smax"), op("VMAX", 0x4e20f400, "fmax")}
	mean    = family{unsigned: op("VPAVG", 0x6e201400, "urhadd")}
	equal   = family{unsigned: op("VPCMPEQ", 0x6e208c00, "cmeq")}
	greater = family{signed: op("VPCMPGT", 0x4e203400, "cmgt")}
	abs     = family{signed: op("VPABS", 0x4e20b800, "abs")}
)

// Add returns v + x.
func (v Vec) Add(x Lanes) Vec { return v.binary(add.of(v.kind), x, true) }

// Sub returns v - x.
func (v Vec) Sub(x Lanes) Vec { return v.binary(sub.of(v.kind), x, false) }

// Mul returns v * x. No product is ever fused with a sum.
func (v Vec) Mul(x Lanes) Vec { return v.binary(mul.of(v.kind), x, true) }

// Div returns v / x, for floats.
func (v Vec) Div(x Lanes) Vec { return v.binary(div.of(v.kind), x, false) }

// AddClamped is Add that stops at the ends of the range.
func (v Vec) AddClamped(x Lanes) Vec { return v.binary(addUpTo.of(v.kind), x, true) }

// SubClamped is Sub that stops at zero.
func (v Vec) SubClamped(x Lanes) Vec { return v.binary(subDown.of(v.kind), x, false) }

// Min returns the lesser. The CPUs differ on NaN, and on the sign of a zero.
func (v Vec) Min(x Lanes) Vec { return v.binary(least.of(v.kind), x, true) }

// Max returns the greater.
func (v Vec) Max(x Lanes) Vec { return v.binary(most.of(v.kind), x, true) }

// Mean returns (v + x + 1) / 2.
func (v Vec) Mean(x Lanes) Vec { return v.binary(mean.of(v.kind), x, true) }

// And returns v & x.
func (v Vec) And(x Lanes) Vec { return v.binary(op("VPAND", 0x4e201c00, "and"), x, true) }

// Or returns v | x.
func (v Vec) Or(x Lanes) Vec { return v.binary(op("VPOR", 0x4ea01c00, "orr"), x, true) }

// Xor returns v ^ x.
func (v Vec) Xor(x Lanes) Vec { return v.binary(op("VPXOR", 0x6e201c00, "eor"), x, true) }

// AndNot returns v &^ x.
func (v Vec) AndNot(x Lanes) Vec {
	bic := op("VPANDN", 0x4e601c00, "bic")
	if v.k.arm {
		return v.binary(bic, x, false)
	}
	return v.like(x).binary(bic, v, false)
}

// Equal returns a mask: all ones in the lanes where it holds, and else zero.
func (v Vec) Equal(x Lanes) Vec { return v.binary(equal.of(v.kind), x, true) }

// Greater returns a mask, for lanes with a sign.
func (v Vec) Greater(x Lanes) Vec { return v.binary(greater.of(v.kind), x, false) }

// AtLeast returns a mask, for F32.
func (v Vec) AtLeast(x Lanes) Vec {
	return v.binary(op("VCMPPS $13,", 0x6e20e400, "fcmge"), x, false).As(U32)
}

// Choose returns one of two vectors in each lane, by a mask.
func (v Vec) Choose(then, otherwise Vec) Vec {
	k := v.k
	if k.arm {
		return k.eachHalf(then.kind, func(r ...*register) *register { return k.onto(r[0], word{0x6ea01c00, "bit"}, r[1], r[2]) }, otherwise, then, v)
	}
	return k.avx(then.kind, "VPBLENDVB %s, %s, %s, %s", in(v.r[0]), in(then.r[0]), in(otherwise.r[0]))
}

// Abs drops the sign.
func (v Vec) Abs() Vec {
	if v.kind == F32 {
		return v.As(U32).And(1<<31 - 1).As(F32)
	}
	return v.unary(abs.of(v.kind))
}

// WithSignOf negates the S16 lanes where x is negative. Where x is zero, v must be too.
func (v Vec) WithSignOf(x Vec) Vec {
	if v.k.arm {
		return v.Mul(x.As(S16).Shr(15).Or(1))
	}
	return v.binary(simple{avx: "VPSIGNW"}, x, false)
}

// Distance returns |v - x|, for U8.
func (v Vec) Distance(x Lanes) Vec {
	if v.k.arm {
		return v.binary(op("-", 0x6e207400, "uabd"), x, true)
	}
	return v.SubClamped(x).Or(v.like(x).SubClamped(v))
}

// Sqrt is for F32.
func (v Vec) Sqrt() Vec { return v.unary(op("VSQRTPS", 0x6ea1f800, "fsqrt")) }

// Float converts S32 to F32.
func (v Vec) Float() Vec { return v.unary(op("VCVTDQ2PS", 0x4e21d800, "scvtf")).As(F32) }

// Whole converts F32 to S32, toward zero. The CPUs differ on what does not fit.
func (v Vec) Whole() Vec { return v.unary(op("VCVTTPS2DQ", 0x4ea1b800, "fcvtzs")).As(S32) }

// rightShift returns the word for one of NEON's shifts by a constant.
func rightShift(code uint32, name string, kind Kind, n int) word {
	return word{code | uint32(16*kind.size()-n)<<16, name}
}

// Shl shifts lanes of 16 bits or more left, by a constant.
func (v Vec) Shl(n int) Vec {
	if n == 0 {
		return v
	}
	return v.unary(op(fmt.Sprintf("VPSLL%s $%d,", v.kind.letter(), n), 0x4f005400|uint32(8*v.kind.size()+n)<<16, "shl"))
}

// Shr shifts them right, and keeps a sign.
func (v Vec) Shr(n int) Vec {
	if n == 0 {
		return v
	} else if v.kind.signed() {
		return v.unary(simple{fmt.Sprintf("VPSRA%s $%d,", v.kind.letter(), n), rightShift(0x4f000400, "sshr", v.kind, n)})
	}
	return v.unary(simple{fmt.Sprintf("VPSRL%s $%d,", v.kind.letter(), n), rightShift(0x6f000400, "ushr", v.kind, n)})
}

// ShlBy shifts each U32 or U64 lane by that of n, which is at most their width.
func (v Vec) ShlBy(n Vec) Vec {
	return v.binary(simple{"VPSLLV" + v.kind.letter(), word{0x6e204400, "ushl"}.sized(v.kind)}, n, false)
}

// RightShifts readies the counts for shifting to the right, which a loop can then keep.
func (v Vec) RightShifts() func(Vec) Vec {
	if v.k.arm {
		left := v.unary(simple{neon: word{0x6e20b800, "neg"}.sized(v.kind)})
		return func(x Vec) Vec { return x.As(v.kind).ShlBy(left) }
	}
	return func(x Vec) Vec { return x.As(v.kind).binary(simple{avx: "VPSRLV" + v.kind.letter()}, v, false) }
}

// MulFraction returns v*x / 2^15, rounded, for S16. They must not both be the least.
func (v Vec) MulFraction(x Lanes) Vec {
	return v.binary(op("VPMULHRSW", 0x6e60b400, "sqrdmulh"), x, true)
}

// ShrRounded returns v / 2^n, rounded, for S16.
func (v Vec) ShrRounded(n int) Vec {
	if v.k.arm {
		return v.unary(simple{neon: rightShift(0x4f002400, "srshr", S16, n)})
	}
	return v.MulFraction(1 << (15 - n))
}

var (
	umull = word{0x2e20c000, "umull"}
	smull = word{0x0e20c000, "smull"}
	addp  = word{0x4e20bc00, "addp"}
)

// long multiplies on NEON into lanes of twice the width, and brings those together again with another word.
func (v Vec) long(x Lanes, kind Kind, multiply, finish word) Vec {
	k, multiply := v.k, multiply.sized(v.kind)
	return k.eachHalf(kind, func(r ...*register) *register {
		return k.neon(finish, k.neon(multiply, r...), k.neon(multiply.upper(), r...))
	}, v, v.like(x))
}

// MulHigh returns v*x >> 16, for U16.
func (v Vec) MulHigh(x Lanes) Vec {
	if v.k.arm {
		return v.long(x, U16, umull, word{0x4e005800, "uzp2"}.sized(U16))
	}
	return v.binary(simple{avx: "VPMULHUW"}, x, true)
}
