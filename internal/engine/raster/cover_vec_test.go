package raster

import "github.com/retake-engine/retake/internal/dev/vec"

// It does what noteColumn does for eight columns at once, over all the rows that any of them needs.
func noteSegmentsKernel(k *vec.Kernel) {
	const pixel = 1 << unitBits
	rows, s, n := vec.Pointer[changes](k, "rows"), vec.Pointer[segment](k, "segments"), k.Int("n")
	k.Repeat(n, func() {
		x0, x1 := s.Field("x0").Get(), s.Field("x1").Get()
		k.If(x0.Is("!=", x1), func() {
			y0, y1, start, stop := s.Field("y0").Each(), s.Field("y1").Each(), s.Field("x0").Each(), s.Field("x1").Each()
			top, bottom, slope := y0.Min(y1), y0.Max(y1), y1.Sub(y0).Div(stop.Sub(start).Float())
			left, end := k.Var(x0.Min(x1).And(-vector*pixel)), x0.Max(x1)
			k.Loop(func() vec.Cond {
				lefts := left.Each(vec.S32).Add(k.Table(vec.S32, func(lane int) int { return lane * pixel }))
				from := start.Sub(lefts)
				a, b := from.Max(0).Min(pixel), stop.Sub(lefts).Max(0).Min(pixel)
				heightAt := func(x vec.Vec) vec.Vec { return x.Sub(from).Float().Mul(slope).Add(y0).Max(top).Min(bottom) }
				p, q := heightAt(a), heightAt(b)
				noteColumns(k, rows.At(left.Shr(unitBits)), p.Min(q), p.Max(q), b.Sub(b.Shr(areaBits)).Sub(a.Sub(a.Shr(areaBits))))
				left.Set(left.Add(vector * pixel))
				return left.Is("<", end)
			})
		})
		s.Set(s.At(1))
	})
}

func noteColumns(k *vec.Kernel, columns vec.Mem, lo, hi, width vec.Vec) {
	perRow := width.Float().Div(hi.Sub(lo).Max(leastRise))
	first := lo.Min(lo.High().Down(12)).Whole().Spread(0) // the highest column is the first or the last
	at, row := columns.Scaled(first.Lane(0), 4*cellWidth).Var(), first.Float().Var()
	y, done, later := lo.Var(), k.Const(vec.S32, 0).Var(), k.Const(vec.S32, 0).Var()
	k.Loop(func() vec.Cond {
		below := row.Add(1)
		ended, next := below.AtLeast(hi), below.Max(lo).Min(hi)
		upTo := ended.Choose(width, next.Sub(lo).Mul(perRow).Whole())
		part := upTo.Sub(done)
		change := part.Add(later).Add(at.Load())
		later.Set(y.Add(next).Mul(0.5).Sub(row).Mul(part.Float()).Whole())
		at.Store(change.Sub(later))
		done.Set(upTo)
		y.Set(next)
		row.Set(below)
		at.Advance(4 * cellWidth)
		return ended.All().Not()
	})
	at.Store(later.Add(at.Load()))
}

func addUpKernel(k *vec.Kernel) {
	t, rows, saved := vec.Pointer[tile](k, "t"), vec.Pointer[[cellHeight]changes](k, "rows"), vec.Pointer[changes](k, "sums")
	var sums, coverage [cellWidth / vector]vec.Vec
	for i := range sums {
		sums[i] = saved.At(i * vector).Load().Var()
	}
	k.Repeat(cellHeight, func() {
		for i, sum := range sums {
			sum.Set(sum.Add(rows.At(i * vector).Load()))
			rows.At(i * vector).Store(k.Const(vec.S32, 0))
			coverage[i] = sum.Abs().As(vec.U32).Add(1 << (areaBits - 1)).Shr(areaBits)
		}
		t.Store(vec.NarrowFour(vec.U8, coverage[0], coverage[1], coverage[2], coverage[3]))
		t.Advance(cellWidth)
		rows.Advance(4 * cellWidth)
	})
	for i, sum := range sums {
		saved.At(i * vector).Store(sum)
	}
}

// The kernels that paint take their coverage as src.

func coverageAt(at vec.Mem) vec.Shares {
	return at.As(vec.U64).Each().PixelShares(func(pixel int) int { return pixel })
}

func paintTileKernel(k *vec.Kernel) {
	b := blockArguments[Pixel, uint8](k)
	c := k.Int("c").Each(vec.U32)
	last, inside := lastVector(k, b.width)
	color, lastColor := c.Shares(), c.And(inside).Shares()
	b.eachRow(func() {
		eachVector(k, last, func(x vec.Int) { newInk(color.Times(coverageAt(b.src.At(x)))).layOn(b.dst.At(x)) })
		newInk(lastColor.Times(coverageAt(b.src.At(last)))).layOn(b.dst.At(last))
	})
}

func scaleBlockKernel(k *vec.Kernel) {
	b, coverage := blockArguments[Pixel, Pixel](k), vec.Pointer[uint8](k, "coverage")
	b.eachRow(func() {
		eachVector(k, b.width, func(x vec.Int) { b.dst.At(x).Store(b.src.At(x).Load().Shares().Times(coverageAt(coverage.At(x)))) })
		coverage.Advance(cellWidth)
	})
}

// U and v are the bits of floats.
func shadeRowKernel(k *vec.Kernel) {
	dst, n, x := vec.Pointer[Pixel](k, "dst"), k.Int("n"), k.Int("x").Each(vec.S32).Add(laneNumbers(k)).Float().Var()
	startU, startV, s := k.Int("u").Each(vec.F32), k.Int("v").Each(vec.F32), vec.Pointer[shade](k, "s")
	perU, perV, edge, falloff := s.Field("u.perX").Each(), s.Field("v.perX").Each(), s.Field("edge").Each(), s.Field("falloff").Get()
	// A channel is (256×from + 128 + t×(to - from)) / 256, for red and blue and then for green and alpha.
	from, to := s.Field("from").Each().As(vec.U16), s.Field("to").Each().As(vec.U16)
	bases := [2]vec.Vec{from.Shl(8).Add(128), from.AndNot(255).Add(128)}
	gains := [2]vec.Vec{to.And(255).Sub(from.And(255)), to.Shr(8).Sub(from.Shr(8))}
	fill := func(share func(v, squared vec.Vec) vec.Vec) {
		eachVector(k, n, func(at vec.Int) {
			u, v := x.Mul(perU).Add(startU), x.Mul(perV).Add(startV)
			squared := u.Mul(u).Add(v.Mul(v))
			t := share(v, squared.Min(1)).Mul(gradientSteps).Add(0.5).Whole()
			t = t.Or(t.Shl(16)).As(vec.U16)
			dst.At(at).Store(t.Mul(gains[0]).Add(bases[0]).Shr(8).Or(t.Mul(gains[1]).Add(bases[1]).AndNot(255)).And(edge.AtLeast(squared)))
			x.Set(x.Add(vector))
		})
	}
	k.If(falloff.Is("==", int(falloffLinear)), func() { fill(func(v, _ vec.Vec) vec.Vec { return v.Max(0).Min(1) }) })
	k.If(falloff.Is("==", int(falloffRadial)), func() { fill(func(_, squared vec.Vec) vec.Vec { return squared.Sqrt() }) })
	k.If(falloff.Is("==", int(falloffGlow)), func() {
		fill(func(_, squared vec.Vec) vec.Vec {
			rest := k.Const(vec.F32, 1).Sub(squared)
			return k.Const(vec.F32, 1).Sub(rest.Mul(rest).Mul(rest))
		})
	})
}

func flipCircleKernel(k *vec.Kernel) {
	rows, n, left, top, c := vec.Pointer[uint8](k, "rows"), k.Int("n"), k.Int("x"), k.Int("y"), vec.Pointer[circle](k, "c")
	// What depends on one coordinate alone: of four vectors of columns, and then of two of rows.
	const square, half, quarterOver, levelsOver, terms = 0, 1, 2, 3, 4
	const size = (cellWidth + cellHeight) * 4
	axes := k.Scratch(vec.F32, terms*size)
	for i := range (cellWidth + cellHeight) / vector {
		first, offset, at := left, "x", i*vector
		if at >= cellWidth {
			first, offset, at = top, "y", at-cellWidth
		}
		v := first.Add(at).Each(vec.S32).Add(laneNumbers(k)).Float().Add(c.Field(offset).Each()).Abs()
		squared, h := v.Mul(v).Mul(0.5), v.Max(leastAxis).Mul(0.5)
		if offset == "y" {
			squared = c.Field("level").Each().Sub(squared)
		}
		for term, value := range [terms]vec.Vec{squared, h, k.Const(vec.F32, 0.25).Div(h), k.Const(vec.F32, 127.5).Div(h)} {
			axes.Bytes(term * size).At(i * vector).Store(value)
		}
	}
	row, bend := axes.At(cellWidth).Var(), c.Field("bend").Each()
	k.Repeat(n, func() {
		var y [terms]vec.Vec
		for term := range y {
			y[term] = row.Bytes(term * size).Each()
		}
		var levels [cellWidth / vector]vec.Vec
		for i := range levels {
			x := func(term int) vec.Vec { return axes.Bytes(term * size).At(i * vector).Load() }
			depth := y[square].Sub(x(square))
			depth = depth.Sub(depth.Mul(depth).Mul(bend))
			far, h := depth.Abs(), x(half)
			swept := far.Min(h.Add(y[half]))
			corner := swept.Sub(h.Sub(y[half]).Abs()).Max(0)
			share := swept.Sub(corner.Mul(corner).Mul(y[quarterOver].Max(x(quarterOver)))).Mul(y[levelsOver].Min(x(levelsOver)))
			levels[i] = share.Xor(far.Xor(depth)).Add(128).Whole()
		}
		rows.Store(vec.NarrowFour(vec.U8, levels[0], levels[1], levels[2], levels[3]).Distance(rows.Load()))
		rows.Advance(cellWidth)
		row.Advance(4)
	})
}
