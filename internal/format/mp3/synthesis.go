package mp3

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// Every product in this package is converted to float32, which stops a CPU from fusing it with a sum.

const (
	taps       = 16 // of the filter bank, for each sample
	shortLines = slots / shortWindows
)

// A row is one subband's part of a granule.
type row = [slots]float32

// synthesis is what a channel keeps from one granule to the next.
type synthesis struct {
	overlap [subbands]row
	history [subbands][taps - 1 + slots]float32 // of the filter bank's cosine transform
	samples [granuleFrames]float32
}

// filterBank holds the constants that turn lines into samples.
type filterBank struct {
	aliasCos, aliasSin [8]float32
	longCosines        [slots]row
	windows            [4][2 * slots]float32               // by shape
	shortCosines       [2 * shortLines][shortLines]float32 // with their window
	secants            [subbands]float32                   // halved; those of a transform of size 2n start at n
	weights            [subbands][taps]float32             // of the history, oldest first
}

func newFilterBank() *filterBank {
	b := &filterBank{}
	halfTurns := func(a, b int) float64 { return fmath.Mul(math.Pi, float64(a)/float64(b)) }
	for i, c := range [...]float64{-0.6, -0.535, -0.33, -0.185, -0.095, -0.041, -0.0142, -0.0037} {
		size := math.Sqrt(1 + fmath.Mul(c, c))
		b.aliasCos[i], b.aliasSin[i] = float32(1/size), float32(c/size)
	}
	for n := range slots {
		for k := range slots {
			b.longCosines[n][k] = float32(fmath.Cos(halfTurns((2*n+1)*(2*k+1), 4*slots)))
		}
		// Beside short windows a long one is steep: flat, short and flat again.
		gentle, steep := float32(fmath.Sin(halfTurns(2*n+1, 4*slots))), float32(n/(2*shortLines))
		if n/shortLines == 1 {
			steep = float32(fmath.Sin(halfTurns(2*(n-shortLines)+1, 4*shortLines)))
		}
		for shape, halves := range [...][2]float32{plainShape: {gentle, gentle}, startShape: {gentle, steep}, shortShape: {gentle, gentle}, stopShape: {steep, gentle}} {
			b.windows[shape][n], b.windows[shape][2*slots-1-n] = halves[0], halves[1]
		}
	}
	for n := range b.shortCosines {
		for k := range shortLines {
			window := fmath.Sin(halfTurns(2*n+1, 4*shortLines))
			b.shortCosines[n][k] = float32(fmath.Mul(window, fmath.Cos(halfTurns((2*n+1+shortLines)*(2*k+1), 4*shortLines))))
		}
	}
	for half := 1; half < subbands; half *= 2 {
		for i := range half {
			b.secants[half+i] = float32(0.5 / fmath.Cos(halfTurns(2*i+1, 4*half)))
		}
	}
	for j := range subbands {
		for age := range taps {
			n := subbands*age + j
			_, sign := cosineRow(j + subbands*(age&1))
			b.weights[j][taps-1-age] = float32(lowpass[min(n, 512-n)]*sign*int32(1-age&2)) / (1 << 16)
		}
	}
	return b
}

// cosineRow says which row of a DCT-II stands for row i of the standard's matrix of 64, which is symmetric.
func cosineRow(i int) (index int, sign int32) {
	switch {
	case i < 16:
		return 16 + i, 1
	case i == 16:
		return 0, 0
	}
	return max(48-i, i-48), -1
}

// synthesize turns a channel's lines into its samples.
func (b *filterBank) synthesize(c *channel, bands []band) {
	longSubbands := interleave(&c.lines, bands) / slots
	b.cancelAliases(&c.lines, longSubbands)
	var rows, scratch [subbands]row
	for sub := range rows {
		var block [2 * slots]float32
		switch lines := (*row)(c.lines[sub*slots:]); {
		case *lines == row{}:
		case sub < 2 && c.plainBass:
			b.invertLong(&block, lines, plainShape)
		case sub < longSubbands:
			b.invertLong(&block, lines, c.shape)
		default:
			b.invertShort(&block, lines)
		}
		for t := range slots {
			rows[sub][t], c.overlap[sub][t] = c.overlap[sub][t]+block[t], block[slots+t]
		}
		for t := 1; sub%2 == 1 && t < slots; t += 2 { // an odd subband's spectrum is upside down
			rows[sub][t] = -rows[sub][t]
		}
	}
	b.transform(rows[:], scratch[:])
	for i := range c.history {
		copy(c.history[i][:], c.history[i][slots:])
		copy(c.history[i][taps-1:], rows[i][:])
	}
	for j := range subbands {
		even, _ := cosineRow(j)
		odd, _ := cosineRow(j + subbands)
		for t := range slots {
			w, e, o := &b.weights[j], (*[taps]float32)(c.history[even][t:]), (*[taps]float32)(c.history[odd][t:])
			var sumOdd, sumEven float32
			for i := 0; i < taps; i += 4 {
				sumOdd += float32(w[i]*o[i]) + float32(w[i+2]*o[i+2])
				sumEven += float32(w[i+1]*e[i+1]) + float32(w[i+3]*e[i+3])
			}
			c.samples[t*subbands+j] = sumOdd + sumEven
		}
	}
}

// interleave puts the lines of short bands, which come window by window, in order of frequency. It returns the first of them.
func interleave(lines *[granuleFrames]float32, bands []band) (firstShort int) {
	if bands[len(bands)-1].window == longWindow {
		return granuleFrames
	}
	coded := *lines
	for _, b := range bands {
		if b.window == longWindow {
			firstShort = b.to
			continue
		}
		start := b.from - b.window*(b.to-b.from)
		for i, x := range coded[b.from:b.to] {
			lines[start+shortWindows*i+b.window] = x
		}
	}
	return firstShort
}

// cancelAliases undoes the leak between neighbours among the first so many subbands.
func (b *filterBank) cancelAliases(lines *[granuleFrames]float32, count int) {
	for edge := slots; edge < count*slots; edge += slots {
		for i, cos := range &b.aliasCos {
			below, above, sin := lines[edge-1-i], lines[edge+i], b.aliasSin[i]
			lines[edge-1-i], lines[edge+i] = float32(below*cos)-float32(above*sin), float32(above*cos)+float32(below*sin)
		}
	}
}

// invertLong is the inverse MDCT of one long window: a DCT-IV, unfolded.
func (b *filterBank) invertLong(block *[2 * slots]float32, lines *row, shape int) {
	var folded row
	for n := range folded {
		var sum float32
		for c, k := &b.longCosines[n], 0; k < slots; k += 3 {
			sum += float32(c[k]*lines[k]) + float32(c[k+1]*lines[k+1]) + float32(c[k+2]*lines[k+2])
		}
		folded[n] = sum
	}
	const half = slots / 2
	for n := range half {
		block[n], block[slots-1-n] = folded[half+n], -folded[half+n]
		block[3*half+n], block[3*half-1-n] = -folded[n], -folded[n]
	}
	for n, w := range &b.windows[shape] {
		block[n] = float32(block[n] * w)
	}
}

// invertShort is the inverse MDCT of three short windows, which overlap in the middle of the block.
func (b *filterBank) invertShort(block *[2 * slots]float32, lines *row) {
	for window := range shortWindows {
		for n := range b.shortCosines {
			for k, c := range &b.shortCosines[n] {
				block[shortLines*(window+1)+n] += float32(c * lines[shortWindows*k+window])
			}
		}
	}
}

// transform is a DCT-II across the rows, in place. By Lee's method, it is two of half the size.
func (b *filterBank) transform(rows, scratch []row) {
	half := len(rows) / 2
	sums, differences := scratch[:half], scratch[half:]
	for i := range half {
		x, y, sum, difference, secant := &rows[i], &rows[len(rows)-1-i], &sums[i], &differences[i], b.secants[half+i]
		for t := range slots {
			sum[t], difference[t] = x[t]+y[t], float32((x[t]-y[t])*secant)
		}
	}
	if half > 1 {
		b.transform(sums, rows[:half])
		b.transform(differences, rows[half:])
	}
	for i := range half - 1 {
		rows[2*i] = sums[i]
		x, y, odd := &differences[i], &differences[i+1], &rows[2*i+1]
		for t := range slots {
			odd[t] = x[t] + y[t]
		}
	}
	rows[2*half-2], rows[2*half-1] = sums[half-1], differences[half-1]
}
