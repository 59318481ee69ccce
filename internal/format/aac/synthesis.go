package aac

import (
	"math"
	"math/bits"

	"github.com/retake-engine/retake/fmath"
)

// A windowKind is the long window or the short one, with its transform.
type windowKind struct {
	lines    int
	edges    []int        // of its bands
	filtered int          // as in division
	rise     [2][]float64 // the first half of the window, by shape

	twists, roots, work []fmath.Vec // complex numbers
	folded              []float64
}

func newWindowKind(lines int, d division, kaiserAlpha float64) *windowKind {
	k := &windowKind{lines: lines, edges: d.edges(), filtered: d.filtered, work: make([]fmath.Vec, lines/2), folded: make([]float64, lines)}
	halfTurns := func(a, b int) float64 { return fmath.Mul(math.Pi, float64(a)/float64(b)) }
	for n := range lines / 2 {
		k.twists = append(k.twists, fmath.Dir(-halfTurns(8*n+1, 8*lines)))
		k.roots = append(k.roots, fmath.Dir(-halfTurns(4*n, lines)))
	}
	sums, sum := make([]float64, lines+1), 0.0
	for n := range sums {
		sum += bessel(fmath.Mul(fmath.Mul(kaiserAlpha, halfTurns(2, lines)), math.Sqrt(float64(n*(lines-n)))))
		sums[n] = sum
	}
	for n := range lines {
		k.rise[0] = append(k.rise[0], fmath.Sin(halfTurns(2*n+1, 4*lines)))
		k.rise[1] = append(k.rise[1], math.Sqrt(sums[n]/sum))
	}
	return k
}

// bessel is the modified Bessel function of order zero.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for n := 2; n < 100; n += 2 {
		term = fmath.Mul(term, x/float64(n))
		sum += fmath.Mul(term, term)
	}
	return sum
}

func times(a, b fmath.Vec) fmath.Vec {
	return fmath.Vec{X: fmath.Mul(a.X, b.X) - fmath.Mul(a.Y, b.Y), Y: fmath.Mul(a.X, b.Y) + fmath.Mul(a.Y, b.X)}
}

// invert turns a window's lines into twice as many samples: the inverse MDCT,
// which is a DCT-IV unfolded, which is an FFT of half the size between two twists.
func (k *windowKind) invert(out, lines []float64) {
	const fullScale = 32768
	size, work := k.lines, k.work
	shift := bits.LeadingZeros16(uint16(len(work) - 1))
	for n, twist := range k.twists {
		work[bits.Reverse16(uint16(n))>>shift] = times(fmath.Vec{X: lines[2*n], Y: lines[size-1-2*n]}, twist)
	}
	for half, stride := 1, len(work)/2; half < len(work); half, stride = 2*half, stride/2 {
		for start := 0; start < len(work); start += 2 * half {
			for i := range half {
				a, b := work[start+i], times(work[start+half+i], k.roots[i*stride])
				work[start+i], work[start+half+i] = a.Add(b), a.Sub(b)
			}
		}
	}
	scale := 1 / float64(size*fullScale)
	for n, twist := range k.twists {
		z := times(work[n], twist)
		k.folded[2*n], k.folded[size-1-2*n] = fmath.Mul(z.X, scale), fmath.Mul(z.Y, -scale)
	}
	for n := range size / 2 {
		out[n], out[size-1-n] = k.folded[size/2+n], -k.folded[size/2+n]
		out[3*size/2+n], out[3*size/2-1-n] = -k.folded[n], -k.folded[n]
	}
}

// slope returns the first half of a long window at n. Beside short windows it is steep: flat, short and flat again.
func (d *decoder) slope(n, shape int, steep bool) float64 {
	const flat = (PacketFrames - shortLines) / 2
	switch {
	case !steep:
		return d.long.rise[shape][n]
	case n < flat:
		return 0
	case n < flat+shortLines:
		return d.short.rise[shape][n-flat]
	}
	return 1
}

// synthesize turns a channel's lines into its samples, and what overlaps the next packet's.
func (d *decoder) synthesize(c *channel) {
	var block [2 * PacketFrames]float64
	if c.sequence == eightShort {
		var short [2 * shortLines]float64
		for window := range shortWindows {
			d.short.invert(short[:], c.lines[window*shortLines:])
			out := block[(PacketFrames-shortLines)/2+window*shortLines:]
			for n := range shortLines {
				out[n] += fmath.Mul(short[n], d.short.rise[c.lastShape][n])
				out[2*shortLines-1-n] += fmath.Mul(short[2*shortLines-1-n], d.short.rise[c.shape][n])
			}
			c.lastShape = c.shape
		}
	} else {
		d.long.invert(block[:], c.lines[:])
		for n := range PacketFrames {
			block[n] = fmath.Mul(block[n], d.slope(n, c.lastShape, c.sequence == longStop))
			block[len(block)-1-n] = fmath.Mul(block[len(block)-1-n], d.slope(n, c.shape, c.sequence == longStart))
		}
	}
	for n := range c.samples {
		c.samples[n], c.overlap[n] = c.overlap[n]+block[n], block[PacketFrames+n]
	}
	c.lastShape = c.shape
}
