package sound

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

// filterState and tuning make up a trapezoidal state-variable filter, which stays stable while it is swept.
type (
	filterState struct{ band, low float32 }
	tuning      struct{ keepBand, keepLow, cross, feed float32 }
)

func tune(hz, q float64) tuning {
	half := phaseStep(min(hz, 18000) / 2)
	g := float64(sineOf(half) / sineOf(half+1<<30))
	a1 := 1 / (1 + fmath.Mul(g, g+1/q))
	return tuning{float32(fmath.Mul(2, a1) - 1), float32(1 - fmath.Mul(2*g*g, a1)), float32(2 * g * a1), float32(2 * g * g * a1)}
}

func (s filterState) next(t *tuning, x float32) (after filterState, band, low float32) {
	after.band = float32(t.cross*x) + float32(t.keepBand*s.band) - float32(t.cross*s.low)
	after.low = float32(t.feed*x) + float32(t.cross*s.band) + float32(t.keepLow*s.low)
	return after, (s.band + after.band) * 0.5, (s.low + after.low) * 0.5
}

// Lowpass darkens the wave. A q above 0.7 adds a resonance at the cut-off.
func (w Wave) Lowpass(hz Curve, q float64) Wave {
	var s filterState
	for at := 0; at < len(w); at += block {
		tuning, part := tune(hz(float64(at)/rate), q), w[at:min(len(w), at+block)]
		for i, x := range part {
			s, _, part[i] = s.next(&tuning, x)
		}
	}
	return w
}

// Drive rounds off the peaks, which makes a sound denser and gives a low one
// overtones that a phone's speaker can play.
func (w Wave) Drive(amount float32) Wave {
	for i, x := range w {
		if x *= amount; x > 3 {
			x = 3
		} else if x < -3 {
			x = -3
		}
		xx := float32(x * x)
		w[i] = x * (27 + xx) / (27 + float32(9*xx))
	}
	return w
}

// finish takes out any offset, fades both ends, and returns the peak.
func (w Wave) finish() (peak float32) {
	const (
		keep   = 1 - fmath.Tau*25/rate // a high-pass at 25 Hz
		attack = 12                    // samples
	)
	for i := range attack {
		w[i] *= float32(i) / attack
	}
	var in, out, power float32
	for i, x := range w {
		in, out = x, x-in+float32(keep*out)
		if w[i] = out; out*out > power {
			power = out * out
		}
	}
	tail := w[len(w)-min(len(w)/5, rate/10):]
	step := 1 / float32(len(tail))
	for i := range tail {
		tail[i] *= float32(len(tail)-1-i) * step
	}
	return float32(math.Sqrt(float64(power)))
}

func (w Wave) scale(gain float32) Wave {
	for i := range w {
		w[i] *= gain
	}
	return w
}

// Mono finishes the wave as a clip with the given peak.
func (w Wave) Mono(peak float32) audio.Clip { return audio.Clip{Left: w.scale(peak / w.finish())} }

// stereo finishes two waves as a clip with the given peak.
func stereo(left, right Wave, peak float32) audio.Clip {
	gain := peak / max(left.finish(), right.finish())
	return audio.Clip{Left: left.scale(gain), Right: right.scale(gain)}
}

// Room finishes the wave as a stereo clip, with a share of reverberation that dies away within it.
func (w Wave) Room(wet, peak float32) audio.Clip {
	// Four delays of unrelated lengths feed each other through a Hadamard matrix.
	const d0, d1, d2, d3 = 743, 1051, 1399, 1811
	const damping = 0.45
	feedback := float32(0.5 * fmath.Exp(-sixtyDB*(d0+d1+d2+d3)/4/float64(len(w)+rate/4)))
	var lines [2048][4]float32
	var soft float32
	right := make(Wave, len(w))
	for i, x := range w {
		a, b, c, d := lines[(i-d0)&2047][0], lines[(i-d1)&2047][1], lines[(i-d2)&2047][2], lines[(i-d3)&2047][3]
		soft += float32(damping * (x - soft))
		lines[i&2047] = [4]float32{
			soft + float32(feedback*(a+b+c+d)), soft + float32(feedback*(a-b+c-d)),
			soft + float32(feedback*(a+b-c-d)), float32(feedback*(a-b-c+d)) - soft,
		}
		w[i], right[i] = x+float32(wet*(a-c)), x+float32(wet*(b+d))
	}
	return stereo(w, right, peak)
}
