package sound

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

// whoosh is air round something that passes: its pitch and level rise to a top and fall away.
func whoosh(seed int, hz, top, seconds float64) wave {
	w := silence(seconds)
	w.noise(seed, arch(0.35*hz, hz, 0.4*hz, top, seconds), 2.6, swell(1, top, seconds))
	w.noise(seed+9, arch(hz, 2.7*hz, 1.2*hz, top, seconds), 3.5, swell(0.3, top, 0.8*seconds))
	return w
}

func swordSwing(v int) audio.Clip  { return whoosh(v, 900*size(v), 0.09, 0.3).mono(0.3) }
func daggerSwing(v int) audio.Clip { return whoosh(v+3, 1750*size(v), 0.045, 0.16).mono(0.22) }

// thrust is low and dark, because the game plays it at up to 5.6 times the pitch.
// A dash uses up about 0.7 s of it.
func thrust(v int) audio.Clip {
	w, k := silence(1), size(v)
	w.noise(v, steady(420*k), 2.2, held(0.05, 1, 0.7, 0.3))
	w.noise(v+2, steady(760*k), 9, swell(0.6, 0.55, 1))
	return w.lowpass(steady(1500), 0.7).mono(0.44)
}

func gunFire(v int) audio.Clip {
	w, k := silence(0.26), size(v)
	w.noise(v, steady(3000*k), 0.6, struck(1.5, 0.03))
	w.noise(v+3, glide(1700*k, 420*k, 0.035), 0.8, struck(1.3, 0.26))
	w.tone(glide(520*k, 95*k, 0.011), struck(1.1, 0.16))
	w.drive(2)
	w.from(0.075).strike(steel[2:6], 1500*k, 0.07, 0.04) // the slide
	return w.lowpass(glide(11000, 3500, 0.06), 0.7).mono(0.5)
}

func bowDraw(v int) audio.Clip {
	const seconds = 0.36
	w, k, rng := silence(seconds+0.03), size(v), fmath.NewRand(uint64(v), 2)
	// A creak is wood that sticks and slips, faster as it bends.
	pace, level, pitch := glide(0.03, 0.006, 0.14), arch(0.4, 1, 0.3, 0.24, seconds), glide(480*k, 900*k, 0.3)
	for t := 0.0; t < seconds; t += fmath.Mul(pace(t), rng.Range(0.85, 1.15)) {
		w.from(t).strike(wood, pitch(t), level(t)*rng.Range(0.6, 1), 0.022)
	}
	w.noise(v, glide(900, 2200, 0.2), 2, swell(0.1, 0.25, seconds))
	return w.mono(0.13)
}

func bowFire(v int) audio.Clip {
	w, k := silence(0.26), size(v)
	w.pluck(174*k, 0.9, 0.26)
	w.tone(glide(420*k, 170*k, 0.01), struck(0.6, 0.09))
	w.noise(v, glide(4200*k, 1700*k, 0.08), 2.5, swell(0.25, 0.025, 0.22))
	return w.drive(1.2).mono(0.43)
}

func sawThrow(v int) audio.Clip {
	w, k := silence(0.42), size(v)
	w.saw(glide(170*k, 560*k, 0.1).wobble(0.02, 38), swell(0.6, 0.06, 0.42).wobble(0.35, 38))
	w.noise(v, arch(1200, 3400*k, 2000, 0.12, 0.42), 3, swell(0.4, 0.1, 0.42))
	w.strike(steel, 1500*k, 0.16, 0.4)
	return w.lowpass(steady(5000), 0.8).mono(0.33)
}

func boomerangThrow(v int) audio.Clip {
	w, k := silence(0.52), size(v)
	const turnsPerSecond = 13
	w.noise(v, glide(1300*k, 650*k, 0.3).wobble(0.3, turnsPerSecond), 3.2, swell(1, 0.03, 0.6).wobble(0.85, turnsPerSecond))
	w.tone(glide(340*k, 230*k, 0.3).wobble(0.12, turnsPerSecond), swell(0.35, 0.03, 0.55).wobble(0.85, turnsPerSecond))
	return w.mono(0.36)
}

func boomerangCatch(v int) audio.Clip {
	w, k := silence(0.16), size(v)
	w.noise(v, steady(1400), 1, struck(0.6, 0.04))
	w.strike(wood, 520*k, 0.8, 0.09)
	w.from(0.035).strike(wood, 780*k, 0.7, 0.13)
	return w.drive(1.3).mono(0.32)
}
