package main

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

// pluck returns a dying tone that slides from one pitch to another.
func pluck(fromHz, toHz, seconds float64) audio.Clip {
	samples, phase := make([]float32, fmath.Round(seconds*audio.SampleRate)), 0.0
	for i := range samples {
		t := float64(i) / float64(len(samples))
		phase += fmath.Tau * fmath.Lerp(fromHz, toHz, t) / audio.SampleRate
		wave := fmath.Sin(phase + fmath.Mul(1.5*(1-t), fmath.Sin(2*phase)))
		samples[i] = float32(0.3 * wave * fmath.Ramp(0, 0.02, t) * (1 - t) * (1 - t))
	}
	return audio.Clip{Left: samples}
}

var zap = audio.Synth("zap", 1, func(int) audio.Clip { return pluck(1300, 300, 0.1) })

// keys has a variant for each semitone above the A at 110 Hz.
var keys = audio.Synth("keys", 25, func(semitones int) audio.Clip {
	hz := 110 * fmath.Pow(2, float64(semitones)/12)
	return pluck(hz, hz, 0.35)
})

const beat = 0.2 // seconds

// music is four broken chords in A minor, a bar of eight beats each.
var music = audio.Sequence("music", 32*beat, func() (notes []audio.Note) {
	for bar, chord := range [4][4]int{{0, 12, 15, 19}, {8, 12, 15, 20}, {5, 12, 17, 20}, {7, 11, 14, 19}} {
		for i, voice := range [8]int{0, 1, 2, 3, 0, 2, 3, 2} {
			notes = append(notes, audio.Note{Sound: keys, Variant: chord[voice], At: float64(8*bar+i) * beat})
		}
	}
	return notes
})
