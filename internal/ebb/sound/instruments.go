package sound

import "github.com/retake-engine/retake/audio"

// instrument makes a note of a pitch that is held for a time, with a peak of 1.
// Drums ignore both, and struck things the time.
type instrument func(hz, seconds float64) audio.Clip

// What instruments are made of.
var (
	Glass    = []Partial{{1, 1, 1}, {2, 0.25, 0.6}, {2.76, 0.22, 0.35}, {5.4, 0.08, 0.15}}
	rosewood = []Partial{{1, 1, 1}, {2, 0.12, 0.5}, {3.98, 0.4, 0.25}, {9.2, 0.12, 0.06}}
	Bronze   = []Partial{{1, 1, 1}, {1.003, 0.3, 1}, {2, 0.3, 0.6}, {3.01, 0.16, 0.35}, {4.17, 0.13, 0.2}, {5.43, 0.08, 0.1}}
	skin     = []Partial{{1, 1, 1}, {1.59, 0.7, 0.7}, {2.14, 0.6, 0.6}, {2.65, 0.5, 0.5}, {3.6, 0.4, 0.4}}
)

func marimba(hz, _ float64) audio.Clip {
	w := Silence(0.42)
	w.Strike(rosewood, hz, 1, 0.65)
	w.Noise(0, Steady(1800), 1, Struck(0.2, 0.012))
	return w.Mono(1)
}

func bell(hz, _ float64) audio.Clip {
	w := Silence(0.6)
	w.Strike(Bronze, hz, 1, 1.1)
	return w.Mono(1)
}

// plucked returns a string instrument.
func plucked(brightness, seconds float64) instrument {
	return func(hz, _ float64) audio.Clip {
		w := Silence(0.55 * seconds)
		w.Pluck(hz, brightness, seconds)
		return w.Mono(1)
	}
}

func flute(hz, seconds float64) audio.Clip {
	w := Silence(seconds + 0.05)
	w.Saw(vibrato(hz, 0.006), Held(0.025, 0.8, seconds-0.03, 0.08))
	return w.Lowpass(Steady(1.5*hz), 0.8).Mono(1)
}

// reed is nasal, and scoops up to its pitch.
func reed(hz, seconds float64) audio.Clip {
	w := Silence(seconds + 0.03)
	scoop, waver := Glide(0.955, 1, 0.022), vibrato(hz, 0.011)
	w.Saw(func(t float64) float64 { return scoop(t) * waver(t) }, Held(0.014, 0.75, seconds-0.03, 0.06))
	return w.Lowpass(Steady(1900), 2).Mono(1)
}

func brass(hz, seconds float64) audio.Clip {
	w, level := Silence(seconds+0.12), Held(0.012, 0.8, seconds, 0.12)
	w.Saw(vibrato(hz, 0.006), level)
	w.Saw(Steady(hz*1.004), func(t float64) float64 { return 0.4 * level(t) })
	return w.Lowpass(Arch(1.5*hz, min(7*hz, 5000), min(4*hz, 3200), 0.035, 0.4), 0.9).Mono(1)
}

func synthLead(hz, seconds float64) audio.Clip {
	w, level := Silence(seconds+0.06), Held(0.006, 0.7, seconds-0.04, 0.1)
	w.Saw(vibrato(hz*0.998, 0.005), level)
	w.Saw(Steady(hz*1.003), func(t float64) float64 { return 0.55 * level(t) })
	return w.Lowpass(Glide(5000, 2300, 0.14), 1).Mono(1)
}

func synthPluck(hz, _ float64) audio.Clip {
	w := Silence(0.17)
	w.Saw(Steady(hz), Struck(1, 0.4))
	return w.Lowpass(Glide(4500, 700, 0.04), 1.8).Mono(1)
}

// pad swells through its length, as if pushed down by each kick. Its sides are tuned apart, for width.
func pad(hz, seconds float64) audio.Clip {
	side := func(hz float64) Wave {
		w := Silence(seconds + 0.05)
		w.Saw(Steady(hz), Held(0.45*seconds, 1, seconds-0.03, 0.08))
		return w.Lowpass(Steady(1400), 0.7)
	}
	return stereo(side(hz*0.9965), side(hz*1.0035), 1)
}

// bass returns a bass whose tone opens to a cut-off as each note starts.
func bass(brightHz, q float64) instrument {
	return func(hz, seconds float64) audio.Clip {
		w, level := Silence(seconds), Held(0.003, 0.6, seconds-0.035, 0.035)
		w.Saw(Steady(hz), level)
		w.Lowpass(Glide(brightHz, 0.3*brightHz, 0.06), q)
		w.Tone(Steady(hz), func(t float64) float64 { return 0.3 * level(t) })
		return w.Drive(1.2).Mono(1)
	}
}

func kick(_, _ float64) audio.Clip {
	w := Silence(0.22)
	w.Tone(Glide(210, 52, 0.02), Struck(1, 0.42))
	w.Noise(0, Steady(2500), 0.8, Struck(0.3, 0.014))
	return w.Drive(1.7).Mono(1)
}

// wide makes a stereo drum from two takes with different noise.
func wide(seconds float64, hit func(w Wave, seed int)) audio.Clip {
	left, right := Silence(seconds), Silence(seconds)
	hit(left, 1)
	hit(right, 2)
	return stereo(left, right, 1)
}

func snare(_, _ float64) audio.Clip {
	return wide(0.2, func(w Wave, seed int) {
		w.Tone(Glide(290, 185, 0.012), Struck(1, 0.15))
		w.Noise(seed, Steady(3000), 0.6, Struck(0.7, 0.26))
		w.Drive(1.4)
	})
}

// gatedSnare is a snare in a large room that is cut off short.
func gatedSnare(_, _ float64) audio.Clip {
	return wide(0.27, func(w Wave, seed int) {
		w.Tone(Glide(260, 165, 0.016), Struck(1.2, 0.2))
		w.Noise(seed, Glide(3000, 1800, 0.1), 0.6, Glide(0.8, 0.17, 0.04))
		w.Drive(1.4)
	})
}

func clap(_, _ float64) audio.Clip {
	return wide(0.19, func(w Wave, seed int) {
		w.Noise(3, Steady(1200), 1.6, Struck(0.8, 0.03))
		w.From(0.009).Noise(4, Steady(1500), 1.6, Struck(0.9, 0.03))
		w.From(0.019).Noise(seed, Steady(1400), 1.3, Struck(1, 0.21))
		w.Drive(1.3)
	})
}

func hat(_, _ float64) audio.Clip {
	w := Silence(0.06)
	w.Noise(5, Steady(8500), 2, Struck(1, 0.075))
	w.Strike(Steel, 5200, 0.15, 0.06)
	return w.Mono(1)
}

func shaker(_, _ float64) audio.Clip {
	w := Silence(0.08)
	w.Noise(6, Steady(6500), 2, Swell(1, 0.012, 0.08))
	return w.Mono(1)
}

func sleighBells(_, _ float64) audio.Clip {
	w, start := Silence(0.17), 0.0
	for _, hz := range []float64{3150, 3720, 2890, 4130, 3410} {
		w.From(start).Strike(Steel[2:6], hz, 0.3, 0.16)
		start += 0.0065
	}
	w.Noise(7, Steady(7500), 2, Swell(0.35, 0.01, 0.13))
	return w.Mono(1)
}

func crash(_, _ float64) audio.Clip {
	return wide(0.85, func(w Wave, seed int) {
		w.Noise(seed+7, Glide(6800, 4600, 0.4), 1.3, Struck(1, 1.5))
		w.Strike(Steel[2:], 1730, 0.12, 1.3)
	})
}

// doum and tek are the middle and the rim of a goblet drum.
func doum(_, _ float64) audio.Clip {
	w := Silence(0.26)
	w.Tone(Glide(165, 82, 0.014), Struck(1, 0.42))
	w.Strike(skin, 190, 0.3, 0.12)
	return w.Drive(1.4).Mono(1)
}

func tek(_, _ float64) audio.Clip {
	w := Silence(0.1)
	w.Strike(skin, 640, 0.5, 0.11)
	w.Noise(8, Steady(3300), 1, Struck(0.8, 0.04))
	return w.Drive(1.3).Mono(1)
}
