package main

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

const (
	middleC = 261.63 // Hz
	beat    = 0.5    // seconds
)

// partial is one sine of a struck thing.
type partial struct {
	ratio float64 // to the note's frequency
	level float64
	decay float64 // per second
}

func strike(hertz, seconds float64, partials ...partial) audio.Clip {
	samples := make([]float32, fmath.Round(seconds*audio.SampleRate))
	for i := range samples {
		t, sum := float64(i)/audio.SampleRate, 0.0
		for _, p := range partials {
			sum += fmath.Mul(p.level*fmath.Exp(fmath.Mul(-p.decay, t)), fmath.Sin(fmath.Mul(fmath.Tau*hertz*p.ratio, t)))
		}
		samples[i] = float32(sum * fmath.Ramp(0, 0.002, t) * fmath.Ramp(0, 0.03, seconds-t))
	}
	return audio.Clip{Left: samples}
}

func semitones(n int) float64 { return fmath.Pow(2, float64(n)/12) }

// pentatonic returns the pitch of a step of the scale. Any of them fit together, and with the music.
func pentatonic(step int) float64 { return semitones(step/5*12 + [...]int{0, 2, 4, 7, 9}[step%5]) }

var (
	marimba = audio.Synth("marimba", 1, func(int) audio.Clip {
		return strike(2*middleC, 0.7, partial{1, 0.6, 8}, partial{0.5, 0.15, 7}, partial{4, 0.14, 30})
	})
	glass = audio.Synth("glass", 1, func(int) audio.Clip {
		return strike(2600, 0.07, partial{1, 0.5, 90}, partial{1.73, 0.3, 130})
	})
	// A variant of these is a key, in semitones from C. The overtones carry the bass on a phone.
	bass = audio.Synth("bass", 12, func(key int) audio.Clip {
		return strike(middleC/4*semitones(key), 0.45, partial{1, 0.5, 5}, partial{2, 0.35, 7}, partial{3, 0.2, 10}, partial{4, 0.1, 14})
	})
	keys = audio.Synth("keys", 36, func(key int) audio.Clip {
		return strike(middleC*semitones(key), 1.2, partial{1, 0.4, 4}, partial{2, 0.14, 6}, partial{3, 0.05, 9})
	})

	music   = audio.Sequence("music", 16*beat, musicNotes)
	fanfare = audio.Sequence("fanfare", 2.2, func() (notes []audio.Note) {
		for i, key := range [...]int{7, 12, 16, 19, 24} {
			notes = append(notes, audio.Note{Sound: keys, Variant: key, At: float64(i) / 9})
		}
		for _, key := range [...]int{0, 12, 16, 19, 24} {
			notes = append(notes, audio.Note{Sound: keys, Variant: key, At: 0.75, Volume: 0.75})
		}
		return append(notes, audio.Note{Sound: bass, At: 0.75})
	})
)

func musicNotes() (notes []audio.Note) {
	for bar, chord := range [...][3]int{{0, 4, 7}, {9, 0, 4}, {5, 9, 0}, {7, 11, 2}} {
		for eighth := range 8 {
			at := float64(8*bar+eighth) * (beat / 2)
			switch eighth {
			case 0, 3, 4, 7:
				notes = append(notes, audio.Note{Sound: bass, Variant: chord[0], At: at, Volume: 0.8})
			case 2, 6:
				for _, key := range chord {
					notes = append(notes, audio.Note{Sound: keys, Variant: key, At: at, Volume: 0.5})
				}
			}
		}
	}
	return notes
}
