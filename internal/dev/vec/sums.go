package vec

import "fmt"

// The operations in this file add lanes together, or turn them into one number.

// Dot multiplies S16 lanes, and adds each pair of products into an S32.
func (v Vec) Dot(x Lanes) Vec {
	if v.k.arm {
		return v.As(S16).long(x, S32, smull, addp.sized(S32))
	}
	return v.As(S16).binary(simple{avx: "VPMADDWD"}, x, true).As(S32)
}

// DotBytes is Dot for U8 lanes and weights below 128, into a U16. No sum may pass 2^15.
func (v Vec) DotBytes(weights Lanes) Vec {
	if v.k.arm {
		return v.As(U8).long(weights, U16, umull, addp.sized(U16))
	}
	return v.As(U8).binary(simple{avx: "VPMADDUBSW"}, weights, false).As(U16)
}

// Pairs adds each pair of U8 lanes into a U16, or of S16 lanes into an S32.
func (v Vec) Pairs() Vec {
	switch {
	case v.k.arm && v.kind == U8:
		return v.unary(simple{neon: word{0x6e202800, "uaddlp"}}).As(U16)
	case v.k.arm:
		return v.unary(simple{neon: word{0x4e602800, "saddlp"}}).As(S32)
	case v.kind == U8:
		return v.DotBytes(1)
	}
	return v.Dot(1)
}

// PairsWith gives each half the sums of the pairs of v's lanes, and then of x's. The lanes have 32 bits.
func (v Vec) PairsWith(x Vec) Vec {
	if v.kind == F32 {
		return v.binary(op("VHADDPS", 0x6e20d400, "faddp"), x, false)
	}
	return v.binary(simple{"VPHADDD", addp.sized(U32)}, x, false)
}

// Sums is the distances between some bytes, added up in whichever lanes suit the CPU. They must stay below 2^16.
type Sums struct{ Vec }

// Distances starts one.
func (v Vec) Distances(x Lanes) Sums {
	if v.k.arm {
		return Sums{v.As(U8).Distance(x).Pairs()}
	}
	return Sums{v.As(U8).binary(simple{avx: "VPSADBW"}, x, true).As(U16)}
}

// Plus adds more distances. The zero Sums has none yet.
func (s Sums) Plus(v Vec, x Lanes) Sums {
	switch k := v.k; {
	case s.k == nil:
		return v.Distances(x)
	case k.arm:
		return Sums{k.eachHalf(U16, func(r ...*register) *register { return k.onto(r[0], word{0x6e206800, "uadalp"}, r[1]) }, s.Vec, v.As(U8).Distance(x))}
	}
	return Sums{s.Add(v.Distances(x).Vec)}
}

// Total returns the sum.
func (s Sums) Total() Int {
	v := s.Add(s.High())
	if s.k.arm {
		return v.unary(simple{neon: word{0x4e71b800, "addv"}}).Lane(0)
	}
	return v.Add(v.Swap(8)).As(U32).Lane(0)
}

// Totals gives each half the four sums that are in it, as its first four U16 lanes.
func Totals(a, b, c, d Sums) Vec {
	if pairs := (simple{"-", addp.sized(U16)}); a.k.arm {
		v := a.binary(pairs, b.Vec, false).binary(pairs, c.binary(pairs, d.Vec, false), false)
		return v.binary(pairs, v, false)
	}
	v := a.Or(b.As(U64).Shl(16)).Or(c.As(U64).Shl(32).Or(d.As(U64).Shl(48)))
	return v.Add(v.Swap(8))
}

// Least returns the least U16 lane of the low half.
func (v Vec) Least() Int {
	if v.k.arm {
		return v.As(U16).unary(simple{neon: word{0x6e71a800, "uminv"}}).Lane(0)
	}
	r := &register{vector: true}
	v.k.emit("VPHMINPOSUW %s, %s", in(v.r[0]).as("X"), out(r).as("X"))
	return Vec{v.k, U16, halves{r}}.Lane(0)
}

// Bits returns one for each lane of a mask, of U8, U32 or U64.
func (v Vec) Bits() Int {
	k, size := v.k, v.kind.size()
	if !k.arm {
		return k.scalar(map[int]string{1: "VPMOVMSKB", 4: "VMOVMSKPS", 8: "VMOVMSKPD"}[size]+" %s, %s", in(v.r[0]))
	}
	v = v.And(k.Table(v.kind, func(lane int) int { return 1 << (lane % 8) }))
	r := k.neon(addp.sized(v.kind), v.r[0], v.r[1])
	if size > 1 {
		r = k.neon(word{0x4eb1b800, "addv"}, r)
	} else {
		r = k.neon(addp, r, r)
		r = k.neon(addp, r, r)
	}
	return Vec{k, U32, halves{r, r}}.Lane(0)
}

// Any holds if any bit is set.
func (v Vec) Any() Cond {
	k := v.k
	if k.arm {
		r := v.Or(v.High()).r[0]
		r = k.neon(word{0x6ea0a400, "umaxp"}, r, r)
		return Vec{k, U64, halves{r, r}}.Lane(0).Is("!=", 0)
	}
	return Cond{k: k, code: "NE", compare: func() { k.emit("VPTEST %s, %s", in(v.r[0]), in(v.r[0])).effect = true }}
}

// All holds if every lane of a mask of 32 bits is set.
func (v Vec) All() Cond {
	if v.k.arm {
		return v.And(v.High()).As(U32).unary(simple{neon: word{0x6eb1a800, "uminv"}}).Lane(0).Is("!=", 0)
	}
	return v.As(U32).Bits().Is("==", 0xff)
}

// Slider readies a search for the 4x4 bytes in v's low half. What it returns gives, in a U16 for each of 16 places
// along four rows, the sum of the distances there. It reads 24 bytes of each row.
func (v Vec) Slider() func(rows [4]Mem) Vec {
	k := v.k
	if !k.arm {
		block := v.Join(v)
		return func(rows [4]Mem) Vec {
			var sums [4]Vec
			for y, row := range rows {
				sums[y] = row.LoadHalves(row.Bytes(8)).As(U16).binary(simple{avx: fmt.Sprintf("VMPSADBW $%d,", 9*y)}, block, false)
			}
			return sums[0].Add(sums[1]).Add(sums[2].Add(sums[3]))
		}
	}
	var samples [16]*register
	for i := range samples {
		samples[i] = v.As(U8).Spread(i).r[0]
	}
	return func(rows [4]Mem) Vec {
		first, more := word{0x2e207000, "uabdl"}, word{0x2e205000, "uabal"}
		var sum halves
		for i, sample := range samples {
			if row := rows[i/4].Bytes(i % 4).LoadLow(16).r[0]; i == 0 {
				sum = halves{k.neon(first, row, sample), k.neon(first.upper(), row, sample)}
			} else {
				sum = halves{k.onto(sum[0], more, row, sample), k.onto(sum[1], more.upper(), row, sample)}
			}
		}
		return Vec{k, U16, sum}
	}
}

// Shares is 32 bytes that are ready to be multiplied. AVX2 has no product of bytes, so it keeps the even and the odd ones apart.
type Shares struct{ even, odd Vec }

// Shares readies v's own bytes.
func (v Vec) Shares() Shares {
	if v.k.arm {
		return Shares{even: v.As(U8)}
	}
	return Shares{v.As(U16).And(255), v.As(U16).Shr(8)}
}

// PixelShares gives all four bytes of each pixel one byte of the same half of v.
func (v Vec) PixelShares(from func(pixel int) int) Shares {
	k := v.k
	if k.arm {
		return Shares{even: v.Shuffle(k.Table(U8, func(i int) int { return from(i / 4) })).As(U8)}
	}
	lanes := v.Shuffle(k.Table(U16, func(i int) int { return Zero<<8 | from(i/2) })).As(U16)
	return Shares{lanes, lanes}
}

// Times returns the products over 255, rounded.
func (s Shares) Times(other Shares) Vec {
	k := s.even.k
	if !k.arm {
		part := func(a, b Vec) Vec { return a.Mul(b).Add(128).MulHigh(257) }
		return part(s.even, other.even).Or(part(s.odd, other.odd).Shl(8)).As(U8)
	}
	return k.eachHalf(U8, func(r ...*register) *register {
		narrow, shift := word{0x2e204000, "raddhn"}, rightShift(0x6f002400, "urshr", U16, 8)
		low, high := k.neon(umull, r...), k.neon(umull.upper(), r...)
		return k.onto(k.neon(narrow, low, k.neon(shift, low)), narrow.upper(), high, k.neon(shift, high))
	}, s.even, other.even)
}
