package sound

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

// The recipes take a variant, v, which picks a size and seeds the noise.

func ballBall(v int) audio.Clip {
	w, k := Silence(0.2), Size(v)
	w.Tone(Glide(620*k, 235*k, 0.014), Struck(1, 0.26))
	w.Strike(Rubber, 480*k, 0.55, 0.15)
	w.Noise(v, Steady(2600*k), 1, Struck(0.6, 0.018))
	return w.Drive(1.3).Mono(1)
}

func ballWall(v int) audio.Clip {
	w, k := Silence(0.18), Size(v)
	w.Tone(Glide(380*k, 128*k, 0.013), Struck(1, 0.24))
	w.Strike(Wood, 340*k, 0.6, 0.11)
	w.Noise(v+4, Steady(1700*k), 0.9, Struck(0.5, 0.022))
	return w.Drive(1.4).Mono(0.95)
}

func hop(v int) audio.Clip {
	w, k := Silence(0.22), Size(v)
	spring := Glide(190*k, 640*k, 0.08).Wobble(0.05, 31)
	w.Tone(spring, Swell(1, 0.01, 0.22))
	w.Saw(spring, Swell(0.4, 0.006, 0.15))
	return w.Lowpass(Steady(2000), 1.2).Mono(0.33)
}

// Rustle adds a scatter of tiny crackles that thins out.
func (w Wave) Rustle(seed, grains int, hz, level, seconds float64) {
	rng := fmath.NewRand(uint64(seed), 1)
	for range grains {
		late := rng.Float()
		w.From(late*late*seconds).Noise(rng.Int(1<<20), Steady(hz*rng.Range(0.6, 1.6)), 2, Struck(level*(1.1-late), 0.016))
	}
}

func grassImpact(v int) audio.Clip {
	w := Silence(0.16)
	w.Noise(v, Glide(3800, 2400, 0.05), 0.9, Swell(0.3, 0.018, 0.16))
	w.Rustle(v, 12, 3600, 0.7, 0.12)
	return w.Lowpass(Steady(7500), 0.7).Mono(0.36)
}

func grassLand(v int) audio.Clip {
	w, k := Silence(0.2), Size(v)
	w.Tone(Glide(240*k, 105*k, 0.016), Struck(1, 0.2))
	w.Noise(v, Glide(900, 380, 0.03), 0.8, Struck(0.8, 0.14))
	w.Rustle(v+3, 12, 2900, 0.36, 0.15)
	return w.Drive(1.3).Lowpass(Steady(7000), 0.7).Mono(0.22)
}

// Punch adds a blow on something soft: a falling thump, a smack and a click.
func (w Wave) Punch(seed int, hz, seconds float64) {
	w.Tone(Glide(3.4*hz, hz, 0.016), Struck(0.8, seconds))
	w.Strike(Rubber, 3.1*hz, 0.35, 0.6*seconds) // for speakers too small for the thump
	w.Noise(seed, Glide(16*hz, 7*hz, 0.025), 1.1, Struck(1.2, 0.7*seconds))
	w.Noise(seed+50, Steady(3800), 0.8, Struck(0.7, 0.025))
}

func projectileBall(v int) audio.Clip {
	w, k := Silence(0.18), Size(v)
	w.Punch(v+6, 175*k, 0.2)
	w.Strike(Wood, 720*k, 0.4, 0.08)
	return w.Drive(1.9).Lowpass(Steady(8000), 0.7).Mono(0.38)
}

func weaponWeapon(v int) audio.Clip {
	w, k := Silence(0.55), Size(v)
	w.Strike(Steel, 1180*k, 0.42, 0.75)
	w.Strike(Steel[:4], 685*Size(3-v), 0.3, 0.3) // the other blade
	w.Noise(v, Steady(4200), 0.7, Struck(0.9, 0.035))
	w.Tone(Glide(520, 240, 0.01), Struck(0.5, 0.07))
	return w.Drive(1.2).Lowpass(Steady(10000), 0.7).Room(0.14, 0.55)
}

func weaponProjectile(v int) audio.Clip {
	w, k := Silence(0.3), Size(v)
	w.Strike(Steel, 1900*k, 0.4, 0.3)
	w.Noise(v, Steady(4600), 0.8, Struck(0.7, 0.02))
	w.From(0.012).Tone(Glide(3100*k, 1150*k, 0.11).Wobble(0.015, 70), Swell(0.22, 0.02, 0.28)) // the ricochet
	return w.Drive(1.1).Lowpass(Steady(9500), 0.7).Mono(0.19)
}

func bulletWall(v int) audio.Clip {
	w, k := Silence(0.12), Size(v)
	w.Noise(v, Glide(3200*k, 1300*k, 0.012), 1.3, Struck(1, 0.05))
	w.Strike(Wood, 880*k, 0.5, 0.06)
	w.Rustle(v, 5, 3000, 0.2, 0.09)
	return w.Drive(1.3).Lowpass(Steady(8500), 0.7).Mono(0.44)
}

// Whoosh is air round something that passes: its pitch and level rise to a top and fall away.
func Whoosh(seed int, hz, top, seconds float64) Wave {
	w := Silence(seconds)
	w.Noise(seed, Arch(0.35*hz, hz, 0.4*hz, top, seconds), 2.6, Swell(1, top, seconds))
	w.Noise(seed+9, Arch(hz, 2.7*hz, 1.2*hz, top, seconds), 3.5, Swell(0.3, top, 0.8*seconds))
	return w
}

func thud(v int) audio.Clip {
	w := Silence(0.2)
	w.Punch(v, 100*Size(v), 0.2)
	return w.Drive(2).Lowpass(Steady(5000), 0.7).Mono(0.38)
}

func bumper(int) audio.Clip {
	w := Silence(0.35)
	w.Strike(Bronze, 880, 0.8, 0.4)
	w.Tone(Glide(420, 140, 0.015), Struck(0.8, 0.1))
	return w.Drive(1.3).Mono(0.4)
}

func spikes(v int) audio.Clip {
	w, k := Silence(0.22), Size(v)
	w.Punch(v, 210*k, 0.1)
	w.Strike(Steel, 2600*k, 0.3, 0.2)
	return w.Drive(1.6).Mono(0.38)
}
