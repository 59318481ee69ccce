package main

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

var (
	footstep = audio.Synth("footstep", 4, func(variant int) audio.Clip {
		scuff := noise(variant)
		return plot(0.14, func(t float64) float64 {
			return fmath.Mul(scuff(0.12), fmath.Exp(-45*t)) + struck(t, 0.35, 90, 40)
		})
	})
	crackle = audio.Synth("crackle", 1, func(int) audio.Clip {
		rng, roar, snap, spark := fmath.NewRand(1, 0), noise(1), noise(2), 0.0
		return plot(3, func(float64) float64 {
			if spark = fmath.Mul(spark, 0.99); rng.Int(5000) == 0 {
				spark = rng.Range(0.05, 0.3)
			}
			return fmath.Mul(roar(0.01), 0.25) + fmath.Mul(snap(0.6), spark)
		})
	})
	whoosh = audio.Synth("whoosh", 2, func(variant int) audio.Clip {
		air := noise(variant)
		return plot(1, func(t float64) float64 {
			swell := fmath.Mul(min(14*t, 1), fmath.Exp(-4*t))
			return 1.8 * swell * air(0.01+fmath.Mul(0.1, swell))
		})
	})
	squeak = audio.Synth("squeak", 1, func(int) audio.Clip {
		return plot(0.3, func(t float64) float64 {
			t -= fmath.Mul(float64(fmath.Floor(t*10)), 0.1) // three chirps
			return fmath.Mul(struck(t, 0.3, 4200-fmath.Mul(9000, t), 60), min(300*t, 1))
		})
	})
	rumble = audio.Synth("rumble", 1, func(int) audio.Clip {
		grind := noise(3)
		return plot(1.9, func(t float64) float64 {
			link := t - fmath.Mul(float64(fmath.Floor(t/0.12)), 0.12)
			return fmath.Mul(3*grind(0.008), min(5*t, 1)) + struck(link, 0.1, 830, 55) + struck(link, 0.06, 1370, 70)
		})
	})

	// bell and pad have a variant for each semitone above the D at 73 Hz.
	bell = audio.Synth("bell", 48, func(key int) audio.Clip {
		hz := pitch(key)
		return plot(2.4, func(t float64) float64 { return struck(t, 0.2, hz, 2.2) + struck(t, 0.05, 3*hz, 5) })
	})
	pad = audio.Synth("pad", 48, func(key int) audio.Clip {
		hz := pitch(key)
		return plot(5, func(t float64) float64 {
			return (struck(t, 0.1, hz, 0) + struck(t, 0.05, 2.005*hz, 0) + struck(t, 0.03, 2.995*hz, 0)) * fmath.Sin(fmath.Tau*t/10)
		})
	})
	music = audio.Sequence("music", 16, func() (notes []audio.Note) {
		for bar, chord := range [][3]int{{0, 7, 15}, {-4, 3, 12}, {-7, 0, 8}, {-5, 2, 11}} { // Dm, B♭, Gm, A
			start := float64(4 * bar)
			notes = append(notes, audio.Note{Sound: pad, Variant: chord[0] + 12, At: start}, audio.Note{Sound: pad, Variant: chord[1] + 12, At: start, Volume: 0.7})
			for beat, part := range []int{0, 1, 2, 1, 2} {
				notes = append(notes, audio.Note{Sound: bell, Variant: chord[part] + 24, At: start + fmath.Mul(float64(beat), 0.66), Volume: 0.75, Pan: fmath.Mul(float64(part-1), 0.4)})
			}
		}
		return notes
	})
	fanfare = audio.Sequence("fanfare", 5, func() (notes []audio.Note) {
		for i, key := range []int{12, 19, 24, 28, 31, 36, 40, 43} { // D major, rising
			notes = append(notes, audio.Note{Sound: bell, Variant: key, At: fmath.Mul(float64(i), 0.3), Volume: 1.1})
		}
		return append(notes, audio.Note{Sound: pad, Variant: 12}, audio.Note{Sound: pad, Variant: 28})
	})
)

func pitch(key int) float64 { return 73.416 * fmath.Pow(2, float64(key)/12) }

// struck is a sine that decays by e so many times a second.
func struck(t, level, hz, decay float64) float64 {
	return fmath.Mul(level*fmath.Sin(fmath.Tau*hz*t), fmath.Exp(-decay*t))
}

// noise returns a source of hiss, whose brightness runs from near 0 to 1.
func noise(seed int) func(brightness float64) float64 {
	rng, level := fmath.NewRand(uint64(seed), 1), 0.0
	return func(brightness float64) float64 {
		level = fmath.Lerp(level, rng.Range(-1, 1), brightness)
		return level
	}
}

// plot samples a wave, and fades its last moments so that it cannot end on a click.
func plot(seconds float64, wave func(t float64) float64) audio.Clip {
	const fade = 1000 // samples
	samples := make([]float32, fmath.Round(seconds*audio.SampleRate))
	for i := range samples {
		samples[i] = float32(wave(float64(i)/audio.SampleRate) * min(float64(len(samples)-i)/fade, 1))
	}
	return audio.Clip{Left: samples}
}
