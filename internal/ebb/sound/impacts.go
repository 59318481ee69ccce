package sound

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

// The recipes take a variant, v, which picks a size and seeds the noise.

func ballBall(v int) audio.Clip {
	w, k := silence(0.2), size(v)
	w.tone(glide(620*k, 235*k, 0.014), struck(1, 0.26))
	w.strike(rubber, 480*k, 0.55, 0.15)
	w.noise(v, steady(2600*k), 1, struck(0.6, 0.018))
	return w.drive(1.3).mono(1)
}

func ballWall(v int) audio.Clip {
	w, k := silence(0.18), size(v)
	w.tone(glide(380*k, 128*k, 0.013), struck(1, 0.24))
	w.strike(wood, 340*k, 0.6, 0.11)
	w.noise(v+4, steady(1700*k), 0.9, struck(0.5, 0.022))
	return w.drive(1.4).mono(0.95)
}

func hop(v int) audio.Clip {
	w, k := silence(0.22), size(v)
	spring := glide(190*k, 640*k, 0.08).wobble(0.05, 31)
	w.tone(spring, swell(1, 0.01, 0.22))
	w.saw(spring, swell(0.4, 0.006, 0.15))
	return w.lowpass(steady(2000), 1.2).mono(0.33)
}

// rustle adds a scatter of tiny crackles that thins out.
func (w wave) rustle(seed, grains int, hz, level, seconds float64) {
	rng := fmath.NewRand(uint64(seed), 1)
	for range grains {
		late := rng.Float()
		w.from(late*late*seconds).noise(rng.Int(1<<20), steady(hz*rng.Range(0.6, 1.6)), 2, struck(level*(1.1-late), 0.016))
	}
}

func grassImpact(v int) audio.Clip {
	w := silence(0.16)
	w.noise(v, glide(3800, 2400, 0.05), 0.9, swell(0.3, 0.018, 0.16))
	w.rustle(v, 12, 3600, 0.7, 0.12)
	return w.lowpass(steady(7500), 0.7).mono(0.36)
}

func grassLand(v int) audio.Clip {
	w, k := silence(0.2), size(v)
	w.tone(glide(240*k, 105*k, 0.016), struck(1, 0.2))
	w.noise(v, glide(900, 380, 0.03), 0.8, struck(0.8, 0.14))
	w.rustle(v+3, 12, 2900, 0.36, 0.15)
	return w.drive(1.3).lowpass(steady(7000), 0.7).mono(0.22)
}

// punch adds a blow on something soft: a falling thump, a smack and a click.
func (w wave) punch(seed int, hz, seconds float64) {
	w.tone(glide(3.4*hz, hz, 0.016), struck(0.8, seconds))
	w.strike(rubber, 3.1*hz, 0.35, 0.6*seconds) // for speakers too small for the thump
	w.noise(seed, glide(16*hz, 7*hz, 0.025), 1.1, struck(1.2, 0.7*seconds))
	w.noise(seed+50, steady(3800), 0.8, struck(0.7, 0.025))
}

func daggerBall(v int) audio.Clip {
	w, k := silence(0.24), size(v)
	w.punch(v, 135*k, 0.26)
	w.noise(v+10, glide(6000*k, 2600*k, 0.05), 2.5, swell(0.3, 0.012, 0.14))
	w.strike(steel, 2050*k, 0.1, 0.24)
	return w.drive(2).lowpass(steady(9000), 0.7).mono(0.37)
}

func swordBall(v int) audio.Clip {
	w, k := silence(0.42), size(v)
	w.punch(v+3, 88*k, 0.44)
	w.noise(v+20, glide(4800*k, 1500*k, 0.07), 2, swell(0.36, 0.016, 0.22))
	w.strike(steel, 930*k, 0.13, 0.5)
	return w.drive(2.4).lowpass(glide(10000, 4000, 0.15), 0.7).room(0.12, 0.43)
}

func projectileBall(v int) audio.Clip {
	w, k := silence(0.18), size(v)
	w.punch(v+6, 175*k, 0.2)
	w.strike(wood, 720*k, 0.4, 0.08)
	return w.drive(1.9).lowpass(steady(8000), 0.7).mono(0.38)
}

func sawHit(v int) audio.Clip {
	w, k := silence(0.17), size(v)
	// The motor bogs down as the teeth bite.
	w.saw(glide(260*k, 150*k, 0.07), swell(0.8, 0.004, 0.19))
	w.saw(glide(1170*k, 800*k, 0.09).wobble(0.03, 90), swell(0.25, 0.006, 0.17))
	w.noise(v, glide(3400*k, 2200*k, 0.08), 1.8, swell(0.45, 0.004, 0.17).wobble(0.8, 74))
	w.tone(glide(330, 130, 0.012), struck(0.9, 0.11))
	return w.drive(1.7).lowpass(steady(6000), 0.7).mono(0.37)
}

func weaponWeapon(v int) audio.Clip {
	w, k := silence(0.55), size(v)
	w.strike(steel, 1180*k, 0.42, 0.75)
	w.strike(steel[:4], 685*size(3-v), 0.3, 0.3) // the other blade
	w.noise(v, steady(4200), 0.7, struck(0.9, 0.035))
	w.tone(glide(520, 240, 0.01), struck(0.5, 0.07))
	return w.drive(1.2).lowpass(steady(10000), 0.7).room(0.14, 0.55)
}

func weaponProjectile(v int) audio.Clip {
	w, k := silence(0.3), size(v)
	w.strike(steel, 1900*k, 0.4, 0.3)
	w.noise(v, steady(4600), 0.8, struck(0.7, 0.02))
	w.from(0.012).tone(glide(3100*k, 1150*k, 0.11).wobble(0.015, 70), swell(0.22, 0.02, 0.28)) // the ricochet
	return w.drive(1.1).lowpass(steady(9500), 0.7).mono(0.19)
}

func daggerWall(v int) audio.Clip {
	w, k := silence(0.18), size(v)
	w.noise(v, glide(2300*k, 3700*k, 0.08), 5, swell(0.5, 0.012, 0.18).wobble(0.5, 57))
	w.noise(v+3, steady(1100*k), 1.5, swell(0.25, 0.006, 0.12).wobble(0.7, 83))
	w.strike(steel, 2300*k, 0.16, 0.18)
	return w.lowpass(steady(8000), 0.7).mono(0.34)
}

func arrowHitWall(v int) audio.Clip {
	w, k := silence(0.3), size(v)
	w.saw(steady(165*k), struck(0.3, 0.5).wobble(0.9, 29*k)) // the shaft quivers
	w.lowpass(steady(1100), 1.5)
	w.strike(wood, 430*k, 0.8, 0.1)
	w.noise(v, steady(2400), 1, struck(0.7, 0.02))
	return w.drive(1.4).mono(0.19)
}

func bulletWall(v int) audio.Clip {
	w, k := silence(0.12), size(v)
	w.noise(v, glide(3200*k, 1300*k, 0.012), 1.3, struck(1, 0.05))
	w.strike(wood, 880*k, 0.5, 0.06)
	w.rustle(v, 5, 3000, 0.2, 0.09)
	return w.drive(1.3).lowpass(steady(8500), 0.7).mono(0.44)
}
