package h264

import "github.com/retake-engine/retake/internal/dev/vec"

// These are for a macroblock that has both edges.

// predictions is what each mode makes the next two rows from.
type predictions struct {
	k                   *vec.Kernel
	dst, src            vec.Mem
	above, left, mean   vec.Vec
	slope, down         vec.Vec // the next row in 32nds, and what it gains
	height, bytesPerRow int     // the latter in left
	sums                [intraModes]vec.Sums
}

func (p *predictions) rows(from, to int) {
	for y := from; y < to; y += 2 {
		upper, lower := p.slope, p.slope.Add(p.down)
		p.slope = lower.Add(p.down)
		src, pick := p.src.At(y*mbSize).Load(), p.k.Table(vec.U8, func(i int) int { return (y+i/16)*p.bytesPerRow + i%p.bytesPerRow })
		for mode, rows := range [intraModes]vec.Vec{
			fromAbove: p.above, fromLeft: p.left.Shuffle(pick), fromMean: p.mean, fromSlope: upper.Shr(5).Narrow(vec.U8, lower.Shr(5)),
		} {
			p.dst.At((mode*p.height + y) * mbSize).Store(rows)
			p.sums[mode] = p.sums[mode].Plus(rows, src)
		}
	}
}

func (p *predictions) finish() {
	both := vec.Totals(p.sums[0], p.sums[1], p.sums[2], p.sums[3])
	p.k.Return("distances", both.Add(both.High()).As(vec.U64).Lane(0))
}

// newPredictions loads the edges, and returns the two bytes at their corner.
func newPredictions[Block any](k *vec.Kernel, height int, sample vec.Kind) (*predictions, vec.Mem) {
	p := &predictions{k: k, dst: vec.Pointer[[intraModes]Block](k, "dst"), src: vec.Pointer[Block](k, "src"), height: height, bytesPerRow: mbSize / height}
	around := planeArguments(k, "around")
	side := rows{around.Bytes(around.stride).At(2 - p.bytesPerRow).As(sample).Var(), around.stride}
	// Two chains of inserts are quicker than one.
	parts := [2]vec.Vec{k.Const(sample, 0), k.Const(sample, 0)}
	for y := range height {
		parts[y%2] = side.Insert(parts[y%2], y)
		side.down(1)
	}
	left := parts[0].Or(parts[1]).As(vec.U8)
	p.above, p.left = around.At(2).Twice(), left.Join(left)
	return p, around.Mem
}

func predictLumaKernel(k *vec.Kernel) {
	p, corner := newPredictions[lumaBlock](k, mbSize, vec.U8)
	p.mean = p.above.Join(p.left).Distances(0).Total().Add(16).Shr(5).Each(vec.U8)
	weights := k.Table(vec.S16, func(i int) int { return 5 * (i - 7) })
	gains := p.above.Widen().Dot(weights).PairsWith(p.left.Widen().Dot(weights))
	gains = gains.Add(gains.High())
	gains = gains.PairsWith(gains).Add(corner.At(1).Get().Mul(-5 * 8).Add(32).Each(vec.S32)).Shr(6).As(vec.S16)
	across, down := gains.Spread(0), gains.Spread(2)
	ends := p.above.Lane(15).Add(p.left.Lane(15)).Add(1).Shl(4).Each(vec.S16)
	p.slope, p.down = across.Mul(k.Table(vec.S16, func(x int) int { return x - 7 })).Add(ends).Sub(down.Mul(7)), down
	p.rows(0, mbSize)
	p.finish()
}

func predictChromaKernel(k *vec.Kernel) {
	p, corner := newPredictions[chromaBlock](k, chromaRows, vec.U16)
	// The top and then the side, with Cb and Cr apart.
	edges := p.above.Join(p.left).Shuffle(k.Table(vec.U8, func(i int) int { return i%8*2 + i%16/8 }))
	weights := k.Table(vec.S16, func(i int) int { return i%8 - 3 })
	gains := edges.Widen().Dot(weights).PairsWith(edges.High().Widen().Dot(weights))
	gains = gains.PairsWith(gains)
	// These are Cb and Cr across, and then down.
	corners := corner.As(vec.U16).Each().As(vec.U8).Widen()
	gains = gains.ZipLow(gains.High())
	gains = gains.Pack(vec.S16, gains).Sub(corners.Shl(2)).MulFraction(1 << 15 * 34 / 64).As(vec.U32)
	across, down := gains.Spread(0).As(vec.S16), gains.Spread(1).As(vec.S16)
	ends := p.above.Down(14).Widen().Add(p.left.Down(14).Widen()).As(vec.U32).Spread(0).As(vec.S16).Add(1).Shl(4)
	p.slope, p.down = across.Mul(k.Table(vec.S16, func(i int) int { return i/2 - 3 })).Add(ends).Sub(down.Mul(3)), down

	// The sums of four: Cb's two, and then Cr's.
	top := edges.Pairs().As(vec.S16).Pairs()
	side := top.High()
	means := func(a, b vec.Vec) vec.Vec {
		row := a.Add(b).Add(4).Shr(3).Shuffle(k.Table(vec.U8, func(i int) int { return i%2*8 + i%16/8*4 }))
		return row.Join(row)
	}
	p.mean = means(top, side.Merge(top, 0xaa))
	p.rows(0, chromaRows/2)
	lowerSide := side.Swap(4).Merge(side, 0xaa)
	p.mean = means(lowerSide, lowerSide.Merge(top, 0xaa))
	p.rows(chromaRows/2, chromaRows)
	p.finish()
}

// load4x4 gathers four rows of four bytes, and store4x4 adds differences in 64ths to some samples and scatters them so.
func load4x4(rows [4]vec.Mem) vec.Vec {
	block := rows[0].LoadLow(4)
	for y := 1; y < len(rows); y++ {
		block = rows[y].As(vec.U32).Insert(block, y)
	}
	return block
}

func store4x4(rows [4]vec.Mem, samples, differences vec.Vec) {
	sums := differences.As(vec.S16).ShrRounded(6).Add(samples)
	block := sums.Pack(vec.U8, sums.High())
	for y, row := range rows {
		row.As(vec.U32).StoreLane(block, y)
	}
}

// inBothDirections transforms one block that fills a vector.
func inBothDirections(block vec.Vec, transform func(strip) strip) vec.Vec {
	split := func(upper, lower vec.Vec) strip {
		upper, lower = upper.As(vec.S16), lower.As(vec.S16)
		return strip{upper, upper.Swap(8), lower, lower.Swap(8)}
	}
	s := transform(split(block, block.High()))
	a, b := s[0].ZipLow(s[1]).As(vec.U32), s[2].ZipLow(s[3])
	s = transform(split(a.ZipLow(b), a.ZipHigh(b)))
	return s[0].As(vec.U64).ZipLow(s[1]).Join(s[2].As(vec.U64).ZipLow(s[3])).As(vec.S16)
}

// The argument last is the place along the top, from 0, of the last sample that has been decoded.
func codeIntra4Kernel(k *vec.Kernel) {
	s, prices, levels := loadSteps(k, vec.Pointer[steps](k, "s")), vec.Pointer[modePrices](k, "prices"), vec.Pointer[[64]int16](k, "levels")
	src, around, last := vec.Pointer[byte](k, "src"), planeArguments(k, "around"), k.Int("last")
	want := load4x4([4]vec.Mem{src, src.At(mbSize), src.At(2 * mbSize), src.At(3 * mbSize)})
	want = want.Join(want)

	// Each load is within one earlier store, so that none need wait.
	edge := around.Insert(around.At(5).As(vec.U32).Insert(around.At(1).LoadLow(4), 1), 8)
	around.down(1)
	block := around.four()
	for y := range block {
		edge, block[y] = block[y].Insert(edge, 9+y), block[y].At(1)
	}
	order := k.Const(vec.U8, 12, 12, 11, 10, 9, 8, 0, 1, 2, 3, 4, 5, 6, 7, 7, 0)
	edge = edge.Shuffle(order.Min(last.Each(vec.U8).Or(k.Table(vec.U8, func(i int) int { return 255 * int(bit(i%16 <= edgeCorner)) }))))
	edge = edge.Join(edge)
	next, before := edge.Down(1), edge.Down(-1)
	two, three := edge.Mean(next), before.Mean(next).Sub(before.Xor(next).And(1)).Mean(edge)

	// Each vector has the predictions of slots n and n+4.
	predictions := k.Scratch(vec.U8, 16*intra4Modes)
	var sums [4]vec.Sums
	for n := range sums {
		taps := func(from vec.Vec, first int) vec.Vec {
			return from.Shuffle(k.Table(vec.U8, func(i int) int {
				if tap := int(sharedEdgeTaps()[slotModes[n+i/16*4]][i%16]); tap/16 == first/16 {
					return tap % 16
				}
				return vec.Zero
			}))
		}
		both := [...]vec.Vec{taps(edge, 0), taps(three, threeTaps), taps(two, twoTaps).Or(taps(three, threeTaps))}[min(n, 2)]
		predictions.At(16*n).StoreLow(both, 16)
		predictions.At(16 * (n + 4)).StoreHigh(both)
		sums[n] = both.Distances(want)
	}
	const meanSlot = intra4Modes - 1
	sides := edge.And(k.Table(vec.U8, func(i int) int { return 255 * int(bit(i > 0 && i <= 9 && i != edgeCorner)) }))
	mean := sides.Distances(0).Total().Add(4).Shr(3).Each(vec.U8)
	predictions.At(16*meanSlot).StoreLow(mean, 16)
	totals := vec.Totals(sums[0], sums[1], sums[2], sums[3]).As(vec.U64)
	rank := totals.ZipLow(totals.High()).As(vec.U16).Add(prices.LoadLow(16)).Shl(3).Or(k.Table(vec.U16, func(i int) int { return i % 8 })).Least()
	slot := mean.Distances(want).Total().Shr(1).Add(prices.At(meanSlot).Get()).Is("<", rank.Shr(3)).Choose(meanSlot, rank.And(7))

	have := predictions.Scaled(slot, 16).LoadLow(16).Widen()
	found, mask, cost := s.quantizeBlock(inBothDirections(want.Widen().Sub(have), strip.forward))
	for x := range 4 {
		levels.At(16*x).As(vec.U64).StoreLane([2]vec.Vec{found, found.High()}[x/2], x%2)
	}
	differences := found.Var()
	k.If(mask.Is("!=", 0), func() { differences.Set(inBothDirections(found.Mul(s.Field("scale").Load()), strip.inverse)) })
	store4x4(block, have, differences)
	k.Return("slot", slot)
	k.Return("mask", mask)
	k.Return("cost", cost)
}
