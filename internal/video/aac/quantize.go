package aac

import (
	"math"
	"sync"

	"github.com/retake-engine/retake/fmath"
)

// A decoder turns a value v into v^(4/3) steps, where a step is 2^((scale-unitScale)/4).
const (
	unitScale     = 100
	maxScale      = 255
	maxScaleApart = 60 // from one band to the next
	maxValue      = 8191
	// rounding is the standard's: a little under a half, because steps widen upwards.
	rounding = 0.4054
)

// gains has step^(-3/4) for each scale.
var gains = sync.OnceValue(func() (g *[maxScale + 1]float32) {
	g = new([maxScale + 1]float32)
	for scale := range g {
		g[scale] = float32(fmath.Pow(2, float64(unitScale-scale)*3/16))
	}
	return g
})

// quantize gives each band the largest step whose error it hides, and then so many scales more.
func (c *channel) quantize(l *layout, coarser int) {
	var powers [PacketFrames]float32 // each line to the power of 3/4, with its sign
	var peaks [maxBands]float32
	gains, at, highest := gains(), 0, 0
	for i, b := range l.bands {
		if c.energy[i] > c.noise[i] {
			var roots float32
			for window := range b.windows {
				sum, peak := compress(powers[at+window*(b.to-b.from):], b.in(&c.lines, window))
				roots, peaks[i] = roots+sum, max(peaks[i], peak)
			}
			// A line x gets an error of energy 4/27 sqrt|x| step^(3/2), on average.
			scale := min(max(unitScale+scalesFor(27.0/4*c.noise[i]/roots)+coarser, 0), maxScale)
			for peaks[i]*gains[scale] > maxValue {
				scale++
			}
			c.scales[i], highest = scale, max(highest, scale)
		}
		at += b.size()
	}
	at = 0
	for i, b := range l.bands {
		c.scales[i] = max(c.scales[i], highest-maxScaleApart)
		gain, values := gains[c.scales[i]], c.values[at:][:b.size()]
		if c.books[i] = bookFor(int(float32(peaks[i]*gain) + rounding)); c.books[i] != nil {
			for k, x := range powers[at:][:len(values)] {
				values[k] = int16(float32(x*gain) + withSignOf(x, rounding))
			}
		}
		at += len(values)
	}
}

// compress raises lines to the power of 3/4, keeping their signs. It returns the
// sum of their square roots, and the largest result.
func compress(dst, lines []float32) (roots, peak float32) {
	var largest uint32 // magnitudes are in the order of their bits
	dst = dst[:len(lines)]
	for k, x := range lines {
		size := math.Float32frombits(math.Float32bits(x) &^ signBit)
		root := sqrt(size)
		power := sqrt(size * root)
		dst[k], roots, largest = withSignOf(x, power), roots+root, max(largest, math.Float32bits(power))
	}
	return roots, math.Float32frombits(largest)
}

const signBit = 1 << 31

func withSignOf(x, size float32) float32 {
	return math.Float32frombits(math.Float32bits(x)&signBit | math.Float32bits(size))
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// scalesFor returns how many scales multiply step^(3/2) by x, which is 8/3 log2(x).
// A float's bits are its logarithm to within 0.09.
func scalesFor(x float32) int {
	const (
		fractionBits = 23
		one          = 127<<fractionBits - 43<<fractionBits/1000 // less the mean error
	)
	log := int64(math.Float32bits(x)) - one
	return int((log*8/3 + 1<<(fractionBits-1)) >> fractionBits)
}
