package h264

import "github.com/retake-engine/retake/internal/dev/vec"

// strip is four blocks, each of which has a quarter of every vector: their rows, or their columns.
type strip [4]vec.Vec

func (s strip) forward() strip {
	a, b, c, d := s[0].Add(s[3]), s[1].Add(s[2]), s[1].Sub(s[2]), s[0].Sub(s[3])
	return strip{a.Add(b), d.Add(d).Add(c), a.Sub(b), d.Sub(c.Add(c))}
}

func (s strip) inverse() strip {
	a, b, c, d := s[0].Add(s[2]), s[1].Add(s[3].Shr(1)), s[0].Sub(s[2]), s[1].Shr(1).Sub(s[3])
	return strip{a.Add(b), c.Add(d), c.Sub(d), a.Sub(b)}
}

func (s strip) transposed() strip {
	zip := func(kind vec.Kind, a, b vec.Vec) (_, _ vec.Vec) { return a.As(kind).ZipLow(b), a.As(kind).ZipHigh(b) }
	a, b := zip(vec.U16, s[0], s[1])
	c, d := zip(vec.U16, s[2], s[3])
	a, c = zip(vec.U32, a, c)
	b, d = zip(vec.U32, b, d)
	a, b = zip(vec.U64, a, b)
	c, d = zip(vec.U64, c, d)
	return strip{a.As(vec.S16), b.As(vec.S16), c.As(vec.S16), d.As(vec.S16)}
}

// stepsLanes is a steps, with what every level needs of it.
type stepsLanes struct {
	vec.Mem
	k          *vec.Kernel
	sizePrices vec.Vec
}

func loadSteps(k *vec.Kernel, at vec.Mem) stepsLanes {
	return stepsLanes{at, k, at.Field("sizePrices").Twice()}
}

func sizesOf(coefficients, factors vec.Vec) vec.Vec {
	return coefficients.Abs().As(vec.U16).Shl(2).MulHigh(factors)
}

// leveled is what steps.level returns, and the sizes of the levels.
type leveled struct{ levels, kept, dropped, sizes vec.Vec }

func (s stepsLanes) level(coefficients, sizes, prices vec.Vec) leveled {
	n := sizes.Add(s.Field("round").Twice()).Shr(4)
	miss, capped := n.Shl(4).Sub(sizes), sizes.Min(255)
	kept := prices.As(vec.U16).AndNot(n.Equal(0)).Add(miss.Mul(miss)).Add(s.sizePrices.Shuffle(n.Min(15)).As(vec.U16).Shl(2))
	return leveled{n.As(vec.S16).WithSignOf(coefficients), kept, capped.Mul(capped), n}
}

// whole is level for one block that fills a vector.
func (s stepsLanes) whole(block vec.Vec) leveled {
	return s.level(block, sizesOf(block, s.Field("factor").Load()), s.Field("price").Load())
}

// sumFour leaves the sum of each four lanes in all of them, and sumAll that of all sixteen in the low half.
func sumFour(v vec.Vec) vec.Vec {
	v = v.AddClamped(v.Swap(2))
	return v.AddClamped(v.Swap(4))
}

func sumAll(v vec.Vec) vec.Vec {
	v = v.AddClamped(v.High())
	return sumFour(v.AddClamped(v.Swap(8)))
}

// masks returns that of each half's 16 levels, which are bytes.
func (s stepsLanes) masks(levels vec.Vec) vec.Int {
	return levels.Shuffle(s.Field("scan").Twice()).As(vec.U8).Equal(0).Bits().Xor(-1)
}

func (s stepsLanes) mask(block vec.Vec) vec.Int {
	return s.masks(block.Pack(vec.S8, block.High())).And(0xffff)
}

func (s stepsLanes) quantizeBlock(block vec.Vec) (levels vec.Vec, mask, cost vec.Int) {
	l := s.whole(block)
	dropped := sumAll(l.dropped)
	least := sumAll(l.kept).Add(s.Field("blockPrice").Twice()).Min(dropped)
	drop := least.Equal(dropped)
	levels = l.levels.AndNot(drop.Join(drop))
	return levels, s.mask(levels), least.Lane(0)
}

// butterfliesAt adds and subtracts the lanes that lie each of some distances apart.
func butterfliesAt(k *vec.Kernel, v vec.Vec, distances ...int) vec.Vec {
	for _, apart := range distances {
		v = v.As(vec.S16).Mul(k.Table(vec.S16, func(lane int) int { return 1 - 2*(lane/apart%2) })).Add(v.Swap(2 * apart))
	}
	return v
}

// wideRow returns a row of a plane as that of a strip.
func wideRow(row vec.Mem, spread vec.Vec) vec.Vec { return row.Twice().Shuffle(spread).As(vec.S16) }

// No AC coefficient up to this size is worth the price of a level, so strips with no larger one are passed over.
const worthlessSize = 12

func quantizeKernel(k *vec.Kernel) {
	q, r, src, prediction := vec.Pointer[quantizer](k, "q"), vec.Pointer[residual](k, "r"), vec.Pointer[byte](k, "src"), planeArguments(k, "prediction")
	ac, spread := loadSteps(k, q.Field("ac")), q.Field("spread").Load()
	// costs has the cost and the bare cost, in the halves of each quarter.
	dc, costs := k.Const(vec.U64, 0).Var(), k.Const(vec.U32, 0).Var()
	levels, blocks, first := r.Field("levels").At(firstStrip).Var(), k.Var(0), k.Var(0)
	column := func(name string, x int) vec.Vec { return ac.Field(name).At(4 * x).As(vec.U64).Each().As(vec.U16) }
	k.Repeat(q.Field("strips").Get(), func() {
		var s, sizes strip
		for y := range s {
			s[y] = wideRow(src.At(y*mbSize), spread).Sub(wideRow(prediction.Mem, spread))
			prediction.down(1)
		}
		s = s.forward().transposed().forward()
		dc.Set(dc.Shr(16).Or(s[0].As(vec.U64).Shl(48)))
		for x := range s {
			sizes[x] = sizesOf(s[x], column("factor", x))
		}
		masks := r.Field("masks").At(first)
		k.If(sizes[0].Max(sizes[1]).Max(sizes[2].Max(sizes[3])).SubClamped(worthlessSize).Any(), func() {
			kept, dropped := k.Const(vec.U16, 0), k.Const(vec.U16, 0)
			var found strip
			for x := range found {
				l := ac.level(s[x], sizes[x], column("price", x))
				if found[x] = l.levels; x == 0 {
					kept, dropped = l.kept, l.dropped
				} else {
					kept, dropped = kept.Add(l.kept), dropped.AddClamped(l.dropped)
				}
			}
			dropped = sumFour(dropped)
			least := sumFour(kept).Add(ac.Field("blockPrice").Twice()).Min(dropped)
			drop := least.Equal(dropped)
			costs.Set(costs.Add(least.Merge(dropped, 0xaa).As(vec.U32).Shr(16)))
			for x := range found {
				found[x] = found[x].AndNot(drop)
				levels.At(16 * x).Store(found[x])
			}
			blocks.Set(blocks.Or(drop.As(vec.U64).Bits().Xor(15).Shl(first)))
			// Each block's levels come together as bytes: blocks 0 and 2, and then 1 and 3.
			left, right := found[0].Pack(vec.S8, found[1]), found[2].Pack(vec.S8, found[3])
			for i, two := range [...]vec.Int{ac.masks(left.Evens(right)), ac.masks(left.Odds(right))} {
				masks.At(i).Put(two)
				masks.At(i + 2).Put(two.Shr(16))
			}
		}, func() {
			squares := sizes[0].Dot(sizes[0]).Add(sizes[1].Dot(sizes[1])).Add(sizes[2].Dot(sizes[2]).Add(sizes[3].Dot(sizes[3])))
			costs.Set(costs.Add(squares).Add(squares.Swap(4)))
			for x := range s {
				levels.At(16 * x).Store(k.Const(vec.S16, 0))
			}
			masks.As(vec.U64).Put(0)
		})
		src.Advance(4 * mbSize)
		levels.Advance(2 * 64)
		first.Set(first.Add(4))
	})
	r.Field("blocks").Put(blocks)
	dcKind, mask, cost := q.Field("dcKind").Get(), k.Var(0), k.Var(0)
	k.If(dcKind.Is("!=", dcInBlocks), func() {
		k.If(dcKind.Is("==", dcOfLuma), func() { dc.Set(butterfliesAt(k, dc.As(vec.S16).ShrRounded(2), 2, 8)) }, func() { dc.Set(dc.Shr(32)) })
		found, itsMask, itsCost := loadSteps(k, q.Field("dc")).quantizeBlock(butterfliesAt(k, dc, 1, 4))
		r.Field("levels").Store(found)
		mask.Set(itsMask)
		cost.Set(itsCost)
	})
	r.Field("dcMask").Put(mask)
	both := costs.Add(costs.High())
	both = both.Add(both.Swap(8))
	r.Field("cost").Put(both.Lane(0).Add(cost))
	r.Field("bareCost").Put(both.Lane(1).Add(cost))
}

func reconstructKernel(k *vec.Kernel) {
	q, r, dst, prediction := vec.Pointer[quantizer](k, "q"), vec.Pointer[residual](k, "r"), planeArguments(k, "dst"), planeArguments(k, "prediction")
	gather, spread, dc, dcKind := q.Field("gather").Twice(), q.Field("spread").Load(), k.Const(vec.U64, 0).Var(), q.Field("dcKind").Get()
	k.If(dcKind.Is("!=", dcInBlocks), func() {
		dc.Set(r.Field("levels").Load())
		k.If(dcKind.Is("==", dcOfLuma), func() { dc.Set(butterfliesAt(k, dc, 2, 8)) })
		dc.Set(butterfliesAt(k, dc, 1, 4).Mul(q.Field("dc.scale").Load()))
	})
	blocks, levels := k.Var(r.Field("blocks").Get()), r.Field("levels").At(firstStrip).Var()
	add := func(differences strip) {
		for y := 0; y < len(differences); y += 2 {
			upper, lower := wideRow(prediction.Mem, spread), wideRow(prediction.Bytes(prediction.stride), spread)
			dst.putTwo(differences[y].Add(upper).Narrow(vec.U8, differences[y+1].Add(lower)).Shuffle(gather))
			prediction.down(2)
		}
	}
	k.Repeat(q.Field("strips").Get(), func() {
		k.If(blocks.Is("&", 15), func() {
			var s strip
			for x := range s {
				s[x] = q.Field("ac.scale").At(4 * x).As(vec.U64).Each().As(vec.S16).Mul(levels.At(16 * x).Load())
			}
			s[0] = s[0].Add(dc.And(0xffff))
			s = s.inverse().transposed().inverse()
			add(strip{s[0].ShrRounded(6), s[1].ShrRounded(6), s[2].ShrRounded(6), s[3].ShrRounded(6)})
		}, func() {
			flat := dc.Shuffle(k.Table(vec.U8, func(i int) int { return i&8 + i%2 })).As(vec.S16).ShrRounded(6)
			add(strip{flat, flat, flat, flat})
		})
		dc.Set(dc.Shr(16))
		levels.Advance(2 * 64)
		blocks.Set(blocks.Shr(4))
	})
}
