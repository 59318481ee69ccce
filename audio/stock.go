package audio

import "github.com/retake-engine/retake/fmath"

var (
	thud  = Synth("thud", 3, buildThud)
	click = Synth("click", 1, buildClick)
	chime = Synth("chime", 1, buildChime)
)

// Thud returns the sound of a soft ball landing.
func Thud() *Sound { return thud }

// Click returns a sharp click whose peak is its first sample.
func Click() *Sound { return click }

// Chime returns two rising notes on a small bell.
func Chime() *Sound { return chime }

func buildThud(variant int) Clip {
	rest := float64(95 + 9*variant) // Hz, which the pitch falls to
	return plot(0.22, func(t float64) float64 {
		turns := fmath.Mul(rest, t) + fmath.Mul(2.4, 1-fmath.Exp(-70*t))
		body := fmath.Mul(0.6*fmath.Sin(fmath.Tau*turns), fmath.Exp(-24*t))
		return body + ring(t, 0.2, 5*rest, 70) + ring(t, 0.12, 1900, 400)
	})
}

func buildClick(int) Clip {
	return plot(0.01, func(t float64) float64 {
		return fmath.Mul(0.8*fmath.Cos(fmath.Tau*3000*t), fmath.Exp(-5000*t))
	})
}

func buildChime(int) Clip {
	bell := func(t, hz float64) float64 {
		return ring(t, 0.3, hz, 8) + ring(t, 0.08, 2.76*hz, 18) + ring(t, 0.03, 5.4*hz, 40)
	}
	return plot(0.7, func(t float64) float64 { return bell(t, 1046.5) + bell(t-0.08, 1568) })
}

// ring is a sine struck at time 0, which decays by e the given number of times a second.
func ring(t, level, hz, decay float64) float64 {
	if t < 0 {
		return 0
	}
	return fmath.Mul(level*fmath.Sin(fmath.Tau*hz*t), fmath.Exp(-decay*t))
}

// plot samples a wave and fades out its last quarter.
func plot(seconds float64, wave func(t float64) float64) Clip {
	samples := make([]float32, fmath.Round(seconds*SampleRate))
	for i := range samples {
		fade := min(1, float64(4*(len(samples)-i))/float64(len(samples)))
		samples[i] = float32(fade * wave(float64(i)/SampleRate))
	}
	return Clip{Left: samples}
}
