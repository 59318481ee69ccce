package aac

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// A filter runs along a range of lines, which shapes the coding noise in time.
type filter struct {
	from, to int // lines, counted through all windows
	downward bool
	order    int
	weights  [32]float64 // of the line so many steps back
}

func (d *decoder) readFilters(c *channel) {
	if c.filters = c.filters[:0]; d.Bit() == 0 {
		return
	}
	countBits, lengthBits, orderBits := 2, 6, 5
	if c.sequence == eightShort {
		countBits, lengthBits, orderBits = 1, 4, 3
	}
	for start := 0; start < PacketFrames; start += c.kind.lines {
		count := d.Bits(countBits)
		if count == 0 {
			continue
		}
		line := func(band int) int { return start + c.kind.edges[min(band, c.kind.filtered, c.bands)] }
		resolution, top := 3+d.Bit(), len(c.kind.edges)-1
		for range count {
			bottom := max(top-d.Bits(lengthBits), 0)
			f := filter{from: line(bottom), to: line(top), order: d.Bits(orderBits)}
			if top = bottom; f.order > 0 {
				d.readWeights(&f, resolution)
				c.filters = append(c.filters, f)
			}
		}
	}
}

// readWeights reads reflection coefficients, and builds up the direct form from them.
func (d *decoder) readWeights(f *filter, resolution int) {
	f.downward = d.Bit() == 1
	size := resolution - d.Bit()
	for m := 1; m <= f.order; m++ {
		v, steps := d.Bits(size), 1<<resolution-1
		if v >= 1<<(size-1) {
			v, steps = v-1<<size, steps+2
		}
		reflection, before := fmath.Sin(fmath.Mul(float64(v), math.Pi)/float64(steps)), f.weights
		for i := 1; i < m; i++ {
			f.weights[i] += fmath.Mul(reflection, before[m-i])
		}
		f.weights[m] = reflection
	}
}

func (c *channel) shapeNoise() {
	for _, f := range c.filters {
		at, step := f.from, 1
		if f.downward {
			at, step = f.to-1, -1
		}
		for done := range f.to - f.from {
			for back := 1; back <= min(done, f.order); back++ {
				c.lines[at] -= fmath.Mul(f.weights[back], c.lines[at-back*step])
			}
			at += step
		}
	}
}
