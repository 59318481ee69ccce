package sound

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

const (
	rate = audio.SampleRate
	// Curves are read once in a block of this many samples, and levels joined by straight lines.
	block = 64
	// inaudible is the level at which a dying source stops being worked out.
	inaudible = 7e-4
)

// Wave is one channel in the making. The methods in this file each add a source to it.
type Wave []float32

// Silence starts a wave.
func Silence(seconds float64) Wave { return make(Wave, fmath.Round(seconds*rate)) }

// From returns the part of the wave after a time.
func (w Wave) From(seconds float64) Wave { return w[min(len(w), fmath.Round(seconds*rate)):] }

// blocks calls fill for each block until the level has died away, with the time
// at its middle, the level at its start and the change in level with each sample.
func (w Wave) blocks(level Curve, fill func(part Wave, t float64, gain, slope float32)) {
	from := level(0)
	for at := 0; at < len(w); at += block {
		to := level(float64(at+block) / rate)
		fill(w[at:min(len(w), at+block)], float64(at+block/2)/rate, float32(from), float32((to-from)/block))
		if to < from && to < inaudible {
			return
		}
		from = to
	}
}

// phaseStep is a frequency as a step of a phase that wraps round with an int32.
func phaseStep(hz float64) int32 { return int32(fmath.Round(hz * (1 << 32) / rate)) }

// sineOf is a polynomial sine, right to 0.02%.
func sineOf(phase int32) float32 {
	x := float32(phase) * (1.0 / (1 << 31))
	xx := float32(x * x)
	return float32(x * (1 - xx) * (3.141527 + float32(xx*(-2.024773+float32(xx*(0.517491-float32(xx*0.063690)))))))
}

func sine(turns float64) float64 {
	turns = float64(turns)
	return float64(sineOf(int32(int64((turns - math.Floor(turns)) * (1 << 32)))))
}

// Tone adds a sine whose pitch and level may change.
func (w Wave) Tone(hz, level Curve) {
	var next int32
	w.blocks(level, func(part Wave, t float64, gain, slope float32) {
		phase, step := next, phaseStep(hz(t))
		for i := range part {
			part[i] += float32(gain * sineOf(phase))
			phase, gain = phase+step, gain+slope
		}
		next = phase
	})
}

// Saw adds a sawtooth whose jumps are rounded over two samples, to keep aliases down.
func (w Wave) Saw(hz, level Curve) {
	var next int32
	w.blocks(level, func(part Wave, t float64, gain, slope float32) {
		phase, step := next, phaseStep(hz(t))
		for i := range part {
			x := float32(float32(phase) * (1.0 / (1 << 31)))
			if past := phase - math.MinInt32; past < step && past > -step {
				u := float32(past) / float32(step)
				if past < 0 {
					x -= float32((1 + u) * (1 + u))
				} else {
					x += float32((1 - u) * (1 - u))
				}
			}
			part[i] += float32(gain * x)
			phase, gain = phase+step, gain+slope
		}
		next = phase
	})
}

// Partial is one way in which a struck thing rings: a multiple of its pitch, a
// level, and the share of the whole ringing time that it lasts.
type Partial struct{ ratio, level, lasts float64 }

// Strike adds the ringing of a struck thing.
func (w Wave) Strike(partials []Partial, hz, level, seconds float64) {
	const highestHz = 16000
	for _, p := range partials {
		if p.ratio*hz < highestHz {
			w.ring(p.ratio*hz, p.level*level, p.lasts*seconds)
		}
	}
}

// ring adds a sine that dies away. Even and odd samples each follow their own
// recurrence, which lets the processor work on both at once.
func (w Wave) ring(hz, level, seconds float64) {
	angle, fall := fmath.Tau*hz/rate, fmath.Exp(-sixtyDB/(seconds*rate))
	step := fmath.Dir(angle).Scale(fall)
	twice := step.Turn(step)
	a, b := 2*twice.X, twice.Dot(twice)
	even, odd, nextEven, nextOdd := 0.0, level*step.Y, level*twice.Y, level*twice.Turn(step).Y
	w = w[:max(0, min(len(w), fmath.Floor(seconds*rate*fmath.Log(level/inaudible)/sixtyDB)))]
	for i := 1; i < len(w); i += 2 {
		w[i-1] += float32(even)
		w[i] += float32(odd)
		even, nextEven = nextEven, fmath.Mul(a, nextEven)-fmath.Mul(b, even)
		odd, nextOdd = nextOdd, fmath.Mul(a, nextOdd)-fmath.Mul(b, odd)
	}
}

// white is a stream of white noise.
type white uint32

func newWhite(seed int) white { return white(fmath.NewRand(uint64(seed), 0).Uint64()) }

func (n white) next() (white, float32) {
	n = n*1664525 + 1013904223
	return n, float32(float32(int32(n)) * (1.0 / (1 << 31)))
}

// Noise adds a band of noise round a pitch, about as loud as a sine of that
// level. A q of 1 is wide and breathy; 5 is close to a whistle.
func (w Wave) Noise(seed int, hz Curve, q float64, level Curve) {
	stream, state, smoothed := newWhite(seed), filterState{}, float32(0)
	w.blocks(level, func(part Wave, t float64, gain, slope float32) {
		centre := hz(t)
		tuning := tune(centre, q)
		// A band's skirts are shallow, so the hiss far above it is taken off first.
		keep := float32(1 / (1 + fmath.Mul(centre, 2*fmath.Tau/rate)))
		scale := float32(math.Sqrt(rate/(2*centre*q))) * (1 - keep)
		n, s, soft := stream, state, smoothed
		for i := range part {
			var x, band float32
			n, x = n.next()
			soft = float32(soft*keep) + float32(x*scale)
			s, band, _ = s.next(&tuning, soft)
			part[i] += float32(gain * band)
			gain += slope
		}
		stream, state, smoothed = n, s, soft
	})
}

// Pluck adds a plucked string (Karplus and Strong). Brightness runs from 0 to 1.
func (w Wave) Pluck(hz, brightness, seconds float64) {
	// The averaging delays by half a sample, and an all-pass makes up the fraction.
	period := rate/hz - 0.5
	line := make([]float32, fmath.Floor(period-0.5))
	fraction := period - float64(len(line))
	pass, loss := float32((1-fraction)/(1+fraction)), float32(0.5*fmath.Exp(-sixtyDB/(seconds*hz)))
	// The string starts bent at a fifth of its length, so every note has the same tone.
	for harmonic, level := 1.0, 1.0; level > 0.02 && harmonic*hz < 9000; harmonic, level = harmonic+1, level*brightness {
		size, step := float32(level*sine(harmonic/10.6)/harmonic), phaseStep(harmonic*hz)
		for i := range line {
			line[i] += float32(size * sineOf(int32(i)*step))
		}
	}
	var last, in, out float32
	for ; len(w) > 0; w = w[min(len(w), len(line)):] {
		for i, x := range line[:min(len(w), len(line))] {
			w[i] += x
			mean := float32(loss * (x + last))
			last, in, out = x, mean, float32(pass*mean)+in-float32(pass*out)
			line[i] = out
		}
	}
}
