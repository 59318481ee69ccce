package aac

import (
	"sync"

	"github.com/retake-engine/retake/fmath"
)

// What noise a band may have. The margins are wide, for bits are cheap beside the picture's.
const (
	// Noise stays so far under a band's own energy: lowMarginDB up to lowHz, falling
	// by a straight line in octaves to highMarginDB at highHz.
	lowMarginDB, lowHz   = 31, 1000
	highMarginDB, highHz = 10, 12000

	// A band also hides noise in those beside it, less by so much for each Bark.
	upwardDB, downwardDB = 17, 30

	// roundingNoise is that of 16-bit samples, in a line, for each line of the window.
	// Nothing is coded more finely.
	roundingNoise = 2.0 / 12
)

// A hearing is the constants above, as factors for one band.
type hearing struct {
	margin    float32
	fromBelow float32 // of the band under this one
	fromAbove float32
}

var (
	longHearing  = sync.OnceValue(func() []hearing { return newHearing(longEdges[:], PacketFrames) })
	shortHearing = sync.OnceValue(func() []hearing { return newHearing(shortEdges[:], shortLines) })
)

func newHearing(edges []int, lines int) []hearing {
	const nyquistHz = 24000
	hz := func(band int) float64 { return float64((edges[band]+edges[band+1])*nyquistHz) / float64(2*lines) }
	down := func(dB float64) float32 { return float32(fmath.Pow(10, -dB/10)) }
	bands := make([]hearing, len(edges)-1)
	for i := range bands {
		height := fmath.Ramp(fmath.Log(lowHz), fmath.Log(highHz), fmath.Log(hz(i)))
		bands[i].margin = down(fmath.Lerp(lowMarginDB, highMarginDB, height))
		if i > 0 {
			apart := bark(hz(i)) - bark(hz(i-1))
			bands[i].fromBelow, bands[i-1].fromAbove = down(upwardDB*apart), down(downwardDB*apart)
		}
	}
	return bands
}

// bark is Traunmüller's formula for the ear's scale of pitch, less its constant.
func bark(hz float64) float64 { return 26.81 * hz / (1960 + hz) }

// A channel is one side of a packet, or in some bands their mid or side.
type channel struct {
	lines  spectrum
	energy [maxBands]float32
	noise  [maxBands]float32 // the energy of the error that each band may have

	values [PacketFrames]int16 // quantized, band after band
	scales [maxBands]int
	books  [maxBands]*book // nil for a band of zeros
}

// mask works out each band's energy, and the noise that it hides.
func (c *channel) mask(l *layout) {
	hear, floor := longHearing(), float32(roundingNoise*PacketFrames)
	if l.sequence == eightShort {
		hear, floor = shortHearing(), roundingNoise*shortLines
	}
	for first := 0; first < len(l.bands); first += len(hear) {
		group := l.bands[first:][:len(hear)]
		for window := range group[0].windows {
			var own, spread [len(longEdges)]float32
			var carried float32
			for i, b := range group {
				own[i] = energy(b.in(&c.lines, window))
				carried = max(own[i]/float32(b.to-b.from), carried*hear[i].fromBelow)
				spread[i] = carried
			}
			for i := len(group) - 1; i >= 0; i-- {
				spread[i] = max(spread[i], spread[i+1]*hear[i].fromAbove)
				noise := max(spread[i]*hear[i].margin, floor) * float32(group[i].size())
				if window == 0 {
					c.energy[first+i], c.noise[first+i] = own[i], noise
				} else { // the quietest window of a group decides for all
					c.energy[first+i], c.noise[first+i] = c.energy[first+i]+own[i], min(c.noise[first+i], noise)
				}
			}
		}
	}
}

// energy takes lines in fours, as every band has them.
func energy(lines []float32) (sum float32) {
	for ; len(lines) >= 4; lines = lines[4:] {
		sum += (square(lines[0]) + square(lines[1])) + (square(lines[2]) + square(lines[3]))
	}
	return sum
}

// joinChannels turns left and right into mid and side in the bands where that takes fewer bits.
func (e *Encoder) joinChannels() {
	left, right := &e.channels[0], &e.channels[1]
	// A band's bits grow with the logarithm of this.
	cost := func(energy, noise float32) float32 { return max(energy/noise, 1) }
	for i, b := range e.layout.bands {
		e.midSide[i] = false
		if left.energy[i] <= left.noise[i] && right.energy[i] <= right.noise[i] {
			continue
		}
		var mid, side float32
		for window := range b.windows {
			l, r := b.in(&left.lines, window), b.in(&right.lines, window)
			for k := range l {
				mid, side = mid+square(l[k]+r[k]), side+square(l[k]-r[k])
			}
		}
		// The errors of mid and side add up in each ear.
		mid, side, noise := mid/4, side/4, min(left.noise[i], right.noise[i])/2
		if cost(mid, noise)*cost(side, noise) >= cost(left.energy[i], left.noise[i])*cost(right.energy[i], right.noise[i]) {
			continue
		}
		e.midSide[i] = true
		left.energy[i], right.energy[i], left.noise[i], right.noise[i] = mid, side, noise, noise
		for window := range b.windows {
			l, r := b.in(&left.lines, window), b.in(&right.lines, window)
			for k := range l {
				l[k], r[k] = (l[k]+r[k])/2, (l[k]-r[k])/2
			}
		}
	}
}
