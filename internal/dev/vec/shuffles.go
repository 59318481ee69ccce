package vec

import "fmt"

// The operations in this file move lanes about.

// Zero is the place that Shuffle takes a zero from.
const Zero = 0x80

// Shuffle gives each byte the one of the same half at a place from 0 to 15.
func (v Vec) Shuffle(places Vec) Vec {
	return v.binary(op("VPSHUFB", 0x4e000000, "tbl"), places, false)
}

// ZipLow takes the first lanes of each half from v and x in turn.
func (v Vec) ZipLow(x Lanes) Vec { return v.zip("L", word{0x4e003800, "zip1"}, x) }

// ZipHigh does so with the last ones.
func (v Vec) ZipHigh(x Lanes) Vec { return v.zip("H", word{0x4e007800, "zip2"}, x) }

func (v Vec) zip(end string, w word, x Lanes) Vec {
	return v.binary(simple{"VPUNPCK" + end + [...]string{"BW", "WD", "DQ", "QDQ"}[v.kind.order()], w.sized(v.kind)}, x, false)
}

// Evens gives each half the even U32 lanes of v, and then of x.
func (v Vec) Evens(x Vec) Vec { return v.binary(op("VSHUFPS $0x88,", 0x4e801800, "uzp1"), x, false) }

// Odds does so with the others.
func (v Vec) Odds(x Vec) Vec { return v.binary(op("VSHUFPS $0xdd,", 0x4e805800, "uzp2"), x, false) }

func ext(bytes int) word { return word{0x6e000000 | uint32(bytes)<<11, "ext"} }

// Swap exchanges neighbouring groups of 2, 4, 8 or 16 bytes.
func (v Vec) Swap(bytes int) Vec {
	switch k := v.k; {
	case bytes == 16 && k.arm:
		return v.High().Join(v)
	case bytes == 8 && k.arm:
		return v.binary(simple{"-", ext(8)}, v, false)
	case bytes == 2 && !k.arm:
		return v.Shuffle(k.Table(U8, func(i int) int { return i%16 ^ 2 }))
	}
	return v.unary(map[int]simple{2: op("", 0x6e600800, "rev32"), 4: op("VPSHUFD $0xb1,", 0x4ea00800, "rev64"), 8: {avx: "VPSHUFD $0x4e,"}, 16: {avx: "VPERMQ $0x4e,"}}[bytes])
}

// Down moves each half down by some bytes, or up by so many below zero. Zeros come in.
func (v Vec) Down(bytes int) Vec {
	switch {
	case v.k.arm && bytes > 0:
		return v.binary(simple{"-", ext(bytes)}, 0, false)
	case v.k.arm:
		return v.like(0).binary(simple{"-", ext(16 + bytes)}, v, false)
	case bytes > 0:
		return v.unary(simple{avx: fmt.Sprintf("VPSRLDQ $%d,", bytes)})
	}
	return v.unary(simple{avx: fmt.Sprintf("VPSLLDQ $%d,", -bytes)})
}

// settled returns a half that no later Set will change.
func (v Vec) settled(half int) *register {
	if r := v.r[half]; !r.variable {
		return r
	}
	return v.k.copyOf(v.r[half])
}

// High returns the high half as the low one. The high half is anything.
func (v Vec) High() Vec {
	if v.k.arm {
		r := v.settled(1)
		return Vec{v.k, v.kind, halves{r, r}}
	}
	to := v.k.newVec(v.kind)
	v.k.emit("VEXTRACTI128 $1, %s, %s", in(v.r[0]), out(to.r[0]).as("X"))
	return to
}

// Join returns the low half of v, and then that of x.
func (v Vec) Join(x Vec) Vec {
	k := v.k
	if k.arm {
		return Vec{k, v.kind, halves{v.settled(0), x.settled(0)}}
	}
	to := k.avx(v.kind, "VINSERTI128 $1, %s, %s, %s", in(x.r[0]).as("X"), in(v.r[0]))
	k.code[len(k.code)-1].folds = true
	return to
}

// Merge returns the U32 lanes of x that have a bit in a mask, and else those of v.
func (v Vec) Merge(x Vec, mask int) Vec {
	if v.k.arm {
		return v.k.Table(U32, func(lane int) int { return -(mask >> lane & 1) }).Choose(x.As(v.kind), v)
	}
	return v.binary(simple{avx: fmt.Sprintf("VPBLENDD $%d,", mask)}, x, false)
}

// Widen spreads the low half's U8 lanes over U16 ones, its U32 lanes over U64 ones, or its F32 lanes over F64 ones.
func (v Vec) Widen() Vec {
	k := v.k
	form := map[Kind]simple{U8: op("VPMOVZXBW", 0x2f08a400, "uxtl"), U32: op("VPMOVZXDQ", 0x2f20a400, "uxtl"), F32: op("VCVTPS2PD", 0x0e617800, "fcvtl")}[v.kind]
	kind := map[Kind]Kind{U8: U16, U32: U64, F32: F64}[v.kind]
	if k.arm {
		return Vec{k, kind, halves{k.neon(form.neon, v.r[0]), k.neon(form.neon.upper(), v.r[0])}}
	}
	to := k.avx(kind, form.avx+" %s, %s", in(v.r[0]).as("X"))
	k.code[len(k.code)-1].folds = true
	return to
}

var packs = map[Kind]simple{
	U8: op("VPACKUSWB", 0x2e212800, "sqxtun"), S8: op("VPACKSSWB", 0x0e214800, "sqxtn"),
	U16: op("VPACKUSDW", 0x2e612800, "sqxtun"), S16: op("VPACKSSDW", 0x0e614800, "sqxtn"),
}

// Pack clamps lanes with a sign to a kind of half the width. Each half gets those of v, and then of x.
func (v Vec) Pack(kind Kind, x Vec) Vec {
	k, w := v.k, packs[kind].neon
	if k.arm {
		return k.eachHalf(kind, func(r ...*register) *register { return k.onto(k.neon(w, r[0]), w.upper(), r[1]) }, v, x)
	}
	return v.binary(packs[kind], x, false).As(kind)
}

// Narrow is Pack that keeps the order: all of v, and then all of x.
func (v Vec) Narrow(kind Kind, x Vec) Vec {
	if v.k.arm {
		return v.Join(x).Pack(kind, v.High().Join(x.High()))
	}
	return v.Pack(kind, x).unary(simple{avx: "VPERMQ $0xd8,"})
}

// NarrowFour clamps the S32 lanes of four vectors to a kind of byte, in order.
func NarrowFour(kind Kind, a, b, c, d Vec) Vec {
	if a.k.arm {
		return a.Narrow(S16, b).Narrow(kind, c.Narrow(S16, d))
	}
	return a.k.Const(U32, 0, 4, 1, 5, 2, 6, 3, 7).Picker()(a.Pack(S16, b).Pack(kind, c.Pack(S16, d)))
}

// Picker readies v's U32 lanes as places from 0 to 7. What it returns takes those lanes of a vector.
func (v Vec) Picker() func(Vec) Vec {
	k := v.k
	if !k.arm {
		return func(x Vec) Vec { return v.binary(simple{avx: "VPERMD"}, x, false).As(x.kind) }
	}
	low := v.As(U32).Mul(0x04040404).Add(0x03020100).As(U8)
	high := low.Sub(16)
	return func(x Vec) Vec {
		return k.eachHalf(x.kind, func(r ...*register) *register {
			return k.onto(k.neon(word{0x4e000000, "tbl"}, x.r[0], r[0]), word{0x4e001000, "tbx"}, x.r[1], r[1])
		}, low, high)
	}
}

// laneField returns the bits of a word that name a lane.
func laneField(kind Kind, lane int) uint32 { return uint32((2*lane+1)*kind.size()) << 16 }

// Spread returns a lane of the low half in every lane.
func (v Vec) Spread(lane int) Vec {
	if k := v.k; k.arm {
		r := k.neon(word{0x4e000400 | laneField(v.kind, lane), "dup"}, v.r[0])
		return Vec{k, v.kind, halves{r, r}}
	} else if lane > 0 {
		v = v.Down(lane * v.kind.size())
	}
	return v.k.avx(v.kind, "VPBROADCAST"+v.kind.letter()+" %s, %s", in(v.r[0]).as("X"))
}

// Low returns a vector that starts with the 64 bits of a number.
func (k *Kernel) Low(kind Kind, x Int) Vec {
	r := &register{vector: true}
	k.emit(k.choose("VMOVQ", "FMOVD")+" %s, %s", in(x.r), out(r).as(k.choose("X", "F")))
	return Vec{k, kind, halves{r, r}}
}

// Each returns the low bits of a number in every lane.
func (x Int) Each(kind Kind) Vec {
	if k := x.k; k.arm {
		r := k.neon(word{0x4e000c00 | laneField(kind, 0), "dup"}, x.r)
		return Vec{k, kind, halves{r, r}}
	}
	return x.k.Low(kind, x).Spread(0)
}

// Lane returns the bits of a lane of the low half.
func (v Vec) Lane(lane int) Int {
	k, size := v.k, v.kind.size()
	switch {
	case k.arm:
		return k.scalar(fmt.Sprintf("VMOV %%s.%c[%d], %%s", "BHSD"[v.kind.order()], lane), in(v.r[0]).as("V"))
	case lane == 0 && size >= 4:
		return k.scalar("VMOV"+v.kind.letter()+" %s, %s", in(v.r[0]).as("X"))
	}
	return k.scalar(fmt.Sprintf("VPEXTR%s $%d, %%s, %%s", v.kind.letter(), lane), in(v.r[0]).as("X"))
}

// Gather returns the numbers of 32 bits at the places that some S32 lanes give.
func (m Mem) Gather(places Vec) Vec {
	k := places.k
	if k.arm {
		return k.eachHalf(m.kind, func(r ...*register) *register {
			from := Vec{k, U32, halves{r[0], r[0]}}
			v := m.At(from.Lane(0)).LoadLow(4)
			for lane := 1; lane < 4; lane++ {
				v = m.At(from.Lane(lane)).Insert(v, lane)
			}
			return v.r[0]
		}, places)
	}
	at := Mem{base: m.Address(), index: Int{k, places.r[0]}, scale: 4}.operand()
	to, all := k.copyOf(k.Const(U32, 0).r[0]), k.copyOf(k.Const(U32, -1).r[0])
	k.emit("VPGATHERDD %s, %s, %s", both(all), at, both(to))
	return Vec{k, m.kind, halves{to}}
}

// GatherPairs returns 8 bytes from each of four places.
func GatherPairs(a, b, c, d Mem) Vec {
	a, b, c, d = a.As(U64), b.As(U64), c.As(U64), d.As(U64)
	if a.base.k.arm {
		return b.Insert(a.LoadLow(8), 1).Join(d.Insert(c.LoadLow(8), 1))
	}
	return a.Each().Merge(b.Each(), 0x0c).Merge(c.Each(), 0x30).Merge(d.Each(), 0xc0)
}
