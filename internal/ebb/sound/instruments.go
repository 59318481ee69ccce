package sound

import "github.com/retake-engine/retake/audio"

// instrument makes a note of a pitch that is held for a time, with a peak of 1.
// Drums ignore both, and struck things the time.
type instrument func(hz, seconds float64) audio.Clip

var (
	glass    = []partial{{1, 1, 1}, {2, 0.25, 0.6}, {2.76, 0.22, 0.35}, {5.4, 0.08, 0.15}}
	rosewood = []partial{{1, 1, 1}, {2, 0.12, 0.5}, {3.98, 0.4, 0.25}, {9.2, 0.12, 0.06}}
	bronze   = []partial{{1, 1, 1}, {1.003, 0.3, 1}, {2, 0.3, 0.6}, {3.01, 0.16, 0.35}, {4.17, 0.13, 0.2}, {5.43, 0.08, 0.1}}
	skin     = []partial{{1, 1, 1}, {1.59, 0.7, 0.7}, {2.14, 0.6, 0.6}, {2.65, 0.5, 0.5}, {3.6, 0.4, 0.4}}
)

func marimba(hz, _ float64) audio.Clip {
	w := silence(0.42)
	w.strike(rosewood, hz, 1, 0.65)
	w.noise(0, steady(1800), 1, struck(0.2, 0.012))
	return w.mono(1)
}

func bell(hz, _ float64) audio.Clip {
	w := silence(0.6)
	w.strike(bronze, hz, 1, 1.1)
	return w.mono(1)
}

// plucked returns a string instrument.
func plucked(brightness, seconds float64) instrument {
	return func(hz, _ float64) audio.Clip {
		w := silence(0.55 * seconds)
		w.pluck(hz, brightness, seconds)
		return w.mono(1)
	}
}

func flute(hz, seconds float64) audio.Clip {
	w := silence(seconds + 0.05)
	w.saw(vibrato(hz, 0.006), held(0.025, 0.8, seconds-0.03, 0.08))
	return w.lowpass(steady(1.5*hz), 0.8).mono(1)
}

// reed is nasal, and scoops up to its pitch.
func reed(hz, seconds float64) audio.Clip {
	w := silence(seconds + 0.03)
	scoop, waver := glide(0.955, 1, 0.022), vibrato(hz, 0.011)
	w.saw(func(t float64) float64 { return scoop(t) * waver(t) }, held(0.014, 0.75, seconds-0.03, 0.06))
	return w.lowpass(steady(1900), 2).mono(1)
}

func brass(hz, seconds float64) audio.Clip {
	w, level := silence(seconds+0.12), held(0.012, 0.8, seconds, 0.12)
	w.saw(vibrato(hz, 0.006), level)
	w.saw(steady(hz*1.004), func(t float64) float64 { return 0.4 * level(t) })
	return w.lowpass(arch(1.5*hz, min(7*hz, 5000), min(4*hz, 3200), 0.035, 0.4), 0.9).mono(1)
}

func synthLead(hz, seconds float64) audio.Clip {
	w, level := silence(seconds+0.06), held(0.006, 0.7, seconds-0.04, 0.1)
	w.saw(vibrato(hz*0.998, 0.005), level)
	w.saw(steady(hz*1.003), func(t float64) float64 { return 0.55 * level(t) })
	return w.lowpass(glide(5000, 2300, 0.14), 1).mono(1)
}

func synthPluck(hz, _ float64) audio.Clip {
	w := silence(0.17)
	w.saw(steady(hz), struck(1, 0.4))
	return w.lowpass(glide(4500, 700, 0.04), 1.8).mono(1)
}

// pad swells through its length, as if pushed down by each kick. Its sides are tuned apart, for width.
func pad(hz, seconds float64) audio.Clip {
	side := func(hz float64) wave {
		w := silence(seconds + 0.05)
		w.saw(steady(hz), held(0.45*seconds, 1, seconds-0.03, 0.08))
		return w.lowpass(steady(1400), 0.7)
	}
	return stereo(side(hz*0.9965), side(hz*1.0035), 1)
}

// bass returns a bass whose tone opens to a cut-off as each note starts.
func bass(brightHz, q float64) instrument {
	return func(hz, seconds float64) audio.Clip {
		w, level := silence(seconds), held(0.003, 0.6, seconds-0.035, 0.035)
		w.saw(steady(hz), level)
		w.lowpass(glide(brightHz, 0.3*brightHz, 0.06), q)
		w.tone(steady(hz), func(t float64) float64 { return 0.3 * level(t) })
		return w.drive(1.2).mono(1)
	}
}

func kick(_, _ float64) audio.Clip {
	w := silence(0.22)
	w.tone(glide(210, 52, 0.02), struck(1, 0.42))
	w.noise(0, steady(2500), 0.8, struck(0.3, 0.014))
	return w.drive(1.7).mono(1)
}

// wide makes a stereo drum from two takes with different noise.
func wide(seconds float64, hit func(w wave, seed int)) audio.Clip {
	left, right := silence(seconds), silence(seconds)
	hit(left, 1)
	hit(right, 2)
	return stereo(left, right, 1)
}

func snare(_, _ float64) audio.Clip {
	return wide(0.2, func(w wave, seed int) {
		w.tone(glide(290, 185, 0.012), struck(1, 0.15))
		w.noise(seed, steady(3000), 0.6, struck(0.7, 0.26))
		w.drive(1.4)
	})
}

// gatedSnare is a snare in a large room that is cut off short.
func gatedSnare(_, _ float64) audio.Clip {
	return wide(0.27, func(w wave, seed int) {
		w.tone(glide(260, 165, 0.016), struck(1.2, 0.2))
		w.noise(seed, glide(3000, 1800, 0.1), 0.6, glide(0.8, 0.17, 0.04))
		w.drive(1.4)
	})
}

func clap(_, _ float64) audio.Clip {
	return wide(0.19, func(w wave, seed int) {
		w.noise(3, steady(1200), 1.6, struck(0.8, 0.03))
		w.from(0.009).noise(4, steady(1500), 1.6, struck(0.9, 0.03))
		w.from(0.019).noise(seed, steady(1400), 1.3, struck(1, 0.21))
		w.drive(1.3)
	})
}

func hat(_, _ float64) audio.Clip {
	w := silence(0.06)
	w.noise(5, steady(8500), 2, struck(1, 0.075))
	w.strike(steel, 5200, 0.15, 0.06)
	return w.mono(1)
}

func shaker(_, _ float64) audio.Clip {
	w := silence(0.08)
	w.noise(6, steady(6500), 2, swell(1, 0.012, 0.08))
	return w.mono(1)
}

func sleighBells(_, _ float64) audio.Clip {
	w, start := silence(0.17), 0.0
	for _, hz := range []float64{3150, 3720, 2890, 4130, 3410} {
		w.from(start).strike(steel[2:6], hz, 0.3, 0.16)
		start += 0.0065
	}
	w.noise(7, steady(7500), 2, swell(0.35, 0.01, 0.13))
	return w.mono(1)
}

func crash(_, _ float64) audio.Clip {
	return wide(0.85, func(w wave, seed int) {
		w.noise(seed+7, glide(6800, 4600, 0.4), 1.3, struck(1, 1.5))
		w.strike(steel[2:], 1730, 0.12, 1.3)
	})
}

// doum and tek are the middle and the rim of a goblet drum.
func doum(_, _ float64) audio.Clip {
	w := silence(0.26)
	w.tone(glide(165, 82, 0.014), struck(1, 0.42))
	w.strike(skin, 190, 0.3, 0.12)
	return w.drive(1.4).mono(1)
}

func tek(_, _ float64) audio.Clip {
	w := silence(0.1)
	w.strike(skin, 640, 0.5, 0.11)
	w.noise(8, steady(3300), 1, struck(0.8, 0.04))
	return w.drive(1.3).mono(1)
}
