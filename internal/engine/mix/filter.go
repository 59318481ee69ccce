package mix

import (
	"math"
	"sync"

	"github.com/retake-engine/retake/fmath"
)

const (
	lanes = 8 // a filter's length is a multiple of this

	// Cues use a short filter: flat to 14 kHz, and 68 dB down before 24 kHz.
	// It stops early enough to serve the usual small rise in pitch without widening.
	cueMargin  = 1.06
	cueWidth   = 24
	cuePhases  = 1024
	cueStopDB  = 68
	maxTaps    = cueWidth*maxPitch + lanes
	perOctave  = 6 // filters for each doubling of pitch
	cueFilters = 4*perOctave + 1

	// A file at another rate uses a long one: flat to 88% of the lower rate's band.
	fileWidth  = 80
	filePhases = 4096
	fileStopDB = 80

	curveSteps = 128 // points of a lowpass that are tabulated for each sample
)

// glide is a position in a source and its motion, in frames, with 32 bits of fraction.
type glide struct{ at, step, accel int64 }

const oneFrame = 1 << 32

// after returns the glide n samples later.
func (p glide) after(n int) glide {
	k := int64(n)
	return glide{p.at + k*p.step + k*(k-1)/2*p.accel, p.step + k*p.accel, p.accel}
}

// filter is a polyphase lowpass: a row of taps for each fraction of a frame.
type filter struct {
	taps, phases int
	table        []float32
}

// lead is how many frames before a position the taps start.
func (f *filter) lead() int { return f.taps/2 - 1 }

// span is how many frames it takes to make n samples along p.
func (f *filter) span(p glide, n int) int { return int(p.after(n-1).at>>32) + f.taps }

// lowpass is the right half of a windowed sinc, in curveSteps points for each sample.
type lowpass []float64

// newLowpass designs a filter of width samples whose stop band starts at half the
// sample rate, divided by margin.
func newLowpass(width int, stopDB, margin float64) lowpass {
	// Kaiser's formulas for the window and its transition band, in turns per sample.
	beta := 0.1102 * (stopDB - 8.7)
	transition := (stopDB - 7.95) / (2.285 * fmath.Tau * float64(width))
	band := 1/margin - transition
	curve := make(lowpass, width/2*curveSteps+1)
	for i := range curve {
		x := float64(i) / curveSteps
		curve[i] = band * sinc(band*x) * kaiser(x/float64(width/2), beta)
	}
	return curve
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return fmath.Sin(math.Pi*x) / (math.Pi * x)
}

// kaiser is Kaiser's window, for x from -1 to 1.
func kaiser(x, beta float64) float64 {
	return bessel(beta*math.Sqrt(1-fmath.Mul(x, x))) / bessel(beta)
}

// bessel is the modified Bessel function I0.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-9; k++ {
		term = fmath.Mul(term, x*x/(4*k*k))
		sum += term
	}
	return sum
}

// filter widens the curve by stretch, so that it suits steps of up to that many frames.
func (curve lowpass) filter(stretch float64, phases int) *filter {
	width := 2 * (len(curve) - 1) / curveSteps
	f := &filter{
		taps:   lanes * int(math.Ceil(fmath.Mul(float64(width)/lanes, stretch)-1e-9)),
		phases: int(float64(phases) / stretch),
	}
	f.table = make([]float32, f.phases*f.taps)
	scale, level := curveSteps/stretch, 1/stretch
	// Each row serves the middle of its range of fractions, which makes the table symmetric.
	for phase := range (f.phases + 1) / 2 {
		centre := float64(f.lead()) + (float64(phase)+0.5)/float64(f.phases)
		for k := range f.taps {
			x := fmath.Mul(math.Abs(float64(k)-centre), scale)
			if i := int(x); i+1 < len(curve) {
				tap := float32(level * fmath.Lerp(curve[i], curve[i+1], x-float64(i)))
				at := phase*f.taps + k
				f.table[at], f.table[len(f.table)-1-at] = tap, tap
			}
		}
	}
	return f
}

var (
	cueLowpass  = sync.OnceValue(func() lowpass { return newLowpass(cueWidth, cueStopDB, cueMargin) })
	fileLowpass = sync.OnceValue(func() lowpass { return newLowpass(fileWidth, fileStopDB, 1) })

	cueBank [cueFilters]struct {
		once   sync.Once
		filter *filter
	}
)

// cueFilter returns the brightest filter that leaves no alias at a pitch.
func cueFilter(pitch float64) *filter {
	const ratio = 1.122462048309373 // 2^(1/perOctave)
	n, stretch := 0, 1.0
	for ; stretch*cueMargin < pitch && n < cueFilters-1; n++ {
		stretch *= ratio
	}
	entry := &cueBank[n]
	entry.once.Do(func() { entry.filter = cueLowpass().filter(stretch, cuePhases) })
	return entry.filter
}
