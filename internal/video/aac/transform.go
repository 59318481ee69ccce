package aac

import (
	"math"
	"math/bits"
	"sync"

	"github.com/retake-engine/retake/fmath"
)

// fullScale is a sample of 1, in a decoder's units.
const fullScale = 1 << 15

// A spectrum is one long window's lines, or eight short ones' end to end.
type spectrum [PacketFrames]float32

// A point is a complex number. Go's own may fuse their products.
type point struct{ re, im float32 }

func (a point) plus(b point) point  { return point{a.re + b.re, a.im + b.im} }
func (a point) minus(b point) point { return point{a.re - b.re, a.im - b.im} }

func (a point) times(b point) point {
	return point{float32(a.re*b.re) - float32(a.im*b.im), float32(a.re*b.im) + float32(a.im*b.re)}
}

// clockwise returns the unit point so many turns round.
func clockwise(turns float64) point {
	angle := fmath.Mul(turns, fmath.Tau)
	return point{float32(fmath.Cos(angle)), float32(-fmath.Sin(angle))}
}

// A plan holds the tables for the MDCT of one size.
type plan struct {
	rise     []float32    // the first half of the window, times the gain of the transform
	twist    []point      // applied before the FFT and after it
	reversed []uint16     // where each input of the FFT goes
	passes   [][][3]point // the factors of each pass, which joins four transforms into one
}

type plans struct {
	long, short *plan
	// steep is the half of a long window that meets a short one.
	steep []float32
}

var tables = sync.OnceValue(func() plans {
	p := plans{long: newPlan(PacketFrames, 4), short: newPlan(shortLines, 6), steep: make([]float32, PacketFrames)}
	copy(p.steep[shortStart:], p.short.rise)
	for i := shortStart + shortLines; i < PacketFrames; i++ {
		p.steep[i] = 2 * fullScale
	}
	return p
})

// shortStart is where in a long window the first short one starts.
const shortStart = (PacketFrames - shortLines) / 2

func newPlan(lines int, alpha float64) *plan {
	n := lines / 2
	p := &plan{rise: kaiserBessel(lines, alpha, 2*fullScale)}
	for i := range n {
		p.twist = append(p.twist, clockwise((float64(i)+0.125)/float64(2*lines)))
		p.reversed = append(p.reversed, bits.Reverse16(uint16(i))>>(16-bits.TrailingZeros(uint(n))))
	}
	for size := 1 + bits.TrailingZeros(uint(n))%2; size < n; size *= 4 {
		factors := make([][3]point, size)
		for k := range factors {
			for i := range factors[k] {
				factors[k][i] = clockwise(float64(k*(i+1)) / float64(4*size))
			}
		}
		p.passes = append(p.passes, factors)
	}
	return p
}

// kaiserBessel returns the rising half of the standard's Kaiser-Bessel-derived window.
// It leaks far less than the sine window, which suits the pure tones of games.
func kaiserBessel(n int, alpha, gain float64) []float32 {
	sums, total := make([]float64, n+1), 0.0
	for i := range sums {
		// The series of the Bessel function I0, in the square of half its argument.
		x := math.Pi * math.Pi * alpha * alpha * float64(i*(n-i)) / float64(n*n)
		for k, term := 1.0, 1.0; term > 1e-9; k++ {
			total += term
			term = fmath.Mul(term, x/(k*k))
		}
		sums[i] = total
	}
	rise := make([]float32, n)
	for i := range rise {
		rise[i] = float32(gain * math.Sqrt(sums[i]/total))
	}
	return rise
}

// A transform is the working space of the MDCT.
type transform struct {
	folded [PacketFrames]float32
	points [PacketFrames / 2]point
}

// run transforms the window that starts at mix[0], taking every other sample.
func (t *transform) run(out *spectrum, mix []float32, s sequence) {
	p := tables()
	switch s {
	case onlyLong:
		t.mdct(out[:], mix, p.long, p.long.rise, p.long.rise)
	case longStart:
		t.mdct(out[:], mix, p.long, p.long.rise, p.steep)
	case longStop:
		t.mdct(out[:], mix, p.long, p.steep, p.long.rise)
	case eightShort:
		for at := 0; at < PacketFrames; at += shortLines {
			t.mdct(out[at:at+shortLines], mix[channels*(shortStart+at):], p.short, p.short.rise, p.short.rise)
		}
	}
}

// mdct folds a window to half its length, and takes the DCT-IV of that by an FFT
// of half the length again. The window's second half is fall, read backwards.
func (t *transform) mdct(out, mix []float32, p *plan, rise, fall []float32) {
	n, half := len(out), len(out)/2
	folded, points := t.folded[:n], t.points[:half]
	first, second := mix, mix[channels*n:]
	for i, j := 0, n-1; i < j; i, j = i+1, j-1 {
		folded[half+i] = float32(first[channels*i]*rise[i]) - float32(first[channels*j]*rise[j])
		folded[j-half] = -float32(second[channels*i]*fall[j]) - float32(second[channels*j]*fall[i])
	}
	for i, twist := range p.twist {
		points[p.reversed[i]] = point{folded[2*i], folded[n-1-2*i]}.times(twist)
	}
	p.fft(points)
	for i, twist := range p.twist {
		z := points[i].times(twist)
		out[2*i], out[n-1-2*i] = z.re, -z.im
	}
}

// fft transforms points that are in bit-reversed order.
func (p *plan) fft(points []point) {
	if len(p.passes[0]) == 2 {
		for i := 1; i < len(points); i += 2 {
			points[i-1], points[i] = points[i-1].plus(points[i]), points[i-1].minus(points[i])
		}
	}
	for _, factors := range p.passes {
		n := len(factors)
		for rest := points; len(rest) > 0; rest = rest[4*n:] {
			q0, q1, q2, q3 := rest[:n], rest[n:][:n], rest[2*n:][:n], rest[3*n:][:n]
			for k := range factors {
				f := &factors[k]
				a, b := q0[k], q1[k].times(f[1])
				even, evenOff := a.plus(b), a.minus(b)
				c, d := q2[k].times(f[0]), q3[k].times(f[2])
				odd, oddOff := c.plus(d), point{c.im - d.im, d.re - c.re}
				q0[k], q2[k] = even.plus(odd), even.minus(odd)
				q1[k], q3[k] = evenOff.plus(oddOff), evenOff.minus(oddOff)
			}
		}
	}
}
